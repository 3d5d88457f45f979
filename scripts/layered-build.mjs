// esbuild makes a chunk for each set of entry points that share some code. With forty dynamic imports, an audit would
// load about ninety small files, which takes longer than scanning a million rows of Parquet. So the modules are sorted
// into a few layers, and an entry point that needs part of a layer is made to import all of it.
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { build } from "esbuild";

/** Each layer holds what these files import, less what an earlier layer holds. */
const LAYERS = [
  ["src/cli/main.ts"],
  ["src/tasks/compass/compass.ts", "src/report/commands/compass.ts", "src/report/render/text.ts"],
  ["src/proxy/paper/calculator.ts", "src/report/commands/calculator.ts"],
  ["src/tasks/shared/answer-input.ts", "src/jobs/audit.ts", "src/sources/duckdb/delimited.ts"],
];

/** The library never loads these. */
const ONLY_FOR_CLI = /^src\/cli\/|\/commander\//;

/** Builds as `build` does, with the same modules in fewer chunks. */
export async function buildInLayers(options) {
  const { inputs, outputs } = (
    await build({ ...options, write: false, metafile: true, minifyWhitespace: false, minifySyntax: false })
  ).metafile;
  const entries = new Set(Object.values(outputs).flatMap(({ entryPoint }) => entryPoint ?? []));
  const used = new Set(Object.values(outputs).flatMap((output) => Object.keys(output.inputs)));

  function loadedBy(roots) {
    const loaded = new Set(roots);
    for (const path of loaded) {
      if (!inputs[path]) throw new Error(`${path} is named in LAYERS, but is not in the bundle.`);
      for (const next of inputs[path].imports) {
        if (!next.external && next.kind !== "dynamic-import") loaded.add(next.path);
      }
    }
    return loaded;
  }

  // Importing a module that leads to an entry point could make a cycle, so those stay where esbuild puts them.
  const isMovable = (path) =>
    path.startsWith("src/") &&
    used.has(path) &&
    !ONLY_FOR_CLI.test(path) &&
    ![...loadedBy([path])].some((each) => entries.has(each));
  const layers = LAYERS.map((_, index) => [...loadedBy(LAYERS.slice(0, index + 1).flat())].filter(isMovable));
  const widest = layers.at(-1);

  function importsFor(entry) {
    const own = loadedBy([entry]);
    const needed = widest.filter((path) => own.has(path));
    const layer = layers.find((paths) => needed.every((path) => paths.includes(path)));
    return needed.length === 0
      ? ""
      : layer.map((path) => `import ${JSON.stringify(resolve(path))};`).join("");
  }

  const layered = {
    name: "layered",
    setup(bundler) {
      for (const entry of [...entries].filter((path) => path.startsWith("src/"))) {
        const filter = new RegExp(`^${resolve(entry).replace(/[^\w/]/g, (sign) => `\\${sign}`)}$`);
        bundler.onLoad({ filter }, async ({ path }) => ({
          contents: `${await readFile(path, "utf8")}\n${importsFor(entry)}`,
          loader: path.endsWith("x") ? "tsx" : "ts",
        }));
      }
    },
  };
  return build({
    ...options,
    plugins: [...options.plugins, layered],
    logOverride: { "ignored-bare-import": "silent" },
  });
}
