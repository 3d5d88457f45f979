// Expected moments are written in ISO 8601, and read by JavaScript's own Date.
import { expect, test } from "vitest";
import { parseDate } from "../../src/reading/dates.js";

test.each([
  ["2025-03-04", "2025-03-04"],
  ["2025-03", "2025-03-01"],
  ["03/2025", "2025-03-01"],
  ["2025/3/4", "2025-03-04"],
  ["2025-03-04T10:30:00+02:00", "2025-03-04T08:30Z"],
  ["2025-03-04 10:30:00.25+02", "2025-03-04T08:30:00.250Z"],
  ["2025-03-04 10:30:00.000 UTC", "2025-03-04T10:30Z"],
  ["4-Mar-25", "2025-03-04"],
  ["04MAR2025", "2025-03-04"],
  ["March 4, 2025, 1:30 PM", "2025-03-04T13:30Z"],
  ["Mar 2025", "2025-03-01"],
  ["12:15 am", "1970-01-01T00:15Z"],
])("%s is the same in either order", (text, moment) => {
  expect(parseDate(text, "day-first")).toBe(Date.parse(moment));
  expect(parseDate(text, "month-first")).toBe(Date.parse(moment));
});

test("the order decides between day and month", () => {
  expect(parseDate("04.03.2025 9:05", "day-first")).toBe(Date.parse("2025-03-04T09:05Z"));
  expect(parseDate("04/03/25", "month-first")).toBe(Date.parse("2025-04-03"));
  expect(parseDate("13/03/2025", "month-first")).toBeNull();
});

test.each(["", "2025", "2025.03", "20250304", "2025-02-30", "25:00", "18-25", "May", "c123"])(
  "%j is no date",
  (text) => {
    expect(parseDate(text, "day-first")).toBeNull();
  },
);
