// The rows that regressions are fitted on: all of them where they are few, and otherwise a seeded sample of bounded size.

import { groupBy } from "../../collections/group-by.js";
import type { ReadCell } from "../clean/meaning.js";
import type { ReadTable } from "../clean/read-cells.js";
import { type ControlColumn, levelsBySpelling } from "../query/fitted.js";
import type { Filter, Key, RawCell, Source, TallyRequest } from "../query/source.js";
import { reweigh, totalOf } from "../tally.js";
import { idAsControl, keyOfControl } from "./columns.js";
import type { ControlSample, Pattern } from "./patterns.js";

/** About the most patterns that are drawn in all, and the least from a rare kind of row. */
export const SAMPLE_SIZE = 50_000;
const LEAST_DRAWN = 10_000;
/** A value that is this many times rarer than the commonest is drawn apart, at a higher rate. */
const RARER = 8;
const ROWS_PER_BUCKET = 1000;
const BUCKETS_BETWEEN = [1024, 250_000] as const;

/** Filters that keep these cells' rows, with some others. Keys that are slow to work out are left open. */
export function filtersFor(
  { keys }: TallyRequest,
  cells: readonly RawCell[],
  all: readonly RawCell[],
): Filter[] {
  return keys.flatMap((key, index) => {
    const [own, every] = [cells, all].map((list) => new Set(list.map(({ values }) => values[index] ?? null)));
    return own && own.size !== every?.size && key.kind !== "formula" ? [{ key, values: [...own] }] : [];
  });
}

/** Splits the cells into parts that filters can tell apart, so that no rare group, outcome or checked row is lost among the rest. */
function partsOf(cells: readonly RawCell[], keys: readonly Key[], index = 0): (readonly RawCell[])[] {
  const key = keys[index];
  if (!key || totalOf(cells).rows <= LEAST_DRAWN) return [cells];
  if (key.kind === "formula" || key.kind === "form") return partsOf(cells, keys, index + 1);
  const alike = [...groupBy(cells, ({ values }) => values[index]).values()].map((same) => ({
    same,
    rows: totalOf(same).rows,
  }));
  const most = alike.reduce((largest, { rows }) => Math.max(largest, rows), 0);
  const tiers = groupBy(alike, ({ rows }) =>
    Math.min(2, Math.floor(Math.log(most / rows) / Math.log(RARER))),
  );
  return [...tiers.values()].flatMap((tier) =>
    partsOf(
      tier.flatMap(({ same }) => same),
      keys,
      index + 1,
    ),
  );
}

/**
 * Draws buckets with chances in proportion to their sizes, by equal steps from `start`. Identical rows share a bucket,
 * so a pattern that very many rows have is sure to be drawn.
 */
function drawnBuckets(sizes: readonly RawCell[], share: number, start: number): Map<unknown, number> {
  const perRow = (share * sizes.length) / totalOf(sizes).rows;
  const chances = new Map<unknown, number>();
  let reached = start;
  for (const { values, tally } of sizes) {
    const chance = share >= 1 ? 1 : Math.min(1, perRow * tally.rows);
    if (Math.floor(reached + chance) > Math.floor(reached)) chances.set(values[0], chance);
    reached += chance;
  }
  return chances;
}

type Drawn = readonly (readonly [cell: RawCell, chance: number])[];

async function drawSample(
  source: Source,
  request: TallyRequest,
  controls: readonly ControlColumn[],
  table: Tables,
  start: number,
): Promise<Drawn> {
  const { used, all } = table;
  const keys = [...request.keys, ...controls.map(keyOfControl)];
  const whole = async (filters: readonly Filter[]): Promise<Drawn> =>
    (await source.tally({ ...request, keys, filters })).cells.map((cell) => [cell, 1]);
  const { rows } = totalOf(used);
  if (rows <= SAMPLE_SIZE) return whole(filtersFor(request, used, all));

  const buckets = Math.min(
    BUCKETS_BETWEEN[1],
    Math.max(BUCKETS_BETWEEN[0], Math.ceil(rows / ROWS_PER_BUCKET)),
  );
  const pattern: Key = {
    kind: "formula",
    column: controls[0]?.column ?? "",
    formula: { kind: "pattern", controls, buckets },
  };
  const counted = await source.tally({
    keys: [pattern],
    count: request.count,
    filters: filtersFor(request, used, all),
  });
  const sizes = counted.cells.toSorted((one, other) => Number(one.values[0]) - Number(other.values[0]));

  async function draw(filters: readonly Filter[], share: number, wanted: number): Promise<Drawn> {
    if (share >= 1) return whole(filters);
    const chances = drawnBuckets(sizes, Math.max(share, 1 / sizes.length), start);
    const { cells } = await source.tally({
      ...request,
      keys: [...keys, pattern],
      filters: [...filters, { key: pattern, values: [...chances.keys()].map(Number) }],
    });
    // Where many rows are identical, a larger share of them takes no more room.
    if (cells.length < wanted / 2)
      return draw(filters, (share * wanted) / Math.max(wanted / 100, cells.length), wanted);
    return cells.map((cell) => [cell, chances.get(cell.values.at(-1)) ?? 1]);
  }

  const drawn: Drawn[] = [];
  for (const part of partsOf(used, request.keys)) {
    const own = totalOf(part).rows;
    const wanted = Math.max(LEAST_DRAWN, (SAMPLE_SIZE * own) / rows);
    drawn.push(await draw(filtersFor(request, part, all), wanted / own, wanted));
  }
  return drawn.flat();
}

interface Tables {
  /** The cells that pass the user's filters, and every cell. */
  readonly used: readonly RawCell[];
  readonly all: readonly RawCell[];
}

/** Finds a finer cell's place among `origins`, by the main pass's keys. */
export function originFinder(
  { keys }: TallyRequest,
  origins: readonly RawCell[],
): (cell: RawCell) => number | undefined {
  const idOf = ({ values }: RawCell) => JSON.stringify(values.slice(0, keys.length));
  const places = new Map(origins.map((cell, place) => [idOf(cell), place]));
  return (cell) => places.get(idOf(cell));
}

const LEAST_ROWS_OF_ID = 100;

/** Whole numbers that never repeat, and that count up with few gaps or are called an id. */
function checkNoId(
  { column }: ControlColumn,
  place: number,
  patterns: readonly Pattern[],
  rowsRead: number,
): void {
  const seen = new Set<number>();
  let [least, greatest] = [Infinity, -Infinity];
  for (const { values, tally } of patterns) {
    const value = values[place] ?? null;
    if (value === null) continue;
    if (tally.rows > 1 || !Number.isInteger(value) || seen.has(value)) return;
    seen.add(value);
    [least, greatest] = [Math.min(least, value), Math.max(greatest, value)];
  }
  const isNamedId = /(^|[\W_])id$/i.test(column) || /[a-z]I[dD]$/.test(column);
  if (seen.size >= LEAST_ROWS_OF_ID && (isNamedId || greatest - least < 2 * rowsRead))
    throw idAsControl(column);
}

function byValues({ values: one }: Pattern, { values: other }: Pattern): number {
  const place = one.findIndex((value, index) => value !== other[index]);
  return place < 0 ? 0 : (one[place] ?? -Infinity) < (other[place] ?? -Infinity) ? -1 : 1;
}

/**
 * The table comes back with an `origin` on each cell.
 */
export async function sampleControls(
  source: Source,
  controls: readonly ControlColumn[],
  main: Pick<ControlSample, "request" | "all" | "units">,
  read: ReadTable,
  seed: number,
): Promise<{ read: ReadTable; sample: ControlSample }> {
  const { request, all } = main;
  // Multiples of an irrational number fall evenly between 0 and 1.
  const start = (Math.abs(seed) * Math.SQRT2) % 1;
  const used: RawCell[] = [];
  const marked = <Cell extends ReadCell>(cells: readonly Cell[]) =>
    cells.map((cell) => ({ ...cell, origin: used.push(cell.raw) - 1 }));
  const withOrigins = {
    ...read,
    cells: marked(read.cells),
    unplaced: marked(read.unplaced),
    lost: marked(read.lost),
  };
  const origins = used.map((raw) => ({ raw, patterns: [] as Pattern[] }));
  const originOf = originFinder(request, used);
  const levelsIn = controls.map(({ levels }) => levels && levelsBySpelling(levels));
  for (const [cell, chance] of await drawSample(source, request, controls, { used, all }, start)) {
    if (cell.tally.rows === 0) continue;
    const values = levelsIn.map((levels, control) => {
      const raw = cell.values[request.keys.length + control];
      return levels?.get(raw) ?? (typeof raw === "number" ? raw : null);
    });
    const tally = chance === 1 ? cell.tally : reweigh(cell.tally, 1 / chance);
    origins[originOf(cell) ?? -1]?.patterns.push({ values, tally, extremes: cell.extremes, chance });
  }
  // Sums of fractions depend on their order, and an engine may return its cells in any order.
  for (const { patterns } of origins) patterns.sort(byValues);
  const patterns = origins.flatMap((origin) => origin.patterns);
  for (const [place, control] of controls.entries()) checkNoId(control, place, patterns, read.rows.read);
  const described = origins.map(({ raw, patterns: own }) => ({
    raw,
    patterns: own,
    isWhole: own.every(({ chance }) => chance === 1) && totalOf(own).rows === raw.tally.rows,
  }));
  return { read: withOrigins, sample: { ...main, controls, origins: described } };
}
