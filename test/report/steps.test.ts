// A next step can be taken where it is given.

import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { spelledOnPage } from "../../src/app/controls/labels.js";
import { outputOf } from "../../src/cli/outcome.js";
import { audit, count, formatAudit } from "../../src/index.js";
import { auditSummary } from "../../src/report/audit/summary.js";
import { section } from "../../src/report/blocks.js";
import { REPRODUCE, withAdviceMoved } from "../../src/report/for-readers.js";
import { answerOf, rowsOf } from "./findings.js";

const ROWS = [
  { g: "west", size: 1000, yeses: 700 },
  { g: "east", size: 900, yeses: 200 },
].flatMap(rowsOf);
const ASKED = { group: "g", prediction: "yes", count: "n" };
const JUDGED = { group: "g", predictionProxy: "yes", count: "n", precision: "0.97..1", recall: "0.97..1" };
const textFor = (result) => answerOf(auditSummary(result)).text;

test("saved counts cannot be adjusted, so the step leads back to the rows", async () => {
  const out = join(mkdtempSync(join(tmpdir(), "fairbound-")), "counts.json");
  await count(ROWS, { ...ASKED, out });
  expect(textFor(await audit(out, {}))).toContain("Next: go back to the rows that these counts came from");
  expect(textFor(await audit(ROWS, ASKED))).toContain("Next: see whether other columns account for the gap");
});

test("a judge's bounds cannot be adjusted, and its rows are not called selected", async () => {
  const result = await audit(ROWS, JUDGED);
  expect(textFor(result)).toMatch(
    /^Cases in the east group were marked yes less often than in the west group/,
  );
  expect(textFor(result)).toContain("Next: check the truth for a sample of the rows");
  expect(formatAudit(result)).not.toMatch(/--adjust|selected/i);
});

test("in the app, a step names its control", async () => {
  const blocks = [...auditSummary(await audit(ROWS, ASKED)), ...section(REPRODUCE, [{ kind: "fold" }])];
  expect(answerOf(withAdviceMoved(blocks, spelledOnPage)).text).toContain("for the gap, with “Adjust for”.");
});

test("a caution on the screen is not repeated as a warning", async () => {
  const rows = ["west", "east"].flatMap((g) =>
    ["hired", "refused", "left"].map((said) => ({ g, said, n: 90 })),
  );
  const result = await audit(rows, { group: "g", prediction: "said=hired", count: "n" });
  const printed = (format) =>
    outputOf({ format, options: {}, style: {} }, result, () => auditSummary(result));
  const { output, notes } = await printed("text");
  expect([output.includes("count as no"), notes]).toEqual([true, []]);
  expect((await printed("json")).notes.join()).toContain("count as no");
});
