// How many more rows to check in each sampling stratum: Neyman's allocation, over several comparisons at once.

import { sum } from "../../collections/sum.js";
import type { StratumSize } from "./plan-model.js";
import type { Term, Variance } from "./variance.js";

/** The labels are handed out in this many batches, and each comparison's need is worked out afresh for each. */
const ROUNDS = 300;

/**
 * Shares `labels` out among the sampling strata. Each first gets one, so that the labels can serve another audit later.
 * The rest go where they most cut the sum of the widths' fourth powers, which favours the widest intervals.
 * With `evenly`, as for a pilot, they go to the strata that have fewest.
 */
export function allocate(
  variances: readonly Variance[],
  samplingStrata: readonly StratumSize[],
  labels: number,
  evenly = false,
): number[] {
  const states = samplingStrata.map((samplingStratum) => ({
    ...samplingStratum,
    taken: 0,
    spread: 0,
    unseen: 0,
  }));
  type State = (typeof states)[number];
  const held = ({ checked, taken }: State) => checked + taken;
  const added = ({ spread, unseen }: Pick<Term, "spread" | "unseen">, rows: number) =>
    spread / rows + unseen / (rows * rows);
  const gain = (state: State) => {
    const rows = Math.max(1, held(state));
    return evenly ? Math.sign(state.unseen) / rows : added(state, rows) - added(state, rows + 1);
  };
  let left = Math.min(
    labels,
    sum(samplingStrata, ({ free }) => free),
  );
  const step = Math.ceil(left / ROUNDS);
  const placed = variances.map(({ floor, terms, ends = { low: 1, high: 1 } }) => ({
    floor,
    ends,
    own: terms.flatMap((term) => {
      const state = states[term.samplingStratum];
      return state ? [{ term, state }] : [];
    }),
  }));
  while (left > 0) {
    for (const state of states) state.spread = state.unseen = 0;
    for (const { floor, ends, own } of placed) {
      let atLow = 0;
      let atHigh = 0;
      for (const { term, state } of own) {
        const rows = Math.max(1, held(state));
        atLow += term.end === "low" ? added(term, rows) : term.spread / rows;
        atHigh += term.end === "high" ? added(term, rows) : term.spread / rows;
      }
      const low = Math.sqrt(floor + atLow + 1e-12);
      const high = Math.sqrt(floor + atHigh + 1e-12);
      const urgency = (ends.low * low + ends.high * high) ** 3;
      for (const { term, state } of own) {
        const isLow = term.end === "low";
        state.spread += urgency * term.spread * (ends.low / low + ends.high / high);
        state.unseen += (urgency * (isLow ? ends.low : ends.high) * term.unseen) / (isLow ? low : high);
      }
    }
    const open = states.filter(({ taken, free }) => taken < free);
    const unreached = open
      .filter((state) => held(state) === 0)
      .sort((first, second) => gain(second) - gain(first));
    for (const state of unreached.slice(0, left)) state.taken++;
    left -= Math.min(left, unreached.length);
    if (unreached.length > 0) continue;
    const batch = Math.ceil(step / open.length);
    for (const until = Math.max(0, left - step); left > until; ) {
      const best = open.reduce((most, state) =>
        most.taken === most.free || (state.taken < state.free && gain(state) > gain(most)) ? state : most,
      );
      // Labels that would narrow nothing are not worth anyone's time.
      if (best.unseen === 0) return states.map(({ taken }) => taken);
      const more = Math.min(batch, left, best.free - best.taken);
      best.taken += more;
      left -= more;
    }
  }
  return states.map(({ taken }) => taken);
}
