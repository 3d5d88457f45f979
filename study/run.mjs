// npm run study [-- --repeats N] [--only TEXT]
// Writes the rows of the worlds that it ran to results.csv, and prints them and their targets.
// The study reads the source's inner functions, so it is bundled first. Each core takes a share of the worlds.
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { Worker } from "node:worker_threads";
import { build } from "esbuild";
import { generatedForEsbuild } from "../scripts/generated.mjs";
import { rowOf, saveRows, titleOf } from "./results.mjs";
import { targetsOf } from "./summary.mjs";

const { values } = parseArgs({
  options: { repeats: { type: "string", default: "2000" }, only: { type: "string", default: "" } },
});
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const outfile = here("../.cache/study.cjs");
await build({
  entryPoints: [here("worker.mjs")],
  outfile,
  bundle: true,
  format: "cjs",
  platform: "node",
  plugins: [generatedForEsbuild],
});

const results = [];
const workerData = { repeats: Number(values.repeats), only: values.only, next: new SharedArrayBuffer(4) };
await Promise.all(
  Array.from({ length: availableParallelism() }, () => {
    const worker = new Worker(outfile, { workerData }).on("message", ({ index, result }) => {
      results[index] = result;
      console.error(titleOf(result));
    });
    return new Promise((resolve, reject) => worker.on("exit", resolve).on("error", reject));
  }),
);

const rows = results.map((result) => rowOf(result, workerData.repeats));
saveRows(here("results.csv"), rows, values.only);
for (const { kind, name, ...figures } of rows) {
  const given = Object.entries(figures).filter(([, value]) => value !== "");
  console.log(`${titleOf({ kind, name })}\n  ${given.map((figure) => figure.join(" ")).join(", ")}`);
}

const targets = targetsOf(results);
console.log("\n| Target | Measured | Met |\n|---|---|---|");
for (const { target, measured, met } of targets)
  console.log(`| ${target} | ${measured} | ${met === undefined ? "a known limit" : met ? "yes" : "NO"} |`);
process.exitCode = targets.every(({ met }) => met !== false) ? 0 : 1;
