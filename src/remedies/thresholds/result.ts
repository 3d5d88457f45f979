// The JSON result of `thresholds`.
import type { InputDescription } from "../../counts/query/source.js";
import type { Counts, RowAccount, ValueAccount } from "../../counts/table.js";
import type { Estimate } from "../../fairness/estimate.js";
import type { Confusion } from "../../fairness/metrics.js";
import type { Verdict } from "../../fairness/verdict.js";
import type { THRESHOLD_OPTIONS } from "../../spec/commands/thresholds.js";
import type { Notice } from "../../spec/notice.js";
import type { SettingsOf } from "../../spec/option.js";
import type { ThresholdRule } from "./rule.js";

export type ThresholdSettings = SettingsOf<typeof THRESHOLD_OPTIONS> & { readonly input?: readonly string[] };

export const COMPARED_RATES = ["selectionRate", "truePositiveRate", "falsePositiveRate"] as const;
export const CURVE_RATES = [...COMPARED_RATES, "precision", "fHalf", "f1", "f2"] as const;
export type ComparedRate = (typeof COMPARED_RATES)[number];

/** One group at score ≥ `threshold` (or ≤, where low means yes), on all its rows. Under weights the counts are sums of weights.
 * Recall is `truePositiveRate`. An undefined rate is null. */
export interface CurvePoint extends Confusion, Readonly<Record<(typeof CURVE_RATES)[number], number | null>> {
  readonly threshold: number;
  /** The group minus the reference, at the same threshold. */
  readonly gaps: Readonly<Record<ComparedRate, number | null>>;
}

export interface GroupUnderRule {
  readonly group: readonly string[];
  /** False for a group under `minGroup`, which is in no gap. */
  readonly judged: boolean;
  /** Null selects nobody. */
  readonly threshold: number | null;
  readonly confusion: Confusion;
  readonly metrics: Readonly<Record<ComparedRate, Estimate>>;
  /** Against `current`, or else `baseline`, on the same rows: rows selected, and each rate. */
  readonly change: { readonly selected: number } & Readonly<Record<ComparedRate, number | null>>;
}

export interface RuleFigures {
  readonly objective: Estimate;
  /** The largest gap between any two groups, and the least ratio, in any rate of the criterion. Null without one. */
  readonly gap: Estimate | null;
  readonly ratio: Estimate | null;
  readonly verdict: Verdict | null;
}

/** A rule, chosen on some rows and measured on those kept back. Its own intervals hold for it alone. */
export interface ChosenRule extends RuleFigures {
  readonly rule: ThresholdRule;
  /** On the rows that it was chosen on. If `single` or `perGroup` misses the tolerance there, it is the nearest of its kind. */
  readonly chosenOn: {
    readonly objective: number;
    readonly gap: number;
    readonly ratio: number;
    readonly meetsTolerance: boolean;
  };
  /** The same figures, with intervals that hold for all the rules at once, and so for whichever is picked. */
  readonly joint: RuleFigures;
  /** Against `current`, or else `baseline`, some group is worse off in the criterion's rates, and none is better off. */
  readonly levelsDown: boolean;
  readonly groups: readonly GroupUnderRule[];
}

export type RuleName = "baseline" | "single" | "perGroup" | "current" | "blind";

export interface Recommendation {
  /** The field that holds the rule, or null where none is recommended. */
  readonly rule: RuleName | null;
  readonly reason:
    | "best-single"
    | "narrows-gap"
    | "better-objective"
    | "blind-wins"
    | "none-shown-to-help"
    | "score-reversed"
    | "doubtful-data";
}

export interface ThresholdResult extends RuleChoice {
  readonly schemaVersion: 1;
  readonly version: string;
  readonly attribute: readonly string[];
  readonly reference: readonly string[];
  /** Every distinct score is a threshold. If not, there are at least 1,000, with exact counts at each. */
  readonly exact: boolean;
  readonly curves: readonly { readonly group: readonly string[]; readonly points: readonly CurvePoint[] }[];
  readonly rows: RowAccount;
  readonly clusters: NonNullable<Counts["clusters"]> | null;
  /** Which values of each column counted as yes, no and missing. */
  readonly values: readonly ValueAccount[];
  readonly warnings: readonly Notice[];
  readonly spec: ThresholdSettings;
  readonly inputs: readonly InputDescription[];
}

export interface RuleChoice {
  readonly objective: string;
  /** Under a criterion, one of these two is the limit, and the other is null. */
  readonly tolerance: number | null;
  readonly minRatio: number | null;
  readonly split: { readonly choosing: number; readonly keptBack: number };
  /** The best single threshold with no regard to gaps. */
  readonly baseline: ChosenRule;
  readonly single: ChosenRule;
  readonly perGroup: ChosenRule;
  /** The cut in use today, where `threshold` gives it. */
  readonly current: ChosenRule | null;
  /** The better of saying yes to everybody and saying no. */
  readonly blind: ChosenRule;
  readonly recommendation: Recommendation;
  /** The kind of rule that `out` saves, and the field that holds it. */
  readonly saved: ThresholdRule["kind"];
  readonly savedRule: RuleName;
  /** The best objective under each limit on the gap, on the rows chosen on. Null where no rule meets it. */
  readonly frontier: readonly {
    /** Where ratios are limited, this is 1 − `minRatio`. */
    readonly tolerance: number;
    readonly minRatio: number | null;
    readonly single: number | null;
    readonly perGroup: number | null;
  }[];
  /** What must be read beside the verdicts. */
  readonly caveats: readonly Notice[];
  readonly findings: readonly Notice[];
}
