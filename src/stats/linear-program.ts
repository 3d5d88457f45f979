import { solve } from "yalps";
import type { Interval } from "./interval.js";

/** Coefficients by variable name. Every variable is at least 0. */
export type Linear = Readonly<Record<string, number>>;

export interface Constraint {
  readonly terms: Linear;
  readonly min?: number;
  readonly max?: number;
}

/**
 * The solver has one precision, for rounding its result and for telling a pivot from noise. Finer than its default,
 * it pivots on noise and goes wrong, so the objective is scaled up instead to keep ten decimals.
 */
const SCALE = 100;

/** Rounding can part constraints that just meet. They are loosened by each of these in turn, which only widens a range. */
const SLACKS = [0, 1e-8, 1e-7, 1e-6];

/** The least and greatest value of a bounded objective, or null where nothing meets the constraints. */
export function linearRange(objective: Linear, constraints: readonly Constraint[]): Interval | null {
  // The solver knows a constraint by its index, and the objective by the next one.
  const variables = new Map<string, [number, number][]>();
  const enter = (row: number, terms: Linear, scale = 1) => {
    for (const name in terms) {
      const column = variables.get(name) ?? [];
      if (column.push([row, scale * (terms[name] ?? 0)]) === 1) variables.set(name, column);
    }
  };
  enter(constraints.length, objective, SCALE);
  for (const [index, { terms }] of constraints.entries()) enter(index, terms);

  const extreme = (direction: "minimize" | "maximize") => {
    for (const slack of SLACKS) {
      const limits = constraints.map(
        ({ min = -Infinity, max = Infinity }, index) =>
          [index, { min: min - slack, max: max + slack }] as const,
      );
      const { status, result } = solve({
        direction,
        objective: constraints.length,
        constraints: limits,
        variables,
      });
      if (status === "optimal") return Number((result / SCALE).toFixed(10));
      if (status !== "infeasible") throw new Error(`A linear program ended as ${status}`);
    }
    return null;
  };
  const low = extreme("minimize");
  const high = low === null ? null : extreme("maximize");
  return low === null || high === null ? null : { low, high };
}
