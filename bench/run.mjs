// npm run bench [-- --runs N] [--only PATTERN] [--by cpu]
// Times the jobs, prints each target beside what this machine gives, and saves the figures.
//
// Each file in jobs/ exports JOBS and TARGETS. A job prepares its files, and gives a function that runs it once. A target
// limits a job's seconds or megabytes, or with `over` their ratio to another job's. With a `headline`, it is also shown
// under that name in docs/benchmarks.md.

import { readdirSync } from "node:fs";
import { parseArgs } from "node:util";
import { median, sum } from "d3-array";
import { save } from "./results.mjs";

const files = readdirSync(new URL("jobs", import.meta.url)).sort();
const lists = await Promise.all(files.map((name) => import(`./jobs/${name}`)));
const JOBS = Object.assign({}, ...lists.map((list) => list.JOBS));

const { values } = parseArgs({
  options: {
    runs: { type: "string", default: "5" },
    only: { type: "string", default: "" },
    by: { type: "string", default: "seconds" },
  },
});
if (!["seconds", "cpu"].includes(values.by))
  throw new Error(`--by must be seconds or cpu, not ${values.by}.`);

const targets = lists
  .flatMap((list) => list.TARGETS)
  .map(({ of = values.by, ...target }) => {
    const { work, over } = target;
    const unknown = [work, over].find((name) => name !== undefined && !(name in JOBS));
    if (unknown) throw new Error(`A target names a job that does not exist: ${unknown}`);
    return { ...target, of, name: `${work}${over ? ` over ${over}` : ""} in ${of}` };
  });

/** A job is not run again once it has taken this long, so a long one runs once. */
const ENOUGH_SECONDS = 5;

const jobs = [];
for (const [name, prepare] of Object.entries(JOBS).filter(([each]) => new RegExp(values.only).test(each))) {
  const run = await prepare();
  if (run) jobs.push({ name, run, samples: [] });
  else console.error(`Left out, since it is not installed: ${name}`);
}

// The jobs take turns, so that a slow spell of the machine falls on both sides of a ratio.
for (let round = 1; round <= Number(values.runs); round++) {
  console.error(`Round ${round} of ${values.runs}`);
  for (const job of jobs) {
    if (job.hasFailed || sum(job.samples, (each) => each[values.by]) >= ENOUGH_SECONDS) continue;
    try {
      job.samples.push(job.run());
    } catch (error) {
      console.error(`Failed: ${job.name}: ${error.message}`);
      job.hasFailed = true;
      process.exitCode = 1;
    }
  }
}

const timed = new Map(
  jobs.flatMap(({ name, samples, hasFailed }) => (samples.length > 0 && !hasFailed ? [[name, samples]] : [])),
);
const figureOf = (name, measure) => median(timed.get(name), (each) => each[measure]);

const jobRows = [...timed].map(([name, samples]) => ({
  name,
  runs: samples.length,
  seconds: figureOf(name, "seconds").toFixed(2),
  cpu: figureOf(name, "cpu").toFixed(2),
  megabytes: figureOf(name, "megabytes").toFixed(0),
}));

const targetRows = targets
  .filter(({ work, over = work }) => timed.has(work) && timed.has(over))
  .map(({ name, work, over, of, most = Infinity, least = 0 }) => {
    const value = figureOf(work, of) / (over ? figureOf(over, of) : 1);
    return {
      name,
      target: least > 0 ? `at least ${least}` : `at most ${most}`,
      measured: value.toFixed(value >= 100 ? 0 : 2),
      met: value >= least && value <= most ? "yes" : "no",
    };
  });

console.table(jobRows);
console.table(targetRows);
if (values.by === "seconds" && jobRows.length > 0)
  save({ jobNames: Object.keys(JOBS), jobRows, targets, targetRows });
