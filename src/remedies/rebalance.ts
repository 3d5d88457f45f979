// Weights, or numbers of rows to sample, that even out groups and classes.

import { sum } from "../collections/sum.js";
import type { RowAccount, ValueAccount } from "../counts/table.js";
import { InputError } from "../spec/input-error.js";
import { msg } from "../spec/message.js";
import type { Notice } from "../spec/notice.js";
import { counted, nameOf, quote } from "../spec/phrases.js";
import { proportion } from "../stats/proportion.js";

export interface LabelledRows {
  readonly group: readonly string[];
  readonly label: boolean | null;
  readonly rows: number;
}

export interface RebalancedCell extends LabelledRows {
  /** Each row's weight, which is 1 when sampling. */
  readonly weight: number;
  readonly written: number;
}

export interface Rebalancing {
  readonly to: "independence" | "groups" | "classes";
  readonly method: "weight" | "oversample" | "undersample";
}

export interface RebalanceResult extends Rebalancing {
  readonly schemaVersion: 1;
  readonly out: string | null;
  /** The column of weights, where there is one. */
  readonly column: string | null;
  readonly cells: readonly RebalancedCell[];
  /** The cost: the rebalanced rows hold as much information as this many unweighted ones (Kish). */
  readonly effectiveRows: number;
  readonly targetWidth: number;
  /** `moreRows` would bring the interval of the group's base rate (or, with no label, of any rate) down to `targetWidth`. */
  readonly groups: readonly {
    readonly group: readonly string[];
    readonly rows: number;
    readonly baseRate: number | null;
    readonly baseRateAfter: number | null;
    readonly moreRows: number;
  }[];
  readonly rows: RowAccount;
  readonly values: readonly ValueAccount[];
  readonly warnings: readonly Notice[];
}

const MOST_WRITTEN = 1e9;

/** Reweighing is Kamiran and Calders's (2012): each cell gets the weight that it would have under independence. */
export function rebalanced(cells: readonly LabelledRows[], { to, method }: Rebalancing): RebalancedCell[] {
  const rowsLike = (cell: LabelledRows, key: "group" | "label") =>
    sum(cells, (other) => (other[key] === cell[key] ? other.rows : 0));
  const all = sum(cells, ({ rows }) => rows);
  const lone = cells.find(
    (cell) =>
      to !== "groups" &&
      cell.rows > 0 &&
      (to === "classes" ? rowsLike(cell, "label") === all : cell.rows === rowsLike(cell, "group")),
  );
  if (lone) {
    const where = to === "classes" ? "Every row" : `Every row of ${quote(nameOf(lone.group))}`;
    throw new InputError(
      msg`${where} has the label ${lone.label ? "yes" : "no"}, and no weight can change that. Collect rows of the other kind, or use --to=groups.`,
    );
  }
  const groups = new Set(cells.map(({ group }) => group)).size;
  const weighted = cells.map((cell) => {
    const [inGroup, inClass] = [rowsLike(cell, "group"), rowsLike(cell, "label")];
    const weight = {
      independence: (inGroup * inClass) / (all * cell.rows),
      groups: all / (groups * inGroup),
      classes: all / (2 * inClass),
    }[to];
    return { ...cell, weight, written: cell.rows };
  });
  if (method === "weight") return weighted;
  const sampled = weighted.map((cell) => {
    // Independence holds whatever each group's size, so each changes as little as it can.
    const weights = weighted.flatMap((other) =>
      to !== "independence" || other.group === cell.group ? [other.weight] : [],
    );
    const unchanged = method === "oversample" ? Math.min(...weights) : Math.max(...weights);
    return { ...cell, weight: 1, written: Math.max(1, Math.round((cell.rows * cell.weight) / unchanged)) };
  });
  if (sum(sampled, ({ written }) => written) > MOST_WRITTEN)
    throw new InputError(
      msg`Oversampling would write over ${counted(MOST_WRITTEN, "row")}. Use --method=weight.`,
    );
  return sampled;
}

/** A row written k times counts as one row of weight k. */
export function effectiveRows(cells: readonly RebalancedCell[]): number {
  const squares = sum(cells, ({ rows, written, weight }) => {
    const [copies, extra] = [Math.floor(written / rows), written % rows];
    return weight ** 2 * (extra * (copies + 1) ** 2 + (rows - extra) * copies ** 2);
  });
  return sum(cells, ({ written, weight }) => written * weight) ** 2 / squares;
}

export function groupNeeds(
  cells: readonly RebalancedCell[],
  width: number,
  alpha: number,
): RebalanceResult["groups"] {
  return [...new Set(cells.map(({ group }) => group))].map((group) => {
    const own = cells.filter((cell) => cell.group === group);
    const share = (amount: (cell: RebalancedCell) => number) =>
      own[0]?.label === null ? null : sum(own, (cell) => (cell.label ? amount(cell) : 0)) / sum(own, amount);
    const [rows, baseRate] = [sum(own, (cell) => cell.rows), share((cell) => cell.rows)];
    const isEnough = (size: number) => {
      const { low, high } = proportion((baseRate ?? 0.5) * size, size, alpha);
      return high - low <= width;
    };
    let [tooFew, enough] = [rows - 1, rows];
    while (!isEnough(enough) && enough < 2 ** 50) [tooFew, enough] = [enough, 2 * enough];
    while (enough - tooFew > 1) {
      const middle = Math.floor((tooFew + enough) / 2);
      [tooFew, enough] = isEnough(middle) ? [tooFew, middle] : [middle, enough];
    }
    return {
      group,
      rows,
      baseRate,
      baseRateAfter: share((cell) => cell.written * cell.weight),
      moreRows: enough - rows,
    };
  });
}
