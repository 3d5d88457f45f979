// The one GROUP BY behind an audit. All attributes and models share it, so that the rows are read once.
import { InputError } from "../../spec/input-error.js";
import { counted, listOf, quote, thousands } from "../../spec/phrases.js";
import {
  type Key,
  MAX_CELLS,
  type RawTable,
  type Source,
  type TallyRequest,
  TooMany,
} from "../query/source.js";
import { type Field, fieldsOf, keyOf, type Layout } from "./layout.js";

/** The most groups of one attribute, and the most strata or classes of one column. */
export const MAX_CATEGORIES = 1000;

/** Raw spellings are limited too, more loosely, so that an id column is refused before it is counted. */
const MAX_SPELLINGS = { categories: 4 * MAX_CATEGORIES, values: 100_000, "yes-no": 1000, compare: 1000 };

export type ValidKey = Key & { readonly kind: "valid" };

/** The keys that check the columns which are summed rather than grouped by. */
export function validKeysOf({ count, weight, outcome }: Layout): ValidKey[] {
  const rules = [
    [count, "count"],
    [weight, "weight"],
    [outcome, "number"],
  ] as const;
  return rules.flatMap(([column, rule]) => (column === null ? [] : [{ kind: "valid", column, rule }]));
}

export function indexOfKey(keys: readonly Key[], key: Key): number {
  const id = JSON.stringify(key);
  return keys.findIndex((other) => other.kind === key.kind && JSON.stringify(other) === id);
}

/** The columns with moments, in their order there. */
export function summedColumns({ score, outcome }: Layout): string[] {
  return [score?.column, outcome].filter((column) => typeof column === "string");
}

/** The columns that are read as measurements, in their order among the extremes. */
export function measuredColumns(layout: Layout): string[] {
  const summed = summedColumns(layout);
  const cut = fieldsOf(layout)
    .filter(({ kind }) => kind === "compare" || kind === "bands")
    .map(({ column }) => column);
  return [...summed, ...new Set(cut.filter((column) => !summed.includes(column)))];
}

export function requestFor(layout: Layout, extraKeys: readonly Key[] = []): TallyRequest {
  const measured = measuredColumns(layout);
  const forms = measured.map((column): Key => ({ kind: "form", column }));
  const wanted = [...fieldsOf(layout).map(keyOf), ...validKeysOf(layout), ...forms, ...extraKeys];
  const keys = wanted.filter((key, index) => indexOfKey(wanted, key) === index);
  const maxValues: Record<number, number> = {};
  for (const field of fieldsOf(layout)) {
    const index = indexOfKey(keys, keyOf(field));
    const most =
      field.kind === "bands" ? MAX_SPELLINGS.compare + 2 * field.edges.length : MAX_SPELLINGS[field.kind];
    maxValues[index] = Math.min(most, maxValues[index] ?? most);
  }
  return {
    keys,
    count: layout.count ?? undefined,
    weight: layout.weight ?? undefined,
    moments: summedColumns(layout),
    extremes: measured,
    maxValues,
  };
}

/**
 * Counts the rows by the layout's keys and `extraKeys`. Past a limit, the error names the likely cause;
 * but past `mostExtraValues` of the last extra key, it is a plain `TooMany`.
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
    return await source.tally(request);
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

export function tooManyValues({ kind, column, flag }: Field): InputError {
  const most = kind === "bands" ? MAX_SPELLINGS.compare : MAX_SPELLINGS[kind];
  const bands = `If it is a number, cut it into bands: --bands ${column}=25,45`;
  const cause = {
    categories: `values: is it really a ${flag === "--group" ? "group" : "category"}? ${bands}`,
    values: "values: is it an id or free text? Compare a column with fewer values.",
    "yes-no": `values, so it is no yes/no column. If it is a score, say where yes starts: ${flag} "${column}>=0.5"`,
    compare:
      "values that are not numbers. Is it the right column? If its numbers are misread, set --decimal.",
  }[kind === "bands" ? "compare" : kind];
  return new InputError(
    `Column ${quote(column)} has over ${thousands(kind === "categories" ? MAX_CATEGORIES : most)} ${cause}`,
  );
}
