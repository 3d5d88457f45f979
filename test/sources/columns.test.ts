// Columns whose names repeat, or lie in the names of folders. Each expected value can be read off the test's files.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { audit, rebalance, standIns } from "../../src/index.js";
import { scratch } from "../run-cli.js";
import { parquetOf, refusalOf, runSql, saved, selectedIn, warningIn, workbookOf } from "./tables.js";

/**
 * Four rows written by pyarrow, then gzipped: g (a, a, b, b), y (1, 0, 1, 0), wait (duration[s]), at (timestamp in
 * America/New_York), utc (timestamp in UTC), nest (a struct of a list), wide (decimal256(50, 2)), G (p, q, q, q) and
 * y again (1, 1, 1, 0).
 */
const ARROW = gunzipSync(
  Buffer.from(
    "H4sIANQnMGsC/6VWy27aQBQdE8dYVRSpVQdhiUU2WGpeDglRqyqbMZhHAilGCQHUjQOWQwuEAMENiyy76ifkA6quu+gXdNF1l1WVT+nM9SuhQFpl5Ny5c+fc17kjlBIpJzDCSZxcxyJVBCzEEEIh+idyHJWGL05BUEwBF2aA767J80zHRRcwa5/piB5Yj3Gs4urfjo7kuYkOJ3fq9ZWj3z9mbj7SOHd8PSYuAvHg+LhZ4+OlX7soKgwaZ2bHwM8QXoqHopwVR4UYXLPTlbPzttEaOmrIGMafFz49ja27Uaht4XLYuGvcpR5dczDEIaZyBg5hobDHLvgo327BBTiGzbbZMbs09DJexSxPq2nGn2AeN9ffMskyQFnZibIiohSTbmQUw0tSXEASLRxTY6QeqctiPobZzEJoj8IESaaDRohheRd7Bdh+pC+fBtgXU5DQuA/+yc1HU2587PfQfCzjzAd/W5gLzgGbnAHceZyB83XkWv7C33GWRSRVELxtJ8Ky1whlFlx+c/STPy/OyOjRmfXp/Bj+Dz5vw1PiRn6IEVEW6YakWHSJlMtvTl477y56KyhsJUmKEKITZx0QYhPVIhlCLJKywKaqhBSZQoF5MAQ7Xe+ZOKdwkiQajWBTs9pgEffZed8mcKbrEPCQqqiMFAVCnIHxOIhHfNVkUC29piivwAae6XfuWctogVULXJmq5qCZ0ktFSYw9fE5zm7iPZ/7qjnFSbkP/qtef7fSfzgde0I+f/zAD+e0gnn6/ntNOZdyEi5TO+v3A6mFw3YZ+swEfahAE6gdWLhl+za8/5fRrTau/18xWhk6qI+UeX+rYPWsH0/lio1UTzWyRjEuKU5/l3jM9UznWbVVnT4UBU868GhPzAn5qVR2c09Ca5ZHmx3NEZliv7vdq29roqFPZqSbao0ZnALCul7+chyJzAT/Bo8g1zwzIU2Pxs2z3ll+/Pt0f1By8V2e+ALH88N4kMnBfY6MtunV7QVS1DHtt2nut204S1W0VRVd6Rv/i0hxuNHq9DaPfP7dXRmZ/0Drvrmzvbm5tbkk39Ld11odWBYRK9N+KP3NTFZtbCAAA",
    "base64",
  ),
);

const OPTIONS = { group: "g", prediction: "y" };

async function rewritten(input, name = "out.csv") {
  const out = join(scratch(), name);
  return { out, ...(await rebalance(input, { group: "g", to: "groups", out })) };
}

describe("a name that the header holds twice", () => {
  const grid = [
    ["g", "y", "y"],
    ["a", 1, 1],
    ["a", 0, 1],
    ["b", 1, 1],
    ["b", 0, 0],
  ];
  const csv = `${grid.join("\n")}\n`;

  test.each([
    ["CSV", () => csv],
    ["untidy CSV", () => csv.replace("\n", "\r\n").replaceAll(",", ", ")],
    [
      "JSON",
      () =>
        grid
          .slice(1)
          .map(([g, y, z]) => `{"g":"${g}","y":${y},"y":${z}}\n`)
          .join(""),
    ],
    ["a workbook", () => workbookOf({ data: grid })],
    ["Parquet", () => ARROW],
  ])("in %s, y is refused, y.0 is the first, and y.1 the second", async (_, content) => {
    const path = saved(await content());
    expect(await refusalOf(audit(path, OPTIONS))).toContain('Write "y.0" for the first, or "y.1"');
    const first = await audit(path, { ...OPTIONS, prediction: "y.0" });
    expect(selectedIn(first)).toEqual({ a: [2, 1], b: [2, 1] });
    const second = await audit(path, { ...OPTIONS, prediction: "y.1" });
    expect(selectedIn(second)).toEqual({ a: [2, 2], b: [2, 1] });
  });

  test("beside y.1, y is the first", async () => {
    expect(selectedIn(await audit(saved(csv), { ...OPTIONS, where: "y.1=1" }))).toEqual({
      a: [2, 1],
      b: [1, 1],
    });
  });

  test("equal columns are one, and both are written again", async () => {
    const path = saved("g,y,y\na,1,1\nb,0,0\n");
    const result = await audit(path, OPTIONS);
    expect(selectedIn(result)).toEqual({ a: [1, 1], b: [1, 0] });
    expect(JSON.stringify(await standIns(path, { group: "g" }))).not.toContain("y.1");
    expect(selectedIn(await audit(path, { ...OPTIONS, prediction: "y.1" })).a).toEqual([1, 1]);
    expect(readFileSync((await rewritten(path)).out, "utf8")).toBe("g,y,y,weight\na,1,1,1.0\nb,0,0,1.0\n");
  });

  test("a column that is really named y.1 keeps its name", async () => {
    const path = saved("g,y,y,y.1\na,0,1,0\nb,0,0,1\n");
    expect(selectedIn(await audit(path, { ...OPTIONS, prediction: "y.1" })).b).toEqual([1, 1]);
    expect(selectedIn(await audit(path, { ...OPTIONS, prediction: "y.2" })).a).toEqual([1, 1]);
  });
});

describe("Parquet", () => {
  test("G is not g, though DuckDB ignores case", async () => {
    expect(selectedIn(await audit(saved(ARROW), { group: "G", prediction: "y.0" }))).toEqual({
      p: [1, 1],
      q: [3, 1],
    });
    const { out } = await rewritten(saved(ARROW));
    expect(readFileSync(out, "utf8").split("\n")[0]).toBe("g,y,wait,at,utc,nest,wide,G,y,weight");
  });

  test("a duration that pandas wrote is named, with its unit", async () => {
    const path = saved("", "waits.parquet");
    const notes = JSON.stringify({ columns: [{ numpy_type: "object" }, { numpy_type: "timedelta64[ns]" }] });
    await runSql(
      `COPY (FROM (VALUES ('a', 5), ('b', 6)) AS t(g, wait)) TO '${path}' (KV_METADATA {pandas: '${notes}'})`,
    );
    expect(warningIn(await rewritten(path), "column-changed")).toMatch(/"wait".*durations.* ns/);
  });

  test("each column that a copy changes is named", async () => {
    const { out, warnings } = await rewritten(saved(ARROW), "out.parquet");
    expect(warnings.filter(({ code }) => code === "column-changed").map(({ message }) => message)).toEqual(
      [/"at".*in UTC/, /"utc".*in UTC/, /"wide".*50 digits/, /"G".*"G.1"/, /"y".*"y.1"/].map((pattern) =>
        expect.stringMatching(pattern),
      ),
    );
    expect(await runSql(`SELECT "G.1" FROM '${out}' LIMIT 1`)).toEqual([{ "G.1": "p" }]);
  });
});

describe("folders named year=2024", () => {
  const text = "g,y\na,1\n,\nb,0\n";
  const byYear = async (input) => selectedIn(await audit(input, { group: "year", prediction: "y" }));

  test.each([
    ["CSV", () => text],
    ["JSON", () => '{"g":"a","y":1}\n{"g":"b","y":0}\n'],
    ["Parquet", async () => readFileSync(await parquetOf("FROM (VALUES ('a', 1), ('b', 0)) AS t(g, y)"))],
  ])("give a column to %s", async (_, make) => {
    const content = await make();
    const folder = scratch({
      "year=2023/a.csv": content,
      "year=2024/a.csv": content,
      "year=2024/b.csv": content,
    });
    expect(await byYear(folder)).toEqual({ 2023: [2, 1], 2024: [4, 2] });
    const files = ["year=2023/a.csv", "year=2024/a.csv"].map((name) => join(folder, name));
    expect(await byYear(files)).toEqual({ 2023: [2, 1], 2024: [2, 1] });
  });

  test("are written by rebalance, with escapes and Hive's null read", async () => {
    const folder = scratch({
      "run=7/year=1/city=S%C3%A3o%20Paulo%2FSP/a.csv": text,
      "run=7/year=__HIVE_DEFAULT_PARTITION__/city=100%/a.csv": text,
    });
    expect(readFileSync((await rewritten(join(folder, "run=7"))).out, "utf8").split("\n")).toEqual([
      "g,y,year,city,weight",
      "a,1,1,São Paulo/SP,1.0",
      "b,0,1,São Paulo/SP,1.0",
      "a,1,,100%,1.0",
      "b,0,,100%,1.0",
      "",
    ]);
  });

  test("give way to a file's own column", async () => {
    const folder = scratch({ "year=2023/a.csv": "Year,y\n1999,1\n", "year=2024/a.csv": text });
    expect(await byYear(folder)).toEqual({ 1999: [1, 1], 2024: [2, 1] });
  });
});
