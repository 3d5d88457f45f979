import type { TheoremName } from "../../proxy/detail.js";
import type { BoundResult } from "../../proxy/paper/calculator.js";
import type { SimulationResult } from "../../proxy/paper/simulation.js";
import { counted, percent } from "../../spec/phrases.js";
import { type Block, facts, note, say, section, tableOf, title } from "../blocks.js";
import { plain } from "../wording.js";

const NEEDS: Record<TheoremName, string> = {
  "4.1": "independence of proxy and truth",
  "4.2": "independence of the proxy",
  "4.3": "independence of the truth",
  "5.1": "nothing",
  "6.2": "the diagonal",
  "6.4": "closeness",
  "7.1": "the diagonal and closeness",
};
const BAR = 50;
const theoremName = (name: string) => `Theorem ${name}${name === "7.1" ? ", corrected" : ""}`;

function boundTable(
  { theorems, sharp }: BoundResult,
  more: readonly (readonly [string, number])[] = [],
): Block[] {
  const rows = [
    ...more.map(([name, value]) => ({ name, value, needs: "" })),
    { name: "Sharp bound", value: sharp, needs: "all that was stated" },
    ...Object.entries(theorems).map(([name, value]) => ({
      name: theoremName(name),
      value,
      needs: NEEDS[name as TheoremName],
    })),
  ];
  return [
    ...tableOf(rows, [
      ["", "l", ({ name }) => name],
      ["|true − naive|", "r", ({ value }) => value.toFixed(4)],
      ["It assumes", "l", ({ needs }) => needs],
    ]),
    note(
      "The theorems are those of Prost et al. 2021. The error is that of a gap in a rate among the rows where the proxied variable is yes.",
    ),
  ];
}

export function boundBlocks(result: BoundResult): Block[] {
  return [
    title(`The naive gap can be off by up to ${plain(result.sharp * 100)} points`),
    ...boundTable(result),
  ];
}

export function simulationBlocks(result: SimulationResult): Block[] {
  const { histogram, percentile95, max, runs, brokeAssumptions, maxOfAllDraws } = result;
  const tallest = Math.max(...histogram.map(({ count }) => count));
  const broke = `The paper's sampler lets ${percent(brokeAssumptions, 0)} of the draws break the diagonal. No bound covers those, so "greatest" leaves them out; with them it is ${maxOfAllDraws.toFixed(4)}.`;
  return [
    title(
      `In 95% of ${counted(runs, "random world")}, the naive gap is off by at most ${plain(percentile95 * 100)} points`,
    ),
    ...boundTable(result, [
      ["95th percentile", percentile95],
      ["Greatest", max],
    ]),
    ...(brokeAssumptions > 0 ? [say(broke)] : []),
    ...section(
      "The error",
      facts(
        histogram.map(({ from, to, count }) => [
          `${from.toFixed(4)} to ${to.toFixed(4)}`,
          percent(count / runs),
          "█".repeat(Math.ceil((BAR * count) / tallest)),
        ]),
        "lrl",
      ),
    ),
  ];
}
