import { expect, test } from "vitest";
import { bounded, estimated } from "../../src/fairness/estimate.js";
import { estimateText } from "../../src/report/compare/finding.js";
import { estimateWords, slopeText } from "../../src/report/trend/words.js";

test("a slope in the column's units has thousands separators", () => {
  expect(slopeText(estimated({ value: 2172.2, low: -1686, high: 12_647 }), "signed")).toBe(
    "+2,172 (−1,686 to +12,647)",
  );
});

test.each([estimateText, estimateWords])("bounds with no upper end read as a sentence", (textOf) => {
  expect(textOf(bounded({ low: 27, high: Infinity }), "ratio")).toBe("27.00 or more");
  expect(textOf(bounded({ low: 2, high: 3 }), "ratio")).toBe("somewhere from 2.00 to 3.00");
});
