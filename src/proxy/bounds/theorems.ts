// The bounds of Prost et al. 2021 on |true gap − naive gap|. docs/methods.md maps these names to the paper's letters.
import type { Spec } from "../../spec/commands/audit.js";
import type { Interval } from "../../stats/interval.js";
import type { TheoremName } from "../detail.js";

/** `diagonal` is the paper's εB1, and `closeness` its εB2. */
export type Assumptions = Pick<Spec, "diagonal" | "closeness" | "independence">;

/** One group's p = 1 − precision and r = 1 − recall. */
export interface Errors {
  readonly falseAlarms: Interval;
  readonly misses: Interval;
}

export type Theorems = Partial<Record<TheoremName, number>>;

const farthest = (one: Interval, other: Interval) => Math.max(one.high - other.low, other.high - one.low, 0);

/** Over ranges, each is its greatest value. Every bound rises with all three. */
export function gammasOf(
  reference: Errors,
  group: Errors,
): { gammaA: number; gammaB1: number; gammaB2: number } {
  return {
    gammaA: Math.max(
      reference.falseAlarms.high,
      reference.misses.high,
      group.falseAlarms.high,
      group.misses.high,
    ),
    gammaB1: Math.max(
      farthest(reference.falseAlarms, reference.misses),
      farthest(group.falseAlarms, group.misses),
    ),
    gammaB2: Math.max(
      farthest(reference.falseAlarms, group.falseAlarms),
      farthest(reference.misses, group.misses),
    ),
  };
}

/** Each theorem whose assumptions were made. 7.1 is the corrected one. */
export function theoremsOf(
  reference: Errors,
  group: Errors,
  { diagonal, closeness, independence }: Assumptions,
): Theorems {
  const { gammaA, gammaB1, gammaB2 } = gammasOf(reference, group);
  return {
    ...(independence === "both" && { "4.1": 0 }),
    ...(independence === "proxy" && {
      "4.2": 2 * Math.max(reference.falseAlarms.high, group.falseAlarms.high),
    }),
    ...(independence === "truth" && { "4.3": 2 * Math.max(reference.misses.high, group.misses.high) }),
    "5.1": 2 * gammaA,
    ...(diagonal !== undefined && { "6.2": 2 * (gammaB1 + diagonal) }),
    ...(closeness !== undefined && { "6.4": 2 * gammaB2 + 3 * closeness }),
    ...(diagonal !== undefined &&
      closeness !== undefined && {
        "7.1":
          2 * Math.min(gammaA, gammaB1, gammaB2) + closeness * (2 * gammaA + gammaB1) + diagonal * gammaB2,
      }),
  };
}

/**
 * Theorem 7.1 as the paper prints it, with γB1 in its last term. It is false, and only for redrawing the paper's
 * figures.
 */
export function printedTheorem(
  reference: Errors,
  group: Errors,
  diagonal: number,
  closeness: number,
): number {
  const { gammaB1, gammaB2 } = gammasOf(reference, group);
  return (theoremsOf(reference, group, { diagonal, closeness })["7.1"] ?? 0) + diagonal * (gammaB1 - gammaB2);
}
