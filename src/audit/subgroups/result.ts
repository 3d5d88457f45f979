import type { InputDescription } from "../../counts/query/source.js";
import type { Cutoff, RowAccount, ValueAccount } from "../../counts/table.js";
import type { Estimate } from "../../fairness/estimate.js";
import type { RateName } from "../../fairness/metrics.js";
import type { Tolerance, Verdict } from "../../fairness/verdict.js";
import type { SubgroupSettings } from "../../spec/commands/subgroups.js";
import type { Notice } from "../../spec/notice.js";
import type { ClusterSummary } from "../result.js";
import type { ToSettle } from "../settle/result.js";

export interface SubgroupCondition {
  readonly column: string;
  /** One value, or several neighbouring bands or numbers in rising order. */
  readonly values: readonly string[];
  /** The condition in words, such as "age is 60 or over". */
  readonly text: string;
}

/** Which rate of which model. */
export interface SearchedRate {
  readonly model: string;
  readonly class: string | null;
  readonly metric: RateName;
}

export interface SubgroupSide {
  /** Rows, after counts and before weights. */
  readonly size: number;
  /** Those of them that the rate is a share of. */
  readonly among: number;
  readonly rate: Estimate;
}

export interface Subgroup extends SearchedRate, SubgroupSide {
  /** A row is in the subgroup if it meets all of these. */
  readonly conditions: readonly SubgroupCondition[];
  /** Everyone else for whom the conditions' columns are known. */
  readonly others: SubgroupSide;
  readonly difference: Estimate;
  readonly ratio: Estimate;
  /** How many more rows count for the rate than would at everyone else's rate, weighted. Null for an F score. */
  readonly excess: number | null;
  readonly verdict: Verdict;
  /** Subgroups that differ the same way but less, and are this one with a band moved or widened. */
  readonly neighbours: readonly (readonly SubgroupCondition[])[];
}

/** In a subgroup of `size` rows, a smaller gap than `gap` is missed over one time in five. Null if any could be. */
export interface DetectableGap extends SearchedRate {
  readonly size: number;
  readonly gap: number | null;
}

export interface SubgroupResult {
  readonly schemaVersion: 1;
  readonly version: string;
  /** On every subgroup searched, listed or not. Null unless a criterion, a metric or a tolerance was named. */
  readonly verdict: Verdict | null;
  /** Why the rows themselves rule out a pass, where that leaves the verdict undefined. Else null. */
  readonly reason: string | null;
  /** Null unless the verdict is inconclusive. It supposes that `minGroup` grows in step with the rows. */
  readonly toSettle: ToSettle | null;
  readonly caveats: readonly Notice[];
  readonly tolerance: Tolerance;
  /** Those that differ beyond chance, worst first: by the end of the interval that is nearer to no gap. */
  readonly subgroups: readonly Subgroup[];
  /** The search stopped at its limit, and more subgroups differ. */
  readonly truncated: boolean;
  /** The number of subgroups that were compared with everyone else, each on every one of `metrics`. */
  readonly searched: number;
  readonly metrics: readonly RateName[];
  /** The level of each interval, at which all that were searched hold together. */
  readonly confidence: number;
  readonly minGroup: number;
  readonly attributes: readonly {
    readonly column: string;
    readonly values: readonly string[];
    /** Neighbouring values were also joined. */
    readonly ordered: boolean;
  }[];
  readonly detectable: readonly DetectableGap[];
  readonly rows: RowAccount;
  readonly values: readonly ValueAccount[];
  readonly cutoffs: readonly Cutoff[];
  /** Its `widening` is that of the subgroups listed. */
  readonly clusters: ClusterSummary | null;
  readonly assumptions: readonly Notice[];
  readonly warnings: readonly Notice[];
  readonly spec: SubgroupSettings;
  readonly inputs: readonly InputDescription[];
}
