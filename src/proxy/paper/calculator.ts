// The worst error that a proxy of some quality can cause, with no data at all.

import { BOUND_OPTIONS, type BoundOptions } from "../../spec/commands/command-options.js";
import { InputError } from "../../spec/input-error.js";
import { mention, msg } from "../../spec/message.js";
import { parseOptions } from "../../spec/schema.js";
import { KINDS, type Rates, rateRange } from "../bounds/rate-program.js";
import { type Assumptions, type Errors, type Theorems, theoremsOf } from "../bounds/theorems.js";
import type { Pair } from "../bounds/under-assumptions.js";

export interface BoundResult {
  readonly schemaVersion: 1;
  /** The reference's figure, then the group's. */
  readonly precision: Pair<number>;
  readonly recall: Pair<number>;
  readonly diagonal: number | null;
  readonly closeness: number | null;
  readonly independence: NonNullable<Assumptions["independence"]> | null;
  /** Bounds on |true gap − naive gap| from Prost et al. 2021, for the theorems that apply. 7.1 is corrected. */
  readonly theorems: Theorems;
  /** The greatest error that is possible. */
  readonly sharp: number;
}

export function errorsOf(
  { precision, recall }: Pick<BoundResult, "precision" | "recall">,
  side: 0 | 1,
): Errors {
  const point = (value: number) => ({ low: 1 - value, high: 1 - value });
  return { falseAlarms: point(precision[side]), misses: point(recall[side]) };
}

/**
 * A group's true rate minus its naive one is (p − r)a + r·b − p·c, with p = 1 − precision, r = 1 − recall, and a, b
 * and c as in `KINDS`.
 */
export function errorTerms({ falseAlarms, misses }: Errors) {
  return { kept: falseAlarms.low - misses.low, missed: misses.low, falseAlarm: -falseAlarms.low };
}

function pairOf(values: readonly number[] = [], flag: string): Pair<number> {
  const [reference, group = reference] = values;
  if (reference !== undefined && group !== undefined && values.length <= 2) return [reference, group];
  throw new InputError(
    msg`${mention(flag)} takes one number for both groups, or two with the reference's first: ${mention(flag)} 0.95,0.93`,
  );
}

/**
 * How far the gap measured through a proxy can lie from the true gap, in a rate conditioned on the proxied variable.
 *
 * @example
 * bound({ precision: [0.95, 0.93], recall: [0.9, 0.91], diagonal: 0.2, closeness: 0.2 }).sharp; // 0.062
 */
export function bound(options: BoundOptions): BoundResult {
  const { precision, recall, ...assumptions } = parseOptions(BOUND_OPTIONS, options);
  const quality = { precision: pairOf(precision, "--precision"), recall: pairOf(recall, "--recall") };
  const errors = [errorsOf(quality, 0), errorsOf(quality, 1)] as const;
  const ratesOf = (side: 0 | 1): Rates => ({
    present: KINDS,
    observed: [],
    objective: errorTerms(errors[side]),
  });
  const { low = 0, high = 0 } = rateRange(ratesOf(0), ratesOf(1), assumptions) ?? {};
  // Rounding removes floating-point noise, such as 0.19999999999999996 for 0.2.
  const tidy = (value: number) => Number(value.toFixed(12));
  return {
    schemaVersion: 1,
    ...quality,
    diagonal: assumptions.diagonal ?? null,
    closeness: assumptions.closeness ?? null,
    independence: assumptions.independence ?? null,
    theorems: Object.fromEntries(
      Object.entries(theoremsOf(...errors, assumptions)).map(([name, value]) => [name, tidy(value)]),
    ),
    sharp: tidy(Math.max(-low, high, 0)),
  };
}
