// How much of an interval's width would be left with every row checked. The rest is the proxy's doing.
import { type Estimate, intervalOf } from "../../fairness/estimate.js";
import type { Rate } from "../../fairness/metrics.js";
import type { Interval } from "../../stats/interval.js";
import { spanDifference } from "../../stats/span.js";
import type { Pair } from "../bounds/under-assumptions.js";
import type { WidthShares } from "../detail.js";
import { type GroupEvidence, isEstimated } from "../group-evidence.js";
import { termsOf } from "../partition.js";
import { asIfAllChecked, correctedSpan } from "./corrected.js";

/** The gap's interval had every row been checked. Null unless checked rows give both groups an estimate. */
export function allCheckedGap(sides: Pair<GroupEvidence>, rate: Rate, alpha: number): Interval | null {
  if (!sides.every(isEstimated)) return null;
  const [other, own] = sides.map((side) =>
    correctedSpan(asIfAllChecked(side.corrected(alpha), alpha), termsOf(rate)),
  );
  const gap = own && other ? spanDifference(own, other) : null;
  return gap?.least === gap?.greatest ? gap : null;
}

export function widthShares(
  difference: Estimate,
  floor: Interval | null,
  isFull: boolean,
): WidthShares | null {
  const whole = intervalOf(difference);
  if (!whole || !floor) return null;
  const sampling = isFull ? 1 : Math.min(1, (floor.high - floor.low) / (whole.high - whole.low));
  return { sampling, proxy: 1 - sampling, helps: sampling > 0.75 ? "more-rows" : "more-checking" };
}
