// How changes are named and measured.

import type { CompareResult, GapBeforeAndAfter, GapChange, Place } from "../../audit/compare/result.js";
import type { Estimate } from "../../fairness/estimate.js";
import type { Verdict } from "../../fairness/verdict.js";
import { insideText } from "../audit/strata.js";
import { pairName, stepUnit, sureSign } from "../change-words.js";
import { measureTitle } from "../plain-words.js";
import { plain, type Unit } from "../wording.js";

/** The figures that a gap's verdicts rest on. */
export const judgedFigures = (change: GapChange): GapBeforeAndAfter => change.ratio ?? change;

/** The change in size, with the interval that decided its gate. */
export const gatedSize = (change: GapChange): Estimate =>
  (change.gate === "within" ? change.sizeChangeAlone : null) ?? judgedFigures(change).sizeChange;

export const changeUnit = (change: GapChange): Unit => (change.ratio ? "ratio" : stepUnit(change));

export const measureText = (entry: Omit<Place, "model">, result: CompareResult) =>
  measureTitle(entry.metric, result.spec) + insideText(entry, result.spec);

export const gapSides = (gap: GapChange) => pairName(gap, gap.ratio ? "over" : "minus");

/** One group was surely higher under the old model, and the other is under the new. */
export const changedSides = ({ before, after }: GapChange) => sureSign(before) * sureSign(after) < 0;

const LOOKS = { narrower: "within", wider: "exceeds", inconclusive: "inconclusive" } as const;
export const lookOf = ({ verdict }: Pick<GapChange, "verdict">): Verdict => LOOKS[verdict];

export function changeEntry(change: GapChange): { text: string; verdict: Verdict } {
  if (judgedFigures(change).sizeChange.kind === "undefined")
    return { text: "undefined", verdict: "undefined" };
  const size = change.verdict === "inconclusive" ? "" : `, ${change.verdict}`;
  return { text: changedSides(change) ? `changed sides${size}` : change.verdict, verdict: lookOf(change) };
}

/** The change is beyond chance, but the change in size is not. */
export const movedWithoutVerdict = (gap: GapChange) =>
  gap.verdict === "inconclusive" && sureSign(judgedFigures(gap).change, gap.ratio ? 1 : 0) !== 0;

/** The gate is shown only against a tolerance that the user chose. */
export const showsGate = ({ gate, spec }: CompareResult) =>
  gate !== null && (spec.tolerance ?? spec.minRatio) !== undefined;

/** `some` names the gaps that stop a pass. */
export function gateText(gate: Verdict, some: string, result: CompareResult): string {
  const allowed = allowedText(result);
  return {
    within: `Within tolerance: no gap grew by more than ${allowed}`,
    exceeds: `Exceeds tolerance: ${some} grew by more than ${allowed}`,
    inconclusive: `No pass: ${some} may have grown by more than ${allowed}`,
    undefined: `No pass, since ${result.reason ?? "there is nothing to judge"}`,
  }[gate];
}

export function allowedText({ tolerance: { on, high }, spec }: CompareResult): string {
  if (on === "ratio") return `a factor of ${plain(high)}`;
  const stated = Number((spec.predicted ? high : high * 100).toPrecision(10));
  return spec.predicted ? `${stated}` : `${stated} ${stated === 1 ? "point" : "points"}`;
}
