// Counts rows held in memory. It is also the plainest statement of what each key means.

import { memo } from "../../collections/memo.js";
import { parseAmount } from "../../reading/amounts.js";
import { columnReading, SENTINELS } from "../../reading/column-reading.js";
import { columnsOfRecords } from "../../reading/records/paths.js";
import type { ValueSettings } from "../../reading/values.js";
import { missingValues, plainId } from "../../reading/values.js";
import type { Condition } from "../../spec/condition.js";
import { InputError } from "../../spec/input-error.js";
import type { ReadingSettings } from "../../spec/options.js";
import { positionOf } from "./bands.js";
import { casesOfCells } from "./cases.js";
import type { Measure } from "./formula.js";
import { cellsOfRows, type Read } from "./memory-cells.js";
import { formulaReader, probabilityUnits } from "./memory-formula.js";
import {
  COMPACT_PATTERN,
  DAY_SECONDS,
  type Filter,
  type Key,
  LEAST_SECONDS,
  SECONDS_PATTERN,
  type Source,
  TIME_PATTERN,
} from "./source.js";

type Row = Readonly<Record<string, unknown>>;

const RULES = {
  number: () => true,
  weight: (value: number) => value >= 0,
  count: (value: number) => value >= 0 && Number.isSafeInteger(value),
};

export function textOfField(value: unknown): string | null {
  if (value === null || value === undefined) return null;
  if (value instanceof Date) return value.toJSON();
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

/** A row's field as text, or null where the row has none. */
export const fieldText = (row: object, column: string) =>
  textOfField(Object.hasOwn(row, column) ? (row as Row)[column] : null);

export const MEMORY_INPUT = { name: "rows in memory", bytes: null };

export function keysOfRows(rows: readonly object[]): string[] {
  if (rows.length === 0) throw new InputError("There are no rows: the list is empty.");
  const keys = new Set<string>();
  for (const [index, row] of rows.entries()) {
    if (typeof row !== "object" || row === null || Array.isArray(row)) {
      throw new InputError(`Row ${index + 1} is not an object. Give each row as { column: value }.`);
    }
    for (const key of Object.keys(row)) keys.add(key);
  }
  return [...keys];
}

/** `wanted` are the columns that the user named. A path among them is looked for in every row. */
export function memorySource(
  rows: readonly object[],
  reading: ValueSettings & Pick<ReadingSettings, "decimal"> = {},
  wanted: readonly Condition[] = [],
): Source {
  const { columns, paths, reader } = columnsOfRecords(rows, keysOfRows(rows), wanted);

  // Each column is read once, however many passes need it.
  const fieldsOf = memo((column: string) => rows.map(reader(column)));
  const texts = memo((column: string): Read<string | null> => {
    const fields = fieldsOf(column).map(textOfField);
    return (row) => fields[row] ?? null;
  });

  const numbers = memo((column: string): Read => {
    const fields = fieldsOf(column);
    const written = fields.filter((value) => typeof value === "string");
    const { mark, missing } = columnReading(column, written, reading, null);
    const values = fields.map((value, row) => {
      const number = Number.isFinite(value)
        ? (value as number)
        : parseAmount(texts(column)(row) ?? "", typeof value === "string" ? mark : "point");
      return number === null || missing.includes(number) ? texts(column)(row) : number;
    });
    return (row) => values[row] ?? null;
  });

  const isPercentage = (row: number, column: string) => {
    const field = fieldsOf(column)[row];
    return typeof field !== "number" && String(field).includes("%");
  };
  return {
    columns,
    paths,
    inputs: [MEMORY_INPUT],
    warnings: () => [],
    tally: tallyOver({ size: rows.length, texts, numbers, isPercentage }, reading),
  };
}

/** Rows in memory, however they are held. */
export interface IndexedRows {
  readonly size: number;
  readonly texts: (column: string) => Read<string | null>;
  /** A field's number, or its text if it is no number or is listed as missing. */
  readonly numbers: (column: string) => Read;
  readonly isPercentage: (row: number, column: string) => boolean;
}

const [TIME, SECONDS, COMPACT] = [
  new RegExp(TIME_PATTERN),
  new RegExp(SECONDS_PATTERN),
  new RegExp(COMPACT_PATTERN),
];

function withoutTime(text: string | null): string | null {
  if (text === null) return null;
  if (!SECONDS.test(text)) return COMPACT.test(text) ? text.slice(0, 8) : text.replace(TIME, "");
  const seconds = Number(text.slice(0, 10));
  return `${Math.max(LEAST_SECONDS, seconds - (seconds % DAY_SECONDS))}`;
}

function lettersIn(text: string): string | null {
  const [isLower, isUpper] = [text === text.toLowerCase(), text === text.toUpperCase()];
  if (isLower) return isUpper ? null : "lower";
  return isUpper ? "upper" : "both";
}

/** Answers requests about rows in memory. */
export function tallyOver(
  { size, texts, numbers, isPercentage }: IndexedRows,
  reading: ValueSettings,
): Source["tally"] {
  const readers = {
    text: (row: number, column: string) => texts(column)(row),
    numbers,
    missing: missingValues(reading),
  };
  const measured = (measure: Measure): Read =>
    typeof measure === "string" ? numbers(measure) : formulaReader(measure, readers);

  function reader(key: Key): Read {
    if (key.kind === "formula") return measured(key.formula);
    if (key.kind === "text") return texts(key.column);
    if (key.kind === "day") {
      const text = texts(key.column);
      return (row) => withoutTime(text(row));
    }
    if (key.kind === "letters") {
      const text = texts(key.column);
      return (row) => lettersIn(text(row) ?? "");
    }
    if (key.kind === "listed") {
      const [text, listed] = [texts(key.column), new Set(key.values.map(plainId))];
      return (row) => {
        const field = text(row);
        return field !== null && listed.has(plainId(field)) ? plainId(field) : null;
      };
    }
    if (key.kind === "number") return numbers(key.column);
    const { column } = key;
    const values = doubles(column);
    if (key.kind === "form") {
      return (row) => {
        const value = values[row] as number;
        if (Number.isNaN(value)) return null;
        if (Math.abs(value) >= 1 && SENTINELS.includes(value)) return value;
        return isPercentage(row, column) ? "%" : null;
      };
    }
    const ofNumber = numericKey(key);
    return (row) => {
      const value = values[row] as number;
      return Number.isNaN(value) ? numbers(column)(row) : (ofNumber(value) ?? texts(column)(row));
    };
  }

  /** Every row's number, or NaN where it has none. */
  function doublesOf(measure: Measure): Float64Array {
    const read = measured(measure);
    const values = new Float64Array(size);
    for (let row = 0; row < size; row++) {
      const value = read(row);
      values[row] = typeof value === "number" ? value : Number.NaN;
    }
    return values;
  }
  const doubles = memo<string, Float64Array>(doublesOf);
  const summed = (measure: Measure) => (typeof measure === "string" ? doubles(measure) : doublesOf(measure));

  /** The column's numbers, with `otherwise` for any that breaks the rule. */
  const amounts = (column: Measure | undefined, rule: "count" | "weight", otherwise: number) =>
    column === undefined
      ? undefined
      : summed(column).map((value) => (RULES[rule](value) ? value : otherwise));

  const everyRow = new Int32Array(size);
  for (let row = 0; row < size; row++) everyRow[row] = row;

  function passing(rows: Int32Array, { key, values }: Filter): Int32Array {
    const [read, wanted] = [reader(key), new Set(values)];
    // Filters that keep every row are usual, and need no new list.
    let at = 0;
    while (at < rows.length && wanted.has(read(rows[at] as number))) at++;
    if (at === rows.length) return rows;
    const kept = rows.slice();
    let length = at;
    for (; at < rows.length; at++) {
      const row = rows[at] as number;
      if (wanted.has(read(row))) kept[length++] = row;
    }
    return kept.subarray(0, length);
  }

  return async (request) => {
    const { keys, filters = [], moments = [], extremes = [], maxCells, maxValues, cases } = request;
    const cells = cellsOfRows({
      keys: [...keys.map(reader), ...(cases ? [texts(cases.column)] : [])],
      rows: filters.reduce<Int32Array>(passing, everyRow),
      counts: amounts(request.count, "count", 1),
      weights: amounts(request.weight, "weight", 0),
      moments: moments.map(summed),
      extremes: extremes.map(summed),
      units: request.products && probabilityUnits(request.products, readers),
      maxCells: cases ? size : maxCells,
      maxValues,
    });
    if (cases) return { keys, cells: [], cases: casesOfCells(cells, cases, readers.missing), malformed: 0 };
    return { keys, cells, malformed: 0 };
  };
}

/** The key's value for a number, or null if the number breaks the key's rule. */
function numericKey(key: Key & { kind: "position" | "grid" | "valid" }): (value: number) => number | null {
  if (key.kind === "position") return (value) => positionOf(value, key.edges);
  if (key.kind === "grid") return (value) => Math.floor((value - key.start) / key.step);
  const isValid = RULES[key.rule];
  return (value) => (isValid(value) ? 1 : null);
}
