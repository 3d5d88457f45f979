// The one GROUP BY behind an audit. All attributes and models share it, so that the rows are read once.

import { InputError } from "../../spec/input-error.js";
import { mention, msg, type Wording } from "../../spec/message.js";
import { byCodePoint } from "../../spec/names.js";
import { counted, listOf, quote, thousands } from "../../spec/phrases.js";
import type { Measure, NumericMeasure } from "../query/formula.js";
import { BUCKETS, NUMERIC_MEASURES } from "../query/formula.js";
import type { RawValue } from "../query/source.js";
import {
  type Key,
  MAX_CELLS,
  type RawTable,
  type Source,
  type TallyRequest,
  TooMany,
} from "../query/source.js";
import {
  clusterFormula,
  type Field,
  fieldsOf,
  keyOf,
  type Layout,
  probabilitiesIn,
  ratingIn,
} from "./layout.js";

/** The most groups of one attribute, and the most strata or classes of one column. */
export const MAX_CATEGORIES = 1000;

/** The most distinct texts of a column before cleaning. This looser limit lets an id column be refused early. */
const MAX_SPELLINGS: Readonly<Record<Field["kind"], number>> = {
  categories: 4 * MAX_CATEGORIES,
  values: 100_000,
  "yes-no": 1000,
  compare: 1000,
  bands: 1000,
  date: 100_000,
  dates: 100_000,
  cluster: BUCKETS + 1,
  probabilities: MAX_CELLS,
};

export type ValidKey = Key & { readonly kind: "valid" };

/** The keys that check the columns which are summed rather than grouped by. */
export function validKeysOf({ count, weight, outcome, predicted, actual }: Layout): ValidKey[] {
  const rules = [
    [count, "count"],
    [weight, "weight"],
    ...[outcome, ...predicted, actual].map((column) => [column, "number"] as const),
  ] as const;
  return rules.flatMap(([column, rule]) => (column === null ? [] : [{ kind: "valid", column, rule }]));
}

export function indexOfKey(keys: readonly Key[], key: Key): number {
  const id = JSON.stringify(key);
  return keys.findIndex((other) => other.kind === key.kind && JSON.stringify(other) === id);
}

/** The measures that are summed for a numeric model. With a baseline, each is the row's change from that model. */
export function numericMeasures(
  { actual }: Layout,
  predicted: string,
  baseline?: string,
): Map<NumericMeasure, Measure> {
  const kinds = actual === null ? NUMERIC_MEASURES.slice(0, 1) : NUMERIC_MEASURES;
  return new Map(
    kinds.map((kind) => [
      kind,
      kind === "prediction" && baseline === undefined
        ? predicted
        : { kind, predicted, actual: kind === "prediction" ? null : actual, baseline },
    ]),
  );
}

/** Each row's change from the first numeric model to each other. Two always have it, so that saved counts can be compared. */
export function changeMeasures(layout: Layout): Map<string, Map<NumericMeasure, Measure>> {
  const [baseline, ...others] = layout.predicted;
  const compared = others.length === 1 || layout.paired === true ? others : [];
  return new Map(compared.map((predicted) => [predicted, numericMeasures(layout, predicted, baseline)]));
}

/** The measures that are summed, in the order of `Tally.moments`. */
export function summedMeasures(layout: Layout): Measure[] {
  const models = [
    ...layout.predicted.map((column) => numericMeasures(layout, column)),
    ...changeMeasures(layout).values(),
  ];
  return [
    ...[layout.score?.column, layout.outcome].filter((column) => typeof column === "string"),
    ...models.flatMap((measures) => [...measures.values()]),
    ...[ratingIn(layout) ?? []].flat(),
  ];
}

/** The measures whose extremes a count file keeps: those that are summed, and then the clusters' hash. */
export function keptMeasures(layout: Layout): Measure[] {
  const hash: Measure[] = layout.cluster ? [clusterFormula(layout.cluster, "hash")] : [];
  return [...summedMeasures(layout), ...hash];
}

/** The measures in the order of `RawCell.extremes`. Those after `keptMeasures` serve only to find doubtful numbers. */
export function rangedMeasures(layout: Layout): Measure[] {
  const kept = keptMeasures(layout);
  const cut = fieldsOf(layout)
    .filter(({ kind }) => kind === "compare" || kind === "bands")
    .map(({ column }) => column);
  return [
    ...kept,
    ...new Set(
      [...cut, layout.actual].filter((column) => column !== null).filter((column) => !kept.includes(column)),
    ),
  ];
}

export function requestFor(layout: Layout, extraKeys: readonly Key[] = []): TallyRequest {
  const measured = rangedMeasures(layout);
  const forms = measured
    .filter((measure) => typeof measure === "string")
    .map((column): Key => ({ kind: "form", column }));
  const wanted = [...fieldsOf(layout).map(keyOf), ...validKeysOf(layout), ...forms, ...extraKeys];
  const keys = wanted.filter((key, index) => indexOfKey(wanted, key) === index);
  const maxValues: Record<number, number> = {};
  for (const field of fieldsOf(layout)) {
    const index = indexOfKey(keys, keyOf(field));
    const most = MAX_SPELLINGS[field.kind] + (field.kind === "bands" ? 2 * field.edges.length : 0);
    maxValues[index] = Math.min(most, maxValues[index] ?? most);
  }
  return {
    keys,
    count: layout.count ?? undefined,
    weight: layout.weight ?? undefined,
    moments: summedMeasures(layout),
    products: probabilitiesIn(layout),
    extremes: measured,
    maxValues,
  };
}

/**
 * Counts the rows by the layout's keys and `extraKeys`. Too many cells or values are an `InputError` that names the
 * likely cause. But if the last extra key has over `mostExtraValues` values, `TooMany` is thrown for the caller to explain.
 */
export async function tallyLayout(
  source: Source,
  layout: Layout,
  extraKeys: readonly Key[] = [],
  mostExtraValues?: number,
): Promise<RawTable> {
  const plain = requestFor(layout, extraKeys);
  const limited = mostExtraValues === undefined ? -1 : plain.keys.length - 1;
  const request =
    limited < 0 ? plain : { ...plain, maxValues: { [limited]: mostExtraValues ?? 0, ...plain.maxValues } };
  try {
    return await withDates(await source.tally(request), layout);
  } catch (error) {
    if (!(error instanceof TooMany)) throw error;
    const fields = fieldsOf(layout).filter(
      (field) => indexOfKey(request.keys, keyOf(field)) === error.keyIndex,
    );
    const field = fields.find(({ kind }) => kind !== "values") ?? fields[0];
    if (field) throw tooManyValues(field);
    if (limited >= 0) throw error;
    const columns = [...new Set(request.keys.map(({ column }) => quote(column)))];
    throw new InputError(
      `Together, ${listOf(columns)} split the rows into over ${counted(MAX_CELLS, "cell")}. ` +
        "Is one of them an id or free text? If not, audit fewer attributes or models in one run.",
    );
  }
}

/** The date library is loaded only where there are dates. */
async function withDates(table: RawTable, layout: Layout): Promise<RawTable> {
  const dates = new Map<string, ReadonlyMap<RawValue, string>>();
  for (const field of fieldsOf(layout)) {
    const key = keyOf(field);
    if (key.kind !== "day" || dates.has(key.column)) continue;
    const index = indexOfKey(table.keys, key);
    const texts = [...new Set(table.cells.map(({ values }) => values[index]))].filter(
      (raw) => typeof raw === "string",
    );
    const { calendarDates } = await import("../../reading/dates.js");
    dates.set(key.column, calendarDates(key.column, texts.sort(byCodePoint), field.order));
  }
  return dates.size > 0 ? { ...table, dates } : table;
}

export function tooManyValues({ kind, column, flag }: Field): InputError {
  const most = MAX_SPELLINGS[kind];
  const bands = msg`If it is a number, cut it into bands at edges of your choice: --bands ${column}=EDGE,EDGE`;
  const cut = msg`If it is a score, say where yes starts: ${mention(flag)} "${column}>=NUMBER"`;
  const causes: Partial<Record<Field["kind"], Wording>> = {
    categories:
      flag === "--group"
        ? msg`values: is it really a group? ${bands}. If it is a probability, name it with --group-probability GROUP=${column}`
        : msg`values: is it really a category? ${bands}`,
    dates: "values that are not plain dates. If it counts seconds, write it as 2025-03-14T09:30:00.",
    "yes-no": msg`values, so it is no yes/no column. ${cut}`,
    compare: msg`values that are not numbers. Is it the right column? If its numbers are misread, set --decimal.`,
  };
  const cause =
    causes[kind === "bands" ? "compare" : kind === "date" ? "dates" : kind] ??
    "values: is it an id or free text? Compare a column with fewer values.";
  return new InputError(
    msg`Column ${quote(column)} has over ${thousands(kind === "categories" ? MAX_CATEGORIES : most)} ${cause}`,
  );
}
