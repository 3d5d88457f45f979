// What a trend takes for granted, and what it leaves out.

import { groupBy } from "../../collections/group-by.js";
import type { Counts } from "../../counts/table.js";
import { noticesOf } from "../../proxy/notes.js";
import type { TrendSpec } from "../../spec/commands/trend.js";
import { distinctNotices, type Notice } from "../../spec/notice.js";
import { counted, listOf, nameOf } from "../../spec/phrases.js";
import { caveatsOf, isSelfReported, samplingAssumptions } from "../caveats.js";
import { isJudged, type Subject } from "../subject.js";
import type { Period } from "./calendar.js";
import type { TrendResult } from "./result.js";
import type { Observation, Series } from "./series.js";

interface Followed {
  readonly counts: Counts;
  readonly subjects: readonly Subject[];
  readonly all: readonly Series[];
  readonly periods: readonly Period[];
  readonly spec: TrendSpec;
  readonly periodAlpha: number;
}

const MOST_NAMED = 4;
const NEED_NOTHING_STATED = ["nothing", "measured", "corrected", "full"];

const notice = (code: string, holds: unknown, message: string): Notice[] =>
  holds ? [{ code, message }] : [];

export function trendNotices(followed: Followed): Pick<TrendResult, "caveats" | "assumptions" | "warnings"> {
  const { counts, all, spec, periodAlpha } = followed;
  const gapsOf = (series: readonly Series[]) =>
    series.flatMap(({ observations }) => observations.map(({ gap }) => gap(periodAlpha)));
  const ofTables = [...groupBy(all, ({ subject }) => subject.scope).values()].map((series) =>
    noticesOf([...new Set(gapsOf(series).flatMap(({ notes = [] }) => notes))], spec),
  );
  const restsOnStated = gapsOf(all).some(({ proxy }) => proxy && !NEED_NOTHING_STATED.includes(proxy.basis));
  const warnings = distinctNotices([...counts.warnings, ...ofTables.flatMap((table) => table.warnings)]);
  return {
    caveats: [
      ...caveatsOf([], counts, spec),
      ...warnings.filter(isSelfReported),
      ...periodCaveats(followed),
      ...smallGroups(followed),
    ],
    assumptions: distinctNotices([
      ...samplingAssumptions(counts, spec),
      ...ofTables.flatMap(({ assumptions }) => assumptions),
      ...notice(
        "steady-proxy",
        spec.steadyProxy,
        "The proxy errs alike in every period: among rows alike in group, proxy, prediction and stratum, each true value is as common in one period as in another.",
      ),
      ...notice(
        "stated-in-each-period",
        restsOnStated,
        "What was stated of the proxy holds in each period on its own.",
      ),
    ]),
    warnings,
  };
}

function periodCaveats({ counts, all, periods, spec, periodAlpha }: Followed): Notice[] {
  const named = (some: readonly Period[]) =>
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
  const empty = periods.filter(({ status }) => status === "empty");
  const partial = periods.filter(({ status }) => status === "partial");
  const lacking = where(({ gap }) => gap(periodAlpha).difference.kind === "undefined");
  const hasChecks = counts.tables.some(({ groups }) => groups.some(({ checked }) => checked.length > 0));
  const unchecked = where(({ gap }) => gap(periodAlpha).proxy?.basis === "nothing");
  const spans = partial.map(
    ({ period, from, to }) => `${period} (${from === to ? from : `${from} to ${to}`})`,
  );
  return [
    ...notice("empty-periods", empty.length, `There are no rows in ${named(empty)}.`),
    ...notice("partial-periods", partial.length, `The rows cover only part of ${listOf(spans)}.`),
    ...notice(
      "undefined-periods",
      lacking.length,
      `Some gaps are undefined in ${named(lacking)}, and their slopes leave ${lacking.length > 1 ? "those periods" : "that period"} out.`,
    ),
    ...notice(
      "unchecked-periods",
      hasChecks && !spec.steadyProxy && unchecked.length,
      `Checked rows speak only for their own periods, so some gaps have only worst-case bounds in ${named(unchecked)}. ` +
        "Check rows there, or assume that the proxy errs alike in every period with --steady-proxy.",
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
    `Not judged, with under ${counted(spec.minGroup ?? 0, "row")} in ${place}: ${listOf(names, "and", 8)}. A pass says nothing of them.`,
  );
}
