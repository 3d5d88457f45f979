// How many labels a verdict should take, if the gaps are of a supposed size.

import { type Estimate, estimated, intervalOf } from "../../fairness/estimate.js";
import type { Gap } from "../../fairness/estimator.js";
import { allocate } from "../../proxy/planning/allocation.js";
import { fewestLabels, type GapFinder } from "../../proxy/planning/forecast.js";
import type { Target } from "../../proxy/planning/plan-model.js";
import type { PlannedLook } from "./looks.js";
import { wouldBeSure } from "./open-gaps.js";
import { gapsAfter, openVariances, type Situation } from "./situation.js";

/** The true size of a target's gap. Null leaves it as the answers so far suggest. */
export type SupposedGap = (target: Target) => Readonly<Record<"difference" | "ratio", number | null>> | null;

export const supposeNoGap: SupposedGap = () => ({ difference: 0, ratio: 1 });

export const supposeNaiveGap: SupposedGap = ({ model, groups: [reference, group], alone }) => {
  const { difference, ratio } = model.naive.gap(group, reference, alone);
  return { difference: difference.value, ratio: ratio.value };
};

/** An estimate misses the truth, so an interval must be this much narrower than one that only just decides. */
const MARGIN = 1.25;

function movedTo(gap: Estimate, supposed: number | null | undefined, on: "difference" | "ratio"): Estimate {
  const interval = intervalOf(gap);
  if (!interval || gap.value === null || (on === "ratio" && gap.value === 0)) return gap;
  const [from, value] = [gap.value, supposed ?? gap.value];
  const moved = (end: number) =>
    on === "ratio" ? value * (end / from) ** MARGIN : value + MARGIN * (end - from);
  return estimated({ value, low: moved(interval.low), high: moved(interval.high) });
}

function supposing(gapOf: GapFinder, suppose: SupposedGap): GapFinder {
  return (target, question): Gap | null => {
    const [gap, supposed] = [gapOf(target, question), suppose(target)];
    return (
      gap && {
        difference: movedTo(gap.difference, supposed?.difference, "difference"),
        ratio: movedTo(gap.ratio, supposed?.ratio, "ratio"),
      }
    );
  };
}

/**
 * The labels, counting those in hand, after which the verdict is likely to be sure. That is the first of the `early`
 * looks that would do, or else the fewest for a look that spends `share`. Null means that checking every row would not.
 *
 * @example
 * await labelsForVerdict(situationOf(gathered, spec), supposeNoGap);
 */
export async function labelsForVerdict(
  situation: Situation,
  suppose: SupposedGap,
  share = 1,
  early: readonly PlannedLook[] = [],
): Promise<number | null> {
  const { targets, variances, sizes, checked, free } = situation;
  const isEnough = (more: number, spent: number) => {
    const gapsBy = (aims: typeof variances) =>
      supposing(gapsAfter(situation, allocate(aims, sizes, more), spent), suppose);
    const evenly = gapsBy(variances);
    return wouldBeSure(targets, evenly) || wouldBeSure(targets, gapsBy(openVariances(situation, evenly)));
  };
  const look = early.find(({ labels, share: spent }) => isEnough(labels - checked, spent));
  if (look) return look.labels;
  const more = await fewestLabels(free, (tried) => isEnough(tried, share));
  return more === null ? null : checked + more;
}
