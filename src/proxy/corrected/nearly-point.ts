// With many guessed groups, a few rare kinds of row nearly always go unchecked. Their worst case widens the interval,
// but is no reason to withhold a single value.

import { contrastOf, spanEstimate } from "../../fairness/contrast.js";
import type { Estimate } from "../../fairness/estimate.js";
import type { Gap } from "../../fairness/estimator.js";
import { type Span, spanDifference, spanRatio } from "../../stats/span.js";
import type { CorrectedContrast } from "./joint.js";

/** The most of an interval's width that the worst case may take, for its middle to serve as the value. */
const SLIGHT = 0.2;

/** The span's interval as it is, with a value unless unchecked rows leave much of it open. */
export function correctedEstimate(span: Span): Estimate {
  const { least, greatest, low, high } = span;
  if (!Number.isFinite(high) || greatest - least > SLIGHT * (high - low)) return spanEstimate(span);
  return spanEstimate({ low, high, least: (least + greatest) / 2, greatest: (least + greatest) / 2 });
}

export function correctedGap({ own, other, correlation }: CorrectedContrast): Gap {
  const { ratio } = contrastOf(own, other, { correlation });
  return {
    difference: correctedEstimate(spanDifference(own, other, correlation)),
    ratio: ratio.kind === "bounded" ? correctedEstimate(spanRatio(own, other, correlation)) : ratio,
  };
}
