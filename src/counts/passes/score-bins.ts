// Sorts a score into bins that are fine enough for AUC, curves and thresholds, and few enough to keep in memory.
import { sum } from "../../collections/sum.js";
import { bandAt } from "../query/bands.js";
import { type Extremes, type Key, TooMany } from "../query/source.js";
import { type Bin, binsBy, cutting, type NumericColumn, wholeRange } from "./histogram.js";

const MAX_EXACT_SCORES = 10_000;
const STEPS = 2000;
const FEWEST_BINS = 1000;
/** A bin that holds several different scores, and more than this share of the rows, is cut again. */
const HEAVY = 0.01;
const MOST_RECUTS = 8;
/** Scores that span at least half of a scale from 0 to one of these are binned in round steps of that scale. */
const SCALES = [1, 10, 100, 1000];
/** Bins start this share of a step early, so that rounding cannot put a round score in the bin below its own. */
const HAIR = 1e-9;

/** The scores in ascending bins. A score is at least a bin's `least` exactly when it is in that bin or a later one. */
export interface ScoreBins {
  /** Each bin is one score. */
  readonly exact: boolean;
  readonly bins: readonly Bin[];
  /** The key to count by. */
  readonly key: Key;
  /** The index of the bin that a numeric value of `key` stands for. */
  readonly indexOf: (value: number) => number;
  /** Where the bins are the round steps of a scale, the number of steps from 0 to 1. */
  readonly perUnit?: number;
}

function stepsOfScale(column: string, { least, greatest }: Extremes): (Key & { kind: "grid" }) | undefined {
  const top = SCALES.find((each) => least >= 0 && greatest <= each && greatest - least >= each / 2);
  return top === undefined ? top : { kind: "grid", column, start: (-HAIR * top) / STEPS, step: top / STEPS };
}

/** The bin that should be cut again, if any. */
function tooCoarse(bins: readonly Bin[]): Bin | undefined {
  const [heaviest] = bins.filter((bin) => bin.least < bin.greatest).sort((a, b) => b.rows - a.rows);
  const isFine =
    Number(heaviest?.rows) <= HEAVY * sum(bins, ({ rows }) => rows) && bins.length >= FEWEST_BINS;
  return isFine ? undefined : heaviest;
}

/** Ascending bins that were counted by `key`, if it is the steps of their own scale and they need no further cut. */
export function onScale(column: string, key: Key, bins: readonly Bin[]): ScoreBins | null {
  const [first, last] = [bins[0], bins.at(-1)];
  const steps = first && last && stepsOfScale(column, { least: first.least, greatest: last.greatest });
  if (!steps || JSON.stringify(steps) !== JSON.stringify(key) || tooCoarse(bins)) return null;
  return { ...keyedBy(key, bins), perUnit: Math.round(1 / steps.step) };
}

/** Every distinct score if there are few enough, and else at least 1,000 bins, closer where scores crowd. */
export async function scoreBins(numbers: NumericColumn): Promise<ScoreBins> {
  const { column } = numbers;
  const each: Key = { kind: "number", column };
  try {
    return keyedBy(each, await binsBy(numbers, each, { maxCells: MAX_EXACT_SCORES }));
  } catch (error) {
    if (!(error instanceof TooMany)) throw error;
  }
  const whole = await wholeRange(numbers);
  if (!whole) return keyedBy(each, []);
  const grid = stepsOfScale(column, whole) ?? cutting(column, whole, STEPS);
  const even = await binsBy(numbers, grid);
  let bins = even;
  for (let recuts = 0; recuts < MOST_RECUTS || bins.length < FEWEST_BINS; recuts++) {
    const heaviest = tooCoarse(bins);
    if (!heaviest) break;
    const finer = await binsBy(numbers, cutting(column, heaviest, STEPS), { within: heaviest });
    bins = bins.flatMap((bin) => (bin === heaviest ? finer : [bin]));
  }
  if (bins === even) return onScale(column, grid, bins) ?? keyedBy(grid, bins);
  const joined = joinLight(bins, whole.rows / STEPS);
  return byEdges(column, joined.length >= FEWEST_BINS ? joined : bins);
}

function byEdges(column: string, bins: readonly Bin[]): ScoreBins {
  const edges = bins.map((bin) => bin.least);
  return { exact: false, bins, key: { kind: "position", column, edges }, indexOf: (at) => bandAt(at) - 1 };
}

/** The same scores in about `count` bins, and at most twice as many. */
export function coarserBins(column: string, bins: readonly Bin[], count: number): ScoreBins {
  return byEdges(column, joinLight(bins, sum(bins, ({ rows }) => rows) / count));
}

/** For bins that are each one value of `key`. */
function keyedBy(key: Key, bins: readonly Bin[]): ScoreBins {
  const valueFor = ({ least }: Bin) =>
    key.kind === "grid" ? Math.floor((least - key.start) / key.step) : least;
  const indexes = new Map(bins.map((bin, index) => [valueFor(bin), index]));
  return { exact: key.kind === "number", bins, key, indexOf: (value) => indexes.get(value) ?? -1 };
}

/** Joins neighbouring bins for as long as they hold no more than `rows` together. */
function joinLight(bins: readonly Bin[], rows: number): Bin[] {
  const joined: Bin[] = [];
  for (const bin of bins) {
    const last = joined.at(-1);
    if (last && last.rows + bin.rows <= rows) {
      joined[joined.length - 1] = { least: last.least, greatest: bin.greatest, rows: last.rows + bin.rows };
    } else joined.push(bin);
  }
  return joined;
}

const BANDS = 10;
const MOST_SINGLE_SCORES = 12;

/** Score bands for calibration: one for each score if there are few, else about ten of equal size with round edges. */
export function defaultBands(bins: readonly Bin[], perUnit?: number): { edges: number[]; single: boolean } {
  if (bins.length <= MOST_SINGLE_SCORES) return { edges: bins.map((bin) => bin.least), single: true };
  const total = bins.reduce((rows, bin) => rows + bin.rows, 0);
  const cuts: number[] = [];
  let before = 0;
  let passed = 0;
  for (const { least, rows } of bins) {
    const tenth = Math.floor((before * BANDS) / total);
    if (tenth > passed) cuts.push(least);
    passed = tenth;
    before += rows;
  }
  for (let digits = 2; ; digits++) {
    const edges = cuts.map((cut) => Number(cut.toPrecision(digits)));
    const ascending = edges.every((edge, index) => edge > (edges[index - 1] ?? bins[0]?.least ?? -Infinity));
    if (!ascending) continue;
    // An edge that lies between two bins lets the bands be added up from them.
    const between = perUnit ? edges.map((edge) => Math.round(edge * perUnit) / perUnit) : edges;
    return { edges: [...new Set(between)], single: false };
  }
}
