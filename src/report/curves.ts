// One curve for each group, through its score bands or its thresholds.

import { nameOf } from "../spec/phrases.js";
import type { Figure } from "./blocks.js";
import type { Axis, Plot } from "./charts/chart.js";

export type CurveAxis<Step> = readonly [axis: Axis, value: (step: Step) => number | null | undefined];
type Curve<Step> = { readonly group: readonly string[]; readonly points: readonly Step[] };

/** Draws the `curves` by any two measures. A figure in which no curve has two points is left out. */
export function curvePlotter<Step>(curves: readonly Curve<Step>[]) {
  return (name: string, title: string, [x, across]: CurveAxis<Step>, [y, up]: CurveAxis<Step>): Figure[] => {
    const lines = curves.map(({ group, points: steps }) => {
      const points = steps.flatMap((step) => {
        const [one, other] = [across(step), up(step)];
        return one == null || other == null ? [] : [[one, other] as const];
      });
      return { name: nameOf(group), points: points.length > 1 ? points : [] };
    });
    const chart: Plot = { kind: "plot", x, y, lines, ...(name === "roc" && { diagonal: true }) };
    return lines.some(({ points }) => points.length > 0) ? [{ name, title, chart }] : [];
  };
}
