import type { PlanResult } from "../../audit/plan/result.js";
import type { AuditResult } from "../../audit/result.js";
import type { Estimate } from "../../fairness/estimate.js";
import { counted, listOf, points, thousands } from "../../spec/phrases.js";
import { proxyFacts } from "../audit/proxies.js";
import { type Block, caution, command, lead, note, say, title } from "../blocks.js";
import { type DemoPage, type DemoStep, falsePositiveGap, inWords } from "./demo-parts.js";

export interface GroupDemoResult {
  readonly schemaVersion: 1;
  readonly files: Readonly<Record<"data" | "checked" | "report", string>>;
  /** With the guess's precision and recall, and then with checked rows. */
  readonly first: DemoStep<AuditResult>;
  readonly second: DemoStep<AuditResult>;
  /** Each run of a plan that checks until it is sure. The last picks no row. */
  readonly waves: readonly DemoStep<PlanResult>[];
  /** The gap in false positive rate, black minus white, with every true group known. */
  readonly truth: Estimate;
}

const QUESTION = "Does a risk score wrongly flag Black defendants more often?";

const WORDS: DemoPage["words"] = {
  title: QUESTION,
  yesMeans: "rated high risk",
  yesIs: "bad",
  labelMeans: ["reoffended", "did not reoffend"],
};

const CAVEAT =
  "The true group is the race that the agency recorded. The guess uses the surname alone, so one that also uses the address may do better.";

const CREDIT = note(
  "The rows are rebuilt from counts of ProPublica's COMPAS data (2016). The guesses come from the US Census Bureau's 2010 surname table.",
);

function answerOf({ first, second, truth }: GroupDemoResult): Block[] {
  const gap = falsePositiveGap(second.result, "black");
  return [
    lead(
      `Guessing race from surnames made a gap of ${points(truth.value ?? 0)} points look like ${points(gap.proxy?.naive.value ?? 0)}.`,
    ),
    ...proxyFacts(gap, inWords(second.result, WORDS), [
      ["Bounds, from precision and recall alone", falsePositiveGap(first.result, "black").difference],
      ["With every true group", truth],
    ]),
  ];
}

function stoppingBlocks({ waves }: GroupDemoResult): Block[] {
  const [first, last] = [waves[0], waves.at(-1)?.result];
  if (!first || !last) return [];
  const sizes = listOf(waves.slice(0, -1).map(({ result }) => thousands(result.picked)));
  const budget = thousands(first.result.forecast?.budget ?? 0);
  const end = last.settled
    ? `it stopped, sure that a gap ${last.verdict === "exceeds" ? "exceeds" : "is within"} the tolerance. That took ${thousands(last.checked)} of the ${budget} checks allowed.`
    : "the budget was spent, with no verdict.";
  return [
    say("Nobody has to guess how many to check. A plan can pick people in waves, until the verdict is sure:"),
    command(first.command),
    say(
      `The demo filled in each sheet, and ran the plan again. After ${counted(waves.length - 1, "wave")} (${sizes} people), ${end}`,
    ),
  ];
}

export function groupDemoBlocks(result: GroupDemoResult): Block[] {
  const { files, first, second } = result;
  const checkedRows = falsePositiveGap(second.result, "black").proxy?.checkedRows ?? 0;
  return [
    title(QUESTION),
    ...answerOf(result),
    say(
      `${files.data} has ${counted(first.result.rows.read, "person", "people")}, each with a guess at their race. Knowing how often the guess is right gives only bounds, since its errors could fall anywhere:`,
    ),
    command(first.command),
    say(`The true race of ${thousands(checkedRows)} people, drawn at random, shows where they fall:`),
    command(second.command),
    ...stoppingBlocks(result),
    say(`The report is ${files.report}`),
    caution(CAVEAT),
    CREDIT,
  ];
}

export const groupDemoPage = (result: GroupDemoResult): DemoPage => ({
  words: WORDS,
  caveat: CAVEAT,
  extra: [...answerOf(result), CREDIT],
});
