// What a search found, in words. It fits one screen of a terminal.

import type {
  DetectableGap,
  SearchedRate,
  Subgroup,
  SubgroupCondition,
  SubgroupResult,
} from "../../audit/subgroups/result.js";
import { groupBy } from "../../collections/group-by.js";
import { RATES, type Rate } from "../../fairness/metrics.js";
import { counted, listOf, percent, thousands } from "../../spec/phrases.js";
import { messages, rowsText } from "../accounting.js";
import { type Block, caution, lead, list, note, say, section, title } from "../blocks.js";
import { levelText, lowerFirst, rangeText, toleranceText, upperFirst, valueText } from "../wording.js";

const MOST_LISTED = 4;
const MOST_RATES = 3;

export const conditionsText = (conditions: readonly SubgroupCondition[]) =>
  listOf(conditions.map(({ text }) => text));

/** The rate's name, with its class and model where the search had several. */
export function searchedRateText(
  { metric, model, class: name }: SearchedRate,
  { detectable }: SubgroupResult,
): string {
  const several = new Set(detectable.map((entry) => entry.model)).size > 1;
  return `${lowerFirst(RATES[metric].title)}${name === null ? "" : ` for class ${name}`}${several ? ` of ${model}` : ""}`;
}

function headline({ subgroups, searched }: SubgroupResult): string {
  const [worst] = subgroups;
  if (!worst) return `None of ${counted(searched, "subgroup")} differs from everyone else beyond chance`;
  const direction = (worst.difference.value ?? 0) < 0 ? "lower" : "higher";
  return `The ${lowerFirst(RATES[worst.metric].title)} is ${direction} where ${conditionsText(worst.conditions)}`;
}

/** A rate so small or so near its whole that one decimal would hide it gets more. */
export const subgroupRateText = ({ rate: { value } }: Pick<Subgroup, "rate">) =>
  value === null ? "" : percent(value, value % 1 !== 0 && Math.min(value, 1 - value) < 0.005 ? 3 : 1);

function gapText({ difference, ratio }: Subgroup, { tolerance }: SubgroupResult): string {
  const band = (on: string) => (tolerance.on === on ? tolerance : undefined);
  const gap = `${valueText(difference, "points", band("difference"))} points (${rangeText(difference, "points", band("difference"))})`;
  if (ratio.kind !== "estimated") return gap;
  const range = band("ratio") ? ` (${rangeText(ratio, "ratio", tolerance)})` : "";
  return `${gap}, a ratio of ${valueText(ratio, "ratio", band("ratio"))}${range}`;
}

const CASES = { tp: "true positives", fp: "false positives", fn: "false negatives", tn: "true negatives" };
const CASES_TOGETHER: Readonly<Record<string, string>> = {
  "tp,fp": "selected",
  "tp,fn": "with a positive label",
  "tp,tn": "right decisions",
};

function excessText({ excess, metric }: Subgroup, { spec }: SubgroupResult): string {
  if (excess === null) return "";
  const { of }: Rate = RATES[metric];
  const cases = CASES_TOGETHER[of.join()] ?? listOf(of.map((outcome) => CASES[outcome]));
  const about = thousands(Number(Math.abs(excess).toPrecision(2)));
  return ` That is about ${about} ${excess < 0 ? "fewer" : "more"} ${cases}${spec.weight ? ", weighted," : ""} than at everyone else's rate.`;
}

const neighboursText = ({ neighbours: [nearest], conditions }: Subgroup) => {
  const moved = nearest?.filter(({ text }) => conditions.every((own) => own.text !== text));
  return moved ? ` A lesser gap goes on where ${conditionsText(moved)}.` : "";
};

function verdictText({ verdict, tolerance, searched, minGroup }: SubgroupResult): string[] {
  const allowed = `the tolerance, ${toleranceText(tolerance)}`;
  const texts = {
    exceeds: `A subgroup's gap exceeds ${allowed}.`,
    within: `Each of the ${counted(searched, "subgroup")} is within ${allowed}.`,
    inconclusive: `Inconclusive: no subgroup is shown to exceed ${allowed}, but not all are shown to be within it. More rows would tell, or a --min-group above ${thousands(minGroup)} would ask only about larger subgroups.`,
    undefined: "There is no verdict: a rate has no rows to rest on, or some rows or values are in doubt.",
  };
  return verdict ? [texts[verdict]] : [];
}

export function searchAnswer(result: SubgroupResult): Block[] {
  const [worst] = result.subgroups;
  return [
    title(headline(result), result.verdict ?? undefined),
    lead(
      worst
        ? `In these ${counted(worst.size, "row")} the ${searchedRateText(worst, result)} is ${subgroupRateText(worst)}, against ${subgroupRateText(worst.others)} for everyone else: ` +
            `${gapText(worst, result)}.${excessText(worst, result)}${neighboursText(worst)}`
        : "That does not show that all are treated alike: a gap in a small subgroup is easily missed.",
    ),
    ...verdictText(result).map(say),
    ...messages(result.caveats).map(caution),
  ];
}

function missedText(gaps: readonly [DetectableGap, ...DetectableGap[]], result: SubgroupResult): string {
  const items = gaps.map(
    ({ size, gap }) =>
      `${gap === null ? "any gap" : `under ${Number((100 * gap).toPrecision(2))} points`} in ${counted(size, "row")}`,
  );
  return `${upperFirst(searchedRateText(gaps[0], result))}: ${items.join(", ")}.`;
}

export function searchScope(result: SubgroupResult, mostRates = Infinity): Block[] {
  const { searched, minGroup, attributes, detectable, spec } = result;
  const byRate = [...groupBy(detectable, (entry) => searchedRateText(entry, result)).values()];
  const depth = Math.min(spec.depth, attributes.length);
  const columns = attributes.map(({ column }) => column);
  return section("What could have been missed", [
    say(
      `The search covered ${counted(searched, "subgroup")} of ${thousands(minGroup)} rows or more, defined by ${depth > 1 ? `up to ${depth} of ` : ""}${listOf(columns, depth > 1 ? "and" : "or")}. ` +
        `All their intervals hold together at ${levelText(spec.confidence)}. By a subgroup's size, these gaps are missed more than one time in five:`,
    ),
    ...list(byRate.slice(0, mostRates).map((gaps) => missedText(gaps, result))),
  ]);
}

export function searchSummary(result: SubgroupResult): Block[] {
  const others = result.subgroups.slice(1);
  const unlisted = Math.max(0, others.length - MOST_LISTED);
  const lineOf = (subgroup: Subgroup) =>
    `Where ${conditionsText(subgroup.conditions)} (${counted(subgroup.size, "row")}): ${searchedRateText(subgroup, result)} ` +
    `${subgroupRateText(subgroup)} against ${subgroupRateText(subgroup.others)}, ${gapText(subgroup, result)}.`;
  return [
    ...searchAnswer(result),
    ...section("Also beyond chance", [
      ...list(others.slice(0, MOST_LISTED).map(lineOf)),
      ...(unlisted > 0 ? [note(`The report and the JSON list ${thousands(unlisted)} more.`)] : []),
    ]),
    ...searchScope(result, MOST_RATES),
    note(rowsText(result.rows)),
  ];
}
