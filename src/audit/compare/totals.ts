// The totals that every rate and mean is a ratio of, with their covariances. Only correlations are read from these:
// the widths of intervals come from the audit's own estimators.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import { sameName } from "../../counts/cells.js";
import { inRole, type Role } from "../../counts/layout/roles.js";
import { BUCKETS } from "../../counts/query/formula.js";
import type { Cell, GroupCounts, Stratum, Summed, Table } from "../../counts/table.js";
import { NO_MOMENTS, totalOf } from "../../counts/tally.js";
import { pairedKind } from "./paired-tables.js";

/** What a row can be: each model's decision, and its true label. */
export interface PairedRow {
  readonly before: boolean;
  readonly after: boolean;
  readonly label: boolean;
}

export const PAIRED_ROWS: readonly PairedRow[] = [false, true].flatMap((before) =>
  [false, true].flatMap((after) => [false, true].map((label) => ({ before, after, label }))),
);

/** Some rows' part in each total, and their summed products, were the rows independent. */
interface Contribution {
  readonly bucket: number | undefined;
  readonly sums: readonly number[];
  readonly product: (one: number, other: number) => number;
}

/** Each side, the group and then any reference, has an equal stretch of the lists. */
export interface PairedTotals {
  readonly sums: readonly number[];
  readonly covariance: readonly (readonly number[])[];
  /** For each side, the weight of one more independent unit: a row, a checked row or a cluster. */
  readonly units: readonly number[];
  /** The effective number of buckets in the side that has fewest, or Infinity without clusters. */
  readonly buckets: number;
}

const zeros = (length: number) => Array<number>(length).fill(0);

function addTo(totals: number[], amounts: readonly number[], factor = 1): void {
  amounts.forEach((amount, index) => {
    totals[index] = (totals[index] ?? 0) + amount * factor;
  });
}

/** `weightsOf` gives each side's weight from a list of sums. */
function totalsFrom(
  contributions: readonly Contribution[],
  length: number,
  weightsOf: (sums: readonly number[]) => number[],
  heaviest: number,
): PairedTotals {
  const sums = zeros(length);
  const covariance = sums.map(() => zeros(length));
  const addProducts = (product: Contribution["product"]) => {
    for (const [one, row] of covariance.entries())
      for (let other = 0; other < length; other++) row[other] = (row[other] ?? 0) + product(one, other);
  };
  const inBuckets: number[][] = [];
  for (const [bucket, members] of groupBy(contributions, (each) => each.bucket)) {
    const own = zeros(length);
    for (const member of members) addTo(own, member.sums);
    addTo(sums, own);
    if (bucket === undefined) for (const { product } of members) addProducts(product);
    else {
      addProducts((one, other) => (own[one] ?? 0) * (own[other] ?? 0));
      inBuckets.push(weightsOf(own));
    }
  }
  const sides = weightsOf(sums).map((weight, side) => {
    const squares = sum(inBuckets, (weights) => (weights[side] ?? 0) ** 2);
    if (squares === 0 || weight === 0) return { unit: heaviest, buckets: Infinity };
    // The buckets' sizes vary by as much as a cluster weighs, however many clusters share one.
    const cluster = (squares / weight - weight / BUCKETS) / (1 - 1 / BUCKETS);
    return { unit: Math.max(heaviest, cluster), buckets: weight ** 2 / squares };
  });
  return {
    sums,
    covariance,
    units: sides.map(({ unit }) => unit),
    buckets: Math.min(...sides.map(({ buckets }) => buckets)),
  };
}

const inStratum = (cell: Cell, stratum: Stratum | null) =>
  !stratum?.exact || sameName(cell.stratum, stratum.exact);

/**
 * The weight of each of `PAIRED_ROWS` in each side. Where `roles` are known only by proxy, a row counts as the mean
 * of the checked rows like it, and each checked row adds its own departure from that mean.
 */
export function decisionTotals(
  table: Table,
  sides: readonly GroupCounts[],
  stratum: Stratum | null,
  roles: readonly Role[],
): PairedTotals {
  const length = sides.length * PAIRED_ROWS.length;
  const inferred = roles.includes("group");
  const contributions: Contribution[] = [];
  const add = ({ bucket, tally }: Cell, shares: readonly number[]) =>
    contributions.push({
      bucket,
      sums: shares.map((share) => share * tally.weight),
      product: (one, other) => (shares[one] ?? 0) * (shares[other] ?? 0) * tally.weightSquared,
    });
  let heaviest = 0;

  for (const source of inferred ? [...table.groups, table.ungrouped] : sides) {
    const sharesOf = (cell: Cell) => {
      const known = (role: Role) => {
        const value = inRole(cell.proxies, role);
        return value?.truth ?? value?.reading;
      };
      const label = (cell.label ?? known("label")) === true;
      const name = [String(known("group")), ...(cell.exactParts ?? [])];
      const inside = inStratum(cell, stratum) && (stratum?.truth == null || known("given") === stratum.truth);
      return sides.flatMap((side) => {
        const belongs = inside && (inferred ? sameName(name, side.name) : side === source);
        return PAIRED_ROWS.map((row) =>
          Number(
            belongs &&
              row.before === cell.otherPrediction &&
              row.after === cell.prediction &&
              row.label === label,
          ),
        );
      });
    };
    const answered = source.checked.filter(
      (cell) =>
        cell.complete && roles.length > 0 && roles.every((role) => inRole(cell.proxies, role)?.truth != null),
    );
    const samples = groupBy(answered, pairedKind);
    const cells = source.cells.filter((cell) => inStratum(cell, stratum));
    heaviest = Math.max(heaviest, totalOf(cells).heaviest);
    for (const [kind, members] of groupBy(cells, (cell) => (roles.length > 0 ? pairedKind(cell) : ""))) {
      const sample = samples.get(kind) ?? [];
      const drawn = totalOf(sample);
      const mean = zeros(length);
      for (const cell of sample) addTo(mean, sharesOf(cell), cell.tally.weight / drawn.weight);
      for (const cell of members) add(cell, sample.length > 0 ? mean : sharesOf(cell));
      for (const cell of sample)
        add(
          cell,
          sharesOf(cell).map((share, index) => share - (mean[index] ?? 0)),
        );
      // Rows of a kind that nobody checked may all be one way, and so are one unit together.
      if (roles.length > 0 && members[0].prediction !== members[0].otherPrediction)
        heaviest = Math.max(heaviest, sample.length > 0 ? drawn.heaviest : totalOf(members).weight);
    }
  }
  const weightsOf = (sums: readonly number[]) =>
    sides.map((_, side) => sum(PAIRED_ROWS.keys(), (row) => sums[side * PAIRED_ROWS.length + row] ?? 0));
  return totalsFrom(contributions, length, weightsOf, heaviest);
}

/** For each side: its weight, and the sums of a measure under the baseline and under the new model. */
export function numericTotals(
  sides: readonly GroupCounts[],
  stratum: Stratum | null,
  columns: readonly [before: Summed, after: Summed, change: Summed],
): PairedTotals {
  const contributions = sides.flatMap(({ cells }, side) =>
    cells
      .filter((cell) => inStratum(cell, stratum))
      .map(({ bucket, tally }): Contribution => {
        const [x = NO_MOMENTS, y = NO_MOMENTS, change = NO_MOMENTS] = columns.map(
          ({ index }) => tally.moments[index],
        );
        const mixed = (x.weightedSquares + y.weightedSquares - change.weightedSquares) / 2;
        const products = [
          [tally.weightSquared, x.weightedSum, y.weightedSum],
          [x.weightedSum, x.weightedSquares, mixed],
          [y.weightedSum, mixed, y.weightedSquares],
        ];
        return {
          bucket,
          sums: sides.flatMap((_, each) => (each === side ? [tally.weight, x.sum, y.sum] : zeros(3))),
          product: (one, other) => products[one - 3 * side]?.[other - 3 * side] ?? 0,
        };
      }),
  );
  return totalsFrom(
    contributions,
    3 * sides.length,
    (sums) => sides.map((_, side) => sums[3 * side] ?? 0),
    0,
  );
}
