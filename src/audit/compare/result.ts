// The JSON result of `compare`. Programs depend on every field here.

import type { Estimate } from "../../fairness/estimate.js";
import type { MetricName } from "../../fairness/metrics.js";
import type { Verdict } from "../../fairness/verdict.js";
import type { ProxyDetail } from "../../proxy/detail.js";
import type { CompareSpec } from "../../spec/commands/compare.js";
import type { Notice } from "../../spec/notice.js";
import type { AuditResult, Scope } from "../result.js";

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

interface Place extends Omit<Scope, "model"> {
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

/** A rate or mean of everyone whose group is known, at the plain confidence level. */
export interface OverallChange extends Place, BeforeAndAfter {
  /** Rows, before weights. Under a proxy, those that it puts here. */
  readonly size: number;
}

export interface GroupChange extends OverallChange {
  readonly group: readonly string[];
  /** About how many more rows the rate counts under the new model. Null unless it is a share of one fixed set of rows. */
  readonly rowsChanged: number | null;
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
  /** The two models as written. */
  readonly baseline: string;
  readonly model: string;
  /** "wider" if any judged gap is; else "narrower" if any is. */
  readonly verdict: ChangeVerdict;
  /** The worst `gate` of the judged gaps, or null where no criterion or metric was named. */
  readonly gate: Verdict | null;
  /** Why `gate` is undefined, if it is. */
  readonly reason: string | null;
  readonly changes: readonly GapChange[];
  /** Where no reference was named: judged pairs without it that grew too much, or stop a pass, where `changes` do not. */
  readonly decidingPairs: readonly GapChange[];
  readonly groups: readonly GroupChange[];
  readonly overall: readonly OverallChange[];
  readonly findings: readonly Notice[];

  readonly assumptions: readonly Notice[];
  readonly warnings: readonly Notice[];
  /** The options with their defaults. Rows passed in memory are left out. */
  readonly spec: CompareSpec;
}
