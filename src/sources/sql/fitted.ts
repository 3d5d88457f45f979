// SQL for the formulas over controls. `counts/query/fitted.ts` says what they mean.

import { md5 } from "@noble/hashes/legacy.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { groupBy } from "../../collections/group-by.js";
import { weakMemo } from "../../collections/memo.js";
import type { ControlColumn, Curve, FittedFormula, Models, Predictor } from "../../counts/query/fitted.js";
import { controlsOf, PATTERN_BLANK, PATTERN_MIX, patternFactors } from "../../counts/query/fitted.js";
import { double, literal } from "./dialect.js";
import { asText, isIn } from "./expressions.js";

interface Readers<Amount> {
  readonly column: (name: string) => string;
  readonly number: (measure: Amount | string) => string;
}

/** The field that holds a formula, or a part of one. A source keeps the scale of each field's sums under its name. */
export const fittedName = weakMemo(
  (part: object) => `fit_${bytesToHex(md5(new TextEncoder().encode(JSON.stringify(part)))).slice(0, 12)}`,
);

/** A binary search for the stretch from knot `from` to knot `to` that holds `x`. Stretch −1 lies below the first. */
function stretchSql(x: string, curve: Curve, from: number, to: number): string {
  const { knots, values } = curve;
  if (from < to) {
    const middle = Math.ceil((from + to) / 2);
    const [below, above] = [stretchSql(x, curve, from, middle - 1), stretchSql(x, curve, middle, to)];
    return `CASE WHEN ${x} < ${double(knots[middle] ?? 0)} THEN ${below} ELSE ${above} END`;
  }
  const [start, end, value = 0] = [knots[from], knots[from + 1], values[Math.max(0, from)]];
  if (start === undefined || end === undefined) return double(value);
  return `${double(value)} + (${x} - ${double(start)}) * ${double(((values[from + 1] ?? 0) - value) / (end - start))}`;
}

const curveSql = (x: string, curve: Curve) =>
  `CASE WHEN ${x} IS NULL THEN ${double(curve.blank)} ELSE ${stretchSql(x, curve, -1, curve.knots.length - 1)} END`;

function controlSql<Amount>(
  { column: name, levels }: ControlColumn,
  { column, number }: Readers<Amount>,
): string {
  if (!levels) return number(name);
  const cases = levels.map(
    (spellings, level) => `WHEN ${isIn(asText(column(name)), spellings.map(literal))} THEN ${double(level)}`,
  );
  return `CASE ${cases.join(" ")} END`;
}

const logisticSql = (logOdds: string) => `(${double(1)} / (${double(1)} + exp(-(${logOdds}))))`;
const fractionSql = (value: string) => `(${value} - floor(${value}))`;

/** Fields for the two predictors, as `NAME_group` and `NAME_outcome`. Each list reads those before it. */
function modelFields(models: Models, values: readonly string[]): string[][] {
  const name = fittedName(models);
  const hat = (index: number) => `${name}_hat${index}`;
  const predictorSql = ({ intercept, curves, products }: Predictor) =>
    [
      double(intercept),
      ...curves.map((curve, control) => curveSql(values[control] ?? "", curve)),
      ...[...groupBy(products, ([first]) => first)].map(
        ([first, alike]) =>
          `${hat(first)} * (${alike.map(([, second, coefficient]) => `${double(coefficient)} * ${hat(second)}`).join(" + ")})`,
      ),
    ].join(" + ");
  return [
    models.positions.map(
      (curve, control) => `${curveSql(values[control] ?? "", curve)} AS ${name}_at${control}`,
    ),
    // This is max(0, 1 − |position − at|), in arithmetic that is several times quicker than `greatest`.
    models.hats.map(([control, at], index) => {
      const distance = (from: number) => `abs(${name}_at${control} - ${double(from)})`;
      return `(${distance(at - 1)} + ${distance(at + 1)}) * ${double(0.5)} - ${distance(at)} AS ${hat(index)}`;
    }),
    [`${predictorSql(models.group)} AS ${name}_group`, `${predictorSql(models.outcome)} AS ${name}_outcome`],
  ];
}

function expectedSql(models: Models): string {
  const [name, { rate }] = [fittedName(models), models];
  if (!rate) return `${name}_outcome`;
  const inReference = logisticSql(`${name}_outcome`);
  const inGroup = logisticSql(`${name}_outcome + ${double(rate.effect)}`);
  return `(${inReference} + ${logisticSql(`${name}_group`)} * (${inGroup} - ${inReference} - ${double(rate.gap)}))`;
}

/** −1 for a row of the group, and 1 for a row of the reference. */
function signSql<Amount>(isGroup: boolean | ControlColumn, readers: Readers<Amount>): string {
  if (typeof isGroup === "boolean") return double(isGroup ? -1 : 1);
  return `CASE WHEN ${controlSql(isGroup, readers)} IS NULL THEN ${double(1)} ELSE ${double(-1)} END`;
}

/** The fields that end in the formula's own, as lists of which each reads those before it. */
export function fittedFields<Amount>(formula: FittedFormula<Amount>, readers: Readers<Amount>): string[][] {
  const controls = controlsOf(formula);
  const values = controls.map(fittedName);
  const read = controls.map((control) => `${controlSql(control, readers)} AS ${fittedName(control)}`);
  const name = fittedName(formula);
  if (formula.kind === "pattern") {
    const parts = values.flatMap((value, control) =>
      patternFactors(control).map((factor) =>
        fractionSql(`coalesce(${value}, ${double(PATTERN_BLANK)}) * ${double(factor)}`),
      ),
    );
    return [
      read,
      [`(${parts.join(" + ")}) * ${double(PATTERN_MIX)} AS ${name}_mixed`],
      [`floor(${fractionSql(`${name}_mixed`)} * ${double(formula.buckets)}) AS ${name}`],
    ];
  }
  const { models } = formula;
  const given = (measure: Amount | string | null, otherwise: number) =>
    measure === null ? double(otherwise) : readers.number(measure);
  const own =
    formula.kind === "residual"
      ? `${given(formula.amount, 0)} - ${expectedSql(models)}`
      : `${given(formula.weight, 1)} * ${logisticSql(`${signSql(formula.isGroup, readers)} * ${fittedName(models)}_group`)}`;
  return [read, ...modelFields(models, values), [`${own} AS ${name}`]];
}
