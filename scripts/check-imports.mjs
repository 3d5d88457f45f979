// Fails when an import goes against the folders' order, reaches Node from a pure folder, or closes a cycle;
// and when a folder is crowded, or an exported name has two meanings.
import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { posix, sep } from "node:path";

const BELOW = {
  collections: [],
  stats: ["collections"],
  spec: ["collections"],
  reading: ["spec"],
  counts: ["reading"],
  sources: ["counts"],
  inference: ["counts", "stats"],
  fairness: ["inference"],
  proxy: ["fairness"],
  remedies: ["fairness"],
  audit: ["proxy", "remedies"],
  report: ["audit"],
  page: ["report"],
  jobs: ["report"],
  app: ["page", "jobs"],
  tasks: ["jobs", "sources"],
  cli: ["tasks"],
  "index.ts": ["tasks", "core.ts"],
  "core.ts": ["report"],
  "generated.d.ts": [],
};
const TOUCH_NODE = ["sources", "tasks", "cli"];

const reach = (folder) => [folder, ...BELOW[folder].flatMap(reach)];
const folderOf = (file) => file.split("/")[0];

const root = process.argv[2] ?? "src";
const files = readdirSync(root, { recursive: true })
  .map((file) => file.replaceAll(sep, "/"))
  .filter((file) => /\.tsx?$/.test(file));
const problems = [];
const imports = new Map();

for (const file of files) {
  const text = readFileSync(`${root}/${file}`, "utf8").replace(/\/\*[\s\S]*?\*\//g, "");
  const targets = [];
  for (const [, name] of text.matchAll(/(?:\bfrom |^import |\bimport\()"([^"\s]+)"/gm)) {
    if (name.startsWith(".")) {
      const stem = posix.join(posix.dirname(file), name).replace(/\.js$/, "");
      const target = [`${stem}.ts`, `${stem}.tsx`].find((path) => files.includes(path));
      if (target && reach(folderOf(file)).includes(folderOf(target))) targets.push(target);
      else problems.push(`${file} may not import ${name}`);
    } else if ((isBuiltin(name) || name.startsWith("@duckdb/")) && !TOUCH_NODE.includes(folderOf(file))) {
      problems.push(`${file} must run in a browser, but imports ${name}`);
    }
  }
  imports.set(file, targets);
}

const MOST_FILES = 17;
const sizes = new Map();
for (const file of files) sizes.set(posix.dirname(file), (sizes.get(posix.dirname(file)) ?? 0) + 1);
for (const [folder, size] of sizes)
  if (size > MOST_FILES) problems.push(`${folder} has ${size} files; give it sub-folders`);

const homes = new Map();
for (const file of files) {
  for (const [, name] of readFileSync(`${root}/${file}`, "utf8").matchAll(
    /^export (?:async )?(?:function|const|class|interface|type) (\w+)/gm,
  )) {
    if ((homes.get(name) ?? file) !== file)
      problems.push(`${name} is exported by both ${homes.get(name)} and ${file}`);
    homes.set(name, file);
  }
}

const cleared = new Set();
function findCycles(file, path) {
  if (path.includes(file)) problems.push(`cycle: ${[...path.slice(path.indexOf(file)), file].join(" -> ")}`);
  else if (!cleared.has(file)) {
    for (const target of imports.get(file)) findCycles(target, [...path, file]);
    cleared.add(file);
  }
}
for (const file of files) findCycles(file, []);

console.log(problems.join("\n") || `The imports of ${files.length} files run one way.`);
process.exitCode = problems.length > 0 ? 1 : 0;
