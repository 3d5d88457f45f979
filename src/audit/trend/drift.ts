// Whether one gap has moved: its slope over the periods, and the shift that fits it best.

import { greatest } from "d3-array";
import { sum } from "../../collections/sum.js";
import { type Estimate, intervalOf, undefinedBecause } from "../../fairness/estimate.js";
import { ROUNDING } from "../../fairness/verdict.js";
import { independentReach } from "../../inference/contrast.js";
import { criticalValue } from "../../stats/proportion.js";
import type { Drift, Shift } from "./result.js";
import type { Observation, Series } from "./series.js";
import { addedUp, averageGap, averaging, changeInGap, sloping } from "./weighted-gaps.js";

/** Twice the log likelihood of the true start lies this far under the best one's in 5% of samples (Siegmund 1988). */
const PLAUSIBLE_START = 7.35;

/** The periods that tell of the gap. One with only worst-case bounds would hide what the others show. */
export function usableIn(observations: readonly Observation[], alpha: number): Observation[] {
  const defined = observations.filter(
    ({ information, gap }) => information > 0 && gap(alpha).difference.kind !== "undefined",
  );
  const informed = defined.filter(({ gap }) => gap(alpha).proxy?.basis !== "nothing");
  return informed.length > 1 ? informed : defined;
}

const centreOf = ({ value, low, high }: Estimate) => value ?? ((low ?? 0) + (high ?? 0)) / 2;
const isBeyondChance = (estimate: Estimate) => {
  const interval = intervalOf(estimate);
  return interval !== null && (interval.low > ROUNDING || interval.high < -ROUNDING);
};

export interface DriftLevels {
  /** The chance allowed for this series' slope and shift together to miss. */
  readonly alpha: number;
  /** The level at which the periods' own gaps were read. */
  readonly periodAlpha: number;
}

/** `names` has the name of each place in the calendar. */
export function driftOf(series: Series, names: readonly string[], levels: DriftLevels): Drift {
  const used = usableIn(series.observations, levels.periodAlpha);
  const gapIn = ({ gap }: Observation) => centreOf(gap(levels.periodAlpha).difference);
  // Between two periods the only shift is the slope.
  const alpha = levels.alpha / (used.length > 2 ? 2 : 1);
  const common = { confidence: 1 - alpha, periodsUsed: used.length };
  const [first, last] = [used[0], used.at(-1)];
  if (!first || !last || first === last) {
    const slope = undefinedBecause("it needs two periods in which the gap is defined");
    return { slope, ...common, moved: null, line: null, shift: null };
  }

  const level = sum(averaging(used), ([each, share]) => share * gapIn(each));
  const { terms, middle, spread } = sloping(used);
  const slope = changeInGap(series, terms, alpha);
  const onLine = ({ place }: Observation) => ({
    period: names[place] ?? "",
    gap: level + centreOf(slope) * (place - middle),
  });

  const step = used.length > 2 ? bestShift(series, used, { gapIn, names, alpha }) : null;
  const slopes = isBeyondChance(slope);
  // A step may start anywhere, so by chance it often fits a steady drift better than a line does.
  const isStep = step && (!slopes || step.advantageOver(spread * centreOf(slope) ** 2) > PLAUSIBLE_START);
  const naive = terms.flatMap(([{ gap }, weight]) => {
    const { proxy } = gap(levels.periodAlpha);
    return proxy ? [[gap(alpha).proxy?.naive ?? proxy.naive, weight] as const] : [];
  });
  return {
    slope,
    ...common,
    moved: isStep ? "shift" : slopes ? "drift" : null,
    line: slope.kind === "estimated" ? { first: onLine(first), last: onLine(last) } : null,
    shift: step?.shift ?? null,
    ...(naive.length === terms.length && {
      naiveSlope: addedUp(naive, series.subject.counts.clusters ? () => null : independentReach),
    }),
  };
}

/** The start that explains most of the gaps' scatter, if the change there is beyond chance. Every start shares `alpha`. */
function bestShift(
  series: Series,
  used: readonly Observation[],
  { gapIn, names, alpha }: { gapIn: (each: Observation) => number; names: readonly string[]; alpha: number },
): { shift: Shift; advantageOver: (explained: number) => number } | null {
  const total = sum(used, ({ information }) => information);
  const level = sum(used, (each) => each.information * gapIn(each)) / total;
  let [earlier, excess] = [0, 0];
  const starts = used.slice(0, -1).map((previous, index) => {
    earlier += previous.information;
    excess += previous.information * (gapIn(previous) - level);
    return { index: index + 1, explained: (excess ** 2 * total) / (earlier * (total - earlier)) };
  });
  const best = greatest(starts, ({ explained }) => explained);
  if (!best) return null;

  const each = alpha / starts.length;
  const [before, after] = [used.slice(0, best.index), used.slice(best.index)];
  const change = changeInGap(series, [...averaging(before, -1), ...averaging(after)], each);
  const interval = intervalOf(change);
  if (!interval || !isBeyondChance(change)) return null;

  const deviate = (2 * criticalValue(each) * centreOf(change)) / (interval.high - interval.low);
  /** Twice the log likelihood by which this step beats a fit that explains less. */
  const advantageOver = (explained: number) => deviate ** 2 * (1 - explained / best.explained);
  const plausible = starts.filter(({ explained }) => advantageOver(explained) <= PLAUSIBLE_START);
  const nameAt = ({ index } = best) => names[used[index]?.place ?? 0] ?? "";
  const shift = {
    period: nameAt(best),
    // A step may have come in a period that tells nothing of the gap.
    earliest: names[(used[(plausible[0] ?? best).index - 1]?.place ?? 0) + 1] ?? "",
    latest: nameAt(plausible.at(-1)),
    before: averageGap(series, before, each).difference,
    after: averageGap(series, after, each).difference,
    change,
    confidence: 1 - each,
  };
  return { shift, advantageOver };
}
