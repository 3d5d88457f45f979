import { median } from "d3-array";
import { seededRandom } from "../src/stats/random.ts";
import { baselinesOf } from "./baselines.mjs";
import { inGroup, rateOf, sampleOf, standardisedRate, TERMS } from "./population.mjs";
import { gapsOf, specOf, subjectOf } from "./product.mjs";

/** Each interval that the product gives for the world's metric, beside the population's value. */
function gapsWithTruth(subject, { population, metric, pooled, ratio, terms = TERMS[metric], inStratum }) {
  return gapsOf(subject, { metric, pooled }).map((gap) => {
    const rows = inStratum ? population.filter((row) => inStratum(row, gap.stratum)) : population;
    const [own, other] = [gap.group, "a"].map((group) =>
      pooled ? standardisedRate(rows, group, terms) : rateOf(inGroup(rows, group), terms),
    );
    return ratio ? { ...gap.ratio, truth: own / other, ratio } : { ...gap.difference, truth: own - other };
  });
}

const holds = ({ low, high }, truth) => low <= truth + 1e-9 && truth - 1e-9 <= (high ?? Infinity);

/** The hardest case for a gate: the tolerance is just short of the true gap. */
function passes(intervals) {
  const size = (value, ratio) => Math.abs(ratio ? Math.log(value) : value);
  const tolerance = Math.max(...intervals.map(({ truth, ratio }) => size(truth, ratio))) - 1e-9;
  return intervals.every(
    ({ low, high, ratio }) =>
      low !== null && Math.max(size(low, ratio), size(high ?? Infinity, ratio)) <= tolerance,
  );
}

/** An undefined result claims nothing, so coverage is the share of the others whose intervals all hold the truth. */
export async function measure(world, repeats) {
  const random = seededRandom(1, `${world.kind} ${world.name}`);
  // A world whose question is not an audit's gap measures itself, and gives the same fields.
  if (world.measure) return { kind: world.kind, name: world.name, ...(await world.measure(repeats, random)) };
  const spec = specOf(world.options);
  const auditSpec = specOf({ ...world.options, ...world.later });
  const runs = [];
  for (let repeat = 0; repeat < repeats; repeat++) {
    const sample = sampleOf(world.population, random);
    const seen = (await world.reveal?.(sample, { random, spec, repeat })) ?? { rows: sample };
    const subject = await subjectOf(seen.rows, auditSpec, seen.validation);
    const all = (world.read ?? gapsWithTruth)(subject, world);
    const intervals = all.filter(({ kind }) => kind !== "undefined");
    if (intervals.length === 0) continue;
    const others = world.baselines
      ? baselinesOf({ sample, ...seen }, world.terms ?? TERMS[world.metric])
      : {};
    const scored = (list) => ({
      covered: list.every((interval, index) => holds(interval, intervals[index].truth)),
      width: Math.max(...list.map(({ low, high }) => (high ?? Infinity) - low)),
    });
    runs.push({
      ours: scored(intervals),
      passed: passes(all),
      forecast: seen.forecast,
      ...Object.fromEntries(Object.entries(others).map(([name, interval]) => [name, scored([interval])])),
    });
  }
  const summary = (name) =>
    runs[0]?.[name] && {
      coverage: runs.filter((run) => run[name].covered).length / runs.length,
      width: median(runs, (run) => run[name].width),
    };
  const { kind, name, tag } = world;
  return {
    kind,
    name,
    tag,
    undefined: 1 - runs.length / repeats,
    falsePasses: runs.filter(({ passed }) => passed).length / repeats,
    forecast: median(runs, ({ forecast }) => forecast),
    ...Object.fromEntries(["ours", "naive", "checkedOnly", "powered"].map((each) => [each, summary(each)])),
  };
}
