// Every group at every threshold, as charts, a table and CSV.

import {
  COMPARED_RATES,
  CURVE_RATES,
  type CurvePoint,
  type ThresholdResult,
} from "../../remedies/thresholds/result.js";
import { msg } from "../../spec/message.js";
import { nameOf, percent, points, thousands } from "../../spec/phrases.js";
import { type Block, type Column, type Figure, note, tableOf } from "../blocks.js";
import { MOST_LINES, shareAxis } from "../charts/chart.js";
import { type CurveAxis, curvePlotter } from "../curves.js";
import { csvText } from "../render/csv.js";
import { plain } from "../wording.js";

export const SHORT = {
  selectionRate: "Share",
  truePositiveRate: "Recall",
  falsePositiveRate: "FPR",
  precision: "Precision",
  fHalf: "F0.5",
  f1: "F1",
  f2: "F2",
};
const SHOWN_THRESHOLDS = 9;
const share = (value: number | null) => (value === null ? "–" : percent(value));

/** A number of rows, or a sum of weights. */
export const amountText = ({ spec }: ThresholdResult, amount: number) =>
  spec.weight ? plain(amount) : thousands(amount);

export function curveFigures({ curves, spec }: ThresholdResult): Figure[] {
  const sizeOf = ({ points: [first] }: (typeof curves)[number]) =>
    first ? first.tp + first.fp + first.fn + first.tn : 0;
  const largest = curves.toSorted((one, other) => sizeOf(other) - sizeOf(one)).slice(0, MOST_LINES);
  const plot = curvePlotter(largest);
  const which = largest.length < curves.length ? ", largest groups" : "";
  const rate = (title: string, key: keyof typeof SHORT): CurveAxis<CurvePoint> => [
    shareAxis(title),
    (point) => point[key],
  ];
  const threshold: CurveAxis<CurvePoint> = [
    { title: `Threshold on ${spec.score}` },
    (point) => point.threshold,
  ];
  const wrong = rate("False positive rate", "falsePositiveRate");
  const [recall, precision] = [rate("Recall", "truePositiveRate"), rate("Precision", "precision")];
  return [
    ...plot("roc", `ROC curves${which}`, wrong, rate("True positive rate", "truePositiveRate")),
    ...plot("precision-recall", `Precision and recall${which}`, recall, precision),
    ...plot("selection", `Who is selected${which}`, threshold, rate("Selection rate", "selectionRate")),
    ...plot("false-positives", `False alarms${which}`, threshold, wrong),
  ];
}

export function curveTable(result: ThresholdResult, groups: number): Block[] {
  const { curves, reference, spec } = result;
  const rows = curves.slice(0, groups).flatMap(({ group, points: all }) => {
    const step = Math.ceil(all.length / (SHOWN_THRESHOLDS + 1));
    return all.filter((_, index) => index % step === step >> 1).map((point) => ({ ...point, group }));
  });
  const side = spec.scoreDirection === "low" ? "At most" : "At least";
  return [
    ...tableOf(rows, [
      ["Group", "l", ({ group }) => nameOf(group)],
      [side, "r", ({ threshold }) => `${Number(threshold.toPrecision(4))}`],
      ...(["tp", "fp", "fn", "tn"] as const).map(
        (cell): Column<CurvePoint> => [cell.toUpperCase(), "r", (point) => amountText(result, point[cell])],
      ),
      ...(["precision", "truePositiveRate", "fHalf", "f1", "f2"] as const).map(
        (rate): Column<CurvePoint> => [SHORT[rate], "r", (point) => share(point[rate])],
      ),
      ["Recall gap", "r", ({ gaps: { truePositiveRate: gap } }) => (gap === null ? "–" : points(gap))],
    ]),
    note(
      msg`On all rows; gaps are against ${nameOf(reference)}. --format=csv or json gives every group, threshold and gap.`,
    ),
  ];
}

export function thresholdCsv({ curves }: ThresholdResult): string {
  const own = ["threshold", "tp", "fp", "fn", "tn", ...CURVE_RATES] as const;
  const rows = curves.flatMap(({ group, points: all }) =>
    all.map((point) => [
      nameOf(group),
      ...own.map((name) => point[name]),
      ...COMPARED_RATES.map((rate) => point.gaps[rate]),
    ]),
  );
  return csvText(["group", ...own, ...COMPARED_RATES.map((rate) => `${rate}Gap`)], rows);
}
