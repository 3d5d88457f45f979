import { expect, test } from "vitest";
import { columnsOf } from "../../src/report/render/text-width.js";

// By Unicode's East Asian Width property, with combining marks taking no column.
test.each([
  ["plain", 5],
  ["−2.6", 4],
  ["女性", 4],
  ["e\u0301", 1],
  ["🙂", 2],
])("%s takes %i columns", (text, columns) => {
  expect(columnsOf(text)).toBe(columns);
});
