// Ctrl-C and progress. Nothing here is timed: the computation never ends, so only an interrupt can end its test.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { pacedMap } from "../../src/counts/query/control.js";
import { audit } from "../../src/index.js";
import { CLI, scratch } from "../run-cli.js";
import { mockTrino } from "../sources/mock-trino.js";
import { CSV, OPTIONS, ROWS, saved } from "../sources/tables.js";

/** On a terminal, the process computes for ever just when its draft is written and its temporary folder is in use. */
const ENDLESS = `
  process.stderr.isTTY = true;
  require("node:fs/promises").rename = () => { for (;;); };
  require("node:module").syncBuiltinESMExports();`;

function started(words, preload = "") {
  const folder = scratch();
  const child = spawn(process.execPath, ["--require", saved(preload, "preload.cjs"), CLI, ...words], {
    cwd: folder,
    env: { ...process.env, TMPDIR: folder },
  });
  onTestFinished(() => child.kill("SIGKILL"));
  const printed = { stdout: "", stderr: "" };
  for (const name of Object.keys(printed)) child[name].on("data", (text) => (printed[name] += text));
  return { child, folder, printed, status: once(child, "close").then(([status]) => status) };
}

test("in the middle of a computation, the seconds are shown, and Ctrl-C exits with 130 and leaves no file", async () => {
  const flags = "--group region --label label --out out.csv".split(" ");
  const { child, folder, printed, status } = started(["rebalance", saved(CSV), ...flags], ENDLESS);
  const isDrafted = () => readdirSync(folder).some((name) => name.endsWith(".partial"));
  await vi.waitUntil(isDrafted, { timeout: 60_000 });
  printed.stderr = "";
  await vi.waitUntil(() => /Working for \d+ s/.test(printed.stderr), { timeout: 60_000 });
  expect(readdirSync(folder)).toContainEqual(expect.stringMatching(/^fairbound-/));
  // npx passes on a signal that the terminal has sent already.
  for (let times = 0; times < 3; times++) await sleep(5, child.kill("SIGINT"));
  expect(await status).toBe(130);
  expect(readdirSync(folder)).toEqual([]);
  expect(printed.stdout).toBe("");
  expect(printed.stderr.endsWith("\r\u001b[2K")).toBe(true);
});

test("Ctrl-C ends a read from a pipe that stays silent, which Node would wait for", async () => {
  const path = join(scratch(), "pipe");
  execFileSync("mkfifo", [path]);
  const { child, folder, status } = started(["audit", path, "--group", "g", "--prediction", "p"]);
  const writer = await open(path, "w");
  onTestFinished(() => writer.close());
  child.kill("SIGINT");
  expect([130, "SIGINT"]).toContain((await status) ?? child.signalCode);
  expect(readdirSync(folder)).toEqual([]);
});

test("Ctrl-C waits for a slow cluster to say where its query can be cancelled", async () => {
  const server = await mockTrino((_, response) => {
    child.kill("SIGINT");
    setTimeout(() => response.end(JSON.stringify({ id: "query", nextUri: `${server.origin}/1` })), 800);
  });
  const address = `trino://ana@${server.host}/a/b/c`;
  const { child, printed, status } = started(["audit", address, "--group", "g", "--prediction", "p"]);
  expect([await status, printed]).toEqual([130, { stdout: "", stderr: "" }]);
  expect(server.requests.map(({ method, url }) => `${method} ${url}`)).toEqual([
    "POST /v1/statement",
    "DELETE /1",
  ]);
});

/** Each look at the clock finds it a second on, so that all work seems slow. */
function slowClock() {
  let now = 0;
  vi.spyOn(Date, "now").mockImplementation(() => (now += 1000));
}

test("a step that is made of several lists tells one share for them all", async () => {
  slowClock();
  const shares = [];
  const map = pacedMap({ onProgress: (share) => shares.push(share) });
  for (const index of [0, 1]) await map(["a", "b"], String, { index, of: 2 });
  expect(shares).toEqual([0, 0.25, 0.5, 0.75]);
});

test("the library tells the progress of slow statistics, and a signal stops them", async () => {
  slowClock();
  const stop = new AbortController();
  const onProgress = (share, stage) => stage === "statistics" && share > 0 && stop.abort();
  await expect(audit(ROWS, OPTIONS, { signal: stop.signal, onProgress })).rejects.toMatchObject({
    name: "AbortError",
  });
});
