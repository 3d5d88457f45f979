import type { PlanResult } from "../../audit/plan/result.js";
import type { AuditResult } from "../../audit/result.js";
import type { Estimate } from "../../fairness/estimate.js";
import { counted, points, thousands } from "../../spec/phrases.js";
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
  "The true group is the race that the agency recorded. The guess uses the surname alone. One that also used the address might do better.";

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
  const budget = thousands(first.result.forecast?.budget ?? 0);
  const end = last.settled
    ? `It stopped after ${thousands(last.checked)} of the ${budget} checks allowed, sure that ${last.verdict === "exceeds" ? "a gap exceeds" : "every gap is within"} the tolerance.`
    : "The budget was spent, with no verdict.";
  return [
    say(
      "Nobody has to guess how many people to check. A plan can pick them in waves, until the verdict is sure:",
    ),
    command(first.command),
    say(`The demo filled in the answers, and ran the plan again. ${end}`),
  ];
}

export function groupDemoBlocks(result: GroupDemoResult): Block[] {
  const { files, first, second } = result;
  const checkedRows = falsePositiveGap(second.result, "black").proxy?.checkedRows ?? 0;
  return [
    title(QUESTION),
    ...answerOf(result),
    say(
      `${files.data} lists ${counted(first.result.rows.read, "person", "people")}, each with a guess at their race. Knowing how often the guess is right gives only bounds, since its errors could fall anywhere:`,
    ),
    command(first.command),
    say(`The true race of ${thousands(checkedRows)} people, drawn at random, shows where the errors fall:`),
    command(second.command),
    ...stoppingBlocks(result),
    say(`The report is in ${files.report}`),
    caution(CAVEAT),
    CREDIT,
  ];
}

export const groupDemoPage = (result: GroupDemoResult): DemoPage => ({
  words: WORDS,
  caveat: CAVEAT,
  extra: [...answerOf(result), CREDIT],
});
