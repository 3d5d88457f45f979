// A gap as a normal forecast: where it lies, and how much of its variance each side brings.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import { type Estimate, intervalOf } from "../../fairness/estimate.js";
import type { MetricName } from "../../fairness/metrics.js";
import type { Tolerance } from "../../fairness/verdict.js";
import type { ProxyDetail } from "../../proxy/detail.js";
import { criticalValue } from "../../stats/proportion.js";
import type { DataNeeded, GroupName } from "./result.js";

export interface GapSide extends GroupName {
  readonly rows: number;
  /** The side's own estimate. The widths of the two share out the gap's variance; without them, their rows do. */
  readonly value?: Estimate;
  /** Where `value` is a share of rows, their number. */
  readonly among?: number;
}

/** All that the forecast needs of any kind of gap. Each `alpha` is one minus a confidence level. */
export interface OpenGap {
  readonly gap: Estimate;
  readonly alpha: number;
  readonly passAlpha: number;
  readonly excessAlpha: number;
  readonly tolerance: Tolerance;
  readonly sides: readonly [group: GapSide, reference: GapSide];
  /** Gaps with one key share a reference, and the pairs of their groups count too. */
  readonly pairKey?: string;
  /** Where a gap's growth is judged, `gap` is its change and this is the old gap. */
  readonly before?: number | null;
  readonly proxy?: Pick<ProxyDetail, "width"> & Partial<Pick<ProxyDetail, "basis" | "bounds">>;
  readonly isStoppedByBlanks?: boolean;
  readonly metric?: MetricName;
}

export interface SideForecast {
  readonly key: string;
  readonly side: GapSide;
  readonly variance: number;
}

/** Ratios are forecast by their logarithms. */
export interface GapForecast {
  readonly open: OpenGap;
  /** The ends of the gap without sampling error, now and as supposed. They differ only for bounds. */
  readonly measured: readonly [low: number, high: number];
  readonly supposed: readonly [low: number, high: number];
  readonly allowed: readonly [low: number, high: number];
  readonly sides: readonly [SideForecast, SideForecast];
  /** The share of the variance that would be left with every row checked. */
  readonly withAllChecked: number;
  readonly passDeviate: number;
  readonly excessDeviate: number;
  /** The gaps that this one stands for, where pairs are too many to list. */
  readonly standsFor: number;
}

export const scaleOf = ({ on }: Tolerance) => (on === "ratio" ? Math.log : (value: number) => value);

function widthOf(estimate: Estimate | undefined, scale: (value: number) => number): number {
  const interval = estimate && intervalOf(estimate);
  return interval ? scale(interval.high) - scale(interval.low) : Number.NaN;
}

/** A small group's interval says little of its spread where it has no yeses, so a share's own formula is the least. */
function binomialVariances({ sides, tolerance }: OpenGap, supposing: DataNeeded["supposing"]): number[] {
  const yeses = sum(sides, ({ value, among = 0 }) => (value?.value ?? 0) * among);
  const common = yeses / sum(sides, ({ among = 0 }) => among);
  return sides.map(({ value, among }) => {
    if (!among || value?.kind !== "estimated") return 0;
    const share = supposing === "no-gap" ? common : value.value;
    return ((1 - share) * (tolerance.on === "ratio" ? 1 / share : share)) / among;
  });
}

/** The ends of a gap before sampling error, where they are known. */
export function innerEnds({ gap, proxy, tolerance, before }: OpenGap): readonly [number, number] | null {
  if (gap.kind === "estimated") return [gap.value, gap.value];
  const isOfThisGap = tolerance.on === "difference" && before === undefined;
  return proxy?.bounds && isOfThisGap ? [proxy.bounds.low, proxy.bounds.high] : null;
}

/** How much larger a gap is after a change. A lone gap keeps its sign. */
const grown = (change: number, before: number | null) =>
  before === null ? change : Math.abs(before + change) - Math.abs(before);
const beforeOf = ({ before, tolerance }: OpenGap) => (before == null ? null : scaleOf(tolerance)(before));

function forecastOf(open: OpenGap, supposing: DataNeeded["supposing"]): GapForecast {
  const { gap, tolerance, sides, proxy } = open;
  const scale = scaleOf(tolerance);
  const [low = Number.NaN, high = Number.NaN] = innerEnds(open)?.map(scale) ?? [];
  const variance = ((widthOf(gap, scale) - (high - low)) / 2 / criticalValue(open.alpha)) ** 2;
  const widths = sides.map(({ value }) => (value?.kind === "estimated" ? widthOf(value, scale) ** 2 : 0));
  const parts = widths.every((width) => width > 0 && width < Infinity)
    ? widths
    : sides.map(({ rows }) => 1 / Math.max(1, rows));
  const least = binomialVariances(open, supposing);
  const sideAt = (place: 0 | 1): SideForecast => {
    const { attribute, group, stratum } = sides[place];
    const own = (variance * (parts[place] ?? 0)) / sum(parts, (part) => part);
    return {
      key: JSON.stringify([attribute, group, stratum]),
      side: sides[place],
      variance: own < Infinity ? Math.max(own, least[place] ?? 0) : least[place] || Infinity,
    };
  };
  const bySampling = Math.min(1, sum(least, (each) => each) / variance) || 1;
  return placed(
    {
      open,
      withAllChecked: proxy?.width ? proxy.width.sampling ** 2 : proxy ? bySampling : 1,
      sides: [sideAt(0), sideAt(1)],
      passDeviate: criticalValue(open.passAlpha),
      excessDeviate: criticalValue(open.excessAlpha),
      standsFor: 1,
    },
    [grown(low, beforeOf(open)), grown(high, beforeOf(open))],
    supposing,
  );
}

function placed(
  gap: Omit<GapForecast, "measured" | "supposed" | "allowed">,
  measured: GapForecast["measured"],
  supposing: DataNeeded["supposing"],
): GapForecast {
  const { tolerance, before } = gap.open;
  const scale = scaleOf(tolerance);
  // A gap may shrink by any amount, but one that is near 0 grows whichever way it moves.
  const shrunk = before !== undefined && scale(tolerance.high) > 0 ? Math.min(0, measured[0]) : 0;
  const isMeasured = supposing === "as-measured";
  return {
    ...gap,
    measured: isMeasured || measured.every(Number.isFinite) ? measured : [0, 0],
    supposed: isMeasured ? measured : [0, 0],
    allowed: [scale(tolerance.low) + shrunk, scale(tolerance.high)],
  };
}

const MOST_PAIRED = 30;

/** The gaps between the groups that share a reference. Of very many, an even spread that keeps both extremes. */
function pairsAmong(gaps: readonly GapForecast[], supposing: DataNeeded["supposing"]): GapForecast[] {
  const changeOf = ({ open }: GapForecast) => scaleOf(open.tolerance)(open.gap.value ?? Number.NaN);
  const sorted = gaps
    .filter((gap) => Number.isFinite(changeOf(gap)))
    .sort((a, b) => changeOf(a) - changeOf(b));
  const count = Math.min(sorted.length, MOST_PAIRED);
  if (count < 2) return [];
  const kept = Array.from(
    { length: count },
    (_, place) => sorted[Math.round((place * (sorted.length - 1)) / (count - 1))] ?? [],
  ).flat();
  const standsFor = (sorted.length * (sorted.length - 1)) / (count * (count - 1));
  return kept.flatMap((one, place) => {
    const excessDeviate = criticalValue((2 * one.open.excessAlpha) / (sorted.length + 1));
    return kept.slice(0, place).map((other) => {
      const [first, second] = [beforeOf(one.open), beforeOf(other.open)];
      const size = grown(changeOf(one) - changeOf(other), first === null ? null : first - (second ?? 0));
      const sides = [one.sides[0], other.sides[0]] as const;
      return placed({ ...one, sides, excessDeviate, standsFor }, [size, size], supposing);
    });
  });
}

/** Every gap that the verdict rests on, pairs included. */
export function gapForecasts(gaps: readonly OpenGap[], supposing: DataNeeded["supposing"]): GapForecast[] {
  const own = gaps.map((gap) => forecastOf(gap, supposing));
  const batches = groupBy(
    own.filter(({ open }) => open.pairKey !== undefined),
    ({ open }) => open.pairKey,
  );
  return [...own, ...[...batches.values()].flatMap((batch) => pairsAmong(batch, supposing))];
}
