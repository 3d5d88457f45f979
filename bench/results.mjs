// Keeps the latest figures: every job in results.csv, every target in targets.csv, and the headlines in the manual.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, totalmem } from "node:os";
import { extent, groups } from "d3-array";
import Papa from "papaparse";

const PAGE = "docs/benchmarks.md";

/** Rewrites a table to hold a row for each of `names` that has one: a fresh row, or else the one that it had. */
function update(path, names, fresh) {
  const stored = existsSync(path) ? Papa.parse(readFileSync(path, "utf8").trim(), { header: true }).data : [];
  const known = new Map([...stored, ...fresh].map((row) => [row.name, row]));
  const rows = names.flatMap((name) => known.get(name) ?? []);
  writeFileSync(path, `${Papa.unparse(rows, { newline: "\n" })}\n`);
  return known;
}

function machine() {
  const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  const duckDb = dependencies["@duckdb/node-bindings"].split("-")[0];
  return `${availableParallelism()} cores of ${cpus()[0].model} with ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.versions.node} and DuckDB ${duckDb}`;
}

export function save({ jobNames, jobRows, targets, targetRows }) {
  update("bench/results.csv", jobNames, jobRows);
  const measured = update(
    "bench/targets.csv",
    targets.map(({ name }) => name),
    targetRows,
  );
  const shown = targets.filter(({ name, headline }) => headline && measured.has(name));
  // Targets that share a headline are shown as a range.
  const headlines = groups(shown, ({ headline }) => headline).map(([headline, alike]) => {
    const ends = new Set(extent(alike, ({ name }) => Number(measured.get(name).measured)));
    return `| ${headline} | ${alike[0].most} | ${[...ends].join(" to ")} |`;
  });
  const table = ["| Job | Target | Measured |", "|---|---|---|", ...headlines].join("\n");
  const page = readFileSync(PAGE, "utf8")
    .replace(/^\| Job \| Target \| Measured \|(\n\|.*)*/m, () => table)
    .replace(/^Measured on .*/m, () => `Measured on ${machine()}.`);
  writeFileSync(PAGE, page);
}
