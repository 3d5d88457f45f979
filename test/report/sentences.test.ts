import { describe, expect, test } from "vitest";
import { bounded, estimated } from "../../src/fairness/estimate.js";
import { subgroups } from "../../src/index.js";
import { auditSummary } from "../../src/report/audit/summary.js";
import { command, FOLD, note, say, whatNext } from "../../src/report/blocks.js";
import { estimateText } from "../../src/report/change-words.js";
import { settlingStep } from "../../src/report/next-step.js";
import { textOf } from "../../src/report/render/text.js";
import { searchSummary } from "../../src/report/subgroups/summary.js";
import { slopeText } from "../../src/report/trend/series-text.js";
import { listOfNames, theGroup } from "../../src/spec/phrases.js";
import { auditCounts, confusionRows } from "../tables.js";

test("a slope in the column's units has thousands separators", () => {
  expect(slopeText(estimated({ value: 2172.2, low: -1686, high: 12_647 }), "signed")).toBe(
    "+2,172 (−1,686 to +12,647)",
  );
});

test("bounds with no upper end read as a sentence", () => {
  expect(estimateText(bounded({ low: 27, high: Infinity }), "ratio")).toBe("27.00 or more");
  expect(estimateText(bounded({ low: 2, high: 3 }), "ratio")).toBe("somewhere from 2.00 to 3.00");
});

test("a group named other is not called the other group", () => {
  expect(theGroup(["Other"], ["race"])).toBe("the group with race=Other");
});

test("names of several parts stay apart in a list", () => {
  expect(listOfNames(["a", "b", "c"], 8)).toBe("a, b and c");
  expect(listOfNames(["c", "b, f", "b, m", "c, f"], 3)).toBe("c; b, f; b, m; and 1 more");
});

test.each([
  [["female"], ["sex"], "the female group"],
  [["old town"], ["area"], "the old town group"],
  [["age>=60"], ["g"], "the age>=60 group"],
  [["b"], ["g"], "the group with g=b"],
  [["1"], ["race"], "the group with race=1"],
  [[">=60"], ["age"], "the group with age>=60"],
  [["25 to <45"], ["age"], "the group with age 25 to <45"],
  [["b"], ["group"], "group b"],
  [["1"], [], "group 1"],
  [["old town", "f"], ["area", "sex"], "the group with area=old town and sex=f"],
])("the group %j of %j is %s", (name, attribute, noun) => {
  expect(theGroup(name, attribute)).toBe(noun);
});

test("a crowded screen loses details before its next step", () => {
  const details = Array.from({ length: 30 }, (_, place) => say(`Detail ${place}.`));
  const steps = [whatNext("check some rows."), say("To pick them:"), command("fairbound plan rows.csv")];
  const screen = textOf([...details, ...steps, note("9 rows read."), FOLD], { colour: false });
  expect(screen.split("\n").length).toBeLessThanOrEqual(40);
  expect(screen).toContain(
    "Next: check some rows.\n\nTo pick them:\n  fairbound plan rows.csv\n\n9 rows read.",
  );
});

describe("a verdict's line", () => {
  const screenOf = (result) => textOf(auditSummary(result), { colour: false }).replace(/\s+/g, " ");
  // The groups have the same true positive rate, and precisions of 80% and 50%.
  const rows = confusionRows({ a: [4000, 1000, 1000, 4000], b: [4000, 4000, 1000, 1000] });

  test("does not blame every definition for one that fails", async () => {
    const criterion = ["equal-opportunity", "predictive-parity"];
    const result = await auditCounts(rows, { label: "label", criterion });
    expect(screenOf(result)).toContain("Equal opportunity or predictive parity: exceeds tolerance");
  });

  test("says why a search has none", async () => {
    const options = { group: "group", prediction: "said", label: "said", count: "n" };
    const result = await subgroups(rows, { ...options, criterion: "equalized-odds" });
    expect(textOf(searchSummary(result), { colour: false }).replace(/\s+/g, " ")).toContain(
      `That is because "said" is named as both the model's answer and the truth.`,
    );
  });
});

test("advice names a stratum with its column", () => {
  const leastKnown = { attribute: ["sex"], group: ["female"], stratum: ["0"] };
  const toSettle = { needs: [], obstacle: "too-few", leastKnown };
  expect(settlingStep(toSettle, { spec: { given: ["insured"] } })).toContain(
    "in the female group (insured=0).",
  );
});
