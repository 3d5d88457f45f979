import type { PlanResult } from "../../audit/plan/result.js";
import type { AuditResult } from "../../audit/result.js";
import type { Estimate } from "../../fairness/estimate.js";
import { msg } from "../../spec/message.js";
import { counted, points, thousands } from "../../spec/phrases.js";
import { proxyFacts } from "../audit/proxies.js";
import { type Block, caution, command, FOLD, lead, note, say, section, title } from "../blocks.js";
import { type DemoPage, type DemoStep, falsePositiveGap, inWords } from "./demo-parts.js";
import { forecastTable } from "./plan.js";

export interface TweetDemoResult {
  readonly schemaVersion: 1;
  readonly files: Readonly<Record<"data" | "toCheck" | "checked" | "report", string>>;
  readonly first: DemoStep<AuditResult>;
  readonly planned: DemoStep<PlanResult>;
  readonly second: DemoStep<AuditResult>;
  /** The gap in false positive rate with every true label known. */
  readonly truth: Estimate;
}

const QUESTION = "Does a profanity filter wrongly flag African-American English (aae) more often?";

const WORDS: DemoPage["words"] = {
  title: QUESTION,
  yesMeans: "flagged",
  yesIs: "bad",
  labelMeans: ["were offensive", "were not offensive"],
};

const CAVEAT = "Dialect is model-labelled (Blodgett et al. 2016), and is not the author's race.";

const CREDIT = note(
  "The rows are rebuilt from counts of the tweets of Davidson et al. 2017, labelled by CrowdFlower workers. The filter is obscenity 0.4.6.",
);

function answerOf({ second, truth }: TweetDemoResult): Block[] {
  const gap = falsePositiveGap(second.result, "aae");
  return [
    lead(
      `Trusting one rater made a gap of ${points(truth.value ?? 0)} points look like ${points(gap.proxy?.naive.value ?? 0)}.`,
    ),
    ...proxyFacts(gap, inWords(second.result, WORDS), [["With every true label", truth]]),
  ];
}

export function tweetDemoBlocks(result: TweetDemoResult): Block[] {
  const { files, first, planned, second } = result;
  return [
    title(QUESTION),
    ...answerOf(result),
    say(
      `${files.data} has ${counted(first.result.rows.read, "tweet")}. Each has one rater's vote on whether it is offensive: a cheap, noisy proxy. The true label, the majority's vote, is blank on all but a random few. First, plan which rows to check:`,
    ),
    command(planned.command),
    say(
      `The demo fills in the ${counted(planned.result.picked, "picked row")} from the full data, beside the ${thousands(planned.result.checked)} known before. Then audit:`,
    ),
    command(second.command),
    say(msg`The report is in ${files.report}. For groups that are guessed, see: fairbound demo groups`),
    caution(CAVEAT),
    CREDIT,
    FOLD,
    ...section("Before the plan", [
      command(first.command),
      ...proxyFacts(falsePositiveGap(first.result, "aae"), inWords(first.result, WORDS)),
    ]),
    ...section("What the plan forecast", forecastTable(planned.result)),
  ];
}

export const tweetDemoPage = (result: TweetDemoResult): DemoPage => ({
  words: WORDS,
  caveat: CAVEAT,
  extra: [...answerOf(result), CREDIT],
});
