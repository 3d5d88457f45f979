import { expect, test } from "vitest";
import { audit, compare, subgroups, trend } from "../../src/index.js";
import { codesOf } from "../tables.js";

// The groups are alike. Nine true cases in ten have the low "risk" and the high "merit", and so has one other in ten.
const ROWS = ["a", "b"].flatMap((g) =>
  ["2025-01-15", "2025-02-15"].flatMap((day) =>
    [
      [0.2, 1, 9000],
      [0.2, 0, 1000],
      [0.8, 1, 1000],
      [0.8, 0, 9000],
    ].map(([risk, y, n]) => ({ g, day, risk, merit: 1 - risk, y, old: y, n })),
  ),
);
const ASKED = {
  group: "g",
  count: "n",
  label: "y",
  threshold: 0.5,
  metric: "selectionRate",
  tolerance: 0.05,
};

test.each([
  ["audit", audit, {}],
  ["compare", compare, { baseline: "old" }],
  ["trend", trend, { date: "day", every: "month" }],
  ["subgroups", subgroups, {}],
])("%s passes a reversed score only once its direction is stated", async (_, job, own) => {
  const answer = async (options) => {
    const result = await job(ROWS, { ...ASKED, ...own, ...options });
    return [result.gate ?? result.verdict, codesOf(result.caveats).includes("score-reversed")];
  };
  expect(await answer({ score: "merit" })).toEqual(["within", false]);
  expect(await answer({ score: "risk" })).toEqual(["undefined", true]);
  expect(await answer({ score: "risk", scoreDirection: "low" })).toEqual(["within", false]);
  expect(await answer({ score: "risk", scoreDirection: "high" })).toEqual(["within", true]);
});

test("of several models, the reversed one is named", async () => {
  const caveatsOf = async (models) => (await compare(ROWS, { ...ASKED, ...models })).caveats;
  const named = [{ code: "score-reversed", message: expect.stringContaining('"risk"') }];
  expect(await caveatsOf({ baseline: "old", prediction: "merit>0.4", score: ["risk"] })).toMatchObject(named);
  expect(await caveatsOf({ baselineScore: "risk", baselineThreshold: 0.5, score: "merit" })).toMatchObject(
    named,
  );
});
