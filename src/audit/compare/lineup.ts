// The baseline and its challengers, which decided the same rows. Any two of them can be set side by side.

import { memo } from "../../collections/memo.js";
import { buildCounts, type Gathered } from "../../counts/assemble/build.js";
import type { ReadCell } from "../../counts/clean/meaning.js";
import { inRole } from "../../counts/layout/roles.js";
import type { Counts } from "../../counts/table.js";
import type { Spec } from "../../spec/commands/audit.js";

export interface Lineup {
  /** As they were written, the baseline first. */
  readonly models: readonly string[];
  /** The tables of two models, with those of `before` first. */
  countsOf(before: string, after: string): Counts;
}

export function modelsIn({ layout }: Gathered): string[] {
  const judge = inRole(layout.proxies, "prediction");
  const judged = judge?.truthText ?? judge?.guess?.text ?? [];
  return [...layout.predicted, ...layout.predictions.map(({ text }) => text)].concat(judged);
}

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

/** `models` may put them in another order than they were counted in. */
export function lineupOf(gathered: Gathered, { intersect }: Spec, models = modelsIn(gathered)): Lineup {
  const counted = modelsIn(gathered);
  const countsOf = memo((pair: readonly [string, string]): Counts => {
    const places = pair.map((model) => counted.indexOf(model));
    if (gathered.layout.predicted.length === 0)
      return buildCounts(withDecisionsAt(gathered, places), intersect);
    const counts = buildCounts(gathered, intersect, pair[1]);
    const tables = pair.flatMap((name) => counts.tables.filter(({ model }) => model === name));
    // Each row's change is summed only from the first model. Between two others, the errors add up in full.
    return { ...counts, tables, numericChange: places[0] === 0 ? counts.numericChange : undefined };
  }, JSON.stringify);
  return { models, countsOf: (before, after) => countsOf([before, after]) };
}
