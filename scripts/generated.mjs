// Modules that exist only at build time, served to both esbuild and the test runner.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));

/** Every file that has gone into a browser's script, for the list of licences. */
export const inputsOfScripts = new Set();

export async function browserScript(entry, plugins = []) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: "iife",
    target: "es2022",
    legalComments: "none",
    write: false,
    metafile: true,
    plugins: [generatedForEsbuild, ...plugins],
  });
  for (const path of Object.keys(metafile.inputs)) inputsOfScripts.add(path);
  return outputFiles[0].text;
}

const APP_EXAMPLES = ["loans.csv", "posts.csv", "applications.csv"];

const TEXTS = {
  "generated:version": () => JSON.parse(readFileSync(`${root}package.json`, "utf8")).version,
  "generated:page-script": () => browserScript("src/page/main.tsx"),
  "generated:app-worker": () => browserScript("src/app/worker/main.ts"),
  "generated:app-examples": () =>
    Object.fromEntries(APP_EXAMPLES.map((name) => [name, readFileSync(`${root}examples/${name}`, "utf8")])),
};

const moduleOf = async (name) => `export default ${JSON.stringify(await TEXTS[name]())};`;

export const generatedForEsbuild = {
  name: "generated",
  setup(bundler) {
    bundler.onResolve({ filter: /^generated:/ }, ({ path }) => ({ path, namespace: "generated" }));
    bundler.onLoad({ filter: /./, namespace: "generated" }, async ({ path }) => ({
      contents: await moduleOf(path),
    }));
  },
};

export const generatedForVite = {
  name: "generated",
  resolveId: (id) => (id in TEXTS ? `\0${id}` : null),
  load: (id) => (id.startsWith("\0generated:") ? moduleOf(id.slice(1)) : null),
};
