// Each measure of a score's fit is the mean of an amount that depends on a row's score and its true label.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import type { Cell } from "../../counts/table.js";
import { binsIn, NO_MOMENTS, type ScoreBin, type Tally, totalOf } from "../../counts/tally.js";
import type { ScoreMetric } from "../../fairness/metrics.js";
import type { Interval } from "../../stats/interval.js";

/** Some rows of the group, with their label and the factor that weights them up. */
export interface Labelled {
  readonly cell: Cell;
  readonly label: boolean;
  readonly factor: number;
}

/** The amount x in one cell: its mean m, Σw²(x − m) and Σw²(x − m)². */
export interface Amount {
  readonly mean: number;
  readonly lean: number;
  readonly scatter: number;
}

export interface Amounts {
  readonly of: (cell: Cell, label: boolean) => Amount;
  /** Where the amount of a row that was not seen may lie. */
  readonly range: Interval;
  /** The share of AUC's pairs that lie in one bin of several scores, and so may be in either order. */
  readonly unordered: number;
}

function amountOver(bins: readonly ScoreBin[], amountAt: (score: number) => number): Amount {
  const mean = sum(bins, ({ score, weight }) => weight * amountAt(score)) / sum(bins, ({ weight }) => weight);
  const moment = (power: number) =>
    sum(bins, (bin) => bin.weightSquared * (amountAt(bin.score) - mean) ** power);
  return { mean, lean: moment(1), scatter: moment(2) };
}

/**
 * From the sums of the score alone. They give both means exactly, but not the spread of a squared error e². That is at
 * most (1 + |mean e|)² times the spread of e, and at most that of a share.
 */
function errorFromSums({ weight, weightSquared, moments }: Tally, label: number, isSquared: boolean): Amount {
  const { sum: total, squares, weightedSum, weightedSquares } = moments[0] ?? NO_MOMENTS;
  const error = weightedSum / weightSquared - label;
  const square = (weightedSquares - 2 * label * weightedSum) / weightSquared + label;
  const spread = Math.max(0, square - error ** 2);
  const [mean, centre, variance] = isSquared
    ? [
        (squares - 2 * label * total) / weight + label,
        square,
        Math.min((1 + Math.abs(error)) ** 2 * spread, square * (1 - square)),
      ]
    : [total / weight - label, error, spread];
  return {
    mean,
    lean: weightSquared * (centre - mean),
    scatter: weightSquared * (variance + (centre - mean) ** 2),
  };
}

/** Whether the rows' scores are known, beyond their band. */
export const hasScores = ({ tally }: Cell) => tally.moments.length > 0 || binsIn(tally) !== null;

function errors(isSquared: boolean): Amounts {
  return {
    range: { low: isSquared ? 0 : -1, high: 1 },
    unordered: 0,
    of({ tally }, label) {
      const scores = binsIn(tally);
      if (!scores?.exact) return errorFromSums(tally, Number(label), isSquared);
      return amountOver(scores.bins, (score) => (score - Number(label)) ** (isSquared ? 2 : 1));
    },
  };
}

/** Whether all these rows have one score, but for rounding. */
function isOneScore(cells: readonly Cell[]): boolean {
  const { weight, moments } = totalOf(cells.filter(({ tally }) => tally.moments.length > 0));
  const { sum: total, squares } = moments[0] ?? NO_MOMENTS;
  return weight > 0 && squares - total ** 2 / weight <= 1e-12 * squares;
}

/** Each cell's bins: the fine ones if every cell has them, and otherwise its band. */
function binning(rows: readonly Labelled[], all: readonly Cell[]) {
  const fine = new Map(rows.map(({ cell }) => [cell, binsIn(cell.tally)]));
  if (![...fine.values()].includes(null)) {
    const exact = [...fine.values()].every((scores) => scores?.exact);
    return { binsOf: (cell: Cell) => fine.get(cell)?.bins ?? [], isExact: () => exact };
  }
  const single = [...groupBy(all, ({ band }) => band)].flatMap(([band, cells]) =>
    isOneScore(cells) ? [band] : [],
  );
  return {
    binsOf: ({ band, tally: { weight, weightSquared } }: Cell) => [
      { score: band ?? 0, weight, weightSquared },
    ],
    isExact: (band: number) => single.includes(band),
  };
}

/**
 * AUC is the chance that a positive outranks a negative, ties counting half. A row's amount is the AUC plus its
 * influence: the share of the other label's rows that it is ranked rightly against, less the AUC, over its own label's
 * share of the rows. The amounts' mean is the AUC, and their variance is DeLong's. Null without both labels.
 */
function placements(rows: readonly Labelled[], all: readonly Cell[], isLowYes: boolean): Amounts | null {
  const { binsOf, isExact } = binning(rows, all);
  const weights = new Map<number, { positive: number; negative: number }>();
  for (const { cell, label, factor } of rows) {
    for (const { score, weight } of binsOf(cell)) {
      const bin = weights.get(score) ?? { positive: 0, negative: 0 };
      bin[label ? "positive" : "negative"] += factor * weight;
      weights.set(score, bin);
    }
  }
  const positives = sum(weights.values(), ({ positive }) => positive);
  const negatives = sum(weights.values(), ({ negative }) => negative);
  if (positives === 0 || negatives === 0) return null;

  const right = new Map<number, { positive: number; negative: number }>();
  let [below, above, area, unordered] = [0, 1, 0, 0];
  for (const [score, bin] of [...weights].sort(([one], [other]) => (isLowYes ? other - one : one - other))) {
    const [positive, negative] = [bin.positive / positives, bin.negative / negatives];
    right.set(score, { positive: below + negative / 2, negative: above - positive / 2 });
    area += positive * (below + negative / 2);
    unordered += isExact(score) ? 0 : positive * negative;
    [below, above] = [below + negative, above - positive];
  }
  const total = positives + negatives;
  /** The share of their weight that one typical row of these has. */
  const unitOf = (some: readonly Labelled[]) =>
    sum(some, ({ cell, factor }) => cell.tally.weightSquared * factor ** 2) /
    sum(some, ({ cell, factor }) => cell.tally.weight * factor) ** 2;
  const stretch = Math.max(...[...groupBy(rows, ({ label }) => label).values()].map(unitOf)) / unitOf(rows);
  return {
    unordered,
    range: { low: area - stretch * area, high: area + stretch * (1 - area) },
    of: (cell, label) =>
      amountOver(binsOf(cell), (score) => {
        const placed = right.get(score)?.[label ? "positive" : "negative"] ?? area;
        return area + ((placed - area) * total) / (label ? positives : negatives);
      }),
  };
}

/** `rows` are the group's labelled rows that have any weight, and `all` every row that could be the group's. */
export function amountsFor(
  metric: ScoreMetric,
  rows: readonly Labelled[],
  all: readonly Cell[],
  isLowYes: boolean,
): Amounts | null {
  if (rows.length === 0) return null;
  return metric === "auc" ? placements(rows, all, isLowYes) : errors(metric === "brierScore");
}
