import { bounded, type Estimate, estimated, undefinedBecause } from "../fairness/estimate.js";
import type { Gap } from "../fairness/estimator.js";
import { ZERO_REFERENCE } from "../fairness/exact.js";
import { type Span, spanDifference, spanRatio } from "../stats/span.js";

/** A span has a value only where checked rows gave one. Bounds that happen to meet are still bounds. */
export function estimateOf(span: Span, fromChecked: boolean): Estimate {
  return fromChecked && span.least === span.greatest
    ? estimated({ ...span, value: span.least })
    : bounded(span);
}

export function gapOf(own: Span, other: Span, fromChecked: boolean): Gap {
  return {
    difference: estimateOf(spanDifference(own, other), fromChecked),
    ratio: ratioBetween(own, other, fromChecked),
  };
}

function ratioBetween(own: Span, other: Span, fromChecked: boolean): Estimate {
  const bothZero = own.greatest === 0 && other.greatest === 0;
  if (bothZero || other.high === 0) return undefinedBecause(ZERO_REFERENCE);
  return estimateOf(spanRatio(own, other), fromChecked);
}
