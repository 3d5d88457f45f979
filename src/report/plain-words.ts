// Metrics in the reader's own words, which the user supplies with --yes-means, --yes-is and --label-means.

import type { Estimate } from "../fairness/estimate.js";
import { METRICS, type MetricName } from "../fairness/metrics.js";
import type { Tolerance } from "../fairness/verdict.js";
import type { Spec } from "../spec/commands/audit.js";
import { conditionText } from "../spec/condition.js";
import type { SettingsOf } from "../spec/option.js";
import type { REPORT_OPTIONS } from "../spec/options.js";
import { quote, thousands } from "../spec/phrases.js";
import { valueText } from "./wording.js";

export type Words = Pick<SettingsOf<typeof REPORT_OPTIONS>, "yesMeans" | "yesIs" | "labelMeans"> &
  Partial<Pick<Spec, "label" | "classes" | "group" | "pair" | "predictionProxy" | "predictionProxyScore">>;

/** A judge's rows, a pair's and those that are grouped by model are prompts or replies. No yes befalls the group itself. */
export const isOfCases = ({ pair, predictionProxy, predictionProxyScore, group = [] }: Words) =>
  (pair ?? predictionProxy ?? predictionProxyScore) !== undefined ||
  group.some((column) => /(^|[\W_])(model|llm|chatbot)([\W_]|$)/i.test(column));

/** What a yes does to a row, after "were". */
export const yesWord = (words: Words) => words.yesMeans ?? (isOfCases(words) ? "marked yes" : "selected");

/** "Was not rejected less often" would read as a denial of the finding, so a headline gives such a word as a share. */
export const isNegative = (words: string) => /\b(not|never)\b/i.test(words);

interface Phrasing {
  /** Whom the rate is measured among, as a clause after "those who", or null for everybody. */
  readonly among: string | null;
  /** What the rate counts, after "were". */
  readonly were: string;
  /** The same in a few words, for a headline or a table. */
  readonly short: string;
  /** 1 if a higher rate means more yeses, and −1 if it means fewer. */
  readonly yeses: 1 | -1;
}

/** The true cases and the others, each as a clause after "those who". */
function labelClauses({ labelMeans = [], label, classes }: Words): readonly [string, string] {
  const text = label === undefined || classes ? "" : conditionText(label);
  const [positive, negative] = !text
    ? ["were true cases", "were not true cases"]
    : /[=<>]/.test(text)
      ? [`met ${quote(text)}`, `did not meet ${quote(text)}`]
      : [`had a yes in ${quote(text)}`, `had a no in ${quote(text)}`];
  return [labelMeans[0] ?? positive, labelMeans[1] ?? negative];
}

/** Undefined for a metric that has no plainer name than its title. */
export function phrasingOf(metric: MetricName, words: Words): Phrasing | undefined {
  const [yes, [positive, negative]] = [yesWord(words), labelClauses(words)];
  const phrasings: Partial<Record<MetricName, Phrasing>> = {
    selectionRate: { among: null, were: yes, short: yes, yeses: 1 },
    truePositiveRate: { among: positive, were: yes, short: `rightly ${yes}`, yeses: 1 },
    falsePositiveRate: { among: negative, were: yes, short: `wrongly ${yes}`, yeses: 1 },
    trueNegativeRate: { among: negative, were: `not ${yes}`, short: `rightly not ${yes}`, yeses: -1 },
    falseNegativeRate: { among: positive, were: `not ${yes}`, short: `wrongly not ${yes}`, yeses: -1 },
  };
  return phrasings[metric];
}

/** "Share wrongly approved" where the user has a word for a yes, and else the metric's own name. */
export function measureTitle(metric: MetricName, words: Words = {}): string {
  // The gap in the number selected is no rate, so its name gives its unit.
  if (metric === "numberSelected") return "Share of the two groups' selections";
  const hasWord = words.yesMeans !== undefined || (metric === "selectionRate" && isOfCases(words));
  const short = hasWord && phrasingOf(metric, words)?.short;
  return short ? `Share ${short}` : METRICS[metric].title;
}

/** For the full tables, where an analyst looks for the false positive rate by that name. */
export const formalTitle = (metric: MetricName, words: Words = {}) =>
  measureTitle(metric, metric === "selectionRate" ? words : {});

/** What a measure is, for a reader who does not know its name. */
export function meaningOf(metric: MetricName, words: Words): string | undefined {
  const [yes, [positive, negative]] = [yesWord(words), labelClauses(words)];
  const phrasing = phrasingOf(metric, words);
  if (phrasing?.among) return `of those who ${phrasing.among}, the share ${phrasing.were}`;
  const blend = "a blend of how often a yes is right and how many true cases are found";
  const meanings: Partial<Record<MetricName, string>> = {
    precision: `of those ${yes}, the share who ${positive}`,
    falseDiscoveryRate: `of those ${yes}, the share who ${negative}`,
    negativePredictiveValue: `of those not ${yes}, the share who ${negative}`,
    falseOmissionRate: `of those not ${yes}, the share who ${positive}`,
    baseRate: `the share who ${positive}`,
    calibration: `in one band of the score, the share who ${positive}`,
    f1: blend,
    fHalf: blend,
    f2: blend,
    auc: "the chance that a true case outscores another row of its group, so higher is better",
    brierScore: "the mean squared error, so lower is better",
    meanError: "the prediction minus the truth, on average",
    rootMeanSquaredError: "the size of an error, with large ones counting for more",
  };
  return meanings[metric];
}

/** Of two groups, the one that a gap leaves worse off. It is undefined unless the user said whether a yes is good to get. */
export function worseOff<G>(metric: MetricName, words: Words, higher: G, lower: G): G | undefined {
  const yeses = phrasingOf(metric, words)?.yeses;
  if (!yeses || !words.yesIs) return undefined;
  return yeses > 0 === (words.yesIs === "good") ? lower : higher;
}

export const worseOffText = (who: string, words: Words) =>
  `Since it is ${words.yesIs} to be ${yesWord(words)}, ${isOfCases(words) ? `this counts against ${who}` : `${who} is worse off`}.`;

/** "twice as often as", or "less often than". A ratio under 1.15 reads badly, so it is given only if it is judged or `isLarge`. */
export function oftenText(ratio: Estimate, isHigher: boolean, tolerance: Tolerance, isLarge = false): string {
  const { value } = ratio;
  const isJudged = tolerance.on === "ratio";
  if (!value || (value < 1.15 && !isJudged && !isLarge)) return `${isHigher ? "more" : "less"} often than`;
  const times = Number(
    isJudged || value < 1
      ? valueText(ratio, "ratio", isJudged ? tolerance : undefined)
      : value.toFixed(value < 10 ? 1 : 0),
  );
  return `${times === 2 ? "twice" : `${times} times`} as often as`;
}

/** A number of people, to two significant digits. */
export const aboutText = (people: number) => thousands(Number(people.toPrecision(2)));
