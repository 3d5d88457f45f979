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

/** The part of the program that one side brings whatever is assumed. Sampling error moves one side and keeps the other. */
const ownPart = memo((side: Side) =>
  weakMemo(({ observed, objective }: Rates) => ({
    objective: named(side, objective, side === 0 ? -1 : 1),
    constraints: [
      ...atMostOne(side),
      ...observed.map(({ terms, low, high }) => ({ terms: named(side, terms), min: low, max: high })),
    ],
  })),
);

/** The range of the group's objective minus the reference's, or null where the assumptions cannot hold. */
export function rateRange(
  reference: Rates,
  group: Rates,
  { diagonal, closeness, independence }: Assumptions,
): Interval | null {
  const constraints: Constraint[] = [];
  for (const side of [0, 1] as const) {
    const rates = side === 0 ? reference : group;
    const within = (pair: readonly [Kind, Kind], reach: number) => {
      if (pair.every((kind) => rates.present.includes(kind)))
        constraints.push({ terms: differences(side)(pair), min: -reach, max: reach });
    };
    constraints.push(...ownPart(side)(rates).constraints);
    if (diagonal !== undefined) within(DIAGONAL, diagonal);
    for (const pair of independence ? EQUAL[independence] : []) within(pair, 0);
  }
  if (closeness !== undefined) {
    for (const kind of KINDS.slice(0, 3)) {
      if (!reference.present.includes(kind) || !group.present.includes(kind)) continue;
      // Variables are never negative, so this one is the shift plus 1.
      constraints.push({
        terms: { [`${kind}1`]: 1, [`${kind}0`]: -1, shift: -1 },
        min: -1 - closeness,
        max: -1 + closeness,
      });
    }
  }
  return linearRange(
    Object.assign({}, ownPart(1)(group).objective, ownPart(0)(reference).objective),
    constraints,
  );
}
