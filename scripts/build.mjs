// Bundles the three entry points. Everything but DuckDB's binary is bundled, since start-up time is mostly
// the number of files that Node loads; dynamic imports become chunks that only their command reads.
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { generatedForEsbuild } from "./generated.mjs";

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

const builds = await Promise.all([
  build({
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

const bundled = new Set(
  builds
    .flatMap(({ metafile }) => Object.keys(metafile.inputs))
    .flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []),
);
const owners = new Map();
for (const folder of [...bundled].sort()) {
  const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  const text =
    files.map((file) => readFileSync(`${folder}/${file}`, "utf8")).join("\n") || `Licence: ${license}`;
  owners.set(text, [...(owners.get(text) ?? []), name]);
}
writeFileSync(
  "dist/THIRD-PARTY-LICENSES.txt",
  [...owners].map(([text, names]) => `===== ${names.join(", ")}\n\n${text}`).join("\n\n"),
);
