import { type Confusion, coefficients, RATES } from "../../fairness/metrics.js";
import { dot } from "./objective.js";
import type { CurvePoint, ThresholdResult } from "./result.js";
import { confusionsOf, type ScoredGroup } from "./score-table.js";

function reader(name: keyof typeof RATES): (confusion: Confusion) => number | null {
  const { numerator, denominator } = coefficients(RATES[name]);
  return (confusion) =>
    dot(denominator, confusion) > 0 ? dot(numerator, confusion) / dot(denominator, confusion) : null;
}

/** Every group at every threshold. The ROC and precision-recall curves are pairs of these rates. */
export function curvesOf(
  groups: readonly ScoredGroup[],
  reference: ScoredGroup,
  thresholds: readonly number[],
): ThresholdResult["curves"] {
  const [selection, recall, falseAlarms] = [
    reader("selectionRate"),
    reader("truePositiveRate"),
    reader("falsePositiveRate"),
  ];
  const [precision, fHalf, f1, f2] = [reader("precision"), reader("fHalf"), reader("f1"), reader("f2")];
  const theirs = confusionsOf(reference);
  const pointOf = (own: Confusion, index: number): CurvePoint => {
    const gap = (read: typeof selection) => {
      const [one, other] = [read(own), read(theirs[index] ?? own)];
      return one === null || other === null ? null : one - other;
    };
    return {
      threshold: thresholds[index] ?? 0,
      tp: own.tp,
      fp: own.fp,
      fn: own.fn,
      tn: own.tn,
      selectionRate: selection(own),
      truePositiveRate: recall(own),
      falsePositiveRate: falseAlarms(own),
      precision: precision(own),
      fHalf: fHalf(own),
      f1: f1(own),
      f2: f2(own),
      gaps: {
        selectionRate: gap(selection),
        truePositiveRate: gap(recall),
        falsePositiveRate: gap(falseAlarms),
      },
    };
  };
  return groups.map((group) => ({
    group: group.name,
    points: confusionsOf(group).slice(0, -1).map(pointOf),
  }));
}
