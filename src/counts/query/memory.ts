// Counts rows held in memory. It is also the plainest statement of what each key means.

import { memo } from "../../collections/memo.js";
import { columnReading, SENTINELS } from "../../reading/column-reading.js";
import { parseNumber } from "../../reading/numbers.js";
import type { ValueSettings } from "../../reading/values.js";
import { missingValues, plainId } from "../../reading/values.js";
import { InputError } from "../../spec/input-error.js";
import type { ReadingSettings } from "../../spec/options.js";
import { positionOf } from "./bands.js";
import type { Measure } from "./formula.js";
import { cellsOfRows, type Read } from "./memory-cells.js";
import { formulaReader, probabilityUnits } from "./memory-formula.js";
import {
  checkLimits,
  type Key,
  MAX_CELLS,
  type RawCell,
  type Source,
  type TallyRequest,
  TIME_PATTERN,
} from "./source.js";

type Row = Readonly<Record<string, unknown>>;

const RULES = {
  number: () => true,
  weight: (value: number) => value >= 0,
  count: (value: number) => value >= 0 && Number.isSafeInteger(value),
};

/** A row's field as text, or null where the row has none. */
export function fieldText(row: object, column: string): string | null {
  const value = Object.hasOwn(row, column) ? (row as Row)[column] : null;
  if (value === null || value === undefined) return null;
  if (value instanceof Date) return value.toJSON();
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

export function memorySource(
  objects: readonly object[],
  reading: ValueSettings & Pick<ReadingSettings, "decimal"> = {},
  delimiter: string | null = null,
): Source {
  if (objects.length === 0) throw new InputError("There are no rows: the list is empty.");
  const rows = objects as readonly Row[];
  const columns = new Set<string>();
  for (const [index, row] of rows.entries()) {
    if (typeof row !== "object" || row === null || Array.isArray(row)) {
      throw new InputError(`Row ${index + 1} is not an object. Give each row as { column: value }.`);
    }
    for (const column of Object.keys(row)) columns.add(column);
  }

  // Each column is read once, however many passes need it.
  const texts = memo((column: string): Read<string | null> => {
    const fields = rows.map((row) => fieldText(row, column));
    return (row) => fields[row] ?? null;
  });

  const numbers = memo((column: string): Read => {
    const fields = rows.map((row) => row[column]);
    const written = fields.filter((value) => typeof value === "string");
    const { mark, missing } = columnReading(column, written, reading, delimiter);
    const values = fields.map((value, row) => {
      const number = Number.isFinite(value)
        ? (value as number)
        : parseNumber(texts(column)(row) ?? "", typeof value === "string" ? mark : "point");
      return number === null || missing.includes(number) ? texts(column)(row) : number;
    });
    return (row) => values[row] ?? null;
  });

  const isPercentage = (row: number, column: string) => {
    const field = rows[row]?.[column];
    return typeof field !== "number" && String(field).includes("%");
  };
  return {
    columns: [...columns],
    inputs: [{ name: "rows in memory", bytes: null }],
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
      const [text, time] = [texts(key.column), new RegExp(TIME_PATTERN)];
      return (row) => text(row)?.replace(time, "") ?? null;
    }
    if (key.kind === "listed") {
      const [text, listed] = [texts(key.column), new Set(key.values.map(plainId))];
      return (row) => {
        const field = text(row);
        return field !== null && listed.has(plainId(field)) ? plainId(field) : null;
      };
    }
    const read = numbers(key.column);
    if (key.kind === "number") return read;
    if (key.kind === "form") {
      return (row) => {
        const value = read(row);
        if (typeof value !== "number") return null;
        if (Math.abs(value) >= 1 && SENTINELS.includes(value)) return value;
        return isPercentage(row, key.column) ? "%" : null;
      };
    }
    const ofNumber = numericKey(key);
    return (row) => {
      const value = read(row);
      return typeof value === "number" ? (ofNumber(value) ?? texts(key.column)(row)) : value;
    };
  }

  function amount(column: Measure | undefined, rule: keyof typeof RULES, otherwise: number): Read<number> {
    if (column === undefined) return () => 1;
    const [read, isValid] = [measured(column), RULES[rule]];
    return (row) => {
      const value = read(row);
      return typeof value === "number" && isValid(value) ? value : otherwise;
    };
  }

  function cellsOf(request: TallyRequest): RawCell[] {
    const keys = request.keys.map(reader);
    const isKept = (request.filters ?? []).reduce<Read<boolean>>(
      (passesEarlier, { key, values }) => {
        const [read, kept] = [reader(key), new Set(values)];
        return (row) => passesEarlier(row) && kept.has(read(row));
      },
      () => true,
    );
    const cellReaders = {
      keys,
      isKept,
      count: amount(request.count, "count", 1),
      weight: amount(request.weight, "weight", 0),
      moments: (request.moments ?? []).map((column) => amount(column, "number", 0)),
      extremes: (request.extremes ?? []).map(measured),
      units: request.products && probabilityUnits(request.products, readers),
    };
    return cellsOfRows(size, cellReaders, request.maxCells ?? MAX_CELLS);
  }

  return async (request) => {
    const cells = cellsOf(request);
    checkLimits(request, cells);
    return { keys: request.keys, cells, malformed: 0 };
  };
}

/** The key's value for a number, or null if the number breaks the key's rule. */
function numericKey(key: Key & { kind: "position" | "grid" | "valid" }): (value: number) => number | null {
  if (key.kind === "position") return (value) => positionOf(value, key.edges);
  if (key.kind === "grid") return (value) => Math.floor((value - key.start) / key.step);
  const isValid = RULES[key.rule];
  return (value) => (isValid(value) ? 1 : null);
}
