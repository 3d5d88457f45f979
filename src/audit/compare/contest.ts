// The baseline and its challengers, which decided the same rows. Any two of them can be set side by side.

import { memo, once } from "../../collections/memo.js";
import { buildCounts, type Gathered } from "../../counts/assemble/build.js";
import type { ReadCell } from "../../counts/clean/meaning.js";
import type { Counts } from "../../counts/table.js";
import type { Spec } from "../../spec/commands/audit.js";

export interface Contest {
  /** As they were written, the baseline first. */
  readonly models: readonly string[];
  /** The tables of two models, with those of `before` first. */
  countsOf(before: string, after: string): Counts;
}

export const modelsIn = ({ layout }: Gathered) =>
  layout.predicted.length > 0 ? layout.predicted : layout.predictions.map(({ text }) => text);

/** The same rows, as if only the decisions at these places had been counted. */
function withDecisionsAt(gathered: Gathered, places: readonly number[]): Gathered {
  const { layout, read, validation } = gathered;
  const narrowed = <C extends ReadCell>(cells: readonly C[]) =>
    cells.map((cell) => ({ ...cell, predictions: places.map((place) => cell.predictions[place] ?? null) }));
  return {
    ...gathered,
    layout: { ...layout, predictions: places.flatMap((place) => layout.predictions[place] ?? []) },
    read: {
      ...read,
      cells: narrowed(read.cells),
      unplaced: narrowed(read.unplaced),
      lost: narrowed(read.lost),
    },
    validation: narrowed(validation),
  };
}

/** `saved` names the models of a count file, which has each numeric model's sums but may lack those of their differences. */
export function contestOf(gathered: Gathered, { intersect }: Spec, saved?: readonly string[]): Contest {
  const counted = modelsIn(gathered);
  const whole = once(() => buildCounts(gathered, intersect));
  const countsOf = memo((pair: readonly string[]): Counts => {
    const places = pair.map((model) => counted.indexOf(model));
    if (gathered.layout.predicted.length === 0)
      return buildCounts(withDecisionsAt(gathered, places), intersect);
    const tables = pair.flatMap((name) => whole().tables.filter(({ model }) => model === name));
    return { ...whole(), tables, numericChange: saved ? undefined : whole().numericChange };
  }, JSON.stringify);
  return { models: saved ?? counted, countsOf: (before, after) => countsOf([before, after]) };
}
