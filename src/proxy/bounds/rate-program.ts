// The linear program over the model's rates of saying yes, in the four kinds of row that a proxy makes.
import { memo, weakMemo } from "../../collections/memo.js";
import type { Interval } from "../../stats/interval.js";
import { type Constraint, type Linear, linearRange } from "../../stats/linear-program.js";
import type { Assumptions } from "./theorems.js";

/**
 * True cases that the proxy flags, true cases that it misses, false alarms, and the rest. Prost et al. call the first
 * three rates a, b and c.
 */
export const KINDS = ["kept", "missed", "falseAlarm", "cleared"] as const;
export type Kind = (typeof KINDS)[number];
export type OverKinds = Partial<Record<Kind, number>>;

/** One group's side of the program. */
export interface Rates {
  /** The kinds that hold any row. An assumption about an empty kind is ignored. */
  readonly present: readonly Kind[];
  readonly observed: readonly (Interval & { readonly terms: OverKinds })[];
  readonly objective: OverKinds;
}

const DIAGONAL = ["missed", "falseAlarm"] as const;
const EQUAL: Record<NonNullable<Assumptions["independence"]>, readonly (readonly [Kind, Kind])[]> = {
  proxy: [
    ["kept", "missed"],
    ["falseAlarm", "cleared"],
  ],
  truth: [
    ["kept", "falseAlarm"],
    ["missed", "cleared"],
  ],
  both: KINDS.flatMap((kind, index) => KINDS.slice(index + 1).map((other) => [kind, other] as const)),
};

type Side = 0 | 1;

/** The terms, under the names that the kinds' rates have on one side. */
function named(side: Side, terms: OverKinds, sign = 1): Linear {
  return Object.fromEntries(Object.entries(terms).map(([kind, value]) => [`${kind}${side}`, sign * value]));
}

const atMostOne = memo((side: Side) =>
  KINDS.map((kind): Constraint => ({ terms: named(side, { [kind]: 1 }), max: 1 })),
);
const differences = memo((side: Side) =>
  memo(([one, other]: readonly [Kind, Kind]) => named(side, { [one]: 1, [other]: -1 })),
);

/** What one side must meet, whatever the other does. */
function constraintsOn(side: Side, rates: Rates, { diagonal, independence }: Assumptions): Constraint[] {
  const within = (pair: readonly [Kind, Kind], reach: number) =>
    pair.every((kind) => rates.present.includes(kind))
      ? [{ terms: differences(side)(pair), min: -reach, max: reach }]
      : [];
  return [
    ...atMostOne(side),
    ...rates.observed.map(({ terms, low, high }) => ({ terms: named(side, terms), min: low, max: high })),
    ...(diagonal === undefined ? [] : within(DIAGONAL, diagonal)),
    ...(independence ? EQUAL[independence] : []).flatMap((pair) => within(pair, 0)),
  ];
}

/** One side's range is kept, since sampling error moves only the other, and a reference is in every gap. */
const ownRange = weakMemo((rates: Rates) =>
  memo(
    (assumptions: Assumptions) =>
      linearRange(named(0, rates.objective), constraintsOn(0, rates, assumptions)),
    ({ diagonal, independence }) => `${diagonal} ${independence}`,
  ),
);

/** The range of the group's objective minus the reference's, or null where the assumptions cannot hold. */
export function rateRange(reference: Rates, group: Rates, assumptions: Assumptions): Interval | null {
  const { closeness } = assumptions;
  // Only closeness ties the two sides together.
  if (closeness === undefined) {
    const [own, other] = [ownRange(group)(assumptions), ownRange(reference)(assumptions)];
    return own && other && { low: own.low - other.high, high: own.high - other.low };
  }
  const constraints = [...constraintsOn(0, reference, assumptions), ...constraintsOn(1, group, assumptions)];
  for (const kind of KINDS.slice(0, 3)) {
    if (!reference.present.includes(kind) || !group.present.includes(kind)) continue;
    // Variables are never negative, so this one is the shift plus 1.
    constraints.push({
      terms: { [`${kind}1`]: 1, [`${kind}0`]: -1, shift: -1 },
      min: -1 - closeness,
      max: -1 + closeness,
    });
  }
  return linearRange({ ...named(1, group.objective), ...named(0, reference.objective, -1) }, constraints);
}
