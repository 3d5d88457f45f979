// The app shows a file before any column is named, so the table must be found by its shape alone.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { holdFile } from "../../src/reading/held-file.js";
import { tabsOf } from "../../src/reading/workbook.js";
import { csvOf, GRID, workbookOf } from "../sources/tables.js";
import { savedWorkbook } from "../sources/workbook-xml.js";

async function tableIn(content) {
  const { names, columns } = await holdFile("data", Buffer.from(content), {}, []);
  return [names, columns[0].codes.length];
}

const padded = (row) => GRID[0].map((_, at) => row[at] ?? "");
const FORMS = {
  commas: (grid) => csvOf(grid),
  semicolons: (grid) => csvOf(grid, { delimiter: ";" }),
  tabs: (grid) => csvOf(grid, { delimiter: "\t" }),
  "a spreadsheet's CSV": (grid) => csvOf(grid.map(padded)),
  "a workbook": (grid) => workbookOf({ People: grid }),
};

describe.each(Object.keys(FORMS))("in %s, the header is found under", (form) => {
  test.each([
    ["two plain lines", [["Hiring report"], ["Spring 2025"]]],
    ["two lines of two fields", [["Report", "Hiring"], ["Prepared by", "HR"], []]],
    ["lines with commas in them", [["Hiring, by region"], ["Printed March 3, 2025"]]],
    ["a title with a date at the far end", [["Hiring report", "", "", "", "", "2025-03-03"]]],
    ["a band over the columns", [["Person", "Person", "Result", "Result", "Result", "Result"]]],
  ])("%s", async (_, title) => {
    expect(await tableIn(await FORMS[form]([...title, ...GRID]))).toEqual([GRID[0], 42]);
  });
});

test.each([
  ["an index with no name", ",prompt,reply\n0,Why?,Because\n1,How?,So\n", ["", "prompt", "reply"]],
  ["a last column with no name", "g,y,\na,1,late\nb,0,early\na,0,late\nb,1,late\n", ["g", "y", ""]],
  ["years for names", "region,2023,2024\nnorth,1200,1300\nsouth,1100,1250\n", ["region", "2023", "2024"]],
  ["rows that repeat a value", "a,b,c,d\n1,1,1,0\n0,0,0,0\n1,2,3,4\n", ["a", "b", "c", "d"]],
])("a header with %s is no title", async (_, csv, names) => {
  expect(await tableIn(csv)).toEqual([names, csv.split("\n").length - 2]);
});

test("the largest visible sheet is taken for the table", async () => {
  const bytes = readFileSync(
    savedWorkbook({
      Notes: {
        rows: [
          ["Item", "Note"],
          ["Source", "HR"],
          ["Year", "2025"],
          ["Status", "Final"],
        ],
      },
      Old: { rows: [...GRID, ...GRID], state: "hidden" },
      People: { rows: GRID },
      Columns: { rows: GRID[0].map((name) => [name, "What it means"]) },
    }),
  );
  const tabs = await tabsOf("data", bytes);
  expect(tabs.filter(({ isLargest }) => isLargest)).toMatchObject([{ name: "People" }]);
  expect(await tableIn(bytes)).toEqual([GRID[0], 42]);
});
