// The allowance for a kind of row, or of cluster, that the sample missed.

import type { Interval } from "./interval.js";

/** A kind of unit that is expected this many times, about 3 at 95%, is absent from a share `alpha` of samples. */
export const unseenCount = (alpha: number) => -Math.log(alpha);

/** Where that many more units, at either end of `range`, would move `seen`. The sample weighs as much as `units` of them. */
export function withUnseen(seen: Interval, range: Interval, units: number, alpha: number): Interval {
  const share = unseenCount(alpha) / (units + unseenCount(alpha));
  return {
    low: seen.low + share * (range.low - seen.low),
    high: seen.high + share * (range.high - seen.high),
  };
}
