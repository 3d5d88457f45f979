// The JSON result of `thresholds`.
import type { InputDescription } from "../counts/source.js";
import type { RowAccount } from "../counts/table.js";
import type { Estimate } from "../fairness/estimate.js";
import type { Confusion } from "../fairness/metrics.js";
import type { Verdict } from "../fairness/verdict.js";
import type { Notice } from "../spec/notice.js";
import type { SettingsOf } from "../spec/option.js";
import type { THRESHOLD_OPTIONS } from "../spec/threshold-options.js";
import type { ThresholdRule } from "./rule.js";

export type ThresholdSettings = SettingsOf<typeof THRESHOLD_OPTIONS> & { readonly input?: readonly string[] };

export const COMPARED_RATES = ["selectionRate", "truePositiveRate", "falsePositiveRate"] as const;
export const CURVE_RATES = [...COMPARED_RATES, "precision", "fHalf", "f1", "f2"] as const;
export type ComparedRate = (typeof COMPARED_RATES)[number];

/** One group at score ≥ `threshold`, on all its rows. Recall is `truePositiveRate`. An undefined rate is null. */
export interface CurvePoint extends Confusion, Readonly<Record<(typeof CURVE_RATES)[number], number | null>> {
  readonly threshold: number;
  /** The group minus the reference, at the same threshold. */
  readonly gaps: Readonly<Record<ComparedRate, number | null>>;
}

export interface GroupUnderRule {
  readonly group: readonly string[];
  /** Null selects nobody. */
  readonly threshold: number | null;
  readonly confusion: Confusion;
  readonly metrics: Readonly<Record<ComparedRate, Estimate>>;
  /** Against the baseline, on the same rows: rows selected, and each rate. */
  readonly change: { readonly selected: number } & Readonly<Record<ComparedRate, number | null>>;
}

/** A rule, chosen on some rows and measured on those kept back. */
export interface ChosenRule {
  readonly rule: ThresholdRule;
  /** On the rows that it was chosen on. If it does not meet the tolerance there, no rule of its kind does, and it is the nearest. */
  readonly chosenOn: { readonly objective: number; readonly gap: number; readonly meetsTolerance: boolean };
  readonly objective: Estimate;
  /** The largest gap between any two groups, in any rate of the criterion. Null without one. */
  readonly gap: Estimate | null;
  readonly verdict: Verdict | null;
  /** Against the baseline, some group is worse off in the criterion's rates, and none is better off. */
  readonly levelsDown: boolean;
  readonly groups: readonly GroupUnderRule[];
}

export interface ThresholdResult {
  readonly schemaVersion: 1;
  readonly version: string;
  readonly attribute: readonly string[];
  readonly reference: readonly string[];
  /** Every distinct score is a threshold. If not, there are at least 1,000, with exact counts at each. */
  readonly exact: boolean;
  readonly objective: string;
  readonly tolerance: number | null;
  readonly split: { readonly choosing: number; readonly keptBack: number };
  /** The best single threshold with no regard to gaps. */
  readonly baseline: ChosenRule;
  readonly single: ChosenRule;
  readonly perGroup: ChosenRule;
  /** The kind of rule that `out` saves. */
  readonly saved: ThresholdRule["kind"];
  /** The best objective under each limit on the gap, on the rows chosen on. Null where no rule meets it. */
  readonly frontier: readonly {
    readonly tolerance: number;
    readonly single: number | null;
    readonly perGroup: number | null;
  }[];
  readonly curves: readonly { readonly group: readonly string[]; readonly points: readonly CurvePoint[] }[];
  readonly findings: readonly Notice[];
  readonly rows: RowAccount;
  readonly warnings: readonly Notice[];
  readonly spec: ThresholdSettings;
  readonly inputs: readonly InputDescription[];
}
