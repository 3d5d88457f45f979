// What is on disk after a command has run, failed or been stopped.
import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  linkSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { apply, audit, count, impact, plan, rebalance, thresholds } from "../../src/index.js";
import { writeOutput } from "../../src/sources/files/output.js";
import { withSources } from "../../src/sources/open.js";
import { CLI, runCli, scratch } from "../run-cli.js";
import { CSV, OPTIONS, refusalOf, saved } from "./tables.js";

const NEVER = "inputs are never overwritten";
const [group, label] = ["region", "label"];
const RULE = {
  format: "fairbound-rule",
  formatVersion: 1,
  kind: "single",
  score: "score",
  attribute: [],
  thresholds: [{ group: [], threshold: 0.5 }],
};
const PROXY = { group, prediction: "hired", labelProxy: label };

describe("no output goes over an input", () => {
  test.each([
    ["audit --report", (path) => audit(path, { ...OPTIONS, report: path })],
    ["impact --report", (path) => impact(path, { group, prediction: "hired", report: path })],
    ["thresholds --out", (path) => thresholds(path, { group, label, score: "score", out: path })],
    ["plan --out", (path) => plan(path, { ...PROXY, id: "id", budget: 20, out: path })],
    ["count --out", (path) => count(path, { ...OPTIONS, out: path })],
    ["rebalance --out", (path) => rebalance(path, { group, label, out: path })],
    ["apply --out", (path) => apply(path, { rule: saved(JSON.stringify(RULE)), out: path })],
    ["a joined file", (path) => audit(saved(CSV), { ...OPTIONS, join: path, on: "id", report: path })],
    ["a validation file", (path) => audit(saved(CSV), { ...PROXY, validation: path, report: path })],
    ["a quality table", (path) => audit(saved(CSV), { ...PROXY, quality: path, report: path })],
    ["a file in a folder", (path) => rebalance(join(path, ".."), { group, label, out: path })],
  ])("%s", async (_, run) => {
    const path = saved(CSV);
    expect(await refusalOf(run(path))).toContain(NEVER);
    expect(readFileSync(path, "utf8")).toBe(CSV);
  });

  test.each([symlinkSync, linkSync])("under a second name, made by %o", async (link) => {
    const path = saved(CSV);
    link(path, `${path}.csv`);
    expect(await refusalOf(rebalance(path, { group, label, out: `${path}.csv` }))).toContain(NEVER);
  });

  test("the spec file", () => {
    const cwd = scratch({ "data.csv": CSV, "spec.json": JSON.stringify(OPTIONS) });
    expect(runCli("count data.csv --spec spec.json --out spec.json", { cwd }).stderr).toContain(NEVER);
    expect(JSON.parse(readFileSync(join(cwd, "spec.json"), "utf8"))).toEqual(OPTIONS);
  });
});

test("an untidy input is left as it was, with nothing new beside it", async () => {
  const bytes = Buffer.from(`Title\r\n${CSV}`, "latin1");
  const folder = scratch({ "data.csv": bytes });
  await rebalance(join(folder, "data.csv"), { group, label, out: join(folder, "out.csv") });
  expect(readFileSync(join(folder, "data.csv"))).toEqual(bytes);
  expect(readdirSync(folder)).toEqual(["data.csv", "out.csv"]);
});

test("a write that fails half way leaves the old file, and no part of the new", async () => {
  const folder = scratch({ "out.csv": "old" });
  const written = writeOutput(join(folder, "out.csv"), [], async (draft) => {
    writeFileSync(draft, "half");
    throw new Error("stopped");
  });
  await expect(written).rejects.toThrow("stopped");
  expect(readdirSync(folder)).toEqual(["out.csv"]);
  expect(readFileSync(join(folder, "out.csv"), "utf8")).toBe("old");
});

test("a place that cannot be written is an input error", async () => {
  expect(await refusalOf(writeOutput(join(saved(""), "out.csv"), [], "text"))).toMatch(
    /^Cannot write .* no folder/,
  );
  expect(await refusalOf(writeOutput(scratch(), [], "text"))).toContain("is a folder");
});

describe("an output inside an input folder", () => {
  test.each([
    ["rebalance --out", (folder) => rebalance(folder, { group, label, out: join(folder, "new/out.csv") })],
    ["count --out", (folder) => count(folder, { ...OPTIONS, out: join(folder, "counts.json") })],
    ["audit --report", (folder) => audit(folder, { ...OPTIONS, report: join(folder, "report.csv") })],
    [
      "a link to the folder",
      (folder) => {
        const link = join(scratch(), "link");
        symlinkSync(folder, link);
        return rebalance(folder, { group, label, out: join(link, "out.csv") });
      },
    ],
  ])("is refused for %s", async (_, run) => {
    const folder = scratch({ "data.csv": CSV });
    expect(await refusalOf(run(folder))).toContain("inside the input folder");
    expect(readdirSync(folder)).toEqual(["data.csv"]);
  });

  test("is written where no later run reads it", async () => {
    const folder = scratch({ "data.csv": CSV });
    await rebalance(folder, { group, label, out: join(folder, "_out/rows.csv") });
    await audit(folder, { ...OPTIONS, report: join(folder, "report.html"), charts: join(folder, "charts") });
    expect((await audit(folder, OPTIONS)).rows.read).toBe(42);
  });
});

test.each([0o600, 0o664, 0o444])("a file that is replaced keeps its mode, %i", async (mode) => {
  const out = saved("old");
  chmodSync(out, mode);
  await rebalance(saved(CSV), { group, label, out });
  expect(statSync(out).mode & 0o777).toBe(mode);
  expect(readFileSync(out, "utf8")).toContain("weight");
});

test("a ~ that the shell left alone is the home folder", () => {
  const [cwd, HOME] = [scratch(), scratch({ "data.csv": CSV })];
  const run = (out) =>
    runCli(`rebalance ~/data.csv --group region --label label --out=${out}`, {
      cwd,
      env: { ...process.env, HOME },
    });
  expect(run("~/w.csv").status).toBe(0);
  expect(readFileSync(join(HOME, "w.csv"), "utf8")).toContain("142,Zürich");
  expect([readdirSync(cwd), readdirSync(HOME)]).toEqual([[], ["data.csv", "w.csv"]]);
  expect(run("~/data.csv").stderr).toContain(NEVER);
});

test.each(["data.csv", "-"])("a missing TMPDIR is named, when reading %s", (name) => {
  const cwd = scratch({ "data.csv": CSV });
  const env = { ...process.env, TMPDIR: join(cwd, "gone") };
  const { status, stderr } = runCli(`audit ${name} --group region --prediction hired`, {
    cwd,
    env,
    input: CSV,
  });
  expect(status).toBe(2);
  expect(stderr).toMatch(/TMPDIR.*gone.*no such file or folder/);
});

test("20 calls at once, under one signal, raise no warning", async () => {
  const warned = vi.spyOn(process, "emitWarning");
  const [path, folder, { signal }] = [saved(`Title\n${CSV}`), scratch(), new AbortController()];
  const run = (_, index) => rebalance(path, { group, label, out: join(folder, `${index}.csv`) }, { signal });
  await Promise.all(Array.from({ length: 20 }, run));
  expect(readdirSync(folder)).toHaveLength(20);
  expect(warned).not.toHaveBeenCalled();
});

test("a finished call leaves no exit listener behind", async () => {
  const listeners = process.listenerCount("exit");
  await withSources({}, async (open) => {
    await open.sqlSource(saved(CSV), {}, []);
    expect(process.listenerCount("exit")).toBe(listeners + 1);
  });
  expect(process.listenerCount("exit")).toBe(listeners);
});

test("an abort stops a query that would never end", async () => {
  const stop = new AbortController();
  const running = withSources({ signal: stop.signal, onProgress: () => stop.abort() }, async (open) => {
    const { scanner } = await open.sqlSource(saved(CSV), {}, []);
    await scanner.engine.query("SELECT max(hash(i)) FROM range(1000000000000000) AS t(i)");
  });
  await expect(running).rejects.toMatchObject({ name: "AbortError" });
});

describe("the command line", () => {
  function started(words) {
    const temporary = scratch();
    const child = spawn(process.execPath, [CLI, ...words.split(" "), "--group", group], {
      cwd: temporary,
      env: { ...process.env, TMPDIR: temporary },
    });
    const errors = child.stderr.toArray();
    const ended = once(child, "close").then(async ([status]) => ({
      status,
      stderr: (await errors).join(""),
      left: readdirSync(temporary),
    }));
    return { child, temporary, ended };
  }

  test("Ctrl-C exits with 130 and leaves no file", async () => {
    const { child, temporary, ended } = started("rebalance - --label label --out out.csv");
    child.stdin.write(CSV);
    await vi.waitUntil(() => readdirSync(temporary, { recursive: true }).length > 1, { timeout: 60_000 });
    child.kill("SIGINT");
    expect(await ended).toEqual({ status: 130, stderr: "", left: [] });
  });

  test.each(["SIGINT", "SIGTERM"])("%s ends a long computation, and leaves no file", async (signal) => {
    const { child, temporary, ended } = started("audit - --prediction p --label y --score s");
    const row = (_, index) => `${index % 1000},${index % 3 > 0},${index % 7 > 2},${(index % 97) / 97}\n`;
    child.stdin.write(`region,p,y,s\n${Array.from({ length: 100_000 }, row).join("")}`);
    await vi.waitUntil(() => readdirSync(temporary).length > 0, { timeout: 60_000 });
    child.stdin.end();
    await vi.waitUntil(() => readdirSync(temporary).length === 0, { timeout: 60_000 });
    await new Promise((resolve) => setTimeout(resolve, 200));
    child.kill(signal);
    expect(await ended).toEqual({ status: 130, stderr: "", left: [] });
  });

  test("a refusal leaves no file", async () => {
    const { child, ended } = started("rebalance - --label label --out out.csv");
    child.stdin.end(`${CSV}footer\n`);
    expect(await ended).toMatchObject({ status: 2, left: [] });
  });

  test("a reader that closes the pipe, as head does, causes no error", async () => {
    const { child, ended } = started("audit - --prediction hired --format json");
    child.stdout.destroy();
    child.stdin.end(CSV);
    expect(await ended).toEqual({ status: 0, stderr: "", left: [] });
  });
});
