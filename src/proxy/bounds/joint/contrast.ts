// The gap between two rates whose limits may lie outside 0 to 1.
//
// A limit that is cut off at 0 or 1 understates its rate's error, and adding errors in squares then covers too little
// where a true rate is at that edge. So the rates keep their full errors, and only the result is cut.

import { contrastOf, spanEstimate } from "../../../fairness/contrast.js";
import type { Gap } from "../../../fairness/estimator.js";
import type { SpanPair } from "../../../inference/contrast.js";
import type { Interval } from "../../../stats/interval.js";
import { clamp, type Span, spanDifference } from "../../../stats/span.js";
import { ANY } from "../../quality/quality.js";

export const UNLIMITED: Interval = { low: -Infinity, high: Infinity };

export function clampedSpan({ low, least, greatest, high }: Span, range: Interval = ANY): Span {
  return {
    low: clamp(low, range),
    least: clamp(least, range),
    greatest: clamp(greatest, range),
    high: clamp(high, range),
  };
}

export function gapBetweenRates({ own, other, correlation }: SpanPair, areBounds: boolean): Gap {
  const [first, second] = [clampedSpan(own), clampedSpan(other)];
  const possible = spanDifference(first, second, -1);
  const positive = (span: Span) => clampedSpan(span, { low: 0, high: Infinity });
  return {
    difference: spanEstimate(clampedSpan(spanDifference(own, other, correlation), possible), areBounds),
    ratio: contrastOf(positive(own), positive(other), { correlation, areBounds }).ratio,
  };
}

/** Pooling needs rates from 0 to 1. Where that cuts off a confidence limit, the two errors are added in full. */
export function poolable({ own, other, correlation }: SpanPair): SpanPair {
  const isCut = [own, other].some(({ low, high }) => low < 0 || high > 1);
  return { own: clampedSpan(own), other: clampedSpan(other), correlation: isCut ? -1 : correlation };
}
