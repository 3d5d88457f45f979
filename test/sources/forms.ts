// The table of `tables.ts` as people save it. Each form gives an input, and the options that it needs.
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { scratch } from "../run-cli.js";
import { CSV, csvOf, GRID, gridOf, jsonLinesOf, parquetOf, ROWS, saved, workbookOf } from "./tables.js";

const file =
  (content, name = "data.csv", options = {}) =>
  () => [saved(content, name), options];
const [HEADER, ...BODY] = GRID;
const withCommas = gridOf(ROWS.map((row) => ({ ...row, score: `${row.score}`.replace(".", ",") })));
const german = csvOf(withCommas, { delimiter: ";", end: "\r\n" });
const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
const lineByLine = (change) => GRID.map((row, index) => change(csvOf([row], { end: "" }), index)).join("");

export const FORMS = {
  tabs: file(csvOf(GRID, { delimiter: "\t" }), "data.tsv"),
  "tabs and mixed line ends": file(csvOf(GRID, { delimiter: "\t" }).replace("\n", "\r\n"), "data.tsv"),
  pipes: file(csvOf(GRID, { delimiter: "|" }), "data.txt"),
  "semicolons and decimal commas": file(german),
  "a sep= line": file(`sep=;\r\n${german}`),
  "every field quoted": file(csvOf(GRID, { quoteAll: true })),
  gzip: file(gzipSync(CSV), "data.csv.gz"),
  "a byte-order mark": file(`\ufeff${csvOf(GRID, { quoteAll: true })}`),
  "UTF-16": file(utf16(csvOf(GRID, { delimiter: "\t", end: "\r\n" })), "data.txt"),
  "big-endian UTF-16": file(utf16(CSV).swap16()),
  "Windows-1252": file(Buffer.from(german, "latin1")),
  "Windows-1252 under a title": file(Buffer.from(`Décisions;;;;;\r\n;;;;;\r\n${german}`, "latin1")),
  CRLF: file(csvOf(GRID, { end: "\r\n" })),
  CR: file(csvOf(GRID, { end: "\r" })),
  "mixed line ends": file(lineByLine((line, index) => line + ["\n", "\r\n", "\r"][index % 3])),
  "no last line end": file(CSV.trimEnd()),
  "blank lines": file(`\n${lineByLine((line) => `${line}\n\n`)}`),
  "lines of spaces": file(lineByLine((line) => `${line}\n  \n`)),
  "rows of only separators": file(lineByLine((line) => `${line}\n,,,,,\n`)),
  "title rows": file(`"Hiring, by région"\nExported 2024-03-01,by HR\n\n${CSV}`),
  "30 title rows as wide as the table": file("note,x,x,x,x,x\n".repeat(30) + CSV),
  "spaces after commas": file(csvOf(GRID, { delimiter: ", " })),
  "spaces around commas": file(csvOf(GRID, { delimiter: " , " })),
  "a separator after each row": file(lineByLine((line, index) => `${line}${index > 0 ? "," : ""}\n`)),
  "a separator after the header": file(CSV.replace("\n", ",\n")),
  "no header": file(csvOf(BODY), "data.csv", { columns: HEADER }),
  "JSON Lines": file(jsonLinesOf(ROWS), "data.jsonl"),
  "gzipped JSON Lines": file(gzipSync(jsonLinesOf(ROWS)), "data.jsonl.gz"),
  "a JSON array": file(JSON.stringify(ROWS, null, 2), "data.json"),
  "JSON with a byte-order mark and no extension": file(`\ufeff${JSON.stringify(ROWS)}`, "data"),
  "JSON in UTF-16": file(utf16(JSON.stringify(ROWS)), "data.json"),
  Parquet: async () => [await parquetOf(), {}],
  "a workbook": async () => {
    const sheets = { Cover: [["Confidential"]], People: [["Hiring"], [], ...GRID, []] };
    return [saved(await workbookOf(sheets), "data.xlsx"), {}];
  },
  "files with their columns in another order": () => {
    const folder = scratch({
      "a.csv": csvOf(GRID.slice(0, 20)),
      "b.csv": csvOf(gridOf(ROWS.slice(19), HEADER.toReversed())),
    });
    return [[join(folder, "a.csv"), join(folder, "b.csv")], {}];
  },
  "a folder of several formats": async () => [
    scratch({
      "1.csv": csvOf(GRID.slice(0, 11)),
      "2/part.jsonl": jsonLinesOf(ROWS.slice(10, 30)),
      "3.xlsx": await workbookOf({ Sheet1: gridOf(ROWS.slice(30)) }),
      _SUCCESS: "",
      "~$3.xlsx": "lock",
    }),
    {},
  ],
  "a join": () => {
    const other = saved(csvOf(gridOf(ROWS.toReversed(), ["id", "region", "label"]), { delimiter: ";" }));
    return [saved(csvOf(gridOf(ROWS, ["id", "hired", "score", "note"]))), { join: other, on: "id" }];
  },
};
