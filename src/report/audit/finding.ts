// One gap in plain words: who is higher, by how much, how surely, and for how many people.

import { groupFinder, rowsAmong } from "../../audit/main-gaps.js";
import type { AuditResult, Comparison, GroupResult } from "../../audit/result.js";
import { ROLES } from "../../counts/layout/roles.js";
import type { Estimate } from "../../fairness/estimate.js";
import { bounded, estimated, intervalOf } from "../../fairness/estimate.js";
import { isMean, METRICS } from "../../fairness/metrics.js";
import { toleranceOf } from "../../fairness/verdict.js";
import { fold } from "../../spec/names.js";
import { counted, listOf, nameOf } from "../../spec/phrases.js";
import { aboutText, metricTitle, phrasingOf, timesText, worseOff } from "../plain-words.js";
import type { Unit } from "../wording.js";
import { lowerFirst, rangeText, shortText, upperFirst, valueText } from "../wording.js";
import { adjustedText } from "./adjusted.js";
import { basisText, gapUnit, placeText } from "./gap-words.js";
import { numericHeadline, numericSentence } from "./numeric.js";
import { stratumInSentence, withColumn } from "./strata.js";

/** A comparison turned so that its `group` is the higher of the two, with each one's own figures. */
export interface PlainGap {
  readonly comparison: Comparison;
  readonly sides: readonly (GroupResult | undefined)[];
  /** The higher group's value, then the lower's. */
  readonly values: readonly (Estimate | undefined)[];
  /** The interval leaves out 0. */
  readonly isSure: boolean;
}

function negated(estimate: Estimate): Estimate {
  const [ends, { value }] = [intervalOf(estimate), estimate];
  if (!ends) return estimate;
  const turned = { low: -ends.high, high: -ends.low };
  return value === null ? bounded(turned) : estimated({ value: -value, ...turned });
}

function inverted(estimate: Estimate): Estimate {
  const [ends, { value }] = [intervalOf(estimate), estimate];
  if (!ends) return estimate;
  const turned = { low: 1 / ends.high, high: 1 / ends.low };
  return value === null ? bounded(turned) : estimated({ value: 1 / value, ...turned });
}

/** A gap's figures, as they are with its two groups exchanged. */
export function turnedFigures({
  difference,
  ratio,
  proxy,
  adjustment,
}: Pick<Comparison, "difference" | "ratio" | "proxy" | "adjustment">) {
  const detail = proxy && {
    ...proxy,
    naive: negated(proxy.naive),
    naiveRatio: inverted(proxy.naiveRatio),
    checkedOnly: proxy.checkedOnly && negated(proxy.checkedOnly),
    weighted: proxy.weighted && negated(proxy.weighted),
    regression: proxy.regression && negated(proxy.regression),
  };
  return {
    difference: negated(difference),
    ratio: inverted(ratio),
    proxy: detail,
    ...(adjustment && {
      adjustment: {
        ...adjustment,
        raw: negated(adjustment.raw),
        oddsRatio: adjustment.oddsRatio && inverted(adjustment.oddsRatio),
        explained: adjustment.explained.map(({ column, value }) => ({ column, value: -value })),
      },
    }),
  };
}

export function swapped<
  Gap extends Pick<Comparison, "group" | "reference" | "difference" | "ratio" | "proxy">,
>(gap: Gap): Gap {
  return { ...gap, ...turnedFigures(gap), group: gap.reference, reference: gap.group };
}

function swappedWithPairs(comparison: Comparison): Comparison {
  const { pairs } = comparison;
  if (!pairs) return swapped(comparison);
  const { groupOnly, referenceOnly, values, ids } = pairs;
  const turnedIds = ids && { groupOnly: ids.referenceOnly, referenceOnly: ids.groupOnly };
  const flips = { groupOnly: referenceOnly, referenceOnly: groupOnly, ids: turnedIds };
  return { ...swapped(comparison), pairs: { ...pairs, ...flips, values: values.toReversed() } };
}

export function findingFinder({ groups }: AuditResult): (comparison: Comparison) => PlainGap {
  const groupsOf = groupFinder(groups);
  return (given) => {
    const { value, low, high } = given.difference;
    const isSure = low !== null && (low > 0 || (high ?? 0) < 0);
    const leaning = value ?? (isSure ? low : given.proxy?.naive.value) ?? 0;
    const comparison = leaning < 0 ? swappedWithPairs(given) : given;
    const { metric, band, pooled, adjustment } = comparison;
    // The groups' own values do not differ by a pooled or an adjusted gap.
    const sides = pooled || adjustment ? [] : groupsOf(comparison);
    const values =
      comparison.pairs?.values ??
      sides.map(
        (side) => (band === null ? side : side?.bands.find((each) => each.band === band))?.metrics[metric],
      );
    return { comparison, sides, values, isSure };
  };
}

/** The same gap, from the other group's side. */
export function turned({ comparison, sides, values, isSure }: PlainGap): PlainGap {
  return {
    comparison: swappedWithPairs(comparison),
    sides: sides.toReversed(),
    values: values.toReversed(),
    isSure,
  };
}

export const levelUnit = ({ metric }: Pick<Comparison, "metric">): Unit =>
  isMean(metric) ? "plain" : "share";
export const withUnit = (text: string, unit: Unit) => (text && unit === "points" ? `${text} points` : text);

/** Where the gap was measured, if not over all rows of the only model. */
function whereText(comparison: Comparison, { groups, spec }: AuditResult): string {
  const model = groups.some((each) => each.model !== comparison.model) && `model ${comparison.model}`;
  const stratum = comparison.stratum && stratumInSentence(comparison.stratum, spec);
  const place = placeText({ ...comparison, stratum });
  const parts = [place, comparison.class && `class ${comparison.class}`, model].filter(Boolean);
  return parts.length > 0 ? ` (${parts.join(", ")})` : "";
}

/** A group such as "1" or "F" says nothing without its attribute. */
export function groupText(name: readonly string[], { attribute }: Pick<Comparison, "attribute">): string {
  return nameOf(name.map((part, index) => withColumn(part, attribute[index])));
}

export function findingHeadline({ comparison, values, isSure }: PlainGap, result: AuditResult): string {
  const { metric, ratio, difference } = comparison;
  const [higher, lower] = [comparison.group, comparison.reference].map((name) => groupText(name, comparison));
  const where = whereText(comparison, result) + (comparison.adjustment ? ", after adjusting" : "");
  const name = lowerFirst(metricTitle(metric, result.spec));
  if (!isSure) return `These data cannot settle the gap in ${name} between ${higher} and ${lower}${where}`;
  const phrasing = phrasingOf(metric, result.spec);
  if (!phrasing)
    return (
      numericHeadline({ comparison, names: [higher, lower], values, where }) ??
      `${METRICS[metric].title} is higher for ${higher} than for ${lower}${where}`
    );
  const size =
    ratio.value !== null && ratio.value >= 1.15
      ? `${timesText(ratio.value)} as often as`
      : difference.value === null
        ? "more often than"
        : `${valueText(difference, "points", toleranceOf(result.spec, metric)).replace("+", "")} points more often than`;
  return `${higher}: ${phrasing.short} ${size} ${lower}${where}`;
}

/** The two rates, the gap with its interval, and the ratio. */
export function findingText({ comparison, values }: PlainGap, result: AuditResult): string {
  const { metric, difference, ratio, proxy } = comparison;
  const [higher, lower] = [comparison.group, comparison.reference].map((name) => groupText(name, comparison));
  const what = lowerFirst(metricTitle(metric, result.spec)) + whereText(comparison, result);
  if (comparison.adjustment) return adjustedText(comparison, what, [higher, lower], result);
  if (difference.kind === "undefined")
    return `The gap in ${what} between ${higher} and ${lower} is undefined, since ${difference.reason}.`;

  const tolerance = toleranceOf(result.spec, metric);
  const [unit, band] = [
    gapUnit(comparison, { on: "difference" }),
    tolerance.on === "difference" ? tolerance : undefined,
  ];
  const range = withUnit(rangeText(difference, unit, band), difference.value === null ? unit : "plain");
  const ratioRange =
    tolerance.on === "ratio" && ratio.kind !== "undefined" ? rangeText(ratio, "ratio", tolerance) : "";
  if (difference.value === null)
    return `The true gap in ${what}, ${higher} less ${lower}, lies somewhere from ${range}${ratioRange && `, and the ratio is ${ratioRange}`}.`;

  const times =
    ratio.value === null
      ? ratioRange
      : `${valueText(ratio, "ratio", ratioRange ? tolerance : undefined)}${ratioRange && ` (${ratioRange})`}`;
  const gap = `a gap of ${withUnit(valueText(difference, unit, band).replace("+", ""), unit)} (${range.replaceAll("+", "")})${times && `, and a ratio of ${times}`}`;
  const [own, other] = values.map((value) => shortText(value, levelUnit(comparison)));
  const phrasing = phrasingOf(metric, result.spec);
  const opening = proxy && proxy.basis !== "full" ? `${basisText(proxy)}: ` : "";
  const numeric = numericSentence(
    { comparison, names: [higher, lower], values, where: whereText(comparison, result) },
    result,
  );
  const sentence =
    !own || !other
      ? `the ${what} of ${higher} and ${lower} has ${gap}.`
      : !phrasing
        ? `${numeric ?? `the ${what} is ${own} for ${higher}, against ${other} for ${lower}.`} That is ${gap}.`
        : `${phrasing.among ? `among those who ${phrasing.among}, ` : ""}${own} of ${higher} were ${phrasing.were}${whereText(comparison, result)}, against ${other} of ${lower}. That is ${gap}.`;
  return opening ? opening + sentence : upperFirst(sentence);
}

/** About how many people the gap concerns, and who is worse off for it. */
export function stakesText({ comparison, sides, isSure }: PlainGap, { spec, proxies }: AuditResult): string {
  const { metric, difference, attribute } = comparison;
  const phrasing = phrasingOf(metric, spec);
  if (!isSure) return "";
  const names = [comparison.group, comparison.reference].map((name) => groupText(name, comparison));
  if (spec.predicted && proxies.length === 0 && sides.length > 0)
    return `It rests on ${listOf(sides.map((side, place) => `${counted(side?.size ?? 0, "row")} of ${names[place]}`))}.`;
  if (!phrasing) return "";
  const loser = worseOff(metric, spec, 0, 1);
  const [own, other] = loser === 1 ? [1, 0] : [0, 1];
  const side = sides[own];
  // With weights or guessed groups, the number of rows is not a number of people.
  const isCountable =
    spec.weight === undefined &&
    spec.pair === undefined &&
    !proxies.some(
      ({ of, truthText }) => ROLES[of].makesGroups && fold(truthText ?? "") === fold(attribute[0] ?? ""),
    );
  const people = side && isCountable ? rowsAmong(side, comparison) * (difference.value ?? 0) : 0;
  return [
    people >= 1 &&
      `At the rate of ${names[other]}, about ${aboutText(people)} ${(own === 0) === phrasing.yeses > 0 ? "fewer" : "more"} of ${names[own]} would have been ${spec.yesMeans ?? "selected"}.`,
    loser !== undefined &&
      `Since it is ${spec.yesIs} to be ${spec.yesMeans ?? "selected"}, this leaves ${names[own]} worse off.`,
  ]
    .filter(Boolean)
    .join(" ");
}
