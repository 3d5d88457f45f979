// Decides how many rows of each sampling stratum to check next, and what that should give.

import { memo } from "../../collections/memo.js";
import { sum } from "../../collections/sum.js";
import { buildCounts, type Gathered } from "../../counts/assemble/build.js";
import { hasEveryGuess, isChecked } from "../../counts/cells.js";
import type { DrawRecord } from "../../counts/checked/draw-record.js";
import { type Design, designOf, wherePrints } from "../../counts/checked/sampling-design.js";
import type { ReadCell } from "../../counts/clean/meaning.js";
import { ROLES } from "../../counts/layout/roles.js";
import type { Control } from "../../counts/query/control.js";
import { pacedMap } from "../../counts/query/control.js";
import type { Counts } from "../../counts/table.js";
import { totalOf } from "../../counts/tally.js";
import { CRITERIA } from "../../fairness/criteria.js";
import { isRate, METRICS, RATES } from "../../fairness/metrics.js";
import { toleranceOf } from "../../fairness/verdict.js";
import { bearsOn } from "../../proxy/partition.js";
import { allocate } from "../../proxy/planning/allocation.js";
import { GUESSED_AGREEMENT } from "../../proxy/planning/belief.js";
import { type Forecast, forecast, labelsFor } from "../../proxy/planning/forecast.js";
import { planModel, type Target } from "../../proxy/planning/plan-model.js";
import { varianceOf } from "../../proxy/planning/variance.js";
import type { Spec } from "../../spec/commands/audit.js";
import { InputError } from "../../spec/input-error.js";
import type { Notice } from "../../spec/notice.js";
import type { CriterionName } from "../../spec/options.js";
import { counted, listOf, percent } from "../../spec/phrases.js";
import { decides, questionsOf } from "../comparisons.js";
import { availableCriteria } from "../criteria.js";
import { subjectsOf } from "../subject.js";

export interface Budget {
  readonly budget?: number;
  readonly targetWidth?: number;
  readonly singleWave?: boolean;
}

export interface Outlook {
  readonly criteria: readonly CriterionName[];
  readonly checked: number;
  /** For the whole budget, by plan and by rows drawn at random. */
  readonly forecast: {
    readonly budget: number;
    readonly planned: Forecast;
    readonly random: Forecast;
  } | null;
  /** The budgets that reach `width`. Each is null where even checking every row would not: more rows are needed. */
  readonly target: {
    readonly width: number;
    readonly planned: number | null;
    readonly random: number | null;
    readonly narrowest: number;
  } | null;
  readonly warnings: readonly Notice[];
}

export interface StratumDraw {
  /** The sampling stratum's rows that nobody has been asked about. */
  readonly free: readonly ReadCell[];
  readonly take: number;
  readonly record: Omit<DrawRecord, "id" | "idColumn">;
}

export interface LabelPlan {
  readonly counts: Counts;
  readonly pilot: boolean;
  readonly draws: readonly StratumDraw[];
  readonly outlook: (control?: Control) => Promise<Outlook>;
}

const isFree = (cell: ReadCell) => !isChecked(cell) && !cell.issued;
const rowsOf = (cells: readonly ReadCell[], test: (cell: ReadCell) => boolean) =>
  totalOf(cells.filter(test)).rows;

function targetsOf(counts: Counts, spec: Spec, criteria: readonly CriterionName[]): Target[] {
  const metrics = criteria.flatMap((name) => CRITERIA[name].metrics);
  const modelOf = memo((table: Counts["tables"][number]) => planModel(table, counts, spec));
  const targets = questionsOf(subjectsOf(counts, spec)).flatMap(({ subject, question, groups, pooled }) => {
    const { metric, stratum } = question;
    if (
      !metrics.includes(metric) ||
      !isRate(metric) ||
      !bearsOn(subject.table, question) ||
      !decides({ stratum, pooled }, counts.strata.length > 0)
    )
      return [];
    return groups.map(
      (group): Target => ({
        model: modelOf(subject.table),
        groups: [subject.reference, group],
        rate: RATES[metric],
        question,
      }),
    );
  });
  if (targets.length > 0) return targets;
  throw new InputError(
    `Checking rows would not narrow ${listOf(criteria)}: the proxy has no part in it, or it cannot be corrected. Name another --criterion.`,
  );
}

function countsByStratum(gathered: Gathered, design: Design, spec: Spec): Counts {
  const samplingStrata = new Map(
    design.samplingStrata.flatMap((cells, samplingStratum) =>
      cells.map((cell) => [cell, samplingStratum] as const),
    ),
  );
  const numbered = (cells: readonly ReadCell[]) =>
    cells.map((cell) => ({ ...cell, samplingStratum: samplingStrata.get(cell), unreached: undefined }));
  const { read } = gathered;
  return buildCounts(
    { ...gathered, read: { ...read, cells: numbered(read.cells), unplaced: numbered(read.unplaced) } },
    spec.intersect,
  );
}

export function planLabels(gathered: Gathered, spec: Spec & Budget): LabelPlan {
  const { layout, read } = gathered;
  const usual = layout.proxies.flatMap(({ role }) => ROLES[role].usualCriteria);
  const needsPrediction = (name: CriterionName) =>
    CRITERIA[name].metrics.some((metric) => METRICS[metric].needs.includes("prediction"));
  const possible = usual.filter((name) => layout.predictions.length > 0 || !needsPrediction(name));
  const criteria = spec.criterion ?? [...possible, ...usual].slice(0, 1);
  const byBand = criteria.includes("calibration");
  const cells = [...read.cells, ...read.unplaced].filter(hasEveryGuess);
  const design = designOf(cells, byBand);
  const counts = countsByStratum(gathered, design, spec);
  availableCriteria(counts, criteria);
  const targets = targetsOf(counts, spec, criteria);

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

  // Rows checked outside this design cannot stand for their sampling strata in a later audit, so each sampling stratum needs one of its own.
  const wave = pilot ? Math.ceil(labels / 3) : labels;
  const lacking = design.samplingStrata.map((samplingStratum) =>
    Number(
      before > 0 &&
        samplingStratum.some(isFree) &&
        !samplingStratum.some((cell) => isChecked(cell) && !isEarlier(cell)),
    ),
  );
  const first = sum(lacking, Number) <= wave ? lacking : [];
  const after = samplingStrata.map((samplingStratum, index) => ({
    ...samplingStratum,
    checked: samplingStratum.checked + (first[index] ?? 0),
    free: samplingStratum.free - (first[index] ?? 0),
  }));
  const taken = allocate(variances, after, wave - sum(first, Number), pilot).map(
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

  async function outlook(control?: Control): Promise<Outlook> {
    const forecaster = {
      targets,
      samplingStrata,
      tolerance: toleranceOf(spec),
      seed: spec.seed,
      map: pacedMap(control),
    };
    const runs = Math.round(Math.min(301, Math.max(15, 6000 / (targets.length + samplingStrata.length / 8))));
    const planned = (more: number, times = runs) =>
      forecast(forecaster, allocate(variances, samplingStrata, more), times);
    const random = (more: number, times = runs) => forecast(forecaster, more, times);
    const budgetFor = async (width: number, by: typeof planned) => {
      const more = await labelsFor(
        width,
        free,
        async (tried) => (await (tried === free ? planned : by)(tried, Math.ceil(runs / 6))).width,
      );
      return more === null ? null : checked + more;
    };
    const { targetWidth: width } = spec;
    const guess = `No row is checked yet, so the forecast is a guess: it takes the proxy to be right ${percent(GUESSED_AGREEMENT, 0)} of the time, unless its quality is stated.`;
    const sparse = `The rows fall into ${counted(samplingStrata.length, "kind")}, and the budget cannot reach them all. Those left out take their worst case: raise it, or plan for fewer attributes.`;
    return {
      criteria,
      checked,
      forecast:
        spec.budget === undefined
          ? null
          : { budget: checked + labels, planned: await planned(labels), random: await random(labels) },
      target:
        width === undefined
          ? null
          : {
              width,
              planned: await budgetFor(width, planned),
              random: await budgetFor(width, random),
              narrowest: (await planned(free)).width,
            },
      warnings: [
        ...counts.warnings,
        ...(checked === 0 ? [{ code: "forecast-is-a-guess", message: guess }] : []),
        ...(labels > 0 &&
        samplingStrata.filter((samplingStratum) => samplingStratum.checked === 0).length > labels
          ? [{ code: "budget-too-small", message: sparse }]
          : []),
      ],
    };
  }
  return { counts, pilot, draws, outlook };
}
