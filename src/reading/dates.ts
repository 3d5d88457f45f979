// Dates and times as people store them. Nothing depends on this machine's zone or language.

import { DateTime, Interval } from "luxon";
import { InputError } from "../spec/input-error.js";
import { joinMessages, mention, msg, type Wording } from "../spec/message.js";
import { quote } from "../spec/phrases.js";

/** Whether 01/02/03 is in February 2003, January 2003 or February 2001. */
export const DATE_ORDERS = ["day-first", "month-first", "year-first"] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

const SETTINGS = { zone: "utc", locale: "en-US" };

/** Formats for text whose parts are set apart by single spaces. An order's own formats are tried first. */
const IN_ANY_ORDER = [
  "d MMM yy",
  "MMM d yy",
  "yyyy MMM d",
  "MMM yyyy",
  "yyyy MMM",
  "yyyy M d",
  "yyyy M",
  "M yyyy",
];
const parsersOf = (...own: string[]) =>
  [...own, ...IN_ANY_ORDER]
    .flatMap((format) => [...new Set([format, format.replace("MMM", "MMMM")])])
    .map((format) => DateTime.buildFormatParser(format, SETTINGS));
const DAYS = {
  "day-first": parsersOf("d M yy"),
  "month-first": parsersOf("M d yy"),
  "year-first": parsersOf("yy M d", "yy MMM d"),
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

/** "Sept. 14th, 2025" becomes "Sep 14 2025", which the date library can read. */
const spaced = (text: string) =>
  text
    .replace(/(?<=\d)(st|nd|rd|th)\b( of\b)?/i, "")
    .replace(/[-/.,\s]+|(?<=\d)(?=[a-z])|(?<=[a-z])(?=\d)/gi, " ")
    .replace(/\bsept\b/i, "Sep");

function dayOf(text: string, order: DateOrder): string | null {
  const parts = spaced(text);
  for (const parser of DAYS[order]) {
    const day = DateTime.fromFormatParser(parts, parser, SETTINGS);
    if (day.isValid) return day.toISODate();
  }
  return null;
}

const YEAR = "((?:19|20)\\d\\d)";
const quarterOf = (year = "", quarter = "") =>
  `${year}-${`${3 * Number(quarter) - 2}`.padStart(2, "0")}-01/P3M`;
const isoDay = (moment: DateTime, length = "") => (moment.isValid ? moment.toISODate() + length : null);

const weekOf = (year = "", week = "") =>
  isoDay(DateTime.fromObject({ weekYear: Number(year), weekNumber: Number(week) }, SETTINGS), "/P1W");

/** pandas writes a week as its first and last days. It stands for the ISO week that holds most of them. */
function weekSpanned(text = ""): string | null {
  const span = Interval.fromISO(text, SETTINGS);
  return span.start && span.length("days") === 6
    ? isoDay(span.start.plus({ days: 3 }).startOf("week"), "/P1W")
    : null;
}

const WEEK = "W(?:eek|k)?[- ]?(\\d\\d?)";
/** A spreadsheet shows both April 2014 and the 14th of April so. */
const MONTH_AND_NUMBER = "[a-z]{3,4}-\\d\\d";

/** Forms that could as well be numbers or codes, and so are dates only in a column that was named as dates. */
const CODED: readonly (readonly [pattern: RegExp, read: (parts: string[]) => string | null])[] = (
  [
    [
      `${YEAR}(\\d\\d)(\\d\\d)(?:T?\\d{6}\\S*)?`,
      (parts) => isoDay(DateTime.fromISO(parts.join("-"), SETTINGS)),
    ],
    [`${YEAR}M?(0[1-9]|1[0-2])`, (parts) => parts.join("-")],
    // Seconds from 1970, which have ten digits from 2001 on, or a finer unit.
    [
      "(1\\d{9})(?:\\d{3}){0,3}(?:\\.\\d+)?",
      ([seconds]) => isoDay(DateTime.fromSeconds(Number(seconds), SETTINGS)),
    ],
    [
      `(${MONTH_AND_NUMBER})`,
      ([text = ""]) => DateTime.fromFormat(spaced(text), "MMM yy", SETTINGS).toISODate()?.slice(0, 7) ?? null,
    ],
    [`${YEAR}[-/ ]?${WEEK}`, ([year, week]) => weekOf(year, week)],
    [`${WEEK}[-/ ]${YEAR}`, ([week, year]) => weekOf(year, week)],
    ["(\\d{4}-\\d\\d-\\d\\d/\\d{4}-\\d\\d-\\d\\d)", ([text]) => weekSpanned(text)],
    [`${YEAR}[-/ ]?Q([1-4])`, ([year, quarter]) => quarterOf(year, quarter)],
    [`Q([1-4])[-/ ]?${YEAR}`, ([quarter, year]) => quarterOf(year, quarter)],
    [YEAR, ([year]) => `${year}-01-01/P1Y`],
  ] satisfies [string, (parts: string[]) => string | null][]
).map(([pattern, read]) => [new RegExp(`^${pattern}(?:\\.0+)?$`, "i"), read]);

const withoutWeekday = (text: string) =>
  text.trim().replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +/i, "");

/**
 * The day that a text names, as 2025-03-14, or its month, as 2025-03. A week, a quarter or a year is its first day
 * and its length, as ISO 8601 writes them: 2025-04-01/P3M.
 */
export function calendarDate(text: string, order: DateOrder): string | null {
  const written = withoutWeekday(text);
  for (const [pattern, read] of CODED) {
    const parts = pattern.exec(written);
    if (parts) return read(parts.slice(1));
  }
  const millis = written.includes(":") ? null : parseDate(written, order);
  if (millis === null) return null;
  return new Date(millis).toJSON().slice(0, spaced(written).split(" ").length === 2 ? 7 : 10);
}

type Dates = Map<string, string>;

/** The date of each of a column's texts that names one. Without `order`, the texts must leave only one reading. */
export function calendarDates(column: string, texts: readonly string[], order?: DateOrder): Dates {
  const under = (each: DateOrder): Dates =>
    new Map(
      texts.flatMap((text) => {
        const date = calendarDate(text, each);
        return date === null ? [] : [[text, date] as const];
      }),
    );
  if (order) return under(order);
  const refusal = (text: string, why: Wording) =>
    new InputError(msg`Column ${quote(column)} holds ${quote(text)}, ${why}`);
  const [dayFirst, monthFirst] = [under("day-first"), under("month-first")];

  const twoDigitYears = yearFirstTexts(texts, dayFirst);
  // 99-03-14 is of the last century, but 32-03-14 is as likely a slip as a year.
  if (twoDigitYears.some((text) => Number.parseInt(withoutWeekday(text), 10) > 60))
    return under("year-first");
  if (twoDigitYears[0] !== undefined) {
    const orders = DATE_ORDERS.filter((each) =>
      twoDigitYears.every((text) => each === "year-first" || calendarDate(text, each)),
    );
    throw refusal(
      twoDigitYears[0],
      msg`and none of its dates shows whether the year comes first or last. Say which: ${joinMessages(
        orders.map((each) => mention("dateOrder", each)),
        ", or ",
      )}`,
    );
  }
  const yearless = yearlessText(dayFirst);
  if (yearless !== undefined)
    throw refusal(
      yearless,
      msg`where the number could be a year or a day. If it is the year, say so: --date-order=month-first. If it is the day, write the year too.`,
    );

  const onlyIn = (one: Dates, other: Dates) => [...one.keys()].find((text) => !other.has(text));
  const [onlyDay, onlyMonth] = [onlyIn(dayFirst, monthFirst), onlyIn(monthFirst, dayFirst)];
  if (onlyDay !== undefined && onlyMonth !== undefined)
    throw refusal(
      onlyDay,
      `and also ${quote(onlyMonth)}, so it mixes day-first and month-first dates. Write them one way.`,
    );
  if (onlyMonth !== undefined) return monthFirst;
  const unsettled = texts.find((text) => dayFirst.get(text) !== monthFirst.get(text));
  if (onlyDay !== undefined || unsettled === undefined) return dayFirst;
  throw refusal(
    unsettled,
    msg`and none of its dates shows whether the day or the month comes first. Say which: --date-order=day-first, or --date-order=month-first`,
  );
}

/** The texts such as 25-03-14, if the year could come first in all. Only their form is judged, so that one impossible date cannot decide the order. */
function yearFirstTexts(texts: readonly string[], dayFirst: Dates): string[] {
  const dated = texts.flatMap((text) => {
    const [, first = "", month = "", last = ""] =
      /^(\d\d?) (0?[1-9]|[12]\d|3[01]|[a-z]+) (\d+)$/i.exec(spaced(withoutWeekday(text))) ?? [];
    return month ? [{ text, first, month, last }] : [];
  });
  if (dated.some(({ first, month, last }) => first.length < 2 || Number(month) > 12 || Number(last) > 31))
    return [];
  // By custom 14-Mar-25 has its day first. That is doubted only where the last number varies as days do.
  const kinds = (part: "first" | "last") => new Set(dated.map((each) => each[part])).size;
  const isCustomary =
    dated.every(({ month }) => /\D/.test(month)) &&
    (kinds("last") <= kinds("first") || areMonthsInARow(dayFirst));
  return isCustomary ? [] : dated.map(({ text }) => text);
}

/** A text such as Apr-14, unless the column shows that its number is a year. */
function yearlessText(dates: Dates): string | undefined {
  const texts = [...dates.keys()].filter((text) =>
    new RegExp(`^${MONTH_AND_NUMBER}$`, "i").test(text.trim()),
  );
  const couldBeDays = texts.every((text) => Number(text.trim().slice(-2)) <= 31);
  return couldBeDays && !areMonthsInARow(dates) ? texts[0] : undefined;
}

/** Under 28 years, which is the run of months that one year's days (Jan-01 to Dec-28) would make if read as years. */
const MOST_MONTHS_IN_A_ROW = 20 * 12;

function areMonthsInARow(dates: Dates): boolean {
  const months = [...new Set([...dates.values()].map((date) => date.slice(0, 7)))].sort();
  const [first = "", last = ""] = [months[0], months.at(-1)];
  return (
    months.length > 1 &&
    months.length <= MOST_MONTHS_IN_A_ROW &&
    Interval.fromISO(`${first}/${last}`, SETTINGS).length("months") === months.length - 1
  );
}
