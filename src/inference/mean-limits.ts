// Limits for a mean over rows whose membership only checked rows show.

import { sum } from "../collections/sum.js";
import type { Summed } from "../counts/table.js";
import { totalOf } from "../counts/tally.js";
import { lastInside } from "../stats/bisect.js";
import { countLimits } from "../stats/count-limits.js";
import type { Interval } from "../stats/interval.js";
import { meanOf, type Sample, sampleWith } from "../stats/mean.js";
import { criticalValue } from "../stats/proportion.js";
import type { Span } from "../stats/span.js";
import { unseenCount } from "../stats/unseen.js";
import type { PostStrata } from "./design.js";
import { covariance, type Linearised, meanTermsIn } from "./influence.js";
import { amountsIn, type Bucketed, type Statistic } from "./statistic.js";

export interface CorrectedMean<C extends Bucketed> {
  /** Where it has no amount, only the checked rows have the number, as their numerator's term. */
  readonly statistic: Statistic<C>;
  readonly column: Omit<Summed, "column">;
  /** The post-strata whose rows could count in the mean. */
  readonly design: PostStrata<C>;
  /** The mean over those that have checked rows. */
  readonly estimate: Linearised;
  /** The factor by which clustered checked rows count for less. */
  readonly discount?: number;
}

/** Σw(x − centre)² */
const scatterAbout = (centre: number, { weight, sum, squares }: Sample) =>
  Math.max(0, squares - 2 * centre * sum + centre ** 2 * weight);

/**
 * Student's interval by the influence, with room for members that the checked rows missed, and with the worst case of
 * the post-strata that have no checked row. `unseenShare` is the most of either arm that missed members make up.
 */
export function meanSpan<C extends Bucketed>(
  mean: CorrectedMean<C>,
  alpha: number,
): Span & { readonly unseenShare: number } {
  const { statistic, column, design, estimate, discount = 1 } = mean;
  const { value, size, influence } = estimate;
  const range = { low: column.extremes.least, high: column.extremes.greatest };
  const members = design
    .flatMap(({ checked = [] }) => [...checked])
    .filter(([cell]) => statistic.termsOf(cell).denominator > 0);
  const weightSquared = discount * sum(members, ([{ tally }, factor]) => tally.weightSquared * factor ** 2);
  const all = totalOf(design.flatMap(({ cells }) => cells));
  const sample = {
    ...sampleWith(value, covariance(influence, influence), { weight: size, weightSquared }),
    unseenWeight: all.weightSquared / all.weight,
  };
  const seen = meanOf(sample, range, alpha, column.measure);
  const missed = missedMembers(mean, range, alpha);
  const [down, up] = [Math.hypot(value - seen.low, missed.low), Math.hypot(seen.high - value, missed.high)];

  const unchecked = totalOf(design.flatMap(({ cells, checked }) => (checked?.size ? [] : cells)));
  const most = countLimits(unchecked, unchecked.heaviest, criticalValue(alpha)).high / unchecked.weight;
  /** How far unchecked rows could pull the mean from `from`, if all those beyond it were members (Scarf's bound). */
  const pulled = (from: number, end: number, scale: number) => {
    const sign = Math.sign(end - value);
    if (unchecked.weight === 0 || sign * (end - from) <= 0) return from;
    if (statistic.amount === undefined)
      return from + ((end - from) * scale * unchecked.weight) / (size + scale * unchecked.weight);
    const sums = amountsIn(unchecked, column.index);
    const beyond = (at: number) =>
      (Math.sqrt(sums.weight * scatterAbout(at, sums)) + sign * (sums.sum - at * sums.weight)) / 2;
    return lastInside(from, end, (at) => sign * size * (at - from) <= scale * beyond(at));
  };
  return {
    least: pulled(value, range.low, 1),
    greatest: pulled(value, range.high, 1),
    low: Math.max(range.low >= 0 ? 0 : -Infinity, pulled(value - down, range.low, most)),
    high: pulled(value + up, range.high, most),
    unseenShare: Math.max(missed.low / down || 0, missed.high / up || 0),
  };
}

/**
 * A post-stratum's checked rows may have missed a kind of row.
 * It may lie at either end of the amounts, and be all members or none. But those rows hold no more of the
 * amount than the post-stratum's own scatter allows (Cauchy–Schwarz). This is how far they could move each end.
 */
function missedMembers<C extends Bucketed>(
  { statistic, column, design, estimate: { value, size }, discount = 1 }: CorrectedMean<C>,
  range: Interval,
  alpha: number,
): Interval {
  const reach = { low: 0, high: 0 };
  for (const stratum of design) {
    if (!stratum.checked?.size) continue;
    const all = totalOf(stratum.cells);
    const checkedRows = sum(stratum.checked.keys(), ({ tally }) => tally.rows);
    const perCheckedRow = [...stratum.checked].reduce(
      (most, [{ tally }, factor]) => Math.max(most, factor * tally.heaviest),
      (all.heaviest * all.rows) / checkedRows,
    );
    const unchecked = 1 - (stratum.overlap ?? 0);
    const weight = unchecked * Math.min(all.weight, unseenCount(alpha) * discount * perCheckedRow);
    const most =
      statistic.amount === undefined
        ? Infinity
        : Math.sqrt(weight * scatterAbout(value, amountsIn(all, column.index)));
    const [below, above] = [value - range.low, range.high - value].map((far) =>
      Math.min(weight * far, most),
    ) as [number, number];
    const { denominator: share } = meanTermsIn(statistic, stratum);
    const [gained, lost] = [(1 - share) / (size + (1 - share) * weight), share / size];
    reach.low = Math.max(reach.low, gained * below, lost * above);
    reach.high = Math.max(reach.high, gained * above, lost * below);
  }
  return reach;
}
