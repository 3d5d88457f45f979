// The answer in the reader's words. The counts are ProPublica's published COMPAS tables (2016).
import { expect, test } from "vitest";
import { audit, formatAudit, impact } from "../../src/index.js";
import { auditSummary } from "../../src/report/audit/summary.js";
import { impactSummary } from "../../src/report/impact/page.js";
import { textOf } from "../../src/report/render/text.js";

const cells = (race, counts) =>
  counts.map((n, cell) => ({ race, flagged: cell >> 1, reoffended: cell & 1, n }));
const COMPAS = [...cells("Black", [990, 532, 805, 1369]), ...cells("White", [1139, 461, 349, 505])];
const ASKED = { group: "race", prediction: "flagged", label: "reoffended", count: "n" };
const WORDS = { yesMeans: "flagged", labelMeans: ["reoffended", "did not reoffend"] };
const flat = (text) => text.replace(/\s+/g, " ");

test.each([
  ["White", "The Black group was wrongly flagged 1.9 times as often as the White group", "+21.4"],
  ["Black", "The White group was wrongly flagged less often than the Black group", "−21.4"],
])("a gap is the group minus the reference, %s", async (reference, headline, gap) => {
  const text = flat(formatAudit(await audit(COMPAS, { ...ASKED, ...WORDS, reference })));
  // 805 of 1,795 against 349 of 1,488. At the lower rate, 421 of the 1,795 would be flagged: 384 fewer.
  expect(text).toContain(`${headline} Among those who did not reoffend, `);
  expect(text).toContain(`The gap is ${gap} points`);
  expect(text).toContain("about 380 fewer in the Black group");
  expect(text).toContain("False negative rate");
  expect(text).not.toContain("worse off");
});

test.each([
  ["bad", "Black"],
  ["good", "White"],
])("where a yes is %s, %s is worse off", async (yesIs, loser) => {
  expect(flat(formatAudit(await audit(COMPAS, { ...ASKED, ...WORDS, yesIs })))).toContain(
    `the ${loser} group would have been flagged. Since it is ${yesIs} to be flagged, that group is worse off.`,
  );
});

test("the first sentence names a stratum with its column", async () => {
  const rows = COMPAS.map((row) => ({ ...row, charge: "felony" }));
  const text = flat(formatAudit(await audit(rows, { ...ASKED, ...WORDS, given: "charge" })));
  expect(text).toContain("23.5% of the White group (charge=felony) were flagged, against 44.8% for Black");
});

test("--metric chooses what is shown", async () => {
  const text = textOf(auditSummary(await audit(COMPAS, { ...ASKED, metric: "accuracy" })), { colour: false });
  expect(text).toContain("Accuracy");
  expect(text).not.toContain("False positive rate");
});

test("with many groups the answer fits 40 lines, and still accounts for the rows", async () => {
  const rows = Array.from({ length: 90 }, (_, index) =>
    cells(`Group ${index}`, [500, 300, 200 + 9 * index, 400]),
  ).flat();
  const { label: _, ...selection } = ASKED;
  for (const blocks of [
    auditSummary(await audit(rows, ASKED)),
    impactSummary(await impact(rows, selection)),
  ]) {
    const text = textOf(blocks, { colour: false });
    expect(text.split("\n").length).toBeLessThanOrEqual(40);
    expect(text).toContain("none skipped");
    expect(textOf(blocks, { colour: false, full: true })).toContain("Group 89");
  }
});

const APPLICANTS = [
  { race: "A", applied: 1000, hired: 500 },
  { race: "B", applied: 800, hired: 240 },
  { race: "C", applied: 10, hired: 9 },
  { race: "D", applied: 12, hired: 1 },
];
const hiring = (options) =>
  impact(APPLICANTS, { group: "race", count: "applied", selected: "hired", ...options });
const fullText = (result) => flat(textOf(impactSummary(result), { colour: false, full: true }));

test("a hiring summary states what the city's rule asks for, with a blank for what is missing", async () => {
  const text = fullText(
    await hiring({
      excludeSmall: true,
      exclusionReason: "C=Ten people",
      system: "Sifter",
      auditDate: "2026-03-01",
    }),
  );
  // 30% over 50%. At 50%, 400 of B's 800 would be hired.
  expect(text).toMatch(/^The group with race=B was selected 0\.600 times as often as the group with race=A /);
  expect(text).toContain("about 160 more people in the group with race=B");
  expect(text).toContain("Tool Sifter Independent auditor ________");
  expect(text).toContain("Date of the bias audit 2026-03-01 Distribution date of the tool ________");
  expect(text).toContain("C 10 90.0% Ten people D 12 8.3% ________");
});

test("a reason with no category serves the others, and one for an included category is refused", async () => {
  const { tables } = await hiring({ excludeSmall: true, exclusionReason: ["c=Own", "n=12 is too few"] });
  expect(tables[0].categories.map(({ justification }) => justification)).toEqual([
    undefined,
    undefined,
    "Own",
    "n=12 is too few",
  ]);
  await expect(hiring({ exclusionReason: "B=Why" })).rejects.toThrow('names "B", which is not excluded');
});

test("a tiny benchmark is a caution beside the headline", async () => {
  expect((await hiring({})).caveats.map(({ code }) => code)).toEqual(["small-highest"]);
});
