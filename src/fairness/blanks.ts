// How far a value or a gap could move, if rows of known size and unknown content went the worst way.

import { sameName } from "../counts/cells.js";
import { inRole } from "../counts/layout/roles.js";
import type { Cell } from "../counts/table.js";
import { countLimits } from "../stats/count-limits.js";
import type { Interval } from "../stats/interval.js";
import { criticalValue } from "../stats/proportion.js";
import { clamp, type Span } from "../stats/span.js";
import { bounded, type Estimate, estimated, intervalOf } from "./estimate.js";
import type { Gap, Question } from "./estimator.js";
import { coefficients, isMean, isRate, MEANS, type Outcome, outcomeOf, RATES } from "./metrics.js";

/** The weight that blank rows add at the top of a value's range, and at its bottom. */
interface Added {
  readonly top: number;
  readonly bottom: number;
}

/** What blank rows add to a value when they are filled in so as to raise it most, and to lower it most. */
export interface Pull {
  readonly raising: Added;
  readonly lowering: Added;
  readonly heaviest: number;
}

/** One group's value among the rows that are known, with the blank rows that bear on it. */
export interface ValueWithBlanks {
  readonly estimate: Estimate;
  /** The weight of the known rows that the value is taken among. */
  readonly among: Interval;
  readonly pull: Pull;
  /** The least and the greatest that the value could be. It is 0 to 1 for a rate. */
  readonly range?: Interval;
  /** The value is the square root of a mean. */
  readonly isRoot?: boolean;
}

export type BlankCell = Pick<Cell, "prediction" | "label" | "tally"> & Partial<Cell>;

/** What one row of an outcome could add: a positive weight at the top of the range, a negative one at its bottom, or 0. */
function effectsOf(metric: Question["metric"]): (outcome: Outcome) => number[] {
  if (isMean(metric)) {
    const among: readonly Outcome[] = MEANS[metric].among;
    return (outcome) => (among.includes(outcome) ? [-1, 1] : [0]);
  }
  const { numerator, denominator } = coefficients(RATES[isRate(metric) ? metric : "selectionRate"]);
  return (outcome) => [numerator[outcome] || -denominator[outcome]];
}

/** Whether the rows are in the question's stratum and band. Null if they may be. */
function isAskedAbout(cell: BlankCell, { stratum, band }: Omit<Question, "alpha">): boolean | null {
  const truthOf = (role: "given" | "group") => inRole(cell.proxies ?? [], role)?.truth;
  const equal = (known: unknown, wanted: unknown) => (known === null ? null : known === wanted);
  const lacksStratum = cell.lacks?.includes("stratum") && cell.stratum === null;
  const answers = [
    !stratum?.exact || (lacksStratum ? null : sameName(cell.stratum ?? null, stratum.exact)),
    stratum?.truth == null || equal(truthOf("given"), stratum.truth),
    band === null || equal(cell.band, band),
    cell.lacks?.includes("place") || truthOf("group") === null ? null : true,
  ];
  return answers.includes(false) ? false : answers.includes(null) ? null : true;
}

export function pullOf(cells: readonly BlankCell[], question: Omit<Question, "alpha">): Pull {
  const effectsIn = effectsOf(question.metric);
  const either = (known: unknown) => (typeof known === "boolean" ? [known] : [false, true]);
  const pull = { raising: { top: 0, bottom: 0 }, lowering: { top: 0, bottom: 0 }, heaviest: 0 };
  for (const cell of cells) {
    const isInside = isAskedAbout(cell, question);
    if (isInside === false) continue;
    const labels = either(cell.label ?? inRole(cell.proxies ?? [], "label")?.truth);
    const effects = either(cell.prediction ?? inRole(cell.proxies ?? [], "prediction")?.truth)
      .flatMap((prediction) => labels.flatMap((label) => effectsIn(outcomeOf(prediction, label))))
      .concat(isInside ? [] : [0]);
    for (const [added, effect] of [
      [pull.raising, Math.max(...effects)],
      [pull.lowering, Math.min(...effects)],
    ] as const) {
      added[effect > 0 ? "top" : "bottom"] += Math.abs(effect) * cell.tally.weight;
      pull.heaviest = Math.max(pull.heaviest, Math.abs(effect) * cell.tally.heaviest);
    }
  }
  return pull;
}

export const pulls = ({ raising, lowering }: Pull) =>
  raising.top + raising.bottom + lowering.top + lowering.bottom > 0;

/** Differences move by adding, and ratios by multiplying. */
const SCALES = {
  difference: { to: (value: number) => value, from: (value: number) => value },
  ratio: { to: Math.log, from: Math.exp },
} as const;

interface Moved {
  /** The value's interval, with the blanks at their worst. */
  readonly ends: Interval;
  /** How far the blanks move the value itself (`least`, `greatest`), and at most any point of its interval. */
  readonly by: (on: keyof typeof SCALES) => Span;
}

/** Null where the value is undefined for a reason that no blank row could mend. */
function moved(side: ValueWithBlanks, alpha: number): Moved | null {
  const { estimate, among, pull, range = { low: 0, high: 1 }, isRoot } = side;
  const known = intervalOf(estimate) ?? (among.high === 0 && pulls(pull) ? range : null);
  if (!known) return null;
  const power = isRoot ? 2 : 1;
  const mixed = (value: number, weight: number, { top, bottom }: Added) => {
    if (top + bottom === 0) return value;
    const total = weight * value ** power + top * range.high ** power + bottom * range.low ** power;
    return (total / (weight + top + bottom)) ** (1 / power);
  };
  // Another sample would have other numbers of blank and of known rows, so each is taken at its worse limit.
  const limitsOf = (weight: number) =>
    weight > 0 && pulls(pull)
      ? countLimits({ weight, weightSquared: weight * pull.heaviest }, pull.heaviest, criticalValue(alpha))
      : { low: weight, high: weight };
  const weights = [Math.max(0, limitsOf(among.low).low), among.high];
  const raising = { ...pull.raising, top: limitsOf(pull.raising.top).high };
  const lowering = { ...pull.lowering, bottom: limitsOf(pull.lowering.bottom).high };
  const points = estimate.value === null ? [known.low, known.high] : [estimate.value];
  return {
    ends: {
      low: Math.min(...weights.map((weight) => mixed(known.low, weight, lowering))),
      high: Math.max(...weights.map((weight) => mixed(known.high, weight, raising))),
    },
    by(on) {
      const { to } = SCALES[on];
      const steps = (values: number[], sizes: number[], added: Added) =>
        values.flatMap((value) => sizes.map((weight) => to(mixed(value, weight, added)) - to(value) || 0));
      return {
        low: Math.min(...steps([known.low, known.high], weights, lowering)),
        least: Math.min(...steps(points, [among.low, among.high], pull.lowering)),
        greatest: Math.max(...steps(points, [among.low, among.high], pull.raising)),
        high: Math.max(...steps([known.low, known.high], weights, raising)),
      };
    },
  };
}

/** A worst case that makes up at most this share of an interval's width is no reason to withhold a single value. */
const SLIGHT = 0.2;

/** `estimate`, moved by `by` but kept within `outer`. */
export function shifted(estimate: Estimate, by: Span, on: keyof typeof SCALES, outer: Interval): Estimate {
  const [known, { to, from }] = [intervalOf(estimate), SCALES[on]];
  if (!known) return bounded(outer);
  const step = (value: number, size: number, otherwise: number) =>
    Number.isFinite(size) ? from(to(value) + size) : otherwise;
  const low = Math.max(outer.low, step(known.low, by.low, outer.low));
  const high = Math.min(outer.high, step(known.high, by.high, outer.high));
  const ends = low <= high ? { low, high } : outer;
  if (estimate.value === null || !(by.greatest - by.least <= SLIGHT * (to(ends.high) - to(ends.low))))
    return bounded(ends);
  const value = step(estimate.value, clamp(0, { low: by.least, high: by.greatest }), estimate.value);
  return estimated({ value: clamp(value, ends), ...ends });
}

export function valueAtWorst(side: ValueWithBlanks, alpha: number): Estimate {
  const found = pulls(side.pull) ? moved(side, alpha) : null;
  return found ? shifted(side.estimate, found.by("difference"), "difference", found.ends) : side.estimate;
}

/** `gap` is that between the two sides' known rows. The result adds `shift` unless the blanks leave the gap as it is. */
export function gapAtWorst<G extends Gap>(
  gap: G,
  sides: readonly [group: ValueWithBlanks, reference: ValueWithBlanks],
  alpha: number,
): G {
  if (!sides.some(({ pull }) => pulls(pull))) return gap;
  const [own, other] = sides.map((side) => moved(side, alpha));
  const lacksRows = sides.some(({ estimate }) => estimate.kind === "undefined");
  if (!own || !other || (gap.difference.kind === "undefined" && !lacksRows)) return gap;
  const shiftOn = (on: keyof typeof SCALES): Span => {
    const [first, second] = [own.by(on), other.by(on)];
    return {
      low: first.low - second.high,
      least: first.least - second.greatest,
      greatest: first.greatest - second.least,
      high: first.high - second.low,
    };
  };
  const shift = { difference: shiftOn("difference"), ratio: shiftOn("ratio") };
  const differences = { low: own.ends.low - other.ends.high, high: own.ends.high - other.ends.low };
  const ratios = {
    low: own.ends.low / other.ends.high || 0,
    high: own.ends.high / other.ends.low || Infinity,
  };
  const hasRatio = Math.min(own.ends.low, other.ends.low) >= 0 && other.ends.high > 0;
  return {
    ...gap,
    difference: shifted(gap.difference, shift.difference, "difference", differences),
    ratio: hasRatio ? shifted(gap.ratio, shift.ratio, "ratio", ratios) : gap.ratio,
    shift,
  };
}
