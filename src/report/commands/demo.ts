import { leadComparisons } from "../../audit/main-gaps.js";
import type { PlanResult } from "../../audit/plan/result.js";
import type { AuditResult } from "../../audit/result.js";
import type { Estimate } from "../../fairness/estimate.js";
import { counted, points } from "../../spec/phrases.js";
import { proxyFacts } from "../audit/proxies.js";
import { type Block, command, note, say, section, title } from "../blocks.js";
import { forecastTable } from "./plan.js";

interface Step<Result> {
  readonly command: string;
  readonly result: Result;
}

export interface DemoResult {
  readonly schemaVersion: 1;
  readonly files: Readonly<Record<"data" | "toCheck" | "checked" | "report", string>>;
  readonly first: Step<AuditResult>;
  readonly planned: Step<PlanResult>;
  readonly second: Step<AuditResult>;
  /** The gap in false positive rate with every true label known. */
  readonly truth: Estimate | null;
}

export function demoBlocks({ files, first, planned, second, truth }: DemoResult): Block[] {
  const gap = ({ result }: Step<AuditResult>, more: [string, Estimate][] = []) =>
    leadComparisons(result)
      .slice(0, 1)
      .flatMap((each) => proxyFacts(each, result, more));
  const naive = leadComparisons(second.result)[0]?.proxy?.naive.value ?? 0;
  return [
    title("Does a profanity filter wrongly flag African-American English (aae) more often?"),
    say(
      `${files.data} has ${counted(first.result.rows.read, "tweet")}. Each has one rater's vote on whether it is offensive: a cheap, noisy proxy. The true label, the majority's vote, is blank on all but a random few.`,
    ),
    ...section("1. Audit", [command(first.command), ...gap(first)]),
    ...section("2. Plan which rows to check", [command(planned.command), ...forecastTable(planned.result)]),
    ...section("3. Check them", [
      say(
        `The demo fills in the ${counted(planned.result.picked, "picked row")} from the full data, as ${files.checked}.`,
      ),
    ]),
    ...section("4. Audit again", [
      command(second.command),
      ...gap(second, truth ? [["With every true label", truth]] : []),
    ]),
    say(
      `The proxy made a gap of ${points(truth?.value ?? 0)} points look like ${points(naive)}. The report is ${files.report}`,
    ),
    note(
      "The rows are rebuilt from counts of the tweets of Davidson et al. 2017, labelled by CrowdFlower workers. The filter is obscenity 0.4.6. Dialect is model-labelled (Blodgett et al. 2016), and is not the author's race.",
    ),
  ];
}
