// A small table whose counts are known by construction, and ways to save it.
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { expect } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { audit, InputError } from "../../src/index.js";
import { scratch } from "../run-cli.js";

export const COUNTS = {
  Genève: { tp: 4, fp: 5, fn: 1, tn: 10 },
  Zürich: { tp: 6, fp: 2, fn: 3, tn: 11 },
};

const NOTES = ["déjà vu à l'été", 'said "no", twice', "a;b|c", "#1", "007", "two\nlines", "", "=1+1"];

/** 42 rows that hold `COUNTS`. The score is over 0.5 exactly where `hired` is 1. */
export const ROWS = Object.entries(COUNTS)
  .flatMap(([region, cells]) =>
    Object.entries(cells).flatMap(([cell, rows]) =>
      Array.from({ length: rows }, () => ({
        region,
        hired: Number(cell.endsWith("p")),
        label: Number(cell === "tp" || cell === "fn"),
      })),
    ),
  )
  .map((row, index) => ({
    id: 101 + index,
    ...row,
    score: (row.hired * 50 + 5 + index) / 100,
    note: NOTES[index % NOTES.length],
  }));

export const OPTIONS = { group: "region", prediction: "hired", label: "label" };

/** A header and rows, as lists. */
export const gridOf = (rows, columns = Object.keys(rows[0])) => [
  columns,
  ...rows.map((row) => columns.map((column) => row[column])),
];
export const GRID = gridOf(ROWS);

/** RFC 4180, with another delimiter or line end if asked. */
export function csvOf(grid, { delimiter = ",", end = "\n", quoteAll = false } = {}) {
  const field = (value) => {
    const text = String(value ?? "");
    const quoted = quoteAll || /["\r\n]/.test(text) || text.includes(delimiter.trim() || delimiter);
    return quoted ? `"${text.replaceAll('"', '""')}"` : text;
  };
  return grid.map((row) => row.map(field).join(delimiter) + end).join("");
}
export const CSV = csvOf(GRID);

export const jsonLinesOf = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

export const workbookOf = (sheets) =>
  writeWorkbook(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBuffer();

export async function runSql(sql) {
  const instance = await DuckDBInstance.create();
  const connection = await instance.connect();
  try {
    return (await connection.runAndReadAll(sql)).getRowObjectsJson();
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}

/** The path of a new Parquet file that holds the query's rows. The query may read `ROWS` as `people`. */
export async function parquetOf(query = "FROM people") {
  const folder = scratch({ "people.jsonl": jsonLinesOf(ROWS) });
  await runSql(
    `CREATE TABLE people AS FROM '${folder}/people.jsonl'; COPY (${query}) TO '${folder}/data.parquet'`,
  );
  return join(folder, "data.parquet");
}

/** The path of a new file. */
export const saved = (content, name = "data.csv") => join(scratch({ [name]: content }), name);

export const auditOf = (content, options = {}) => audit(saved(content), { ...OPTIONS, ...options });

export const countsIn = ({ groups }) =>
  Object.fromEntries(groups.map(({ group, confusion }) => [group.join(), confusion]));

/** Each group's rows, and how many of them were selected. */
export const selectedIn = ({ groups }) =>
  Object.fromEntries(
    groups.map(({ group, size, metrics }) => [
      group.join(),
      [size, Math.round(size * metrics.selectionRate.value)],
    ]),
  );

export const warningIn = ({ warnings }, code) => warnings.find((warning) => warning.code === code)?.message;

/** The message of the input error that must come. */
export async function refusalOf(promise) {
  const error = await promise.then(
    () => "no error",
    (reason) => reason,
  );
  expect(error).toBeInstanceOf(InputError);
  return error.message;
}
