// Count files that hold no dates are placed in time by their names. The order in which they are given says nothing,
// since a folder or a shell's pattern lists them by their spelling.

import { Info } from "luxon";
import { calendarDate } from "../../reading/dates.js";
import { PERIOD_UNITS, type PeriodUnit } from "../../spec/commands/trend.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import { listOf, quote } from "../../spec/phrases.js";
import { type Calendar, calendarOf, dayOf, unitOfDate } from "./calendar.js";

export interface FilePeriods {
  readonly source: "file-names" | "file-order";
  /** Null where the files are only numbered, and the user named no length. */
  readonly every: PeriodUnit | null;
  /** One for each file. Files that are only numbered get days that mean nothing else. */
  readonly dates: string[];
  readonly calendar: Calendar;
}

const ENGLISH = { locale: "en-US" };
const YEAR = "(?:19|20)\\d\\d";
const MONTH = "(?:0?[1-9]|1[0-2])";
const MONTH_NAMES = [...Info.months("long", ENGLISH), "Sept", ...Info.months("short", ENGLISH)];
const MONTH_NAME = `(?<![a-z])(?:${MONTH_NAMES.join("|")})(?![a-z])`;
const WEEK = "(?<![a-z])W(?:eek|k)?-?\\d\\d?";

/** What a date looks like in a name whose separators have all become hyphens. The longer forms come first. */
const FORMS = [
  `${YEAR}(?:\\d{4}|-${MONTH}-\\d\\d?|-?${MONTH_NAME}-?\\d\\d?)`,
  `(?:\\d\\d?-?${MONTH_NAME}-?|${MONTH_NAME}-?\\d\\d?-)${YEAR}`,
  `(?<![a-z])(?:\\d\\d?-\\d\\d?|${MONTH})-${YEAR}(?!-\\d)`,
  `${YEAR}(?:-?${WEEK}|-?Q[1-4]|-?${MONTH_NAME}|-${MONTH}|M?(?:0[1-9]|1[0-2]))`,
  `(?:${WEEK}-|Q[1-4]-?|${MONTH_NAME}-?)${YEAR}`,
  YEAR,
];
const DATE_IN_NAME = new RegExp(`(?<!\\d)(?:${FORMS.join("|")})(?!\\d)`, "gi");

const FEWEST_DAYS: Readonly<Record<PeriodUnit, number>> = {
  day: 1,
  week: 7,
  month: 28,
  quarter: 89,
  year: 365,
};

const baseName = (path: string) => path.replace(/^.*[\\/]/s, "");
const areDistinct = (values: readonly unknown[]) => new Set(values).size === values.length;

const unordered = (paths: readonly string[], why: string) =>
  new InputError(
    msg`The count files ${listOf(paths.map(quote), "and", 3)} hold no dates, and ${why}.
      Put one date in each name, as in 2025-03, 2025-W11 or 2025-Q1, or count the rows again with --date COL.`,
  );

interface NamedDates {
  readonly unit: PeriodUnit;
  readonly dates: string[];
}

/** Each way to read a date in every name, the most exact first. A name may hold two, as a range does. */
function readingsOf(names: readonly string[]): NamedDates[] {
  const found = names.map((name) => name.replace(/[-_.,\s\\/]+/g, "-").match(DATE_IN_NAME) ?? []);
  const readings = PERIOD_UNITS.flatMap((unit) =>
    [-1, 0].flatMap((place) => {
      const [one, other] = (["day-first", "month-first"] as const)
        .map((order) =>
          found.flatMap((texts) => {
            const dates = texts.flatMap((text) => calendarDate(text, order) ?? []);
            return dayOf(dates.filter((date) => unitOfDate(date) === unit).at(place) ?? "").toISODate() ?? [];
          }),
        )
        .filter((dates) => dates.length === names.length);
      if (names.length > 1 && one && other && one.join() !== other.join())
        throw unordered(names, "their names do not show whether the day or the month comes first");
      return one && one.join() === (other ?? one).join() ? [{ unit, dates: one }] : [];
    }),
  );
  // Files may share a day, as two offices' do. Names that share only a year are told apart by something else.
  return readings.filter(({ unit, dates }) =>
    unit === "year" ? areDistinct(dates) : new Set(dates).size > 1 || names.length === 1,
  );
}

/** The date in every name, if all give one in the same form. A folder's name serves where the files' own do not. */
function datesIn(paths: readonly string[]): NamedDates | undefined {
  const own = readingsOf(paths.map(baseName));
  const [best, ...others] = own.length > 0 ? own : readingsOf(paths);
  if (!best) return undefined;
  const inOrder = ({ dates }: NamedDates) =>
    dates
      .map((date, file) => ({ date, by: `${best.dates[file]} ${date}` }))
      .sort((one, other) => (one.by < other.by ? -1 : 1))
      .every(({ date }, place, all) => date >= (all[place - 1]?.date ?? date));
  if (!others.every(inOrder)) throw unordered(paths, "their names can be read in two orders");
  return best;
}

/** The longest period that keeps the days apart. */
function spacingOf(dates: readonly string[]): PeriodUnit {
  const days = [...new Set(dates)].sort().map(dayOf);
  const closest = Math.min(...days.slice(1).map((day, index) => day.diff(days[index] ?? day).as("days")));
  const fits = (unit: PeriodUnit) =>
    FEWEST_DAYS[unit] <= closest && areDistinct(days.map((day) => +day.startOf(unit)));
  return (days.length > 1 && PERIOD_UNITS.findLast(fits)) || "day";
}

/** Each file's place, where the names differ only in one number, as week1 to week10 do. */
function numberedPlaces(paths: readonly string[]): number[] {
  if (paths.length === 1) return [0];
  const parts = paths.map((path) => path.toLowerCase().split(/(\d+)/));
  const longest = Math.max(...parts.map(({ length }) => length));
  const [varying, another] = Array.from({ length: longest }, (_, index) =>
    parts.map((each) => each[index] ?? ""),
  ).filter((texts) => new Set(texts).size > 1);
  if (!varying?.every((text) => /^\d+$/.test(text)) || another)
    throw unordered(paths, "their names do not show which came first");
  const least = Math.min(...varying.map(Number));
  const places = varying.map((text) => Number(text) - least);
  // After week52 comes week1. That shows as a gap in the numbers, or as a list that starts midway and comes round.
  const [start = 0] = places;
  const comesRound = start > 0 && places.every((place, file) => place === (start + file) % places.length);
  const isBySpelling = varying.join() === varying.toSorted().join();
  if (!areDistinct(places) || Math.max(...places) >= places.length || (comesRound && !isBySpelling))
    throw unordered(paths, "the numbers in their names skip or start again");
  return places;
}

export function filePeriodsOf(paths: readonly string[], stated: PeriodUnit | undefined): FilePeriods {
  const named = datesIn(paths);
  if (named) {
    const { unit, dates } = named;
    const every = stated ?? (unit === "day" ? spacingOf(dates) : unit);
    if (FEWEST_DAYS[every] < FEWEST_DAYS[unit]) {
      throw new InputError(
        msg`--every ${every} is too short: a file named ${quote(baseName(paths[0] ?? ""))} holds a whole ${unit}. Leave --every out, or count the rows again with --date COL.`,
      );
    }
    return { source: "file-names", every, dates, calendar: calendarOf(dates, every) };
  }
  const places = numberedPlaces(paths);
  const dates = places.map((days) => dayOf("2000").plus({ days }).toISODate() ?? "");
  const short = paths.map((path) => baseName(path).replace(/(\.counts)?\.json$/i, ""));
  const names = areDistinct(short) ? short : paths;
  const periods = names.map(
    (_, place) =>
      ({ period: names[places.indexOf(place)] ?? "", status: "whole", from: null, to: null }) as const,
  );
  const placeByDate = new Map(dates.map((date, file) => [date, places[file]]));
  return {
    source: "file-order",
    every: stated ?? null,
    dates,
    calendar: { periods, placeOf: (date) => placeByDate.get(date) ?? -1 },
  };
}
