// The parameters of Prost et al. (2021), measured from checked rows that also hold the prediction.
import { truthOf } from "../../counts/cells.js";
import type { Cell } from "../../counts/table.js";
import { correctedSpan } from "../../inference/rate-limits.js";
import type { Span } from "../../stats/span.js";
import { KINDS, type Kind, type Rates } from "../bounds/rate-program.js";
import { type Errors, gammasOf } from "../bounds/theorems.js";
import type { Pair } from "../bounds/under-assumptions.js";
import type { Measured } from "../detail.js";
import type { GroupEvidence } from "../group-evidence.js";
import { byAnswersHeld, withShares } from "./nested-shares.js";
import { sampledBy } from "./post-stratify.js";
import { splitByBands } from "./split-by-bands.js";

/** The band of the score, in a table whose one proxy may be a score. */
const scoreBand = ({ proxies }: Cell) => proxies[0]?.bands?.[0];

export type KindRates = Record<Kind, Span | null>;

/** The model's rate of saying yes in each kind of row of a whole group. */
export function kindRates({ group, lens, parts: kinds }: GroupEvidence, alpha: number): KindRates {
  const reader = {
    isTrueCase: (cell: Cell) => truthOf(cell) === lens.target,
    hasBoth: () => true,
    keyOf: sampledBy,
  };
  const sampled = kinds.flatMap((kind, index) => {
    const checked = group.checked.filter((cell) => cell.complete && lens.kindOf(cell) === index);
    return splitByBands({ cells: kind.cells, checked }, [scoreBand]).flatMap((piece) =>
      byAnswersHeld({ ...piece, kind }, reader),
    );
  });
  const parts = withShares(sampled, reader)(alpha);
  const rate = (flagged: boolean, truth: boolean) =>
    correctedSpan(
      parts.filter(({ kind }) => kind.flagged === flagged),
      ({ prediction }) => {
        const [counts, absent] = [
          { numerator: Number(prediction), denominator: 1 },
          { numerator: 0, denominator: 0 },
        ];
        return truth ? { ifTrue: counts, ifFalse: absent } : { ifTrue: absent, ifFalse: counts };
      },
    );
  return {
    kept: rate(true, true),
    missed: rate(false, true),
    falseAlarm: rate(true, false),
    cleared: rate(false, false),
  };
}

/** One group's constraints for the rate program: each rate may lie anywhere in its interval. */
export function boxed(rates: KindRates): Rates {
  const observed = KINDS.flatMap((kind) => {
    const rate = rates[kind];
    return rate ? [{ low: rate.low, high: rate.high, terms: { [kind]: 1 } }] : [];
  });
  return { present: KINDS.filter((kind) => rates[kind] !== null), observed, objective: {} };
}

export function measuredBetween(rates: Pair<KindRates>, errors: Pair<Errors | null>): Measured {
  const apart = (one: Span | null, other: Span | null) =>
    one && other && one.least === one.greatest && other.least === other.greatest
      ? one.least - other.least
      : null;
  const diagonals = rates.map(({ missed, falseAlarm }) => apart(missed, falseAlarm));
  const shifts = KINDS.slice(0, 3).map((kind) => apart(rates[1][kind], rates[0][kind]));
  const known = (values: (number | null)[]): values is number[] => !values.includes(null);
  return {
    ...(errors[0] && errors[1]
      ? gammasOf(errors[0], errors[1])
      : { gammaA: null, gammaB1: null, gammaB2: null }),
    diagonal: known(diagonals) ? Math.max(...diagonals.map(Math.abs)) : null,
    closeness: known(shifts) ? (Math.max(...shifts) - Math.min(...shifts)) / 2 : null,
  };
}
