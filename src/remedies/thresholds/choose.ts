// Chooses one threshold for all groups, or one for each, under a limit on the gap between any two.
import { totalOf } from "../../counts/tally.js";
import { type Confusion, type Rate, rateOf } from "../../fairness/metrics.js";
import type { Tolerance } from "../../fairness/verdict.js";
import { dot, type Objective, objectiveAt } from "./objective.js";
import { addConfusions, confusionsOf, type ScoredGroup } from "./score-table.js";
import { gapAt, isWithin, thresholdSearch } from "./search.js";

/** Each group's first selected bin, with the objective and the gap on the rows that it was chosen on. */
export interface Choice {
  readonly cuts: readonly number[];
  readonly objective: number;
  /** The largest difference between two judged groups, and the least ratio. */
  readonly difference: number;
  readonly ratio: number;
  /** What the tolerance limits: the difference, or how far the ratio falls short of 1. */
  readonly gap: number;
}

/** The best choice within a tolerance, or null where only giving everybody the same decision is. */
export type Chooser = (tolerance: number) => Choice | null;

/** The search limits differences, so ratios are limited in logarithms, scaled to run from 0 to 1. */
const LEAST_LOG = Math.log(1e-12);
const logScaled = (rate: number) => Math.max(0, 1 - Math.log(rate) / LEAST_LOG);

/** Where each group has its own threshold, those not judged get `currentCut`, or else the best single one. */
export function choosers(
  groups: readonly ScoredGroup[],
  objective: Objective,
  { rates, on }: { readonly rates: readonly Rate[]; readonly on: Tolerance["on"] },
  currentCut: number | null,
): { single: Chooser; perGroup: Chooser; shared: (cut: number) => Choice } {
  const confusions = groups.map(confusionsOf);
  const ratesAt = (list: readonly Confusion[], index: number) =>
    rates.map((rate) =>
      groups[index]?.judged && list[0] && rateOf(rate, list[0]) !== null
        ? list.map((confusion) => rateOf(rate, confusion) ?? 0)
        : null,
    );
  const everyCut = confusions.map((list, index) => ({ gains: [], rates: ratesAt(list, index) }));
  const totalAt = (cuts: readonly number[]) =>
    addConfusions(confusions.flatMap((list, index) => list[cuts[index] ?? 0] ?? []));
  const choiceAt = (cuts: readonly number[]): Choice => {
    const difference = gapAt(everyCut, cuts);
    const ratio = 1 - gapAt(everyCut, cuts, (least, most) => (most > 0 ? 1 - least / most : 0));
    const gap = on === "ratio" ? 1 - ratio : difference;
    return { cuts, objective: objectiveAt(objective, totalAt(cuts)), difference, ratio, gap };
  };
  const isBetter = (one: Choice, other: Choice | null) =>
    !other || objective.sign * (one.objective - other.objective) > 1e-12;

  const filled = (some: readonly ScoredGroup[]) =>
    [
      ...new Set(
        some.flatMap(({ cells }) => cells.flatMap(({ bin, tally }) => (tally.weight > 0 ? bin : []))),
      ),
    ].sort((one, other) => one - other);
  const shared = (cut: number) => choiceAt(groups.map(() => cut));
  const singles = filled(groups).slice(1).map(shared);
  const single: Chooser = (tolerance) =>
    singles.reduce<Choice | null>(
      (best, choice) => (isWithin(choice.gap, tolerance) && isBetter(choice, best) ? choice : best),
      null,
    );

  const common = currentCut ?? single(1)?.cuts[0] ?? 0;
  const own = groups.map((group, index) => {
    const cuts = group.judged ? [...filled([group]), group.bins] : [common];
    const list = cuts.flatMap((cut) => confusions[index]?.[cut] ?? []);
    const plain = ratesAt(list, index);
    return {
      cuts,
      list,
      rates: on === "ratio" ? plain.map((values) => values?.map(logScaled) ?? null) : plain,
    };
  });
  // Gains are counted in rows, so that the search's allowance for rounding suits weights of any size.
  const { rows, weight } = totalOf(groups.flatMap(({ cells }) => cells));
  const searchAt = (value: number) =>
    thresholdSearch(
      own.map(({ list, rates: constrained }) => ({
        rates: constrained,
        gains: list.map(
          (confusion) =>
            objective.sign *
            (rows / weight) *
            (dot(objective.numerator, confusion) - value * dot(objective.denominator, confusion)),
        ),
      })),
    );
  const first = searchAt(0);
  const isSum = new Set(Object.values(objective.denominator)).size === 1;
  // An F score is a ratio. Dinkelbach's method turns it into a short run of sums.
  const perGroup: Chooser = (tolerance) => {
    let best: Choice | null = null;
    for (let search = first; ; search = searchAt(best.objective)) {
      const picks = search(on === "ratio" ? 1 - logScaled(1 - tolerance) : tolerance);
      const choice: Choice | null =
        picks && choiceAt(picks.map((pick, index) => own[index]?.cuts[pick] ?? 0));
      if (!choice || !isBetter(choice, best)) return best;
      best = choice;
      if (isSum) return best;
    }
  };
  return { single, perGroup, shared };
}

/** The best choice within the tolerance or, where there is none, the best of those that come nearest. */
export function bestOrNearest(choose: Chooser, tolerance: number): Choice | null {
  const within = choose(tolerance);
  let nearest = within ?? choose(1);
  for (let tooTight = tolerance; !within && nearest && nearest.gap - tooTight > 1e-9; ) {
    const middle = (tooTight + nearest.gap) / 2;
    const closer = choose(middle);
    if (closer && closer.gap < nearest.gap) nearest = closer;
    else tooTight = middle;
  }
  return nearest;
}
