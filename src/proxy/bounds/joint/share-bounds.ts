// Bounds on a group's rate, where its share of each pool of rows is known but not which rows those are.
// With pools that are bands of probability, they are the bounds of Kallus, Mao and Zhou.

import { sum } from "../../../collections/sum.js";
import type { Cell } from "../../../counts/table.js";
import { countLimits } from "../../../stats/count-limits.js";
import type { Interval } from "../../../stats/interval.js";
import { criticalValue, weightedProportion } from "../../../stats/proportion.js";
import { clamp, type Span, withSamplingError } from "../../../stats/span.js";
import { massOf } from "../../partition.js";
import { ANY, type ShareRange, shiftedShares } from "../../quality/quality.js";
import type { Effect } from "./rows.js";

export interface SharedPool {
  readonly cells: readonly Cell[];
  /** The part of these rows' weight that belongs to the group. */
  readonly share: ShareRange;
}

/** The weight that counts for a rate, and against it. */
interface Taken {
  readonly yes: number;
  readonly no: number;
}

/** An effect, and the share of a pool's rows whose effect is at least as favourable to the bound being sought. */
interface Step {
  readonly effect: Effect;
  readonly upTo: number;
}

/** The group takes the most favourable rows of a pool that its share allows. `sign` is 1 for the rate's high end. */
function take(steps: readonly Step[], sign: number, share: Interval, weight: number): Taken {
  const wanted = clamp(steps.findLast(({ effect }) => sign * effect > 0)?.upTo ?? 0, share);
  const taken = { yes: 0, no: 0 };
  let before = 0;
  for (const { effect, upTo } of steps) {
    const after = Math.max(before, Math.min(upTo, wanted));
    taken[effect > 0 ? "yes" : "no"] += weight * (after - before) * Math.abs(effect);
    before = after;
  }
  return taken;
}

function rateFrom(taken: readonly Taken[]): number | null {
  const [yes, no] = [sum(taken, (each) => each.yes), sum(taken, (each) => each.no)];
  return yes + no > 0 ? yes / (yes + no) : null;
}

/** What a cell's rows could do to the rate, and what any row could. */
interface Effects {
  readonly of: (cell: Cell) => readonly Effect[];
  readonly all: readonly Effect[];
}

/** Each pool that has rows, with its rows added up by the least and the greatest effect that they could have. */
function byEffect(pools: readonly SharedPool[], effects: Effects) {
  return pools.flatMap(({ cells, share }) => {
    const kinds: { least: Effect; greatest: Effect; cells: Cell[] }[] = [];
    for (const cell of cells) {
      const possible = effects.of(cell);
      const [least, greatest] = [Math.min(...possible), Math.max(...possible)];
      const kind = kinds.find((each) => each.least === least && each.greatest === greatest);
      if (kind) kind.cells.push(cell);
      else kinds.push({ least, greatest, cells: [cell] });
    }
    const parts = kinds.map(({ least, greatest, cells }) => ({ least, greatest, tally: massOf(cells) }));
    const mass = massOf(parts);
    return mass.weight > 0 ? [{ share, mass, parts }] : [];
  });
}

/**
 * The bounds at any level. For sampling error, every pool's favourable rows are put at their upper limit at once: adding
 * these errors in squares covers too little, because each pool's bound is a minimum of two estimates, which chance
 * biases. The errors in the pools' sizes and shares come on top. Null where the group can have no row in the denominator.
 */
export function shareBounds(pools: readonly SharedPool[], effects: Effects): (alpha: number) => Span | null {
  const filled = byEffect(pools, effects);

  function endAt(sign: number, alpha: number) {
    const z = criticalValue(alpha);
    const order = effects.all.toSorted((one, other) => sign * (other - one));
    const ranked = filled.map(({ parts, share, mass }) => {
      const prefixes = order.map((effect, place) => {
        if (place === order.length - 1) return { effect, value: 1, high: 1 };
        const side = (isIn: boolean) =>
          massOf(
            parts.filter(({ least, greatest }) => (sign > 0 ? greatest >= effect : least <= effect) === isIn),
          );
        const { value, high } = weightedProportion(side(true), side(false), alpha);
        return { effect, value, high };
      });
      const stepsAt = (key: "value" | "high") =>
        prefixes.map((each) => ({ effect: each.effect, upTo: each[key] }));
      return { share, mass, seen: stepsAt("value"), limit: stepsAt("high") };
    });
    const atLimit = ranked.map(({ limit, share, mass }) => take(limit, sign, share, mass.weight));
    const withoutRows = sign > 0 ? 0 : 1;
    const limit = rateFrom(atLimit) ?? withoutRows;
    const moved = ranked.flatMap((pool, index) => {
      const rateWith = (share: Interval, weight: number) =>
        rateFrom(atLimit.with(index, take(pool.limit, sign, share, weight))) ?? limit;
      const sizes = Object.values(countLimits(pool.mass, pool.mass.heaviest, z));
      return [
        sizes.map((weight) => rateWith(pool.share, weight)),
        shiftedShares(pool.share, alpha).map((share) => rateWith(share, pool.mass.weight)),
      ];
    });
    const point = (value: number) => ({ low: value, high: value });
    return {
      bound: rateFrom(ranked.map(({ seen, share, mass }) => take(seen, sign, share, mass.weight))),
      ...withSamplingError(
        point(limit),
        moved.map((rates) => rates.map(point)),
        ANY,
      ),
    };
  }

  return (alpha) => {
    const [lower, upper] = [endAt(-1, alpha), endAt(1, alpha)];
    if (lower.bound === null && upper.bound === null) return null;
    const [least, greatest] = [lower.bound ?? 1, upper.bound ?? 0];
    return { least, greatest, low: Math.min(least, lower.low), high: Math.max(greatest, upper.high) };
  };
}
