import { solve } from "yalps";
import type { Interval } from "./interval.js";

/** Coefficients by variable name. Every variable is at least 0. */
export type Linear = Readonly<Record<string, number>>;

export interface Constraint {
  readonly terms: Linear;
  readonly min?: number;
  readonly max?: number;
}

/** The least and greatest value of a bounded objective, or null where nothing meets the constraints. */
export function linearRange(objective: Linear, constraints: readonly Constraint[]): Interval | null {
  const variables = new Map<string, [string, number][]>();
  const enter = (row: string, terms: Linear) => {
    for (const [name, coefficient] of Object.entries(terms)) {
      variables.set(name, [...(variables.get(name) ?? []), [row, coefficient]]);
    }
  };
  enter("objective", objective);
  const limits = constraints.map(({ terms, min, max }, index) => {
    enter(`${index}`, terms);
    return [`${index}`, { min, max }] as const;
  });
  const [least, greatest] = (["minimize", "maximize"] as const).map((direction) => {
    const { status, result } = solve(
      { direction, objective: "objective", constraints: limits, variables },
      { precision: 1e-10 },
    );
    if (status === "optimal") return result;
    if (status === "infeasible") return undefined;
    throw new Error(`A linear program ended as ${status}`);
  });
  return least === undefined || greatest === undefined ? null : { low: least, high: greatest };
}
