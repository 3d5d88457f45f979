// Numbers and verdicts as a reader sees them.
import type { Estimate } from "../fairness/estimate.js";
import { ROUNDING, type Tolerance, type Verdict } from "../fairness/verdict.js";
import { listOf, percent, points, signed, thousands } from "../spec/phrases.js";
import type { Interval } from "../stats/interval.js";

export type Format = (value: number) => string;

/** Three significant digits, for a value in its own units. */
export const plain: Format = (value) =>
  (Math.abs(value) >= 1000 ? thousands(value) : `${Number(value.toPrecision(3))}`).replace("-", "−");

export const UNITS = {
  share: (value) => percent(value),
  points,
  // A third digit under 1 keeps 0.625 as exact as its inverse, 1.60.
  ratio: (value) => (value < 1 ? value.toFixed(3).replace(/0$/, "") : value.toFixed(2)),
  impactRatio: (value) => value.toFixed(3),
  plain,
  signed: (value) => (value > 0 ? `+${plain(value)}` : value < 0 ? plain(value) : signed(0, 0)),
} as const satisfies Record<string, Format>;
export type Unit = keyof typeof UNITS;

/** The units that a tolerance judges, with `more` digits than usual. `scale` is the printed number for a value of 1. */
const FINER: Partial<Record<Unit, { scale: number; text: (value: number, more: number) => string }>> = {
  points: { scale: 100, text: (value, more) => signed(value * 100, 1 + more) },
  ratio: { scale: 1, text: (value, more) => value.toFixed(2 + more) },
  impactRatio: { scale: 1, text: (value, more) => value.toFixed(3 + more) },
  signed: { scale: 1, text: (value, more) => signed(value, Math.max(0, more + 2 - magnitudeOf(value))) },
};
const magnitudeOf = (value: number) => Math.min(2, Math.floor(Math.log10(Math.abs(value) || 1)));
const MOST_EXTRA_DIGITS = 9;

/** A number with enough digits to stay on its own side of each end of `band`, so that it agrees with its verdict. */
function numberText(value: number, unit: Unit, band?: Interval): string {
  const finer = FINER[unit];
  let text = UNITS[unit](value);
  if (!band || !finer) return text;
  const sideOfLine = (number: number, line: number) =>
    Math.abs(number - line) <= ROUNDING ? 0 : Math.sign(number - line);
  for (let more = 1; more <= MOST_EXTRA_DIGITS; more++) {
    const printed = Number(text.replace("−", "-").replaceAll(",", "")) / finer.scale;
    if (
      [band.low, band.high].every((line) => [0, sideOfLine(printed, line)].includes(sideOfLine(value, line)))
    )
      break;
    text = finer.text(value, more);
  }
  return text;
}

export function rangeText(estimate: Estimate, unit: Unit, band?: Interval): string {
  if (estimate.kind === "undefined") return "";
  const low = numberText(estimate.low, unit, band);
  return estimate.high === null ? `${low} or more` : `${low} to ${numberText(estimate.high, unit, band)}`;
}

export function valueText(estimate: Estimate, unit: Unit, band?: Interval): string {
  return estimate.kind === "estimated" ? numberText(estimate.value, unit, band) : "";
}

/** The value, or the bounds where there is none. */
export function shortText(estimate: Estimate | null | undefined, unit: Unit, band?: Interval): string {
  if (!estimate) return "";
  return estimate.kind === "undefined"
    ? "undefined"
    : valueText(estimate, unit, band) || rangeText(estimate, unit, band);
}

export function fullText(estimate: Estimate | null | undefined, unit: Unit, band?: Interval): string {
  return estimate?.kind === "estimated"
    ? `${valueText(estimate, unit, band)} (${rangeText(estimate, unit, band)})`
    : shortText(estimate, unit, band);
}

export const VERDICT_WORDS: Readonly<Record<Verdict, string>> = {
  within: "within tolerance",
  exceeds: "exceeds tolerance",
  inconclusive: "inconclusive",
  undefined: "undefined",
};

/** Of several definitions, all must be within the tolerance, but one is enough for any other verdict. */
export const judgedTitle = (titles: readonly string[], verdict: Verdict) =>
  upperFirst(listOf(titles.map(lowerFirst), verdict === "within" ? "and" : "or"));

export const verdictEntry = (verdict: Verdict) => ({ text: verdict, verdict });

/** A number that the user gave, with every digit. */
const statedText: Format = (value) =>
  Number.isInteger(value) ? thousands(value) : `${Number(value.toPrecision(10))}`;

/** A score at which rows are cut, less the stray last digits that arithmetic leaves. */
export const cutoffText: Format = (value) => `${Number(value.toPrecision(13))}`;

/** `unit` is that of the gaps which the tolerance judges. */
export function toleranceText({ on, low, high }: Tolerance, unit: Unit = "points"): string {
  if (on === "ratio") return `a ratio from ${statedText(low)} to ${plain(high)}`;
  return unit === "signed"
    ? `a gap of up to ${statedText(high)} in the measure's own units`
    : `a gap of up to ${statedText(high * 100)} ${high === 0.01 ? "point" : "points"}`;
}

/** The value that means no gap. */
export const noGapIn = (unit: Unit) => (unit === "ratio" ? 1 : 0);

export const levelText = (confidence: number) => `${Number((confidence * 100).toPrecision(10))}%`;
export const rangesText = ({ confidence }: { confidence: number }) =>
  `Ranges are ${levelText(confidence)} intervals`;
export const lowerFirst = (text: string) =>
  /^(?!Brier )[A-Z][a-z]/.test(text) ? text.replace(/^./, (first) => first.toLowerCase()) : text;
export const upperFirst = (text: string) => text.replace(/^./, (first) => first.toUpperCase());
