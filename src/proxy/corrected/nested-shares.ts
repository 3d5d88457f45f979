// Two shares in each part: the rows that truly belong to a group, and the true cases among those.
// The second is conditional on the first, so their sampling errors are independent.

import { groupBy } from "../../collections/group-by.js";
import { memo } from "../../collections/memo.js";
import type { Cell } from "../../counts/table.js";
import type { CorrectedPart } from "../../inference/rate-limits.js";
import { countLimits } from "../../stats/count-limits.js";
import { criticalValue } from "../../stats/proportion.js";
import { massOf, type RowKind } from "../partition.js";
import { type Answer, type CheckedShare, checkedShare, trueShare } from "./post-stratify.js";
import type { Sampled } from "./split-by-bands.js";

/** Rows of one kind that share their estimates. Every checked row must say whether it is a member. */
export interface SampledPart extends Sampled {
  readonly kind: RowKind;
  /** The greatest weight of any row that the part could have held. By default it is that of the other parts. */
  readonly heaviest?: number;
}

/** How to read a checked row. */
export interface Reader {
  /** Absent where every row is a member. */
  readonly isMember?: (cell: Cell) => boolean;
  /** Absent where the label is known exactly, since the part's kind then holds it. */
  readonly isTrueCase?: (cell: Cell) => boolean;
  /** Whether the row answers both `isMember` and `isTrueCase`. */
  readonly hasBoth: (cell: Cell) => boolean;
  /** Rows with the same key had the same chance of being checked. */
  readonly keyOf: (cell: Cell) => unknown;
}

/** Splits a part in up to three: rows whose checked peers gave both answers, gave only membership, or do not exist. */
export function byAnswersHeld(
  { kind, cells, checked }: SampledPart,
  { hasBoth, keyOf }: Pick<Reader, "hasBoth" | "keyOf">,
): SampledPart[] {
  const usable = checked.filter(({ tally }) => tally.weight > 0);
  const [withOne, withBoth] = [new Set(usable.map(keyOf)), new Set(usable.filter(hasBoth).map(keyOf))];
  const answersHeld = (cell: Cell) => Number(withOne.has(keyOf(cell))) + Number(withBoth.has(keyOf(cell)));
  const samples = groupBy(usable, answersHeld);
  // A kind of row that happens to be absent is kept, so that the interval still allows for it.
  if (cells.length === 0) return [{ kind, cells, checked: [] }];
  return [...groupBy(cells, answersHeld)].map(([held, alike]) => ({
    kind,
    cells: alike,
    checked: samples.get(held) ?? [],
  }));
}

/** The parts must have been through `byAnswersHeld`, so that a share speaks for all of a part's rows or for none. */
export function withShares(
  parts: readonly SampledPart[],
  { isMember, isTrueCase, hasBoth, keyOf }: Reader,
): (alpha: number, discount?: number) => CorrectedPart<RowKind>[] {
  const ofAll = massOf(parts.flatMap(({ cells }) => cells)).heaviest || 1;
  const isCase: Answer | undefined =
    isTrueCase && ((cell) => (!isMember || isMember(cell) ? isTrueCase(cell) : null));
  const counted = parts.map(({ kind, cells, checked, heaviest = ofAll }) => ({
    kind,
    heaviest,
    mass: massOf(cells),
    members: isMember && checkedShare(cells, checked, isMember, keyOf),
    cases: isCase && checkedShare(cells, checked.filter(hasBoth), isCase, keyOf),
  }));
  const at = ([alpha, discount]: readonly [number, number]) => {
    const shareIn = (found: CheckedShare) =>
      found.covered.weight > 0 ? trueShare(found, alpha, discount) : null;
    return counted.map(({ kind, heaviest, mass, members, cases }) => ({
      kind,
      mass: {
        value: mass.weight,
        weightSquared: mass.weightSquared,
        ...countLimits(mass, heaviest, criticalValue(alpha)),
      },
      members: members && shareIn(members),
      share: cases ? shareIn(cases) : null,
    }));
  };
  const remembered = memo(at, String);
  return (alpha, discount = 1) => remembered([alpha, discount]);
}
