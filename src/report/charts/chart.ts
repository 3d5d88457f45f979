// Charts as data. Only the HTML and the SVG files load the code that draws them.

import type { Estimate } from "../../fairness/estimate.js";
import type { Tolerance, Verdict } from "../../fairness/verdict.js";
import type { Interval } from "../../stats/interval.js";
import type { Unit } from "../wording.js";
import { noGapIn, toleranceText } from "../wording.js";

export interface Mark {
  readonly series: "naive" | "true" | "what-if";
  readonly estimate: Estimate;
  /** Written above the mark, in place of its figures. */
  readonly label?: string;
}

/** Intervals against a shaded band. */
export interface IntervalChart {
  readonly kind: "intervals";
  readonly rows: readonly {
    readonly label: string;
    readonly detail: string;
    readonly verdict: { readonly text: string; readonly verdict: Verdict } | null;
    readonly marks: readonly Mark[];
  }[];
  readonly unit: Unit;
  readonly axis: string;
  readonly band: Interval & { readonly name: string };
  readonly legend: Readonly<Partial<Record<Mark["series"], string>>>;
}

/** The stretch of a scale that several strips share. */
export interface Frame extends Pick<IntervalChart, "unit"> {
  readonly band: Interval;
  readonly from: number;
  readonly to: number;
}

/** A table's entry that also draws its gap. */
export interface GapEntry {
  readonly text: string;
  readonly verdict: Verdict;
  /** The last is the true gap. */
  readonly marks: readonly Mark[];
  readonly frame: Frame;
}

/** Separates a group's name from its stratum, in a table of such entries. */
export const PLACE_MARK = " · ";

/** Ratios can run to infinity, which would squeeze the part that matters. */
const GREATEST_RATIO = 4;

export function frameOf({ unit, band }: Omit<Frame, "from" | "to">, marks: readonly Mark[]): Frame {
  const centre = noGapIn(unit);
  const ends = marks.flatMap(({ estimate: { low, high } }) => [low ?? centre, high ?? low ?? centre]);
  const least = Math.min(band.low, ...ends);
  const greatest = Math.max(
    band.high,
    Math.min(unit === "ratio" ? GREATEST_RATIO : Infinity, Math.max(...ends)),
  );
  const margin = (greatest - least || 0.1) * 0.06;
  return { unit, band, from: least - margin, to: greatest + margin };
}

export const toleranceBand = (tolerance: Tolerance, unit: Unit) => ({
  ...tolerance,
  name: `Tolerance: ${toleranceText(tolerance, unit)}`,
});
export const noGapBand = (unit: Unit) => ({ low: noGapIn(unit), high: noGapIn(unit), name: "No gap" });

export interface Axis {
  readonly title: string;
  readonly percent?: true;
  /** By default, that of the data. */
  readonly domain?: readonly [number, number];
}

/** Lines, bars and vertical rules on two axes. */
export interface Plot {
  readonly kind: "plot";
  readonly x: Axis;
  readonly y: Axis;
  readonly lines: readonly {
    readonly name: string;
    readonly points: readonly (readonly [number, number])[];
  }[];
  readonly bars?: readonly { readonly from: number; readonly to: number; readonly height: number }[];
  readonly rules?: readonly { readonly name: string; readonly at: number }[];
  readonly diagonal?: true;
}

/** One gap in each period, against a shaded band. */
export interface Timeline extends Pick<IntervalChart, "unit" | "axis"> {
  readonly kind: "timeline";
  readonly band: IntervalChart["band"] | null;
  readonly periods: readonly {
    readonly name: string;
    readonly status: "whole" | "partial" | "empty";
    readonly estimate: Estimate | null;
    readonly exceeds: boolean;
  }[];
  /** A line through points, each a place among the periods and a gap. */
  readonly fit: { readonly name: string; readonly points: readonly (readonly [number, number])[] } | null;
}

export type Chart = IntervalChart | Plot | Timeline;

/** More lines than this cannot be told apart. */
export const MOST_LINES = 6;
export const shareAxis = (title: string): Axis => ({ title, percent: true, domain: [0, 1] });
/** On a screen, a longer table opens at its first rows. */
export const UNFOLDED_ROWS = 14;

export function legendOf({ legend, band }: IntervalChart): [of: Mark["series"] | "band", name: string][] {
  const series = Object.entries(legend) as [Mark["series"], string][];
  return band.high > band.low ? [...series, ["band", band.name]] : series;
}
