// Each definition, on data built to meet it and data built to break it.
import { expect, test } from "vitest";
import { auditCounts, confusionRows } from "../tables.js";

const times = (counts) => counts.map((n) => n * 1000);
const pair = (a, b, more) => confusionRows({ a: times(a), b: times(b) }, more);
const BASE = [30, 10, 20, 40];

/** Positives and negatives at the score 0.2, then at 0.8. */
const scored = (a, b) =>
  Object.entries({ a, b }).flatMap(([group, counts]) =>
    times(counts).map((n, cell) => ({
      group,
      score: cell < 2 ? 0.2 : 0.8,
      said: cell >> 1,
      label: 1 - (cell % 2),
      n,
    })),
  );
const SCORES = [10, 40, 40, 10];
const jobs = (first, second) => [
  ...pair([8, 0, 2, 0], first, { job: "x" }),
  ...pair([2, 0, 8, 0], second, { job: "y" }),
];

const CASES = {
  "demographic-parity": [pair(BASE, [10, 10, 5, 25]), pair(BASE, [30, 20, 20, 30])],
  // The first meets it though the overall rates differ, and the second breaks it though they are equal.
  "conditional-statistical-parity": [
    jobs([32, 0, 8, 0], [2, 0, 8, 0]),
    jobs([5, 0, 5, 0], [5, 0, 5, 0]),
    { given: "job" },
  ],
  "equal-selection-parity": [pair(BASE, [30, 10, 60, 100]), pair(BASE, [15, 5, 10, 20])],
  "equalized-odds": [pair(BASE, [60, 10, 40, 40]), pair(BASE, [30, 20, 20, 30])],
  "equal-opportunity": [pair(BASE, [30, 20, 20, 30]), pair(BASE, [20, 10, 30, 40])],
  "predictive-equality": [pair(BASE, [20, 10, 30, 40]), pair(BASE, [30, 20, 20, 30])],
  "balance-positive": [
    scored(SCORES, [10, 20, 40, 30]),
    scored(SCORES, [20, 40, 30, 10]),
    { score: "score" },
  ],
  "balance-negative": [
    scored(SCORES, [20, 40, 30, 10]),
    scored(SCORES, [10, 20, 40, 30]),
    { score: "score" },
  ],
  "conditional-use-accuracy-equality": [pair(BASE, [60, 20, 20, 40]), pair(BASE, [30, 10, 40, 20])],
  "predictive-parity": [pair(BASE, [30, 10, 40, 20]), pair(BASE, [20, 20, 20, 40])],
  calibration: [scored(SCORES, [30, 120, 8, 2]), scored(SCORES, [20, 30, 40, 10]), { score: "score" }],
};

test.each(Object.entries(CASES))("%s", async (criterion, [meets, breaks, more]) => {
  const verdictOn = async (rows) => (await auditCounts(rows, { label: "label", criterion, ...more })).verdict;
  expect(await verdictOn(meets)).toBe("within");
  expect(await verdictOn(breaks)).toBe("exceeds");
  expect(await verdictOn(meets.map((row) => ({ ...row, n: row.n / 1000 })))).toBe("inconclusive");
});

test("through a label proxy, a definition is bounded or undefined, and never takes the naive verdict", async () => {
  const { criteria } = await auditCounts(scored(SCORES, SCORES), { labelProxy: "label", score: "score" });
  const verdicts = Object.fromEntries(criteria.map(({ name, verdict }) => [name, verdict]));
  expect(verdicts).toMatchObject({
    "demographic-parity": "within",
    "equalized-odds": "inconclusive",
    "predictive-parity": "inconclusive",
    calibration: "inconclusive",
    "balance-positive": "undefined",
    "balance-negative": "undefined",
  });
  expect(criteria.find(({ name }) => name === "balance-positive").reason).toContain("proxy");
});

test("a definition that the data cannot speak to is refused by name", async () => {
  await expect(auditCounts(pair(BASE, BASE), { criterion: "calibration" })).rejects.toThrow(
    /calibration needs --label.*--score/,
  );
});
