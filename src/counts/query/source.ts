// What every engine must answer: one GROUP BY, described as data.

import { InputError } from "../../spec/input-error.js";
import type { Notice } from "../../spec/notice.js";
import type { Tally } from "../tally.js";
import { totalOf } from "../tally.js";
import type { Formula, Measure, ProbabilityColumns } from "./formula.js";

/**
 * A key's value, or null for a blank. A key that reads numbers gives a field's raw text where the field is no finite
 * number, or is listed as missing. Cleaning later counts such rows, or refuses them.
 */
export type RawValue = string | number | null;

export type Key =
  /** The field's text, untouched. */
  | { readonly kind: "text"; readonly column: string }
  /** The field as an id (see `plainId`) if it is one of the ids in `values`, and otherwise null. */
  | { readonly kind: "listed"; readonly column: string; readonly values: readonly string[] }
  /** The field's text, less any time of day. Seconds from 1970 become those at which their day began. */
  | { readonly kind: "day"; readonly column: string }
  /** The case of the field's letters: "lower", "upper" or "both", or null if it has none. */
  | { readonly kind: "letters"; readonly column: string }
  /** The formula's number. `column` is the first column that it reads, for messages. */
  | { readonly kind: "formula"; readonly column: string; readonly formula: Formula }
  /** The number itself. */
  | { readonly kind: "number"; readonly column: string }
  /** Where the number lies among ascending `edges`: 0 below the first, 1 on it, 2 between it and the next, and so on. */
  | { readonly kind: "position"; readonly column: string; readonly edges: readonly number[] }
  /** floor((x − start) / step), in doubles. It never falls as x rises, so each value is a range of x. */
  | { readonly kind: "grid"; readonly column: string; readonly start: number; readonly step: number }
  /** What may be doubtful about a number: itself if it is a code such as 999, "%" if it is a percentage, and else null. */
  | { readonly kind: "form"; readonly column: string }
  /** 1 for a number that keeps the rule, else the raw text. Weights are ≥ 0; counts are also whole. */
  | { readonly kind: "valid"; readonly column: string; readonly rule: "number" | "weight" | "count" };

/** A time of day at the end of a date, in a syntax that JavaScript, RE2 and Java share. */
export const TIME_PATTERN = "(,? +|T|:)[0-9]{1,2}:[0-9]{2}.*$";
/** Seconds from 1970 in ten digits, or a finer unit in more. */
export const SECONDS_PATTERN = "^1[0-9]{9}([0-9]{3}){0,3}([.][0-9]+)?$";
/** A date and a time with no separators, as 20250314235959. The date is its first eight digits. */
export const COMPACT_PATTERN = "^(19|20)[0-9]{6}T?[0-9]{6}(Z|[+.-].*)?$";
export const DAY_SECONDS = 86_400;
/** The least number of ten digits. It falls within a day, and stands for that day's start. */
export const LEAST_SECONDS = 1_000_000_000;

/** Keeps the rows whose key has one of these values. */
export interface Filter {
  readonly key: Key;
  readonly values: readonly RawValue[];
}

/** Rows with one id in `column` are one case. With `anyCase`, A1 and a1 are one id. */
export interface CaseRequest {
  readonly column: string;
  readonly anyCase: boolean;
  /** How many ids to give of the cases that are alike. */
  readonly mostIds: number;
}

/** `count` cases, each of which has these numbers of rows with these values of the keys. */
export interface RawCase {
  readonly count: number;
  /** The first few of their ids. */
  readonly ids: readonly string[];
  readonly members: readonly { readonly values: readonly RawValue[]; readonly rows: number }[];
}

export interface TallyRequest {
  /** Asks for `cases` in place of `cells`. Only the keys, the filters and `maxCells` then apply. */
  readonly cases?: CaseRequest;
  readonly keys: readonly Key[];
  readonly filters?: readonly Filter[];
  /** A row whose count is not valid counts once. */
  readonly count?: string;
  /** A row whose weight is not valid weighs nothing. */
  readonly weight?: Measure;
  /** Columns for `tally.moments`. A field that is no number adds nothing. */
  readonly moments?: readonly Measure[];
  /** Columns for `tally.products`. Their formula must be among the keys. */
  readonly products?: ProbabilityColumns;
  /** Columns for `extremes`. */
  readonly extremes?: readonly Measure[];
  /** Past this many cells the source throws `TooMany`. It is `MAX_CELLS` by default. */
  readonly maxCells?: number;
  /** The most distinct values that a key may have, by its index. Past that the source throws `TooMany`. */
  readonly maxValues?: Readonly<Record<number, number>>;
  /** A glance has shown the first rows to be within these limits, so the source need not look at them again. */
  readonly isGlanced?: true;
}

export interface Extremes {
  readonly least: number;
  readonly greatest: number;
}

export interface RawCell {
  /** One value for each key of the request. */
  readonly values: readonly RawValue[];
  readonly tally: Tally;
  /** One entry for each column asked for: null where the cell holds no number. */
  readonly extremes: readonly (Extremes | null)[];
}

/** Adds up cells of one table, under other values. */
export function addCells(values: readonly RawValue[], cells: readonly [RawCell, ...RawCell[]]): RawCell {
  return {
    values,
    tally: totalOf(cells),
    extremes: cells[0].extremes.map((_, index) => rangeOver(cells, index)),
  };
}

/** The extremes of one column over some cells, or null where they hold no number. */
export function rangeOver(cells: readonly RawCell[], index: number): Extremes | null {
  let [least, greatest] = [Infinity, -Infinity];
  for (const { extremes } of cells) {
    least = Math.min(least, extremes[index]?.least ?? least);
    greatest = Math.max(greatest, extremes[index]?.greatest ?? greatest);
  }
  return least <= greatest ? { least, greatest } : null;
}

export interface RawTable {
  readonly keys: readonly Key[];
  /** In no set order. The same rows always give the same sums, to the last bit. */
  readonly cells: readonly RawCell[];
  readonly cases?: readonly RawCase[];
  /** Rows that could not be split into fields, and were let through by `skipBadRows`. */
  readonly malformed: number;
  /** For each column of a "day" key, the date that each of its texts names, as 2025-03-14 or 2025-03. */
  readonly dates?: ReadonlyMap<string, ReadonlyMap<RawValue, string>>;
}

export interface InputDescription {
  /** The file's name as given, or the table's address with no secret in it. */
  readonly name: string;
  readonly bytes: number | null;
  /** The file holds saved counts, and no rows. */
  readonly isCounts?: true;
}

/** Rows that can be counted again and again: files, a cluster's table, or rows in memory. */
export interface Source {
  readonly columns: readonly string[];
  /** Those of the columns that are paths into another. */
  readonly paths?: readonly string[];
  readonly inputs: readonly InputDescription[];
  tally(request: TallyRequest): Promise<RawTable>;
  /**
   * Says that several passes will read this request's columns, so that the source may keep them at hand in place of any
   * that it kept before. No result depends on it. It throws `TooMany` if the first rows already pass the request's limits.
   */
  keep?(request: TallyRequest): Promise<void>;
  /** Whether no text comes twice in a column, where that is quick to tell. It only saves passes: no result depends on it. */
  isUnique?(column: string): Promise<boolean>;
  /** What the user should know of how the rows were read, so far. */
  warnings(): readonly Notice[];
  /** Only its first rows, where those are quicker to read. */
  glance?(rows: number): Source;
}

/** Whether a column shows the values of `name`: it is that column, or the object that it lies in. */
export const showsColumn = ({ paths }: Source, column: string, name: string) =>
  column === name || (name.startsWith(`${column}.`) && paths?.includes(name) === true);

export const MAX_CELLS = 1_000_000;

/** A request passed `maxValues` for the key at `keyIndex`, or (where that is null) `maxCells`. */
export class TooMany extends InputError {
  constructor(readonly keyIndex: number | null) {
    super("The columns hold too many different values to count. Is one of them an id or free text?");
  }
}

export function checkLimits(
  { maxValues = {}, maxCells = MAX_CELLS }: TallyRequest,
  cells: readonly RawCell[],
): void {
  for (const [index, most] of Object.entries(maxValues)) {
    if (new Set(cells.map(({ values }) => values[Number(index)])).size > most)
      throw new TooMany(Number(index));
  }
  if (cells.length > maxCells) throw new TooMany(null);
}
