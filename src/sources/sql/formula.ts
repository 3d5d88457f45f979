// SQL for formulas. `counts/query/memory-formula.ts` says what they mean.

import type { Formula, Measure, NumericMeasure, ProbabilityColumns } from "../../counts/query/formula.js";
import {
  BAD_PROBABILITIES,
  BUCKETS,
  greatestSum,
  ID_SEPARATOR,
  isFitted,
  NEARLY_WHOLE,
  numericColumnsOf,
  PROBABILITY_UNIT,
} from "../../counts/query/formula.js";
import { canonical } from "../../reading/values.js";
import type { Dialect } from "./dialect.js";
import { double, literal } from "./dialect.js";
import type { KeySql } from "./expressions.js";
import { asText, idSql, presentIdSql } from "./expressions.js";
import { fittedFields, fittedName } from "./fitted.js";

export interface FormulaContext {
  readonly dialect: Dialect;
  readonly column: (name: string) => string;
  readonly number: (name: string) => string;
  readonly missing: readonly string[];
}

const MEASURES: Readonly<Record<NumericMeasure, (predicted: string, actual: string) => string>> = {
  prediction: (predicted) => predicted,
  error: (predicted, actual) => `(${predicted} - ${actual})`,
  absoluteError: (predicted, actual) => `abs(${predicted} - ${actual})`,
  squaredError: (predicted, actual) => `((${predicted} - ${actual}) * (${predicted} - ${actual}))`,
};

/** The fields that hold a row's probabilities in whole units, their total and the greatest of them. */
export function probabilityNames({ columns, scale }: ProbabilityColumns, number: FormulaContext["number"]) {
  const outOf = `_of_${scale}`.replace(".", "_");
  const all = columns.map((column) => number(column)).join("") + outOf;
  const each = (name: string) => columns.map((column) => `${name}_${number(column)}${outOf}`);
  return {
    stated: each("stated"),
    spare: `spare_${all}`,
    units: each("units"),
    total: `total_${all}`,
    most: `most_${all}`,
  };
}

type Hashed = Formula & { readonly kind: "hash" | "bucket" };

/** The field that holds the hash of these columns' ids. */
const hashName = ({ columns, anyCase }: Hashed, number: FormulaContext["number"]) =>
  `hash_${columns.map((column) => number(column)).join("")}${anyCase ? "_any_case" : ""}`;

/** `probabilityUnits`, in SQL, with their total and the greatest. Each list of fields reads those before it. */
function probabilityFields(formula: ProbabilityColumns, context: FormulaContext): string[][] {
  const { dialect, column, number, missing } = context;
  const { stated, spare, units, total, most } = probabilityNames(formula, number);
  const factor = double(PROBABILITY_UNIT / formula.scale);
  const known = `(${stated.map((unit) => `coalesce(${unit}, 0)`).join(" + ")})`;
  const lacking = stated.map((unit) => `CASE WHEN ${unit} IS NULL THEN 1 ELSE 0 END`).join(" + ");
  // DuckDB would make a join of a long IN list, and work it out for every row.
  const apart = literal(ID_SEPARATOR);
  const markers = literal(["", "", ...missing.map(canonical), ""].join(ID_SEPARATOR));
  const isPresent = (name: string) =>
    `strpos(${markers}, ${apart} || lower(${idSql(dialect, column(name))}) || ${apart}) = 0`;
  const anyIsText = formula.columns
    .map((name) => `(${number(name)} IS NULL AND ${isPresent(name)})`)
    .join(" OR ");
  return [
    formula.columns.map(
      (name, index) => `floor(${number(name)} * ${factor} + ${double(0.5)}) AS ${stated[index]}`,
    ),
    [
      `CASE WHEN ${stated.join(" + ")} IS NOT NULL THEN NULL WHEN ${known} < ${NEARLY_WHOLE} OR ${anyIsText} THEN NULL ` +
        `ELSE floor(greatest(0, ${PROBABILITY_UNIT} - ${known}) / (${lacking})) END AS ${spare}`,
    ],
    units.map((unit, index) => `coalesce(${stated[index]}, ${spare}) AS ${unit}`),
    [
      `${units.join(" + ")} AS ${total}`,
      `${units.length > 1 ? `greatest(${units.join(", ")})` : units.join()} AS ${most}`,
    ],
  ];
}

function hashField(formula: Hashed, { dialect, column, number, missing }: FormulaContext): string {
  const ids = formula.columns.map((name) => presentIdSql(dialect, column(name), missing));
  const id = ids.join(` || ${literal(ID_SEPARATOR)} || `);
  return `${dialect.hash(formula.anyCase ? `lower(${id})` : id)} AS ${hashName(formula, number)}`;
}

/**
 * SQL for the fields that formulas read, as lists of which each reads those before it. DuckDB works out an expression
 * again wherever a CASE repeats it, so each costly one is given a field of its own.
 */
export function formulaFields(measures: readonly Measure[], context: FormulaContext): string[][] {
  const steps: Set<string>[] = [];
  for (const measure of measures) {
    if (typeof measure === "string" || "predicted" in measure) continue;
    const number = (of: Measure) => (typeof of === "string" ? context.number(of) : formulaSql(of, context));
    const own = isFitted(measure)
      ? fittedFields<Measure>(measure, { ...context, number })
      : measure.kind === "probabilities"
        ? probabilityFields(measure, context)
        : [[hashField(measure, context)]];
    for (const [index, fields] of own.entries()) steps[index] = new Set([...(steps[index] ?? []), ...fields]);
  }
  return steps.map((fields) => [...fields]);
}

/** `probabilityCode`, in SQL. */
function probabilityCodeSql(formula: ProbabilityColumns, { number }: FormulaContext): string {
  const { bands } = formula;
  const { units, total, most } = probabilityNames(formula, number);
  const limit = greatestSum(units.length);
  const anyIsNegative = units.map((unit) => `${unit} < 0`).join(" OR ");
  const first = units.map((unit, index) => `WHEN ${unit} = ${most} THEN ${index}`).join(" ");
  const digits = units.map(
    (unit, index) =>
      `least(${bands - 1}, floor(${unit} * ${bands} / ${double(PROBABILITY_UNIT)})) * ${double(bands ** index)}`,
  );
  const tied = units.map((unit) => `CASE WHEN ${unit} = ${most} THEN 1 ELSE 0 END`).join(" + ");
  const blank = units.length > 1 ? `WHEN ${total} = 0 THEN NULL ` : "";
  const likeliest = `CASE WHEN ${most} < ${PROBABILITY_UNIT} - ${total} OR ${tied} > 1 THEN ${units.length} ${first} END`;
  return (
    `CASE WHEN ${total} IS NULL THEN NULL WHEN ${anyIsNegative} THEN ${BAD_PROBABILITIES.negative} ` +
    `WHEN ${most} > ${limit} THEN ${BAD_PROBABILITIES.overOne} WHEN ${total} > ${limit} THEN ${BAD_PROBABILITIES.sumOverOne} ` +
    `${blank}ELSE ${likeliest} + ${units.length + 1} * (${digits.join(" + ")}) END`
  );
}

export function formulaSql(formula: Formula, context: FormulaContext): string {
  const { number } = context;
  if (isFitted(formula)) return fittedName(formula);
  if ("predicted" in formula) {
    const { kind, predicted, actual, baseline } = formula;
    const of = (model: string) => MEASURES[kind](number(model), number(actual ?? model));
    return baseline === undefined ? of(predicted) : `(${of(predicted)} - ${of(baseline)})`;
  }
  if (formula.kind === "probabilities") return probabilityCodeSql(formula, context);
  const hash = hashName(formula, number);
  return formula.kind === "bucket" ? `(${hash} % ${BUCKETS})` : hash;
}

export function formulaKeySql(formula: Formula, context: FormulaContext): KeySql {
  const columns = isFitted(formula) ? [] : numericColumnsOf(formula);
  const texts = columns.map(
    (name) => `CASE WHEN ${context.number(name)} IS NULL THEN ${asText(context.column(name))} END`,
  );
  // The text is that of the first field that is no number. One test rules it out for most rows.
  const anyIsNull = `${columns.map(context.number).join(" + ")} IS NULL`;
  return {
    number: formulaSql(formula, context),
    text:
      columns.length > 0
        ? `CASE WHEN ${anyIsNull} THEN coalesce(${texts.join(", ")}, NULL) END`
        : asText("NULL"),
  };
}
