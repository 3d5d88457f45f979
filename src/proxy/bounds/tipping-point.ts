import { memo } from "../../collections/memo.js";
import { contrastOf } from "../../fairness/contrast.js";
import type { Rate } from "../../fairness/metrics.js";
import { judge, type Tolerance, type Verdict } from "../../fairness/verdict.js";
import type { Span } from "../../stats/span.js";
import { type Part, termsOf } from "../partition.js";
import { ANY } from "../quality/quality.js";
import { boundedSpan } from "./bounds.js";

/** The qualities that are tried: hundredths, and thousandths above 0.99. */
const STEPS = [
  ...Array.from({ length: 99 }, (_, step) => step / 100),
  ...Array.from({ length: 11 }, (_, step) => (990 + step) / 1000),
];

/** Gives the bounds on a group's rate if the proxy's precision and recall are both at least `least`. */
export function atLeast(parts: readonly Part[], rate: Rate, alpha: number): (least: number) => Span | null {
  return memo((low: number) => {
    const own = { precision: { low, high: 1 }, recall: { low, high: 1 }, missed: ANY };
    return boundedSpan({ parts, quality: { own, overall: null } }, termsOf(rate), alpha);
  });
}

/**
 * The least quality at which the naive verdict still stands, rounded up. A result of 1 means that only a perfect
 * proxy will do.
 */
export function tippingPoint(
  group: ReturnType<typeof atLeast>,
  reference: ReturnType<typeof atLeast>,
  naive: Verdict,
  tolerance: Tolerance,
): number | null {
  if (naive !== "within" && naive !== "exceeds") return null;
  let [falls, stands] = [-1, STEPS.length - 1];
  while (stands - falls > 1) {
    const middle = (falls + stands) >> 1;
    const [own, other] = [group, reference].map((at) => at(STEPS[middle] ?? 1));
    if (own && other && judge(contrastOf(own, other, { areBounds: true }), tolerance) === naive)
      stands = middle;
    else falls = middle;
  }
  return STEPS[stands] ?? 1;
}
