// The files besides the data. Each awkward form is compared with the plain one.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { apply, audit, count, readSpec, thresholds } from "../../src/index.js";
import {
  COUNTS,
  CSV,
  countsIn,
  csvOf,
  gridOf,
  OPTIONS,
  ROWS,
  refusalOf,
  saved,
  warningIn,
  workbookOf,
} from "./tables.js";

const PROXY = { group: "region", prediction: "hired", labelProxy: "label" };
const asWindowsSaves = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
const asExcelSaves = (grid) =>
  Buffer.from(`Vérifié\r\n${csvOf(grid, { delimiter: ";", end: "\r\n" })}`, "latin1");

describe("a validation file", () => {
  const checked = ROWS.filter(({ id }) => id % 3 > 0).map((row) => ({
    ...row,
    truth: row.id % 7 > 0 ? row.label : 1 - row.label,
  }));
  const gaps = async (content, options, data = saved(CSV)) =>
    (await audit(data, { ...PROXY, ...options, validation: saved(content) })).comparisons;

  test.each([{}, { id: "id" }])("is read in any form under %j", async (options) => {
    const grid = gridOf(checked);
    const plain = await gaps(csvOf(grid), options);
    expect(await gaps(asExcelSaves(grid), options)).toEqual(plain);
    expect(await gaps(await workbookOf({ Sheet1: grid }), options)).toEqual(plain);
  });

  test("matches the id 101 with 101.0, on either side", async () => {
    const withPoints = (rows) => rows.map((row) => ({ ...row, id: `${row.id}.0` }));
    const [plain, options] = [csvOf(gridOf(checked)), { id: "id" }];
    const expected = await gaps(plain, options);
    expect(await gaps(csvOf(gridOf(withPoints(checked))), options)).toEqual(expected);
    expect(await gaps(plain, options, saved(csvOf(gridOf(withPoints(ROWS)))))).toEqual(expected);
    expect(await gaps(plain, options, withPoints(ROWS))).toEqual(expected);
  });

  test.each([{}, { id: "id" }])("has its malformed rows reported under %j", async (options) => {
    const validation = saved(`${csvOf(gridOf(checked))}footer\n`, "checked.csv");
    const result = await audit(saved(CSV), { ...PROXY, ...options, validation, skipBadRows: true });
    expect(warningIn(result, "malformed-rows")).toMatch(/checked\.csv", 1 malformed row/);
  });
});

test("a quality table is read in any form", async () => {
  const gaps = async (content) => (await audit(ROWS, { ...PROXY, quality: saved(content) })).comparisons;
  const plain = await gaps("class,precision,recall\nyes,0.9,0.85\n");
  expect(
    await gaps(
      asExcelSaves([
        ["Class", "Precision", "Recall"],
        ["Yes", "0,9", "85%"],
      ]),
    ),
  ).toEqual(plain);
  expect(await gaps("class,precision,recall\nyes,0.5,0.85\n")).not.toEqual(plain);
});

describe("a spec file", () => {
  const yaml = "# Hiring\ngroup: région\njoin: people.csv\n";

  test.each([
    yaml,
    asWindowsSaves(yaml),
    yaml.replaceAll("\n", "\r"),
    asWindowsSaves('{\n\t"group": "région",\n\t"join": "people.csv"\n}'),
  ])("%j is read, with paths beside it", async (text) => {
    const path = saved(text, "spec.yaml");
    expect(await readSpec(path)).toEqual({ group: "région", join: join(dirname(path), "people.csv") });
  });

  test.each([
    [Buffer.from(yaml, "latin1"), /not in UTF-8/],
    [Buffer.from(`\ufeff${yaml}`, "utf16le"), /not in UTF-8/],
    ["group: a\ngroup: b\n", /unique at line 2/],
    ["grop: a\n", /Did you mean "group"/],
    ["", /keys with values/],
  ])("is refused with its cause (%#)", async (content, cause) => {
    expect(await refusalOf(readSpec(saved(content, "spec.yaml")))).toMatch(cause);
  });
});

describe("a count file", () => {
  async function countFile() {
    const out = saved("", "counts.json");
    await count(ROWS, { ...OPTIONS, prediction: { column: "score", atLeast: 0.5 }, out });
    return readFileSync(out, "utf8");
  }
  const reversed = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;

  test("may be reformatted, and is still known for a copy", async () => {
    const text = await countFile();
    const reformatted = saved(asWindowsSaves(JSON.stringify(JSON.parse(text), reversed, 2)), "other.json");
    expect(countsIn(await audit(reformatted))).toEqual(COUNTS);
    expect(await refusalOf(audit([reformatted, saved(text, "counts.json")]))).toMatch(/is a copy of/);
    const another = saved(text.replace('"bytes":null', '"bytes":1'), "counts.json");
    expect((await audit([reformatted, another])).rows.used).toBe(84);
  });

  test.each([
    [(text) => text.slice(0, -20), /cut short/],
    [(text) => text.replace('"formatVersion":3', '"formatVersion":4'), /newer fairbound/],
    [(text) => text.replace('"rows":4', '"rows":-4'), /not as fairbound wrote it/],
    [(text) => text.replace('"operator":">="', '"operator":"=>"'), /not as fairbound wrote it/],
    [(text) => text.replace('"kind":"categories"', '"kind":"bands"'), /not as fairbound wrote it/],
  ])("is refused when it is damaged (%#)", async (damage, cause) => {
    expect(await refusalOf(audit(saved(damage(await countFile()), "counts.json")))).toMatch(cause);
  });
});

test("a rule file may be saved again by Windows, and other files are no rules", async () => {
  const [path, out] = [saved("", "rule.json"), saved("")];
  await thresholds(ROWS, { group: "region", score: "score", label: "hired", holdout: 0, out: path });
  const rule = saved(asWindowsSaves(readFileSync(path, "utf8")), "rule.json");
  // The score tells exactly the 4 + 5 + 6 + 2 rows that were hired.
  expect((await apply(ROWS, { rule, out })).selected).toBe(17);
  expect(await refusalOf(apply(ROWS, { rule: saved(CSV), out }))).toContain("no JSON file");
  expect(await refusalOf(apply(ROWS, { rule: saved("{}"), out }))).toContain("no threshold rule");
});
