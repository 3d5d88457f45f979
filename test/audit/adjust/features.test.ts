// With a control that is the same in every row, an adjusted gap is the raw one, whatever else the audit does.
import { expect, test } from "vitest";
import { audit, formatAudit } from "../../../src/core.js";
import { applicants } from "./applicants.js";

const ROWS = applicants(600).map((row) => ({
  ...row,
  same: 1,
  risk: row.credit / 5,
  guessedJob: row.id % 4 ? row.job : "clerk",
  paid: row.pay + row.credit,
}));
const DECIDED = { prediction: "refused", label: "defaulted" };

test.each([
  { ...DECIDED, metric: ["accuracy", "f2", "baseRate", "falseOmissionRate"], weight: "weight" },
  { ...DECIDED, group: ["group", "office"], intersect: true, metric: "selectionRate" },
  { ...DECIDED, model: "office", where: "credit<4", criterion: "equalized-odds" },
  { score: "risk", label: "defaulted", metric: ["calibration", "meanScorePositive"], scoreBands: 0.5 },
  { prediction: "guessedJob", label: "job", classes: true, metric: "accuracy" },
  { predicted: "pay", actual: "paid", cluster: "branch" },
])("%j", async (options) => {
  const result = await audit(ROWS, { group: "group", adjust: "same", ...options });
  expect(result.comparisons.length).toBeGreaterThan(1);
  for (const { difference, adjustment } of result.comparisons)
    expect(difference.value).toBeCloseTo(adjustment.raw.value, 6);
  expect(formatAudit(result)).not.toMatch(/NaN|Infinity|\[object/);
});
