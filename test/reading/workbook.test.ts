// Counts can be made by eye. Day numbers are from Microsoft's "Date systems in Excel": 5 July 2011 is day 40729,
// or day 39267 in the 1904 system.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { audit, impact, rebalance } from "../../src/index.js";
import { readWorkbook } from "../../src/reading/workbook.js";
import { scratch } from "../run-cli.js";
import { csvOf, refusalOf, saved, selectedIn, warningIn } from "../sources/tables.js";
import { savedWorkbook } from "../sources/workbook-xml.js";

const OPTIONS = { group: "g", prediction: "p" };
const grid = (text) => text.split(" / ").map((line) => line.split(",").map((cell) => cell || null));
const PLAIN = { rows: grid("g,p / a,1 / a,0 / b,0") };
const SELECTED = { a: [2, 1], b: [1, 0] };
const auditOf = (sheets, options = {}, settings = "") =>
  audit(savedWorkbook(sheets, settings), { ...OPTIONS, ...options });
const textOf = async (sheet, settings = "") =>
  (await readWorkbook("data.xlsx", readFileSync(savedWorkbook({ S: sheet }, settings)), {}, ["g"])).rows;
const error = (text) => ({ type: "e", xml: `<f>1/0</f><v>${text}</v>` });

describe("cells", () => {
  test.each([
    ["#DIV/0!", error("#DIV/0!")],
    ["#SPILL!", error("#SPILL!")],
    ["true", { type: "b", value: 1 }],
    [
      "rich text",
      { type: "inlineStr", xml: "<is><r><t>ri</t></r><r><rPr><b/></rPr><t>ch text</t></r></is>" },
    ],
    ["2", { xml: "<f>1+1</f><v>2</v>" }],
    ["", { type: "str", xml: '<f>""</f><v></v>' }],
    ["0.756", { value: 0.756, format: "0%" }],
    ["1234.567", { value: 1234.567, format: '"$"#,##0.00' }],
    ["12", { value: 12, format: '0 "days"' }],
    ["3", { value: 3, format: "#,##0.00\\ [$USD];[Red]\\-#,##0.00\\ [$USD]" }],
    ["4", { value: 4, format: "0\\ \\d;[Magenta]0" }],
    ["5", { value: 5, format: "0.00E+00" }],
    ["00007", { value: 7, format: "00000" }],
    ["7.5", { value: 7.5, format: "00000" }],
    ["1234567", { value: 1234567, format: "00000" }],
    ["012-34-5678", { value: 12345678, format: "000\\-00\\-0000" }],
    ["2011-07-05", { value: 40729, format: "d/m/yy" }],
    ["1900-01-01", { value: 1, format: "d/m/yy" }],
    ["2011-07-05 10:00:00", { value: 40729.41666666, format: "yyyy-mm-dd h:mm" }],
    ["13:30", { value: 0.5625, format: "h:mm" }],
    ["13:30", { value: 0.5625, format: "[$-en-US]h:mm AM/PM" }],
    ["10:00:00", { value: 0.41666666, format: "h:mm:ss" }],
    ["00:00:01.500", { value: 1.5 / 86400, format: "mm:ss.0" }],
    ["1452:00", { value: 60.5, format: "[h]:mm" }],
  ])("%s is read from %j", async (text, cell) => {
    expect((await textOf({ rows: [["g"], [cell]] }))[1]).toEqual([text]);
  });

  test.each(["1", "true"])(
    "dates count from 1904 where date1904 is %s, and times do not move",
    async (flag) => {
      const cells = [
        { value: 39267, format: "d/m/yy" },
        { value: 0.5625, format: "h:mm" },
      ];
      const rows = await textOf({ rows: [["g", "t"], cells] }, `<workbookPr date1904="${flag}"/>`);
      expect(rows[1]).toEqual(["2011-07-05", "13:30"]);
    },
  );

  test("error cells give what their text gives from CSV", async () => {
    const rows = grid("g,p / a,Yes / a,No / a,#N/A / b,Yes / b,#DIV/0! / #REF!,No");
    const cells = rows.map((row) => row.map((text) => (text.startsWith("#") ? error(text) : text)));
    const options = { group: "g", prediction: "p=Yes" };
    const fromCsv = await impact(saved(csvOf(rows)), options);
    expect(fromCsv.rows.skipped).not.toEqual([]);
    const result = await impact(savedWorkbook({ S: { rows: cells } }), options);
    expect([result.tables, result.rows]).toEqual([fromCsv.tables, fromCsv.rows]);
  });

  test("rebalance writes codes and times as the sheet shows them", async () => {
    const row = (group) => [group, { value: 7, format: "00000" }, { value: 0.5625, format: "h:mm" }];
    const out = join(scratch(), "out.csv");
    const path = savedWorkbook({ S: { rows: [["g", "id", "t"], row("a"), row("b")] } });
    await rebalance(path, { group: "g", to: "groups", out });
    expect(readFileSync(out, "utf8")).toMatch(/^g,id,t,weight\na,00007,13:30,1.*\nb,00007,13:30,1/);
  });
});

describe("formulas", () => {
  const sheet = (xml) => ({ S: { rows: [["g", "p", "q"], ...["a", "b"].map((g) => [g, { xml }, 1])] } });
  const ON_LOAD = '<calcPr fullCalcOnLoad="1"/>';

  test.each([
    ["no result", "<f>1</f><v></v>", ""],
    ["a stand-by 0", "<f>1</f><v>0</v>", ON_LOAD],
  ])("with %s, they are refused in a named column, and named in another", async (_, xml, settings) => {
    expect(await refusalOf(auditOf(sheet(xml), {}, settings))).toMatch(/"p".*never calculated.*B2/);
    const result = await auditOf(sheet(xml), { prediction: "q" }, settings);
    expect(warningIn(result, "formulas-not-calculated")).toContain('"p"');
  });

  test("a calculated 0 is a value", async () => {
    expect(selectedIn(await auditOf(sheet("<f>0</f><v>0</v>")))).toEqual({ a: [1, 0], b: [1, 0] });
  });
});

describe("merged cells", () => {
  test("an index as pandas writes it holds for each of its rows", async () => {
    const rows = grid("g,p,n / a,1,50 / ,0,10 / b,1,20 / ,0,35");
    const result = await auditOf({ S: { rows, merges: ["A2:A3", "A4:A5"] } }, { count: "n" });
    expect(selectedIn(result)).toEqual({ a: [60, 50], b: [55, 20] });
    expect(warningIn(result, "merged-cells")).toMatch(/"g", such as A2:A3/);
  });

  test.each([
    ["a title", "Hires, / , / g,p / a,1 / a,0 / b,0", ["A1:B2"]],
    ["a header of two levels", "g,Outcome, / ,p,y / a,1,1 / a,0,1 / b,0,1", ["A1:A2", "B1:C1"]],
    [
      "a header of two levels, named above",
      "g,p,More, / ,,x,y / a,1,1,1 / a,0,1,1 / b,0,1,1",
      ["A1:A2", "B1:B2", "C1:D1"],
    ],
    ["a wide header", "g,,p / a,,1 / a,,0 / b,,0", ["A1:B1", "A2:B2", "A3:B3", "A4:B4"]],
    ["a record two rows high", "g,p / a,1 / , / a,0 / b,0", ["A2:A3", "B2:B3"]],
    ["a value across columns", "g,y,p / a,1, / a,1,0 / b,0,", ["B2:C2", "B4:C4"]],
  ])("%s changes no count", async (_, text, merges) => {
    const result = await auditOf({ S: { rows: grid(text), merges } });
    expect(selectedIn(result)).toEqual(SELECTED);
    expect(result.rows.read).toBe(3);
  });

  test("a note across the table is no value of the other columns", async () => {
    const rows = await textOf({ rows: grid("g,p / a,1 / Source: HR,"), merges: ["A3:B3"] });
    expect(rows[2]).toEqual(["Source: HR", ""]);
  });
});

describe("sheets", () => {
  test("one whose column was renamed is not left out unasked, but a summary is", async () => {
    const November = { rows: grid("id,g,p / 1,a,1 / 2,a,0 / 3,b,0") };
    const sheets = { November, December: { rows: grid("id,g,decision / 4,a,1 / 5,b,0") } };
    expect(await refusalOf(auditOf(sheets))).toMatch(/"November" and "December".*--sheet/);
    expect(selectedIn(await auditOf(sheets, { sheet: "November" }))).toEqual(SELECTED);
    expect(selectedIn(await auditOf({ November, Summary: { rows: grid("g,rate / a,0.5") } }))).toEqual(
      SELECTED,
    );
  });

  test("a chart sheet is passed over, and refused by name", async () => {
    const sheets = { Chart: { chart: true }, Data: PLAIN, Other: { chart: true } };
    expect(selectedIn(await auditOf(sheets))).toEqual(SELECTED);
    expect(selectedIn(await auditOf(sheets, { sheet: "2" }))).toEqual(SELECTED);
    expect(await refusalOf(auditOf(sheets, { sheet: "Chart" }))).toMatch(/"Chart".*no sheet of cells/);
  });

  test.each(["hidden", "veryHidden"])("a %s sheet is read only by its name", async (state) => {
    const Old = { rows: grid("g,p / a,1 / b,1"), state };
    const result = await auditOf({ Old, New: PLAIN });
    expect(selectedIn(result)).toEqual(SELECTED);
    expect(warningIn(result, "sheet-chosen")).toContain('Not read: "Old" (hidden)');

    const sheets = { Old, New: { rows: grid("gender,p / a,1") } };
    expect(await refusalOf(auditOf(sheets))).toMatch(/"New" has no column "g".*"gender".*hidden sheet "Old"/);
    expect(await refusalOf(auditOf(sheets, { sheet: "1" }))).toContain("is hidden");
    expect((await auditOf(sheets, { sheet: "old" })).rows.read).toBe(2);
    expect(warningIn(await auditOf({ Old, New: PLAIN }, { sheet: "2" }), "sheet-chosen")).toContain('"New"');
  });

  test("hidden rows are read, and the result says so", async () => {
    const result = await auditOf({ S: { ...PLAIN, hiddenRows: [2, 3] } });
    expect(selectedIn(result)).toEqual(SELECTED);
    expect(warningIn(result, "hidden-rows")).toContain("2 hidden or filtered rows");
  });

  test("an empty sheet is called empty", async () => {
    expect(await refusalOf(auditOf({ S: { rows: [] } }))).toContain("is empty");
  });
});
