// Weights planned rows by the inverse of their chance of being checked, so that any audit can use them.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import { InputError } from "../../spec/input-error.js";
import { msg, type Wording } from "../../spec/message.js";
import { counted } from "../../spec/phrases.js";
import { hasAnswer, hasEveryGuess } from "../cells.js";
import type { ReadCell } from "../clean/meaning.js";
import type { Layout } from "../layout/layout.js";
import { totalOf } from "../tally.js";
import { deletedRows } from "./deleted-rows.js";
import type { DrawRecord } from "./draw-record.js";
import { checkSameStrata, checkStillAlike } from "./same-rows.js";
import { type Design, recordedDesign, wherePrints } from "./sampling-design.js";

/** The answered rows that were drawn under one set of sampling strata (a design), even those no longer in the data. */
type Sample = readonly [DrawRecord, ...DrawRecord[]];

type Weigher = (cell: ReadCell) => ReadCell;

/** The rows, or else the whole items, that a record's own was drawn from. */
const drawnFrom = ({ block, stratumRows }: DrawRecord) => block?.items ?? stratumRows;

const refusal = (why: Wording, way: Wording) =>
  new InputError(msg`The planned labels cannot be used for this audit: ${why}. ${way}, or plan new labels.`);

/**
 * Gives a function that sets a cell's `checkWeight` and `draw`. `usable` are all the rows that the audit can use,
 * `records` are all those in the sheets, and `answered` has one for each row that came back with an answer.
 */
export function withCheckWeights(
  usable: readonly ReadCell[],
  records: readonly DrawRecord[],
  answered: readonly DrawRecord[],
  layout: Layout,
): Weigher {
  const [first] = records;
  if (!first) return (cell) => cell;
  const design = records.every((record) => record.design === first.design) && recordedDesign(usable, first);
  if (design) return byOwnStrata(design, records);
  checkStillAlike(usable);
  if (answered.length === 0) return (cell) => cell;
  const couldBeDrawn = records.every(({ wave }) => wave) ? () => true : hasEveryGuess;
  const checkWeightOf = byRecordedChances(usable.filter(couldBeDrawn), answered, layout);
  const drawOf = drawsOfOtherStrata(records);
  return (cell) =>
    couldBeDrawn(cell)
      ? { ...cell, checkWeight: checkWeightOf(cell), draw: drawOf(cell) }
      : { ...cell, unreached: true };
}

/** The audit's rows fall into the plan's own sampling strata, so each one's checked rows stand for it. */
function byOwnStrata(design: Design, records: readonly DrawRecord[]): Weigher {
  checkSameStrata(design);
  const { inStratum } = deletedRows(records);
  const inBlocks = new Map(
    records.flatMap((record) => record.block?.samplingStrata.map((index) => [index, record] as const) ?? []),
  );
  const changes = new Map(
    design.samplingStrata.flatMap((cells, index) => {
      const checked = totalOf(cells.filter(hasAnswer)).rows;
      // A deleted item is taken to have had its block's usual number of rows in each sampling stratum.
      const { block, samplingStratum = index } = inBlocks.get(index) ?? {};
      const deleted = inStratum(samplingStratum) * (block ? totalOf(cells).rows / block.items : 1);
      const change = {
        draw: { stratum: `${design.fingerprint}:${index}`, weight: 1, deleted },
        ...(checked > 0 ? { checkWeight: totalOf(cells).rows / checked } : { unreached: true as const }),
      };
      return cells.map((cell) => [cell, change] as const);
    }),
  );
  return (cell) => ({ ...cell, ...(changes.get(cell) ?? { unreached: true }) });
}

/** Under another model or attribute, the rows behind a deleted one may be of any kind. */
function drawsOfOtherStrata(records: readonly DrawRecord[]): (cell: ReadCell) => ReadCell["draw"] {
  const designs = groupBy(records, ({ design }) => design);
  const weights = new Map<DrawRecord, number>();
  let deleted = 0;
  for (const sample of designs.values()) {
    const { inStratum } = deletedRows(sample);
    for (const [index, alike] of groupBy(sample, ({ samplingStratum }) => samplingStratum)) {
      const drawn = new Set(alike.map(({ id }) => id)).size + inStratum(index);
      const weight = (drawnFrom(alike[0]) / drawn) * (sample.length / records.length);
      for (const record of alike) weights.set(record, weight);
      deleted += weight * inStratum(index) * (alike[0].stratumRows / drawnFrom(alike[0]));
    }
  }
  const stratum = [...designs.keys()].sort().join();
  return ({ record }) => ({ stratum, weight: (record && weights.get(record)) ?? 1, deleted });
}

function byRecordedChances(
  cells: readonly ReadCell[],
  answered: readonly DrawRecord[],
  layout: Layout,
): (cell: ReadCell) => number {
  const samples: Sample[] = [...groupBy(answered, ({ design }) => design).values()]
    .map((sample) => sample.sort((first, second) => second.before - first.before))
    .sort(([first], [second]) => first.before - second.before);
  // Each design gives its own estimate for all the data. In it, a row that the design drew stands for its sampling
  // stratum, and a row checked earlier stands only for itself. The estimates are averaged by their numbers of rows.
  const checked = cells.filter(hasAnswer);
  const rows = totalOf(cells).rows;
  const estimates = samples.map((sample, place) => {
    const [{ before, allRows, where, design: own, block }] = sample;
    const earlier = new Set(samples.slice(0, place).map(([first]) => first.design));
    const samplingStrata = groupBy(sample, ({ samplingStratum }) => samplingStratum);
    const weightOf = ({ record }: ReadCell) => {
      if (record?.design !== own) return !record || earlier.has(record.design) ? 1 : 0;
      const samplingStratum = samplingStrata.get(record.samplingStratum);
      return samplingStratum ? drawnFrom(samplingStratum[0]) / samplingStratum.length : 0;
    };
    const total = (amount: (weight: number) => number) =>
      sum(checked, (cell) => cell.tally.rows * amount(weightOf(cell)));
    const reached = sum(samplingStrata.values(), ([{ stratumRows }]) => stratumRows);
    let fault: InputError | null = null;
    if (reached < allRows) {
      fault = refusal(
        "they were drawn for another model or attribute, and some kinds of row have no answer yet",
        "Pass every wave's file, filled in",
      );
    } else if (!where.every((print) => wherePrints(layout).includes(print))) {
      fault = refusal(
        msg`they were drawn under a --where that this audit lacks, so some rows had no chance of being checked`,
        msg`Use the plan's --where`,
      );
    } else if (
      rows > allRows + before ||
      // Items differ in size, so those drawn may well stand for too few rows.
      (!block && rows - total((w) => w) > 1e-6 * rows + 4 * Math.sqrt(total((w) => w * Math.max(0, w - 1))))
    ) {
      fault = refusal(
        `they were drawn from ${counted(allRows + before, "row")}, and these ${counted(rows, "row")} include others, which had no chance of being checked`,
        msg`Keep to the same rows with --where, pass every earlier file of labels`,
      );
    }
    return { size: fault ? 0 : sample.length, weightOf, fault };
  });
  const size = sum(estimates, (estimate) => estimate.size);
  if (size === 0) throw estimates[0]?.fault;
  return (cell) => sum(estimates, (each) => (each.size / size) * each.weightOf(cell));
}
