import type { Interval, Point } from "../stats/interval.js";

/** A number with its interval, an interval alone, or the reason why there is neither. An open end is null. */
export type Estimate =
  | { readonly kind: "estimated"; readonly value: number; readonly low: number; readonly high: number | null }
  | { readonly kind: "bounded"; readonly value: null; readonly low: number; readonly high: number | null }
  | {
      readonly kind: "undefined";
      readonly value: null;
      readonly low: null;
      readonly high: null;
      readonly reason: string;
    };

const orOpen = (end: number) => (Number.isFinite(end) ? end : null);

/** A ratio to 0 has no value that JSON could hold, but its interval still has a lower end. */
export function estimated({ value, low, high }: Point): Estimate {
  if (value === Infinity) return bounded({ low, high });
  return { kind: "estimated", value, low, high: orOpen(high) };
}

export function bounded({ low, high }: Interval): Estimate {
  return { kind: "bounded", value: null, low, high: orOpen(high) };
}

export function undefinedBecause(reason: string): Estimate {
  return { kind: "undefined", value: null, low: null, high: null, reason };
}

export function intervalOf(estimate: Estimate): Interval | null {
  return estimate.kind === "undefined" ? null : { low: estimate.low, high: estimate.high ?? Infinity };
}

export function pointOf(estimate: Estimate): Point | null {
  if (estimate.kind !== "estimated") return null;
  return { value: estimate.value, low: estimate.low, high: estimate.high ?? Infinity };
}
