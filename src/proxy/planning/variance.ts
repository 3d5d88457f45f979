// How much each sampling stratum adds to the variance of one gap, by its influence.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import type { Cell, GroupCounts } from "../../counts/table.js";
import { reweigh } from "../../counts/tally.js";
import { summedFor } from "../../fairness/statistics.js";
import { linearise } from "../../inference/influence.js";
import { amountsIn } from "../../inference/statistic.js";
import type { Interval } from "../../stats/interval.js";
import { clamp } from "../../stats/span.js";
import { holdersOf, statisticFor } from "../corrected/parts.js";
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
  /** How much each end of the interval matters. By default both count once. */
  readonly ends?: Interval;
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

/**
 * How far one row of each sampling stratum moves the gap through this group's value, for each answer that it may get.
 * For a mean that depends on the row's amount, and the root mean square serves.
 */
function effectsOn({ model, question }: Target, group: GroupCounts, sign: number) {
  const { table, counts } = model;
  const column = summedFor(question.metric, table, counts);
  const strata = holdersOf(table, [group])
    .flatMap(model.viewsOf)
    .map((view) => {
      const beliefs = sum(view.answers, ({ belief }) => belief);
      const cells = view.answers.map((answer) => ({
        ...withAnswer(view.cell, answer),
        tally: reweigh(view.cell.tally, answer.belief / beliefs),
      }));
      return { view, cells };
    });
  const statistic = statisticFor(table, group, question, column);
  // A rate that is expected to be 0 or 1 may turn out otherwise.
  const expected = linearise(statistic, strata, (value) =>
    column ? value : clamp(value, { low: 0.01, high: 0.99 }),
  );
  if (!expected) return [];
  return strata.map(({ view, cells }) => {
    const { weight, sum: total, squares } = amountsIn(view.cell.tally, column?.index);
    const effectOf = (cell: Cell) => {
      const { constant = 0, slope = 0 } = expected.influence.rows.get(cell) ?? {};
      const square = constant ** 2 + (2 * constant * slope * total + slope ** 2 * squares) / weight;
      return sign * (slope === 0 ? constant : Math.sqrt(Math.max(0, square)));
    };
    return { view, byAnswer: cells.map(effectOf) };
  });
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
