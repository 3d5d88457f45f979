// Ordinary data that would pass a gate, or hide a gap, if read at face value.
import { describe, expect, test } from "vitest";
import { auditCounts, codesOf, confusionRows, gapIn, groupIn, near } from "../tables.js";

const EQUAL = confusionRows({ a: [4000, 1000, 1000, 4000], b: [4000, 1000, 1000, 4000] });

test("a model that is named as its own label does not pass", async () => {
  const judged = (label) => auditCounts(EQUAL, { label, criterion: "equalized-odds" });
  expect((await judged("label")).verdict).toBe("within");
  expect(await judged("said")).toMatchObject({
    verdict: "undefined",
    reason: `"said" is named as both the model's answer and the truth`,
  });
});

describe("rows skipped for a missing value", () => {
  const judged = (more, criterion, options) =>
    auditCounts([...EQUAL, more], { label: "label", criterion, ...options });

  test("a group that loses them all is named, and allows no pass unless it is under minGroup", async () => {
    const vanished = { group: "c", said: null, label: 1, n: 300 };
    const result = await judged(vanished, "equal-opportunity");
    expect(result).toMatchObject({
      verdict: "undefined",
      caveats: [{ code: "group-rows-skipped", message: expect.stringContaining("all for group c") }],
    });
    expect((await judged(vanished, "equal-opportunity", { minGroup: 500 })).verdict).toBe("within");
  });

  // Of b's 15,000 rows, 5,000 are selected; of a's 10,000, as many.
  test.each(["label", "outcome", "score", "labelProxy"])(
    "a missing %s costs rows only to the metrics that need it",
    async (key) => {
      const rows = [...EQUAL, { group: "b", said: 0, label: null, n: 5000 }];
      const result = await auditCounts(rows, {
        [key]: "label",
        reference: "a",
        criterion: "demographic-parity",
      });
      expect(gapIn(result, "selectionRate")).toMatchObject({
        difference: { value: near(1 / 3 - 1 / 2) },
        verdict: "exceeds",
      });
      expect(result.rows).toMatchObject({ used: 25_000, skipped: [] });
      expect(result.caveats).toEqual([
        { code: "group-rows-skipped", message: expect.stringContaining("33% for group b") },
      ]);
      const { metrics, confusion } = groupIn(result, "b");
      // The blanks are like b's other unselected rows, of which a fifth are positive.
      if (key === "label")
        expect([metrics.falsePositiveRate.value, confusion.tn]).toEqual([near(1000 / 9000), 4000]);
      if (key === "outcome") expect(metrics.meanOutcome.value).toEqual(near(6000 / 15_000));
    },
  );

  test("one model's missing decisions cost another model nothing", async () => {
    const rows = [...EQUAL.map((row) => ({ ...row, other: row.said })), { group: "b", said: 0, n: 5000 }];
    const result = await auditCounts(rows, { prediction: ["said", "other"], reference: "a" });
    expect(gapIn(result, "selectionRate", { model: "said" }).difference.value).toEqual(near(1 / 3 - 1 / 2));
    expect(gapIn(result, "selectionRate", { model: "other" }).difference.value).toBe(0);
  });

  test("a group with no label at all allows no pass on a definition that needs one", async () => {
    const result = await judged({ group: "c", said: 1, label: null, n: 300 }, "equal-opportunity");
    expect(result.verdict).toBe("inconclusive");
  });

  test("if one group is left, the error names the column", async () => {
    const rows = EQUAL.map((row) => (row.group === "b" ? { ...row, said: null } : row));
    await expect(auditCounts(rows, { label: "label" })).rejects.toThrow(
      /rows of "b" were skipped for lacking "said"/,
    );
  });
});

test("a column of only yes and blank is refused, until the yes is named", async () => {
  const rows = [
    ["a", "Yes", 50],
    ["a", "", 50],
    ["b", "Yes", 30],
    ["b", null, 70],
    ["b", "NA", 1],
  ].map(([group, said, n]) => ({ group, said, n }));
  await expect(auditCounts(rows)).rejects.toThrow(/only a yes or a blank.*--prediction "said=Yes"/);
  const result = await auditCounts(rows, { prediction: "said=Yes" });
  expect(gapIn(result, "selectionRate").difference.value).toBeCloseTo(-0.2, 12);
  expect(result.rows).toMatchObject({ read: 201, used: 200 });
  expect(codesOf(result.warnings)).toContain("blank-means-no");
});

describe("a stray word in the true column", () => {
  const worded = EQUAL.map((row) => ({ ...row, proxy: row.label ? "toxic" : "ok" }));
  const rows = [
    ...worded.map((row) => ({ ...row, truth: row.proxy, n: 50 })),
    ...worded.map((row) => ({ ...row, truth: "not checked" })),
  ];
  const asked = { labelProxy: "proxy=toxic", label: "truth=toxic" };

  test("is refused, unless it is listed as missing or named", async () => {
    await expect(auditCounts(rows, asked)).rejects.toThrow(
      /holds "not checked", which would count as a checked "no"/,
    );
    const basisWith = async (more) =>
      gapIn(await auditCounts(rows, { ...asked, ...more }), "truePositiveRate").proxy.basis;
    expect(await basisWith({ missing: "not checked" })).toBe("corrected");
    expect(await basisWith({ label: "truth!=ok,not checked" })).toBe("full");
  });

  test("is refused in a validation file too, with or without ids", async () => {
    const data = worded.map((row, id) => ({ ...row, id, n: 1 }));
    const validation = data.map((row) => ({ ...row, truth: row.id === 0 ? "toxic?" : row.proxy }));
    for (const id of [undefined, "id"])
      await expect(auditCounts(data, { ...asked, validation, id })).rejects.toThrow(/"toxic\?"/);
  });
});

test("a list may name a value that holds a comma", async () => {
  const rows = ["a", "b"].flatMap((group) =>
    ["Hired", "Rejected", "No, kept on file", "No"].map((said, index) => ({ group, said, n: 2 ** index })),
  );
  const result = await auditCounts(rows, { prediction: "said!=Rejected,No, kept on file" });
  expect(groupIn(result, "a").metrics.selectionRate.value).toEqual(near(9 / 15));
});
