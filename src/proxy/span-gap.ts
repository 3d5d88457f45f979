import { bounded, type Estimate, estimated, undefinedBecause } from "../fairness/estimate.js";
import type { Gap } from "../fairness/reader.js";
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
    ratio:
      other.greatest > 0
        ? estimateOf(spanRatio(own, other), fromChecked)
        : undefinedBecause("the reference's value is 0"),
  };
}
