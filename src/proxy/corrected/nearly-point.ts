// With many kinds of row, a few rare ones nearly always go unchecked. Their worst case widens the interval, but is no
// reason to withhold a single value.

import { contrastOf, spanEstimate, withWidening } from "../../fairness/contrast.js";
import type { Estimate } from "../../fairness/estimate.js";
import type { Gap } from "../../fairness/estimator.js";
import type { MetricName } from "../../fairness/metrics.js";
import { asMetric } from "../../fairness/statistics.js";
import { type Accounts, farthestBy, widestPair } from "../../inference/contrast.js";
import { type Span, spanDifference, spanRatio } from "../../stats/span.js";

/** If the worst case makes up at most this share of the interval's width, its midpoint serves as the value. */
const SLIGHT = 0.2;

/** Keeps the span's interval. It also gives a single value, unless unchecked rows leave too wide a range. */
export function correctedEstimate(span: Span): Estimate {
  const { least, greatest, low, high } = span;
  if (!Number.isFinite(high) || greatest - least > SLIGHT * (high - low)) return spanEstimate(span);
  return spanEstimate({ low, high, least: (least + greatest) / 2, greatest: (least + greatest) / 2 });
}

export function correctedGap(accounts: Accounts, metric: MetricName): Gap {
  const by = (contrast: typeof spanDifference) =>
    correctedEstimate(
      farthestBy(accounts, ({ own, other, correlation }) =>
        contrast(asMetric(metric, own), asMetric(metric, other), correlation),
      ),
    );
  const { own, other } = widestPair(accounts);
  const { ratio } = contrastOf(asMetric(metric, own), asMetric(metric, other));
  const gap = { difference: by(spanDifference), ratio: ratio.kind === "undefined" ? ratio : by(spanRatio) };
  return accounts.length > 1 ? withWidening(gap, correctedGap([accounts[0]], metric)) : gap;
}
