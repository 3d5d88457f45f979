import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { rebalance } from "../../src/index.js";
import { scratch } from "../run-cli.js";
import { confusionRows, csvOf, expanded, shareOf, total, without } from "../tables.js";

// Base rates of 70/100, 10/50 and 7/30, and 87/180 in all.
const ROWS = without(
  expanded(confusionRows({ a: [70, 30, 0, 0], b: [10, 40, 0, 0], c: [7, 23, 0, 0] })),
  "said",
);

async function rebalanced(options) {
  const folder = scratch({ "in.csv": csvOf(ROWS) });
  const result = await rebalance(join(folder, "in.csv"), {
    group: "group",
    label: "label",
    out: join(folder, "out.csv"),
    ...options,
  });
  const [header, ...lines] = readFileSync(result.out, "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  return {
    result,
    header,
    rows: lines.map(([id, group, label, n = 1]) => ({ id, group, label: Number(label), n: Number(n) })),
  };
}
const baseRates = (rows) =>
  [..."abc"].map((group) =>
    shareOf(
      rows,
      (row) => row.label,
      (row) => row.group === group,
    ),
  );
const sizes = (rows) => [..."abc"].map((group) => total(rows, (row) => Number(row.group === group)));

test("reweighing makes the base rates equal, and leaves the rows as they were", async () => {
  const { rows, header, result } = await rebalanced({ column: "w" });
  for (const rate of baseRates(rows)) expect(rate).toBeCloseTo(87 / 180, 9);
  expect(header).toEqual(["id", "group", "label", "w"]);
  expect(without(rows, "n")).toEqual(ROWS);
  expect(result.effectiveRows).toBeCloseTo(180 ** 2 / total(rows, ({ n }) => n), 6);
});

test("the groups' or the classes' sizes can be evened out", async () => {
  for (const size of sizes((await rebalanced({ to: "groups" })).rows)) expect(size).toBeCloseTo(60, 9);
  expect(shareOf((await rebalanced({ to: "classes" })).rows, (row) => row.label)).toBeCloseTo(0.5, 9);
});

test("oversampling keeps every row, undersampling repeats none, and both follow the seed", async () => {
  const [more, fewer] = [
    (await rebalanced({ method: "oversample" })).rows,
    (await rebalanced({ method: "undersample" })).rows,
  ];
  expect(new Set(more.map(({ id }) => id)).size).toBe(180);
  expect(new Set(fewer.map(({ id }) => id)).size).toBe(fewer.length);
  for (const rate of [...baseRates(more), ...baseRates(fewer)]) expect(rate).toBeCloseTo(87 / 180, 1);
  expect((await rebalanced({ method: "undersample" })).rows).toEqual(fewer);
  expect((await rebalanced({ method: "undersample", seed: 2 })).rows).not.toEqual(fewer);
});

test("each group is told how many more rows a width needs", async () => {
  // By the normal approximation, a rate of 0.2 needs 0.16 × (2z / width)² rows.
  for (const [options, z] of [
    [{}, 1.96],
    [{ confidence: 0.99 }, 2.576],
  ]) {
    const { groups } = (await rebalanced({ targetWidth: 0.02, ...options })).result;
    expect((50 + groups[1].moreRows) / (0.16 * (100 * z) ** 2)).toBeCloseTo(1, 2);
  }
});
