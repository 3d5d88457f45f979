// Whether the group's rows have rows like them in the reference.

import { sum } from "../../collections/sum.js";
import { type ControlColumn, placeAmong } from "../../counts/query/fitted.js";
import type { BasisRow, TermBasis } from "./basis.js";
import type { Adjustment } from "./result.js";

export interface Overlap {
  /** The share of the group's rows that have rows like them in the reference. */
  readonly overlap: number;
  /** A control that all but names the group, if there is one. */
  readonly standIn: string | null;
}

/** Rows have none like them where they are this many times as common in the group as in the reference. */
const UNLIKE = 20;
/** A control stands in for the group if this share of the group has values that are this many times as common in it. */
const STAND_IN = { share: 0.75, times: 10 };
const OVERLAP_FOR_PASS = 0.95;
/** Below this, a gap would rest on the models' shapes, and hardly on rows. */
export const LEAST_OVERLAP = 0.1;

export const allowsPass = ({ overlap, standIn, giveaway }: Adjustment) =>
  overlap !== null && overlap >= OVERLAP_FOR_PASS && standIn === null && giveaway === null;

/** For each row, how many times as common its value of one control is in the group. A number counts as its nearest knot. */
function timesAsCommon(rows: readonly BasisRow[], control: number, knots: readonly number[]): number[] {
  const shares = [false, true].map(() => Array<number>(knots.length + 1).fill(0));
  const bins = rows.map(({ values, isGroup, share }) => {
    const value = values[control] ?? null;
    const bin = value === null ? knots.length : Math.round(placeAmong(knots, value));
    const own = shares[Number(isGroup)] ?? [];
    own[bin] = (own[bin] ?? 0) + share;
    return bin;
  });
  return bins.map((bin) => (shares[1]?.[bin] ?? 0) / (shares[0]?.[bin] ?? 0));
}

/** `chances` are the rows' fitted chances of being in the group, and `odds` is the group's weight over the reference's. */
export function overlapOf(
  controls: readonly ControlColumn[],
  { scales }: TermBasis,
  rows: readonly BasisRow[],
  chances: Float64Array,
  odds: number,
): Overlap {
  const singly = scales.map(({ knots }, control) => timesAsCommon(rows, control, knots));
  const shareWhere = (test: (row: number) => boolean) =>
    sum(rows.keys(), (row) => (rows[row]?.isGroup && test(row) ? rows[row].share : 0));
  const unlike = shareWhere((row) => {
    const chance = chances[row] ?? 0;
    return chance > UNLIKE * odds * (1 - chance) || singly.some((times) => (times[row] ?? 0) > UNLIKE);
  });
  const telling = singly.map((times) => shareWhere((row) => (times[row] ?? 0) > STAND_IN.times));
  const most = Math.max(...telling);
  return {
    overlap: Math.max(0, 1 - unlike),
    standIn: most >= STAND_IN.share ? (controls[telling.indexOf(most)]?.column ?? null) : null,
  };
}
