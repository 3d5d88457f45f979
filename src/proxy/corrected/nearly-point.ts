// With many guessed groups, a few rare kinds of row nearly always go unchecked. Their worst case widens the interval,
// but is no reason to withhold a single value.

import { contrastOf, spanEstimate } from "../../fairness/contrast.js";
import type { Estimate } from "../../fairness/estimate.js";
import type { Gap } from "../../fairness/estimator.js";
import { type Span, spanDifference, spanRatio } from "../../stats/span.js";
import type { CorrectedContrast } from "./joint.js";

/** If the worst case makes up at most this share of the interval's width, its midpoint serves as the value. */
const SLIGHT = 0.2;

/** Keeps the span's interval. It also gives a single value, unless unchecked rows leave too wide a range. */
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
