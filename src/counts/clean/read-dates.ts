// Reads a column of dates: as yes or no under a condition, as bands, or as the dates themselves.

import { sum } from "../../collections/sum.js";
import { isIsoDate } from "../../spec/condition.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import { byCodePoint } from "../../spec/names.js";
import { counted, listOf, quote } from "../../spec/phrases.js";
import type { Field } from "../layout/layout.js";
import { bandNames, YES_POSITIONS } from "../query/bands.js";
import type { RawValue } from "../query/source.js";

/**
 * A date's position against an edge, as in `positionOf`. If the edge is a month, only the date's month is compared.
 * If the date names a longer span than the edge does, its first day is compared.
 */
function positionAgainst(date: string, edge: string): number {
  const own = `${date}-01`.slice(0, edge.length);
  return own < edge ? 0 : own === edge ? 1 : 2;
}

type RowsByText = ReadonlyMap<string | number, number>;
type Dates = ReadonlyMap<RawValue, string> | undefined;

/** A text's date as 2025-03-14, or its first day if it is longer. A count file has no `dates`, since it holds the dates themselves. */
function firstDayOf(raw: string | number, dates: Dates): string | undefined {
  const date = (dates?.get(raw) ?? String(raw)).replace(/\/P(1W|3M|1Y)$/, "");
  return isIsoDate(date) ? `${date}-01`.slice(0, "2025-03-14".length) : undefined;
}

/** The ways that a condition can name a text: as it is written, and as its day and its month. */
export function namesAsDate(text: string, dates: Dates): string[] {
  const day = firstDayOf(text, dates);
  return day ? [text, day, day.slice(0, "2025-03".length)] : [text];
}

/** 2010-11 may be a season and not a month. */
const isSeason = (text: string) =>
  /^\d{4}-\d\d$/.test(text) && (Number(text.slice(0, 4)) + 1) % 100 === Number(text.slice(5));

/** Text that is not a date would silently fail every condition, so it is refused. Only seasons are matched as plain text. */
export function checkDates(field: Field, seen: RowsByText, dates: Dates): void {
  const faults = [...seen].filter(([raw]) => !firstDayOf(raw, dates));
  const areSeasons =
    field.kind === "values" &&
    [...field.values, ...[...seen.keys()].filter((raw) => firstDayOf(raw, dates))].every((raw) =>
      isSeason(`${raw}`.trim()),
    );
  if (faults.length === 0 || areSeasons) return;
  const texts = faults.map(([raw]) => quote(String(raw))).sort(byCodePoint);
  const rows = sum(faults, ([, count]) => count);
  const advice = faults.every(([raw]) => /^[2-5]\d{4}(\.\d+)?$/.test(String(raw)))
    ? "If they are a spreadsheet's day numbers, format the column as dates there, and save it again."
    : msg`Write them as 2025-03-14, or list them as missing with --also-missing.`;
  throw new InputError(
    msg`Column ${quote(field.column)} must hold dates, but holds ${listOf(texts, "and", 3)} (${counted(rows, "row")}). ${advice}`,
  );
}

export function dateReader(
  field: Field & { kind: "date" | "dates" },
  dates: Dates,
): (raw: string | number) => boolean | string {
  const dateOf = (raw: string | number) => dates?.get(raw) ?? String(raw);
  if (field.kind === "date")
    return (raw) => YES_POSITIONS[field.operator].includes(positionAgainst(dateOf(raw), field.cutoff));
  const { edges } = field;
  if (!edges) return dateOf;
  const names = bandNames({ edges });
  return (raw) => names[edges.filter((edge) => positionAgainst(dateOf(raw), edge) > 0).length] ?? "";
}

/** The first and last dates of Unix, spreadsheets, SAS and databases. A time zone can move the first one back a day. */
const PLACEHOLDERS = [
  ...["0001", "1601", "1753", "1800", "1900", "1901", "1904", "1960", "1970", "2100", "9999"].map(
    (year) => `${year}-01-01`,
  ),
  ...["1899", "1969", "2099", "2999", "4712", "9999"].map((year) => `${year}-12-31`),
  "1899-12-30",
];
const YEAR_MS = 366 * 86_400_000;

/** The texts that stand for an unknown date. In a column of birthdays, 1970-01-01 lies close to other dates, and is taken as real. */
export function placeholdersAmong(seen: RowsByText, dates: Dates): Set<string> {
  const dated = [...seen.keys()].flatMap((raw) => {
    const day = firstDayOf(raw, dates);
    return day ? [{ text: String(raw), time: Date.parse(day), isListed: PLACEHOLDERS.includes(day) }] : [];
  });
  const times = dated
    .flatMap(({ time, isListed }) => (isListed ? [] : [time]))
    .sort((one, other) => one - other);
  const [first, last] = [times[0], times.at(-1)];
  if (first === undefined || last === undefined) return new Set();
  // Snapshots taken every ten years lie far apart too.
  const reach =
    2 * times.reduce((most, time, place) => Math.max(most, time - (times[place - 1] ?? time)), YEAR_MS);
  const far = dated.filter(({ time, isListed }) => isListed && (time < first - reach || time > last + reach));
  return new Set(far.map(({ text }) => text));
}
