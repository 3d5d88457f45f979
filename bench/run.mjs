// npm run bench [-- --runs N] [--only TEXT]
// Prints each target beside what this machine gives. Every ratio is between medians of the same interleaved run.

import { readdirSync } from "node:fs";
import { cpus, totalmem } from "node:os";
import { parseArgs } from "node:util";
import { median } from "d3-array";

const files = readdirSync(new URL("jobs", import.meta.url)).sort();
const lists = await Promise.all(files.map((name) => import(`./jobs/${name}`)));
const JOBS = Object.assign({}, ...lists.map((list) => list.JOBS));
const TARGETS = lists.flatMap((list) => list.TARGETS);

const { values } = parseArgs({
  options: { runs: { type: "string", default: "7" }, only: { type: "string", default: "" } },
});

const jobs = [];
for (const [name, prepare] of Object.entries(JOBS).filter(([each]) => new RegExp(values.only).test(each))) {
  const run = await prepare();
  if (run) jobs.push({ name, run, samples: [] });
  else console.error(`Left out, since it is not installed: ${name}`);
}

// The first round only fills the file cache.
for (let round = 0; round <= Number(values.runs); round++) {
  console.error(`Round ${round} of ${values.runs}`);
  for (const { run, samples } of jobs) samples[Math.max(0, round - 1)] = run();
}

const results = Object.fromEntries(
  jobs.map(({ name, samples }) => [
    name,
    {
      seconds: median(samples, (each) => each.seconds),
      megabytes: median(samples, (each) => each.megabytes),
    },
  ]),
);
console.log(
  `${cpus().length} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}, medians of ${values.runs} runs`,
);
console.log("\n| Work | Seconds | Peak MB |\n|---|---|---|");
for (const [name, { seconds, megabytes }] of Object.entries(results))
  console.log(`| ${name} | ${seconds.toFixed(3)} | ${Math.round(megabytes)} |`);

console.log("\n| Measure | Target | Measured | Met |\n|---|---|---|---|");
for (const { work, over, of = "seconds", most = Infinity, least = 0 } of TARGETS) {
  if (!results[work] || (over && !results[over])) continue;
  const value = results[work][of] / (over ? results[over][of] : 1);
  const cells = [
    over ? `${work}, over ${over}` : `${work}, in ${of}`,
    least > 0 ? `at least ${least}` : `at most ${most}`,
    value.toFixed(of === "megabytes" ? 0 : 2),
    value >= least && value <= most ? "yes" : "NO",
  ];
  console.log(`| ${cells.join(" | ")} |`);
}
