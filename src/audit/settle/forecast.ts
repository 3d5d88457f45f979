// How much more data would settle an inconclusive verdict. See "What would settle it" in docs/methods.md.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import type { Counts } from "../../counts/table.js";
import { intervalOf } from "../../fairness/estimate.js";
import { lastInside } from "../../stats/bisect.js";
import { criticalValue } from "../../stats/proportion.js";
import { hasAnyBlank } from "../blanks/notices.js";
import { passes } from "../verdict/rule.js";
import {
  type GapForecast,
  gapForecasts,
  innerEnds,
  type OpenGap,
  type SideForecast,
  scaleOf,
} from "./open-gap.js";
import type { DataNeeded, GroupName, ToSettle } from "./result.js";

const CHANCE = 0.8;
/** A gap that is nearer than this share of the tolerance to its edge needs hundreds of times the usual rows. */
const NEAR_EDGE = 0.05;
const MOST_GROWTH = 1e6;

/** What the gaps were measured on. */
export interface DataInHand {
  readonly rows: number;
  readonly clusters: number | null;
  /** Where checked rows correct a proxy, the rows or items that were checked, and all that could be. */
  readonly labels: { readonly checked: number; readonly of: number } | null;
  readonly hasBlanks: boolean;
  /** The groups overlap, or are not known exactly, so none can be gathered by itself. */
  readonly growsInStep: boolean;
  /** The next verdict rests on new rows alone, as a trend's does. */
  readonly startsAfresh?: boolean;
}

/** `checkedRows` are those that correct a proxy. */
export function dataInHand(
  counts: Counts,
  spec: { missingAtRandom?: boolean },
  checkedRows: number,
): DataInHand {
  const { rows, clusters, checkedItems, proxies } = counts;
  const of = checkedItems && clusters ? clusters.count : rows.used;
  // A row with no known group is in no gap, and stops no pass.
  const attributes = new Set(rows.unknown.flatMap(({ attribute }) => attribute));
  const skipped = rows.skipped.filter(({ column }) => !attributes.has(column ?? ""));
  return {
    rows: rows.used,
    clusters: clusters?.count ?? null,
    labels: checkedRows > 0 ? { checked: checkedItems ?? checkedRows, of } : null,
    hasBlanks: !spec.missingAtRandom && hasAnyBlank({ ...counts, rows: { ...rows, skipped } }),
    growsInStep: clusters !== undefined || checkedRows > 0 || proxies.some((proxy) => proxy.of === "group"),
  };
}

/** The normal distribution function, to within 0.0002 (Bowling et al. 2009). */
const chanceBelow = (deviate: number) => 1 / (1 + Math.exp(-1.5976 * deviate - 0.070566 * deviate ** 3));

/** The share of a side's variance that is left after more data. */
type Shrinking = (side: SideForecast, gap: GapForecast) => number;

function chancesOf(gap: GapForecast, left: Shrinking, startsAfresh = false) {
  const { sides, allowed, measured, supposed, passDeviate, excessDeviate } = gap;
  const variance = sum(sides, (side) => side.variance * left(side, gap));
  // The rows in hand stay, and keep their part of the error that they are supposed to have made.
  const kept = startsAfresh ? 0 : variance / errorOf(gap) ** 2 || 0;
  const endAt = (end: 0 | 1) => supposed[end] + kept * (measured[end] - supposed[end]);
  const error = Math.sqrt(variance) || Number.MIN_VALUE;
  const [above, below] = [(allowed[1] - endAt(1)) / error, (endAt(0) - allowed[0]) / error];
  return {
    within: Math.max(0, chanceBelow(above - passDeviate) + chanceBelow(below - passDeviate) - 1),
    exceeds: chanceBelow(beyond(gap) / error - excessDeviate),
  };
}

const beyond = ({ supposed, allowed }: GapForecast) =>
  Math.max(supposed[0] - allowed[1], allowed[0] - supposed[1]);
const inside = ({ supposed, allowed }: GapForecast) =>
  Math.min(allowed[1] - supposed[1], supposed[0] - allowed[0]);
const isClear = (room: number, { allowed }: GapForecast) => room > NEAR_EDGE * allowed[1];
const errorOf = ({ sides }: GapForecast) => Math.sqrt(sum(sides, ({ variance }) => variance));

/** The verdict that enough data would give, and the gaps that it would rest on. One gap is enough to exceed. */
function aimOf(gaps: readonly GapForecast[]): Pick<DataNeeded, "verdict"> & { gaps: readonly GapForecast[] } {
  const lead = (gap: GapForecast) => beyond(gap) / errorOf(gap) / gap.excessDeviate;
  const [surest] = gaps
    .filter((gap) => isClear(beyond(gap), gap) && lead(gap) > 0)
    .sort((one, other) => lead(other) - lead(one));
  if (surest) return { verdict: "exceeds", gaps: [surest] };
  const canPass = gaps.every((gap) => {
    const { within } = chancesOf(gap, () => 1);
    return errorOf(gap) < Infinity && (isClear(inside(gap), gap) || within > CHANCE);
  });
  return { verdict: "within", gaps: canPass ? gaps : [] };
}

/** Two significant digits, rounded up. */
function roundedUp(count: number): number {
  const step = 10 ** Math.max(0, Math.floor(Math.log10(count)) - 1);
  return Math.ceil(count / step) * step;
}

function needOf(
  all: readonly GapForecast[],
  supposing: DataNeeded["supposing"],
  data: DataInHand,
): DataNeeded | null {
  const { verdict, gaps } = aimOf(all);
  /** The least growth, from a tenth more up to `most` times, at which the verdict is likely. */
  const leastGrowth = (shrinking: (growth: number) => Shrinking, most = MOST_GROWTH) => {
    const isEnough = (logarithm: number) => {
      const left = shrinking(Math.exp(logarithm));
      const chanceOf = (gap: GapForecast) => chancesOf(gap, left, data.startsAfresh)[verdict];
      if (verdict === "exceeds") return gaps.some((gap) => chanceOf(gap) >= CHANCE);
      return sum(gaps, (gap) => gap.standsFor * Math.log(chanceOf(gap))) >= Math.log(CHANCE);
    };
    if (gaps.length === 0 || most <= 1 || !isEnough(Math.log(most))) return null;
    return Math.exp(lastInside(Math.log(most), Math.log(Math.min(most, 1.1)), isEnough));
  };
  const none = { supposing, verdict, rows: 0, groups: [], clusters: data.clusters && 0, labels: null };

  const { labels } = data;
  if (labels && !data.startsAfresh) {
    const share = labels.checked / labels.of;
    const checking =
      (growth: number): Shrinking =>
      (_, { withAllChecked: floor }) => {
        return floor + ((1 - floor) * Math.max(0, 1 / growth - share)) / (1 - share);
      };
    const growth = leastGrowth(checking, 1 / share);
    if (growth)
      return {
        ...none,
        labels: Math.min(labels.of - labels.checked, roundedUp(labels.checked * (growth - 1))),
      };
  }
  if (data.growsInStep) {
    const growth = leastGrowth((times) => () => 1 / times);
    if (!growth) return null;
    const more = (count: number) => roundedUp(count * (growth - 1));
    return {
      ...none,
      rows: more(data.rows),
      clusters: data.clusters && more(data.clusters),
      labels: labels && more(Math.min(labels.checked, labels.of)),
    };
  }

  // Every side is brought down to one variance, so rows go to the least known group first.
  const sides = groupBy(
    gaps.flatMap((gap) => gap.sides),
    ({ key }) => key,
  );
  const widest = (some: Iterable<SideForecast>) =>
    [...some].reduce((most, { variance }) => Math.max(most, variance), 0);
  const variances = new Map([...sides].map(([key, own]) => [key, widest(own)]));
  const greatest = widest([...sides.values()].flat());
  const growthOf = (key: string, growth: number) =>
    Math.max(1, (growth * (variances.get(key) ?? 0)) / greatest);
  const growth = leastGrowth(
    (times) =>
      ({ key }) =>
        1 / growthOf(key, times),
  );
  if (!growth) return null;
  const groups = [...sides]
    .filter(([key]) => growthOf(key, growth) > 1)
    .map(([key, [{ side }]]) => ({
      ...nameIn(side),
      rows: roundedUp(side.rows * (growthOf(key, growth) - 1)),
    }))
    .sort((one, other) => other.rows - one.rows);
  // One new row serves a group of every attribute.
  const totals = [...groupBy(groups, ({ attribute }) => JSON.stringify(attribute)).values()];
  return { ...none, groups, rows: Math.max(0, ...totals.map((own) => sum(own, ({ rows }) => rows))) };
}

const nameIn = ({ attribute, group, stratum }: GroupName): GroupName => ({ attribute, group, stratum });

/** Whether a gap's interval, widened to hold together with the others, leaves room for no gap at all. */
function allowsNoGap({ gap, tolerance, alpha, excessAlpha }: OpenGap): boolean {
  const [interval, scale] = [intervalOf(gap), scaleOf(tolerance)];
  if (!interval) return false;
  const widening = criticalValue(excessAlpha) / criticalValue(alpha);
  const [low, high] = [scale(interval.low), scale(interval.high)];
  const spare = Number.isFinite(high - low) ? ((widening - 1) * (high - low)) / 2 : 0;
  return low - spare <= 0 && high + spare >= 0;
}

/**
 * `judged` are all the gaps that an inconclusive verdict rests on, open or not. It assumes that new rows are like the old.
 *
 * @example
 * whatWouldSettle(gaps, dataInHand(counts, spec, 0)).needs[0]?.groups;
 */
export function whatWouldSettle(judged: readonly OpenGap[], data: DataInHand): ToSettle {
  const gaps = judged.filter(({ gap, tolerance }) => gap.kind === "estimated" || !passes(gap, tolerance));
  const [measured, equal] = [gapForecasts(gaps, "as-measured"), gapForecasts(gaps, "no-gap")];
  const isStopped = gaps.some(({ isStoppedByBlanks }) => isStoppedByBlanks);
  // A ratio to a rate of 0 has no value either, but more rows would give it one.
  const isBounded = (gap: OpenGap) =>
    gap.gap.kind === "bounded" && gap.sides.every(({ value }) => value?.value !== 0);
  const bounded = gaps.filter(isBounded);
  const mayBeEqual = bounded.length === 0 && gaps.every(allowsNoGap);
  const ifEqual = mayBeEqual && !isStopped ? needOf(equal, "no-gap", data) : null;
  const found = needOf(measured, "as-measured", data);
  const ifMeasured = isStopped && found?.verdict === "within" ? null : found;

  const obstacle = (): ToSettle["obstacle"] => {
    if (isStopped) return "blanks";
    if (!data.hasBlanks && bounded.some(({ metric, proxy }) => metric === "auc" && !proxy))
      return "score-bands";
    if (bounded.length > 0)
      return bounded.some(({ proxy }) => proxy) || !data.hasBlanks ? "bounds" : "blanks";
    return measured.every((gap) => innerEnds(gap.open) && errorOf(gap) < Infinity)
      ? "on-tolerance"
      : "too-few";
  };
  const relative = ({ variance }: SideForecast, { allowed }: GapForecast) =>
    variance / (allowed[1] ** 2 || 1);
  const leastKnown = equal
    .flatMap((gap) => gap.sides.map((side) => ({ side: side.side, spread: relative(side, gap) })))
    .reduce<{ side: GroupName; spread: number } | null>(
      (most, each) => (each.spread > (most?.spread ?? 0) ? each : most),
      null,
    );
  const why = ifMeasured ? null : obstacle();
  const distance = (gap: GapForecast) => Math.abs(inside(gap)) / (gap.allowed[1] || 1);
  const [nearest] =
    why === "on-tolerance" ? measured.toSorted((one, other) => distance(one) - distance(other)) : [];
  return {
    needs: [ifEqual ?? [], ifMeasured ?? []].flat(),
    obstacle: why,
    onTolerance: nearest ? nameIn(nearest.sides[0].side) : null,
    hasBlanks: data.hasBlanks,
    leastKnown: leastKnown && nameIn(leastKnown.side),
  };
}
