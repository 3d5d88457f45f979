// One group's AUC, Brier score or mean error, with its influence and its limits. The labels may be known for all the
// rows, or only for checked ones.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import type { Cell } from "../../counts/table.js";
import { totalOf } from "../../counts/tally.js";
import type { Outcome, ScoreMetric } from "../../fairness/metrics.js";
import { effectiveClusters } from "../../inference/clusters.js";
import type { PostStrata } from "../../inference/design.js";
import { covariance, type Influence, linearise } from "../../inference/influence.js";
import { NOT_COUNTED } from "../../inference/statistic.js";
import { countLimits } from "../../stats/count-limits.js";
import type { Interval } from "../../stats/interval.js";
import { meanOf, sampleWith } from "../../stats/mean.js";
import { criticalValue } from "../../stats/proportion.js";
import { clamp, type Span } from "../../stats/span.js";
import { type ArmSpan, clusteredSpans } from "../corrected/arm.js";
import { rowsOf } from "../corrected/post-stratify.js";
import { amountsFor, type Labelled } from "./amounts.js";

/** The rows that could be a group's. */
export interface ScoredRows {
  /** Those whose labels are known, or that checked rows stand for. */
  readonly design: PostStrata<Cell>;
  /** Those like which no row was checked. They take their worst case. */
  readonly unchecked: readonly Cell[];
}

export interface ScoreFit {
  readonly influence: Influence;
  /** The weight of the group's rows, and of those with each label. */
  readonly size: number;
  readonly labels: readonly number[];
  /** The spans if rows were independent and, where they come in clusters, by those. */
  at(alpha: number): {
    readonly byRows: ArmSpan;
    readonly clustered: Record<"jackknifed" | "unseen", Span> | null;
  };
}

/** The share of a metric that rests on `unknown` more rows. For AUC that is the share of the pairs that hold any. */
export function shareOfUnknown(
  metric: ScoreMetric,
  fit: Pick<ScoreFit, "size" | "labels">,
  unknown: number,
): number {
  if (metric !== "auc") return unknown / (fit.size + unknown);
  const [fewer, more] = [Math.min(...fit.labels), Math.max(...fit.labels)];
  const evened = Math.min(fewer + unknown, (fit.size + unknown) / 2);
  return Math.max(0, 1 - (fewer * more) / (evened * (fit.size + unknown - evened)));
}

/** With more of the pairs than this sharing a bin, AUC has no single value worth giving. */
const MOST_UNORDERED = 0.03;

/**
 * A kind of row that is expected −ln α times among a post-stratum's checked rows, about 3, is absent from a share α of
 * samples. This is the most weight that such rows could have.
 */
function missedWeight(design: PostStrata<Cell>, alpha: number): number {
  return design.reduce((most, { cells, checked, overlap = 0 }) => {
    if (!checked) return most;
    const all = totalOf(cells);
    const perCheckedRow = [...checked].reduce(
      (heaviest, [{ tally }, factor]) => Math.max(heaviest, factor * tally.heaviest),
      all.weight / rowsOf([...checked.keys()]),
    );
    return Math.max(most, (1 - overlap) * Math.min(all.weight, -Math.log(alpha) * perCheckedRow));
  }, 0);
}

/** `limits` are the least and the greatest value of the metric. Null where the group lacks the rows that it needs. */
export function scoreFit(
  metric: ScoreMetric,
  { design, unchecked }: ScoredRows,
  outcomeOf: (cell: Cell) => Outcome | null,
  { limits, isLowYes }: { readonly limits: Interval; readonly isLowYes: boolean },
): ScoreFit | null {
  const all = design.flatMap(({ cells }) => cells);
  const members = design
    .flatMap(({ cells, checked }) => [...(checked ?? new Map(cells.map((cell) => [cell, 1])))])
    .flatMap(([cell, factor]): Labelled[] => {
      const outcome = outcomeOf(cell);
      return outcome ? [{ cell, factor, label: outcome === "tp" || outcome === "fn" }] : [];
    });
  const seen = members.filter(({ cell }) => cell.tally.weight > 0);
  const amounts = amountsFor(metric, seen, all, isLowYes);
  if (!amounts) return null;
  // An empty cell stands for a label that a band's rows might have had, so it takes their scores.
  const byBand = groupBy(seen, ({ cell }) => cell.band);
  const ofCells = new Map(
    members.map(({ cell, label }) => {
      if (cell.tally.weight > 0) return [cell, amounts.of(cell, label)];
      const like = byBand.get(cell.band)?.[0].cell;
      return [cell, like && { mean: amounts.of(like, label).mean, lean: 0, scatter: 0 }];
    }),
  );
  const termsOf = (cell: Cell) => {
    const amount = ofCells.get(cell);
    return amount ? { numerator: amount.mean, denominator: 1 } : NOT_COUNTED;
  };
  const found = linearise({ termsOf }, design);
  if (!found) return null;
  const { size, influence } = found;
  const value = clamp(found.value, limits);

  const insideCells = sum(seen, ({ cell, factor }) => {
    const { lean = 0, scatter = 0 } = ofCells.get(cell) ?? {};
    const step = factor / size;
    return 2 * (influence.rows.get(cell)?.constant ?? 0) * step * lean + step ** 2 * scatter;
  });
  // Each post-stratum's own mean takes up one of its checked rows.
  const checkedRows = sum(design, ({ checked }) => rowsOf([...(checked?.keys() ?? [])]));
  const freedom = checkedRows > 0 ? checkedRows / Math.max(1, checkedRows - design.length) : 1;
  const variance = freedom * Math.max(0, covariance(influence, influence) + insideCells);
  const weightSquared = sum(members, ({ cell, factor }) => cell.tally.weightSquared * factor ** 2);
  const sample = sampleWith(value, variance, { weight: size, weightSquared });
  const labels = [false, true].map((wanted) =>
    sum(seen, ({ cell, label, factor }) => (label === wanted ? cell.tally.weight * factor : 0)),
  );
  const [total, unknown] = [totalOf(all), totalOf(unchecked)];

  /** Adds what the order inside bins, and the unchecked rows, could do. */
  function atWorst({ low, high }: Interval, alpha: number): Span {
    const most = unknown.weight > 0 ? countLimits(unknown, unknown.heaviest, criticalValue(alpha)).high : 0;
    const pulled = (from: number, end: keyof Interval, weight: number) => {
      const start = clamp(from, limits);
      return start + shareOfUnknown(metric, { size, labels }, weight) * (limits[end] - start);
    };
    const tied = (amounts?.unordered ?? 0) / 2;
    const open = 2 * tied > MOST_UNORDERED ? tied : 0;
    return {
      least: unknown.weight + open > 0 ? pulled(value - open, "low", unknown.weight) : value,
      greatest: unknown.weight + open > 0 ? pulled(value + open, "high", unknown.weight) : value,
      low: pulled(low - tied, "low", most),
      high: pulled(high + tied, "high", most),
    };
  }

  function at(alpha: number): ReturnType<ScoreFit["at"]> {
    const range = amounts?.range ?? limits;
    const student = meanOf(sample, range, alpha);
    const missed = missedWeight(design, alpha) / size;
    const [below, above] = [missed * (value - range.low), missed * (range.high - value)];
    const [down, up] = [Math.hypot(value - student.low, below), Math.hypot(student.high - value, above)];
    const unseenShare = Math.max(below / down || 0, above / up || 0);
    const byRows = { ...atWorst({ low: value - down, high: value + up }, alpha), unseenShare };
    if (!found || found.sizes.size === 0) return { byRows, clustered: null };
    const clusters = effectiveClusters(found.sizes, {
      weight: size,
      weightSquared: (total.weightSquared * size) / total.weight,
    });
    const point = { least: value, greatest: value, low: value, high: value };
    const { jackknifed, unseen } = clusteredSpans(
      point,
      { low: influence, high: influence, clusters },
      limits,
      alpha,
    );
    return { byRows, clustered: { jackknifed: atWorst(jackknifed, alpha), unseen: atWorst(unseen, alpha) } };
  }
  return { influence, size, labels, at };
}
