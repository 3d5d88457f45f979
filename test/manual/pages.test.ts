// Runs each page's `sh` and `js` blocks in order, in one folder. A `text` block must be part of what the block before it printed.
import { spawnSync } from "node:child_process";
import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join, posix, resolve } from "node:path";
import { expect, test } from "vitest";
import { CLI, scratch } from "../run-cli.js";

const PAGES = [
  "README.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
/** A block with an address needs someone's server, and one with npm installs or tests the package. Neither is run here. */
const blocksOf = (page) =>
  [...readFileSync(page, "utf8").matchAll(/^```(\w*)\n(.*?)^```$/gms)].map(([, kind, code]) => ({
    kind: /:\/\/|\bnpm /.test(code) ? "shown" : kind,
    code,
  }));
const RUNNERS = {
  sh: ["bash", "-euo", "pipefail", "-c"],
  js: [process.execPath, "--input-type=module", "-e"],
};
const squeezed = (text) => text.replace(/\s+/g, " ").trim();

test.each(PAGES.filter((page) => blocksOf(page).some(({ kind }) => RUNNERS[kind])))(
  "the examples in %s run",
  (page) => {
    const cwd = scratch({ "bin/fairbound": `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n` });
    chmodSync(join(cwd, "bin/fairbound"), 0o755);
    cpSync("examples", join(cwd, "examples"), { recursive: true });
    mkdirSync(join(cwd, "node_modules"));
    symlinkSync(resolve("."), join(cwd, "node_modules/fairbound"));
    const env = { ...process.env, FORCE_COLOR: "0", PATH: join(cwd, "bin") + delimiter + process.env.PATH };
    let printed = "";
    for (const { kind, code } of blocksOf(page)) {
      if (kind === "text")
        for (const part of code.split("\n\n")) expect(squeezed(printed)).toContain(squeezed(part));
      if (!RUNNERS[kind]) continue;
      const [program, ...words] = RUNNERS[kind];
      const { status, stdout, stderr } = spawnSync(program, [...words, code], { cwd, env, encoding: "utf8" });
      expect(status, code + stderr).toBe(0);
      printed = stdout;
    }
  },
);

const proseOf = (page) => readFileSync(page, "utf8").replace(/^```.*?^```$/gms, "");
/** GitHub's anchor for a heading is its text in lower case, without punctuation, and with a hyphen for each space. */
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
const LINKS = [...PAGES, "CHANGELOG.md"].flatMap((page) =>
  [...proseOf(page).matchAll(/\]\(([^)#:]*)(?:#([^)]+))?\)/g)].map(([, file, anchor]) => ({
    page,
    target: file ? posix.join(dirname(page), file) : page,
    anchor,
  })),
);

test("every link leads to a file, and to a heading if it names one", () => {
  const broken = LINKS.filter(
    ({ target, anchor }) => !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

test("the README links to every page", () => {
  const linked = LINKS.filter(({ page }) => page === "README.md").map(({ target }) => target);
  expect(PAGES.slice(1).filter((page) => !linked.includes(page))).toEqual([]);
});

test("every page that the code names exists", () => {
  const named = ["src", "python/src", "bench", "study", "scripts", "test"]
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .filter((path) => /\.(tsx?|mjs|py)$/.test(path))
    .flatMap((path) => readFileSync(path, "utf8").match(/\bdocs\/[\w-]+\.md/g) ?? []);
  expect(named).toContain("docs/methods.md");
  expect(named.filter((page) => !existsSync(page))).toEqual([]);
});
