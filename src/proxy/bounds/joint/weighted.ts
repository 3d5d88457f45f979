// The rate with each row weighted by its probability of being in the group, and how far the truth may be from it.

import { sum } from "../../../collections/sum.js";
import type { Cell } from "../../../counts/table.js";
import { productSum } from "../../../counts/tally.js";
import type { Verdict } from "../../../fairness/verdict.js";
import { countLimits } from "../../../stats/count-limits.js";
import type { Point } from "../../../stats/interval.js";
import { criticalValue, type Mass, weightedProportion } from "../../../stats/proportion.js";
import { clamp, type Span } from "../../../stats/span.js";
import { massOf } from "../../partition.js";
import { ANY } from "../../quality/quality.js";
import { type Effect, probabilityBandsOf } from "./rows.js";

export interface WeightedRate extends Point {
  /** Σp(1 − p) / Σp. The true rate is the weighted one plus this times the group's residual. */
  readonly uncertainty: number;
  /** Σp: the group's expected weight in the denominator. */
  readonly mass: Required<Mass>;
  /** The rows with blank probabilities that would count for the rate, and against it. */
  readonly blank: Readonly<Record<"yes" | "no", Required<Mass>>>;
}

/** Null where no row in the denominator has any probability of being in the group. */
export function weightedRate(
  cells: readonly Cell[],
  effectOf: (cell: Cell) => Effect,
  place: number,
  alpha: number,
): WeightedRate | null {
  const column = place + 1;
  const counted = cells
    .filter((cell) => effectOf(cell) !== 0)
    .map((cell) => ({ cell, tally: cell.tally, effect: effectOf(cell) }));
  const expected = (some: typeof counted) => ({
    weight: sum(some, ({ tally, effect }) => Math.abs(effect) * productSum(tally, 0, column)),
    weightSquared: sum(
      some,
      ({ tally, effect }) => effect ** 2 * productSum(tally, column, column, "squared"),
    ),
    heaviest: some.reduce((most, { tally, effect }) => Math.max(most, Math.abs(effect) * tally.heaviest), 0),
  });
  const mass = expected(counted);
  if (mass.weight === 0 || mass.weightSquared === 0) return null;
  const [yes, no] = [counted.filter(({ effect }) => effect > 0), counted.filter(({ effect }) => effect < 0)];
  const squares = sum(counted, ({ tally, effect }) => Math.abs(effect) * productSum(tally, column, column));
  const blankIn = (some: typeof counted) => massOf(some.filter(({ cell }) => !probabilityBandsOf(cell)));
  return {
    ...weightedProportion(expected(yes), expected(no), alpha),
    uncertainty: Math.max(0, 1 - squares / mass.weight),
    mass,
    blank: { yes: blankIn(yes), no: blankIn(no) },
  };
}

/** A rate among the rows that have probabilities, widened for the worst case of those that have none. */
export function withBlankRows(span: Span, { mass, blank }: WeightedRate, alpha: number): Span {
  if (blank.yes.weight + blank.no.weight === 0) return span;
  const z = criticalValue(alpha);
  const part = (added: number, known: number) => (added > 0 ? added / (added + known) : 0);
  const seen = (side: "yes" | "no") => part(blank[side].weight, mass.weight);
  const most = (side: "yes" | "no") =>
    part(countLimits(blank[side], mass.heaviest, z).high, countLimits(mass, mass.heaviest, z).low);
  return {
    low: span.low * (1 - most("no")),
    least: span.least * (1 - seen("no")),
    greatest: span.greatest + (1 - span.greatest) * seen("yes"),
    high: span.high + (1 - span.high) * most("yes"),
  };
}

/** Bounds on the group's rate if, among rows with the same probabilities, it is within `residual` of everyone else's. */
export function residualSpan(weighted: WeightedRate, residual: number, alpha: number): Span {
  const reach = residual * weighted.uncertainty;
  const [least, greatest] = [clamp(weighted.value - reach, ANY), clamp(weighted.value + reach, ANY)];
  const span = {
    least,
    greatest,
    low: least - (weighted.value - weighted.low),
    high: greatest + (weighted.high - weighted.value),
  };
  return withBlankRows(span, weighted, alpha);
}

const HALVINGS = 30;

/** The residual past which the weighted verdict falls: 1 if it never does, and null if there is no verdict to fall. */
export function residualTippingPoint(verdictAt: (residual: number) => Verdict): number | null {
  const verdict = verdictAt(0);
  if (verdict !== "within" && verdict !== "exceeds") return null;
  if (verdictAt(1) === verdict) return 1;
  let [stands, falls] = [0, 1];
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (stands + falls) / 2;
    if (verdictAt(middle) === verdict) stands = middle;
    else falls = middle;
  }
  return stands;
}
