// What a comparison of two models found, in a few sentences.

import { sidesFinder } from "../../audit/compare/own-changes.js";
import type { CompareResult, GapChange, OverallChange } from "../../audit/compare/result.js";
import { ROLES } from "../../counts/layout/roles.js";
import { type Estimate, intervalOf } from "../../fairness/estimate.js";
import { counted, listOf, nameOf, quote } from "../../spec/phrases.js";
import { type Block, caution, lead, say, title } from "../blocks.js";
import { levelText, lowerFirst, rangeText, shortText, UNITS, type Unit } from "../wording.js";
import {
  allowedText,
  changeUnit,
  judgedFigures,
  measureText,
  ownUnit,
  showsGate,
  stepUnit,
} from "./words.js";

function headline({ changes, verdict }: CompareResult): string {
  const judged = changes.filter((change) => change.judged);
  const [wider, narrower] = ["wider", "narrower"].map(
    (each) => judged.filter((gap) => gap.verdict === each).length,
  );
  const some = (count = 0) =>
    judged.length === 1 ? "the gap" : `${count} of ${counted(judged.length, "gap")}`;
  if (verdict === "wider")
    return `The new model widened ${some(wider)}${narrower ? `, and narrowed ${narrower}` : ""}`;
  if (verdict === "narrower")
    return `The new model narrowed ${some(narrower)}${narrower === judged.length ? "" : ", and is not shown to widen any"}`;
  return `The new model is not shown to narrow or widen ${judged.length === 1 ? "the gap" : "any gap"}`;
}

function gateText(result: CompareResult): string {
  const allowed = allowedText(result);
  const count = (gate: string) =>
    counted(result.changes.filter((change) => change.judged && change.gate === gate).length, "gap");
  return {
    within: `Within tolerance: no gap can have grown by more than ${allowed}.`,
    exceeds: `Exceeds tolerance: ${count("exceeds")} grew by more than ${allowed}.`,
    inconclusive: `No pass: ${count("inconclusive")} may have grown by more than ${allowed}.`,
    undefined: `No pass: ${result.reason ?? "there is nothing to judge"}.`,
  }[result.gate ?? "undefined"];
}

const sizeText = (value: number, unit: Unit) => UNITS[unit](Math.abs(value)).replace("+", "");
const withUnit = (text: string, unit: Unit) => (unit === "points" ? `${text} points` : text);

/** "5.6 points (3.0 to 8.3)", for an estimate that is wholly on one side of no change. */
function amountText({ value, low, high }: Estimate, unit: Unit): string {
  const size = (end: number) => (unit === "ratio" ? Math.max(end, 1 / end) : Math.abs(end));
  const [least = 0, most = 0] = [low ?? 0, high ?? Infinity].map(size).sort((one, other) => one - other);
  const range =
    most < Infinity
      ? `${sizeText(least, unit)} to ${sizeText(most, unit)}`
      : `${sizeText(least, unit)} or more`;
  const text =
    value === null ? withUnit(range, unit) : `${withUnit(sizeText(size(value), unit), unit)} (${range})`;
  return unit === "ratio" ? `a factor of ${text}` : text;
}

const movedText = (own: OverallChange) => {
  const [before, after] = [own.before, own.after].map((estimate) => {
    const text = shortText(estimate, ownUnit(own));
    return estimate.kind === "bounded" ? `between ${text.replace(" to ", " and ")}` : text;
  });
  return `from ${before} to ${after}`;
};

function gapText(result: CompareResult, gap: GapChange): string {
  const { before, after, sizeChange } = judgedFigures(gap);
  const [unit, none] = [changeUnit(gap), gap.ratio ? 1 : 0];
  const subject = `gap in ${lowerFirst(measureText(gap))} between ${nameOf(gap.group)} and ${nameOf(gap.reference)}`;
  if (sizeChange.kind === "undefined") return `The ${subject} cannot be compared: ${sizeChange.reason}.`;
  const sides = sidesFinder(result.groups)(gap).map((own) => `${movedText(own)} for ${nameOf(own.group)}`);
  const turned = ((before.value ?? none) - none) * ((after.value ?? none) - none) < 0;
  const sizes =
    before.value === null || after.value === null
      ? ""
      : gap.ratio
        ? ` As a ratio it was ${UNITS.ratio(before.value)}, and is now ${UNITS.ratio(after.value)}.`
        : ` It was ${withUnit(sizeText(before.value, unit), unit)}, and is now ${sizeText(after.value, unit)}${turned ? " the other way" : ""}.`;
  const found =
    gap.verdict === "inconclusive"
      ? `may be narrower or wider: its size changed by ${gap.ratio ? "a factor of " : ""}${withUnit(rangeText(sizeChange, unit), unit)}`
      : `is ${gap.verdict} by ${amountText(sizeChange, unit)}`;
  const name = gap.metric === "numberSelected" ? "selection rate" : unit === "signed" ? "figure" : "rate";
  return `The ${subject} ${found}.${sizes} The ${ownUnit(gap) === "plain" ? "figure" : name} went ${listOf(sides)}.`;
}

function overallText({ overall }: CompareResult): string[] {
  const [first] = (["accuracy", "meanAbsoluteError", "selectionRate", "meanPrediction"] as const).flatMap(
    (metric) => overall.filter((each) => each.metric === metric),
  );
  const interval = first && intervalOf(first.change);
  if (!first || !interval) return [];
  const unit = stepUnit(first);
  const change =
    interval.low > 0 || interval.high < 0
      ? `${interval.low > 0 ? "up" : "down"} by ${amountText(first.change, unit)}`
      : `no clear change (${withUnit(rangeText(first.change, unit), unit)})`;
  return [`Over everyone, ${lowerFirst(measureText(first))} went ${movedText(first)}: ${change}.`];
}

function proxyText({ proxies, changes }: CompareResult): string[] {
  const used = changes.flatMap(({ proxy, judged }) => (judged && proxy) || []);
  if (used.length === 0) return [];
  const standIns = proxies.map(({ text, of }) =>
    text
      ? `${text} stands in for the true ${ROLES[of].noun}`
      : `the true ${ROLES[of].noun} is known for some rows`,
  );
  const how = used.every(({ basis }) => basis === "corrected" || basis === "full")
    ? "corrected by the same checked rows for both models"
    : "bounds, which checking some rows would narrow";
  return [`Here ${listOf(standIns)}. The figures are of the truth, and are ${how}.`];
}

export function compareAnswer(result: CompareResult, [first]: readonly GapChange[]): Block[] {
  const { baseline, model, gate, findings, caveats, clusters, spec } = result;
  const look = ({ wider: "exceeds", narrower: "within", inconclusive: "inconclusive" } as const)[
    result.verdict
  ];
  const setting = [
    `The new model is ${quote(model)}, and the baseline ${quote(baseline)}.`,
    `Brackets hold ${levelText(spec.confidence)} intervals${clusters ? `, which allow for ${clusters.exact ? "" : "about "}${counted(clusters.count, "cluster")}` : ""}.`,
  ];
  return [
    title(headline(result), showsGate(result) && gate ? gate : look),
    ...(showsGate(result) ? [lead(gateText(result))] : []),
    ...(first ? [lead(gapText(result, first))] : []),
    say([...overallText(result), ...proxyText(result), ...setting].join(" ")),
    ...[...findings.slice(0, 1), ...caveats].map(({ message }) => caution(message)),
  ];
}
