// What a trend takes for granted, and what it leaves out.

import { groupBy } from "../../collections/group-by.js";
import type { Counts } from "../../counts/table.js";
import type { TrendSpec } from "../../spec/commands/trend.js";
import type { Notice } from "../../spec/notice.js";
import { counted, listOf, listOfNames, nameOf } from "../../spec/phrases.js";
import { type ResultNotices, resultNotices } from "../result-notices.js";
import { isJudged, type Subject } from "../subject.js";
import type { CountedPeriod, Trend } from "./result.js";
import type { Observation, Series } from "./series.js";

interface Followed {
  readonly counts: Counts;
  readonly subjects: readonly Subject[];
  readonly all: readonly Series[];
  readonly periods: readonly CountedPeriod[];
  readonly spec: TrendSpec;
  readonly periodAlpha: number;
  readonly reversed: readonly Notice[];
}

const MOST_NAMED = 4;
const NOTHING_CHECKED = ["quality-unknown", "none-checked", "group-unknown"];
const NEED_NOTHING_STATED = ["nothing", "measured", "corrected", "full"];

const notice = (code: string, holds: unknown, message: string): Notice[] =>
  holds ? [{ code, message }] : [];

export function trendNotices(followed: Followed, trends: readonly Trend[]): ResultNotices {
  const { counts, subjects, all, spec, periodAlpha } = followed;
  const gapsOf = (series: readonly Series[]) =>
    series.flatMap(({ observations }) => observations.map(({ gap }) => gap(periodAlpha)));
  const tables = [...groupBy(all, ({ subject }) => subject.scope).values()];
  const restsOnStated = gapsOf(all).some(({ proxy }) => proxy && !NEED_NOTHING_STATED.includes(proxy.basis));
  const ofPeriods = periodCaveats(followed);
  return resultNotices(counts, spec, {
    stopped: trends.find(({ latest }) => latest?.atWorst),
    subjects,
    shown: all.map(({ question }) => question.metric),
    notes: tables.map((series) => [...new Set(gapsOf(series).flatMap(({ notes = [] }) => notes))]),
    // These would say that no row was checked, where some were in other periods.
    untrue: ofPeriods.some(({ code }) => code === "unchecked-periods") ? NOTHING_CHECKED : [],
    caveats: [
      ...notice("lost-over-time", counts.lostOverTime, `Nothing can pass, since ${counts.lostOverTime}.`),
      ...ofPeriods,
      ...followed.reversed,
      ...notice(
        "steady-precision-understates",
        spec.steadyPrecision,
        "Every checked row speaks for every period. Where a true rate moves, the proxy is seldom right equally often, and the change then looks smaller than it is.",
      ),
      ...smallGroups(followed),
    ],
    assumptions: [
      ...notice(
        "steady-precision",
        spec.steadyPrecision,
        "What the proxy says is right equally often in every period: among rows alike in group, proxy, prediction and stratum, each true value is as common in one period as in another.",
      ),
      ...notice(
        "whole-history",
        spec.gate,
        "The gate runs once in each period, on every period since the monitor began. Its false alarms are bounded only then.",
      ),
      ...notice(
        "stated-in-each-period",
        restsOnStated,
        "What was stated of the proxy holds in each period on its own.",
      ),
    ],
  });
}

function periodCaveats({ counts, all, periods, spec, periodAlpha }: Followed): Notice[] {
  const named = (some: readonly CountedPeriod[]) =>
    listOf(
      some.map(({ period }) => period),
      "and",
      MOST_NAMED,
    );
  const where = (test: (observation: Observation) => boolean) => {
    const places = new Set(
      all.flatMap(({ observations }) => observations.filter(test).map(({ place }) => place)),
    );
    return periods.filter((_, place) => places.has(place));
  };
  const isEmpty = (place: number) => periods[place]?.status === "empty";
  const empty = periods.flatMap(({ period }, place) => {
    if (!isEmpty(place) || isEmpty(place - 1)) return [];
    const last = periods.findIndex((_, later) => later > place && !isEmpty(later)) - 1;
    return last > place ? `${period} to ${periods[last]?.period}` : period;
  });
  const partial = periods.filter(({ status }) => status === "partial");
  const lacking = where(({ gap }) => gap(periodAlpha).difference.kind === "undefined");
  const hasChecks = counts.tables.some(({ groups }) => groups.some(({ checked }) => checked.length > 0));
  const unchecked = where(({ gap }) => gap(periodAlpha).proxy?.basis === "nothing");
  const spans = partial.map(
    ({ period, from, to }) => `${period} (${from === to ? from : `${from} to ${to}`})`,
  );
  return [
    ...notice("empty-periods", empty.length, `There are no rows in ${listOf(empty, "and", MOST_NAMED)}.`),
    ...notice("partial-periods", partial.length, `The rows cover only part of ${listOf(spans)}.`),
    ...notice(
      "undefined-periods",
      lacking.length,
      `Some gaps are undefined in ${named(lacking)}, and their slopes leave ${lacking.length > 1 ? "those periods" : "that period"} out.`,
    ),
    ...notice(
      "unchecked-periods",
      hasChecks && !spec.steadyPrecision && unchecked.length,
      `Checked rows speak only for their own periods, so some gaps have only worst-case bounds in ${named(unchecked)}. ` +
        "Check rows there.",
    ),
  ];
}

function smallGroups({ subjects, all, spec }: Followed): Notice[] {
  const overall = subjects.flatMap((subject) =>
    [null, ...subject.counts.strata].flatMap((stratum) =>
      subject.table.groups.filter((group) => !isJudged(subject, group, stratum)),
    ),
  );
  const lately = all.flatMap(({ observations, question }) =>
    observations
      .slice(-1)
      .flatMap(({ subject, group }) => (isJudged(subject, group, question.stratum) ? [] : [group])),
  );
  const names = [...new Set([...overall, ...lately].map(({ name }) => nameOf(name)))];
  const place = `the latest period${spec.given ? ", or in one of its strata" : ""}`;
  return notice(
    "not-judged",
    names.length,
    `Not judged, with under ${counted(spec.minGroup ?? 0, "row")} in ${place}: ${listOfNames(names, 8)}. A pass says nothing of them.`,
  );
}
