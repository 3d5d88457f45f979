import { expect, test } from "vitest";
import { bounded, estimated } from "../../src/fairness/estimate.js";
import { command, FOLD, note, say, whatNext } from "../../src/report/blocks.js";
import { estimateText } from "../../src/report/change-words.js";
import { textOf } from "../../src/report/render/text.js";
import { slopeText } from "../../src/report/trend/series-text.js";
import { listOfNames, theGroup } from "../../src/spec/phrases.js";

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
