import { type Bin, binsBy, cutting, type NumericColumn, wholeRange } from "./histogram.js";

const STEPS = 20_000;

/**
 * A column's exact percentile, interpolated between neighbouring rows as NumPy and spreadsheets do, or null
 * if it holds no number. Each pass narrows in on the wanted rows; three are usually enough.
 */
export async function percentileOf(numbers: NumericColumn, percentile: number): Promise<number | null> {
  const { source, column, filters, count } = numbers;
  await source.keep?.({ keys: [], filters, count, extremes: [column] });
  const whole = await wholeRange(numbers);
  if (!whole) return null;
  const parts = new Map<Bin, Bin[]>();

  async function valueAt(rank: number, bin: Bin): Promise<number> {
    if (bin.least === bin.greatest) return bin.least;
    const key = bin.rows <= STEPS ? ({ kind: "number", column } as const) : cutting(column, bin, STEPS);
    const finer = parts.get(bin) ?? (await binsBy(numbers, key, { within: bin }));
    parts.set(bin, finer);
    let before = 0;
    for (const part of finer) {
      if (rank < before + part.rows) return valueAt(rank - before, part);
      before += part.rows;
    }
    return bin.greatest;
  }

  const rank = ((whole.rows - 1) * percentile) / 100;
  const below = await valueAt(Math.floor(rank), whole);
  const above = await valueAt(Math.ceil(rank), whole);
  return below + (above - below) * (rank - Math.floor(rank));
}
