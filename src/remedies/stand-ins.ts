// How much a column reveals about the group.
import { bandAt, positionOf } from "../counts/bands.js";
import { decimalMarkOf, parseNumber } from "../counts/numbers.js";
import { defaultBands } from "../counts/score-bins.js";
import { groupBy } from "../counts/slice.js";
import type { RawValue } from "../counts/source.js";
import type { RowAccount } from "../counts/table.js";
import { canonical, missingTest } from "../counts/values.js";
import { byCodePoint } from "../spec/names.js";
import type { Notice } from "../spec/notice.js";
import type { ReadingSettings } from "../spec/options.js";
import { informationBeyondChance } from "../stats/information.js";
import { sum } from "../stats/sum.js";

export interface StandIn {
  readonly column: string;
  /** The share of the uncertainty about the group that the column removes, beyond chance: from 0 to 1. */
  readonly strength: number;
  /** An id numbers the rows or has a value for nearly each, and is given no strength. */
  readonly readAs: "categories" | "bands" | "id";
}

export interface StandInResult {
  readonly schemaVersion: 1;
  readonly attribute: readonly string[];
  /** Strongest first. */
  readonly standIns: readonly StandIn[];
  readonly rows: RowAccount;
  readonly warnings: readonly Notice[];
}

/** The rows of one group with one value. A number is a position among band edges. */
export interface ValueRows {
  readonly group: number;
  readonly value: RawValue;
  readonly rows: number;
}

/** Whole numbers that hardly skip or repeat. In a file sorted by group, they would seem to reveal it. */
export const numbersTheRows = (least: number, greatest: number, rows: number) =>
  Number.isInteger(least) &&
  Number.isInteger(greatest) &&
  rows > 20 &&
  greatest - least + 1 >= rows &&
  greatest - least < 2 * rows;

/** A missing value is a value too: who leaves a field blank can tell much. */
export function standInOf(
  column: string,
  entries: readonly ValueRows[],
  groups: number,
  { missing, decimal }: ReadingSettings,
): StandIn {
  const isMissing = missingTest(missing);
  const texts = entries.flatMap(({ value, rows }) =>
    typeof value === "string" && !isMissing(value) ? [{ value, rows }] : [],
  );
  const mark = decimal ?? decimalMarkOf(texts.map(({ value }) => value));
  const bins = [...groupBy(texts, ({ value }) => parseNumber(value, mark))]
    .flatMap(([value, same]) =>
      value === null ? [] : [{ least: value, greatest: value, rows: sum(same, ({ rows }) => rows) }],
    )
    .sort((one, other) => one.least - other.least);
  const numeric = sum(bins, ({ rows }) => rows);
  const isSerial =
    numeric === bins.length &&
    bins.every(({ least }) => Number.isInteger(least)) &&
    numbersTheRows(bins[0]?.least ?? 0, bins.at(-1)?.least ?? 0, numeric);
  const bands = numeric > 0.9 * sum(texts, ({ rows }) => rows) ? defaultBands(bins) : null;
  const keyOf = ({ value }: ValueRows) => {
    if (typeof value !== "string" || isMissing(value))
      return typeof value === "number" ? bandAt(value) : null;
    const number = bands && parseNumber(value, mark);
    return bands && number !== null ? bandAt(positionOf(number, bands.edges)) : canonical(value);
  };
  const table = [...groupBy(entries, keyOf)]
    .sort(([one], [other]) => byCodePoint(String(one), String(other)))
    .map(([, same]) =>
      Array.from({ length: groups }, (_, group) =>
        sum(same, (entry) => (entry.group === group ? entry.rows : 0)),
      ),
    );
  if (isSerial || (table.length > 20 && table.length > 0.95 * sum(entries, ({ rows }) => rows)))
    return { column, strength: 0, readAs: "id" };
  const banded = (bands && !bands.single) || entries.some(({ value }) => typeof value === "number");
  return { column, strength: informationBeyondChance(table), readAs: banded ? "bands" : "categories" };
}
