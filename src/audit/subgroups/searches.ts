// Sets up one search for each rate of each model, at the level at which all their comparisons hold together.

import { sum } from "../../collections/sum.js";
import type { Gathered } from "../../counts/assemble/build.js";
import { largestTally } from "../../counts/assemble/split.js";
import { viewsOf, vocabulariesOf } from "../../counts/assemble/views.js";
import type { PacedMap } from "../../counts/query/control.js";
import type { Counts, GroupCounts } from "../../counts/table.js";
import { CRITERIA } from "../../fairness/criteria.js";
import { isRate, type MetricName, RATES, type Rate, type RateName } from "../../fairness/metrics.js";
import { toleranceOf } from "../../fairness/verdict.js";
import { LEAST_SUBGROUP, type SubgroupSettings } from "../../spec/commands/subgroups.js";
import { InputError } from "../../spec/input-error.js";
import { mention, msg, type Wording } from "../../spec/message.js";
import { findColumn } from "../../spec/names.js";
import { counted, quote } from "../../spec/phrases.js";
import { hasAnyBlank, malformedRows } from "../blanks/notices.js";
import { groupForEstimates, groupForPasses } from "../blanks/set-aside.js";
import { lacks } from "../subject.js";
import { type Conjunction, candidatesOf } from "./candidates.js";
import { type Factor, factorOf } from "./factors.js";
import { type BlankRule, profilesOf, type RateSums, type RateTable, rateTableOf } from "./rate-table.js";
import type { SearchedRate } from "./result.js";
import type { Search } from "./search.js";
import { splitsOf } from "./splits.js";
import { type Sides, sidesOf } from "./strict-gap.js";

export interface Searches {
  readonly factors: readonly Factor[];
  readonly metrics: readonly RateName[];
  readonly searches: readonly (Search & {
    readonly rate: SearchedRate;
    readonly judged: boolean;
    /** The same search with every blank at its worst, where a pass must hold for that too. */
    readonly atWorst: (() => Promise<Pick<Search, "table" | "all">>) | null;
  })[];
  readonly searched: number;
  readonly minGroup: number;
  readonly alpha: number;
}

const isSearchable = (metric: MetricName): metric is RateName => isRate(metric) && metric !== "calibration";
const USUAL_RATES: readonly RateName[] = ["selectionRate", "falsePositiveRate", "falseNegativeRate"];

/** The rates that the user named, and those of them that are judged. It is an error to name anything else. */
export function namedRates({ criterion = [], metric = [] }: Pick<SubgroupSettings, "criterion" | "metric">) {
  const ratesOf = (named: Wording, metrics: readonly MetricName[], needsGiven = false) => {
    if (metrics.every(isSearchable) && !needsGiven) return metrics;
    throw new InputError(
      msg`${named} cannot be used with subgroups, which compares one rate over a subgroup's rows. Name another, or use fairbound audit --intersect.`,
    );
  };
  const judged = criterion.flatMap((name) =>
    ratesOf(msg`--criterion ${name}`, CRITERIA[name].metrics, CRITERIA[name].needsGiven),
  );
  const named = [
    ...new Set([...judged, ...metric.flatMap((name) => ratesOf(msg`--metric ${name}`, [name]))]),
  ];
  return { named, judged: judged.length > 0 ? judged : named };
}

function ratesIn(counts: Counts, named: readonly RateName[]): readonly RateName[] {
  const lacking = (metric: RateName) => counts.tables.flatMap((table) => lacks(table, counts, metric));
  const usual = USUAL_RATES.filter((metric) => lacking(metric).length === 0);
  for (const metric of named.length > 0 ? named : usual.length > 0 ? [] : USUAL_RATES) {
    const [need] = lacking(metric);
    const flag = need === "label" ? msg`--label` : msg`--prediction (or --score with --threshold)`;
    if (need) throw new InputError(msg`A search of ${metric} needs ${mention(flag)}.`);
  }
  return named.length > 0 ? named : usual;
}

function factorsIn({ layout, read }: Gathered, spec: SubgroupSettings): Factor[] {
  const columns = layout.groups.flatMap(({ kind, column }) => (kind === "categories" ? [column] : []));
  const codes = (spec.codes ?? []).map((name) => {
    const column = findColumn(name, columns);
    if (column !== undefined) return column;
    throw new InputError(msg`--codes ${quote(name)} must be a --group column that --bands does not cut.`);
  });
  const rows = layout.groups.map(() => new Map<string, number>());
  for (const { groups, tally } of [...read.cells, ...read.lost]) {
    rows.forEach((byName, place) => {
      const name = groups[place] ?? null;
      if (name !== null) byName.set(name, (byName.get(name) ?? 0) + tally.rows);
    });
  }
  return layout.groups.map((field, place) =>
    factorOf(field, rows[place] ?? new Map(), codes.includes(field.column), spec),
  );
}

/** The subgroups to search. Too many are an error, so this comes before any other work. */
export function scopeOf(
  gathered: Gathered,
  spec: SubgroupSettings,
): { factors: Factor[]; candidates: Conjunction[] } {
  const factors = factorsIn(gathered, spec);
  return { factors, candidates: candidatesOf(factors, spec.depth, spec.minGroup ?? LEAST_SUBGROUP) };
}

export async function searchesOf(
  gathered: Gathered,
  counts: Counts,
  spec: SubgroupSettings,
  map: PacedMap,
  { factors, candidates } = scopeOf(gathered, spec),
): Promise<Searches> {
  const { layout, read } = gathered;
  const { named, judged } = namedRates(spec);
  const metrics = ratesIn(counts, named);
  const minGroup = spec.minGroup ?? LEAST_SUBGROUP;
  const profiles = profilesOf(read, factors);
  const lost = read.lost.map((cell) => ({ ...cell, tally: largestTally(layout, cell, read.cells) }));
  const isLargeEnough = ({ own, others }: Sides) => own.rows >= minGroup && others.rows > 0;

  // A malformed row may be on either side of any subgroup.
  const unread = malformedRows(counts);
  const withUnread = (
    { pull: { raising, lowering }, ...sums }: RateSums,
    { heaviest }: RateTable,
  ): RateSums => ({
    ...sums,
    pull: {
      raising: { ...raising, top: raising.top + unread * heaviest },
      lowering: { ...lowering, bottom: lowering.bottom + unread * heaviest },
    },
  });
  const withMalformed = ({ table, all }: Pick<Search, "table" | "all">) => ({
    table,
    all: all.map((sides) => ({
      ...sides,
      own: withUnread(sides.own, table),
      others: withUnread(sides.others, table),
    })),
  });

  const data = [...read.cells, ...read.unplaced];
  const prepared = [];
  for (const view of viewsOf(layout, vocabulariesOf(layout, data), data)) {
    for (const metric of metrics.filter((name) => !view.allClasses || name === "accuracy")) {
      const split = async (rule: BlankRule, rows = profiles) => {
        const table = rateTableOf(rows, view, metric, rule);
        return { table, all: (await map(splitsOf(candidates, table.cells), sidesOf)).filter(isLargeEnough) };
      };
      const { of, needs }: Rate = RATES[metric];
      const lacked = counts.losses.length > 0 ? needs : [];
      const forPass = (group: GroupCounts) =>
        groupForPasses(group, { lacks: lacked, answers: false, malformed: 0 });
      prepared.push({
        ...(await split((group) => groupForEstimates(group, lacked, spec.missingAtRandom))),
        atWorst:
          spec.missingAtRandom || !hasAnyBlank(counts)
            ? null
            : () => split(forPass, profilesOf({ ...read, lost }, factors)).then(withMalformed),
        rate: { model: view.model, class: view.class, metric },
        judged: judged.length === 0 || judged.includes(metric),
        countsErrors: of.every((outcome) => outcome === "fp" || outcome === "fn"),
        tolerance: toleranceOf(spec, metric),
        map,
      });
    }
  }
  const comparisons = sum(prepared, ({ all }) => all.length);
  if (comparisons === 0)
    throw new InputError(
      msg`No subgroup has ${counted(minGroup, "row")}, so there is none to search. Lower --min-group.`,
    );
  const alpha = (1 - spec.confidence) / comparisons;
  const searched = new Set(prepared.flatMap(({ all }) => all.map(({ candidate }) => candidate))).size;
  return {
    factors,
    metrics,
    searches: prepared.map((each) => ({ ...each, alpha })),
    searched,
    minGroup,
    alpha,
  };
}
