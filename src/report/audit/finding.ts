// One gap with its two groups' own figures. It is always the group minus, or over, the reference.

import { groupFinder } from "../../audit/main-gaps.js";
import type { AuditResult, Comparison, GroupResult } from "../../audit/result.js";
import type { Estimate } from "../../fairness/estimate.js";
import { isMean } from "../../fairness/metrics.js";
import type { Unit } from "../wording.js";

export interface PlainGap {
  readonly comparison: Comparison;
  /** The group and then the reference. Empty for a pooled or an adjusted gap, by which their own values do not differ. */
  readonly sides: readonly (GroupResult | undefined)[];
  readonly values: readonly (Estimate | undefined)[];
}

export function plainGapFinder({ groups }: AuditResult): (comparison: Comparison) => PlainGap {
  const groupsOf = groupFinder(groups);
  return (comparison) => {
    const { metric, band, pooled, adjustment, pairs } = comparison;
    const sides = pooled || adjustment ? [] : groupsOf(comparison);
    const values =
      pairs?.values ??
      sides.map(
        (side) => (band === null ? side : side?.bands.find((each) => each.band === band))?.metrics[metric],
      );
    return { comparison, sides, values };
  };
}

export const levelUnit = ({ metric }: Pick<Comparison, "metric">): Unit =>
  isMean(metric) ? "plain" : "share";
export const withUnit = (text: string, unit: Unit) => (text && unit === "points" ? `${text} points` : text);
