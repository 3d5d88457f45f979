// Bounds under --diagonal, --closeness and --independence, solved exactly with the observed rates.

import { memo, weakMemo } from "../../collections/memo.js";
import { sum } from "../../collections/sum.js";
import type { Rate } from "../../fairness/metrics.js";
import type { Terms } from "../../inference/rate-limits.js";
import type { Interval } from "../../stats/interval.js";
import { weightedProportion } from "../../stats/proportion.js";
import { type Span, withSamplingError } from "../../stats/span.js";
import { type Part, type RowKind, termsOf } from "../partition.js";
import { tightened } from "../quality/quality.js";
import { flaggedMass, limitsIn, movedStates, type State } from "./bounds.js";
import { KINDS, type Rates, rateRange } from "./rate-program.js";
import type { Assumptions, Errors } from "./theorems.js";

export type Pair<T> = readonly [reference: T, group: T];

const GAPS = { low: -1, high: 1 };

/** The weight of each of the four kinds of row. Null if the quality leaves any of them a range. */
export function kindsIn(state: State): Record<(typeof KINDS)[number], number> | null {
  const [flagged, unflagged] = [flaggedMass(state.parts, true), flaggedMass(state.parts, false)];
  const { kept, missed } = tightened(limitsIn(state));
  const noise = 1e-9 * (flagged + unflagged);
  if (kept.high - kept.low > noise || missed.high - missed.low > noise) return null;
  const clean = (mass: number) => (mass > noise ? mass : 0);
  return {
    kept: clean(kept.low),
    missed: clean(missed.low),
    falseAlarm: clean(flagged - kept.low),
    cleared: clean(unflagged - missed.low),
  };
}

/** The proxy's error rates for "yes" (`side` is true) or for "no". For "no", misses and false alarms swap places. */
export function errorsIn(state: State, side: boolean): Errors | null {
  const [flagged, unflagged] = [flaggedMass(state.parts, true), flaggedMass(state.parts, false)];
  const { kept, missed, recall } = tightened(limitsIn(state));
  const rest = ({ low, high }: Interval, whole: number) => ({ low: 1 - high / whole, high: 1 - low / whole });
  if (side)
    return flagged > 0 && kept.high + missed.high > 0
      ? { falseAlarms: rest(kept, flagged), misses: rest(recall, 1) }
      : null;
  const lost = (wrong: number, right: number, otherwise: number) =>
    wrong + right > 0 ? wrong / (wrong + right) : otherwise;
  if (unflagged === 0) return null;
  return {
    falseAlarms: { low: missed.low / unflagged, high: missed.high / unflagged },
    misses: {
      low: lost(flagged - kept.high, unflagged - missed.low, 0),
      high: lost(flagged - kept.low, unflagged - missed.high, 1),
    },
  };
}

const NONE = { weight: 0, weightSquared: 0 };

/** The model's rate of saying yes among the flagged or the unflagged rows: as seen, or with its limits at `alpha`. */
export function observedRate(parts: readonly Part[], flagged: boolean, alpha?: number) {
  const [no = NONE, yes = NONE] = [false, true].map((said) =>
    parts.find((part) => part.flagged === flagged && part.prediction === said),
  );
  if (yes.weight + no.weight === 0) return null;
  const value = yes.weight / (yes.weight + no.weight);
  return alpha === undefined ? { value, low: value, high: value } : weightedProportion(yes, no, alpha);
}

function ratesOf(state: State, alpha?: number): Rates | null {
  const kinds = kindsIn(state);
  if (!kinds) return null;
  const observed = (
    [
      ["kept", "falseAlarm"],
      ["missed", "cleared"],
    ] as const
  ).flatMap(([yes, no]) => {
    const rate = observedRate(state.parts, yes === "kept", alpha);
    const total = kinds[yes] + kinds[no];
    return rate && total > 0
      ? [{ low: rate.low, high: rate.high, terms: { [yes]: kinds[yes] / total, [no]: kinds[no] / total } }]
      : [];
  });
  return { present: KINDS.filter((kind) => kinds[kind] > 0), observed, objective: {} };
}

/** With the kinds' masses fixed, so is every rate's denominator, and the rate is linear in the program's variables. */
function linearForm(state: State, termsIn: (kind: RowKind) => Terms): (Rates & { constant: number }) | null {
  const [kinds, rates] = [kindsIn(state), ratesOf(state)];
  if (!kinds || !rates) return null;
  const rateAt = (kept: number, missed: number) => {
    const total = (key: keyof Terms["ifTrue"]) =>
      sum(state.parts, (part) => {
        const [said, mass] = part.flagged ? [kept, kinds.kept] : [missed, kinds.missed];
        const cases = mass * (part.prediction ? said : 1 - said);
        const { ifTrue, ifFalse } = termsIn(part);
        return cases * ifTrue[key] + (part.weight - cases) * ifFalse[key];
      });
    return total("numerator") / total("denominator");
  };
  const constant = rateAt(0, 0);
  if (!Number.isFinite(constant)) return null;
  return {
    present: rates.present,
    observed: rates.observed,
    constant,
    objective: { kept: rateAt(1, 0) - constant, missed: rateAt(0, 1) - constant },
  };
}

/** The rate's linear form for the rows as seen, and for each of their moved states. */
function formsOf(state: State, rate: Rate, alpha: number) {
  const terms = termsOf(rate);
  const moved = movedStates(state, alpha).map((pair) => pair.map((other) => linearForm(other, terms)));
  return { seen: linearForm(state, terms), moved };
}

/** A reference is compared with every other group in turn, so its forms are kept. */
const formsOfReference = weakMemo((state: State) =>
  memo((rate: Rate) => memo((alpha: number) => formsOf(state, rate, alpha))),
);

/** The difference between two whole groups. Null unless their quality is exact, and the assumptions fit the rows. */
export function assumedSpan(
  states: Pair<State>,
  rate: Rate,
  assumptions: Assumptions,
  alpha: number,
): Span | null {
  const solved = (reference: ReturnType<typeof linearForm>, group: ReturnType<typeof linearForm>) => {
    const range = reference && group && rateRange(reference, group, assumptions);
    if (!range) return null;
    const shift = group.constant - reference.constant;
    return { low: Math.min(range.low, range.high) + shift, high: range.high + shift };
  };
  const references = formsOfReference(states[0])(rate)(alpha);
  const groups = formsOf(states[1], rate, alpha);
  const bounds = solved(references.seen, groups.seen);
  if (!bounds) return null;
  const moved = [
    ...references.moved.map((pair) => pair.map((other) => solved(other, groups.seen) ?? GAPS)),
    ...groups.moved.map((pair) => pair.map((other) => solved(references.seen, other) ?? GAPS)),
  ];
  return withSamplingError(bounds, moved, GAPS);
}

/** Whether the assumptions can hold with the rates as seen, or (with `alpha`) anywhere within sampling error. */
export function canHold(states: Pair<State>, assumptions: Assumptions, alpha?: number): boolean {
  const holds = (reference: Rates | null, group: Rates | null) =>
    !reference || !group || rateRange(reference, group, assumptions) !== null;
  // The rows as seen usually fit, and then nothing need be moved.
  if (holds(ratesOf(states[0], alpha), ratesOf(states[1], alpha))) return true;
  if (alpha === undefined) return false;
  const [references = [], groups = []] = states.map((state) =>
    [state, ...movedStates(state, alpha).flat()].map((each) => ratesOf(each, alpha)),
  );
  return references.some((reference) => groups.some((group) => holds(reference, group)));
}
