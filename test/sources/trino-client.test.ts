// What is expected of a client comes from Trino's "client REST API" document.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { runStatement } from "../../src/sources/trino/client.js";
import { openTrino } from "../../src/sources/trino/engine.js";
import { InputError } from "../../src/spec/input-error.js";
import { scratch } from "../run-cli.js";
import { startCli } from "../run-cli-async.js";
import { mockTrino, selfSigned } from "./mock-trino.js";

const columns = [{ name: "n", type: "bigint" }];
const status = (code, headers) => (response) => void response.writeHead(code, headers).end();
const hangUp = (response) => void response.destroy();

/** Answers with each step in turn, and then with the last for ever. A `nextUri` is given as its path. */
async function scripted(steps, control = {}, patienceMs = undefined) {
  const server = await mockTrino((_, response) => {
    const step = steps.length > 1 ? steps.shift() : steps[0];
    if (typeof step === "function") return step(response);
    return { ...step, nextUri: step.nextUri && new URL(step.nextUri, server.origin) };
  });
  return {
    run: () => runStatement({ origin: server.origin, headers: {}, patienceMs }, "SELECT 'é'", control),
    seen: () => server.requests.map(({ method, url }) => `${method} ${url}`),
    ...server,
  };
}

describe("the protocol", () => {
  test("every page is followed, whatever state it reports", async () => {
    const progress = [];
    const { run, seen, requests } = await scripted(
      [
        { nextUri: "/queued/1" },
        { nextUri: "/run/1?route=a", columns, data: [[1], [2]], stats: { progressPercentage: 50 } },
        { nextUri: "/run/2", stats: { state: "FINISHED", progressPercentage: 100 } },
        { data: [[3]], stats: { state: "FINISHED", progressPercentage: 100 } },
      ],
      { onProgress: (share) => progress.push(share) },
    );
    expect(await run()).toEqual({ columns, rows: [[1], [2], [3]] });
    expect(seen()).toEqual(["POST /v1/statement", "GET /queued/1", "GET /run/1?route=a", "GET /run/2"]);
    expect(requests[0].body).toBe("SELECT 'é'");
    expect(progress).toEqual([0, 0.5, 1, 1]);
  });

  test.each([429, 502, 503, 504])("status %i is tried again", async (code) => {
    const busy = status(code, { "Retry-After": "0" });
    const { run, seen } = await scripted([busy, { nextUri: "/1" }, busy, { columns, data: [[1]] }]);
    expect((await run()).rows).toEqual([[1]]);
    expect(seen()).toEqual(["POST /v1/statement", "POST /v1/statement", "GET /1", "GET /1"]);
  });

  test("a gateway that is busy for five seconds is waited for", async () => {
    const until = Date.now() + 5000;
    const { run } = await scripted([
      (response) => (Date.now() < until ? status(503)(response) : { columns, data: [[1]] }),
    ]);
    expect((await run()).rows).toEqual([[1]]);
  }, 20_000);

  test("an empty 200 is tried again, as in Trino's Python client", async () => {
    const { run, seen } = await scripted([
      status(200),
      { nextUri: "/1" },
      status(200),
      { columns, data: [[1]] },
    ]);
    expect((await run()).rows).toEqual([[1]]);
    expect(seen()).toEqual(["POST /v1/statement", "POST /v1/statement", "GET /1", "GET /1"]);
  });

  test("a dated Retry-After is kept, by the server's clock", async () => {
    const headers = { Date: "Wed, 21 Oct 2015 07:28:00 GMT", "Retry-After": "Wed, 21 Oct 2015 07:28:01 GMT" };
    const { run, seen } = await scripted([status(429, headers), { columns }]);
    const start = Date.now();
    await run();
    expect(Date.now() - start).toBeGreaterThan(990);
    expect(seen()).toHaveLength(2);
  });

  test("an abort ends a wait", async () => {
    const { run } = await scripted([status(503, { "Retry-After": "100" })], {
      signal: AbortSignal.timeout(200),
    });
    await expect(run()).rejects.toMatchObject({ name: "TimeoutError" });
  });

  test("a gateway's cookie is sent back, on later pages and statements", async () => {
    const server = await mockTrino(({ method }, response) => {
      if (server.requests.length === 1)
        response.setHeader("Set-Cookie", ["route=b; Path=/; HttpOnly", "old=1; Max-Age=0"]);
      return method === "POST" ? { nextUri: `${server.origin}/1` } : { columns, data: [] };
    });
    const source = await openTrino(`trino://ana@${server.host}/a/b/c`, {}, {});
    await source.tally({ keys: [{ kind: "text", column: "n" }] });
    const [first, ...later] = server.requests.map(({ headers }) => headers.cookie);
    expect(first).toBeUndefined();
    expect(later.length).toBeGreaterThan(2);
    expect(new Set(later)).toEqual(new Set(["route=b"]));
  });

  test("a nextUri on another host is named as the cause of a failure", async () => {
    const other = await mockTrino(() => ({ columns }));
    const { run } = await scripted([{ nextUri: `${other.origin}/1` }, status(404)]);
    await expect(run()).rejects.toThrow(`another host, ${other.origin},`);
    expect(other.requests).toEqual([]);
  });

  test("a page is asked for again after a dropped connection, and its rows count once", async () => {
    const halfSent = (response) =>
      void response.write('{"id":"query","data":[[2],', () => response.destroy());
    const { run } = await scripted([{ nextUri: "/1", columns, data: [[1]] }, halfSent, { data: [[2], [3]] }]);
    expect((await run()).rows).toEqual([[1], [2], [3]]);
  });

  test.each([
    ["an error", { error: { errorName: "NO_NODES", message: "line 1:8: Gone" } }, /\(NO_NODES\): Gone$/],
    ["an overflow", { error: { message: "Unable to cast 2.8E24 to bigint" } }, /Unable to cast/],
    ["a failed state", { stats: { state: "FAILED" } }, /without a result/],
    ["status 500", status(500), /HTTP status 500/],
    ["a gateway that stays busy", status(503), /HTTP status 503, and stayed busy/],
    ["a wait that is too long", status(429, { "Retry-After": "3600" }), /wait of 3600 seconds/],
    ["pages that stay empty", status(200), /an empty page/],
    ["a lost connection", hangUp, /Lost the connection, in mid-query/],
    ["a sign-in page", (response) => void response.end("<html>"), /does not answer as Trino does/],
    ["JSON that is no page", (response) => void response.end("{}"), /does not answer as Trino does/],
  ])("%s after some rows is an error, not a partial result", async (_, last, message) => {
    const { run } = await scripted([{ nextUri: "/1", columns, data: [[1]] }, last], {}, 500);
    const error = await run().catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });

  test("a statement whose connection drops is not sent twice", async () => {
    const { run, seen } = await scripted([hangUp]);
    await expect(run()).rejects.toThrow("Cannot reach Trino");
    expect(seen()).toEqual(["POST /v1/statement"]);
  });

  test("an abort while a page is awaited deletes the query", async () => {
    const stop = new AbortController();
    const { run, seen } = await scripted([{ nextUri: "/1" }, () => stop.abort()], { signal: stop.signal });
    await expect(run()).rejects.toMatchObject({ name: "AbortError" });
    expect(seen()).toEqual(["POST /v1/statement", "GET /1", "DELETE /1"]);
  });

  test("an abort before the first answer deletes the query once it has an address", async () => {
    const stop = new AbortController();
    const first = () => {
      stop.abort();
      return { nextUri: `${server.origin}/1` };
    };
    const server = await scripted([first], { signal: stop.signal });
    await expect(server.run()).rejects.toMatchObject({ name: "AbortError" });
    expect(server.seen()).toEqual(["POST /v1/statement", "DELETE /1"]);
  });

  test("neither a nextUri nor a redirect leads to another server", async () => {
    const other = await mockTrino(() => ({ columns }));
    const redirect = status(307, { Location: `${other.origin}/2` });
    const { run, seen } = await scripted([{ nextUri: `${other.origin}/1` }, redirect]);
    await expect(run()).rejects.toThrow("HTTP status 307");
    expect(seen()).toContain("GET /1");
    expect(other.requests).toEqual([]);
  });
});

describe("secrets and TLS", () => {
  const SECRET = "open-sesame";
  // RFC 7617: "ana:open-sesame" in base 64.
  const BASIC = "YW5hOm9wZW4tc2VzYW1l";
  const tls = selfSigned();
  const FLAGS = ["--group=sex", "--prediction=hired"];

  const hires = ({ body }) => ({
    columns: ["sex", "hired"].map((name) => ({ name, type: "varchar" })),
    data: body.includes("GROUP BY")
      ? [
          ["F", "1", 30],
          ["F", "0", 70],
          ["M", "1", 60],
          ["M", "0", 60],
        ]
      : [],
  });
  const trusting = () => ({ NODE_EXTRA_CA_CERTS: join(scratch({ "ca.pem": tls.cert }), "ca.pem") });

  test.each([
    ["TRINO_PASSWORD", `Basic ${BASIC}`],
    ["TRINO_TOKEN", `Bearer ${SECRET}`],
  ])("%s is sent over TLS, and is in no output", async (variable, authorization) => {
    const { host, requests } = await mockTrino(hires, tls);
    const [cwd, env] = [scratch(), { ...trusting(), [variable]: SECRET }];
    const run = (command, ...more) =>
      startCli([command, `trinos://ana@${host}/hr/people/hires`, ...FLAGS, ...more], { cwd, env }).ended;
    const audit = await run("audit", "--format=json", "--report=report.html", "--charts=.");
    const count = await run("count", "--out=day.counts.json");

    expect(JSON.parse(audit.stdout).comparisons[0].difference.value).toBeCloseTo(30 / 100 - 60 / 120, 12);
    expect(readdirSync(cwd).sort()).toEqual(["day.counts.json", "gaps.svg", "report.html"]);
    for (const { headers } of requests) {
      expect(headers).toMatchObject({ authorization, "x-trino-user": "ana", "x-trino-catalog": "hr" });
    }
    const written = readdirSync(cwd).map((name) => readFileSync(join(cwd, name), "utf8"));
    expect(JSON.stringify([audit, count, written])).not.toMatch(new RegExp(`${SECRET}|${BASIC}`));
  });

  test("a refusal names the variables, and not what the server repeats", async () => {
    const { host } = await mockTrino(
      ({ headers }, response) => void response.writeHead(401).end(headers.authorization),
    );
    const env = { TRINO_TOKEN: SECRET };
    expect(await startCli(["audit", `trino://${host}/a/b/c`, ...FLAGS], { env }).ended).toEqual({
      status: 2,
      stdout: "",
      stderr: `Trino at http://${host} answered with HTTP status 401. Check the user, and TRINO_PASSWORD or TRINO_TOKEN.\n`,
    });
  });

  test.each([
    ["an untrusted certificate", "trinos://ana@HOST/a/b/c", {}, "NODE_EXTRA_CA_CERTS"],
    ["a password in the address", `trinos://ana:${SECRET}@HOST/a/b/c`, {}, "Take the password out"],
    ["a token in the address", `trinos://ana@HOST/a/b/c?token=${SECRET}`, {}, "The only address"],
    ["a token with a line break", "trinos://HOST/a/b/c", { TRINO_TOKEN: `${SECRET}\nx` }, "line break"],
    ["a broken escape", "trinos://ana@HOST/a/b/%FF", {}, "%25"],
    ["a user that fits no header", "trinos://%E6%97%A5@HOST/a/b/c", {}, "ASCII"],
    ["no user", "trinos://HOST/a/b/c", {}, "Name the user"],
    ["no table", "trinos://ana@HOST/a/b", {}, "Name either a table"],
  ])("%s is refused before any request", async (_, address, more, message) => {
    const { host, requests } = await mockTrino(hires, tls);
    const env = { TRINO_PASSWORD: SECRET, ...more };
    const run = await startCli(["audit", address.replace("HOST", host), ...FLAGS], { env }).ended;
    expect(run).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
    expect(run.stderr).not.toContain(SECRET);
    expect(requests).toEqual([]);
  });

  test("without TLS, a secret goes to this machine only", async () => {
    const fetch = vi.spyOn(globalThis, "fetch").mockRejectedValue(new Error("No request is expected"));
    vi.stubEnv("TRINO_PASSWORD", SECRET);
    onTestFinished(() => {
      fetch.mockRestore();
      vi.unstubAllEnvs();
    });
    await expect(openTrino("trino://ana@warehouse.invalid/a/b/c", {}, {})).rejects.toThrow(
      "only sent over TLS",
    );
    expect(fetch).not.toHaveBeenCalled();
  });
});
