// Metrics in the reader's own words, which the user supplies with --yes-means, --yes-is and --label-means.

import { METRICS, type MetricName } from "../fairness/metrics.js";
import type { Spec } from "../spec/commands/audit.js";
import type { SettingsOf } from "../spec/option.js";
import type { REPORT_OPTIONS } from "../spec/options.js";
import { thousands } from "../spec/phrases.js";
export type Words = Pick<SettingsOf<typeof REPORT_OPTIONS>, "yesMeans" | "yesIs" | "labelMeans"> &
  Partial<Pick<Spec, "predictionProxy" | "predictionProxyScore" | "pair">>;

/** A judged or paired reply selects nobody, so its rate goes by the user's word. */
export function metricTitle(metric: MetricName, words: Words): string {
  const isOfReplies = (words.predictionProxy ?? words.predictionProxyScore ?? words.pair) !== undefined;
  return metric === "selectionRate" && isOfReplies && words.yesMeans
    ? `Share ${words.yesMeans}`
    : METRICS[metric].title;
}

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

/** Undefined for a metric that has no plainer name than its title. */
export function phrasingOf(
  metric: MetricName,
  { yesMeans: yes = "selected", labelMeans = [] }: Words,
): Phrasing | undefined {
  const positive = labelMeans[0] ?? "were truly a yes";
  const negative =
    labelMeans[1] ??
    (labelMeans[0] === undefined ? "were truly a no" : `are not among those who ${positive}`);
  const phrasings: Partial<Record<MetricName, Phrasing>> = {
    selectionRate: { among: null, were: yes, short: yes, yeses: 1 },
    truePositiveRate: { among: positive, were: yes, short: `rightly ${yes}`, yeses: 1 },
    falsePositiveRate: { among: negative, were: yes, short: `wrongly ${yes}`, yeses: 1 },
    trueNegativeRate: { among: negative, were: `not ${yes}`, short: `rightly not ${yes}`, yeses: -1 },
    falseNegativeRate: { among: positive, were: `not ${yes}`, short: `wrongly not ${yes}`, yeses: -1 },
  };
  return phrasings[metric];
}

/** Of two groups, the one that a gap leaves worse off. It is undefined unless the user said whether a yes is good to get. */
export function worseOff<G>(metric: MetricName, words: Words, higher: G, lower: G): G | undefined {
  const yeses = phrasingOf(metric, words)?.yeses;
  if (!yeses || !words.yesIs) return undefined;
  return yeses > 0 === (words.yesIs === "good") ? lower : higher;
}

/** "1.9 times", or "twice". */
export function timesText(ratio: number): string {
  const digits = ratio >= 10 ? 0 : ratio >= 1.15 ? 1 : 2;
  return ratio.toFixed(digits) === "2.0" ? "twice" : `${ratio.toFixed(digits)} times`;
}

/** A number of people, to two significant digits. */
export const aboutText = (people: number) => thousands(Number(people.toPrecision(2)));
