// How much a column reveals about the group.

import { groupBy } from "../collections/group-by.js";
import { sum } from "../collections/sum.js";
import { defaultBands } from "../counts/passes/score-bins.js";
import { bandAt, positionOf } from "../counts/query/bands.js";
import type { RawValue } from "../counts/query/source.js";
import type { RowAccount, ValueAccount } from "../counts/table.js";
import { canonical, missingTest, missingValues } from "../reading/values.js";
import { byCodePoint } from "../spec/names.js";
import type { Notice } from "../spec/notice.js";
import type { ReadingSettings } from "../spec/options.js";
import { informationBeyondChance } from "../stats/information.js";
import { numberScale, otherScales, type Scale } from "./scales.js";

export interface StandIn {
  readonly column: string;
  /** The share of the uncertainty about the group that the column removes, beyond chance: from 0 to 1. */
  readonly strength: number;
  /** An id numbers the rows or has a value for nearly each, and is given no strength. */
  readonly readAs: "categories" | "bands" | "id";
  /**
   * `wholly`: the strength of 0 is no measurement. `partly`: many rows have a value of their own, which tells
   * nothing beyond chance, so the column may reveal more than its strength.
   */
  readonly unmeasured?: "wholly" | "partly";
}

export interface StandInResult {
  readonly schemaVersion: 1;
  readonly attribute: readonly string[];
  /** Strongest first. */
  readonly standIns: readonly StandIn[];
  readonly rows: RowAccount;
  readonly values: readonly ValueAccount[];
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

export const unmeasured = (column: string): StandIn => ({
  column,
  strength: 0,
  readAs: "id",
  unmeasured: "wholly",
});

/** A column is on a scale when under this share of its rows are off it. */
const MOST_OFF_SCALE = 0.1;

interface TextRows {
  readonly value: string;
  readonly rows: number;
}

/** The place of each text on the scale, and the places in ascending order. It is null if too many have none. */
function placed(texts: readonly TextRows[], scale: Scale) {
  const places = new Map<string, number | null>();
  let spare = MOST_OFF_SCALE * sum(texts, ({ rows }) => rows);
  for (const { value, rows } of texts) {
    if (!places.has(value)) places.set(value, scale(value));
    if (places.get(value) === null) spare -= rows;
    if (spare <= 0) return null;
  }
  const bins = [...groupBy(texts, ({ value }) => places.get(value) ?? null)]
    .flatMap(([place, same]) =>
      place === null ? [] : [{ least: place, greatest: place, rows: sum(same, ({ rows }) => rows) }],
    )
    .sort((one, other) => one.least - other.least);
  return bins.length > 0 ? { places, bins } : null;
}

/** A missing value is a value too: who leaves a field blank can tell much. */
export function standInOf(
  column: string,
  entries: readonly ValueRows[],
  groups: number,
  reading: ReadingSettings,
): StandIn {
  const { decimal } = reading;
  const isMissing = missingTest(missingValues(reading));
  const texts = entries.flatMap(({ value, rows }) =>
    typeof value === "string" && !isMissing(value) ? [{ value, rows }] : [],
  );

  function measured(along: ReturnType<typeof placed>): StandIn {
    const bands = along && defaultBands(along.bins);
    const keyOf = ({ value }: ValueRows) => {
      if (typeof value !== "string" || isMissing(value))
        return typeof value === "number" ? bandAt(value) : null;
      const place = along?.places.get(value) ?? null;
      return bands && place !== null ? bandAt(positionOf(place, bands.edges)) : canonical(value);
    };
    const table = [...groupBy(entries, keyOf)]
      .sort(([one], [other]) => byCodePoint(String(one), String(other)))
      .map(([, same]) =>
        Array.from({ length: groups }, (_, group) =>
          sum(same, (entry) => (entry.group === group ? entry.rows : 0)),
        ),
      );
    const all = sum(entries, ({ rows }) => rows);
    if (table.length > 20 && table.length > 0.95 * all) return unmeasured(column);
    const banded = (bands && !bands.single) || entries.some(({ value }) => typeof value === "number");
    const alone = table.filter((counts) => sum(counts, Number) === 1).length;
    return {
      column,
      strength: informationBeyondChance(table),
      readAs: banded ? "bands" : "categories",
      ...(alone > 20 && alone > all / 4 && { unmeasured: "partly" }),
    };
  }

  const values = texts.map(({ value }) => value);
  const numbers = placed(texts, numberScale(values, decimal));
  if (numbers) {
    const { bins } = numbers;
    const isSerial =
      bins.every(({ least, rows }) => rows === 1 && Number.isInteger(least)) &&
      numbersTheRows(bins[0]?.least ?? 0, bins.at(-1)?.least ?? 0, bins.length);
    return isSerial ? unmeasured(column) : measured(numbers);
  }
  // Where a column can be read in several ways, as 01/02/2025 can, a model could use the most revealing.
  return [...otherScales(values, decimal).flatMap((scale) => placed(texts, scale) ?? []), null]
    .map(measured)
    .reduce((best, other) => (!other.unmeasured && other.strength > best.strength ? other : best));
}
