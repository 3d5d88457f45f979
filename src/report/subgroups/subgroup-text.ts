// One subgroup in the reader's words.

import type { SearchedRate, Subgroup, SubgroupResult } from "../../audit/subgroups/result.js";
import { RATES } from "../../fairness/metrics.js";
import { counted, listOf, percent } from "../../spec/phrases.js";
import { measureTitle } from "../audit/gap-words.js";
import { sentences } from "../change-words.js";
import { aboutText, oftenText, phrasingOf, worseOff } from "../plain-words.js";
import { lowerFirst, rangeText, valueText } from "../wording.js";

export const conditionsText = (conditions: Subgroup["conditions"]) =>
  listOf(conditions.map(({ text }) => text));

const isLower = ({ difference }: Subgroup) => (difference.value ?? 0) < 0;

/** The class and the model, where the search had several. */
function whichText({ model, class: name }: SearchedRate, { detectable }: SubgroupResult): string {
  const several = detectable.some((entry) => entry.model !== model);
  const parts = [name !== null && `class ${name}`, several && `model ${model}`].filter(Boolean);
  return parts.length > 0 ? ` (${parts.join(", ")})` : "";
}

/** The rate in a few words, for a table or a chart. */
export function searchedRateText(rate: SearchedRate, result: SubgroupResult): string {
  return measureTitle(rate.metric, result.spec) + whichText(rate, result);
}

/** A rate so small or so near 100% that one decimal would hide it gets more. */
export const subgroupRateText = ({ rate: { value } }: Pick<Subgroup, "rate">) =>
  value === null ? "" : percent(value, value % 1 !== 0 && Math.min(value, 1 - value) < 0.005 ? 3 : 1);

/** Undefined unless the user said whether a yes is good to get. */
export function isWorseOff(subgroup: Subgroup, { spec }: SubgroupResult): boolean | undefined {
  return worseOff(subgroup.metric, spec, !isLower(subgroup), isLower(subgroup));
}

export function subgroupHeadline(subgroup: Subgroup, result: SubgroupResult): string {
  const { metric, conditions, ratio } = subgroup;
  const [where, which] = [conditionsText(conditions), whichText(subgroup, result)];
  const short = phrasingOf(metric, result.spec)?.short;
  const often = oftenText(ratio, !isLower(subgroup), result.tolerance);
  return short
    ? `Cases where ${where} were ${short} ${often} the rest${which}`
    : `${RATES[metric].title} is ${isLower(subgroup) ? "lower" : "higher"} for cases where ${where} than for the rest${which}`;
}

function gapText({ difference, ratio }: Subgroup, { tolerance }: SubgroupResult): string {
  const band = (on: string) => (tolerance.on === on ? tolerance : undefined);
  const gap = `The gap is ${valueText(difference, "points", band("difference"))} points (${rangeText(difference, "points", band("difference"))})`;
  if (ratio.kind !== "estimated") return gap;
  const range = band("ratio") ? ` (${rangeText(ratio, "ratio", tolerance)})` : "";
  return `${gap}, and the ratio is ${valueText(ratio, "ratio", band("ratio"))}${range}`;
}

/** The two rates, the gap, about how many people it concerns, and who is worse off for it. */
export function subgroupText(subgroup: Subgroup, result: SubgroupResult): string {
  const { metric, size, excess, conditions, neighbours } = subgroup;
  const { spec } = result;
  const phrasing = phrasingOf(metric, spec);
  const [own, others] = [subgroup, subgroup.others].map(subgroupRateText);
  const rates = phrasing
    ? `${phrasing.among ? `Among those who ${phrasing.among}, ` : ""}${own} of this subgroup were ${phrasing.were}, against ${others} of everyone else`
    : `In this subgroup, ${lowerFirst(RATES[metric].title)} is ${own}, against ${others} for everyone else`;
  // With weights, the number of rows is not a number of people.
  const people = spec.weight === undefined ? Math.abs(excess ?? 0) : 0;
  const loses = isWorseOff(subgroup, result);
  const moved = neighbours[0]?.filter(({ text }) => conditions.every((kept) => kept.text !== text));
  return sentences(
    `${rates}. ${gapText(subgroup, result)}. The subgroup has ${counted(size, "row")}.`,
    phrasing &&
      people >= 1 &&
      `At equal rates, about ${aboutText(people)} ${isLower(subgroup) ? "more" : "fewer"} of them would have been ${phrasing.were}.`,
    loses !== undefined &&
      `Since it is ${spec.yesIs} to be ${spec.yesMeans ?? "selected"}, ${loses ? "this subgroup" : "everyone else"} is worse off.`,
    moved && `The gap is smaller, but still there, where ${conditionsText(moved)}.`,
  );
}
