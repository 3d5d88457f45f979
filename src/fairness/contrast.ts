// A gap is a contrast of two arms: the group's value and the reference's, each with its interval.

import {
  type ClusteredPoint,
  clusterCorrelation,
  clusteredDifference,
} from "../inference/clustered-point.js";
import { type Span, spanDifference, spanOf, spanRatio } from "../stats/span.js";
import type { Estimate } from "./estimate.js";
import { bounded, estimated, undefinedBecause } from "./estimate.js";
import type { Gap } from "./estimator.js";

export interface Contrast {
  /** Of the two arms' sampling errors. It is 0 where they rest on different rows. */
  readonly correlation?: number;
  /** The arms are bounds. Bounds that happen to meet are still no estimate. */
  readonly areBounds?: boolean;
}

export function undefinedGap(reason: string): Gap {
  return { difference: undefinedBecause(reason), ratio: undefinedBecause(reason) };
}

export function spanEstimate(span: Span, isBound = false): Estimate {
  return !isBound && span.least === span.greatest
    ? estimated({ value: span.least, low: span.low, high: span.high })
    : bounded(span);
}

export function contrastOf(
  own: Span,
  other: Span,
  { correlation = 0, areBounds = false }: Contrast = {},
): Gap {
  const difference = spanEstimate(spanDifference(own, other, correlation), areBounds);
  if (other.high === 0 || (own.greatest === 0 && other.greatest === 0))
    return { difference, ratio: undefinedBecause("the reference's value is 0") };
  if (own.low < 0 || other.low < 0)
    return { difference, ratio: undefinedBecause("a mean may be below 0, where a ratio says nothing") };
  return { difference, ratio: spanEstimate(spanRatio(own, other, correlation), areBounds) };
}

/** The gap between two values that have no row in common, but may share clusters. */
export function clusteredGap(own: ClusteredPoint, other: ClusteredPoint, alpha: number): Gap {
  const byRows = contrastOf(spanOf(own.byRows), spanOf(other.byRows));
  if (own.deviations.size === 0) return byRows;
  const clustered = clusteredDifference(own, other, alpha);
  const correlation = clusterCorrelation(own, other, alpha);
  const { ratio } = contrastOf(spanOf(own), spanOf(other), { correlation });
  return withWidening({ difference: estimated(clustered), ratio, clustered }, byRows);
}

/** A gap that allows for clusters, with how much wider it is than the one `byRows`. */
export function withWidening<G extends Gap>(gap: G, byRows: Gap): G {
  const widthOf = ({ difference: { low, high } }: Gap) => (low === null || high === null ? 0 : high - low);
  return widthOf(gap) > 0 && widthOf(byRows) > 0 ? { ...gap, widening: widthOf(gap) / widthOf(byRows) } : gap;
}
