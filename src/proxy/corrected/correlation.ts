// Two inferred groups' estimates rest on the same rows: a row found to be in one is not in the other.

import { sum } from "../../collections/sum.js";
import type { Cell, GroupCounts, Stratum } from "../../counts/table.js";
import { weightIn, withUnseenKinds } from "../../inference/design.js";
import { correlationOf, linearise, meanTermsIn } from "../../inference/influence.js";
import type { RowTerms, Statistic } from "../../inference/statistic.js";
import type { Span } from "../../stats/span.js";
import type { ArmRows, ArmSpan, KindStratum } from "./arm.js";
import type { Reader } from "./nested-shares.js";

/** Adds half a checked row to each of the two groups and to the rest, so that an answer which was not seen still varies. */
export function withEveryGroup(
  design: readonly KindStratum[],
  groups: readonly GroupCounts[],
  within: Stratum | null,
): KindStratum[] {
  return design.map((stratum) => {
    const [like] = stratum.checked?.keys() ?? [];
    if (!like) return stratum;
    const squares = sum(stratum.checked ?? [], ([{ tally }, factor]) => tally.weightSquared * factor ** 2);
    const weight = squares / weightIn(stratum.cells);
    const tally = { rows: 0, weight: weight / 4, weightSquared: weight ** 2 / 4, heaviest: 0, moments: [] };
    const unseen = [...groups.map(({ name }) => name[0] ?? ""), ""].flatMap((group) =>
      [false, true].map((label): Cell => {
        const truths = { group, label, prediction: label, given: within?.truth ?? null };
        return {
          ...like,
          tally,
          proxies: like.proxies.map((value) => ({ ...value, truth: truths[value.role] })),
        };
      }),
    );
    return { ...stratum, ...withUnseenKinds(stratum, unseen) };
  });
}

/**
 * Members that were checked for their group alone count as the mean of those checked for their label too, whose
 * departures from that mean are weighted up to all of them.
 */
function withLabelsImputed(
  statistic: Statistic<Cell>,
  { isMember = () => true, hasBoth }: Reader,
  design: readonly KindStratum[],
): Statistic<Cell> {
  const imputed = new Map<Cell, RowTerms>();
  for (const stratum of design) {
    const members = [...(stratum.checked ?? [])].filter(([cell]) => isMember(cell));
    const labelled = members.filter(([cell]) => hasBoth(cell));
    if (labelled.length === 0 || labelled.length === members.length) continue;
    const weightOf = (some: typeof members) => sum(some, ([{ tally }, factor]) => tally.weight * factor);
    const mean = meanTermsIn(statistic, { cells: [], checked: new Map(labelled) });
    for (const [cell] of members) {
      const [own, factor] = [
        statistic.termsOf(cell),
        hasBoth(cell) ? weightOf(members) / weightOf(labelled) : 0,
      ];
      const term = (key: keyof RowTerms) => mean[key] + factor * (own[key] - mean[key]);
      imputed.set(cell, { numerator: term("numerator"), denominator: term("denominator") });
    }
  }
  return { termsOf: (cell) => imputed.get(cell) ?? statistic.termsOf(cell) };
}

/** The correlation of two arms' errors, were the rows independent. Both must have been sorted into `design`. */
export function correlationBetween(
  arms: readonly (readonly [ArmRows, Span])[],
  design: readonly KindStratum[],
): number {
  const [first, second] = arms.map(([{ statistic, reader, column }, { least, greatest }]) => {
    const imputed = column ? statistic : withLabelsImputed(statistic, reader, design);
    return linearise(imputed, design, () => (least + greatest) / 2)?.influence;
  });
  return (first && second && correlationOf(first, second)) ?? 0;
}

/** A member that one mean missed may be a member that the other wrongly holds, so those errors add in full. */
export function withMissedMembers(seen: number, own: ArmSpan, other: ArmSpan): number {
  const [missed, alsoMissed] = [own.unseenShare ?? 0, other.unseenShare ?? 0];
  return seen * Math.sqrt((1 - missed ** 2) * (1 - alsoMissed ** 2)) - missed * alsoMissed;
}
