// The phrases about gaps that the reports share. A gap is always the group minus, or over, the reference.

import type { Comparison } from "../audit/result.js";
import type { Estimate } from "../fairness/estimate.js";
import { isMean } from "../fairness/metrics.js";
import { ROUNDING, type Tolerance } from "../fairness/verdict.js";
import { groupText, theGroup } from "../spec/phrases.js";
import { withUnit } from "./audit/finding.js";
import { isOfCases, meaningOf, measureTitle, phrasingOf, type Words } from "./plain-words.js";
import { fullText, lowerFirst, rangeText, shortText, type Unit, valueText } from "./wording.js";

type Pair = Pick<Comparison, "attribute" | "group" | "reference">;

/** 1 or −1 where the whole interval lies above `line` or below it, and else 0. */
export const sureSign = (estimate: Pick<Estimate, "low" | "high"> | null | undefined, line = 0) =>
  Number((estimate?.low ?? line) > line + ROUNDING) - Number((estimate?.high ?? line) < line - ROUNDING);

export const stepUnit = ({ metric }: Pick<Comparison, "metric">): Unit =>
  isMean(metric) ? "signed" : "points";
export const gapAxis = (unit: Unit) =>
  `The first group ${unit === "ratio" ? "over" : "minus"} the second${unit === "points" ? ", in points" : ""}`;

export const sideNames = ({ group, reference, attribute }: Pair) =>
  [groupText(group, attribute), groupText(reference, attribute)] as const;
export const sideNouns = ({ group, reference, attribute }: Pair) =>
  [theGroup(group, attribute), theGroup(reference, attribute)] as const;
export const pairName = (gap: Pair, link: "against" | "minus" | "over" = "against") =>
  sideNames(gap).join(` ${link} `);

/** What the measures mean, for a reader who does not know their names. */
export const termsText = (gaps: readonly Pick<Comparison, "metric">[], words: Words) =>
  sentences(
    ...[...new Set(gaps.map(({ metric }) => metric))].map((metric) => {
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
  const rows = `${isOfCases(words) ? "cases in " : ""}${sideNouns(gap)[0]}`;
  return `${among}${own} of ${rows}${where} were ${phrasing.were}, ${against}`;
}

/** A value, or "between 2.0 and 5.0" where there are only bounds. */
export const figureText = (estimate: Estimate, unit: Unit) =>
  estimate.kind === "bounded" && estimate.high !== null
    ? `between ${rangeText(estimate, unit).replace(" to ", " and ")}`
    : shortText(estimate, unit);

/** "+3.1 points (−2.6 to +9.8)", or the bounds where there is no single value. */
export function estimateText(estimate: Estimate, unit: Unit, band?: Tolerance): string {
  if (estimate.kind === "undefined") return `undefined, since ${estimate.reason}`;
  const range = rangeText(estimate, unit, band);
  if (estimate.kind === "estimated") return `${withUnit(valueText(estimate, unit, band), unit)} (${range})`;
  // Bounds with no upper end already read "27 or more".
  return `${estimate.high === null ? "" : "somewhere from "}${withUnit(range, unit)}`;
}

/** "is +2.5 points (+2.1 to +2.9), and the ratio is 6.00". Only what the tolerance judges needs more digits. */
export function gapSizeText(
  gap: Pick<Comparison, "metric" | "difference" | "ratio">,
  tolerance: Tolerance,
): string {
  const band = tolerance.on === "difference" ? tolerance : undefined;
  const times = band ? valueText(gap.ratio, "ratio") : fullText(gap.ratio, "ratio", tolerance);
  const hasRatio = times && gap.difference.kind !== "undefined" && gap.ratio.kind !== "undefined";
  return `is ${estimateText(gap.difference, stepUnit(gap), band)}${hasRatio ? `, and the ratio is ${times}` : ""}`;
}

export const sentences = (...each: readonly (string | false | null | undefined)[]) =>
  each.filter(Boolean).join(" ");
