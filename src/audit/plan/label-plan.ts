// Decides how many rows of each sampling stratum to check next, and what that should give.

import { sum } from "../../collections/sum.js";
import type { Gathered } from "../../counts/assemble/build.js";
import { isChecked } from "../../counts/cells.js";
import type { DrawRecord, Wave } from "../../counts/checked/draw-record.js";
import { latestOf } from "../../counts/checked/look.js";
import { wherePrints } from "../../counts/checked/sampling-design.js";
import type { ReadCell } from "../../counts/clean/meaning.js";
import type { Control } from "../../counts/query/control.js";
import type { Counts } from "../../counts/table.js";
import { totalOf } from "../../counts/tally.js";
import { allocate } from "../../proxy/planning/allocation.js";
import type { Spec } from "../../spec/commands/audit.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import { type Item, isFree, unitsIn } from "./frame.js";
import { type Budget, looksAhead } from "./looks.js";
import { type Outlook, outlookOf } from "./outlook.js";
import { gapsAfter, openVariances, type Situation, situationOf } from "./situation.js";
import { otherGapsNotice } from "./targets.js";

export interface StratumDraw {
  /** The sampling stratum's rows that nobody has been asked about. */
  readonly free: readonly ReadCell[];
  /** Their ids, where whole items are drawn. */
  readonly ids: readonly string[] | null;
  readonly take: number;
  readonly record: Omit<DrawRecord, "id" | "idColumn" | "wave" | "marks">;
}

export interface LabelPlan {
  readonly counts: Counts;
  readonly checked: number;
  readonly pilot: boolean;
  readonly wave: Omit<Required<Wave>, "sheet" | "drawn">;
  readonly draws: readonly StratumDraw[];
  /** Once the verdict is settled, nothing is forecast. */
  readonly outlook: (control?: Control, isSettled?: boolean) => Promise<Outlook>;
}

/** A look needs about this many labels in each kind of row that bears on a gap. */
const LABELS_FOR_LOOK = 10;

function fewestForLook({ variances, sizes }: Situation): number {
  const bearing = new Set(variances.flatMap(({ terms }) => terms.map((term) => term.samplingStratum)));
  return sum(bearing, (place) => Math.min(LABELS_FOR_LOOK, sizes[place]?.rows ?? 0));
}

export function planLabels(
  gathered: Gathered,
  spec: Spec & Budget,
  items: readonly Item[] | null = null,
): LabelPlan {
  const situation = situationOf(gathered, spec, items);
  const { design, counts, metrics, blocks, sizes, checked, free, targets } = situation;
  const untilSure = spec.untilSure === true;
  if (untilSure && targets.every(({ tolerance }) => tolerance === null))
    throw new InputError(msg`--until-sure needs a verdict, so say what gap would matter: --tolerance D`);
  const cells = design.samplingStrata.flat();
  const isOwn = ({ record }: ReadCell) => record?.design === design.fingerprint;
  const isEarlier = (cell: ReadCell) => isChecked(cell) && !isOwn(cell);
  const latestIn = (some: readonly ReadCell[]) =>
    latestOf(some.filter(isOwn).flatMap(({ record }) => record ?? []));
  const latest = latestIn(cells.filter(isChecked));
  const looks = looksAhead(spec, { checked, free, fewest: fewestForLook(situation), latest });
  const { labels, ...look } = looks.early[0] ?? looks.last;
  const size = spec.budget === undefined ? 0 : labels - checked;
  const pilot = checked === 0 && !look.isLast;

  // Rows checked outside this design have no recorded chance, so they cannot stand for their sampling strata in a
  // later audit. Each sampling stratum therefore gets one new row first.
  const before = totalOf(cells.filter(isEarlier)).rows;
  const lacking = blocks.map(({ cells: own }, place) =>
    Number(
      before > 0 && (sizes[place]?.free ?? 0) > 0 && !own.some((cell) => isChecked(cell) && isOwn(cell)),
    ),
  );
  const first = sum(lacking, Number) <= size ? lacking : [];
  const after = sizes.map((each, place) => ({
    ...each,
    checked: each.checked + (first[place] ?? 0),
    free: each.free - (first[place] ?? 0),
  }));
  // Before any answer, the gaps are those that the first wave is expected to show.
  const expected = () =>
    gapsAfter(situation, pilot ? allocate(situation.variances, sizes, size) : [], look.share);
  // Where other gaps decide the verdict, those of the plan cannot tell which are still open.
  const aimsAtOpen = untilSure && otherGapsNotice(spec, situation).length === 0;
  const openGaps = aimsAtOpen ? openVariances(situation, expected()) : null;
  const variances = openGaps ?? situation.variances;
  const taken = allocate(variances, after, size - sum(first, Number), pilot && !untilSure).map(
    (rows, place) => rows + (first[place] ?? 0),
  );
  const draws = blocks.map((block, place) => {
    const samplingStrata = block.strata.map(({ index }) => index);
    return {
      free: block.cells.filter(isFree),
      ids: block.items?.flatMap((item) => (item.cells.every(isFree) ? [item.id] : [])) ?? null,
      take: taken[place] ?? 0,
      record: {
        design: design.fingerprint,
        byBand: metrics.includes("calibration"),
        samplingStratum: samplingStrata[0] ?? place,
        stratumRows: totalOf(block.cells.filter((cell) => !isEarlier(cell))).rows,
        allRows: totalOf(cells).rows - before,
        before,
        where: wherePrints(gathered.layout),
        block: block.items && { samplingStrata, items: block.items.length - unitsIn(block, isEarlier) },
      },
    };
  });
  const listed = latestIn(cells);
  const number = (listed ? (listed.wave?.number ?? 1) : 0) + 1;
  const wave = { ...look, number, budget: spec.budget ?? 0, allDrawn: sum(taken, Number), untilSure };
  const outlook = (control?: Control, isSettled = false) =>
    outlookOf(situation, looks, { ...spec, isSettled, openGaps }, control);
  return { counts, checked, pilot, wave, draws, outlook };
}
