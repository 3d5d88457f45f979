// The linear program over the model's rates of saying yes, in the four kinds of row that a proxy makes.
import type { Interval } from "../../stats/interval.js";
import { type Constraint, linearRange } from "../../stats/linear-program.js";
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

/** The range of the group's objective minus the reference's, or null where the assumptions cannot hold. */
export function rateRange(
  reference: Rates,
  group: Rates,
  { diagonal, closeness, independence }: Assumptions,
): Interval | null {
  const constraints: Constraint[] = [];
  const named = (side: number, terms: OverKinds, sign = 1) =>
    Object.fromEntries(Object.entries(terms).map(([kind, value]) => [`${kind}${side}`, sign * value]));
  for (const [side, { present, observed }] of [reference, group].entries()) {
    const within = ([one, other]: readonly [Kind, Kind], reach: number) => {
      if (!present.includes(one) || !present.includes(other)) return;
      constraints.push({ terms: named(side, { [one]: 1, [other]: -1 }), min: -reach, max: reach });
    };
    for (const kind of KINDS) constraints.push({ terms: named(side, { [kind]: 1 }), max: 1 });
    for (const { terms, low, high } of observed)
      constraints.push({ terms: named(side, terms), min: low, max: high });
    if (diagonal !== undefined) within(["missed", "falseAlarm"], diagonal);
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
  return linearRange({ ...named(1, group.objective), ...named(0, reference.objective, -1) }, constraints);
}
