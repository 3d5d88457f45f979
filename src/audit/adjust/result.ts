import type { Estimate } from "../../fairness/estimate.js";

/** What stands beside a gap that is adjusted for controls. */
export interface Adjustment {
  /** The difference with no adjustment. */
  readonly raw: Estimate;
  /** From a plain logistic regression, at the plain confidence level. It decides nothing. Null for an amount. */
  readonly oddsRatio: Estimate | null;
  /** The share of the group's rows that have rows like them in the reference. Null where nothing could be fitted. */
  readonly overlap: number | null;
  /** A control that all but names the group. It stops a pass, as poor overlap does. */
  readonly standIn: string | null;
  /** A control whose category, or whose being blank, all but gives the yes or no away. It stops a pass too. */
  readonly giveaway: string | null;
  /** The raw difference less the adjusted one, split among the controls. It describes, and has no interval. */
  readonly explained: readonly { readonly column: string; readonly value: number }[];
}
