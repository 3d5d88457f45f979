// Weights planned rows by the inverse of their chance of being checked, so that any audit can use them.

import { groupBy } from "../../collections/group-by.js";
import { InputError } from "../../spec/input-error.js";
import { counted } from "../../spec/phrases.js";
import { hasAnswer, hasEveryGuess, isChecked } from "../cells.js";
import type { ReadCell } from "../clean/meaning.js";
import type { Layout } from "../layout/layout.js";
import { totalOf } from "../tally.js";
import type { DrawRecord } from "./draw-record.js";
import { designOf, wherePrints } from "./sampling-design.js";

/** The answered rows that were drawn under one set of sampling strata (a design), even those no longer in the data. */
type Sample = readonly [DrawRecord, ...DrawRecord[]];

const refusal = (why: string, way: string) =>
  new InputError(`The planned labels cannot be used for this audit: ${why}. ${way}, or plan new labels.`);

/**
 * Gives a function that sets a cell's `checkWeight`. `usable` are all the rows that the audit can use, and `records`
 * say how each answered row was drawn.
 */
export function withCheckWeights(
  usable: readonly ReadCell[],
  records: readonly DrawRecord[],
  layout: Layout,
): (cell: ReadCell) => ReadCell {
  const samples: Sample[] = [...groupBy(records, ({ design }) => design).values()]
    .map((sample) => sample.sort((first, second) => second.before - first.before))
    .sort(([first], [second]) => first.before - second.before);
  const [[only] = [], another] = samples;
  if (!only) return (cell) => cell;
  const cells = usable.filter(hasEveryGuess);
  // Plans of release 1.0.0 were drawn only from the rows that lack nothing.
  const design = [cells, cells.filter(({ lacks }) => lacks.length === 0)]
    .flatMap((frame) => [false, true].map((graded) => designOf(frame, only.byBand, graded)))
    .find(({ fingerprint }) => fingerprint === only.design);
  if (!another && design) {
    const changes = new Map(
      design.samplingStrata.flatMap((samplingStratum) => {
        const checked = totalOf(samplingStratum.filter(hasAnswer)).rows;
        const drawn = samplingStratum.filter(({ record }) => record);
        const blank = totalOf(drawn.filter((cell) => !isChecked(cell))).rows;
        const unanswered = blank > 0 ? blank / totalOf(drawn).rows : undefined;
        const change =
          checked > 0
            ? { checkWeight: totalOf(samplingStratum).rows / checked, unanswered }
            : { unreached: true as const };
        return samplingStratum.map((cell) => [cell, change] as const);
      }),
    );
    return (cell) => ({ ...cell, ...(changes.get(cell) ?? { unreached: true }) });
  }

  // Each design gives its own estimate for all the data. In it, a row that the design drew stands for its sampling
  // stratum, and a row checked earlier stands only for itself. The estimates are averaged by their numbers of rows.
  const checked = cells.filter(hasAnswer);
  const rows = totalOf(cells).rows;
  const estimates = samples.map((sample, place) => {
    const [{ before, allRows, where, design: own }] = sample;
    const earlier = new Set(samples.slice(0, place).map(([first]) => first.design));
    const samplingStrata = groupBy(sample, ({ samplingStratum }) => samplingStratum);
    const weightOf = ({ record }: ReadCell) => {
      if (record?.design !== own) return !record || earlier.has(record.design) ? 1 : 0;
      const samplingStratum = samplingStrata.get(record.samplingStratum);
      return samplingStratum ? samplingStratum[0].stratumRows / samplingStratum.length : 0;
    };
    const total = (amount: (weight: number) => number) =>
      checked.reduce((sum, cell) => sum + cell.tally.rows * amount(weightOf(cell)), 0);
    const reached = [...samplingStrata.values()].reduce((sum, [{ stratumRows }]) => sum + stratumRows, 0);
    let fault: InputError | null = null;
    if (reached < allRows) {
      fault = refusal(
        "they were drawn for another model or attribute, and some kinds of row have no answer yet",
        "Pass every wave's file, filled in",
      );
    } else if (!where.every((print) => wherePrints(layout).includes(print))) {
      fault = refusal(
        "they were drawn under a --where that this audit lacks, so some rows had no chance of being checked",
        "Use the plan's --where",
      );
    } else if (
      rows > allRows + before ||
      rows - total((w) => w) > 1e-6 * rows + 4 * Math.sqrt(total((w) => w * Math.max(0, w - 1)))
    ) {
      fault = refusal(
        `they were drawn from ${counted(allRows + before, "row")}, and these ${counted(rows, "row")} include others, which had no chance of being checked`,
        "Keep to the same rows with --where, pass every earlier file of labels",
      );
    }
    return { size: fault ? 0 : sample.length, weightOf, fault };
  });
  const size = estimates.reduce((sum, estimate) => sum + estimate.size, 0);
  if (size === 0) throw estimates[0]?.fault;
  return (cell) => ({
    ...cell,
    checkWeight: estimates.reduce((sum, each) => sum + (each.size / size) * each.weightOf(cell), 0),
  });
}
