// How many more rows to check in each lot: Neyman's allocation, over several comparisons at once.
import { sum } from "../stats/sum.js";
import { termsOf } from "./parts.js";
import type { LotSize, LotViewer, Target } from "./plan-model.js";

/** A gap's variance is `floor` plus, for each lot, its term over the lot's checked rows. */
export interface Variance {
  readonly floor: number;
  readonly terms: readonly (readonly [lot: number, term: number])[];
}

export function varianceOf({ sides, groups, rate, question }: Target, viewsOf: LotViewer): Variance {
  const each = groups.map((group) => {
    const { lens } = sides.sideOf(group, question);
    const lots = viewsOf(sides)(group).flatMap((view) => {
      const role = lens.roles[lens.roleOf(view.cell)];
      // An interval allows for errors that a lot has not shown yet, as if it had shown one of each kind.
      const [yes, all] = [view.belief.get(lens.target) ?? 0, sum(view.belief.values(), (rows) => rows)];
      return role
        ? [{ ...view, ...termsOf(rate)(role), share: yes / all, padded: (yes + 0.5) / (all + 1) }]
        : [];
    });
    const total = (key: "numerator" | "denominator") =>
      sum(
        lots,
        ({ tally, share, ifTrue, ifFalse }) =>
          tally.weight * (share * ifTrue[key] + (1 - share) * ifFalse[key]),
      );
    const denominator = total("denominator");
    if (denominator === 0) return [];
    const value = Math.min(0.99, Math.max(0.01, total("numerator") / denominator));
    return lots.map(({ lot, tally, share, padded, ifTrue, ifFalse }) => {
      const [yes = 0, no = 0] = [ifTrue, ifFalse].map(
        (terms) => (terms.numerator - value * terms.denominator) / denominator,
      );
      return {
        lot,
        floor: tally.weightSquared * (share * yes + (1 - share) * no) ** 2,
        term: tally.rows * tally.weightSquared * (yes - no) ** 2 * padded * (1 - padded),
      };
    });
  });
  return {
    floor: sum(each.flat(), ({ floor }) => floor),
    terms: each.flat().flatMap(({ lot, term }) => (term > 0 ? [[lot, term] as const] : [])),
  };
}

const ROUNDS = 300;

/**
 * Spends `labels`. Every lot first gets one, so that the labels can serve another audit later. Then each goes
 * where it most cuts the sum of the squared variances, which favours the widest intervals; or, for a pilot,
 * to the lot that has fewest.
 */
export function allocate(
  variances: readonly Variance[],
  lots: readonly LotSize[],
  labels: number,
  evenly = false,
): number[] {
  const states = lots.map((lot) => ({ ...lot, taken: 0, need: 0 }));
  const held = ({ checked, taken }: (typeof states)[number]) => checked + taken;
  let left = Math.min(
    labels,
    sum(lots, ({ free }) => free),
  );
  const step = Math.ceil(left / ROUNDS);
  while (left > 0) {
    for (const state of states) state.need = 0;
    for (const { floor, terms } of variances) {
      const own = terms.flatMap(([lot, term]) => (states[lot] ? [{ state: states[lot], term }] : []));
      const variance = floor + sum(own, ({ state, term }) => term / Math.max(1, held(state)));
      for (const { state, term } of own) state.need += variance * term;
    }
    const gain = (state: (typeof states)[number]) =>
      (evenly ? Math.sign(state.need) : state.need) / (held(state) * (held(state) + 1));
    const open = states.filter(({ taken, free }) => taken < free);
    const unreached = open
      .filter((state) => held(state) === 0)
      .sort((first, second) => second.need - first.need);
    for (const state of unreached.slice(0, left)) state.taken++;
    left -= Math.min(left, unreached.length);
    if (unreached.length > 0) continue;
    const batch = Math.ceil(step / open.length);
    for (const until = Math.max(0, left - step); left > until; ) {
      const best = open.reduce((most, state) =>
        most.taken === most.free || (state.taken < state.free && gain(state) > gain(most)) ? state : most,
      );
      // Labels that would narrow nothing are not worth anyone's time.
      if (best.need === 0) return states.map(({ taken }) => taken);
      const more = Math.min(batch, left, best.free - best.taken);
      best.taken += more;
      left -= more;
    }
  }
  return states.map(({ taken }) => taken);
}
