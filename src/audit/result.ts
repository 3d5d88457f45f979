// The JSON result of an audit. Programs depend on every field here.

import type { InputDescription } from "../counts/query/source.js";
import type { Counts, Cutoff, Look, ProxyDescription, RowAccount, ValueAccount } from "../counts/table.js";
import type { Estimate } from "../fairness/estimate.js";
import type { Pairs } from "../fairness/estimator.js";
import type { Confusion, MetricName } from "../fairness/metrics.js";
import type { Tolerance, Verdict } from "../fairness/verdict.js";
import type { MeasuredQuality } from "../proxy/corrected/measured-quality.js";
import type { ProxyDetail } from "../proxy/detail.js";
import type { Spec } from "../spec/commands/audit.js";
import type { Notice } from "../spec/notice.js";
import type { CriterionName } from "../spec/options.js";
import type { Adjustment } from "./adjust/result.js";
import type { ToSettle } from "./settle/result.js";

/** The table that an entry comes from. */
export interface Scope {
  /** One column, or several for an intersection. Groups have as many parts. */
  readonly attribute: readonly string[];
  /** The prediction as written. */
  readonly model: string;
  /** With `classes`, the class that counts as yes, or null for overall accuracy. */
  readonly class: string | null;
}

export interface GroupResult extends Scope {
  readonly group: readonly string[];
  readonly stratum: readonly string[] | null;
  /** Rows, before weights. In a group or a stratum known only by proxy, the rows that the proxy puts there. */
  readonly size: number;
  /** False for a group under `minGroup`, which is in no comparison. */
  readonly judged: boolean;
  /** Rows, before weights. Null without an exact label. */
  readonly confusion: Confusion | null;
  /** Each at the plain confidence level. Under a proxy they describe the truth. */
  readonly metrics: Readonly<Partial<Record<MetricName, Estimate>>>;
  /** One entry for each score band. Empty without a score. */
  readonly bands: readonly BandResult[];
}

export interface BandResult {
  readonly band: string;
  readonly size: number;
  readonly meanScore: number | null;
  /** The rates that selecting this band and those above it (below it, where a low score means yes) would give. The last two need an exact label. */
  readonly fromHereUp: Readonly<
    Record<"selectionRate" | "truePositiveRate" | "falsePositiveRate", number | null>
  >;
  readonly metrics: Readonly<Partial<Record<MetricName, Estimate>>>;
}

export interface Comparison extends Scope {
  readonly group: readonly string[];
  readonly reference: readonly string[];
  readonly stratum: readonly string[] | null;
  /** The summary over all strata. It never decides a criterion. */
  readonly pooled: boolean;
  /** For a pooled gap, the share of the denominator in strata that lack either group. */
  readonly leftOut: number | null;
  /** The score band, for calibration. */
  readonly band: string | null;
  readonly metric: MetricName;
  /** The best statement about the true gap, group minus reference, with sampling and proxy error together. */
  readonly difference: Estimate;
  readonly ratio: Estimate;
  /** The level of this interval, raised so that its family holds together. */
  readonly confidence: number;
  /** The same two at the plain confidence level, with no allowance for the other gaps. A pass rests on these. */
  readonly differenceAlone: Estimate;
  readonly ratioAlone: Estimate;
  /** Only where blanks alone stop a pass: the same two, if every blank went the worst way. */
  readonly atWorst?: { readonly difference: Estimate; readonly ratio: Estimate };
  /** Fisher's exact two-sided test, for information. Null unless the rate is exact, unweighted and has no blanks. */
  readonly pValue: number | null;
  readonly verdict: Verdict;
  /** With clusters, the width of this interval over its width if the rows were independent. */
  readonly widening?: number | null;
  /** Only with `pair`. */
  readonly pairs?: Pairs;
  /** Only with `adjust`. The differences, the ratios and the verdict are then the adjusted ones. */
  readonly adjustment?: Adjustment;
  /** Only where a proxy bears on the metric. */
  readonly proxy?: ProxyDetail;
}

/** A gap in the numeric outcome. It is in the outcome's own units, so no tolerance judges it. */
export type OutcomeComparison = Omit<Comparison, "verdict" | "pValue">;

export interface CriterionResult extends Omit<Scope, "attribute"> {
  readonly name: CriterionName;
  readonly family: "independence" | "separation" | "sufficiency";
  readonly metrics: readonly MetricName[];
  /** The user asked to be judged by it. */
  readonly named: boolean;
  readonly verdict: Verdict;
  /** Why the verdict is undefined, if it is. */
  readonly reason: string | null;
}

/** The widest gap between any two groups, over all rows: Fairlearn's `*_difference` and `*_ratio`. */
export interface LargestGap extends Scope {
  /** `equalizedOdds` is the worse of the true and false positive rates. */
  readonly metric: MetricName | "equalizedOdds";
  /** Null where the groups' values are only bounded, or undefined. */
  readonly highest: readonly string[] | null;
  readonly lowest: readonly string[] | null;
  /** Highest minus lowest, and lowest over highest. */
  readonly difference: Estimate;
  readonly ratio: Estimate;
  /** Groups whose rate is undefined, and which play no part. */
  readonly leftOut: readonly (readonly string[])[];
}

/** A group's part of the rejections minus its part of the acceptances: overall, and averaged over strata. */
export interface Disparity extends Scope {
  readonly group: readonly string[];
  readonly demographicDisparity: Estimate;
  readonly conditionalDemographicDisparity: Estimate;
}

export interface ClusterSummary extends NonNullable<Counts["clusters"]> {
  /** The median, over the gaps, of the interval's width over its width if the rows were independent. */
  readonly widening: number | null;
}

export interface AuditResult {
  readonly schemaVersion: 1;
  readonly version: string;
  /** Over the criteria that the user named, or else the metrics. Null if there are neither. */
  readonly verdict: Verdict | null;
  /** Why the verdict is undefined, if it is. */
  readonly reason: string | null;
  /** Null unless the verdict is inconclusive or, where there is none, the main gap is. */
  readonly toSettle: ToSettle | null;
  /** What the verdict does not cover. Show these beside it. */
  readonly caveats: readonly Notice[];
  readonly tolerance: Tolerance;
  readonly criteria: readonly CriterionResult[];
  readonly findings: readonly Notice[];
  readonly rows: RowAccount;
  /** Which values of each column counted as yes, no and missing. */
  readonly values: readonly ValueAccount[];
  readonly cutoffs: readonly Cutoff[];
  readonly proxies: readonly ProxyDescription[];
  /** Wherever rows were checked, each proxy's precision and recall by group. */
  readonly proxyQuality: readonly (MeasuredQuality &
    Pick<Scope, "attribute"> &
    Partial<Pick<Scope, "model">>)[];
  /** The checked rows that have several answers, and the chance that two of one row's answers agree. */
  readonly raters: Counts["raters"];
  /** Where a plan drew the checked rows, its latest wave, and the share of the chance of error that this look spends. */
  readonly look: Look | null;
  readonly clusters: ClusterSummary | null;
  readonly groups: readonly GroupResult[];
  readonly comparisons: readonly Comparison[];
  /**
   * Where no reference was named, all pairs of groups count. These are pairs without the reference that exceed the
   * tolerance, or stop a pass, where the gaps to it do not: at most one for each table, metric, stratum and band.
   */
  readonly decidingPairs: readonly Comparison[];
  readonly largestGaps: readonly LargestGap[];
  readonly disparities: readonly Disparity[];
  readonly outcomes: readonly OutcomeComparison[];
  readonly assumptions: readonly Notice[];
  readonly warnings: readonly Notice[];
  /** The options with their defaults. Rows passed in memory are left out. */
  readonly spec: Spec;
  readonly inputs: readonly InputDescription[];
  /** The `plan` command to run, where checking more rows could settle an inconclusive gap. */
  readonly nextCommand: string | null;
}
