// One fitted pair of sides, and their sums: from the sample at first, and from all the rows once a pass has been made.

import { memo } from "../../collections/memo.js";
import type { ControlSample } from "../../counts/controls/patterns.js";
import {
  columnBetween,
  transformed,
  type WeighedRows,
  type Weighing,
  weighAllRows,
  weighSample,
} from "../../counts/controls/sums.js";
import type { Source } from "../../counts/query/source.js";
import type { Cell } from "../../counts/table.js";
import { NO_MOMENTS, reweigh, totalOf } from "../../counts/tally.js";
import type { ResidualArm } from "./limits.js";
import type { Side } from "./sides.js";

export interface ArmFinder {
  /** With `isRough`, the sample's sums will do. Otherwise the cells that it holds only in part are noted for `completeArms`. */
  armOf(side: Side, isRough: boolean): ResidualArm;
  readonly weighing: Weighing;
  /** The cells that were noted, and the sums of those that a pass has been made for. */
  readonly wanted: Set<number>;
  readonly inAll: Map<number, WeighedRows>;
}

export function armFinder(sample: ControlSample, weighing: Weighing): ArmFinder {
  const { amount, models } = weighing;
  const unit = sample.units[amount ?? -1] ?? 1;
  const inSample = memo((origin: number) => weighSample(sample, origin, weighing));
  const inAll = new Map<number, WeighedRows>();
  const wanted = new Set<number>();

  function sumsOf(origin: number, isRough: boolean): WeighedRows {
    if (!isRough && !inAll.has(origin) && !sample.origins[origin]?.isWhole) wanted.add(origin);
    return inAll.get(origin) ?? inSample(origin);
  }

  /** A blank row's controls are known, and so is its weight in the gap. A row that could not be read weighs in full. */
  function weighedBlank(cell: Cell): Cell {
    const { origin = -1 } = cell;
    const { raw, patterns = [] } = sample.origins[origin] ?? {};
    if (!raw?.tally.weight) return cell;
    const { weight } = sumsOf(origin, false).tally;
    const share = weight / (inAll.has(origin) ? raw.tally : totalOf(patterns)).weight;
    return share >= 0
      ? { ...cell, tally: { ...reweigh(cell.tally, share), heaviest: cell.tally.heaviest } }
      : cell;
  }

  return {
    weighing,
    wanted,
    inAll,
    armOf({ members, blanks, heaviestUnseen }, isRough) {
      const residuals = { low: Infinity, high: -Infinity };
      const cells = members.map(({ origin, bucket, factor, value }) => {
        const {
          tally,
          extremes: [range],
        } = sumsOf(origin, isRough);
        const [residual = NO_MOMENTS, amounts = NO_MOMENTS] = tally.moments;
        // The engine leaves out a rate's 0 or 1, and a checker's rating, each of which is the same for the whole cell.
        const own = amount === undefined ? value : 0;
        if (range) {
          residuals.low = Math.min(residuals.low, unit * range.least + (models.rate ? 0 : own));
          residuals.high = Math.max(residuals.high, unit * range.greatest + (models.rate ? 1 : own));
        }
        const moments = [residual, amounts].map((each) => transformed(each, tally, unit, own));
        return { bucket, tally: reweigh({ ...tally, moments }, factor) };
      });
      const { weight } = totalOf(cells);
      const plain = totalOf(
        members.flatMap(({ origin, factor }) => {
          const { raw } = sample.origins[origin] ?? {};
          return raw ? [{ tally: reweigh(raw.tally, factor) }] : [];
        }),
      );
      return {
        cells,
        residuals,
        heaviestUnseen: (heaviestUnseen * weight) / plain.weight,
        blanks: blanks.map(weighedBlank),
      };
    },
  };
}

/** Sums the cells that a gap's two finders noted. It gives false if there were none. */
export async function completeArms(
  source: Source,
  sample: ControlSample,
  finders: readonly [group: ArmFinder, reference: ArmFinder],
): Promise<boolean> {
  const waiting = finders.filter(({ wanted }) => wanted.size > 0);
  const [group, reference] = finders;
  // Much of a pass's cost is the same however few rows it keeps, so one pass serves both sides where it can.
  const column = waiting.length > 1 && columnBetween(sample, [group.wanted, reference.wanted]);
  const both =
    column &&
    (await weighAllRows(source, sample, new Set([...group.wanted, ...reference.wanted]), {
      ...group.weighing,
      isGroup: column,
    }));
  for (const { wanted, inAll, weighing } of waiting) {
    for (const [origin, sums] of both || (await weighAllRows(source, sample, wanted, weighing)))
      if (wanted.has(origin)) inAll.set(origin, sums);
    wanted.clear();
  }
  return waiting.length > 0;
}
