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
import { type Axis, MOST_LINES, SHARE_AXIS } from "../charts/chart.js";
import { csvText } from "../render/csv.js";
import { plain } from "../wording.js";

export const SHORT = {
  selectionRate: "Selected",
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
  const plot = (
    name: string,
    heading: string,
    x: Axis,
    across: keyof typeof SHORT | "threshold",
    y: string,
    up: keyof typeof SHORT,
  ): Figure => {
    const lines = largest.map((curve) => ({
      name: nameOf(curve.group),
      points: curve.points.flatMap(({ [across]: one, [up]: other }) =>
        one == null || other == null ? [] : [[one, other] as const],
      ),
    }));
    return {
      name,
      title: heading + (largest.length < curves.length ? ", largest groups" : ""),
      chart: {
        kind: "plot",
        x,
        y: { title: y, ...SHARE_AXIS },
        lines,
        ...(name === "roc" && { diagonal: true }),
      },
    };
  };
  const threshold = { title: `Threshold on ${spec.score}` };
  return [
    plot(
      "roc",
      "ROC curves",
      { title: "False positive rate", ...SHARE_AXIS },
      "falsePositiveRate",
      "True positive rate",
      "truePositiveRate",
    ),
    plot(
      "precision-recall",
      "Precision and recall",
      { title: "Recall", ...SHARE_AXIS },
      "truePositiveRate",
      "Precision",
      "precision",
    ),
    plot("selection", "Who is selected", threshold, "threshold", "Selection rate", "selectionRate"),
    plot(
      "false-positives",
      "False alarms",
      threshold,
      "threshold",
      "False positive rate",
      "falsePositiveRate",
    ),
  ];
}

export function curveTable(result: ThresholdResult, groups: number): Block[] {
  const { curves, reference, spec } = result;
  const rows = curves.slice(0, groups).flatMap(({ group, points: all }) => {
    const step = Math.ceil(all.length / (SHOWN_THRESHOLDS + 1));
    return all.filter((_, index) => index % step === step >> 1).map((point) => ({ ...point, group }));
  });
  return [
    ...tableOf(rows, [
      ["Group", "l", ({ group }) => nameOf(group)],
      [
        spec.scoreDirection === "low" ? "At most" : "At least",
        "r",
        ({ threshold }) => `${Number(threshold.toPrecision(4))}`,
      ],
      ...(["tp", "fp", "fn", "tn"] as const).map(
        (cell): Column<CurvePoint> => [cell.toUpperCase(), "r", (point) => amountText(result, point[cell])],
      ),
      ...(["precision", "truePositiveRate", "fHalf", "f1", "f2"] as const).map(
        (rate): Column<CurvePoint> => [SHORT[rate], "r", (point) => share(point[rate])],
      ),
      [
        "Recall gap",
        "r",
        ({ gaps }) => (gaps.truePositiveRate === null ? "–" : points(gaps.truePositiveRate)),
      ],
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
