import type { Estimate } from "../fairness/estimate.js";
import type { Verdict } from "../fairness/verdict.js";
import type { Interval } from "../stats/interval.js";

/** What was known of the proxy, from least to most. */
export const BASES = [
  /** Nothing: the bounds are the worst case. */
  "nothing",
  /** Precision and recall over all groups together, stated or from checked rows with no group. */
  "overall",
  /** Stated precision and recall in each group. */
  "stated",
  /** Group probabilities, stated to be right for these rows. */
  "calibrated",
  /** That, and a limit on how far a group differs from others who have the same probabilities. */
  "residual",
  /** That, and decisions that do not depend on the probabilities, given the true group. */
  "independence",
  /** Checked rows with group, proxy and truth, but no prediction. */
  "measured",
  /** Checked rows that also hold the prediction: a corrected estimate. */
  "corrected",
  /** The true column is full, so the audit is exact. */
  "full",
] as const;
export type Basis = (typeof BASES)[number];

export type TheoremName = "4.1" | "4.2" | "4.3" | "5.1" | "6.2" | "6.4" | "7.1";

/** The parameters of Prost et al., measured from the checked rows. Each is null where a cell that it needs is empty. */
export interface Measured {
  readonly gammaA: number | null;
  readonly gammaB1: number | null;
  readonly gammaB2: number | null;
  /** The least `--diagonal` that the checked rows fit (εB1). */
  readonly diagonal: number | null;
  /** The least `--closeness` that the checked rows fit (εB2). */
  readonly closeness: number | null;
}

/** Why an inconclusive interval is as wide as it is. The two shares add up to 1. */
export interface WidthShares {
  readonly sampling: number;
  readonly proxy: number;
  /** What would narrow it most. */
  readonly helps: "more-rows" | "more-checking";
}

/** What a proxy did to one comparison. */
export interface ProxyDetail {
  readonly basis: Basis;
  /** The difference with the proxy taken at its word, its ratio, and the verdict that they would get. */
  readonly naive: Estimate;
  readonly naiveRatio: Estimate;
  readonly naiveVerdict: Verdict;
  /** Bounds on the difference before sampling error. Null where checked rows give an estimate. */
  readonly bounds: Interval | null;
  /** Both ends of `bounds` can be reached. If not, they are outer bounds. */
  readonly sharp: boolean;
  /** Bounds on |true − naive| from Prost et al. 2021, for the theorems that apply. */
  readonly theorems: Readonly<Partial<Record<TheoremName, number>>>;
  /** The naive verdict stands if precision and recall are at least this in both groups. */
  readonly tippingPoint: number | null;
  /** The checked rows behind this comparison. */
  readonly checkedRows: number;
  /** Where an answer serves all the rows of its id, the items that were checked in the whole audit. */
  readonly checkedItems?: number;
  /** The difference from the checked rows alone, where they look like a simple random sample. */
  readonly checkedOnly: Estimate | null;
  readonly measured: Measured | null;
  readonly width: WidthShares | null;
  /** The stated qualities and assumptions that the data contradict, by option key. */
  readonly contradicted: readonly string[];
  /** With group probabilities, the shortcuts that weight each row by them, and that regress on them. */
  readonly weighted?: Estimate;
  readonly regression?: Estimate;
  /** The weighted verdict stands while `residual` is under this. */
  readonly residualTippingPoint?: number | null;
}
