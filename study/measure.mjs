import { median } from "d3-array";
import { seededRandom } from "../src/stats/random.ts";
import { baselinesOf } from "./baselines.mjs";
import { inGroup, multinomial, rateOf, sampleOf, standardisedRate, TERMS } from "./population.mjs";
import { gapsOf, specOf, subjectOf } from "./product.mjs";

/** The usual ways to audit with an inferred group, as the product shows them beside its own answer. */
const SHORTCUTS = ["naive", "weighted", "regression"];

/** Each interval that the product gives for the world's metric, beside the population's value. */
function gapsWithTruth(
  subject,
  { population, metric, pooled, alone, ratio, terms = TERMS[metric], inStratum },
) {
  const { attribute, proxies } = subject.table;
  const hasShortcuts = proxies.length > 1 || proxies.some(({ of }) => of === "group");
  return gapsOf(subject, { metric, pooled, alone }).map((gap) => {
    const rows = inStratum ? population.filter((row) => inStratum(row, gap.stratum)) : population;
    const [own, other] = [gap.name, subject.reference.name].map(([group, ...parts]) => {
      const alike = rows.filter((row) => parts.every((part, index) => row[attribute[index + 1]] === part));
      return pooled ? standardisedRate(alike, group, terms) : rateOf(inGroup(alike, group), terms);
    });
    const shown = hasShortcuts ? gap.proxy : undefined;
    if (ratio)
      return { ...gap.ratio, truth: own / other, ratio, shortcuts: shown && { naive: shown.naiveRatio } };
    return { ...gap.difference, truth: own - other, shortcuts: shown };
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

/** Whether all the intervals hold their truths, and the widest one's width. */
const scored = (intervals) => ({
  covered: intervals.every((interval) => holds(interval, interval.truth)),
  width: Math.max(...intervals.map(({ low, high }) => (high ?? Infinity) - low)),
});

/** The scores of the shortcuts that give every one of these gaps. */
function scoredShortcuts(intervals) {
  const entries = SHORTCUTS.map((name) => [
    name,
    intervals.map(({ shortcuts, truth }) => ({ kind: "undefined", ...shortcuts?.[name], truth })),
  ]);
  return Object.fromEntries(
    entries.flatMap(([name, gaps]) =>
      gaps.some(({ kind }) => kind === "undefined") ? [] : [[name, scored(gaps)]],
    ),
  );
}

function summaryOf(scores) {
  const given = scores.filter(Boolean);
  if (given.length === 0) return undefined;
  return {
    coverage: given.filter(({ covered }) => covered).length / given.length,
    width: median(given, ({ width }) => width),
  };
}

/** An undefined result claims nothing, so coverage is the share of the others whose intervals all hold the truth. */
async function measureGaps(world, repeats, random) {
  const spec = specOf(world.options);
  const auditSpec = specOf({ ...world.options, ...world.later });
  // Nobody can fix the size of a group that they cannot see.
  const draw = (spec.groupProxy ?? spec.groupProbability) ? multinomial : sampleOf;
  const runs = [];
  for (let repeat = 0; repeat < repeats; repeat++) {
    const sample = draw(world.population, random);
    const seen = (await world.reveal?.(sample, { random, spec, repeat })) ?? { rows: sample };
    const subject = seen.subject ?? (await subjectOf(seen.rows, auditSpec, seen.validation));
    const all = await (world.read ?? gapsWithTruth)(subject, world);
    const intervals = all.filter(({ kind }) => kind !== "undefined");
    if (intervals.length === 0) continue;
    const others = world.baselines
      ? baselinesOf({ sample, ...seen }, world.terms ?? TERMS[world.metric])
      : {};
    const { truth } = intervals[0];
    runs.push({
      ours: scored(intervals),
      // A pass rests on each gap's own interval.
      passed: passes(all.length > 1 && !world.read ? gapsWithTruth(subject, { ...world, alone: true }) : all),
      forecast: seen.forecast,
      shortcuts: scoredShortcuts(intervals),
      ...Object.fromEntries(Object.entries(others).map(([name, gap]) => [name, scored([{ ...gap, truth }])])),
    });
  }
  const summaries = (names, scoresOf) =>
    Object.fromEntries(names.map((name) => [name, summaryOf(runs.map((run) => scoresOf(run)[name]))]));
  return {
    undefined: 1 - runs.length / repeats,
    falsePasses: runs.filter(({ passed }) => passed).length / repeats,
    forecast: median(runs, ({ forecast }) => forecast),
    shortcuts: summaries(SHORTCUTS, (run) => run.shortcuts),
    ...summaries(["ours", "naive", "checkedOnly", "powered"], (run) => run),
  };
}

/**
 * A world whose question is not an audit's gap has its own `measure(repeats, random)`, which gives the same fields.
 * It may add `figures`, as { "what it is": "its value" }. A world's `tag` says which further target it must meet.
 */
export async function measure(world, repeats) {
  const { kind, name, tag } = world;
  const random = seededRandom(1, `${kind} ${name}`);
  const measured = await (world.measure?.(repeats, random) ?? measureGaps(world, repeats, random));
  return { kind, name, tag, ...measured };
}
