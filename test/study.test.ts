// A slice of the coverage study. `npm run study` runs every world, 2,000 times.
import { join } from "node:path";
import { expect, test } from "vitest";
import { measure } from "../study/measure.mjs";
import { readRows, rowOf, saveRows } from "../study/results.mjs";
import { WORLDS } from "../study/worlds.mjs";
import { scratch } from "./run-cli.js";

const REPEATS = 200;
/** Three standard errors under 95%. The naive interval, below, shows that the slice can fail. */
const LEAST = 0.95 - 3 * Math.sqrt((0.95 * 0.05) / REPEATS);

test.each([
  "rare outcome, 0.2% and 1% of 500",
  "heavy weights on a rare outcome",
  "two selected rows expected that weigh 10",
  "two selected rows expected that weigh 10, 1,000 checked",
  "two errors expected that weigh 10, 185 checked",
  "10 lopsided strata, 300 rows a group",
  "truth at the end, 20,000 rows a group",
  "errors differ by group, 200 checked",
  "rare covariate, perfect proxy, 200 checked",
  "errors differ by group, 100 labels",
  "errors differ by group, a new model, 200 labels",
])("%s", async (name) => {
  const { ours, naive, falsePasses } = await measure(
    WORLDS.find((world) => world.name === name),
    REPEATS,
  );
  expect(ours.coverage).toBeGreaterThan(LEAST);
  expect(falsePasses).toBeLessThanOrEqual(0.05);
  if (naive && !name.includes("perfect")) expect(naive.coverage).toBeLessThan(0.5);
});

test.each([
  "clustered: 100 clusters that favour one group or the other",
  "clustered: label proxy, 16 clusters, 10% of rows checked",
  "inferred, checked: errors that depend on the decision, 600 checked",
  "inferred, stated: errors follow the decision, 450 rows",
  "paired: a retrained model, 2,000 rows a group",
  "paired: precision, 400 rows a group",
  "mean: a guessed group, prices, 1000 checked",
])("%s", async (title) => {
  const world = WORLDS.find(({ kind, name }) => `${kind}: ${name}` === title);
  const { ours, falsePasses } = await measure(world, REPEATS);
  expect(ours.coverage).toBeGreaterThan(LEAST);
  expect(falsePasses).toBeLessThanOrEqual(0.05);
});

test("every world can still be measured", async () => {
  for (const world of WORLDS) {
    const { ours, figures, undefined: share } = await measure(world, 1);
    expect(ours ?? figures ?? share, world.name).toBeDefined();
  }
});

test("a run of some worlds rewrites only their rows", () => {
  const path = join(scratch({}), "results.csv");
  const row = (kind, name, coverage) => rowOf({ kind, name, ours: { coverage, width: 0.1 } }, 100);
  saveRows(path, [row("exact", "a, b", 0.9), row("exact", "gone", 0.9), row("mean", "c", 0.9)], "");
  saveRows(path, [row("exact", "a, b", 0.95), row("exact", "new", 0.96)], "exact:");
  expect(readRows(path).map(({ name, coverage }) => [name, coverage])).toEqual([
    ["a, b", "0.950"],
    ["c", "0.900"],
    ["new", "0.960"],
  ]);
});
