import type { GroupCounts, Stratum } from "../counts/table.js";
import type { ClusteredPoint } from "../inference/clustered-point.js";
import type { Influence } from "../inference/influence.js";
import type { Interval } from "../stats/interval.js";
import type { Span } from "../stats/span.js";
import type { Estimate } from "./estimate.js";
import type { MetricName } from "./metrics.js";

/** One quantity to read from a table, and the chance `alpha` that its interval may miss. */
export interface Question {
  readonly metric: MetricName;
  /** Null for all rows. */
  readonly stratum: Stratum | null;
  /** A score band's index, or null for all scores. */
  readonly band: number | null;
  readonly alpha: number;
  /** The gap will not be shown, so what only stands beside it, such as a tipping point, may be left out. */
  readonly isBrief?: true;
}

/** At this `alpha` an interval has next to no sampling error, and shows the bounds themselves. */
export const NO_SAMPLING_ERROR = 1 - 1e-6;

/** The cases behind a paired gap. Under a judge, the flips take it at its word where nobody checked. */
export interface Pairs {
  /** The cases that have both variants, and those that have one. */
  readonly complete: number;
  readonly incomplete: number;
  /** The cases with a yes for only that variant; or with more yeses, if it was run again; or with the higher number. */
  readonly groupOnly: number;
  readonly referenceOnly: number;
  /** In the cases with a repeated variant, how often two runs differ: of one variant, and of the two. */
  readonly repeats: { readonly cases: number; readonly within: number; readonly between: number } | null;
  /** The group's value and the reference's, over the complete cases. */
  readonly values: readonly Estimate[];
  /** With `full`, the flipped cases' ids. */
  readonly ids?: Readonly<Record<"groupOnly" | "referenceOnly", readonly string[]>>;
}

/** The group minus the reference, and the group over the reference. */
export interface Gap {
  readonly difference: Estimate;
  readonly ratio: Estimate;
  /** With clusters, the width of the difference's interval over its width if rows were independent. */
  readonly widening?: number;
  readonly pairs?: Pairs;
  /** With clusters and no proxy, the difference with the parts of its error. */
  readonly clustered?: ClusteredPoint;
  /** How each row and cluster moves the difference. Bounds have none. */
  readonly influence?: () => Influence | null;
  /** Where blank rows take their worst case, how far that moved the difference, and the ratio's logarithm. */
  readonly shift?: Readonly<Record<"difference" | "ratio", Span>>;
}

/** One group's value. With clusters and no proxy, `clustered` has the parts of its error. */
export interface GroupValue {
  readonly estimate: Estimate;
  readonly clustered?: ClusteredPoint;
}

export interface PooledGap extends Gap {
  /** The share of the metric's denominator in strata that lack either group. Null where it is unknown. */
  readonly leftOut: number | null;
}

/** Answers questions about the truth behind one table, exactly or through a proxy. Each answer may carry more. */
export interface Estimator<More = object> {
  metric(group: GroupCounts, question: Question): GroupValue & More;
  gap(group: GroupCounts, reference: GroupCounts, question: Question): Gap & More;
  /** The gap over all strata, each weighted by its share of the denominator. `question.stratum` is null. */
  pooled(group: GroupCounts, reference: GroupCounts, question: Question): PooledGap & More;
  /** The weight of the rows that the metric is taken among, as a range where a proxy leaves it open. */
  denominator(group: GroupCounts, question: Question): Interval;
}
