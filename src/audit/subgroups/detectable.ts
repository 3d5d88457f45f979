// How large a gap must be for the search to find it.

import { sum } from "../../collections/sum.js";
import { clusteredShare } from "../../inference/clusters.js";
import { differenceOf } from "../../stats/interval.js";
import { clopperPearson, effectiveSize } from "../../stats/proportion.js";
import type { RateTable } from "./rate-table.js";
import type { DetectableGap } from "./result.js";

/** The normal deviate that is exceeded one time in five. */
const Z_FOR_POWER = 0.8416;
const MOST_SIZES = 3;
const HALVINGS = 14;

/**
 * The gap that is found four times in five, in subgroups of a few round sizes whose rows are like the others' in
 * weights, clusters and share of the rate's denominator. It is the larger of the two directions', of those possible.
 */
export function detectableGaps(
  { cells, total, clustered }: RateTable,
  leastRows: number,
  alpha: number,
): Pick<DetectableGap, "size" | "gap">[] {
  const rows = sum(cells, ({ amounts }) => amounts[0] ?? 0);
  const { yes: counted, no: others } = total;
  if (counted.weight + others.weight === 0) return [];
  const rate = counted.weight / (counted.weight + others.weight);
  let effective = effectiveSize(counted, others);
  if (clustered) {
    const [yes, no] = [cells.flatMap((cell) => cell.yes), cells.flatMap((cell) => cell.no)];
    const { low, high, byRows } = clusteredShare(yes, no, alpha);
    effective *= ((byRows.high - byRows.low) / (high - low)) ** 2;
  }
  const round = Array.from({ length: 12 }, (_, power) => 100 * 10 ** power).filter(
    (size) => size >= leastRows && size <= rows / 2,
  );
  return (round.length > 0 ? round.slice(0, MOST_SIZES) : [leastRows]).map((size) => {
    const own = (effective * size) / rows;
    const gaps = [rate, 1 - rate].flatMap((base) => leastRise(base, own, effective - own, alpha) ?? []);
    return { size, gap: gaps.length > 0 ? Math.max(...gaps) : null };
  });
}

/** The least rise above `base` at which an unlucky sample's interval still excludes 0. */
function leastRise(base: number, size: number, otherSize: number, alpha: number): number | null {
  const others = clopperPearson(base * otherSize, otherSize, alpha);
  const isFound = (rate: number) => {
    const spread = Math.sqrt((rate * (1 - rate)) / size + (base * (1 - base)) / otherSize);
    const seen = Math.max(base, rate - Z_FOR_POWER * spread);
    return differenceOf(clopperPearson(seen * size, size, alpha), others).low > 0;
  };
  if (!isFound(1)) return null;
  let [missed, found] = [base, 1];
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (missed + found) / 2;
    if (isFound(middle)) found = middle;
    else missed = middle;
  }
  return found - base;
}
