// The product's own steps, less the metrics that a world does not ask about.
import { questionsOf } from "../src/audit/comparisons.ts";
import { planLabels } from "../src/audit/plan/label-plan.ts";
import { subjectsOf } from "../src/audit/subject.ts";
import { buildCounts } from "../src/counts/assemble/build.ts";
import { RECORD_COLUMN, recordText } from "../src/counts/checked/draw-record.ts";
import { marksOf } from "../src/counts/checked/same-rows.ts";
import { gather } from "../src/counts/passes/gather.ts";
import { memorySource } from "../src/counts/query/memory.ts";
import { AUDIT_OPTIONS } from "../src/spec/commands/audit.ts";
import { parseOptions } from "../src/spec/schema.ts";
import { takeFrom } from "./population.mjs";

export const specOf = (options) =>
  parseOptions(AUDIT_OPTIONS, { group: "group", reference: "a", prediction: "said", count: "n", ...options });

const gathered = (rows, spec, validation) =>
  gather(memorySource(rows), spec, validation?.length > 0 ? [memorySource(validation)] : []);

/** The first attribute's subject, or with `intersect` the intersection's. */
export async function subjectOf(rows, spec, validation) {
  return subjectsOf(buildCounts(await gathered(rows, spec, validation), spec.intersect), spec).at(
    spec.intersect ? -1 : 0,
  );
}

/** Each group's gap to the reference. Unless each is `alone`, they hold together at 95%; an audit's larger family would only widen them. */
export function gapsOf(subject, { metric, pooled = false, alone = false }) {
  const stratified = !pooled && subject.counts.strata.length > 0;
  const asked = questionsOf([subject])
    .filter(
      (batch) =>
        batch.metric === metric && batch.pooled === pooled && (batch.stratum !== null) === stratified,
    )
    .flatMap(({ groups, question }) => groups.map((group) => ({ group, question })));
  return asked.map(({ group, question }) => ({
    group: group.name[0],
    name: group.name,
    stratum: question.stratum,
    ...subject.estimator[pooled ? "pooled" : "gap"](group, subject.reference, {
      ...question,
      alpha: 0.05 / (alone ? 1 : asked.length),
    }),
  }));
}

/**
 * Two waves of `plan`. With `filed`, picked rows get an id, and their answers go into a validation file with the
 * plan's record. Otherwise they fill the true column, which for the same model is the same and far quicker.
 */
export async function twoWaves(sample, spec, { budget, random, forecasting, filed }) {
  const [named, answers] = [[], []];
  let [rest, forecast] = [sample, null];
  const visible = () => [...rest.map((row) => ({ ...row, truth: null })), ...named];
  for (const number of [1, 2]) {
    const settings = { ...spec, budget };
    const { draws, wave, outlook } = planLabels(await gathered(visible(), settings, answers), settings);
    if (number === 2 && forecasting) forecast = (await outlook()).forecast.planned.width;
    for (const { free, take, record } of draws.filter((draw) => draw.take > 0)) {
      const [{ groups, predictions, proxies }] = free;
      const proxy = proxies[0].reading;
      const inStratum = (row) =>
        row.group === groups[0] && row.said === Number(predictions[0]) && row.proxy === Number(proxy);
      const drawn = takeFrom(rest.filter(inStratum), take, random);
      rest = [...rest.filter((row) => !inStratum(row)), ...drawn.rest];
      if (!filed) named.push(...drawn.taken);
      else
        for (const row of drawn.taken.flatMap((kind) => Array(kind.n).fill(kind))) {
          const id = `r${named.length}`;
          named.push({ ...row, id, n: 1, truth: null });
          answers.push({
            id,
            truth: row.truth,
            [RECORD_COLUMN]: recordText({
              ...record,
              id,
              idColumn: "id",
              wave: { ...wave, sheet: number, drawn: take },
              marks: marksOf(["group"], [row.group]),
            }),
          });
        }
    }
  }
  return { rows: visible(), validation: answers, forecast };
}
