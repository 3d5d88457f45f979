import { InputError } from "./input-error.js";
import { mention, msg, type Wording } from "./message.js";
import { findColumn, requireColumn, unknownColumn } from "./names.js";
import { quote } from "./phrases.js";

type Value = string | number | boolean;

/** A number, a date such as `"2025-10-01"`, or a percentile of the column such as `"p97"`. */
type Cutoff = number | string;

/** The object form of a condition. It takes at most one key besides `column`, or both `equals` and `notEquals`. */
export interface ConditionObject {
  readonly column: string;
  readonly equals?: Value | readonly Value[];
  readonly notEquals?: Value | readonly Value[];
  readonly atLeast?: Cutoff;
  readonly above?: Cutoff;
  readonly atMost?: Cutoff;
  readonly below?: Cutoff;
}

/**
 * What counts as "yes": `hired`, `risk=Medium,High`, `risk!=Low`, `decile>=5`, `risk>p97`, or an object.
 * `risk=Medium,High!=Low` lists the noes too, and any other value is then an error.
 */
export type Condition = string | ConditionObject;

export const COMPARISONS = { atLeast: ">=", above: ">", atMost: "<=", below: "<" } as const;
export type Operator = (typeof COMPARISONS)[keyof typeof COMPARISONS];

interface OnColumn {
  readonly column: string;
  /** The condition as the user wrote it. */
  readonly text: string;
}

export interface ValueList {
  readonly values: readonly string[];
  /** The list before it was split at commas, since a value may hold a comma itself. */
  readonly unsplit: string | null;
}

export interface ValuesCondition extends OnColumn, ValueList {
  readonly kind: "values";
  readonly negated: boolean;
  /** Every value that means no, where the user listed them. */
  readonly noes?: ValueList;
}

export type ParsedCondition =
  | (OnColumn & { readonly kind: "bare" })
  | ValuesCondition
  | (OnColumn & { readonly kind: "compare"; readonly operator: Operator; readonly cutoff: number })
  | (OnColumn & { readonly kind: "date"; readonly operator: Operator; readonly cutoff: string })
  | (OnColumn & { readonly kind: "percentile"; readonly operator: Operator; readonly percentile: number });

export const OPPOSITES = { ">=": "<", ">": "<=", "<=": ">", "<": ">=" } as const;

/** A real day as 2025-10-01, or a month as 2025-10. */
export function isIsoDate(text: string): boolean {
  return /^\d{4}-\d\d(-\d\d)?$/.test(text) && new Date(text).toJSON()?.startsWith(text) === true;
}

const OPERATORS = /!=|>=|<=|==|=|>|</g;
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** Reads a condition against the real column names, which may hold operators themselves. */
export function parseCondition(
  condition: Condition,
  columns: readonly string[],
  flag: Wording,
): ParsedCondition {
  if (typeof condition !== "string") return parseObject(condition, columns, flag);
  const found = locate(condition, columns);
  if (!found) throw unknownColumn(condition.split(OPERATORS)[0] || condition, columns, flag);
  const { column, operator, rest } = found;
  const base = { column, text: condition };
  if (operator === null) return { kind: "bare", ...base };
  if (!["=", "==", "!="].includes(operator)) return comparison(base, operator as Operator, rest, flag);
  const listAfter = (sign: string, unsplit: string): ValueList => {
    const values = unsplit.split(",").filter((value) => value.trim() !== "");
    if (values.length === 0)
      throw new InputError(
        msg`${mention(flag)} ${quote(condition)} names no value. Put one after "${sign}".`,
      );
    return { values, unsplit };
  };
  const negated = operator === "!=";
  const [, own = rest, noes] = (negated ? null : /^(.+?)!=(.*)$/s.exec(rest)) ?? [];
  return {
    kind: "values",
    ...base,
    negated,
    ...listAfter(operator, own),
    ...(noes !== undefined && { noes: listAfter("!=", noes) }),
  };
}

/** The column among `columns` that a condition or plain name refers to, if any. */
export function columnOf(condition: Condition, columns: readonly string[]): string | undefined {
  return typeof condition === "string"
    ? locate(condition, columns)?.column
    : findColumn(condition.column, columns);
}

/** Every name that a condition's column could have. A name may itself hold an operator. */
export function possibleColumns(condition: Condition): string[] {
  if (typeof condition !== "string") return [condition.column];
  return [
    condition,
    ...[...condition.matchAll(OPERATORS)].map(({ index }) => condition.slice(0, index).trim()),
  ];
}

export function conditionText(condition: Condition): string {
  if (typeof condition === "string") return condition;
  const signs: Record<string, string> = { equals: "=", notEquals: "!=", ...COMPARISONS };
  const tests = Object.entries(signs).flatMap(([key, sign]) => {
    const value = condition[key as keyof ConditionObject];
    return value === undefined ? [] : `${sign}${value}`;
  });
  return condition.column + tests.join("");
}

function locate(text: string, columns: readonly string[]) {
  const whole = findColumn(text, columns);
  if (whole !== undefined) return { column: whole, operator: null, rest: "" };
  for (const { 0: operator, index } of [...text.matchAll(OPERATORS)].reverse()) {
    const column = findColumn(text.slice(0, index), columns);
    if (column !== undefined) return { column, operator, rest: text.slice(index + operator.length) };
  }
  return undefined;
}

function parseObject(condition: ConditionObject, columns: readonly string[], flag: Wording): ParsedCondition {
  const { column, ...tests } = condition;
  const base = { column: requireColumn(column, columns, flag), text: conditionText(condition) };
  const [test, second, third] = Object.entries(tests).filter(([, value]) => value !== undefined);
  const listOf = (value: Value | readonly Value[]) => ({ values: [value].flat().map(String), unsplit: null });
  if (tests.equals !== undefined && tests.notEquals !== undefined && !third)
    return {
      kind: "values",
      ...base,
      negated: false,
      ...listOf(tests.equals),
      noes: listOf(tests.notEquals),
    };
  if (second)
    throw new InputError(
      msg`${mention(flag)}: a condition takes one test, not ${test?.[0]} and ${second[0]}.`,
    );
  if (!test) return { kind: "bare", ...base };
  const [key, value] = test;
  if (key === "equals" || key === "notEquals")
    return { kind: "values", ...base, negated: key === "notEquals", ...listOf(value) };
  return comparison(base, COMPARISONS[key as keyof typeof COMPARISONS], String(value), flag);
}

function comparison(base: OnColumn, operator: Operator, written: string, flag: Wording): ParsedCondition {
  const text = written.trim();
  if (isIsoDate(text)) return { kind: "date", ...base, operator, cutoff: text };
  const percentile = /^p(\d+(\.\d+)?)$/i.exec(text)?.[1];
  if (percentile !== undefined && Number(percentile) <= 100) {
    return { kind: "percentile", ...base, operator, percentile: Number(percentile) };
  }
  const digits = text.replace(/ ?%$/, "e-2");
  const cutoff = Number(digits);
  if (NUMBER.test(digits) && Number.isFinite(cutoff)) return { kind: "compare", ...base, operator, cutoff };
  throw new InputError(
    msg`${mention(flag)} ${quote(base.text)}: "${operator}" needs a number such as 0.5, a date such as 2025-10-01, or a percentile from p0 to p100.`,
  );
}
