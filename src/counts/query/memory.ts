// Counts rows held in memory. It is also the plainest statement of what each key means.

import { columnReading, SENTINELS } from "../../reading/column-reading.js";
import { parseNumber } from "../../reading/numbers.js";
import type { ValueSettings } from "../../reading/values.js";
import { missingValues, plainId } from "../../reading/values.js";
import { InputError } from "../../spec/input-error.js";
import type { ReadingSettings } from "../../spec/options.js";
import { addTallies, type Tally } from "../tally.js";
import { positionOf } from "./bands.js";
import type { Measure } from "./formula.js";
import { PROBABILITY_UNIT, pairsOf } from "./formula.js";
import { formulaReader, probabilityUnits } from "./memory-formula.js";
import {
  checkLimits,
  type Extremes,
  type Key,
  MAX_CELLS,
  type RawCell,
  type RawValue,
  type Source,
  type TallyRequest,
  TIME_PATTERN,
} from "./source.js";

type Row = Readonly<Record<string, unknown>>;
type Read = (row: Row) => RawValue;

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

  function numbers(column: string): Read {
    const texts = rows.map((row) => row[column]).filter((value) => typeof value === "string");
    const { mark, missing } = columnReading(column, texts, reading, delimiter);
    return (row) => {
      const value = row[column];
      const number = Number.isFinite(value)
        ? (value as number)
        : parseNumber(fieldText(row, column) ?? "", typeof value === "string" ? mark : "point");
      return number === null || missing.includes(number) ? fieldText(row, column) : number;
    };
  }

  const readers = { text: fieldText, numbers, missing: missingValues(reading) };
  const measured = (measure: Measure): Read =>
    typeof measure === "string" ? numbers(measure) : formulaReader<Row>(measure, readers);

  function reader(key: Key): Read {
    if (key.kind === "formula") return measured(key.formula);
    if (key.kind === "day") {
      const time = new RegExp(TIME_PATTERN);
      return (row) => fieldText(row, key.column)?.replace(time, "") ?? null;
    }
    if (key.kind === "text") return (row) => fieldText(row, key.column);
    if (key.kind === "listed") {
      const listed = new Set(key.values.map(plainId));
      return (row) => {
        const text = fieldText(row, key.column);
        return text !== null && listed.has(plainId(text)) ? plainId(text) : null;
      };
    }
    const read = numbers(key.column);
    return (row) => {
      const value = read(row);
      if (key.kind === "form") {
        if (typeof value !== "number") return null;
        return SENTINELS.includes(value) ? value : String(row[key.column]).includes("%") ? "%" : null;
      }
      if (typeof value !== "number" || key.kind === "number") return value;
      if (key.kind === "position") return positionOf(value, key.edges);
      if (key.kind === "grid") return Math.floor((value - key.start) / key.step);
      return RULES[key.rule](value) ? 1 : fieldText(row, key.column);
    };
  }

  function amount(column: Measure | undefined, rule: keyof typeof RULES, otherwise: number) {
    if (column === undefined) return () => 1;
    const read = measured(column);
    return (row: Row) => {
      const value = read(row);
      return typeof value === "number" && RULES[rule](value) ? value : otherwise;
    };
  }

  function cellsOf(request: TallyRequest): RawCell[] {
    const keys = request.keys.map(reader);
    const filters = (request.filters ?? []).map(({ key, values }) => ({
      read: reader(key),
      kept: new Set(values),
    }));
    const countOf = amount(request.count, "count", 1);
    const weightOf = amount(request.weight, "weight", 0);
    const summed = (request.moments ?? []).map((column) => amount(column, "number", 0));
    const ranged = (request.extremes ?? []).map(measured);
    const unitsOf = request.products && probabilityUnits<Row>(request.products, readers);
    const cells = new Map<string, RawCell>();
    for (const row of rows) {
      if (!filters.every(({ read, kept }) => kept.has(read(row)))) continue;
      const values = keys.map((read) => read(row));
      const id = JSON.stringify(values);
      const earlier = cells.get(id);
      const tally = tallyOf(
        countOf(row),
        weightOf(row),
        summed.map((read) => read(row)),
        unitsOf?.(row),
      );
      cells.set(id, {
        values,
        tally: earlier ? addTallies(earlier.tally, tally) : tally,
        extremes: ranged.map((read, index) => widened(earlier?.extremes[index] ?? null, read(row))),
      });
      if (cells.size > (request.maxCells ?? MAX_CELLS)) break;
    }
    return [...cells.values()];
  }

  return {
    columns: [...columns],
    inputs: [{ name: "rows in memory", bytes: null }],
    warnings: () => [],
    async tally(request) {
      const cells = cellsOf(request);
      checkLimits(request, cells);
      return { keys: request.keys, cells, malformed: 0 };
    },
  };
}

function tallyOf(
  rows: number,
  rowWeight: number,
  numbers: readonly number[],
  units?: readonly number[] | RawValue,
): Tally {
  const weight = rows * rowWeight;
  const weightSquared = weight * rowWeight;
  const moments = numbers.map((x) => ({
    sum: weight * x,
    squares: weight * x * x,
    weightedSum: weightSquared * x,
    weightedSquares: weightSquared * x * x,
  }));
  const tally = { rows, weight, weightSquared, heaviest: Math.sign(rows) * rowWeight, moments };
  if (!Array.isArray(units)) return tally;
  const products = pairsOf([1, ...units.map((unit) => unit / PROBABILITY_UNIT)]).map(
    ([one, other]) => one * other,
  );
  return {
    ...tally,
    products: {
      weighted: products.map((each) => weight * each),
      squared: products.map((each) => weightSquared * each),
    },
  };
}

function widened(extremes: Extremes | null, value: RawValue): Extremes | null {
  if (typeof value !== "number") return extremes;
  return {
    least: Math.min(value, extremes?.least ?? value),
    greatest: Math.max(value, extremes?.greatest ?? value),
  };
}
