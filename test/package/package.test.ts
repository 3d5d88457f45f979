// The package as a user gets it, installed far from this checkout.
import { spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";
import { build } from "esbuild";
import { publint } from "publint";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { CORE_TYPES, NODE_TYPES } from "../api/types.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "fairbound-test-"));
afterAll(() => rmSync(folder, { recursive: true }));

function run(cwd, program, ...words) {
  // npm tells the scripts that it runs where their project is, and an inner npm would believe it.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^npm_(package|lifecycle|config_(local_prefix|allow_scripts))/.test(name),
    ),
  );
  const { status, stdout, stderr } = spawnSync(program, words, { cwd, env, encoding: "utf8" });
  expect(status, `${program} ${words.join(" ")}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

function projectWith(name, dependency) {
  const project = join(folder, name);
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), JSON.stringify({ name, private: true, type: "module" }));
  run(project, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", dependency);
  return project;
}

function expectDemo(project) {
  const [, version] = readFileSync(join(ROOT, "CHANGELOG.md"), "utf8").match(/^## (\S+)/m);
  expect(run(project, "node_modules/.bin/fairbound", "--version").trim()).toBe(version);
  expect(run(project, "node_modules/.bin/fairbound", "demo")).toContain("fairbound-demo/report.html");
  const report = readFileSync(join(project, "fairbound-demo/report.html"), "utf8");
  expect(report).toMatch(/<h1>[^<]*whether the aae group was wrongly flagged more or less often/);
  expect(report).toContain("<script>");
}

/** 30 of 100 women were hired, and 60 of 120 men. */
const AUDIT_CALL = `audit(
  [
    { sex: "F", hired: 1, n: 30 },
    { sex: "F", hired: 0, n: 70 },
    { sex: "M", hired: 1, n: 60 },
    { sex: "M", hired: 0, n: 60 },
  ],
  { group: "sex", prediction: "hired", count: "n" },
)`;
const GAP = 30 / 100 - 60 / 120;

describe("from the tarball", () => {
  const project = join(folder, "from-tarball");
  const installed = join(project, "node_modules/fairbound");

  beforeAll(() => {
    run(ROOT, "npm", "pack", "--pack-destination", folder);
    const tarball = readdirSync(folder).find((name) => name.endsWith(".tgz"));
    projectWith("from-tarball", join(folder, tarball));
  });

  test("the demo runs and writes a report", () => expectDemo(project));

  test("it ships its licences and schema, and no sources or tests", () => {
    const shipped = (path) => existsSync(join(installed, path));
    const wanted = ["LICENSE", "dist/THIRD-PARTY-LICENSES.txt", "spec.schema.json", "result.schema.json"];
    expect([...wanted, "src", "test"].filter(shipped)).toEqual(wanted);
  });

  test("publint has no error or warning", async () => {
    const { messages } = await publint({ pkgDir: installed, pack: false, level: "warning" });
    expect(messages).toEqual([]);
  });

  test.each([
    ["fairbound", "nodenext", "nodenext"],
    ["fairbound/core", "esnext", "bundler"],
  ])(
    "a strict TypeScript project imports %s, with no other types installed",
    (entry, module, moduleResolution) => {
      const types = [...CORE_TYPES, ...(entry === "fairbound" ? NODE_TYPES : [])];
      const source = `
      import { type AuditResult, audit } from "${entry}";
      export type { ${types} } from "${entry}";
      const result: AuditResult = await ${AUDIT_CALL};
      const gap: number | null | undefined = result.comparisons[0]?.difference.value;
      console.log(gap);
      // @ts-expect-error A verdict is one of four words.
      export const fair = result.verdict === "fair";
      // @ts-expect-error There is no such option.
      export const mistyped = () => audit([], { gruop: "sex" });`;
      const compilerOptions = {
        strict: true,
        skipLibCheck: false,
        types: [],
        target: "es2022",
        module,
        moduleResolution,
      };
      writeFileSync(join(project, "main.ts"), source);
      writeFileSync(join(project, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["main.ts"] }));
      run(project, join(ROOT, "node_modules/.bin/tsc"));
      expect(Number(run(project, process.execPath, "main.js"))).toBeCloseTo(GAP, 12);
    },
  );

  test("fairbound/core bundles for a browser, and runs with nothing of Node's", async () => {
    const { outputFiles, warnings } = await build({
      stdin: {
        contents: `import { audit } from "fairbound/core"; done(${AUDIT_CALL});`,
        resolveDir: project,
      },
      bundle: true,
      platform: "browser",
      write: false,
    });
    expect(warnings).toEqual([]);
    const result = await new Promise((done) => runInNewContext(outputFiles[0].text, { done }));
    expect(result.comparisons[0].difference.value).toBeCloseTo(GAP, 12);
  });
});

test("from a git URL, it builds itself, and the demo runs and writes a report", { timeout: 600_000 }, () => {
  const repository = join(folder, "repository");
  const files = run(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const file of files.filter((name) => name && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, file), join(repository, file));
  }
  const git = (...words) =>
    run(repository, "git", "-c", "user.name=Test", "-c", "user.email=test@example.com", ...words);
  git("init");
  git("add", ".");
  git("commit", "--no-gpg-sign", "--message", "Snapshot");
  expectDemo(projectWith("from-git", `git+${pathToFileURL(repository)}`));
});
