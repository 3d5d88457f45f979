import { join } from "node:path";
import { type SimulationResult, simulateWorlds } from "../proxy/paper/simulation.js";
import { SIMULATE_FILE_OPTIONS, type SimulateFileOptions } from "../spec/commands/command-options.js";
import { parseOptions } from "../spec/schema.js";

/** The paper's own example, which its Figures 5 and 6 use. */
const PAPER = { precision: [0.95, 0.93], recall: [0.9, 0.91] };

/**
 * `simulate` from `fairbound/core`, which can also redraw the paper's Figures 4, 5 and 6 into the folder `figures`.
 *
 * @example
 * await simulate({ precision: [0.95, 0.93], recall: [0.9, 0.91], figures: "figures" });
 */
export async function simulate(options: SimulateFileOptions): Promise<SimulationResult> {
  const { figures, ...settings } = parseOptions(SIMULATE_FILE_OPTIONS, options);
  if (figures === undefined) return simulateWorlds(settings);
  const result = simulateWorlds({ ...PAPER, ...settings });
  const [{ paperFigures }, { figureFiles }, { writeOutput }] = await Promise.all([
    import("../proxy/paper/paper-figures.js"),
    import("../report/commands/paper-figures.js"),
    import("../sources/files/output.js"),
  ]);
  for (const { name, svg } of figureFiles(paperFigures(result)))
    await writeOutput(join(figures, name), [], svg);
  return result;
}
