// Count files: the raw table with the options and the layout that it was counted under.

import * as z from "zod/mini";
import { COMPARISONS } from "../spec/condition.js";
import { InputError } from "../spec/input-error.js";
import { byCodePoint, fold } from "../spec/names.js";
import type { Notice } from "../spec/notice.js";
import { flagOf } from "../spec/option.js";
import { quote } from "../spec/phrases.js";
import { fieldsOf, type Layout } from "./layout.js";
import { requestFor, summedColumns } from "./request.js";
import { groupBy } from "./slice.js";
import type { InputDescription, Key, RawCell, RawTable } from "./source.js";
import { addCells } from "./source.js";

export const COUNTS_FORMAT = "fairbound-counts";

export interface SavedCounts {
  readonly format: typeof COUNTS_FORMAT;
  readonly formatVersion: 1;
  /** As the user wrote them. */
  readonly options: Readonly<Record<string, unknown>>;
  readonly layout: Layout;
  readonly table: RawTable;
  readonly inputs: readonly InputDescription[];
  readonly warnings: readonly Notice[];
}

/** The reading options that a count file keeps, since its values are cleaned each time that it is audited. */
export const VALUE_KEYS = ["missing", "alsoMissing", "accept"];

/** The options that decide what is counted. Any other can still be changed when the counts are audited. */
export const COUNTED_BY = [
  ...[
    "group",
    "bands",
    "prediction",
    "score",
    "threshold",
    "scoreDirection",
    "scoreBands",
    "label",
    "classes",
    "outcome",
    "given",
  ],
  ...["where", "count", "weight", "labelProxy", "givenProxy", ...VALUE_KEYS],
];

const isSaved = ({ kind }: Key) => kind !== "form";
const savedKeys = (layout: Layout) => requestFor(layout).keys.filter(isSaved);

/** The table as it is saved: in a fixed order, and without what only serves to find doubtful numbers. */
export function tableToSave({ keys, cells, malformed }: RawTable, layout: Layout): RawTable {
  const kept = ({ values }: RawCell) => values.filter((_, index) => keys[index] && isSaved(keys[index]));
  const ordered = cells.toSorted((one, other) =>
    byCodePoint(JSON.stringify(one.values), JSON.stringify(other.values)),
  );
  const merged = [...groupBy(ordered, (cell) => JSON.stringify(kept(cell))).values()].map((same) =>
    addCells(kept(same[0]), same),
  );
  return {
    keys: savedKeys(layout),
    cells: merged.map((cell) => ({
      ...cell,
      extremes: cell.extremes.slice(0, summedColumns(layout).length),
    })),
    malformed,
  };
}

function shape() {
  const amount = z.number().check(z.gte(0));
  const named = { column: z.string(), text: z.string(), flag: z.string() };
  const field = z.union([
    z.object({ ...named, kind: z.enum(["yes-no", "categories"]) }),
    z.object({
      ...named,
      kind: z.literal("values"),
      negated: z.boolean(),
      values: z.array(z.string()),
      unsplit: z.nullable(z.string()),
    }),
    z.object({ ...named, kind: z.literal("compare"), operator: z.enum(COMPARISONS), cutoff: z.number() }),
    z.object({ ...named, kind: z.literal("bands"), edges: z.array(z.number()), single: z.boolean() }),
  ]);
  const [name, optional, list] = [z.nullable(z.string()), z.nullable(field), z.array(field)];
  const moments = z.object({
    sum: z.number(),
    squares: amount,
    weightedSum: z.number(),
    weightedSquares: amount,
  });
  const cell = z.object({
    values: z.array(z.nullable(z.union([z.string(), z.number()]))),
    tally: z.object({
      rows: z.int().check(z.gte(0)),
      weight: amount,
      weightSquared: amount,
      heaviest: amount,
      moments: z.array(moments),
    }),
    extremes: z.array(z.nullable(z.object({ least: z.number(), greatest: z.number() }))),
  });
  const proxy = z.nullable(z.looseObject({ field, truth: optional }));
  return z.object({
    formatVersion: z.literal(1),
    options: z.looseObject({}),
    layout: z.object({
      groups: list,
      predictions: list,
      given: list,
      where: list,
      label: optional,
      score: optional,
      proxy,
      outcome: name,
      count: name,
      weight: name,
    }),
    table: z.object({ keys: z.array(z.looseObject({})), cells: z.array(cell), malformed: amount }),
    inputs: z.array(z.object({ name: z.string() })),
    warnings: z.array(z.object({ code: z.string(), message: z.string() })),
  });
}

export function parseSaved(text: string, name: string): SavedCounts {
  const refusal = (why: string) => new InputError(`The count file ${quote(name)} ${why}`);
  let saved: SavedCounts;
  try {
    saved = JSON.parse(text);
  } catch {
    throw refusal("is cut short or damaged. Count again.");
  }
  if (saved.formatVersion > 1) throw refusal("was written by a newer fairbound. Upgrade to read it.");
  const fits = ({ values, tally }: RawCell) =>
    values.length === saved.table.keys.length && tally.moments.length === summedColumns(saved.layout).length;
  const whole =
    shape().safeParse(saved).success &&
    sortedJson(savedKeys(saved.layout)) === sortedJson(saved.table.keys) &&
    saved.table.cells.every(fits);
  if (!whole) throw refusal("is not as fairbound wrote it. Count again.");
  return { ...saved, table: { ...saved.table, keys: savedKeys(saved.layout) } };
}

/** Databases and formatters reorder the keys of JSON objects. */
function sortedJson(value: unknown): string {
  return JSON.stringify(value, (_, item) =>
    item?.constructor === Object
      ? Object.fromEntries(Object.entries(item).sort(([one], [other]) => byCodePoint(one, other)))
      : item,
  );
}

/** Two writings of an option mean the same: one value is a list of one, and names match in any case. */
export function isSameOption(one: unknown, other: unknown): boolean {
  const plain = (value: unknown) => fold(sortedJson([value ?? []].flat().filter((item) => item !== false)));
  return plain(one) === plain(other);
}

/** Adds up tables that were counted under the same conditions. */
export function mergeSaved([first, ...others]: readonly [
  SavedCounts & { name: string },
  ...(SavedCounts & { name: string })[],
]): RawTable {
  for (const other of others) {
    const refusal = (how: string) =>
      new InputError(`${quote(first.name)} and ${quote(other.name)} cannot be merged: ${how}`);
    const key = COUNTED_BY.find((each) => !isSameOption(first.options[each], other.options[each]));
    if (key)
      throw refusal(`they were counted with a different ${flagOf(key)}. Count both with the same flags.`);
    const [own, theirs] = [fieldsOf(first.layout), fieldsOf(other.layout)];
    const field = own.find((each, index) => !isSameOption(each, theirs[index]));
    if (field?.flag === "--score")
      throw refusal("their score bands have different edges. Count both with the same --score-bands.");
    if (field || own.length !== theirs.length) {
      throw refusal(
        `${quote(field?.text ?? "the true column")} was cut or read differently in each. Give a number in place of any percentile, and count again.`,
      );
    }
  }
  const tables = [first, ...others].map(({ table }) => table);
  const alike = groupBy(
    tables.flatMap(({ cells }) => cells),
    ({ values }) => JSON.stringify(values),
  );
  const cells = [...alike.values()].map((same) => addCells(same[0].values, same));
  return {
    keys: first.table.keys,
    cells,
    malformed: tables.reduce((total, { malformed }) => total + malformed, 0),
  };
}
