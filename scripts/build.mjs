// Bundles the three entry points and the web app. Everything but DuckDB's binary is bundled, since start-up time is mostly
// the number of files that Node loads; dynamic imports become chunks that only their command reads.
import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { appPage } from "./app-page.mjs";
import { generatedForEsbuild, inputsOfScripts } from "./generated.mjs";
import { buildInLayers } from "./layered-build.mjs";
import { licencesOf } from "./licences.mjs";

const common = {
  bundle: true,
  format: "esm",
  target: "node20",
  outdir: "dist",
  metafile: true,
  minifySyntax: true,
  minifyWhitespace: true,
  legalComments: "none",
  logLevel: "warning",
  plugins: [generatedForEsbuild],
};

if (existsSync("dist")) {
  for (const name of readdirSync("dist")) {
    if (name !== "types") rmSync(`dist/${name}`, { recursive: true });
  }
}

const [page, ...builds] = await Promise.all([
  appPage(),
  buildInLayers({
    ...common,
    entryPoints: { cli: "src/cli/main.ts", index: "src/index.ts" },
    platform: "node",
    splitting: true,
    chunkNames: "chunks/[name]-[hash]",
    external: ["@duckdb/node-bindings"],
    // Bundled CommonJS packages call require() for Node's own modules.
    banner: { js: 'import{createRequire as __req}from"node:module";const require=__req(import.meta.url);' },
  }),
  build({ ...common, entryPoints: { core: "src/core.ts" }, platform: "browser" }),
]);

writeFileSync("dist/app.html", page);
const bundled = builds.flatMap(({ metafile }) => Object.keys(metafile.inputs));
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", licencesOf([...bundled, ...inputsOfScripts]));
