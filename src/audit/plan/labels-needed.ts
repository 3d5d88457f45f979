// How many labels a verdict should take, if the gaps are of a supposed size.

import { type Estimate, estimated, intervalOf } from "../../fairness/estimate.js";
import type { Gap } from "../../fairness/estimator.js";
import { allocate } from "../../proxy/planning/allocation.js";
import { fewestLabels, type GapFinder } from "../../proxy/planning/forecast.js";
import type { Target } from "../../proxy/planning/plan-model.js";
import type { looksAhead } from "./looks.js";
import { wouldBeSure } from "./open-gaps.js";
import { gapsAfter, openVariances, type Situation } from "./situation.js";

export type Looks = ReturnType<typeof looksAhead>;

/** The true size of a target's gap. */
export type SupposedGap = (target: Target) => Readonly<Record<"difference" | "ratio", number | null>>;

export const supposeNoGap: SupposedGap = () => ({ difference: 0, ratio: 1 });

export const supposeNaiveGap: SupposedGap = ({ model, groups: [reference, group], alone }) => {
  const { difference, ratio } = model.naive.gap(group, reference, alone);
  return { difference: difference.value, ratio: ratio.value };
};

/** An estimate misses the truth, so an interval must be this much narrower than one that only just decides. */
const MARGIN = 1.25;

function movedTo(gap: Estimate, supposed: number | null, on: "difference" | "ratio"): Estimate {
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
        difference: movedTo(gap.difference, supposed.difference, "difference"),
        ratio: movedTo(gap.ratio, supposed.ratio, "ratio"),
      }
    );
  };
}

/**
 * The labels after which the verdict is likely to be sure, for a plan that has none yet. Null means that checking every
 * row would not do. The labels go where the plan would send them: to the open gaps only if it `aimsAtOpen`.
 */
export async function labelsForVerdict(
  situation: Situation,
  suppose: SupposedGap,
  { early, last }: Looks,
  aimsAtOpen: boolean,
): Promise<number | null> {
  const { targets, variances, sizes, free } = situation;
  const isEnough = (labels: number, share: number) => {
    const gapsBy = (aims: typeof variances) =>
      supposing(gapsAfter(situation, allocate(aims, sizes, labels), share), suppose);
    const evenly = gapsBy(variances);
    if (wouldBeSure(targets, evenly)) return true;
    return aimsAtOpen && wouldBeSure(targets, gapsBy(openVariances(situation, evenly)));
  };
  const look = early.find(({ labels, share }) => isEnough(labels, share));
  if (look) return look.labels;
  const labels = await fewestLabels(free, (tried) => isEnough(tried, last.share));
  // Past the early looks, the next is at the budget.
  return labels !== null && early.length > 0 ? Math.max(labels, last.labels) : labels;
}
