// The best threshold for each group, such that some rates are within a tolerance of each other across groups.

/** One group's choices, from selecting everybody to selecting nobody. */
export interface Choices {
  /** What each choice adds to the objective. */
  readonly gains: readonly number[];
  /** For each constrained rate, its value at each choice, which never rises. Null where the group has no such rate. */
  readonly rates: readonly (readonly number[] | null)[];
}

const ROUNDING = 1e-12;

/** The largest gap between two groups in any rate: by default, their difference. */
export function gapAt(
  groups: readonly Choices[],
  picks: readonly number[],
  between = (least: number, most: number) => most - least,
): number {
  const spreads = (groups[0]?.rates ?? []).map((_, metric) => {
    const values = groups.flatMap(({ rates }, index) => rates[metric]?.[picks[index] ?? 0] ?? []);
    return values.length > 0 ? between(Math.min(...values), Math.max(...values)) : 0;
  });
  return Math.max(0, ...spreads);
}

export const isWithin = (gap: number, tolerance: number) => gap <= tolerance + ROUNDING;

/** Finds the greatest of any run of values in constant time, by a sparse table. */
function bestInRange(values: readonly number[]): (from: number, to: number) => number {
  const better = (one = 0, other = 0) => ((values[other] ?? 0) > (values[one] ?? 0) ? other : one);
  const levels = [Int32Array.from(values.keys())];
  for (
    let width = 1, last = levels[0];
    last && 2 * width <= values.length;
    width *= 2, last = levels.at(-1)
  ) {
    const below = last;
    levels.push(below.subarray(0, below.length - width).map((index, at) => better(index, below[at + width])));
  }
  return (from, to) => {
    const level = 31 - Math.clz32(to - from + 1);
    return better(levels[level]?.[from], levels[level]?.[to - 2 ** level + 1]);
  };
}

/** How many of some falling values are above the limit. */
function countAbove(values: readonly number[], limit: number): number {
  let above = 0;
  for (let end = values.length; above < end; ) {
    const middle = (above + end) >>> 1;
    if ((values[middle] ?? 0) > limit) above = middle + 1;
    else end = middle;
  }
  return above;
}

/**
 * Gives the exact optimum for any tolerance, or null where there is none. Giving everybody the same decision
 * meets every tolerance and decides nothing, so it does not count.
 *
 * It is a branch and bound over where each rate's window of width `tolerance` starts.
 */
export function thresholdSearch(groups: readonly Choices[]): (tolerance: number) => number[] | null {
  const finders = groups.map(({ gains }) => bestInRange(gains));
  const starts = (groups[0]?.rates ?? []).map((_, metric) =>
    Float64Array.from(new Set([0, ...groups.flatMap(({ rates }) => rates[metric] ?? [])])).sort(),
  );
  const gainOf = (picks: readonly number[]) =>
    picks.reduce((total, pick, index) => total + (groups[index]?.gains[pick] ?? 0), 0);
  const lastOf = (index: number) => (groups[index]?.gains.length ?? 0) - 1;
  type Box = readonly (readonly [number, number])[];

  /** The best picks if each group could use any window in the box. */
  function relaxed(box: Box, tolerance: number): number[] | null {
    const ranges: [number, number][] = [];
    for (const { gains, rates } of groups) {
      let [from, to] = [0, gains.length - 1];
      for (const [metric, [first, last]] of box.entries()) {
        const values = rates[metric];
        if (!values) continue;
        from = Math.max(from, countAbove(values, (starts[metric]?.[last] ?? 0) + tolerance + ROUNDING));
        to = Math.min(to, countAbove(values, (starts[metric]?.[first] ?? 0) - ROUNDING / 4) - 1);
      }
      if (from > to) return null;
      ranges.push([from, to]);
    }
    const picks = ranges.map(([from, to], index) => finders[index]?.(from, to) ?? 0);
    const everybody = picks.every((pick) => pick === 0);
    if (!everybody && !picks.every((pick, index) => pick === lastOf(index))) return picks;
    const others = ranges.flatMap(([from, to], index) =>
      from === to
        ? []
        : [picks.with(index, finders[index]?.(from + Number(everybody), to - Number(!everybody)) ?? 0)],
    );
    return others.sort((one, other) => gainOf(other) - gainOf(one))[0] ?? null;
  }

  return (tolerance) => {
    const best = { picks: null as number[] | null, gain: -Infinity };
    const explore = (boxes: readonly Box[]) => {
      const options = boxes.flatMap((box) => {
        const picks = relaxed(box, tolerance);
        return picks ? [{ box, picks, gain: gainOf(picks) }] : [];
      });
      for (const { box, picks, gain } of options.sort((one, other) => other.gain - one.gain)) {
        if (gain <= best.gain + 1e-9) return;
        const sizes = box.map(([first, last]) => last - first);
        const metric = sizes.indexOf(Math.max(...sizes));
        const [first = 0, last = 0] = box[metric] ?? [];
        if (first === last || isWithin(gapAt(groups, picks), tolerance)) Object.assign(best, { picks, gain });
        else {
          const middle = (first + last) >>> 1;
          explore([box.with(metric, [first, middle]), box.with(metric, [middle + 1, last])]);
        }
      }
    };
    explore([starts.map((values) => [0, values.length - 1])]);
    return best.picks;
  };
}
