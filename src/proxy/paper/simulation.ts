// The simulations of section 8 of Prost et al. 2021.
import { SIMULATE_OPTIONS, type SimulateOptions } from "../../spec/commands/command-options.js";
import { parseOptions } from "../../spec/schema.js";
import { type Random, seededRandom } from "../../stats/random.js";
import { type BoundResult, bound, errorsOf, errorTerms } from "./calculator.js";

export interface SimulationResult extends BoundResult {
  readonly runs: number;
  readonly seed: number;
  /** The 95th percentile of |true gap − naive gap| over all draws, as the paper reports it. */
  readonly percentile95: number;
  /** The greatest error among the draws that meet the assumptions. Only those are covered by the bounds. */
  readonly max: number;
  /** The paper's sampler enforces the diagonal only in the reference. This share of draws break it in the group. */
  readonly brokeAssumptions: number;
  readonly maxOfAllDraws: number;
  readonly histogram: readonly { readonly from: number; readonly to: number; readonly count: number }[];
}

const BINS = 20;

/** Fills in the rates among kept rows, missed rows and false alarms: the reference's, then the group's. */
function drawRates(
  rates: Float64Array,
  { diagonal, closeness, independence }: BoundResult,
  random: Random,
): void {
  const near = (value: number, reach: number) => value + (2 * random() - 1) * reach;
  for (;;) {
    const shift = closeness === null ? 0 : near(0, 1);
    const start = () => Math.max(0, -shift) + random() * (1 - Math.abs(shift));
    for (const at of [0, 3]) {
      const follows = at === 3 && closeness !== null;
      const next = (kind: number) => (follows ? near((rates[kind] ?? 0) + shift, closeness) : start());
      const kept = next(0);
      const missed = independence === "both" || independence === "proxy" ? kept : next(1);
      rates[at] = kept;
      rates[at + 1] = missed;
      if (independence === "both" || independence === "truth") rates[at + 2] = kept;
      else rates[at + 2] = follows || diagonal === null ? next(2) : near(missed, diagonal);
    }
    if (rates.every((rate) => rate >= 0 && rate <= 1)) return;
  }
}

/**
 * Draws random worlds with a proxy of this quality, and gives the spread of the error beside its bounds.
 *
 * @example
 * simulate({ precision: [0.95, 0.93], recall: [0.9, 0.91], runs: 10_000 }).percentile95;
 */
export function simulateWorlds(options: SimulateOptions): SimulationResult {
  const { runs, seed, ...rest } = parseOptions(SIMULATE_OPTIONS, options);
  const bounds = bound(rest);
  const terms = ([0, 1] as const).flatMap((side) =>
    Object.values(errorTerms(errorsOf(bounds, side))).map((term) => (side ? term : -term)),
  );
  const random = seededRandom(seed, "simulation");
  const [rates, errors] = [new Float64Array(6), new Float64Array(runs)];
  const breaksAt = (at: number) =>
    Math.abs((rates[at + 1] ?? 0) - (rates[at + 2] ?? 0)) > (bounds.diagonal ?? 1) + 1e-12;
  let [broke, max] = [0, 0];
  for (let run = 0; run < runs; run++) {
    drawRates(rates, bounds, random);
    let error = 0;
    for (let index = 0; index < 6; index++) error += (terms[index] ?? 0) * (rates[index] ?? 0);
    errors[run] = Math.abs(error);
    if (breaksAt(0) || breaksAt(3)) broke++;
    else max = Math.max(max, Math.abs(error));
  }
  errors.sort();
  const maxOfAllDraws = errors.at(-1) ?? 0;
  const width = Math.max(maxOfAllDraws, 1e-9) / BINS;
  const histogram = Array.from({ length: BINS }, (_, bin) => ({
    from: bin * width,
    to: (bin + 1) * width,
    count: 0,
  }));
  for (const error of errors) {
    const bin = histogram[Math.min(BINS - 1, Math.floor(error / width))];
    if (bin) bin.count++;
  }
  return {
    ...bounds,
    runs,
    seed,
    percentile95: errors[Math.ceil(0.95 * runs) - 1] ?? 0,
    max,
    brokeAssumptions: broke / runs,
    maxOfAllDraws,
    histogram,
  };
}
