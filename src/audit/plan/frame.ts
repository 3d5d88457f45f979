// What a plan draws from: single rows or, where an id names several rows, whole items.
//
// An item's rows may lie in several sampling strata. Strata that share items make one block, whose items are all drawn
// at one rate. So every row of a sampling stratum still has the same chance of being checked.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import type { Gathered } from "../../counts/assemble/build.js";
import { isChecked } from "../../counts/cells.js";
import type { Design } from "../../counts/checked/sampling-design.js";
import { checkSharedAnswers, LEAST_IDS, severalRows } from "../../counts/checked/shared-answers.js";
import type { ReadCell } from "../../counts/clean/meaning.js";
import { type LayoutSettings, numbersIn } from "../../counts/layout/resolve.js";
import { hasRepeatedIds } from "../../counts/passes/clusters.js";
import { usedRowFilters } from "../../counts/passes/used-rows.js";
import { type Source, TooMany } from "../../counts/query/source.js";
import { totalOf } from "../../counts/tally.js";
import { plainId } from "../../reading/values.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import { counted, quote, thousands } from "../../spec/phrases.js";

export interface Item {
  readonly id: string;
  /** Each has the `raw` of the cell that it is a part of. */
  readonly cells: readonly ReadCell[];
}

export interface FrameBlock {
  /**
   * Its sampling strata, with the independent checks that each gains from one draw. That is 1 for single rows, and
   * less where only some items have rows there, or items differ in size (Kish's effective size).
   */
  readonly strata: readonly { readonly index: number; readonly checksPerDraw: number }[];
  readonly cells: readonly ReadCell[];
  /** Null where single rows are drawn. */
  readonly items: readonly Item[] | null;
}

export const isFree = (cell: ReadCell) => !isChecked(cell) && !cell.isUnanswered && !cell.record;

/** How many of the block's rows, or of its items, pass the test. */
export function unitsIn({ cells, items }: FrameBlock, test: (cell: ReadCell) => boolean): number {
  return items ? items.filter((item) => item.cells.every(test)).length : totalOf(cells.filter(test)).rows;
}

/** Keeps a pass to the rows that a plan may draw, which include those of no known group. */
export const frameFilters = (read: Gathered["read"]) =>
  usedRowFilters({ ...read, cells: [...read.cells, ...read.unplaced] });

/** Items are held in memory, once for each kind of row that they have. */
const MOST_ITEM_CELLS = 500_000;

/** Null unless an id names several rows. */
export async function itemsOf(
  source: Source,
  { layout, read, id }: Gathered,
  settings: LayoutSettings,
): Promise<Item[] | null> {
  if (id === null || !layout.cluster) return null;
  if (!(await hasRepeatedIds(await numbersIn(source, layout, id, settings), layout))) return null;
  const table = await source
    .tally({
      keys: [...read.keys, { kind: "text", column: id }],
      filters: frameFilters(read),
      count: layout.count ?? undefined,
      maxCells: MOST_ITEM_CELLS,
    })
    .catch((error) => {
      if (!(error instanceof TooMany)) throw error;
      throw new InputError(
        msg`Ids repeat in --id ${quote(id)}, so the plan must draw whole items, and it holds at most ${thousands(MOST_ITEM_CELLS)}, counting each once for each kind of row. Plan for a part of the data with --where.`,
      );
    });
  const known = new Map(
    [...read.cells, ...read.unplaced].map((cell) => [JSON.stringify(cell.raw.values), cell]),
  );
  const parts = table.cells.flatMap(({ values, tally }) => {
    const cell = known.get(JSON.stringify(values.slice(0, -1)));
    return cell ? [{ id: plainId(String(values.at(-1) ?? "")), cell: { ...cell, tally } }] : [];
  });
  const items = [...groupBy(parts, (part) => part.id)].map(([name, own]) => ({
    id: name,
    cells: own.map(({ cell }) => cell),
  }));
  if (items.length < LEAST_IDS)
    throw new InputError(
      msg`--id ${quote(id)} has only ${counted(items.length, "value")}, and one answer would serve all the rows of each. Use a column that is unique to a row or an item.`,
    );
  // The audit would refuse such answers, so nobody should be asked for them.
  checkSharedAnswers(severalRows(items.flatMap((item) => (item.id === "" ? [] : [item.cells]))), id);
  return items;
}

export function blocksOf({ samplingStrata }: Design, items: readonly Item[] | null): FrameBlock[] {
  if (!items)
    return samplingStrata.map((cells, index) => ({ strata: [{ index, checksPerDraw: 1 }], cells, items }));
  const places = new Map(
    samplingStrata.flatMap((cells, index) => cells.map(({ raw }) => [raw, index] as const)),
  );
  const placed = items.flatMap((item) => {
    const parts = groupBy(item.cells, ({ raw }) => places.get(raw) ?? -1);
    parts.delete(-1);
    return parts.size > 0 ? [{ item, parts }] : [];
  });
  // Each sampling stratum is labelled with the first of its block.
  let labels = samplingStrata.map((_, index) => index);
  const squares = samplingStrata.map(() => 0);
  for (const { parts } of placed) {
    const linked = new Set([...parts.keys()].map((index) => labels[index] ?? index));
    if (linked.size > 1) labels = labels.map((label) => (linked.has(label) ? Math.min(...linked) : label));
    for (const [index, cells] of parts) squares[index] = (squares[index] ?? 0) + totalOf(cells).rows ** 2;
  }
  const members = groupBy(placed, ({ parts }) => labels[Math.min(...parts.keys())]);
  return [...groupBy(samplingStrata.entries(), ([index]) => labels[index])].map(([label, strata]) => {
    const own = members.get(label) ?? [];
    return {
      strata: strata.map(([index, cells]) => ({
        index,
        checksPerDraw: totalOf(cells).rows ** 2 / (squares[index] ?? 1) / own.length,
      })),
      cells: strata.flatMap(([, cells]) => cells),
      items: own.map(({ item }) => item),
    };
  });
}

/** For each sampling stratum, the independent checks that so many draws from each block give. */
export function checksFrom(blocks: readonly FrameBlock[], draws: readonly number[]): number[] {
  const checks: number[] = Array(sum(blocks, ({ strata }) => strata.length));
  for (const [place, { strata }] of blocks.entries())
    for (const { index, checksPerDraw } of strata) checks[index] = checksPerDraw * (draws[place] ?? 0);
  return checks;
}
