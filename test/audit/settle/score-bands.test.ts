import { join } from "node:path";
import { expect, test } from "vitest";
import { audit, count, formatAudit, plan } from "../../../src/index.js";
import { scratch } from "../../run-cli.js";

const ROWS = Array.from({ length: 400 }, (_, row) => ({
  g: row % 2 ? "a" : "b",
  case: row >> 1,
  score: row / 400,
  y: Number(row % 7 < row / 60),
}));
const ASKED = { group: "g", score: "score", label: "y", metric: "auc" };

test("an AUC that saved counts can only bound asks for the rows, and not for checking", async () => {
  const out = join(scratch(), "day.counts.json");
  await count(ROWS, { ...ASKED, scoreBands: [0.5], out });
  const result = await audit(out);
  expect(result.toSettle).toMatchObject({ needs: [], obstacle: "score-bands" });
  expect(formatAudit(result, "text")).not.toContain("check the truth");
});

test("AUC is not taken within cases", async () => {
  await expect(audit(ROWS, { ...ASKED, pair: "case" })).rejects.toThrow(
    /--pair cannot be used with --metric auc/,
  );
});

test("a plan for AUC says that its forecast is of the base rate", async () => {
  const { warnings } = await plan(ROWS, { ...ASKED, label: "truth", labelProxy: "y", targetWidth: 2 });
  expect(warnings.find(({ code }) => code === "forecast-of-other-gaps")?.message).toMatch(/base rate.* AUC/);
});
