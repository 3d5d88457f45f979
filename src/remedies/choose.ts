// Chooses one threshold for all groups, or one for each, under a limit on the gap between any two.
import { type Confusion, type Rate, rateOf } from "../fairness/metrics.js";
import { dot, type Objective, objectiveAt } from "./objective.js";
import { addConfusions, confusionsOf, type ScoredGroup } from "./score-table.js";
import { gapAt, isWithin, thresholdSearch } from "./threshold-search.js";

/** Each group's first selected bin, with the objective and the gap on the rows that it was chosen on. */
export interface Choice {
  readonly cuts: readonly number[];
  readonly objective: number;
  readonly gap: number;
}

/** The best choice within a tolerance, or null where only giving everybody the same decision is. */
export type Chooser = (tolerance: number) => Choice | null;

export function choosers(
  groups: readonly ScoredGroup[],
  objective: Objective,
  rates: readonly Rate[],
): { single: Chooser; perGroup: Chooser } {
  const confusions = groups.map(confusionsOf);
  const ratesAt = (list: readonly Confusion[]) =>
    rates.map((rate) =>
      list[0] && rateOf(rate, list[0]) !== null
        ? list.map((confusion) => rateOf(rate, confusion) ?? 0)
        : null,
    );
  const everyCut = confusions.map((list) => ({ gains: [], rates: ratesAt(list) }));
  const totalAt = (cuts: readonly number[]) =>
    addConfusions(confusions.flatMap((list, index) => list[cuts[index] ?? 0] ?? []));
  const choiceAt = (cuts: readonly number[]) => ({
    cuts,
    objective: objectiveAt(objective, totalAt(cuts)),
    gap: gapAt(everyCut, cuts),
  });
  const isBetter = (one: Choice, other: Choice | null) =>
    !other || objective.sign * (one.objective - other.objective) > 1e-12;

  const filled = ({ positives, negatives }: ScoredGroup) =>
    [...positives.keys()].filter((bin) => positives[bin] || negatives[bin]);
  const shared = [...new Set(groups.flatMap(filled))]
    .sort((one, other) => one - other)
    .slice(1)
    .map((cut) => choiceAt(groups.map(() => cut)));
  const single: Chooser = (tolerance) =>
    shared.reduce<Choice | null>(
      (best, choice) => (isWithin(choice.gap, tolerance) && isBetter(choice, best) ? choice : best),
      null,
    );

  const own = groups.map((group, index) => {
    const cuts = [...filled(group), group.positives.length];
    const list = cuts.flatMap((cut) => confusions[index]?.[cut] ?? []);
    return { cuts, list, rates: ratesAt(list) };
  });
  const searchAt = (value: number) =>
    thresholdSearch(
      own.map(({ list, rates: constrained }) => ({
        rates: constrained,
        gains: list.map(
          (confusion) =>
            objective.sign *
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
      const picks = search(tolerance);
      const choice: Choice | null =
        picks && choiceAt(picks.map((pick, index) => own[index]?.cuts[pick] ?? 0));
      if (!choice || !isBetter(choice, best)) return best;
      best = choice;
      if (isSum) return best;
    }
  };
  return { single, perGroup };
}

/** The best choice within the tolerance or, where there is none, the best of those that come nearest. */
export function bestOrNearest(choose: Chooser, tolerance: number): Choice | null {
  const within = choose(tolerance);
  let nearest = within ?? choose(1);
  for (let tooTight = tolerance; !within && nearest && nearest.gap - tooTight > 1e-9; ) {
    const middle = (tooTight + nearest.gap) / 2;
    const closer = choose(middle);
    if (closer) nearest = closer;
    else tooTight = middle;
  }
  return nearest;
}
