// Count files that hold no dates are placed in time by their names, or else by their order.

import { PERIOD_UNITS, type PeriodUnit } from "../../spec/commands/trend.js";
import { InputError } from "../../spec/input-error.js";
import { quote } from "../../spec/phrases.js";
import { type Calendar, calendarOf, dayOf } from "./calendar.js";

export interface FilePeriods {
  readonly source: "file-names" | "file-order";
  /** Null where the files are only in order, and the user named no length. */
  readonly every: PeriodUnit | null;
  /** One for each file. Files that are only in order get days that mean nothing else. */
  readonly dates: string[];
  readonly calendar: Calendar;
}

const YEAR = "(?<!\\d)((?:19|20)\\d\\d)";
const twoDigits = (number: number | string) => `${number}`.padStart(2, "0");

/** How a name may give a date, the most exact first. `iso` makes ISO text of the pattern's parts. */
const FORMS: readonly { unit: PeriodUnit; pattern: string; iso: (parts: string[]) => string }[] = [
  { unit: "day", pattern: "[-_./]?(\\d\\d)[-_./]?(\\d\\d)", iso: (parts) => parts.join("-") },
  { unit: "week", pattern: "[-_]?W(\\d\\d?)", iso: ([year, week = ""]) => `${year}-W${twoDigits(week)}` },
  {
    unit: "month",
    pattern: "(?:[-_./]|(?=\\d\\d))(\\d\\d?)",
    iso: ([year, month = ""]) => `${year}-${twoDigits(month)}`,
  },
  {
    unit: "quarter",
    pattern: "[-_]?Q([1-4])",
    iso: ([year, quarter]) => `${year}-${twoDigits(3 * Number(quarter) - 2)}`,
  },
  { unit: "year", pattern: "", iso: ([year = ""]) => year },
];

const FEWEST_DAYS: Readonly<Record<PeriodUnit, number>> = {
  day: 1,
  week: 7,
  month: 28,
  quarter: 89,
  year: 365,
};

const baseName = (path: string) => path.replace(/^.*[\\/]/s, "");
const areDistinct = (values: readonly unknown[]) => new Set(values).size === values.length;

/** The date in every name, if all give one in the same form. A folder's name serves where the files' own do not. */
function datesIn(paths: readonly string[]): { unit: PeriodUnit; dates: string[] } | undefined {
  return [paths.map(baseName), paths]
    .flatMap((names) =>
      FORMS.map(({ unit, pattern, iso }) => ({
        unit,
        dates: names.flatMap((name) => {
          const match = [...name.matchAll(new RegExp(`${YEAR}${pattern}(?!\\d)`, "gi"))].at(-1);
          return (match && dayOf(iso(match.slice(1))).toISODate()) ?? [];
        }),
      })),
    )
    .find(({ unit, dates }) => {
      // Files may share a day, as two offices' do. Names that share only a year are told apart by something else.
      const differ = unit === "year" ? areDistinct(dates) : new Set(dates).size > 1 || paths.length === 1;
      return dates.length === paths.length && differ;
    });
}

/** The longest period that keeps the days apart. */
function spacingOf(dates: readonly string[]): PeriodUnit {
  const days = [...new Set(dates)].sort().map(dayOf);
  const closest = Math.min(...days.slice(1).map((day, index) => day.diff(days[index] ?? day).as("days")));
  const fits = (unit: PeriodUnit) =>
    FEWEST_DAYS[unit] <= closest && areDistinct(days.map((day) => +day.startOf(unit)));
  return (days.length > 1 && PERIOD_UNITS.findLast(fits)) || "day";
}

export function filePeriodsOf(paths: readonly string[], stated: PeriodUnit | undefined): FilePeriods {
  const named = datesIn(paths);
  if (named) {
    const { unit, dates } = named;
    const every = stated ?? (unit === "day" ? spacingOf(dates) : unit);
    if (FEWEST_DAYS[every] < FEWEST_DAYS[unit]) {
      throw new InputError(
        `--every ${every} is too short: a file named ${quote(baseName(paths[0] ?? ""))} holds a whole ${unit}. Leave --every out, or count the rows again with --date COL.`,
      );
    }
    return { source: "file-names", every, dates, calendar: calendarOf(dates, every) };
  }
  const dates = paths.map((_, days) => dayOf("2000").plus({ days }).toISODate() ?? "");
  const short = paths.map((path) => baseName(path).replace(/(\.counts)?\.json$/i, ""));
  const periods = (areDistinct(short) ? short : paths).map(
    (period) => ({ period, status: "whole", from: null, to: null }) as const,
  );
  const places = new Map(dates.map((date, place) => [date, place]));
  return {
    source: "file-order",
    every: stated ?? null,
    dates,
    calendar: { periods, placeOf: (date) => places.get(date) ?? -1 },
  };
}
