// One gap in plain words: which way it goes, how far, and how many rows it concerns.

import { rowsAmong } from "../../../audit/main-gaps.js";
import type { AuditResult, Comparison } from "../../../audit/result.js";
import { ROLES } from "../../../counts/layout/roles.js";
import { toleranceOf } from "../../../fairness/verdict.js";
import { conditionText } from "../../../spec/condition.js";
import { fold } from "../../../spec/names.js";
import { listOf } from "../../../spec/phrases.js";
import { inSentence, pairName, ratesText, sentences, sideNames, sureSign } from "../../change-words.js";
import { aboutText, oftenText, phrasingOf, worseOff } from "../../plain-words.js";
import { boundsText, fullText, rangeText, shortText, upperFirst, valueText } from "../../wording.js";
import { groupNoun, levelUnit, type PlainGap, withUnit } from "../finding.js";
import { basisText, gapUnit, measureTitle } from "../gap-words.js";
import { stratumInSentence } from "../strata.js";
import type { AuditFinding } from "./headline.js";
import { numericHeadline, numericSentence } from "./numeric.js";

/** Where the gap was measured, if not over all rows of the only model. */
function whereText({ model, stratum, band, class: name }: Comparison, { groups, spec }: AuditResult): string {
  const parts = [
    ...(stratum ? stratumInSentence(stratum, spec) : []),
    band && `score ${band}`,
    name && `class ${name}`,
    groups.some((each) => each.model !== model) && `model ${model}`,
  ].filter(Boolean);
  return parts.length > 0 ? ` (${parts.join(", ")})` : "";
}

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
  const [group, reference] = sideNames(gap).map(groupNoun);
  const short = phrasingOf(gap.metric, result.spec)?.short;
  const claim = (often: string, level: string) =>
    short
      ? `${group} was ${short} ${often} ${reference}`
      : `${inSentence(measureTitle(gap.metric))} is ${level} for ${group} than for ${reference}`;
  const clause =
    finding.kind === "unsettled"
      ? `these data cannot tell whether ${claim("more or less often than", "higher or lower")}`
      : (numericHeadline(plain, finding.isHigher) ??
        claim(
          oftenText(gap.ratio, finding.isHigher, result.tolerance, finding.kind === "large-ratio"),
          finding.isHigher ? "higher" : "lower",
        ));
  return upperFirst(alikeText(gap, result) + clause + whereText(gap, result));
}

/** "is +2.5 points (+2.1 to +2.9), and the ratio is 6.00". Only what the tolerance judges needs more digits. */
function sizeText(gap: Pick<Comparison, "metric" | "difference" | "ratio">, { spec }: AuditResult): string {
  const { metric, difference, ratio } = gap;
  if (difference.kind === "undefined") return `is undefined, since ${difference.reason}`;
  const tolerance = toleranceOf(spec, metric);
  const unit = gapUnit(gap, { on: "difference" });
  const band = tolerance.on === "difference" ? tolerance : undefined;
  const range = rangeText(difference, unit, band);
  const size =
    difference.kind === "bounded"
      ? boundsText(difference, withUnit(range, unit))
      : `${withUnit(valueText(difference, unit, band), unit)} (${range})`;
  const times = band ? valueText(ratio, "ratio") : fullText(ratio, "ratio", tolerance);
  return `is ${size}${times && `, and the ratio is ${times}`}`;
}

/** The two groups' figures, and the gap with its interval. It `isFirst` where no headline has named the gap. */
export function gapText(plain: PlainGap, result: AuditResult, isFirst: boolean): string {
  const { comparison: gap, values } = plain;
  const { metric, proxy, adjustment } = gap;
  const [where, size] = [whereText(gap, result), sizeText(gap, result)];
  const figures = values.map((value) => shortText(value, levelUnit(gap)));
  const hasFigures = gap.difference.kind === "estimated" && figures.filter(Boolean).length === 2;
  const basis = proxy && proxy.basis !== "full" && gap.difference.kind === "estimated";
  const kind = adjustment ? "adjusted " : gap.pooled ? "pooled " : proxy ? "true " : "";
  const clause = hasFigures
    ? `${numericSentence(plain, where, result) ?? ratesText(gap, figures, result.spec, where)}. The gap ${size}.`
    : `${isFirst ? alikeText(gap, result) : ""}the ${kind}gap in ${inSentence(measureTitle(metric, result.spec))}${where}, ${pairName(gap, "minus")}, ${size}.`;
  const raw = adjustment && shortText(adjustment.raw, gapUnit(gap, { on: "difference" }));
  return sentences(
    basis ? `${basisText(proxy)}: ${clause}` : upperFirst(clause),
    raw &&
      `Before adjusting, the raw gap is ${withUnit(raw, gapUnit(gap, { on: "difference" }))}. That matters too, since those columns can themselves carry discrimination.`,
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
  const [name, side, yes] = [
    groupNoun(sideNames(gap)[place] ?? ""),
    sides[place],
    spec.yesMeans ?? "selected",
  ];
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
      `At equal rates, about ${aboutText(cases)} ${hasMoreYeses ? "fewer" : "more"} in ${name} would have been ${yes}.`,
    loser !== undefined &&
      `Since it is ${spec.yesIs} to be ${yes}, ${cases >= 1 ? "that group" : name} is worse off.`,
  );
}
