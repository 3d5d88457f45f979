// The phrases about gaps that the reports share. A gap is always the group minus, or over, the reference.

import type { Comparison } from "../audit/result.js";
import type { Estimate } from "../fairness/estimate.js";
import { isMean, type MetricName } from "../fairness/metrics.js";
import { ROUNDING } from "../fairness/verdict.js";
import { groupNoun, groupText, withUnit } from "./audit/finding.js";
import { measureTitle } from "./audit/gap-words.js";
import { meaningOf, phrasingOf, type Words } from "./plain-words.js";
import { boundsText, lowerFirst, rangeText, shortText, type Unit, valueText } from "./wording.js";

type Pair = Pick<Comparison, "attribute" | "group" | "reference">;

/** 1 or −1 where the whole interval lies above `line` or below it, and else 0. */
export const sureSign = (estimate: Pick<Estimate, "low" | "high"> | null | undefined, line = 0) =>
  Number((estimate?.low ?? line) > line + ROUNDING) - Number((estimate?.high ?? line) < line - ROUNDING);

export const stepUnit = ({ metric }: Pick<Comparison, "metric">): Unit =>
  isMean(metric) ? "signed" : "points";
export const gapAxis = (unit: Unit) =>
  `The first group ${unit === "ratio" ? "over" : "minus"} the second${unit === "points" ? ", in points" : ""}`;

export const sideNames = (gap: Pair) => [groupText(gap.group, gap), groupText(gap.reference, gap)] as const;
export const pairName = (gap: Pair, link: "against" | "minus" | "over" = "against") =>
  sideNames(gap).join(` ${link} `);

/** What the measures mean, for a reader who does not know their names. */
export const termsText = (metrics: readonly MetricName[], words: Words) =>
  sentences(
    ...[...new Set(metrics)].map((metric) => {
      const meaning = meaningOf(metric, words);
      return meaning && `${measureTitle(metric, words)}: ${meaning}.`;
    }),
  );

/** A measure's name inside a sentence. */
export const inSentence = (name: string) => lowerFirst(name).replace(/^share /, "the $&");

/** The two groups' own figures, as a clause. `where` is empty, or in brackets after a space. */
export function ratesText(
  gap: Pair & Pick<Comparison, "metric">,
  [own, other]: readonly string[],
  words: Words,
  where: string,
): string {
  const [group, reference] = sideNames(gap);
  const phrasing = phrasingOf(gap.metric, words);
  const against = `against ${other} for ${reference}`;
  if (!phrasing)
    return `the ${lowerFirst(measureTitle(gap.metric))}${where} was ${own} for ${group}, ${against}`;
  const among = phrasing.among ? `among those who ${phrasing.among}, ` : "";
  return `${among}${own} of ${groupNoun(group)}${where} were ${phrasing.were}, ${against}`;
}

/** A value, or "between 2.0 and 5.0" where there are only bounds. */
export const figureText = (estimate: Estimate, unit: Unit) =>
  estimate.kind === "bounded" && estimate.high !== null
    ? `between ${rangeText(estimate, unit).replace(" to ", " and ")}`
    : shortText(estimate, unit);

/** "+3.1 points (−2.6 to +9.8)", or the bounds where there is no single value. */
export function estimateText(estimate: Estimate, unit: Unit): string {
  if (estimate.kind === "undefined") return `undefined, since ${estimate.reason}`;
  const range = rangeText(estimate, unit);
  return estimate.kind === "bounded"
    ? boundsText(estimate, withUnit(range, unit))
    : `${withUnit(valueText(estimate, unit), unit)} (${range})`;
}

export const sentences = (...each: readonly (string | false | null | undefined)[]) =>
  each.filter(Boolean).join(" ");
