// Turns a gap found through a proxy into the answer that the estimator gives.

import { undefinedGap } from "../fairness/contrast.js";
import { type Estimate, intervalOf } from "../fairness/estimate.js";
import type { Gap } from "../fairness/estimator.js";
import { judge, type Tolerance } from "../fairness/verdict.js";
import type { ProxyDetail, WidthShares } from "./detail.js";
import { type Grounds, isEstimated } from "./grounds.js";
import { contradictedReason, type Note } from "./notes.js";

/** What an answer through a proxy carries besides its figures. */
export interface ProxyAnswer {
  readonly proxy?: ProxyDetail;
  readonly notes?: readonly Note[];
}

export interface FoundGap<G extends Gap = Gap>
  extends Partial<Pick<ProxyDetail, "bounds" | "sharp" | "checkedOnly">> {
  readonly gap: G;
  readonly notes?: readonly Note[] | undefined;
  /** The difference had every row been checked. Where that is unknown, the naive one stands in, being about as wide. */
  readonly floor?: () => Estimate | null;
}

interface Beside {
  readonly tolerance: Tolerance;
  /** The gap with the proxy taken at its word. */
  readonly naiveGap: Gap;
  readonly detail: Partial<ProxyDetail>;
}

/**
 * Adds the detail and the notes. If the data contradict something that the user stated, bounds become undefined.
 * An estimate from checked rows stays, unless it would give a pass.
 */
export function proxyAnswer<G extends Gap>(
  found: FoundGap<G>,
  { basis, contradicted, notes }: Grounds,
  { tolerance, naiveGap, detail }: Beside,
): G & ProxyAnswer {
  const isVoid =
    contradicted.length > 0 && (!isEstimated({ basis }) || judge(found.gap, tolerance) === "within");
  const gap = isVoid ? { ...found.gap, ...undefinedGap(contradictedReason(contradicted)) } : found.gap;
  const bounds = (gap.difference.kind === "bounded" && found.bounds) || null;
  const floor = () => {
    const allChecked = found.floor?.();
    return allChecked?.kind === "estimated" ? allChecked : naiveGap.difference;
  };
  return {
    ...gap,
    notes: [...notes, ...(found.notes ?? [])],
    proxy: {
      basis,
      naive: naiveGap.difference,
      naiveRatio: naiveGap.ratio,
      naiveVerdict: judge(naiveGap, tolerance),
      bounds,
      theorems: {},
      tippingPoint: null,
      checkedRows: 0,
      checkedOnly: found.checkedOnly ?? null,
      measured: null,
      width:
        judge(gap, tolerance) === "inconclusive"
          ? widthShares(gap.difference, floor(), basis === "full")
          : null,
      contradicted,
      ...detail,
      sharp: bounds !== null && found.sharp === true,
    },
  };
}

/** How much of an interval's width would be left with every row checked. The rest is the proxy's doing. */
function widthShares(difference: Estimate, allChecked: Estimate, isFull: boolean): WidthShares | null {
  const [whole, floor] = [intervalOf(difference), intervalOf(allChecked)];
  if (!whole || !floor) return null;
  const sampling = isFull ? 1 : Math.min(1, (floor.high - floor.low) / (whole.high - whole.low));
  return { sampling, proxy: 1 - sampling, helps: sampling > 0.75 ? "more-rows" : "more-checking" };
}
