// How many more rows to check in each sampling stratum: Neyman's allocation, over several comparisons at once.

import { sum } from "../../collections/sum.js";
import { clamp } from "../../stats/span.js";
import { termsOf } from "../partition.js";
import { ANY } from "../quality/quality.js";
import { PRIOR_ROWS, type StratumSize, type StratumViewer, type Target } from "./plan-model.js";

/** With n of a sampling stratum's rows checked, it adds `spread` / n to a gap's variance, and `unseen` / n² at one end of the interval. */
interface Term {
  readonly samplingStratum: number;
  readonly spread: number;
  readonly unseen: number;
  readonly end: "low" | "high";
}

export interface Variance {
  /** What is left with every row checked. */
  readonly floor: number;
  readonly terms: readonly Term[];
}

/** A sampling stratum that shows no error in n rows may still hold a share of 3/n, and an interval reaches two deviations. */
const UNSEEN = (3 / 2) ** 2;

export function varianceOf({ sides, groups, rate, question }: Target, viewsOf: StratumViewer): Variance {
  const each = groups.flatMap((group, place) => {
    const { lens } = sides.evidenceFor(group, question);
    const samplingStrata = viewsOf(sides)(group).flatMap((view) => {
      const kind = lens.kinds[lens.kindOf(view.cell)];
      const [yes, all] = [view.belief.get(lens.target) ?? 0, sum(view.belief.values(), (rows) => rows)];
      const seen = clamp((yes - PRIOR_ROWS / 2) / (all - PRIOR_ROWS), ANY);
      return kind ? [{ ...view, ...termsOf(rate)(kind), share: yes / all, seen }] : [];
    });
    const total = (key: "numerator" | "denominator") =>
      sum(
        samplingStrata,
        ({ tally, share, ifTrue, ifFalse }) =>
          tally.weight * (share * ifTrue[key] + (1 - share) * ifFalse[key]),
      );
    const denominator = total("denominator");
    if (denominator === 0) return [];
    const value = Math.min(0.99, Math.max(0.01, total("numerator") / denominator));
    return samplingStrata.map(({ samplingStratum, tally, share, seen, ifTrue, ifFalse }) => {
      const [yes = 0, no = 0] = [ifTrue, ifFalse].map(
        (terms) => (terms.numerator - value * terms.denominator) / denominator,
      );
      const leverage = tally.rows * tally.weightSquared * (yes - no) ** 2;
      const raisesGap = (yes - no) * (0.5 - share) * (place === 0 ? -1 : 1) > 0;
      return {
        samplingStratum,
        floor: tally.weightSquared * (share * yes + (1 - share) * no) ** 2,
        spread: leverage * seen * (1 - seen),
        unseen: leverage * UNSEEN,
        end: raisesGap ? ("high" as const) : ("low" as const),
      };
    });
  });
  return { floor: sum(each, ({ floor }) => floor), terms: each.filter(({ unseen }) => unseen > 0) };
}

const ROUNDS = 300;

/**
 * Spends `labels`. Every sampling stratum first gets one, so that the labels can serve another audit later. Then each goes
 * where it most cuts the sum of the widths' fourth powers, which favours the widest intervals; or, for a pilot,
 * to the sampling stratum that has fewest.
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
    spread / rows + unseen / rows ** 2;
  const gain = (state: State) => {
    const rows = Math.max(1, held(state));
    return evenly ? Math.sign(state.unseen) / rows : added(state, rows) - added(state, rows + 1);
  };
  let left = Math.min(
    labels,
    sum(samplingStrata, ({ free }) => free),
  );
  const step = Math.ceil(left / ROUNDS);
  while (left > 0) {
    for (const state of states) [state.spread, state.unseen] = [0, 0];
    for (const { floor, terms } of variances) {
      const own = terms.flatMap((term) => {
        const state = states[term.samplingStratum];
        return state ? [{ term, state, rows: Math.max(1, held(state)) }] : [];
      });
      const reachAt = (end: Term["end"]) =>
        Math.sqrt(
          floor +
            sum(own, ({ term, rows }) => (term.end === end ? added(term, rows) : term.spread / rows)) +
            1e-12,
        );
      const reach = { low: reachAt("low"), high: reachAt("high") };
      const urgency = (reach.low + reach.high) ** 3;
      for (const { term, state } of own) {
        state.spread += urgency * term.spread * (1 / reach.low + 1 / reach.high);
        state.unseen += (urgency * term.unseen) / reach[term.end];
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
