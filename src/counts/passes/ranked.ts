// Scores in order, by group and label: what AUC and the score curves are read from.

import { groupBy } from "../../collections/group-by.js";
import { memo } from "../../collections/memo.js";
import type { ReadCell } from "../clean/meaning.js";
import type { ReadTable } from "../clean/read-cells.js";
import type { Attribute } from "../layout/attributes.js";
import { keyOf, type Layout } from "../layout/layout.js";
import { indexOfKey } from "../layout/request.js";
import { type Source, TooMany } from "../query/source.js";
import type { RankedScores } from "../table.js";
import { addTallies, NO_ROWS, type Tally } from "../tally.js";
import type { ScoreBins } from "./score-bins.js";
import { usedRowFilters } from "./used-rows.js";

interface ScoredCell {
  readonly groups: ReadCell["groups"];
  readonly label: ReadCell["label"];
  readonly model?: string;
  readonly band: number | null;
  readonly tally: Tally;
}

/** The positive and the negative rows of each band, in ascending order. */
function binsOf(cells: readonly ScoredCell[]): RankedScores["bins"] {
  const bands = new Map<number, { positive: Tally; negative: Tally }>();
  for (const { band, label, tally } of cells) {
    if (band === null) continue;
    const bin = bands.get(band) ?? { positive: NO_ROWS, negative: NO_ROWS };
    bands.set(band, bin);
    if (label === true) bin.positive = addTallies(bin.positive, tally);
    else if (label === false) bin.negative = addTallies(bin.negative, tally);
  }
  return [...bands].sort((first, second) => first[0] - second[0]).map((entry) => entry[1]);
}

/** Ranks by score band alone, which needs no further pass. */
export function rankedByBand(
  cells: readonly ScoredCell[],
  attributes: readonly Attribute[],
  exact: boolean,
): RankedScores[] {
  return attributes.flatMap(({ columns, groupOf }) => {
    // Many cells share one list of groups, which then needs naming only once.
    const nameOf = memo((groups: ReadCell["groups"]) => JSON.stringify(groupOf(groups)));
    const ofGroups = groupBy(cells, ({ groups, model }) =>
      model === undefined ? nameOf(groups) : `${nameOf(groups)} ${model}`,
    );
    return [...ofGroups.values()].flatMap((members) => {
      const [{ groups, model }] = members;
      const group = groupOf(groups);
      return group ? [{ attribute: columns, group, modelValue: model, exact, bins: binsOf(members) }] : [];
    });
  });
}

/** Ranks by fine bins, in one more pass over the same rows. Null where there would be too many cells. */
export async function rankedByBin(
  source: Source,
  layout: Layout,
  read: ReadTable,
  attributes: readonly Attribute[],
  scores: ScoreBins,
): Promise<RankedScores[] | null> {
  const keys = [...layout.groups, layout.label, layout.model].filter((field) => field !== null).map(keyOf);
  const places = keys.map((key) => indexOfKey(read.keys, key));
  const meanings = new Map(
    read.cells.map((cell) => [JSON.stringify(places.map((place) => cell.raw.values[place])), cell]),
  );
  const filters = usedRowFilters(read);
  try {
    const { cells } = await source.tally({
      keys: [...keys, scores.key],
      filters,
      count: layout.count ?? undefined,
      weight: layout.weight ?? undefined,
    });
    const alike = groupBy(cells, ({ values }) => JSON.stringify(values.slice(0, -1)));
    // A sum of weights depends on their order, so the cells are put in a fixed one.
    const scored = [...alike.keys()].sort().flatMap((id) => {
      const meaning = meanings.get(id);
      if (!meaning) return [];
      const { groups, label, model } = meaning;
      return (alike.get(id) ?? [])
        .filter(({ values }) => typeof values[keys.length] === "number")
        .map(({ values, tally }) => ({
          groups,
          label,
          model,
          band: scores.indexOf(Number(values[keys.length])),
          tally,
        }))
        .sort((first, second) => first.band - second.band);
    });
    return rankedByBand(scored, attributes, scores.exact);
  } catch (error) {
    if (error instanceof TooMany) return null;
    throw error;
  }
}
