// Turns a gap found through a proxy into the answer that every estimator gives.

import { undefinedGap } from "../fairness/contrast.js";
import { intervalOf } from "../fairness/estimate.js";
import type { Gap } from "../fairness/estimator.js";
import { judge, type Tolerance } from "../fairness/verdict.js";
import type { Interval } from "../stats/interval.js";
import { widthShares } from "./corrected/width.js";
import type { ProxyDetail } from "./detail.js";
import { isEstimated } from "./group-evidence.js";
import { contradictedReason, type Note } from "./notes.js";

/** What an answer through a proxy carries besides its figures. */
export interface ProxyAnswer {
  readonly proxy?: ProxyDetail;
  readonly notes?: readonly Note[];
}

export interface GapFacts extends Pick<ProxyDetail, "basis" | "contradicted" | "bounds" | "checkedRows"> {
  readonly tolerance: Tolerance;
  /** The gap with the proxy taken at its word. */
  readonly naiveGap: Gap;
  readonly notes: readonly Note[];
  /** The interval had every row been checked. Where that is unknown, the naive interval stands in, being about as wide. */
  readonly floor?: () => Interval | null;
}

/**
 * Adds the detail and the notes. If the data contradict something that the user stated, bounds become undefined.
 * An estimate from checked rows stays, unless it would give a pass.
 */
export function proxyAnswer<G extends Gap>(
  found: G,
  { basis, contradicted, bounds, checkedRows, tolerance, naiveGap, notes, floor }: GapFacts,
  extra: Partial<ProxyDetail>,
): G & ProxyAnswer {
  const isVoid = contradicted.length > 0 && (!isEstimated({ basis }) || judge(found, tolerance) === "within");
  const gap = isVoid ? { ...found, ...undefinedGap(contradictedReason(contradicted)) } : found;
  const hasBounds = bounds !== null && gap.difference.kind === "bounded";
  return {
    ...gap,
    notes,
    proxy: {
      basis,
      naive: naiveGap.difference,
      naiveRatio: naiveGap.ratio,
      naiveVerdict: judge(naiveGap, tolerance),
      bounds: hasBounds ? bounds : null,
      theorems: {},
      tippingPoint: null,
      checkedRows,
      checkedOnly: null,
      measured: null,
      width:
        judge(gap, tolerance) === "inconclusive"
          ? widthShares(gap.difference, floor?.() ?? intervalOf(naiveGap.difference), basis === "full")
          : null,
      contradicted,
      ...extra,
      sharp: hasBounds && extra.sharp === true,
    },
  };
}
