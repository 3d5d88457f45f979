// The web app as one HTML file. Its policy lets only its own script run, and forbids every request.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { transform } from "esbuild";
import { browserScript, inputsOfScripts } from "./generated.mjs";
import { licencesOf } from "./licences.mjs";

/** The page reads the table of jobs, but only its worker runs them. This keeps their code from being bundled twice. */
const withoutRuns = {
  name: "without-runs",
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\// }, ({ path, kind, importer }) =>
      kind === "dynamic-import" && /jobs[\\/]table\.ts$/.test(importer)
        ? { path, namespace: "unused" }
        : null,
    );
    bundler.onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "" }));
  },
};

const STYLES = ["src/app/style.css", "src/app/screens/check/style.css"];

export async function appPage() {
  const [bundle, { code: style }] = await Promise.all([
    browserScript("src/app/main.tsx", [withoutRuns]),
    transform(STYLES.map((path) => readFileSync(path, "utf8")).join("\n"), { loader: "css", minify: true }),
  ]);
  // Inside a script element, "<!--" changes how HTML looks for the end tag. esbuild already escapes "</script".
  const script = bundle.replaceAll("<!--", "\\x3C!--");
  const policy = [
    "default-src 'none'",
    // Some Parquet files are unpacked by WebAssembly.
    `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const licences = `${readFileSync("LICENSE", "utf8")}\n${licencesOf(inputsOfScripts)}`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>fairbound</title>
<style>${style}</style>
</head>
<body>
<noscript>This page needs JavaScript. It runs on your own computer, and sends nothing anywhere.</noscript>
<div id="app"></div>
<script>${script}</script>
<template id="licences">
${licences.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}
</template>
</body>
</html>
`;
}
