// One subgroup in the reader's words.

import type { SearchedRate, Subgroup, SubgroupResult } from "../../audit/subgroups/result.js";
import { RATES } from "../../fairness/metrics.js";
import { counted, listOf, percent } from "../../spec/phrases.js";
import { insideText } from "../audit/strata.js";
import { gapSizeText, sentences } from "../change-words.js";
import {
  aboutText,
  isNegative,
  measureTitle,
  oftenText,
  phrasingOf,
  worseOff,
  worseOffText,
} from "../plain-words.js";
import { lowerFirst } from "../wording.js";

export const conditionsText = (conditions: Subgroup["conditions"]) =>
  listOf(conditions.map(({ text }) => text));

const isLower = ({ difference }: Subgroup) => (difference.value ?? 0) < 0;

/** The rate in a few words, for a table or a chart. */
export function searchedRateText(rate: SearchedRate, result: SubgroupResult): string {
  return measureTitle(rate.metric, result.spec) + insideText(rate, {}, result.detectable);
}

/** A rate so small or so near 100% that one decimal would hide it gets more. */
export const subgroupRateText = ({ rate: { value } }: Pick<Subgroup, "rate">) =>
  value === null ? "" : percent(value, value % 1 !== 0 && Math.min(value, 1 - value) < 0.005 ? 3 : 1);

/** Undefined unless the user said whether a yes is good to get. */
function isWorseOff(subgroup: Subgroup, { spec }: SubgroupResult): boolean | undefined {
  return worseOff(subgroup.metric, spec, !isLower(subgroup), isLower(subgroup));
}

export type SearchFinding =
  /** No subgroup differs from everyone else beyond chance. */
  | { readonly kind: "none" }
  /** This subgroup surely differs, and is the first of those shown. */
  | { readonly kind: "differs"; readonly subgroup: Subgroup; readonly isHigher: boolean };

/** Worst first. Where the user said whether a yes is good to get, those who lose come before those who gain. */
export function subgroupsShown(result: SubgroupResult): Subgroup[] {
  const gains = (subgroup: Subgroup) => Number(isWorseOff(subgroup, result) === false);
  return result.subgroups.toSorted((one, other) => gains(one) - gains(other));
}

export function searchFinding(result: SubgroupResult): SearchFinding {
  const [subgroup] = subgroupsShown(result);
  return subgroup ? { kind: "differs", subgroup, isHigher: !isLower(subgroup) } : { kind: "none" };
}

export function searchHeadline(
  finding: SearchFinding,
  { spec, tolerance, detectable }: SubgroupResult,
): string {
  if (finding.kind === "none")
    return "No subgroup differs from everyone else by more than chance could explain";
  const { subgroup, isHigher } = finding;
  const [where, which] = [conditionsText(subgroup.conditions), insideText(subgroup, {}, detectable)];
  const phrasing = phrasingOf(subgroup.metric, spec);
  return phrasing?.yeses === 1 && !isNegative(phrasing.short)
    ? `Cases where ${where} were ${phrasing.short} ${oftenText(subgroup.ratio, isHigher, tolerance)} the rest${which}`
    : `The ${lowerFirst(measureTitle(subgroup.metric, spec))} is ${isHigher ? "higher" : "lower"} for cases where ${where} than for the rest${which}`;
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
    `${rates}. The gap ${gapSizeText(subgroup, result.tolerance)}. The subgroup has ${counted(size, "row")}.`,
    phrasing &&
      people >= 1 &&
      `At equal rates, about ${aboutText(people)} ${isLower(subgroup) ? "more" : "fewer"} of them would have been ${phrasing.were}.`,
    loses !== undefined && worseOffText(loses ? "this subgroup" : "everyone else", spec),
    moved && `The gap is smaller, but still there, where ${conditionsText(moved)}.`,
  );
}
