// The JSON result of `trend`. Programs depend on every field here.

import type { Estimate } from "../../fairness/estimate.js";
import type { Verdict } from "../../fairness/verdict.js";
import type { PeriodUnit, TrendSpec } from "../../spec/commands/trend.js";
import type { AuditResult, Comparison } from "../result.js";
import type { ToSettle } from "../settle/result.js";

export interface Period {
  /** As 2025-03-14, 2025-W11, 2025-03, 2025-Q1 or 2025. A count file with no date gives its own name. */
  readonly period: string;
  /** A partial period is the first or the last, where the rows cover less of it than they do of any other. */
  readonly status: "whole" | "partial" | "empty";
  /** The first and the last date that has rows. */
  readonly from: string | null;
  readonly to: string | null;
}

/** Which gap an entry is about. */
export type GapName = Pick<
  Comparison,
  "attribute" | "model" | "class" | "group" | "reference" | "stratum" | "band" | "metric"
>;

export interface PeriodComparison
  extends GapName,
    Pick<
      Comparison,
      | "difference"
      | "ratio"
      | "confidence"
      | "differenceAlone"
      | "ratioAlone"
      | "verdict"
      | "proxy"
      | "widening"
    > {
  /** The metric in the group and in the reference, each at the plain confidence level. */
  readonly groupValue: Estimate;
  readonly referenceValue: Estimate;
}

export interface PeriodResult extends Period {
  /** The rows that were used. It is 0 in a period that is not empty if all were skipped for missing values. */
  readonly rows: number;
  /** Their intervals hold together over all periods. A group with under `minGroup` rows in the period has none. */
  readonly comparisons: readonly PeriodComparison[];
}

export type CountedPeriod = Omit<PeriodResult, "comparisons">;

export interface Shift {
  /** The first period at the new level. If the change was one step, it began from `earliest` to `latest`. */
  readonly period: string;
  readonly earliest: string;
  readonly latest: string;
  /** The average difference before that period, and from it on. */
  readonly before: Estimate;
  readonly after: Estimate;
  /** After minus before, at a level that allows for every start that could have been picked. */
  readonly change: Estimate;
  readonly confidence: number;
}

export interface Drift {
  /** The change in the difference for each period. */
  readonly slope: Estimate;
  /** The level of the slope's interval, raised so that all slopes and shifts hold together. */
  readonly confidence: number;
  readonly periodsUsed: number;
  /** Null unless the slope or a shift is beyond chance. If both are, it is a shift only where a step fits clearly better than a line. */
  readonly moved: "drift" | "shift" | null;
  /** The ends of the fitted line. */
  readonly line: Readonly<Record<"first" | "last", { readonly period: string; readonly gap: number }>> | null;
  /** Null unless it is beyond chance. */
  readonly shift: Shift | null;
  /** Where a proxy bears on the metric, the slope with the proxy taken at its word. */
  readonly naiveSlope?: Estimate;
}

/** What the verdict on one gap rests on: its average over the periods from `since` to `until`. */
export interface LatestGap extends Pick<Comparison, "difference" | "ratio" | "confidence" | "verdict"> {
  readonly since: string;
  /** The latest period, unless that tells nothing of the gap. */
  readonly until: string;
  /** The latest period's own interval is inside the tolerance, so this gap stops no pass. */
  readonly passesAlone: boolean;
  /** Only where blanks alone stop a pass: the latest period's gap, if every blank went the worst way. */
  readonly atWorst?: Comparison["atWorst"];
}

export type BothGroups = Readonly<Record<"group" | "reference", number>>;

export interface Trend extends GapName, Drift {
  /** The metric at the fitted line's ends, or on average before and after the shift. If nothing moved, both are its average. */
  readonly values: Readonly<Record<"before" | "after", BothGroups>> | null;
  /** The rows that the metric is taken among, in an average period. Null where weights or a proxy hide that number. */
  readonly rowsPerPeriod: BothGroups | null;
  /** Null where the gap is not judged. */
  readonly latest: LatestGap | null;
}

export interface TrendResult
  extends Pick<
    AuditResult,
    | "schemaVersion"
    | "version"
    | "caveats"
    | "tolerance"
    | "proxyQuality"
    | "raters"
    | "clusters"
    | "rows"
    | "values"
    | "cutoffs"
    | "assumptions"
    | "warnings"
    | "inputs"
  > {
  /** On the latest period, by the criteria or metrics that the user named. Null if there are none. */
  readonly verdict: Verdict | null;
  /** Why the verdict is undefined, if it is. */
  readonly reason: string | null;
  /** What one period would need beyond the latest one's data. Null unless the verdict is inconclusive. */
  readonly toSettle: ToSettle | null;
  /** Some gap's slope or shift is beyond chance. */
  readonly moved: boolean;
  /** Null for count files that are only numbered. */
  readonly every: PeriodUnit | null;
  readonly periodsFrom: "dates" | "file-names" | "file-order";
  /** In calendar order, with the empty ones. */
  readonly periods: readonly PeriodResult[];
  /** The gaps to the reference and then, where none was named, any other pair that raised an alarm or stopped a pass. */
  readonly trends: readonly Trend[];
  readonly proxies: AuditResult["proxies"];
  readonly spec: TrendSpec;
}
