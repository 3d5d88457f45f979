// Each model's accuracy and largest gap, and the models that surely beat it on both.
//
// To say that one model beats another is to make two claims, and it is wrong only if the interval behind a false one
// misses. So accuracy and the gap need not share their chance of missing, but all pairs of models must.

import { memo, once } from "../../collections/memo.js";
import type { PacedMap } from "../../counts/query/control.js";
import { bounded, type Estimate, estimated, intervalOf, undefinedBecause } from "../../fairness/estimate.js";
import type { MetricName } from "../../fairness/metrics.js";
import { ROUNDING, toleranceOf } from "../../fairness/verdict.js";
import type { Spec } from "../../spec/commands/audit.js";
import { thousands } from "../../spec/phrases.js";
import type { Interval } from "../../stats/interval.js";
import { decides, questionsOf } from "../comparisons.js";
import { CHANGE_SCALES, type ChangeScale, estimateOnScale } from "./change.js";
import type { EstimatedPair } from "./gap-changes.js";
import type { BeforeAndAfter, GapBeforeAndAfter, ModelStanding } from "./result.js";

/** Two models, on each attribute and over everyone. */
export interface Match {
  readonly pairs: readonly EstimatedPair[];
  readonly everyone: readonly EstimatedPair[];
}

/** Every pair of models is read on every gap, so past this many the work is refused. */
const MOST_GAPS = 500;

/** The gaps that a gate would judge: between all pairs of groups, unless the reference was named. */
function judgedGaps({ pairs }: Match, metrics: readonly MetricName[]) {
  const batches = pairs.flatMap((pair) =>
    questionsOf([pair.after])
      .filter(
        (batch) => metrics.includes(batch.metric) && decides(batch, pair.after.counts.strata.length > 0),
      )
      .map((batch) => ({ pair, batch })),
  );
  const gaps = [];
  for (const { pair, batch } of batches) {
    const { subject, groups, metric, stratum, ofPairs } = batch;
    const { table, scope, spec, reference } = subject;
    for (const [place, group] of groups.entries()) {
      for (const other of [reference, ...(ofPairs ? groups.slice(0, place) : [])]) {
        const places = [table.groups.indexOf(group), table.groups.indexOf(other)] as const;
        const asked = { metric, stratum, band: null, places, on: toleranceOf(spec).on };
        const { attribute, class: name } = scope;
        const where = { attribute, class: name, stratum: stratum?.name ?? null, metric };
        gaps.push({ pair, asked, at: { ...where, group: group.name, reference: other.name } });
        if (gaps.length > MOST_GAPS) return null;
      }
    }
  }
  return gaps;
}

/** How far a gap is from none, on the scale on which gaps are compared. The value is NaN for bounds. */
interface Size extends Interval {
  readonly value: number;
}

function sizeOf(gap: Estimate, { to }: ChangeScale): Size | null {
  const interval = intervalOf(gap);
  if (!interval) return null;
  const [low, high] = [to(interval.low), to(interval.high)];
  return {
    value: Math.abs(to(gap.value ?? Number.NaN)),
    low: Math.max(0, low, -high),
    high: Math.max(-low, high),
  };
}

function largestOf(sizes: readonly (Size | null)[]): Size | null {
  const known = sizes.filter((size) => size !== null);
  const most = (key: keyof Size) => Math.max(...known.map((size) => size[key]));
  return known.length > 0 ? { value: most("value"), low: most("low"), high: most("high") } : null;
}

/**
 * The largest gap after, less the largest before. No gap can end further above the old largest than it grew, or than
 * its own limit allows; and likewise downwards. A gap that only one model has could be of any size under the other.
 */
function changeInLargest(gaps: readonly GapBeforeAndAfter[], scale: ChangeScale): Estimate {
  const entries = gaps
    .map(({ before, after, sizeChange }) => {
      const { low = 0, high = 0 } = intervalOf(sizeChange) ?? {};
      const growth = { low: scale.to(low), high: scale.to(high) };
      return { before: sizeOf(before, scale), after: sizeOf(after, scale), growth };
    })
    .filter(({ before, after }) => before || after);
  const [old, current] = [entries.map(({ before }) => before), entries.map(({ after }) => after)];
  const [before, after] = [largestOf(old), largestOf(current)];
  if (!before || !after || [...old, ...current].includes(null))
    return undefinedBecause("a gap is undefined under one of the two models");
  const [only, other] = entries;
  const interval = (!other && only?.growth) || {
    low: Math.min(...entries.map((gap) => Math.max(gap.growth.low, after.low - (gap.before?.high ?? 0)))),
    high: Math.max(...entries.map((gap) => Math.min(gap.growth.high, (gap.after?.high ?? 0) - before.low))),
  };
  return estimateOnScale(interval, after.value - before.value, scale, Infinity);
}

function largestGapIn(gaps: readonly Estimate[], scale: ChangeScale): { estimate: Estimate; place: number } {
  const sizes = gaps.map((gap) => sizeOf(gap, scale));
  const largest = largestOf(sizes);
  if (!largest) return { estimate: undefinedBecause("no gap is defined"), place: -1 };
  const ends = { low: scale.from(largest.low), high: scale.from(largest.high) };
  const place = sizes.findIndex((size) => size?.value === largest.value);
  const hasValue = Number.isFinite(largest.value);
  return {
    estimate: hasValue ? estimated({ value: scale.from(largest.value), ...ends }) : bounded(ends),
    place,
  };
}

const same = (estimate: Estimate): BeforeAndAfter => ({
  before: estimate,
  after: estimate,
  change: estimate,
});

/** `models` has the baseline first. `metrics` are those whose gaps count. */
export async function standingsOf(
  models: readonly string[],
  matchOf: (before: string, after: string) => Match,
  metrics: readonly MetricName[],
  spec: Spec,
  map: PacedMap,
): Promise<ModelStanding[]> {
  const alpha = (1 - spec.confidence) / ((models.length * (models.length - 1)) / 2);
  const scale = CHANGE_SCALES[toleranceOf(spec).on];
  const [measure, better] = spec.predicted
    ? (["meanAbsoluteError", -1] as const)
    : (["accuracy", 1] as const);

  function accuracyIn({ everyone }: Match): BeforeAndAfter {
    const pair = everyone.find(({ after }) => after.metrics.includes(measure));
    const asked = {
      metric: measure,
      stratum: null,
      band: null,
      alpha,
      places: [0],
      on: "difference",
    } as const;
    return pair?.paired.value(asked) ?? same(undefinedBecause("the true outcome is not given"));
  }

  function gapsIn(match: Match) {
    const gaps = judgedGaps(match, metrics);
    if (!gaps) {
      const reason = `there are over ${thousands(MOST_GAPS)} gaps, which a named reference or metric would lessen`;
      const side = { estimate: undefinedBecause(reason), at: null };
      return { before: side, after: side, change: side.estimate };
    }
    // With several gaps, each one's own size and its growth are both relied on.
    const level = gaps.length > 1 ? alpha / (2 * gaps.length) : alpha;
    const found = gaps.map(({ pair, asked }) => pair.paired.gap({ ...asked, alpha: level }));
    const sideOf = (side: "before" | "after") => {
      const { estimate, place } = largestGapIn(
        found.map((gap) => gap[side]),
        scale,
      );
      return { estimate, at: gaps[place]?.at ?? null };
    };
    return { before: sideOf("before"), after: sideOf("after"), change: changeInLargest(found, scale) };
  }

  const figuresOf = memo(([before, after]: readonly [string, string]) => {
    const match = matchOf(before, after);
    return { accuracy: accuracyIn(match), gaps: once(() => gapsIn(match)) };
  }, JSON.stringify);
  const direction = (change: Estimate, none: number) => {
    const { low = none, high = none } = intervalOf(change) ?? {};
    return Number(low > none + ROUNDING) - Number(high < none - ROUNDING);
  };

  const meetings = models.flatMap((after, place) =>
    models.slice(0, place).map((before) => [before, after] as const),
  );
  const results = await map(meetings, ([before, after]) => {
    const { accuracy, gaps } = figuresOf([before, after]);
    const gain = better * direction(accuracy.change, 0);
    if (gain === 0 || direction(gaps().change, scale.from(0)) !== -gain) return [];
    return [gain > 0 ? { winner: after, loser: before } : { winner: before, loser: after }];
  });

  const [baseline = "", challenger = ""] = models;
  return map(models, (model) => {
    const isBaseline = model === baseline;
    const { accuracy, gaps } = figuresOf([baseline, isBaseline ? challenger : model]);
    const side = isBaseline ? "before" : "after";
    const dominatedBy = results.flat().flatMap(({ winner, loser }) => (loser === model ? winner : []));
    return {
      model,
      accuracy: accuracy[side],
      accuracyChange: isBaseline ? null : accuracy.change,
      largestGap: gaps()[side].estimate,
      largestGapAt: gaps()[side].at,
      largestGapChange: isBaseline ? null : gaps().change,
      dominated: dominatedBy.length > 0,
      dominatedBy,
    };
  });
}
