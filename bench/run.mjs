// npm run bench [-- --runs N] [--only PATTERN] [--by cpu]
// Prints the last section of docs/benchmarks.md: each target beside what this machine gives, and then every job.
//
// Each file in jobs/ exports JOBS and TARGETS. A job prepares its files, and gives a function that runs it once. A job
// named "pandas NAME" is shown beside the job NAME. A target limits a job's seconds or megabytes, or with `over` their
// ratio to another job's.

import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism, cpus, totalmem } from "node:os";
import { parseArgs } from "node:util";
import { median, sum } from "d3-array";

const files = readdirSync(new URL("jobs", import.meta.url)).sort();
const lists = await Promise.all(files.map((name) => import(`./jobs/${name}`)));
const JOBS = Object.assign({}, ...lists.map((list) => list.JOBS));
const TARGETS = lists.flatMap((list) => list.TARGETS);

const { values } = parseArgs({
  options: {
    runs: { type: "string", default: "7" },
    only: { type: "string", default: "" },
    by: { type: "string", default: "seconds" },
  },
});
if (!["seconds", "cpu"].includes(values.by))
  throw new Error(`--by must be seconds or cpu, not ${values.by}.`);

const isPandas = (name) => name.startsWith("pandas ");
/** A job is not run again once it has taken this many seconds, which keeps the whole to about ten minutes. */
const secondsFor = (name) => (isPandas(name) ? 3 : name.includes("100M") ? 20 : 6);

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
    if (job.hasFailed || sum(job.samples, (each) => each[values.by]) >= secondsFor(job.name)) continue;
    try {
      job.samples.push(job.run());
    } catch (error) {
      console.error(`Failed: ${job.name}: ${error.message}`);
      job.hasFailed = true;
      process.exitCode = 1;
    }
  }
}

const results = new Map(
  jobs
    .filter(({ hasFailed }) => !hasFailed)
    .map(({ name, samples }) => {
      const middle = (figure) => median(samples, (each) => each[figure]);
      return [
        name,
        {
          runs: samples.length,
          seconds: middle("seconds"),
          cpu: middle("cpu"),
          megabytes: middle("megabytes"),
        },
      ];
    }),
);

const targetRows = TARGETS.filter(({ work, over = work }) => results.has(work) && results.has(over)).map(
  ({ work, over, of = values.by, most = Infinity, least = 0 }) => {
    const value = results.get(work)[of] / (over ? results.get(over)[of] : 1);
    return [
      over ? `${work}, over ${over}` : `${work}, in ${of}`,
      least > 0 ? `at least ${least}` : `at most ${most}`,
      value.toFixed(of === "megabytes" ? 0 : 2),
      value >= least && value <= most ? "yes" : "no",
    ];
  },
);

const jobRows = [...results]
  .filter(([name]) => !isPandas(name))
  .map(([name, { runs, seconds, cpu, megabytes }]) => {
    const theirs = results.get(`pandas ${name}`);
    const figures = [seconds.toFixed(2), cpu.toFixed(2), megabytes.toFixed(0)];
    return [name, runs, ...figures, theirs?.seconds.toFixed(2) ?? "", theirs?.megabytes.toFixed(0) ?? ""];
  });

const table = (header, rows) =>
  [header, header.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");
const { dependencies } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
const duckDb = dependencies["@duckdb/node-bindings"].split("-")[0];

console.log(`## Results

On ${availableParallelism()} cores of ${cpus()[0].model} with ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.versions.node} and DuckDB ${duckDb}.

### Targets

${table(["Measure", "Target", "Measured", "Met"], targetRows)}

### Every job

${table(["Job", "Runs", "Seconds", "CPU seconds", "Peak MB", "pandas seconds", "pandas MB"], jobRows)}`);
