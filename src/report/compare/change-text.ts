// How changes are named and measured.

import type {
  CompareResult,
  GapBeforeAndAfter,
  GapChange,
  OverallChange,
  Place,
} from "../../audit/compare/result.js";
import { type Estimate, intervalOf } from "../../fairness/estimate.js";
import { isMean } from "../../fairness/metrics.js";
import type { Verdict } from "../../fairness/verdict.js";
import { nameOf } from "../../spec/phrases.js";
import { groupText } from "../audit/finding.js";
import { measureTitle } from "../audit/gap-words.js";
import { stratumName } from "../audit/strata.js";
import { plain, type Unit } from "../wording.js";

/** The figures that a gap's verdicts rest on. */
export const judgedFigures = (change: GapChange): GapBeforeAndAfter => change.ratio ?? change;

/** The change in size, with the interval that decided its gate. */
export const gatedSize = (change: GapChange): Estimate =>
  (change.gate === "within" ? change.sizeChangeAlone : null) ?? judgedFigures(change).sizeChange;

export const stepUnit = ({ metric }: Pick<OverallChange, "metric">): Unit =>
  isMean(metric) ? "signed" : "points";
export const changeUnit = (change: GapChange): Unit => (change.ratio ? "ratio" : stepUnit(change));

/** The stratum and class in brackets, or nothing. */
export function insideText(
  { stratum, class: name }: Pick<Place, "stratum" | "class">,
  { spec }: CompareResult,
): string {
  const inside = [stratum && nameOf(stratumName(stratum, spec)), name && `class ${name}`].filter(Boolean);
  return inside.length > 0 ? ` (${inside.join(", ")})` : "";
}

export const measureText = (entry: Omit<Place, "model">, result: CompareResult) =>
  measureTitle(entry.metric) + insideText(entry, result);

export const sideNames = (gap: Pick<GapChange, "attribute" | "group" | "reference">) =>
  [groupText(gap.group, gap), groupText(gap.reference, gap)] as const;

const LOOKS = { narrower: "within", wider: "exceeds", inconclusive: "inconclusive" } as const;
export const lookOf = ({ verdict }: Pick<GapChange, "verdict">): Verdict => LOOKS[verdict];

export function changeEntry(change: GapChange): { text: string; verdict: Verdict } {
  return judgedFigures(change).sizeChange.kind === "undefined"
    ? { text: "undefined", verdict: "undefined" }
    : { text: change.verdict, verdict: lookOf(change) };
}

/** The change is beyond chance, but the change in size is not. */
export function movedWithoutVerdict(gap: GapChange): boolean {
  const none = gap.ratio ? 1 : 0;
  const interval = intervalOf(judgedFigures(gap).change);
  return gap.verdict === "inconclusive" && interval !== null && (interval.low > none || interval.high < none);
}

/** The gate is shown only against a tolerance that the user chose. */
export const showsGate = ({ gate, spec }: CompareResult) =>
  gate !== null && (spec.tolerance ?? spec.minRatio) !== undefined;

export function allowedText({ tolerance: { on, high }, spec }: CompareResult): string {
  if (on === "ratio") return `a factor of ${plain(high)}`;
  const stated = Number((spec.predicted ? high : high * 100).toPrecision(10));
  return spec.predicted ? `${stated}` : `${stated} ${stated === 1 ? "point" : "points"}`;
}
