// Decides how many rows of each sampling stratum to check next, and what that should give.

import { sum } from "../../collections/sum.js";
import { buildCounts, type Gathered } from "../../counts/assemble/build.js";
import { isChecked } from "../../counts/cells.js";
import type { DrawRecord, Wave } from "../../counts/checked/draw-record.js";
import { type Design, designOf, recordedDesign, wherePrints } from "../../counts/checked/sampling-design.js";
import type { ReadCell } from "../../counts/clean/meaning.js";
import type { Control } from "../../counts/query/control.js";
import type { Counts } from "../../counts/table.js";
import { totalOf } from "../../counts/tally.js";
import { allocate } from "../../proxy/planning/allocation.js";
import { varianceOf } from "../../proxy/planning/variance.js";
import type { Spec } from "../../spec/commands/audit.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import { availableCriteria, checkMetrics } from "../criteria.js";
import { type Budget, type Outlook, outlookOf } from "./outlook.js";
import { aimOf, targetsOf } from "./targets.js";

export interface StratumDraw {
  /** The sampling stratum's rows that nobody has been asked about. */
  readonly free: readonly ReadCell[];
  readonly take: number;
  readonly record: Omit<DrawRecord, "id" | "idColumn" | "wave" | "marks">;
}

export interface LabelPlan {
  readonly counts: Counts;
  readonly pilot: boolean;
  readonly wave: Pick<Wave, "number" | "budget" | "allDrawn">;
  readonly draws: readonly StratumDraw[];
  readonly outlook: (control?: Control) => Promise<Outlook>;
}

const isFree = (cell: ReadCell) => !isChecked(cell) && !cell.isUnanswered && !cell.record;
const rowsOf = (cells: readonly ReadCell[], test: (cell: ReadCell) => boolean) =>
  totalOf(cells.filter(test)).rows;

/** A sampling stratum must expect this many labels on average, before the strata also go by how sure the proxy is. */
const LABELS_FOR_GRADES = 20;

/** Later waves keep the first wave's sampling strata, so that their labels make one sample. */
function chosenDesign(cells: readonly ReadCell[], byBand: boolean, budget = 0): Design {
  for (const design of new Set(cells.flatMap(({ record }) => record?.design ?? []))) {
    const begun = recordedDesign(cells, { design, byBand });
    if (begun) return begun;
  }
  const graded = designOf(cells, byBand, true);
  return budget >= LABELS_FOR_GRADES * graded.samplingStrata.length ? graded : designOf(cells, byBand);
}

function countsByStratum(gathered: Gathered, design: Design, spec: Spec): Counts {
  const samplingStrata = new Map(
    design.samplingStrata.flatMap((cells, samplingStratum) =>
      cells.map((cell) => [cell, samplingStratum] as const),
    ),
  );
  // Once some rows with a blank guess are checked, the audit corrects them like any others. So the plan does too.
  const guesses = gathered.layout.proxies.map(({ guess }) => guess?.column);
  const numbered = (cells: readonly ReadCell[]) =>
    cells.map((cell) => ({
      ...cell,
      lacks: cell.lacks.filter((column) => !guesses.includes(column)),
      samplingStratum: samplingStrata.get(cell),
      unreached: undefined,
    }));
  const { read } = gathered;
  return buildCounts(
    { ...gathered, read: { ...read, cells: numbered(read.cells), unplaced: numbered(read.unplaced) } },
    spec.intersect,
  );
}

export function planLabels(gathered: Gathered, spec: Spec & Budget): LabelPlan {
  const { layout, read } = gathered;
  const { criteria, metrics } = aimOf(layout, spec);
  const byBand = metrics.includes("calibration");
  const design = chosenDesign([...read.cells, ...read.unplaced], byBand, spec.budget);
  const cells = design.samplingStrata.flat();
  if (layout.proxies.every(({ guess }) => guess === null) && cells.every(isChecked)) {
    throw new InputError(
      msg`Every row has its label, so there is nothing to check. If that label is itself a guess, name it with --label-proxy.`,
    );
  }
  const counts = countsByStratum(gathered, design, spec);
  availableCriteria(counts, criteria);
  checkMetrics(counts, spec);
  const targets = targetsOf(counts, spec, { criteria, metrics });

  const isEarlier = (cell: ReadCell) => isChecked(cell) && cell.record?.design !== design.fingerprint;
  const samplingStrata = design.samplingStrata.map((samplingStratum) => ({
    rows: totalOf(samplingStratum).rows,
    checked: rowsOf(samplingStratum, isChecked),
    free: rowsOf(samplingStratum, isFree),
  }));
  const [checked, free, before] = [rowsOf(cells, isChecked), rowsOf(cells, isFree), rowsOf(cells, isEarlier)];
  const variances = targets.map(varianceOf);
  const labels = Math.min(free, Math.max(0, (spec.budget ?? 0) - checked));
  const pilot = checked === 0 && !spec.singleWave;
  const size = pilot ? Math.ceil(labels / 3) : labels;

  // Rows checked outside this design have no recorded chance, so they cannot stand for their sampling strata in a
  // later audit. Each sampling stratum therefore gets one new row first.
  const lacking = design.samplingStrata.map((samplingStratum) =>
    Number(
      before > 0 &&
        samplingStratum.some(isFree) &&
        !samplingStratum.some((cell) => isChecked(cell) && !isEarlier(cell)),
    ),
  );
  const first = sum(lacking, Number) <= size ? lacking : [];
  const after = samplingStrata.map((samplingStratum, index) => ({
    ...samplingStratum,
    checked: samplingStratum.checked + (first[index] ?? 0),
    free: samplingStratum.free - (first[index] ?? 0),
  }));
  const taken = allocate(variances, after, size - sum(first, Number), pilot).map(
    (rows, index) => rows + (first[index] ?? 0),
  );
  const draws = design.samplingStrata.map((samplingStratum, index) => ({
    free: samplingStratum.filter(isFree),
    take: taken[index] ?? 0,
    record: {
      design: design.fingerprint,
      byBand,
      samplingStratum: index,
      stratumRows: totalOf(samplingStratum).rows - rowsOf(samplingStratum, isEarlier),
      allRows: totalOf(cells).rows - before,
      before,
      where: wherePrints(layout),
    },
  }));

  const lastWave = cells.reduce(
    (last, { record }) =>
      record?.design === design.fingerprint ? Math.max(last, record.wave?.number ?? 1) : last,
    0,
  );
  const wave = { number: lastWave + 1, budget: spec.budget ?? 0, allDrawn: sum(taken, Number) };

  const situation = { counts, criteria, metrics, targets, variances, samplingStrata, checked, free, labels };
  return { counts, pilot, wave, draws, outlook: (control) => outlookOf(situation, spec, control) };
}
