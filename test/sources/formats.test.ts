// Expected counts are those from which `tables.ts` builds its rows, or can be counted by eye in the test.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { audit } from "../../src/index.js";
import { runCli, scratch } from "../run-cli.js";
import { FORMS } from "./forms.js";
import {
  auditOf,
  COUNTS,
  CSV,
  countsIn,
  csvOf,
  GRID,
  gridOf,
  jsonLinesOf,
  OPTIONS,
  parquetOf,
  ROWS,
  refusalOf,
  saved,
  selectedIn,
  warningIn,
  workbookOf,
} from "./tables.js";

const BY_SCORE = { ...OPTIONS, prediction: "score>=0.5" };

test.each(Object.keys(FORMS))("a table saved with %s gives its counts", async (name) => {
  const [input, options] = await FORMS[name]();
  const result = await audit(input, { ...BY_SCORE, ...options });
  expect(countsIn(result)).toEqual(COUNTS);
  expect(result.rows).toEqual({ read: 42, used: 42, skipped: [], unknown: [] });
});

test.each([
  ["CSV", () => CSV],
  ["gzip", () => gzipSync(CSV)],
  ["JSON Lines", () => jsonLinesOf(ROWS)],
  ["Parquet", async () => readFileSync(await parquetOf())],
])("%s on standard input is read again for each pass", async (_, content) => {
  // The percentile takes passes of its own. 25 of the 42 scores are under 0.5, and 60% of 42 is 25.2.
  const line = "audit - --group region --prediction score>=p60 --label label --format json";
  const { stdout } = runCli(line, { input: await content() });
  expect(countsIn(JSON.parse(stdout))).toEqual(COUNTS);
});

describe("Parquet", () => {
  test("booleans, decimals and nulls keep their meaning", async () => {
    const path = await parquetOf(
      "SELECT region, label::BOOLEAN AS label, score::DECIMAL(4, 2) AS score FROM people " +
        "UNION ALL VALUES ('Genève', NULL, 0.9), ('Genève', true, NULL)",
    );
    const result = await audit(path, BY_SCORE);
    expect(countsIn(result)).toEqual(COUNTS);
    expect(result.rows.skipped).toEqual([{ reason: "missing", column: "score", count: 1 }]);
  });

  test.each(["FLOAT", "DOUBLE"])("a %s 0.7 is at least 0.7, and NaN is missing", async (type) => {
    const path = await parquetOf(
      `SELECT g, s::${type} AS s FROM (VALUES ('a', '0.7'), ('a', 'NaN'), ('b', '-NaN'), ('b', '0.69')) AS t(g, s)`,
    );
    const result = await audit(path, { group: "g", prediction: "s>=0.7" });
    expect(selectedIn(result)).toEqual({ a: [1, 1], b: [1, 0] });
    expect(result.rows.skipped).toEqual([{ reason: "missing", column: "s", count: 2 }]);
  });

  test("files that give a column different types are one table", async () => {
    const first = await parquetOf("SELECT region, hired::BOOLEAN AS hired, label FROM people WHERE id < 120");
    const second = await parquetOf(
      "SELECT label::DOUBLE AS label, hired, region FROM people WHERE id >= 120",
    );
    expect(countsIn(await audit([first, second], OPTIONS))).toEqual(COUNTS);
  });
});

describe("JSON", () => {
  test("a key that a row lacks is missing, and keys are case-sensitive", async () => {
    const rows = [{ g: "a", y: true }, { y: false, g: "b", G: "other" }, { g: "b" }, { g: "b", y: null }];
    const result = await audit(saved(jsonLinesOf(rows), "data.jsonl"), { group: "g", prediction: "y" });
    expect(selectedIn(result)).toEqual({ a: [1, 1], b: [1, 0] });
    expect(result.rows.skipped).toEqual([{ reason: "missing", column: "y", count: 2 }]);
  });

  test("a broken line is refused, or counted with --skip-bad-rows", async () => {
    const path = saved(`${jsonLinesOf(ROWS)}{"region": "Gen\n[1]\n`, "data.jsonl");
    expect(await refusalOf(audit(path, OPTIONS))).toMatch(/data\.jsonl.*entry 43\b.*--skip-bad-rows/);
    const result = await audit(path, { ...OPTIONS, skipBadRows: true });
    expect(countsIn(result)).toEqual(COUNTS);
    expect(result.rows.skipped).toEqual([{ reason: "malformed", column: null, count: 2 }]);
  });
});

describe("workbooks", () => {
  const twoYears = async () => saved(await workbookOf({ Old: GRID.slice(0, 31), New: GRID }), "data.xlsx");

  test("--sheet chooses by name or by number", async () => {
    const path = await twoYears();
    expect((await audit(path, { ...OPTIONS, sheet: "old" })).rows.read).toBe(30);
    expect((await audit(path, { ...OPTIONS, sheet: "2" })).rows.read).toBe(42);
  });

  test("two sheets that fit, or an unknown one, are refused by name", async () => {
    const path = await twoYears();
    expect(await refusalOf(audit(path, OPTIONS))).toMatch(/"Old" and "New".*--sheet/);
    expect(await refusalOf(audit(path, { ...OPTIONS, sheet: "3" }))).toMatch(/no sheet "3".*"Old" and "New"/);
  });
});

test("--decimal comma changes text, and no true number", async () => {
  const rows = [
    { g: "a", s: 1.234 },
    { g: "b", s: "1.234" },
    { g: "c", s: "0,5" },
  ];
  const inputs = [
    rows,
    saved(jsonLinesOf(rows), "d.jsonl"),
    saved(await workbookOf({ S: gridOf(rows) }), "d.xlsx"),
  ];
  for (const input of inputs) {
    const result = await audit(input, { group: "g", prediction: "s>2", decimal: "comma" });
    expect(selectedIn(result)).toEqual({ a: [1, 0], b: [1, 1], c: [1, 0] });
  }
});

describe("encodings", () => {
  const options = { group: "g", prediction: "y", label: undefined };

  test("a file that is not UTF-8 gets a warning that names what it was read as", async () => {
    const result = await auditOf(Buffer.from(`\ufeff${CSV}`, "utf16le"));
    expect(warningIn(result, "encoding")).toMatch(/read as UTF-16LE.*--encoding/);
  });

  test.each(["the manager of the team", "the manager’s team"])(
    "UTF-8 is never taken for another: %s",
    async (name) => {
      const prose = "and then there was the thing that they had to do for the others";
      const result = await auditOf(`Title\ng,y,note\n${name},1,${prose}\r\nb,0,${prose}\n`, options);
      expect(Object.keys(selectedIn(result))).toContain(name);
      expect(warningIn(result, "encoding")).toBeUndefined();
    },
  );

  test("--encoding decides what a byte means", async () => {
    // By the code pages' tables, 0x80 and 0xE9 are € and é in 1252, and Ђ and й in 1251.
    const bytes = Buffer.from("g,y\n\x80,1\n\xe9,0\n", "latin1");
    const read = async (encoding) => selectedIn(await auditOf(bytes, { ...options, encoding }));
    expect(await read("windows-1252")).toEqual({ "€": [1, 1], é: [1, 0] });
    expect(await read("windows-1251")).toEqual({ Ђ: [1, 1], й: [1, 0] });
    expect(await refusalOf(read("klingon"))).toMatch(/"klingon".*--encoding utf-8/);
  });

  test("rows in two encodings are refused, unless one is named", async () => {
    const lost = Buffer.from("\xe9,1\n\xe8,0\n", "latin1");
    const bytes = Buffer.concat([Buffer.from(`g,y\n${"Zürich über München,1\n".repeat(30)}`), lost]);
    expect(await refusalOf(auditOf(bytes, options))).toMatch(/fits no one encoding.*--encoding/);
    const named = await auditOf(bytes, { ...options, encoding: "utf-8" });
    expect(warningIn(named, "encoding")).toContain("could not be read");
  });

  test("an accent far into a Windows-1252 file is read", async () => {
    const text = `g,y\n${"Bern,1\n".repeat(20_000)}${"Genève et la région de la côte,0\n".repeat(3000)}`;
    const result = await auditOf(Buffer.from(text, "latin1"), options);
    expect(selectedIn(result)).toEqual({
      Bern: [20_000, 20_000],
      "Genève et la région de la côte": [3000, 0],
    });
  });

  test("UTF-16 with no byte-order mark is read once it is named", async () => {
    const bytes = Buffer.from("g,y\na,1\nb,0\n", "utf16le");
    expect(await refusalOf(auditOf(bytes, options))).toContain("--encoding utf-16le");
    expect((await auditOf(bytes, { ...options, encoding: "utf-16le" })).rows.used).toBe(2);
  });
});

describe("several files", () => {
  test("a column that one file lacks is blank there, with a warning", async () => {
    const folder = scratch({ "a.csv": CSV, "b.csv": "REGION,hired\nBern,1\n", "notes.md": "Hello" });
    const result = await audit(folder, OPTIONS);
    expect(result.values.find(({ column }) => column === "label").missing).toEqual([{ value: "", rows: 1 }]);
    expect(warningIn(result, "column-may-be-renamed")).toMatch(/"label" in ".*b\.csv"/);
    expect(warningIn(result, "files-not-read")).toContain("notes.md");
  });

  test.each(["december.xls", "december.txt", "december.csv.zip"])(
    "%s in a folder is refused",
    async (name) => {
      const files = { "november.csv": CSV, "README.txt": "Hello" };
      expect((await audit(scratch(files), OPTIONS)).rows.read).toBe(42);
      expect(await refusalOf(audit(scratch({ ...files, [name]: CSV }), OPTIONS))).toContain(
        `${name}" may hold rows`,
      );
    },
  );

  test("a file that is named twice is refused", async () => {
    const folder = scratch({ "a.csv": CSV });
    expect(await refusalOf(audit([folder, join(folder, "a.csv")], OPTIONS))).toContain("named twice");
  });

  test("files that were pasted together are refused for their second header", async () => {
    const options = { prediction: "hired=1", label: "label=1" };
    expect(await refusalOf(auditOf(CSV + CSV, options))).toMatch(/own names are in 1 row.*pasted together/);
  });
});

test.each([
  ["a file that is not there", () => join(scratch(), "no.csv"), /no such file/],
  ["a folder with no data", () => scratch({ "a.md": "" }), /holds no \.csv/],
  ["half a gzip file", () => saved(gzipSync(CSV).subarray(0, 100), "a.gz"), /cut short/],
  ["half a Parquet file", async () => saved(readFileSync(await parquetOf()).subarray(0, 300)), /cut short/],
  ["a zip archive", () => saved(zipSync({ "a.csv": Buffer.from(CSV) }), "a.zip"), /zip archive.*Unpack/],
  ["a PDF", () => saved('%PDF-1.7\n"open,\n1,2\n', "a.csv"), /This is a PDF, not a table\. Export/],
  ["a PNG", () => saved(Buffer.from("89504e470d0a1a0a0000220a", "hex")), /This is an image, not a table/],
  ["a JPEG", () => saved(Buffer.from("ffd8ffe000104a4649460022", "hex")), /This is an image, not a table/],
  ["an .xls file", () => saved(Buffer.from("d0cf11e0a1b11ae1", "hex"), "a.xls"), /old or password-protected/],
  ["JSON of columns", () => saved(JSON.stringify({ data: GRID }), "a.json"), /one array of objects/],
  ["a JSON array of lists", () => saved(JSON.stringify(GRID), "a.json"), /43 entries that are no object/],
])("%s is refused with its cause", async (_, input, cause) => {
  expect(await refusalOf(audit(await input(), OPTIONS))).toMatch(cause);
});

test("an option that the format has no use for is refused", async () => {
  expect(await refusalOf(auditOf(csvOf(GRID), { sheet: "1" }))).toContain("--sheet is only for workbook");
});
