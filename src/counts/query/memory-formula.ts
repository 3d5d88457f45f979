// Formulas over a row in memory. This is also the plainest statement of what each one means.

import { md5 } from "@noble/hashes/legacy.js";
import { memo } from "../../collections/memo.js";
import { sum } from "../../collections/sum.js";
import { canonical, plainId } from "../../reading/values.js";
import {
  type ControlColumn,
  controlsOf,
  expectedFrom,
  type FittedFormula,
  levelsBySpelling,
  logistic,
  patternFactors,
  patternOf,
  predictorsFinder,
} from "./fitted.js";
import type { Formula, NumericMeasure, ProbabilityColumns } from "./formula.js";
import {
  BUCKETS,
  HASHES,
  ID_SEPARATOR,
  isFitted,
  NEARLY_WHOLE,
  PROBABILITY_UNIT,
  probabilityCode,
} from "./formula.js";
import type { RawValue } from "./source.js";

/** How a source reads a column of one row. */
export interface RowReaders<Row> {
  readonly text: (row: Row, column: string) => string | null;
  /** The number, or else the field's text. */
  readonly numbers: (column: string) => (row: Row) => RawValue;
  readonly missing: readonly string[];
}

const MEASURES: Readonly<Record<NumericMeasure, (predicted: number, actual: number) => number>> = {
  prediction: (predicted) => predicted,
  error: (predicted, actual) => predicted - actual,
  absoluteError: (predicted, actual) => Math.abs(predicted - actual),
  squaredError: (predicted, actual) => (predicted - actual) * (predicted - actual),
};

/** A row's numbers in some columns. Where one has none, it is the first text among them, or null. */
function allNumbers<Row>(columns: readonly string[], { numbers }: RowReaders<Row>) {
  const readers = columns.map(numbers);
  return (row: Row): number[] | string | null => {
    const values = readers.map((read) => read(row));
    if (values.every((value) => typeof value === "number")) return values;
    return values.find((value) => typeof value === "string") ?? null;
  };
}

/** Reads a column as an id, or as null where it is missing. */
export function presentIds<Row>({ text, missing }: Omit<RowReaders<Row>, "numbers">) {
  const absent = new Set(["", ...missing].map(canonical));
  return (row: Row, column: string) => {
    const id = plainId(text(row, column) ?? "");
    return absent.has(id.toLowerCase()) ? null : id;
  };
}

/** Several probabilities that are all 0 are what tools write for a name that they cannot match, so they are a blank. */
export function probabilityUnits<Row>({ columns, scale }: ProbabilityColumns, readers: RowReaders<Row>) {
  const [numbers, presentId] = [columns.map(readers.numbers), presentIds(readers)];
  return (row: Row): number[] | string | null => {
    const values = numbers.map((read) => read(row));
    const units = values.map((value) =>
      typeof value === "number" ? Math.floor(value * (PROBABILITY_UNIT / scale) + 0.5) : null,
    );
    const [stated, lacking] = [sum(units, Number), columns.filter((_, index) => units[index] === null)];
    if (
      lacking.length > 0 &&
      (stated < NEARLY_WHOLE || lacking.some((column) => presentId(row, column) !== null))
    )
      return values.find((value) => typeof value === "string") ?? null;
    if (columns.length > 1 && units.every((unit) => unit === 0)) return null;
    return units.map((unit) => unit ?? Math.floor(Math.max(0, PROBABILITY_UNIT - stated) / lacking.length));
  };
}

function fittedReader<Row>(
  formula: FittedFormula<string | Formula>,
  readers: RowReaders<Row>,
): (row: Row) => RawValue {
  const numberIn = (measure: string | Formula) => {
    const read = typeof measure === "string" ? readers.numbers(measure) : formulaReader(measure, readers);
    return (row: Row) => {
      const value = read(row);
      return typeof value === "number" ? value : null;
    };
  };
  const controlReader = ({ column, levels }: ControlColumn) => {
    const places = levels && levelsBySpelling(levels);
    return places ? (row: Row) => places.get(readers.text(row, column)) ?? null : numberIn(column);
  };
  const controls = controlsOf(formula).map(controlReader);
  const valuesOf = (row: Row) => controls.map((read) => read(row));
  if (formula.kind === "pattern") {
    const factors = controls.map((_, control) => patternFactors(control));
    return (row) => patternOf(valuesOf(row), factors, formula.buckets);
  }
  const { models } = formula;
  const predictorsAt = predictorsFinder(models);
  const measure = formula.kind === "residual" ? formula.amount : formula.weight;
  const own = measure === null ? () => Number(formula.kind !== "residual") : numberIn(measure);
  const side = formula.kind === "overlapWeight" && formula.isGroup;
  const levelOf = typeof side === "object" ? controlReader(side) : null;
  return (row) => {
    const value = own(row);
    if (value === null) return null;
    const predictors = predictorsAt(valuesOf(row));
    if (formula.kind === "residual") return value - expectedFrom(models, predictors);
    const isGroup = levelOf ? levelOf(row) !== null : side;
    return value * logistic(isGroup ? -predictors.group : predictors.group);
  };
}

export function formulaReader<Row>(formula: Formula, readers: RowReaders<Row>): (row: Row) => RawValue {
  if (isFitted(formula)) return fittedReader(formula, readers);
  if ("predicted" in formula) {
    const read = allNumbers(
      [formula.predicted, formula.actual ?? formula.predicted, formula.baseline ?? formula.predicted],
      readers,
    );
    const measure = MEASURES[formula.kind];
    return (row) => {
      const values = read(row);
      if (!Array.isArray(values)) return values;
      const [predicted = 0, actual = 0, baseline = 0] = values;
      return measure(predicted, actual) - (formula.baseline === undefined ? 0 : measure(baseline, actual));
    };
  }
  if (formula.kind === "probabilities") {
    const read = probabilityUnits(formula, readers);
    return (row) => {
      const units = read(row);
      return Array.isArray(units) ? probabilityCode(units, formula.bands) : units;
    };
  }
  const presentId = presentIds(readers);
  const hashOf = memo((id: string) =>
    new DataView(md5(new TextEncoder().encode(id)).buffer).getUint32(0, true),
  );
  return (row) => {
    const ids = formula.columns.map((column) => presentId(row, column));
    if (ids.includes(null)) return null;
    const id = ids.join(ID_SEPARATOR);
    return hashOf(formula.anyCase ? id.toLowerCase() : id) % (formula.kind === "bucket" ? BUCKETS : HASHES);
  };
}
