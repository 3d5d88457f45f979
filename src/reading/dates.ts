// Dates and times as people store them. Nothing depends on this machine's zone or language.

import { DateTime } from "luxon";
import { InputError } from "../spec/input-error.js";
import { quote } from "../spec/phrases.js";

/** Whether 01/02/2025 is in February or in January. */
export type DateOrder = "day-first" | "month-first";
export const DATE_ORDERS: readonly DateOrder[] = ["day-first", "month-first"];

const SETTINGS = { zone: "utc", locale: "en-US" };

/** Formats for text whose separators have all become single spaces. */
const UNAMBIGUOUS = ["MMM", "MMMM"]
  .flatMap((month) => [`d ${month} yy`, `${month} d yy`, `${month} yyyy`])
  .concat("ddMMMyy", "yyyy M d", "yyyy M", "M yyyy");
const parsersOf = (formats: readonly string[]) =>
  formats.map((format) => DateTime.buildFormatParser(format, SETTINGS));
const DAYS = {
  "day-first": parsersOf(["d M yy", ...UNAMBIGUOUS]),
  "month-first": parsersOf(["M d yy", ...UNAMBIGUOUS]),
};

const ISO = /^\d{4}-\d\d-\d\d(T\S+)?$/;
const CLOCK = /(?:^|,? |T)(\d\d?)(:\d\d(?::\d\d(?:[.,]\d+)?)?) ?([ap]m)? ?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?$/i;
/** 2025.03 and 2025 are numbers. */
const NUMBER = /^[+-]?\d*[.,]?\d*$/;

/**
 * The moment that a text names, in milliseconds from 1970, or null. With no zone it is in UTC, a month stands for
 * its first day, and a time alone is on 1 January 1970. Two-digit years run from 1961 to 2060.
 */
export function parseDate(field: string, order: DateOrder): number | null {
  const text = field.trim();
  if (NUMBER.test(text) || !/\d/.test(text)) return null;
  if (ISO.test(text)) return millisOf(DateTime.fromISO(text, SETTINGS));
  const clock = CLOCK.exec(text);
  const day = clock?.index === 0 ? "1970-01-01" : dayOf(text.slice(0, clock?.index), order);
  if (day === null) return null;
  const [, hour = "0", rest = ":00", half, zone = "Z"] = clock ?? [];
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : hour;
  const time = `${hours}`.padStart(2, "0") + rest + zone.replace(/^[a-z]+$/i, "Z");
  return millisOf(DateTime.fromISO(`${day}T${time}`, SETTINGS));
}

const millisOf = (moment: DateTime) => (moment.isValid ? moment.toMillis() : null);

function dayOf(text: string, order: DateOrder): string | null {
  const spaced = text.replace(/[-/.,\s]+/g, " ");
  for (const parser of DAYS[order]) {
    const day = DateTime.fromFormatParser(spaced, parser, SETTINGS);
    if (day.isValid) return day.toISODate();
  }
  return null;
}

const YEAR = "((?:19|20)\\d\\d)";
const quarterOf = (year = "", quarter = "") =>
  `${year}-${`${3 * Number(quarter) - 2}`.padStart(2, "0")}-01/P3M`;
const isoDay = (moment: DateTime, length = "") => (moment.isValid ? moment.toISODate() + length : null);

/** Forms that could as well be numbers or codes, and so are dates only in a column that was named as dates. */
const CODED: readonly (readonly [pattern: RegExp, read: (parts: string[]) => string | null])[] = (
  [
    [
      `${YEAR}(\\d\\d)(\\d\\d)(?:T?\\d{6}\\S*)?`,
      (parts) => isoDay(DateTime.fromISO(parts.join("-"), SETTINGS)),
    ],
    [`${YEAR}M?(0[1-9]|1[0-2])`, (parts) => parts.join("-")],
    // Seconds or milliseconds from 1970, which have ten or thirteen digits from 2001 on.
    ["(1\\d{9})(?:\\d{3}|\\.\\d+)?", ([seconds]) => isoDay(DateTime.fromSeconds(Number(seconds), SETTINGS))],
    // A spreadsheet shows a month as Mar-25, and a day with no year as 25-Mar.
    [
      "([a-z]{3}-\\d\\d)",
      ([text = ""]) => DateTime.fromFormat(text, "MMM-yy", SETTINGS).toISODate()?.slice(0, 7) ?? null,
    ],
    [`${YEAR}-?W(\\d\\d)`, ([year, week]) => isoDay(DateTime.fromISO(`${year}-W${week}`, SETTINGS), "/P1W")],
    [`${YEAR}[- ]?Q([1-4])`, ([year, quarter]) => quarterOf(year, quarter)],
    [`Q([1-4])[-/ ]?${YEAR}`, ([quarter, year]) => quarterOf(year, quarter)],
    [YEAR, ([year]) => `${year}-01-01/P1Y`],
  ] satisfies [string, (parts: string[]) => string | null][]
).map(([pattern, read]) => [new RegExp(`^${pattern}(?:\\.0+)?$`, "i"), read]);

const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +/i;

/**
 * The day that a text names, as 2025-03-14, or its month, as 2025-03. A week, a quarter or a year is its first day
 * and its length, as ISO 8601 writes them: 2025-04-01/P3M.
 */
function calendarDate(text: string, order: DateOrder): string | null {
  const written = text.trim().replace(WEEKDAY, "");
  for (const [pattern, read] of CODED) {
    const parts = pattern.exec(written);
    if (parts) return read(parts.slice(1));
  }
  const millis = written.includes(":") ? null : parseDate(written, order);
  if (millis === null) return null;
  return new Date(millis).toJSON().slice(0, written.match(/\d+|[a-z]+/gi)?.length === 2 ? 7 : 10);
}

/** The date of each of a column's texts that names one. Without `order`, one date that can be read in only one order settles it. */
export function calendarDates(
  column: string,
  texts: readonly string[],
  order?: DateOrder,
): Map<string, string> {
  const under = (each: DateOrder) =>
    new Map(
      texts.flatMap((text) => {
        const date = calendarDate(text, each);
        return date === null ? [] : [[text, date] as const];
      }),
    );
  if (order) return under(order);
  const [dayFirst, monthFirst] = [under("day-first"), under("month-first")];
  const onlyIn = (one: typeof dayFirst, other: typeof dayFirst) =>
    [...one.keys()].find((text) => !other.has(text));
  const [onlyDay, onlyMonth] = [onlyIn(dayFirst, monthFirst), onlyIn(monthFirst, dayFirst)];
  if (onlyDay !== undefined && onlyMonth !== undefined)
    throw new InputError(
      `Column ${quote(column)} holds both ${quote(onlyDay)} and ${quote(onlyMonth)}, so it mixes day-first and month-first dates. Write them one way.`,
    );
  if (onlyMonth !== undefined) return monthFirst;
  const unsettled = texts.find((text) => dayFirst.get(text) !== monthFirst.get(text));
  if (onlyDay !== undefined || unsettled === undefined) return dayFirst;
  throw new InputError(
    `Column ${quote(column)} holds ${quote(unsettled)}, and none of its dates shows whether the day or the month comes first. Say which: --date-order day-first, or --date-order month-first`,
  );
}
