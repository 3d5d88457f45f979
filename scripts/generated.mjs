// Modules that exist only at build time, served to both esbuild and the test runner.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));

const TEXTS = {
  "generated:version": () => JSON.parse(readFileSync(`${root}package.json`, "utf8")).version,
  "generated:page-script": async () => {
    const { outputFiles } = await build({
      absWorkingDir: root,
      entryPoints: ["src/page/main.tsx"],
      bundle: true,
      minify: true,
      format: "iife",
      target: "es2022",
      write: false,
      plugins: [generatedForEsbuild],
    });
    return outputFiles[0].text;
  },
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
