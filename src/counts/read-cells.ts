// Cleans a raw table, and accounts for every row in it.
import { InputError } from "../spec/input-error.js";
import { byCodePoint, fold } from "../spec/names.js";
import { distinctNotices, type Notice } from "../spec/notice.js";
import type { ReadingSettings } from "../spec/options.js";
import { counted, listOf, quote } from "../spec/phrases.js";
import { bandAt } from "./bands.js";
import { blankMeansNo, isBlank } from "./blanks.js";
import type { DrawRecord } from "./draw-record.js";
import { type Field, fieldsOf, keyOf, type Layout } from "./layout.js";
import { checkNumbers, type Reading, readField } from "./read-field.js";
import { indexOfKey, validKeysOf } from "./request.js";
import { seenAmong, textsIn } from "./seen.js";
import { groupBy } from "./slice.js";
import type { Key, RawCell, RawTable, RawValue } from "./source.js";
import { checkStrays } from "./strays.js";
import type { Cell, Cutoff, RowAccount } from "./table.js";
import { type Tally, totalOf } from "./tally.js";
import { missingTest } from "./values.js";

/** A raw cell with what its values mean. The lists follow the layout's, and null is missing. */
export interface ReadCell extends Pick<Cell, "lot" | "unreached"> {
  readonly raw: RawCell;
  readonly tally: Tally;
  readonly groups: readonly (string | null)[];
  readonly predictions: readonly (Reading | null)[];
  readonly label: Reading | null;
  readonly given: readonly (Reading | null)[];
  readonly proxy: Reading | null;
  readonly truth: Reading | null;
  /** For a checked row, one over its chance of being checked, up to a constant. */
  readonly checkWeight: number;
  /** A validation file names the row, with or without an answer. */
  readonly issued?: true;
  readonly record?: DrawRecord;
  readonly band: number | null;
}

export interface ReadTable {
  readonly keys: readonly Key[];
  /** The used rows, in a fixed order. Only their groups and truth may be null. */
  readonly cells: readonly ReadCell[];
  /** Rows that were skipped only because none of their attributes is known. */
  readonly unplaced: readonly ReadCell[];
  /** Rows that were skipped for a missing value in `column`. */
  readonly lost: readonly (Pick<ReadCell, "groups" | "tally"> & { readonly column: string })[];
  readonly rows: RowAccount;
  readonly cutoffs: readonly Cutoff[];
  readonly warnings: readonly Notice[];
}

/**
 * Where `data` is given, `table` holds checked rows from the same population as it. Those need only their
 * proxy and truth, and there may be none.
 */
export function readCells(
  layout: Layout,
  table: RawTable,
  settings: Pick<ReadingSettings, "missing">,
  data?: RawTable,
): ReadTable {
  const isMissing = missingTest(settings.missing);
  const warnings: Notice[] = [];
  const all = sorted(table.cells.filter(({ tally }) => tally.rows > 0));
  checkNoHeader(table.keys, all);
  const seenIn = (key: Key, cells: readonly RawCell[]) => seenAmong({ ...table, cells }, key, settings);
  const textsOf = (field: Field, from: RawTable) => textsIn(from, field, settings);
  const warn = (notice: Notice) => warnings.push(notice);
  const decisions = [...layout.predictions, layout.label, layout.proxy?.field].filter(
    (field) => field !== layout.proxy?.truth,
  );
  const ticked = new Set<Field>();

  const reader = (field: Field | null | undefined, cells: readonly RawCell[]) => {
    if (!field) return () => null;
    const likes = field === layout.proxy?.truth ? [field, layout.proxy.field] : [field];
    const readings = readField(field, seenIn(keyOf(field), cells), {
      everywhere: textsOf(field, table),
      companion:
        data || likes.length > 1
          ? likes.flatMap((like) => (data || like !== field ? textsOf(like, data ?? table) : []))
          : [],
      warn,
    });
    const index = indexOfKey(table.keys, keyOf(field));
    const rawOf = (cell: RawCell) => cell.values[index] ?? null;
    const read = (raw: RawValue) => readings.get(raw) ?? null;
    if (decisions.includes(field) && blankMeansNo(field, cells.map(rawOf), read, warn)) ticked.add(field);
    return (cell: RawCell) => (ticked.has(field) && isBlank(rawOf(cell)) ? false : read(rawOf(cell)));
  };

  const skipped: RowAccount["skipped"][number][] = [];
  if (table.malformed > 0) skipped.push({ reason: "malformed", column: null, count: table.malformed });
  let kept = all;
  const skip = (reason: "filtered" | "missing", column: string, leaves: (cell: RawCell) => boolean) => {
    const parts = groupBy(kept, leaves);
    const left = parts.get(true) ?? [];
    kept = parts.get(false) ?? [];
    if (left.length > 0) skipped.push({ reason, column, count: totalOf(left).rows });
    return left;
  };

  for (const field of layout.where) {
    const holds = reader(field, all);
    skip("filtered", field.column, (cell) => holds(cell) === false);
  }
  const unfiltered = kept;
  for (const key of validKeysOf(layout)) checkNumbers(key, seenIn(key, unfiltered));
  const read = (field: Field | null | undefined) => reader(field, unfiltered);
  const groups = layout.groups.map(read);
  const predictions = layout.predictions.map(read);
  const given = layout.given.map(read);
  const label = read(layout.label);
  const proxy = read(layout.proxy?.field);
  const truth = read(layout.proxy?.truth);
  const score = read(layout.score);
  const scoreIndex = layout.score ? indexOfKey(table.keys, keyOf(layout.score)) : -1;

  const optional = data
    ? [...layout.groups, ...layout.predictions, ...layout.given, layout.label, layout.score]
    : [...layout.groups, layout.proxy?.truth];
  const needed = fieldsOf(layout).filter((field) => !optional.includes(field));
  const groupsOf = (raw: RawCell) => groups.map((group) => group(raw) as string | null);
  const required = [
    ...needed.map((field) => ({ key: keyOf(field), takesBlank: ticked.has(field) })),
    ...validKeysOf(layout).map((key) => ({ key, takesBlank: false })),
  ];
  const lost = required.flatMap(({ key, takesBlank }) => {
    const index = indexOfKey(table.keys, key);
    const lacks = (raw: RawValue) => isMissing(raw) && !(takesBlank && isBlank(raw));
    const left = skip("missing", key.column, ({ values }) => lacks(values[index] ?? null));
    if (left.length > 0) warn(missingNotice(key.column, left, index, "skipped"));
    return left.map((raw) => ({ groups: groupsOf(raw), column: key.column, tally: raw.tally }));
  });
  const { field: standIn, truth: answer } = layout.proxy ?? {};
  if (standIn && answer && standIn !== answer) {
    warnings.push(...checkStrays(answer, textsOf(answer, table), textsOf(standIn, data ?? table)));
  }

  const complete = kept.map(
    (raw): ReadCell => ({
      raw,
      tally: raw.tally,
      groups: groupsOf(raw),
      predictions: predictions.map((prediction) => prediction(raw)),
      label: label(raw),
      given: given.map((stratum) => stratum(raw)),
      proxy: proxy(raw),
      truth: truth(raw),
      checkWeight: 1,
      band: score(raw) === null ? null : bandAt(Number(raw.values[scoreIndex])),
    }),
  );
  const unknown = layout.groups.flatMap((field, place) => {
    const cells = complete.filter((cell) => cell.groups[place] === null).map(({ raw }) => raw);
    if (cells.length === 0) return [];
    warnings.push(
      missingNotice(field.column, cells, indexOfKey(table.keys, keyOf(field)), "in none of its groups"),
    );
    return [{ attribute: [field.column], count: totalOf(cells).rows }];
  });
  const placed = groupBy(
    complete,
    (cell) => cell.groups.length === 0 || cell.groups.some((name) => name !== null),
  );
  const cells = placed.get(true) ?? [];
  const unplaced = placed.get(false) ?? [];
  if (unplaced.length > 0) {
    skipped.push({
      reason: "missing",
      column: layout.groups[0]?.column ?? null,
      count: totalOf(unplaced).rows,
    });
  }

  const rows = { read: totalOf(all).rows + table.malformed, used: totalOf(cells).rows, skipped, unknown };
  if (rows.used === 0 && !data) throw nothingLeft(rows);
  const cutoffs = fieldsOf(layout).flatMap((field) => {
    if (field.kind !== "compare") return [];
    const among = layout.where.includes(field) ? all : cells.map(({ raw }) => raw);
    const { text: condition, column, operator, cutoff: value } = field;
    return [{ condition, column, operator, value, ties: seenIn(keyOf(field), among).get(1) ?? 0 }];
  });
  return { keys: table.keys, cells, unplaced, lost, rows, cutoffs, warnings: distinctNotices(warnings) };
}

/** Under conditions such as `risk=High`, a header among the rows would pass for a group of its own. */
function checkNoHeader(keys: readonly Key[], cells: readonly RawCell[]): void {
  const names = keys.map(({ column }) => fold(column));
  const headers = cells.filter(({ values }) =>
    values.every((value, index) => typeof value === "string" && fold(value) === names[index]),
  );
  if (new Set(names).size < 2 || headers.length === 0) return;
  throw new InputError(
    `The columns' own names are in ${counted(totalOf(headers).rows, "row")} of the data. ` +
      "If files were pasted together, name each of them instead. If the file has a header, leave out --columns.",
  );
}

/** Sums of fractions depend on their order, and engines return cells in any. */
function sorted(cells: readonly RawCell[]): RawCell[] {
  return cells
    .map((cell) => ({ cell, id: JSON.stringify(cell.values) }))
    .sort((first, second) => (first.id < second.id ? -1 : 1))
    .map(({ cell }) => cell);
}

function missingNotice(column: string, cells: readonly RawCell[], index: number, fate: string): Notice {
  const spellings = new Set(cells.map(({ values }) => String(values[index] ?? "").trim()));
  const named = [...spellings]
    .sort(byCodePoint)
    .map((spelling) => (spelling === "" ? "blank" : quote(spelling)));
  const { rows } = totalOf(cells);
  const hint = named.some((name) => name !== "blank") ? " If that is a real value, set --missing." : "";
  return {
    code: "missing-values",
    message: `Column ${quote(column)} is missing (${listOf(named, "or")}) in ${counted(rows, "row")}, which ${rows === 1 ? "is" : "are"} ${fate}.${hint}`,
  };
}

function skippedPhrases({ skipped }: RowAccount): string[] {
  const why = { malformed: "malformed", filtered: "filtered out by", missing: "missing" };
  return skipped.map(
    ({ reason, column, count }) =>
      `${counted(count, "row")} ${why[reason]}${column === null ? "" : ` ${quote(column)}`}`,
  );
}

function nothingLeft(rows: RowAccount): InputError {
  if (rows.read === 0)
    return new InputError("There are no rows: the data holds only a header, or only counts of 0.");
  return new InputError(
    `No row is left to use: ${listOf(skippedPhrases(rows))}. Check those columns and --where.`,
  );
}
