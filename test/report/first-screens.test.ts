import { describe, expect, test } from "vitest";
import { audit, impact, thresholds } from "../../src/index.js";
import { auditCsv } from "../../src/report/audit/tidy.js";
import { say } from "../../src/report/blocks.js";
import { shown, wrapped } from "../../src/report/charts/look.js";
import { thresholdBlocks } from "../../src/report/commands/thresholds.js";
import { impactSummary } from "../../src/report/impact/page.js";
import { markdownOf } from "../../src/report/render/markdown.js";
import { textOf } from "../../src/report/render/text.js";
import { nameOf } from "../../src/spec/phrases.js";

const screenOf = (blocks) => textOf(blocks, { colour: false }).replace(/\s+/g, " ");

test("thresholds gives the threshold, and the share that it approves", async () => {
  // In each group, the 93 who repay score 0.9 and the other 7 score 0.1.
  const rows = ["female", "old town"].flatMap((g) => [
    { g, score: 0.9, repaid: 1, n: 930 },
    { g, score: 0.1, repaid: 0, n: 70 },
  ]);
  const options = {
    group: "g",
    score: "score",
    label: "repaid",
    count: "n",
    yesMeans: "approved",
    holdout: 0,
  };
  const result = await thresholds(rows, { ...options, criterion: "equal-opportunity" });
  expect(screenOf(thresholdBlocks(result))).toMatch(/With score ≥ 0\.\d+, 93\.0% would be approved\./);
});

describe("impact", () => {
  test("gives one account of unknown groups", async () => {
    const rows = [
      ...["female", "male"].flatMap((sex) =>
        ["x", "y"].flatMap((race) => [0, 1].map((hired) => ({ sex, race, hired, n: 50 }))),
      ),
      { sex: "", race: "x", hired: 1, n: 125 },
      { sex: "", race: "", hired: 1, n: 10 },
    ];
    const result = await impact(rows, { group: ["sex", "race"], prediction: "hired", count: "n" });
    expect(screenOf(impactSummary(result))).toContain(
      "10 skipped: 10 with no known group. Unknown, counting those: sex in 135 rows; race in 10 rows",
    );
  });

  test("rounds the median, and makes no name the noun of a sentence", async () => {
    const rows = [
      { g: "age>=60", score: 0.1, n: 300 },
      { g: "age>=60", score: 0.2, n: 100 },
      { g: "old town", score: 0.1, n: 100 },
      { g: "old town", score: 0.2, n: 300 },
    ];
    const screen = screenOf(impactSummary(await impact(rows, { group: "g", score: "score", count: "n" })));
    expect(screen).toMatch(/median, 0\.15?\. /);
    expect(screen).toContain(
      "In the age>=60 group, 25.0% scored above the median. The old town group had the highest rate, 75.0%.",
    );
    expect(screen).toContain("about 200 more people in the age>=60 group would have scored above the median");
  });

  test("names the commands that have --classes", async () => {
    const rows = ["red", "green", "blue"].flatMap((said) => ["a", "b"].map((g) => ({ g, said })));
    await expect(impact(rows, { group: "g", prediction: "said" })).rejects.toThrow(/audit.* or .*compare/);
  });
});

describe.each(["من 18 إلى 25 سنة", "18 تا 25 سال", "קבוצה B, 2"])("the name %s", (name) => {
  const whole = `\u2068${name}\u2069`;
  const sentence = `In the ${nameOf([name])} group, 12% were selected.`;

  test("is isolated whole, once, in every renderer", () => {
    for (const text of [
      textOf([say(sentence)], { colour: false }),
      markdownOf([say(sentence)]),
      shown(sentence),
      shown(shown(sentence)),
    ])
      expect(text.trim()).toBe(`In the ${whole} group, 12% were selected.`);
  });

  test("is isolated on each line that it is broken over", () => {
    const lines = wrapped(nameOf([name]), 7);
    expect(lines.length).toBeGreaterThan(1);
    for (const line of lines) expect(line).toMatch(/^\u2068[^\u2068\u2069]+\u2069$/);
  });

  test("stays as written in options and in data", async () => {
    const rows = [name, "other"].flatMap((g) => [0, 1].map((said) => ({ g, said, n: 50 })));
    const result = await audit(rows, { group: "g", prediction: "said", count: "n", reference: name });
    expect(result.comparisons[0].reference).toEqual([name]);
    expect(JSON.stringify(auditCsv(result))).not.toContain("\u2068");
  });
});

test("a direction mark from the data is shown as an escape, even inside a name", () => {
  expect(shown(nameOf(["שלום\u202e"]))).toBe("\u2068שלום\\u202e\u2069");
  expect(shown("a\u2068b")).toBe("a\\u2068b");
});
