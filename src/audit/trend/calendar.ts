// Sorts dates into calendar periods.

import { DateTime } from "luxon";
import { groupBy } from "../../collections/group-by.js";
import { PERIOD_UNITS, type PeriodUnit } from "../../spec/commands/trend.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import { counted, thousands } from "../../spec/phrases.js";
import type { Period } from "./result.js";

export interface Calendar {
  /** Every period from the first date to the last, in order. */
  readonly periods: readonly Period[];
  /** A date's place among the periods, which may lie outside them. */
  readonly placeOf: (date: string) => number;
}

const MOST_PERIODS = 2000;

const NAMES: Readonly<Record<PeriodUnit, string>> = {
  day: "yyyy-MM-dd",
  week: "kkkk-'W'WW",
  month: "yyyy-MM",
  quarter: "yyyy-'Q'q",
  year: "yyyy",
};

/** The first day of an ISO day, week, month or year. Dates are days as written, so no zone may move them. */
export const dayOf = (date: string) =>
  DateTime.fromISO(date.replace(/\/.*/, ""), { zone: "utc", locale: "en-US" });

const LENGTHS: Readonly<Record<string, PeriodUnit>> = { P1W: "week", P3M: "quarter", P1Y: "year" };

/** How long a time a date names. */
export const unitOfDate = (date: string): PeriodUnit =>
  LENGTHS[date.split("/")[1] ?? ""] ?? (date.length === "2025-03".length ? "month" : "day");
const dateText = (date: string) =>
  date.includes("/") ? dayOf(date).toFormat(NAMES[unitOfDate(date)]) : date;

/** A month, unless the dates are all weeks, all quarters or all years. */
export function usualUnit(dates: readonly string[]): PeriodUnit {
  const [unit = "day", other] = new Set([...new Set(dates)].map(unitOfDate));
  return unit === "day" || other ? "month" : unit;
}

/** `dates` are as `calendarDates` gives them. There must be at least one. */
export function calendarOf(dates: Iterable<string>, every: PeriodUnit): Calendar {
  const sorted = [...new Set(dates)].sort();
  const long = sorted.find((date) => PERIOD_UNITS.indexOf(unitOfDate(date)) > PERIOD_UNITS.indexOf(every));
  if (long) {
    throw new InputError(
      msg`A ${every} is too short a period: the date ${dateText(long)} gives only the ${unitOfDate(long)}. Use --every ${unitOfDate(long)}.`,
    );
  }
  const [earliest = "", latest = ""] = [sorted[0], sorted.at(-1)];
  const start = dayOf(earliest).startOf(every);
  const placeOf = (date: string) => Math.round(dayOf(date).startOf(every).diff(start, every).as(every));
  const count = placeOf(latest) + 1;
  if (count > MOST_PERIODS) {
    throw new InputError(
      msg`The dates run from ${dateText(earliest)} to ${dateText(latest)}, which is ${counted(count, every)}, and the most is ${thousands(MOST_PERIODS)}.
        Choose a longer --every, or leave stray dates out with --where.`,
    );
  }

  const byPlace = groupBy(sorted, placeOf);
  const spans = Array.from({ length: count }, (_, place) => {
    const [own, opens] = [byPlace.get(place) ?? [], start.plus({ [every]: place })];
    return { opens, from: own.at(0) ?? null, to: own.at(-1) ?? null };
  });
  const unseen = spans.flatMap(({ opens, from, to }) => {
    if (from === null || to === null) return [];
    const lastSeen = dayOf(to).endOf(unitOfDate(to));
    return { before: +dayOf(from) - +opens, after: +opens.endOf(every) - +lastSeen };
  });
  // Weekends leave days unseen in any period, and a snapshot has one date for the whole of it.
  const areSnapshots = sorted.length === byPlace.size;
  const isCutShort = (side: "before" | "after", index: number) =>
    (unseen.at(index)?.[side] ?? 0) > Math.max(0, ...unseen.toSpliced(index, 1).map((other) => other[side]));
  const isPartial = (place: number) =>
    !areSnapshots &&
    ((place === 0 && isCutShort("before", 0)) || (place === count - 1 && isCutShort("after", -1)));

  const places = new Map([...byPlace].flatMap(([place, own]) => own.map((date) => [date, place] as const)));
  return {
    placeOf: (date) => places.get(date) ?? placeOf(date),
    periods: spans.map(({ opens, from, to }, place) => ({
      period: opens.toFormat(NAMES[every]),
      status: from === null ? "empty" : isPartial(place) ? "partial" : "whole",
      from: from && dateText(from),
      to: to && dateText(to),
    })),
  };
}
