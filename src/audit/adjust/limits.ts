// An adjusted gap is the difference of two weighted means of residuals, so it takes the limits of any two means.

import type { Cell, Summed } from "../../counts/table.js";
import { totalOf } from "../../counts/tally.js";
import { gapAtWorst, pullOf, type ValueWithBlanks } from "../../fairness/blanks.js";
import { contrastOf, withWidening } from "../../fairness/contrast.js";
import { bounded, estimated } from "../../fairness/estimate.js";
import type { Gap, Question } from "../../fairness/estimator.js";
import { asMetric, isRoot, rangeOfColumn, rootOf } from "../../fairness/statistics.js";
import { clusterCorrelation } from "../../inference/clustered-point.js";
import { clusteredMean } from "../../inference/clusters.js";
import type { Bucketed } from "../../inference/statistic.js";
import type { Interval, Point } from "../../stats/interval.js";
import { withUnseenRows } from "../../stats/proportion.js";
import { spanOf } from "../../stats/span.js";

/** One side's rows, each weighted by its chance of being on the other. Their moments are the residual's and the outcome's. */
export interface ResidualArm {
  readonly cells: readonly Bucketed[];
  /** The range in which a row's residual could lie. */
  readonly residuals: Interval;
  readonly heaviestUnseen: number;
  readonly blanks: readonly Cell[];
}

/** The mean residual, with room for heavy rows that the sample may have missed. */
function meanResidual(
  { cells, residuals, heaviestUnseen }: ResidualArm,
  column: Summed | null,
  alpha: number,
) {
  const { low: least, high: greatest } = residuals;
  const mean = clusteredMean(
    cells,
    { index: 0, extremes: { least, greatest }, measure: column?.measure },
    alpha,
  );
  if (column) return mean;
  const all = totalOf(cells);
  const mass = {
    weight: all.weight,
    weightSquared: Math.max(all.weightSquared, heaviestUnseen ** 2),
    heaviest: Math.max(all.heaviest, heaviestUnseen),
  };
  const stretched = (point: Point) => withUnseenRows(point, mass, alpha, residuals);
  return { ...mean, ...stretched(mean), seen: stretched(mean.seen), byRows: stretched(mean.byRows) };
}

const reachOf = ({ low, high }: Interval) => (high - low) / 2;

/** The same limits about another value, each stretched, and with `more` added in squares. */
function movedTo(value: number, from: Point, stretch: number, more = 0): Point {
  return {
    value,
    low: value - Math.hypot(stretch * (from.value - from.low), more),
    high: value + Math.hypot(stretch * (from.high - from.value), more),
  };
}

/** `column` is the amount, where the metric is a mean. `inflation` multiplies the variance. */
export function gapBetweenArms(
  arms: readonly [group: ResidualArm, reference: ResidualArm],
  inflation: number,
  column: Summed | null,
  question: Question,
): Gap {
  const { metric, alpha } = question;
  const range = rangeOfColumn(column);
  const stretch = Math.sqrt(inflation);
  const measured = (arm: ResidualArm) => ({
    arm,
    residual: meanResidual(arm, column, alpha),
    level: clusteredMean(
      arm.cells,
      { index: 1, extremes: { least: range.low, greatest: range.high } },
      alpha,
    ),
  });
  const [own, other] = [measured(arms[0]), measured(arms[1])];
  const correlation = clusterCorrelation(own.residual, other.residual, alpha);

  // A ratio needs levels. The lower side keeps its own, so that neither falls below 0, and the other lies the gap above it.
  const lower = own.residual.value < other.residual.value ? own : other;
  const levelOf = ({ residual }: typeof own) => lower.level.value + residual.value - lower.residual.value;
  const shared = Math.min(
    ...[own, other].map(({ level, residual }) => rootOf(reachOf(level) ** 2 - reachOf(residual) ** 2)),
  );
  const sharedInRatio = shared * (1 - lower.level.value / Math.max(levelOf(own), levelOf(other)) || 0);
  const pointOf = (side: typeof own, residual: Point = side.residual) =>
    movedTo(levelOf(side), residual, stretch);
  const levelled = (side: typeof own) => {
    const point = movedTo(levelOf(side), side.residual, stretch, side === lower ? sharedInRatio : 0);
    return asMetric(metric, spanOf(range.low >= 0 ? { ...point, low: Math.max(0, point.low) } : point));
  };
  const ofLevels = contrastOf(levelled(own), levelled(other), { correlation });
  const ofResiduals = contrastOf(spanOf(pointOf(own)), spanOf(pointOf(other)), { correlation });
  const byRows = contrastOf(
    spanOf(pointOf(own, own.residual.byRows)),
    spanOf(pointOf(other, other.residual.byRows)),
  );
  const gap = {
    ...(own.residual.deviations.size > 0 ? withWidening(ofResiduals, byRows) : ofResiduals),
    ratio: ofLevels.ratio,
    ...(isRoot(metric) && { difference: ofLevels.difference }),
  };

  const withBlanks = (side: typeof own): ValueWithBlanks => {
    const { least: value, low, high } = levelled(side);
    const { weight } = totalOf(side.arm.cells);
    // A blank row's residual may be anywhere in its range, whatever the level.
    const span = range.high - range.low;
    const { low: down, high: up } = column ? { low: -span, high: span } : side.arm.residuals;
    const [least, greatest] = [down, up].map(
      (end) => levelOf(side) + end - (column ? 0 : side.residual.value),
    ) as [number, number];
    return {
      estimate: estimated({ value, low, high }),
      among: { low: weight, high: weight },
      pull: pullOf(side.arm.blanks, question),
      range: isRoot(metric) ? { low: 0, high: rootOf(greatest) } : { low: least, high: greatest },
      isRoot: isRoot(metric),
    };
  };
  const atWorst = gapAtWorst(gap, [withBlanks(own), withBlanks(other)], alpha);
  // Blanks that could take a level down to 0 leave the ratio with no limit.
  const isRatioOpen = atWorst !== gap && atWorst.ratio === gap.ratio && gap.ratio.kind !== "undefined";
  return isRatioOpen ? { ...atWorst, ratio: bounded({ low: 0, high: Infinity }) } : atWorst;
}
