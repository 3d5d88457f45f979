// From the user's options to a layout: names are matched to columns, and percentiles become numbers.

import type { ValueSettings } from "../../reading/values.js";
import type { Spec } from "../../spec/commands/audit.js";
import { type Condition, columnOf, conditionText, parseCondition } from "../../spec/condition.js";
import { InputError } from "../../spec/input-error.js";
import { requireColumn } from "../../spec/names.js";
import { flagOf } from "../../spec/option.js";
import { quote } from "../../spec/phrases.js";
import { readCells } from "../clean/read-cells.js";
import type { NumericColumn } from "../passes/histogram.js";
import { percentileOf } from "../passes/percentiles.js";
import type { Filter, Source } from "../query/source.js";
import type { ProxiedVariable } from "./layout.js";
import { type Field, keyOf, type Layout, NO_FIELDS } from "./layout.js";
import { indexOfKey, tallyLayout } from "./request.js";
import { ROLE_NAMES, ROLES } from "./roles.js";

export type LayoutSettings = Partial<Spec> &
  ValueSettings & {
    /** The column of dates that `trend` cuts into periods. */
    readonly date?: string;
    /** The two predictions, or the two numeric models, are compared row by row, the baseline first. */
    readonly paired?: boolean;
  };
type NumbersOf = (column: string) => Promise<NumericColumn>;

/** Without `scoreBands`, the score has one band. */
export async function resolveLayout(source: Source, settings: LayoutSettings): Promise<Layout> {
  const { columns } = source;
  const named = (name: string | undefined, flag: string) =>
    name === undefined ? null : requireColumn(name, columns, flag);
  const bands = parseBands(settings.bands ?? [], columns);
  const count = named(settings.count, "--count");
  const score = named(settings.score, "--score");
  const category = (column: string, text: string, flag: string): Field => {
    const edges = bands.get(column);
    return edges
      ? { kind: "bands", column, text, flag, edges, single: false }
      : { kind: "categories", column, text, flag };
  };

  const where: Field[] = [];
  for (const condition of settings.where ?? []) {
    const allRows: NumbersOf = async (column) => ({ source, column, filters: [], count: count ?? undefined });
    where.push(await resolveField(condition, "--where", columns, allRows));
  }
  const keptRows = (column: string) => numbersIn(source, { where, count }, column, settings);
  const field = async (condition: Condition, flag: string, named: boolean) => {
    const resolved = await resolveField(condition, flag, columns, keptRows);
    if (named && resolved.kind === "yes-no") return category(resolved.column, resolved.text, flag);
    if (settings.classes && named && !flag.startsWith("--given")) {
      throw new InputError(
        `With --classes, ${flag} names a column of classes, not the condition ${quote(resolved.text)}.`,
      );
    }
    return resolved;
  };
  const each = async (conditions: readonly Condition[], flag: string, named: boolean) => {
    const fields: Field[] = [];
    for (const condition of conditions) fields.push(await field(condition, flag, named));
    return fields;
  };

  const classes = settings.classes === true;
  const groups = (settings.group ?? []).map((name) =>
    category(requireColumn(name, columns, "--group"), name, "--group"),
  );
  const predictions = await each(settings.prediction ?? [], "--prediction", classes);
  if (score !== null && settings.threshold !== undefined) {
    const { threshold: cutoff } = settings;
    const operator = settings.scoreDirection === "low" ? "<=" : ">=";
    predictions.push({
      kind: "compare",
      column: score,
      text: `${score}${operator}${cutoff}`,
      flag: "--threshold",
      operator,
      cutoff,
    });
  }

  const proxies: ProxiedVariable[] = [];
  let exact: LayoutSettings = settings;
  for (const role of ROLE_NAMES) {
    const { guess: option, trueCondition, holdsNames, withoutTruth } = ROLES[role];
    const [written, truth] = [settings[option], trueCondition(settings)];
    if (written === undefined) continue;
    const inData = truth !== undefined && (!settings.validation || columnOf(truth, columns) !== undefined);
    const guess = await field(
      written,
      flagOf(option),
      holdsNames(settings, truth === undefined || isBare(truth, columns)),
    );
    proxies.push({
      role,
      guess,
      truth: inData ? await field(truth, `--${role}`, isNamed(guess)) : null,
      truthText: truth === undefined ? null : conditionText(truth),
    });
    exact = withoutTruth(exact);
  }

  const layout: Layout = {
    groups,
    predictions,
    label: exact.label === undefined ? null : await field(exact.label, "--label", classes),
    given: await each(exact.given ?? [], "--given", true),
    proxies,
    where,
    score:
      score === null
        ? null
        : {
            kind: "bands",
            column: score,
            text: score,
            flag: "--score",
            edges: ascending(settings.scoreBands ?? [], "--score-bands"),
            single: false,
          },
    outcome: named(settings.outcome, "--outcome"),
    count,
    weight: named(settings.weight, "--weight"),
  };
  checkFields(layout, [...bands.keys()]);
  return layout;
}

/** The field's values are names, not yes and no. */
export function isNamed({ kind }: Field): boolean {
  return kind === "categories" || kind === "bands";
}

function isBare(condition: Condition, columns: readonly string[]): boolean {
  if (typeof condition !== "string") return conditionText(condition) === condition.column;
  return columnOf(condition, columns) === undefined
    ? !/[=<>]/.test(condition)
    : parseCondition(condition, columns, "").kind === "bare";
}

/** A bare column comes back as a yes/no field. */
export async function resolveField(
  condition: Condition,
  flag: string,
  columns: readonly string[],
  numbersOf: NumbersOf,
): Promise<Field> {
  const parsed = parseCondition(condition, columns, flag);
  if (parsed.kind === "bare") return { ...parsed, kind: "yes-no", flag };
  if (parsed.kind !== "percentile") return { ...parsed, flag };
  const { column, text, operator, percentile } = parsed;
  const cutoff = await percentileOf(await numbersOf(column), percentile);
  if (cutoff === null)
    throw new InputError(
      `${flag} ${quote(text)}: column ${quote(column)} holds no numbers, so it has no percentile.`,
    );
  return { kind: "compare", column, text, operator, cutoff, flag };
}

/** A column's numbers in the rows that `where` keeps. With a `where`, this takes a pass to learn its spellings. */
export async function numbersIn(
  source: Source,
  { where, count }: Pick<Layout, "where" | "count">,
  column: string,
  settings: LayoutSettings,
): Promise<NumericColumn> {
  let filters: Filter[] = [];
  if (where.length > 0) {
    const layout = { ...NO_FIELDS, where };
    const { keys, cells } = readCells(layout, await tallyLayout(source, layout), settings);
    filters = where.map(keyOf).map((key) => {
      const index = indexOfKey(keys, key);
      return { key, values: [...new Set(cells.map(({ raw }) => raw.values[index] ?? null))] };
    });
  }
  return { source, column, filters, count: count ?? undefined };
}

function parseBands(entries: readonly string[], columns: readonly string[]): Map<string, number[]> {
  const bands = new Map<string, number[]>();
  for (const entry of entries) {
    const [, name, list = ""] = /^(.*)=([^=]*)$/s.exec(entry) ?? [];
    const edges = list.split(",").map((edge) => (edge.trim() === "" ? Number.NaN : Number(edge)));
    if (name === undefined || !edges.every(Number.isFinite)) {
      throw new InputError(`--bands ${quote(entry)} must be a column and its edges, as in age=25,45`);
    }
    const column = requireColumn(name, columns, "--bands");
    if (bands.has(column)) throw new InputError(`--bands is given twice for ${quote(column)}. Keep one.`);
    bands.set(column, ascending(edges, "--bands"));
  }
  return bands;
}

function ascending(edges: readonly number[], flag: string): number[] {
  if (edges.some((edge, index) => edge <= (edges[index - 1] ?? -Infinity))) {
    throw new InputError(`${flag} needs its edges in rising order, not ${edges.join(",")}.`);
  }
  return [...edges];
}

function checkFields({ groups, given, predictions, proxies }: Layout, banded: readonly string[]): void {
  const cut = [...groups, ...given, ...proxies.flatMap(({ guess, truth }) => [guess, truth])].flatMap(
    (field) => (field?.kind === "bands" ? [field.column] : []),
  );
  const unused = banded.find((column) => !cut.includes(column));
  if (unused !== undefined)
    throw new InputError(
      `--bands cuts ${quote(unused)}, which is no --group or --given column. Add it as one.`,
    );
  for (const [fields, nameOf] of [
    [groups, "column"],
    [predictions, "text"],
  ] as const) {
    const twice = fields.find(
      (field, index) => fields.findIndex((other) => other[nameOf] === field[nameOf]) < index,
    );
    if (twice) throw new InputError(`${twice.flag} ${quote(twice.text)} is given twice. Keep one.`);
  }
  for (const { role, guess, truth } of proxies) {
    if (truth?.text !== guess.text) continue;
    throw new InputError(
      `--${role} and ${guess.flag} are both ${quote(guess.text)}. Leave out --${role} if no row was checked.`,
    );
  }
}
