import type { Interval } from "./interval.js";
import type { Mass } from "./proportion.js";

/**
 * Limits for the weight in one cell of a table, at the normal deviate `z`: Garwood's for a Poisson count, in
 * Wilson and Hilferty's form. The upper one allows for one more row, of the weight `heaviest` (Fay and Feuer).
 * Ratios of independent Poisson counts vary as a multinomial's shares do.
 */
export function countLimits({ weight, weightSquared }: Mass, heaviest: number, z: number): Interval {
  const quantile = (mean: number, variance: number, deviate: number) => {
    const spread = variance / (9 * mean ** 2);
    return mean > 0 ? mean * Math.max(0, 1 - spread + deviate * Math.sqrt(spread)) ** 3 : 0;
  };
  return {
    low: quantile(weight, weightSquared, -z),
    high: Math.max(weight, quantile(weight + heaviest, weightSquared + heaviest ** 2, z)),
  };
}
