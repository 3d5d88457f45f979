// Dates and times as people store them. Nothing depends on this machine's zone or language.
import { DateTime } from "luxon";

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
