// Every subgroup that is searched.

import { sum } from "../../collections/sum.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import { counted, thousands } from "../../spec/phrases.js";
import type { Factor } from "./factors.js";

/** The most subgroups that the attributes may define, whether or not they hold enough rows. */
export const MOST_CANDIDATES = 200_000;

/** The levels `from` to `to` of the factor at `place`. */
export interface Run {
  readonly place: number;
  readonly from: number;
  readonly to: number;
}

/** The rows that lie in every one of some runs, each of another factor. */
export interface Conjunction {
  readonly runs: readonly Run[];
  /** The runs' places, as one list that all candidates on those factors share. */
  readonly places: readonly number[];
}

/** Rows that agree on every factor, with amounts that can be added up. A level is null where it is unknown. */
export interface JointCell {
  readonly levels: readonly (number | null)[];
  readonly amounts: readonly number[];
}

function runsOf({ levels, ordered }: Factor, place: number, leastRows: number): Run[] {
  return levels.flatMap((_, from) => {
    const runs: Run[] = [];
    let rows = 0;
    for (const [step, level] of levels.slice(from, ordered ? undefined : from + 1).entries()) {
      rows += level.rows;
      if (rows >= leastRows && step + 1 < levels.length) runs.push({ place, from, to: from + step });
    }
    return runs;
  });
}

/** The number of candidates that have at most 1, 2, … `depth` runs. */
function countsByDepth(choices: readonly number[], depth: number): number[] {
  let exactly = [1, ...choices.slice(0, depth).map(() => 0)];
  for (const count of choices)
    exactly = exactly.map((ways, size, all) => ways + count * (all[size - 1] ?? 0));
  return exactly.slice(1).map((_, index, all) => sum(all.slice(0, index + 1), (ways) => ways));
}

/** Every conjunction of up to `depth` runs, each of which has `leastRows` by itself. */
export function candidatesOf(factors: readonly Factor[], depth: number, leastRows: number): Conjunction[] {
  const choices = factors.map((factor, place) => runsOf(factor, place, leastRows));
  const counts = countsByDepth(
    choices.map(({ length }) => length),
    depth,
  );
  const total = counts.at(-1) ?? 0;
  if (total > MOST_CANDIDATES) {
    const fits = counts.filter((count) => count <= MOST_CANDIDATES).length;
    const [widest] = choices.toSorted((one, other) => other.length - one.length);
    const column = factors[widest?.[0]?.place ?? 0]?.column;
    throw new InputError(
      msg`These attributes define ${counted(total, "subgroup")}, and at most ${thousands(MOST_CANDIDATES)} can be searched.
        ${fits > 0 ? msg`Use --depth ${fits}, fewer` : "Use fewer"} attributes, or fewer values or bands: ${column} has the most.`,
    );
  }
  const extended = (places: readonly number[], partial: readonly (readonly Run[])[]): Conjunction[] =>
    choices.flatMap((runs, place) => {
      if (places.length === depth || runs.length === 0 || place <= (places.at(-1) ?? -1)) return [];
      const wider = [...places, place];
      const longer = partial.flatMap((earlier) => runs.map((run) => [...earlier, run]));
      return [...longer.map((all) => ({ runs: all, places: wider })), ...extended(wider, longer)];
    });
  return extended([], [[]]);
}

/** Null where the cell lacks one of the candidate's attributes, and so is neither in it nor among everyone else. */
export function isInside({ levels }: JointCell, { runs }: Conjunction): boolean | null {
  let inside = true;
  for (const { place, from, to } of runs) {
    const level = levels[place] ?? null;
    if (level === null) return null;
    if (level < from || level > to) inside = false;
  }
  return inside;
}

export function isPartOf(part: Conjunction, whole: Conjunction): boolean {
  return whole.runs.every(({ place, from, to }) =>
    part.runs.some((run) => run.place === place && run.from >= from && run.to <= to),
  );
}

/** They are alike but for one ordered factor, whose runs overlap or touch. */
export function areNeighbours(one: Conjunction, other: Conjunction, factors: readonly Factor[]): boolean {
  if (one.places !== other.places) return false;
  const [moved, ...more] = one.runs.flatMap((run, index) => {
    const { from, to } = other.runs[index] ?? run;
    if (from === run.from && to === run.to) return [];
    return [factors[run.place]?.ordered === true && from <= run.to + 1 && run.from <= to + 1];
  });
  return moved === true && more.length === 0;
}
