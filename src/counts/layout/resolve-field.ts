// From one option's value to a field.

import type { Spec } from "../../spec/commands/audit.js";
import type { Condition } from "../../spec/condition.js";
import { isIsoDate, parseCondition } from "../../spec/condition.js";
import { InputError } from "../../spec/input-error.js";
import { mention, msg, plainText, type Wording } from "../../spec/message.js";
import { findColumn, requireColumn } from "../../spec/names.js";
import { quote } from "../../spec/phrases.js";
import type { NumericColumn } from "../passes/histogram.js";
import { percentileOf } from "../passes/percentiles.js";
import type { Field } from "./layout.js";
import { raterNames } from "./raters.js";
import { ROLES } from "./roles.js";

export type NumbersOf = (column: string) => Promise<NumericColumn>;

export interface FieldResolver {
  readonly columns: readonly string[];
  readonly numbersOf: NumbersOf;
  /** A bare column holds names if `named`, and otherwise yes and no. */
  field(condition: Condition, flag: string, named: boolean): Promise<Field>;
}

export function fieldResolver(
  columns: readonly string[],
  settings: Partial<Spec>,
  numbersOf: NumbersOf,
): FieldResolver {
  const bands = parseBands(settings.bands ?? [], columns);
  const merges = mergesOf(settings, columns);
  const order = settings.dateOrder && { order: settings.dateOrder };
  function category({ column, text, flag }: Field): Field {
    const edges = bands.get(column);
    if (!edges)
      return {
        kind: "categories",
        column,
        text,
        flag,
        ...(merges.has(column) && { merges: merges.get(column) }),
      };
    if (edges.every((edge) => typeof edge === "number"))
      return { kind: "bands", column, text, flag, edges, single: false };
    return { kind: "dates", column, text, flag, edges: edges.map(String), ...order };
  }
  return {
    columns,
    numbersOf,
    async field(condition, flag, named) {
      const resolved = await resolveField(condition, flag, columns, numbersOf);
      if (resolved.kind === "date") return { ...resolved, ...order };
      if (resolved.kind === "values" && resolved.values.every((value) => isIsoDate(value.trim())))
        return { ...resolved, byDate: true, ...order };
      return named && resolved.kind === "yes-no" ? category(resolved) : resolved;
    },
  };
}

/** A bare column comes back as a yes/no field. */
export async function resolveField(
  condition: Condition,
  origin: Wording,
  columns: readonly string[],
  numbersOf: NumbersOf,
): Promise<Field> {
  const flag = plainText(origin);
  const parsed = parseCondition(condition, columns, origin);
  if (parsed.kind === "bare") return { ...parsed, kind: "yes-no", flag };
  if (parsed.kind !== "percentile") return { ...parsed, flag };
  const { column, text, operator, percentile } = parsed;
  const cutoff = await percentileOf(await numbersOf(column), percentile);
  if (cutoff === null)
    throw new InputError(
      msg`${mention(origin)} ${quote(text)}: column ${quote(column)} holds no numbers, so it has no percentile.`,
    );
  return { kind: "compare", column, text, operator, cutoff, flag };
}

/**
 * The values to join in each column. A guess and its true column name the same things, so a merge of only one of them
 * serves both, even where the data lack the true column.
 */
export function mergesOf(
  settings: Partial<Spec>,
  columns: readonly string[],
): Map<string, (readonly string[])[]> {
  const pairs = [ROLES.group, ROLES.given].flatMap((rule) => {
    const [written, truth] = [settings[rule.guess], rule.trueCondition(settings)];
    const guess = typeof written === "string" ? findColumn(written, columns) : undefined;
    if (guess === undefined || typeof truth !== "string") return [];
    const column = findColumn(truth, columns);
    if (column !== undefined) return [[guess, column]];
    return /[=<>]/.test(truth)
      ? []
      : [[guess, ...raterNames(truth).map((name) => findColumn(name, columns) ?? name)]];
  });
  const merges = parseMerges(settings.merge ?? [], [...new Set([...columns, ...pairs.flat()])]);
  for (const pair of pairs) {
    const [only, other] = pair.flatMap((column) => (merges.has(column) ? [merges.get(column)] : []));
    if (only && !other) for (const column of pair) merges.set(column, only);
  }
  return new Map([...merges].filter(([column]) => columns.includes(column)));
}

function parseMerges(
  entries: readonly string[],
  columns: readonly string[],
): Map<string, (readonly string[])[]> {
  const merges = new Map<string, (readonly string[])[]>();
  for (const entry of entries) {
    const parsed = parseCondition(entry, columns, "--merge");
    if (parsed.kind !== "values" || parsed.negated || parsed.values.length < 2)
      throw new InputError(
        msg`--merge ${quote(entry)} must be a column and two or more of its values, as in race=Black,African-American`,
      );
    merges.set(parsed.column, [...(merges.get(parsed.column) ?? []), parsed.values]);
  }
  return merges;
}

export function parseBands(
  entries: readonly string[],
  columns: readonly string[],
): Map<string, (number | string)[]> {
  const bands = new Map<string, (number | string)[]>();
  for (const entry of entries) {
    const [, name, list = ""] = /^(.*)=([^=]*)$/s.exec(entry) ?? [];
    const texts = list.split(",").map((edge) => edge.trim());
    const areDates = texts.every(isIsoDate);
    const edges = texts.map((edge) => (areDates ? edge : edge === "" ? Number.NaN : Number(edge)));
    if (name === undefined || !(areDates || edges.every(Number.isFinite))) {
      throw new InputError(
        msg`--bands ${quote(entry)} must be a column and its edges, as in age=25,45 or day=2025-01-01,2025-07-01`,
      );
    }
    const column = requireColumn(name, columns, "--bands");
    if (bands.has(column)) throw new InputError(msg`--bands is given twice for ${quote(column)}. Keep one.`);
    bands.set(column, ascending(edges, "--bands"));
  }
  return bands;
}

export function ascending<T extends number | string>(edges: readonly T[], flag: string): T[] {
  if (edges.some((edge, index) => index > 0 && edge <= (edges[index - 1] ?? edge))) {
    throw new InputError(msg`${mention(flag)} needs its edges in rising order, not ${edges.join(",")}.`);
  }
  return [...edges];
}
