// The JSON result of `compare`. Programs depend on every field here.

import type { Estimate } from "../../fairness/estimate.js";
import type { MetricName } from "../../fairness/metrics.js";
import type { Verdict } from "../../fairness/verdict.js";
import type { ProxyDetail } from "../../proxy/detail.js";
import type { RecordedSpec } from "../../spec/commands/compare.js";
import type { Notice } from "../../spec/notice.js";
import type { AuditResult, Scope } from "../result.js";
import type { ToSettle } from "../settle/result.js";

export type ChangeVerdict = "narrower" | "wider" | "inconclusive";

/** One quantity under the baseline and under the new model. `change` is after minus before. */
export interface BeforeAndAfter {
  readonly before: Estimate;
  readonly after: Estimate;
  readonly change: Estimate;
}

export interface GapBeforeAndAfter extends BeforeAndAfter {
  /** |after| − |before|. It is 0 for a gap that only changed its sign. */
  readonly sizeChange: Estimate;
}

/** `model` is the challenger. */
export interface Place extends Scope {
  readonly stratum: readonly string[] | null;
  readonly metric: MetricName;
}

/** A gap, group minus reference. Under a proxy it is the true gap. */
export interface GapChange extends Place, GapBeforeAndAfter {
  readonly group: readonly string[];
  readonly reference: readonly string[];
  /**
   * With `minRatio`, the same for group over reference, on which the verdicts then rest. Its `change` is after over
   * before, and its `sizeChange` the factor by which the ratio moved away from 1.
   */
  readonly ratio: GapBeforeAndAfter | null;
  /** The level of these intervals, raised so that their family holds together. */
  readonly confidence: number;
  /** The change in size that the gate judges, at the plain confidence level. A pass rests on it. Null unless `judged`. */
  readonly sizeChangeAlone: Estimate | null;
  /** Only where blanks alone stop a pass: `sizeChangeAlone`, if every blank went the worst way. */
  readonly sizeChangeAtWorst?: Estimate;
  readonly verdict: ChangeVerdict;
  /** Whether the gap's growth is within the tolerance. */
  readonly gate: Verdict;
  /** The result's own `verdict` and `gate` rest on it. */
  readonly judged: boolean;
  /** What a proxy did to the gap under the new model, and under the baseline. Only where one bears on the metric. */
  readonly proxy?: ProxyDetail;
  readonly baselineProxy?: ProxyDetail;
}

/** A rate or mean of everyone whose group is known. Its intervals hold together over the challengers. */
export interface OverallChange extends Place, BeforeAndAfter {
  /** Rows, before weights. Under a proxy, those that it puts here. */
  readonly size: number;
}

export interface GroupChange extends OverallChange {
  readonly group: readonly string[];
  /** About how many more rows the rate counts under the new model. Null unless it is a share of one fixed set of rows. */
  readonly rowsChanged: number | null;
}

/** One model, of the baseline and its challengers. The intervals in each field hold together over all the models. */
export interface ModelStanding {
  readonly model: string;
  /** Over everyone. For a numeric model it is the mean absolute error, of which less is better. */
  readonly accuracy: Estimate;
  /** The size of the largest gap in `gapMetrics`. With `minRatio` it is the higher group's figure over the lower's. */
  readonly largestGap: Estimate;
  /** Where that gap is. Null unless it has a single value. */
  readonly largestGapAt: (Omit<Place, "model"> & Pick<GapChange, "group" | "reference">) | null;
  /** The paired changes from the baseline, which itself has null. With `minRatio` the second is a factor. */
  readonly accuracyChange: Estimate | null;
  readonly largestGapChange: Estimate | null;
  /** Beyond chance, another model is more accurate and has a smaller largest gap. False means only that none is shown to. */
  readonly dominated: boolean;
  readonly dominatedBy: readonly string[];
}

type Shared =
  | "schemaVersion"
  | "version"
  | "caveats"
  | "tolerance"
  | "rows"
  | "values"
  | "cutoffs"
  | "inputs"
  | "proxies"
  | "proxyQuality"
  | "raters"
  | "clusters";

export interface CompareResult extends Pick<AuditResult, Shared> {
  /** The baseline and the first challenger, as written. */
  readonly baseline: string;
  readonly model: string;
  /** The baseline, and then each challenger. */
  readonly models: readonly ModelStanding[];
  /** The metrics among which a model's largest gap is sought. */
  readonly gapMetrics: readonly MetricName[];
  /** "wider" if any judged gap is; else "narrower" if any is. */
  readonly verdict: ChangeVerdict;
  /** The worst `gate` of all the challengers' judged gaps, or null where no criterion or metric was named. */
  readonly gate: Verdict | null;
  /** Why `gate` is undefined, if it is. */
  readonly reason: string | null;
  /** For an inconclusive `gate`. With no stated tolerance it is first for `verdict`, and "exceeds" means that a change is shown. */
  readonly toSettle: ToSettle | null;
  readonly changes: readonly GapChange[];
  /** Where no reference was named: judged pairs without it that grew too much, or stop a pass, where `changes` do not. */
  readonly decidingPairs: readonly GapChange[];
  readonly groups: readonly GroupChange[];
  readonly overall: readonly OverallChange[];
  readonly findings: readonly Notice[];

  readonly assumptions: readonly Notice[];
  readonly warnings: readonly Notice[];
  /** The options with their defaults. Rows passed in memory are left out. */
  readonly spec: RecordedSpec;
}
