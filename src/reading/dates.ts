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

/** The day that a text names, as 2025-03-14, or the month if it gives no day. */
function calendarDate(text: string, order: DateOrder): string | null {
  const written = text.trim().replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3");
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
