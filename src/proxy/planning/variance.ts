// How much each sampling stratum adds to the variance of one gap, by the delta method.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import type { GroupCounts } from "../../counts/table.js";
import { coefficients } from "../../fairness/metrics.js";
import { holdersOf, outcomeReader } from "../corrected/joint-parts.js";
import { PRIOR_ROWS, withAnswer } from "./belief.js";
import type { StratumView, Target } from "./plan-model.js";

/**
 * With n of a sampling stratum's rows checked, it adds `spread` / n to a gap's variance. Answers that those rows
 * happened to miss add `unseen` / n² more, at one `end` of the interval.
 */
export interface Term {
  readonly samplingStratum: number;
  readonly spread: number;
  readonly unseen: number;
  readonly end: "low" | "high";
}

export interface Variance {
  /** The variance that is left when every row is checked. */
  readonly floor: number;
  readonly terms: readonly Term[];
}

/** An answer absent from n checked rows may still have a share of 3/n. Taken as two standard errors, that is a variance of (3/2)²/n². */
const UNSEEN = (3 / 2) ** 2;

export function varianceOf(target: Target): Variance {
  const [reference, group] = target.groups;
  // Where the group is inferred, the same sampling strata move both rates.
  const effects = groupBy(
    [...effectsOn(target, reference, -1), ...effectsOn(target, group, 1)],
    ({ view }) => view,
  );
  const each = [...effects].map(([view, entries]) =>
    stratumVariance(
      view,
      view.answers.map((_, index) => sum(entries, ({ byAnswer }) => byAnswer[index] ?? 0)),
    ),
  );
  return { floor: sum(each, ({ floor }) => floor), terms: each.flatMap(({ terms }) => terms) };
}

/** How far one row of each sampling stratum moves the gap through this group's rate, for each answer that it may get. */
function effectsOn({ model, rate, question }: Target, group: GroupCounts, sign: number) {
  const outcomeOf = outcomeReader(model.table, group, question);
  const weights = coefficients(rate);
  const strata = holdersOf(model.table, [group])
    .flatMap(model.viewsOf)
    .map((view) => {
      const perBelief = view.cell.tally.weight / sum(view.answers, ({ belief }) => belief);
      const answers = view.answers.map((answer) => {
        const outcome = outcomeOf(withAnswer(view.cell, answer));
        return {
          mass: answer.belief * perBelief,
          numerator: outcome ? weights.numerator[outcome] : 0,
          denominator: outcome ? weights.denominator[outcome] : 0,
        };
      });
      return { view, answers };
    });
  const total = (key: "numerator" | "denominator") =>
    sum(strata, ({ answers }) => sum(answers, (answer) => answer.mass * answer[key]));
  const size = total("denominator");
  if (size === 0) return [];
  const value = Math.min(0.99, Math.max(0.01, total("numerator") / size));
  return strata.map(({ view, answers }) => ({
    view,
    byAnswer: answers.map(({ numerator, denominator }) => (sign * (numerator - value * denominator)) / size),
  }));
}

function stratumVariance(
  { samplingStratum, cell: { tally }, answers }: StratumView,
  effects: readonly number[],
): Variance {
  // Answers with the same effect on the gap are merged. `spread` leaves the prior out, since `unseen` already allows
  // for answers that were not seen.
  const alike = groupBy(answers.entries(), ([index]) => effects[index] ?? 0);
  const kinds = [...alike].map(([effect, entries]) => {
    const belief = sum(entries, ([, answer]) => answer.belief);
    return { effect, belief, seen: Math.max(0, belief - PRIOR_ROWS / alike.size) };
  });
  const mean = (by: "belief" | "seen", of: (effect: number) => number) =>
    sum(kinds, (kind) => kind[by] * of(kind.effect)) / sum(kinds, (kind) => kind[by]);
  const centre = mean("seen", Number);
  const scale = tally.rows * tally.weightSquared;
  const [likeliest] = kinds.toSorted(
    (first, second) => second.belief - first.belief || second.effect - first.effect,
  );
  const ends = (["low", "high"] as const).flatMap((end) => {
    const farthest = (end === "low" ? Math.min : Math.max)(...effects);
    const unseen = scale * UNSEEN * (farthest - (likeliest?.effect ?? 0)) ** 2;
    return unseen > 0 ? [{ samplingStratum, unseen, end }] : [];
  });
  const spread = scale * mean("seen", (effect) => (effect - centre) ** 2);
  return {
    floor: tally.weightSquared * mean("belief", Number) ** 2,
    terms: ends.map((term) => ({ ...term, spread: spread / ends.length })),
  };
}
