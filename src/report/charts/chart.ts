// Charts as data. Only the HTML and the SVG files load the code that draws them.
import type { Estimate } from "../../fairness/estimate.js";
import type { Verdict } from "../../fairness/verdict.js";
import type { Interval } from "../../stats/interval.js";
import type { Unit } from "../wording.js";

export interface Mark {
  readonly series: "naive" | "true" | "what-if";
  readonly estimate: Estimate;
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
  /** Where there is no gap. */
  readonly centre: number;
  readonly band: Interval & { readonly name: string };
  readonly legend: Readonly<Partial<Record<Mark["series"], string>>>;
}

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

export type Chart = IntervalChart | Plot;

/** More lines than this cannot be told apart. */
export const MOST_LINES = 6;
export const SHARE_AXIS = { percent: true, domain: [0, 1] } as const;
