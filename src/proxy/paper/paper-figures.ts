// The numbers behind Figures 4, 5 and 6 of Prost et al. 2021.

import { printedTheorem } from "../bounds/theorems.js";
import { errorsOf } from "./calculator.js";
import { type SimulationResult, simulateWorlds } from "./simulation.js";

/** With Theorem 7.1 as the paper prints it. */
export type Panel = SimulationResult & { readonly printed: number };

export interface PaperFigures {
  readonly free: readonly SimulationResult[];
  readonly assumed: Panel;
  readonly sweeps: Readonly<Record<"diagonal" | "closeness", readonly Panel[]>>;
}

/** The paper does not give the precision and recall of Figure 4's panels. These are ours. */
const QUALITIES = [0.95, 0.85, 0.7];
const PAPER_EPSILON = 0.2;
const SWEEP = Array.from({ length: 21 }, (_, step) => step / 20);

export function paperFigures({
  precision,
  recall,
  runs,
  seed,
  diagonal,
  closeness,
}: SimulationResult): PaperFigures {
  const held = { diagonal: diagonal ?? PAPER_EPSILON, closeness: closeness ?? PAPER_EPSILON };
  const panel = (assumed: typeof held, draws: number): Panel => {
    const result = simulateWorlds({ precision, recall, seed, runs: draws, ...assumed });
    return {
      ...result,
      printed: printedTheorem(errorsOf(result, 0), errorsOf(result, 1), assumed.diagonal, assumed.closeness),
    };
  };
  const sweep = (key: keyof typeof held) =>
    SWEEP.map((value) => panel({ ...held, [key]: value }, Math.min(runs, 20_000)));
  return {
    free: [{ precision, recall }, ...QUALITIES.map((share) => ({ precision: share, recall: share }))].map(
      (quality) => simulateWorlds({ ...quality, runs, seed }),
    ),
    assumed: panel(held, runs),
    sweeps: { diagonal: sweep("diagonal"), closeness: sweep("closeness") },
  };
}
