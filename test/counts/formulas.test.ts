// Clusters, probabilities, dates and numeric models, as each engine counts them.
import { createHash } from "node:crypto";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { buildCounts } from "../../src/counts/assemble/build.js";
import { productSum, totalOf } from "../../src/counts/tally.js";
import { audit, count } from "../../src/index.js";
import { gatherInput } from "../../src/tasks/shared/gather-input.js";
import { scratch } from "../run-cli.js";
import { refusalOf, saved, selectedIn } from "../sources/tables.js";
import { csvOf, groupIn, near } from "../tables.js";

const cellsOf = (table) => [...table.groups, table.ungrouped].flatMap(({ cells }) => cells);

async function countFile(rows, options) {
  const out = join(scratch(), "counts.json");
  await count(rows, { ...options, out });
  return out;
}

describe.each([
  ["memory", (rows) => rows],
  ["a file", (rows) => saved(csvOf(rows))],
  ["saved counts", countFile],
])("in %s", (engine, inputOf) => {
  const gathered = async (rows, options) =>
    (await gatherInput(await inputOf(rows, options), options, {})).gathered;
  const countsOf = async (rows, options) => buildCounts(await gathered(rows, options), options.intersect);
  const run = async (rows, options) => audit(await inputOf(rows, options), options);

  test("a cluster's bucket is the first byte of its id's MD5, and a blank id is skipped", async () => {
    const ids = ["h1", " h1\t", "7", "7.0", "Zoë", "", "NA"];
    const rows = ids.map((id, index) => ({ id, g: index % 2, p: 1 }));
    const {
      tables,
      clusters,
      rows: account,
    } = await countsOf(rows, { group: ["g"], prediction: ["p"], cluster: ["id"] });
    const expected = ["h1", "7", "Zoë"].map((id) => createHash("md5").update(id).digest()[0]);
    expect(new Set(cellsOf(tables[0]).map(({ bucket }) => bucket))).toEqual(new Set(expected));
    expect(clusters).toEqual({ columns: ["id"], count: 3, exact: engine !== "saved counts" });
    expect(account.skipped).toEqual([{ reason: "missing", column: "id", count: 2 }]);
  });

  const CHANCES = [
    [0.8, 0.15, "b"],
    [0.1, 0.9, ""],
    [0.2, 0.1, "Asian"],
    [null, 0.5, ""],
  ];
  const asked = { group: ["race"], prediction: ["p"], groupProbability: ["a=pa", "b=pb"] };
  const withChances = (write, more = {}) =>
    CHANCES.map(([pa, pb, race]) => ({ pa: pa && write(pa), pb: write(pb), race, p: 1, ...more }));

  test.each([
    ["fractions", String],
    ["bare percentages", (share) => Math.round(100 * share)],
    ["percentages", (share) => `${Math.round(100 * share)}%`],
  ])("probabilities as %s give the likeliest group, bands and sums", async (_, write) => {
    const { tables, rows } = await countsOf(withChances(write), asked);
    expect(tables[0].groups.map(({ name, rows: size }) => [...name, size])).toEqual([
      ["Asian", 0],
      ["a", 1],
      ["b", 1],
    ]);
    expect(tables[0].groups[1].cells[0].proxies[0]).toMatchObject({
      reading: "a",
      truth: "b",
      bands: [16, 3],
    });
    expect(rows).toMatchObject({ used: 4, unknown: [{ attribute: ["race"], count: 1 }] });
    const all = totalOf(cellsOf(tables[0]));
    expect(
      [
        [0, 0],
        [0, 1],
        [1, 2],
        [2, 2],
      ].map((pair) => productSum(all, ...pair)),
    ).toEqual([3, 1.1, 0.23, 0.8425].map((each) => near(each)));
  });

  test("weights enter the sums of probabilities", async () => {
    const all = totalOf(
      cellsOf((await countsOf(withChances(String, { w: 3 }), { ...asked, weight: "w" })).tables[0]),
    );
    expect([productSum(all, 1, 2), productSum(all, 1, 2, "squared")]).toEqual([near(0.69), near(2.07)]);
  });

  test.each([
    [-0.2, 0.5, "in 2 rows one is negative"],
    [0.7, 0.7, "in 2 rows they add up to well over 1"],
    ["high", 0.1, '"high" (2 rows)'],
  ])("the probabilities %s and %s are refused with their rows", async (pa, pb, message) => {
    const rows = [...withChances(String), ...Array(2).fill({ pa, pb, race: "", p: 0 })];
    expect(await refusalOf(countsOf(rows, asked))).toContain(message);
  });

  test("a numeric model's errors are summed", async () => {
    const rows = [
      ["a", 10, 7],
      ["a", 5, 9],
      ["a", 3, null],
      ["b", 1, 1],
    ].map(([g, said, was]) => ({ g, said, was }));
    const { metrics } = groupIn(await run(rows, { group: "g", predicted: "said", actual: "was" }), "a");
    expect(Object.values(metrics).map(({ value }) => value)).toEqual(
      [6, -0.5, 3.5, Math.sqrt(12.5)].map((each) => near(each)),
    );
  });

  test("a file in long form is one model for each value, never pooled", async () => {
    const rows = ["old", "new"].flatMap((m) =>
      ["a", "b"].map((g) => ({ m, g, p: Number(m === "new" || g === "a") })),
    );
    const { groups } = await run(rows, { group: "g", prediction: "p", model: "m" });
    expect(
      groups.map(({ model, group, size, metrics }) => [model, ...group, size, metrics.selectionRate.value]),
    ).toEqual([
      ["new", "a", 1, 1],
      ["new", "b", 1, 1],
      ["old", "a", 1, 1],
      ["old", "b", 1, 0],
    ]);
  });

  test("a condition makes two groups, and --merge joins values", async () => {
    const rows = [
      [70, "Black"],
      [60, "African-American"],
      [20, "White"],
    ].map(([age, race]) => ({ age, race, p: 1 }));
    expect(
      selectedIn(
        await run(rows, {
          group: ["age>=60", "race"],
          merge: "race=black,African-American",
          prediction: "p",
        }),
      ),
    ).toEqual({
      "age<60": [1, 1],
      "age>=60": [2, 2],
      Black: [2, 2],
      White: [1, 1],
    });
  });

  const dated = (days) => days.map((day, index) => ({ day, g: index % 2, p: 1 }));
  test.each([
    [["2025-09-30", "2025-10-01T00:30:00+02:00", "2025-10-13 23:59"]],
    [["30/09/2025", "01/10/2025 9:15 PM", "13/10/2025"]],
    [["9/30/25", "10/1/25", "10/13/25"]],
    [["30 Sep 2025", "01OCT2025:08:00:00", "20251013"]],
  ])("%j are dates in conditions and bands", async (days) => {
    const rows = dated(days);
    expect((await run(rows, { group: "g", prediction: "p", where: "day>=2025-10-01" })).rows.used).toBe(2);
    expect(
      selectedIn(await run(rows, { group: "day", bands: "day=2025-10", prediction: "day>2025-10-01" })),
    ).toEqual({ "<2025-10": [1, 0], ">=2025-10": [2, 1] });
    const { read } = await gathered(rows, { group: ["g"], prediction: ["p"], date: "day" });
    expect(read.cells.map(({ date }) => date).sort()).toEqual(["2025-09-30", "2025-10-01", "2025-10-13"]);
  });

  test("dates that could be in either order, or are none, are refused", async () => {
    const options = { group: "g", prediction: "day>=2025-03-01" };
    const rows = dated(["03/02/2025", "01/04/2025"]);
    expect(await refusalOf(run(rows, options))).toContain("--date-order day-first");
    const told = await audit(
      await inputOf(rows, { ...options, dateOrder: "day-first" }),
      engine === "saved counts" ? {} : { ...options, dateOrder: "day-first" },
    );
    expect(selectedIn(told)).toEqual({ 0: [1, 0], 1: [1, 1] });
    expect(await refusalOf(run(dated(["13/02/2025", "02/13/2025"]), options))).toContain("mixes");
    expect(await refusalOf(run(dated(["2025-02-30", "soon"]), options))).toContain(
      '"2025-02-30" and "soon" (2 rows)',
    );
  });
});

test("many clusters are estimated to within three standard errors, of 1/16 each", async () => {
  const rows = Array.from({ length: 40_000 }, (_, index) => ({ g: index % 2, p: 1, h: index >> 1 }));
  const { clusters } = buildCounts(
    (await gatherInput(rows, { group: ["g"], prediction: ["p"], cluster: ["h"] }, {})).gathered,
  );
  expect(clusters.exact).toBe(false);
  expect(Math.abs(clusters.count / 20_000 - 1)).toBeLessThan(3 / 16);
});

test("an id that repeats is the cluster, unless it repeats only across models or outside --where", async () => {
  const rows = ["x", "y"].flatMap((m) => ["a", "b"].map((g) => ({ m, g, id: g, p: 1 })));
  for (const input of [rows, saved(csvOf(rows))]) {
    const clustersWith = async (more) =>
      (await audit(input, { group: "g", prediction: "p", id: "id", ...more })).clusters;
    expect(await clustersWith({})).toMatchObject({ columns: ["id"], count: 2 });
    expect([await clustersWith({ model: "m" }), await clustersWith({ where: "m=x" })]).toEqual([null, null]);
  }
});
