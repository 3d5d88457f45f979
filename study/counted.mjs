// Reading rows takes longer than auditing them. So each kind of row is read once, and a sample only changes its count.
import { planLabels } from "../src/audit/plan/label-plan.ts";
import { subjectsOf } from "../src/audit/subject.ts";
import { groupBy } from "../src/collections/group-by.ts";
import { buildCounts } from "../src/counts/assemble/build.ts";
import { isChecked, mergeCells } from "../src/counts/cells.ts";
import { withCheckWeights } from "../src/counts/checked/check-weights.ts";
import { recordedDesign } from "../src/counts/checked/sampling-design.ts";
import { tallyLayout } from "../src/counts/layout/request.ts";
import { gather } from "../src/counts/passes/gather.ts";
import { memorySource } from "../src/counts/query/memory.ts";
import { correctionOf } from "../src/proxy/corrected/correction.ts";
import { correctedGap } from "../src/proxy/corrected/nearly-point.ts";
import { takeFrom } from "./population.mjs";

/** A forecast takes as long as hundreds of audits, so only some repeats make one. */
const FORECAST_EVERY = 250;

/** A joint gap's shortcuts and tipping point take longer than its interval, so only some repeats work them out. */
const DETAIL_EVERY = 10;

export function withoutDetail(subject) {
  const { table, estimator } = subject;
  if (table.proxies.length === 1 && table.proxies[0].of !== "group") return subject;
  const { contrast } = correctionOf(table, subject.counts);
  function gap(...asked) {
    const found = contrast(...asked);
    return found ? correctedGap(found, asked[2].metric) : estimator.gap(...asked);
  }
  return { ...subject, estimator: { ...estimator, gap } };
}

const repeated = ({ rows, weight, weightSquared, products, ...tally }, n) => ({
  ...tally,
  rows: rows * n,
  weight: weight * n,
  weightSquared: weightSquared * n,
  ...(products && {
    products: {
      weighted: products.weighted.map((sum) => sum * n),
      squared: products.squared.map((sum) => sum * n),
    },
  }),
});

/** Every set of the columns, from none to all. */
const subsetsOf = (columns) =>
  columns.reduce((sets, name) => sets.flatMap((set) => [set, [...set, name]]), [[]]);

/**
 * Reads each kind of row, with each set of `columns` blank. A kind keeps its place in the population as `kind`, and a
 * sample's row lists its blank columns as `hidden`.
 */
export async function counterOf(population, columns, spec) {
  const keyOf = ({ kind, hidden = [] }) => `${kind} ${hidden}`;
  const rows = subsetsOf(columns).flatMap((hidden) =>
    population.map((row) => ({
      ...row,
      ...Object.fromEntries(hidden.map((name) => [name, null])),
      hidden,
      n: 1,
    })),
  );
  const gathered = await gather(memorySource(rows), spec);
  const read = groupBy(gathered.read.cells, ({ raw }) => JSON.stringify(raw.values));
  const cells = new Map();
  for (const row of rows) {
    const [{ values, tally }] = (await tallyLayout(memorySource([row]), gathered.layout)).cells;
    cells.set(keyOf(row), { ...read.get(JSON.stringify(values))[0], tally });
  }
  const cellOf = (row) => cells.get(keyOf(row));
  return {
    cellOf,
    /** With a `record`, the checked rows are a plan's, and are weighted as the answers on its sheets would be. */
    count(sample, record) {
      const each = sample.map((row) => ({ ...cellOf(row), tally: repeated(cellOf(row).tally, row.n) }));
      const merged = mergeCells(each, ({ raw }) => raw);
      if (!record) return { ...gathered, read: { ...gathered.read, cells: merged } };
      const { samplingStrata } = recordedDesign(merged, record);
      const drawn = samplingStrata.flatMap((cells, samplingStratum) =>
        cells.map((cell) => (isChecked(cell) ? { ...cell, record: { ...record, samplingStratum } } : cell)),
      );
      // One record stands for them all, so it must not say how many were drawn.
      const listed = [{ ...record, wave: undefined }];
      const weighted = drawn.map(withCheckWeights(drawn, listed, listed, gathered.layout));
      const checking = { planned: true, look: record.wave, unanswered: 0, raters: null };
      return { ...gathered, checking, read: { ...gathered.read, cells: weighted } };
    },
  };
}

export const hiding = (rows, hidden) => rows.map((row) => ({ ...row, hidden }));

/** A world's `population` and `reveal`. `check` says which rows of a sample have which of the `columns` filled in. */
export function counted(kinds, columns, check) {
  const population = kinds.map((row, kind) => ({ ...row, kind }));
  let counter;
  async function reveal(sample, context) {
    const spec = { ...context.spec, validation: [] };
    counter ??= await counterOf(population, columns, spec);
    const { rows, record, ...more } = await check(sample, { ...context, spec, columns, counter });
    const subjects = subjectsOf(buildCounts(counter.count(rows, record), spec.intersect), spec);
    const subject = subjects.at(spec.intersect ? -1 : 0);
    return { subject: context.repeat % DETAIL_EVERY === 0 ? subject : withoutDetail(subject), ...more };
  }
  return { population, reveal };
}

/** Checks `size` rows at random, in all or in each set of rows that share the columns `by`. */
export const atRandom =
  (size, by = []) =>
  (sample, { random, columns }) => {
    const sets = groupBy(sample, (row) => by.map((name) => row[name]).join());
    const draws = [...sets.values()].map((alike) => takeFrom(alike, size, random));
    const [checked, unchecked] = [draws.flatMap(({ taken }) => taken), draws.flatMap(({ rest }) => rest)];
    return { rows: [...checked, ...hiding(unchecked, columns)], checked, unchecked };
  };

/** A sample with no row checked, as `afterWave` takes it. */
export const beforeChecks = (sample, columns) => ({ rest: hiding(sample, columns), checked: [] });

/** Checks the rows of the plan's next wave. */
export function afterWave({ rest, checked, record }, settings, { random, counter }) {
  const { draws, wave, outlook } = planLabels(counter.count([...checked, ...rest], record), settings);
  for (const draw of draws.filter(({ take }) => take > 0)) {
    const isFree = (row) => draw.free.some(({ raw }) => raw === counter.cellOf(row).raw);
    const drawn = takeFrom(rest.filter(isFree), draw.take, random);
    rest = [...rest.filter((row) => !isFree(row)), ...drawn.rest];
    [checked, record] = [[...checked, ...hiding(drawn.taken, [])], { ...draw.record, wave }];
  }
  return { rest, checked, record, outlook, picked: wave.allDrawn };
}

/** Checks the rows that two waves of `plan` pick. */
export const byPlan = (budget) => async (sample, context) => {
  const settings = { ...context.spec, budget };
  const pilot = afterWave(beforeChecks(sample, context.columns), settings, context);
  const { rest, checked, record, outlook } = afterWave(pilot, settings, context);
  const forecast =
    context.repeat % FORECAST_EVERY === 0 ? (await outlook()).forecast.planned.width : undefined;
  return { rows: [...checked, ...rest], record, forecast };
};

/** Checks the same rows, whose answers then reach the audit without the plan's record, as they do through `--join`. */
export const byPlanUnrecorded = (budget) => async (sample, context) => ({
  rows: (await byPlan(budget)(sample, { ...context, repeat: 1 })).rows,
});
