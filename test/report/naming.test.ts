// How a report names its model, and what a yes is.
import { expect, test } from "vitest";
import { audit, impact } from "../../src/index.js";
import { pairsStory } from "../../src/report/audit/pairs.js";
import { auditSummary } from "../../src/report/audit/summary.js";
import { impactAnswer } from "../../src/report/impact/answer.js";
import { modelTitles } from "../../src/report/model-titles.js";
import { rowsOf } from "./findings.js";

test.each([
  [["first,second=full,partial"], ["the vote of first and second"]],
  [["verdict=full,partial"], ["verdict"]],
  [
    ["status=Hired", "score>=0,5", "Approved, final"],
    ["status=Hired", "score>=0,5", "Approved, final"],
  ],
  [
    ["verdict=a,b", "verdict=a,c"],
    ["verdict=a,b", "verdict=a,c"],
  ],
])("the models %j are titled %j", (prediction, titles) => {
  expect(modelTitles(prediction, { prediction })).toEqual(titles);
});

const ROWS = [
  ...rowsOf({ g: "east", size: 1000, yeses: 800 }),
  ...rowsOf({ g: "west", size: 1000, yeses: 400 }),
];
const NEGATED = { group: "g", prediction: "yes", count: "n", yesMeans: "not rejected" };

test("a headline with a negated word does not read as a denial", async () => {
  expect(auditSummary(await audit(ROWS, { ...NEGATED, reference: "east" }))[0].text).toBe(
    "The share not rejected is lower for the west group than for the east group",
  );
  expect(impactAnswer(await impact(ROWS, NEGATED))[0].text).toMatch(
    /^The share not rejected in the west group was 0\.50* times that in the east group$/,
  );
});

test("pairs that nobody checked are counted by the judge alone", async () => {
  const rows = Array.from({ length: 80 }, (_, row) => ({
    prompt: row >> 1,
    g: row % 2 ? "east" : "west",
    judge: Number(row % 4 === 1),
  }));
  const result = await audit(rows, { group: "g", predictionProxy: "judge", pair: "prompt" });
  expect(pairsStory(result.comparisons[0], result)).toMatch(/By the judge, (0|20) were/);
});
