// Numbers and verdicts as a reader sees them.
import type { Estimate } from "../fairness/estimate.js";
import type { Tolerance, Verdict } from "../fairness/verdict.js";
import { percent, points, signed, thousands } from "../spec/phrases.js";

export type Format = (value: number) => string;

/** Three significant digits, for a value in its own units. */
export const plain: Format = (value) =>
  (Math.abs(value) >= 1000 ? thousands(value) : `${Number(value.toPrecision(3))}`).replace("-", "−");

export const UNITS = {
  share: (value) => percent(value),
  points,
  ratio: (value) => value.toFixed(2),
  plain,
  signed: (value) => (value > 0 ? `+${plain(value)}` : value < 0 ? plain(value) : signed(0, 0)),
} as const satisfies Record<string, Format>;
export type Unit = keyof typeof UNITS;

export function rangeText(estimate: Estimate, unit: Unit): string {
  if (estimate.kind === "undefined") return "";
  const low = UNITS[unit](estimate.low);
  return estimate.high === null ? `${low} or more` : `${low} to ${UNITS[unit](estimate.high)}`;
}

export function valueText(estimate: Estimate, unit: Unit): string {
  return estimate.kind === "estimated" ? UNITS[unit](estimate.value) : "";
}

/** The value, or the bounds where there is none. */
export function shortText(estimate: Estimate | undefined, unit: Unit): string {
  if (!estimate) return "";
  return estimate.kind === "undefined" ? "undefined" : valueText(estimate, unit) || rangeText(estimate, unit);
}

export function fullText(estimate: Estimate | undefined, unit: Unit): string {
  return estimate?.kind === "estimated"
    ? `${valueText(estimate, unit)} (${rangeText(estimate, unit)})`
    : shortText(estimate, unit);
}

export const VERDICT_WORDS: Readonly<Record<Verdict, string>> = {
  within: "within tolerance",
  exceeds: "exceeds tolerance",
  inconclusive: "inconclusive",
  undefined: "undefined",
};

export function verdictEntry(verdict: Verdict): { text: string; verdict: Verdict } {
  return { text: verdict, verdict };
}

export function toleranceText({ on, low, high }: Tolerance): string {
  return on === "ratio"
    ? `a ratio from ${plain(low)} to ${plain(high)}`
    : `a gap of up to ${plain(high * 100)} ${high === 0.01 ? "point" : "points"}`;
}

export const levelText = (confidence: number) => `${Number((confidence * 100).toPrecision(10))}%`;
export const lowerFirst = (text: string) =>
  /^[A-Z][a-z]/.test(text) ? text.replace(/^./, (first) => first.toLowerCase()) : text;
export const upperFirst = (text: string) => text.replace(/^./, (first) => first.toUpperCase());
