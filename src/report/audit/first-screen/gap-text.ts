// One gap in plain words: which way it goes, how far, and how many rows it concerns.

import { rowsAmong } from "../../../audit/main-gaps.js";
import type { AuditResult, Comparison } from "../../../audit/result.js";
import { ROLES } from "../../../counts/layout/roles.js";
import { toleranceOf } from "../../../fairness/verdict.js";
import { conditionText } from "../../../spec/condition.js";
import { fold } from "../../../spec/names.js";
import { listOf } from "../../../spec/phrases.js";
import {
  gapSizeText,
  inSentence,
  pairName,
  ratesText,
  sentences,
  sideNouns,
  stepUnit,
  sureSign,
} from "../../change-words.js";
import {
  aboutText,
  isNegative,
  isOfCases,
  measureTitle,
  oftenText,
  phrasingOf,
  worseOff,
  worseOffText,
  yesWord,
} from "../../plain-words.js";
import { lowerFirst, shortText, upperFirst } from "../../wording.js";
import { levelUnit, type PlainGap, withUnit } from "../finding.js";
import { basisText } from "../gap-words.js";
import { insideText } from "../strata.js";
import type { AuditFinding } from "./headline.js";
import { numericHeadline, numericSentence } from "./numeric.js";

/** The opening of a sentence about an adjusted or a pooled gap. */
function alikeText({ adjustment, pooled }: Comparison, { spec }: AuditResult): string {
  const strata = (spec.given ?? [spec.givenProxy ?? spec.givenProxyScore ?? ""]).map(conditionText);
  const columns = [...(pooled ? strata : []), ...(adjustment ? (spec.adjust ?? []) : [])];
  return columns.length > 0 ? `among rows alike in ${listOf(columns, "and", 4)}, ` : "";
}

export function headlineText(
  finding: Exclude<AuditFinding, { kind: "verdict" }>,
  plain: PlainGap,
  result: AuditResult,
): string {
  const { gap } = finding;
  const { spec, tolerance, groups } = result;
  const [group, reference] = sideNouns(gap);
  const phrasing = phrasingOf(gap.metric, spec);
  const isLarge = finding.kind === "large-ratio";
  // "Wrongly not selected less often" is a double negative, so it is said only where the ratio is the point.
  const short =
    !isNegative(yesWord(spec)) &&
    (phrasing?.yeses === 1 || isLarge || tolerance.on === "ratio") &&
    phrasing?.short;
  const claim = (often: string, level: string) => {
    if (!short)
      return `the ${lowerFirst(measureTitle(gap.metric, spec))} is ${level} for ${group} than for ${reference}`;
    return isOfCases(spec)
      ? `cases in ${group} were ${short} ${often} in ${reference}`
      : `${group} was ${short} ${often} ${reference}`;
  };
  const clause =
    finding.kind === "unsettled"
      ? `these data cannot tell whether ${claim("more or less often than", "higher or lower")}`
      : (numericHeadline(plain, finding.isHigher) ??
        claim(
          oftenText(gap.ratio, finding.isHigher, tolerance, isLarge),
          finding.isHigher ? "higher" : "lower",
        ));
  const topic =
    gap.metric === "calibration" && finding.kind !== "unsettled"
      ? "calibration differs: at like scores, "
      : "";
  return upperFirst(topic + alikeText(gap, result) + clause + insideText(gap, spec, groups));
}

/** The two groups' figures, and the gap with its interval. It `isFirst` where no headline has named the gap. */
export function gapText(plain: PlainGap, result: AuditResult, isFirst: boolean): string {
  const { comparison: gap, values } = plain;
  const { metric, proxy, adjustment } = gap;
  const [where, size] = [
    insideText(gap, result.spec, result.groups),
    gapSizeText(gap, toleranceOf(result.spec, metric)),
  ];
  const figures = values.map((value) => shortText(value, levelUnit(gap)));
  const hasFigures = gap.difference.kind === "estimated" && figures.filter(Boolean).length === 2;
  const basis = proxy && proxy.basis !== "full" && gap.difference.kind === "estimated";
  const kind = adjustment ? "adjusted " : gap.pooled ? "pooled " : proxy ? "true " : "";
  const clause = hasFigures
    ? `${numericSentence(plain, where, result) ?? ratesText(gap, figures, result.spec, where)}. The gap ${size}.`
    : `${isFirst ? alikeText(gap, result) : ""}the ${kind}gap in ${inSentence(measureTitle(metric, result.spec))}${where}, ${pairName(gap, "minus")}, ${size}.`;
  const raw = adjustment && shortText(adjustment.raw, stepUnit(gap));
  return sentences(
    basis ? `${basisText(proxy)}: ${clause}` : upperFirst(clause),
    raw &&
      `The raw gap${gap.pooled ? " within strata" : ""} is ${withUnit(raw, stepUnit(gap))}. It matters too, since adjusting can hide discrimination.`,
  );
}

/** Who is worse off for a sure gap, and about how many rows it concerns. */
export function stakesText({ comparison: gap, sides }: PlainGap, { spec, proxies }: AuditResult): string {
  const { metric, difference, attribute } = gap;
  const phrasing = phrasingOf(metric, spec);
  const direction = sureSign(difference);
  if (!phrasing || direction === 0) return "";
  const higher = direction > 0 ? 0 : 1;
  const loser = worseOff(metric, spec, higher, 1 - higher);
  const place = loser ?? higher;
  const [name = "", side] = [sideNouns(gap)[place], sides[place]];
  // With weights, pairs or guessed groups, the number of rows is not a number of cases.
  const isCountable =
    spec.weight === undefined &&
    spec.pair === undefined &&
    !proxies.some(
      ({ of, truthText }) => ROLES[of].makesGroups && fold(truthText ?? "") === fold(attribute[0] ?? ""),
    );
  const cases = side && isCountable ? rowsAmong(side, gap) * Math.abs(difference.value ?? 0) : 0;
  const hasMoreYeses = phrasing.yeses > 0 === (place === higher);
  return sentences(
    cases >= 1 &&
      `At equal rates, about ${aboutText(cases)} ${hasMoreYeses ? "fewer" : "more"} ${isOfCases(spec) ? "cases " : spec.id || spec.cluster ? "rows " : ""}in ${name} would have been ${yesWord(spec)}.`,
    loser !== undefined && worseOffText(cases >= 1 ? "that group" : name, spec),
  );
}
