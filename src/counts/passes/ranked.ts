// Scores in order, by group and label: what AUC and the score curves are read from.

import { groupBy } from "../../collections/group-by.js";
import type { ReadCell } from "../clean/meaning.js";
import type { ReadTable } from "../clean/read-cells.js";
import type { Attribute } from "../layout/attributes.js";
import { keyOf, type Layout } from "../layout/layout.js";
import { indexOfKey } from "../layout/request.js";
import { type Source, TooMany } from "../query/source.js";
import type { RankedScores } from "../table.js";
import { type Tally, totalOf } from "../tally.js";
import type { ScoreBins } from "./score-bins.js";
import { usedRowFilters } from "./used-rows.js";

interface ScoredCell {
  readonly groups: ReadCell["groups"];
  readonly label: ReadCell["label"];
  readonly model?: string;
  readonly band: number | null;
  readonly tally: Tally;
}

/** Ranks by score band alone, which needs no further pass. */
export function rankedByBand(
  cells: readonly ScoredCell[],
  attributes: readonly Attribute[],
  exact: boolean,
): RankedScores[] {
  return attributes.flatMap(({ columns, groupOf }) =>
    [...groupBy(cells, (cell) => JSON.stringify([groupOf(cell.groups), cell.model])).values()].flatMap(
      (members) => {
        const group = groupOf(members[0].groups);
        const bins = [
          ...groupBy(
            members.filter(({ band }) => band !== null),
            ({ band }) => band ?? 0,
          ),
        ]
          .sort(([first], [second]) => first - second)
          .map(([, bin]) => ({
            positive: totalOf(bin.filter(({ label }) => label === true)),
            negative: totalOf(bin.filter(({ label }) => label === false)),
          }));
        return group ? [{ attribute: columns, group, modelValue: members[0].model, exact, bins }] : [];
      },
    ),
  );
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
    const scored = cells
      .filter(({ values }) => typeof values.at(-1) === "number")
      .map(({ values, tally }) => ({
        id: JSON.stringify(values.slice(0, -1)),
        at: Number(values.at(-1)),
        tally,
      }))
      .sort((first, second) =>
        first.id === second.id ? first.at - second.at : first.id < second.id ? -1 : 1,
      )
      .flatMap(({ id, at, tally }) => {
        const meaning = meanings.get(id);
        return meaning
          ? [
              {
                groups: meaning.groups,
                label: meaning.label,
                model: meaning.model,
                band: scores.indexOf(at),
                tally,
              },
            ]
          : [];
      });
    return rankedByBand(scored, attributes, scores.exact);
  } catch (error) {
    if (error instanceof TooMany) return null;
    throw error;
  }
}
