// The same bytes must give the same result in memory as through DuckDB.
import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { build } from "esbuild";
import fc from "fast-check";
import { expect, test } from "vitest";
import { sourceFromBytes } from "../../src/counts/query/from-bytes.js";
import { InputError } from "../../src/index.js";
import { csvLayout } from "../../src/reading/csv/layout.js";
import { csvLines } from "../../src/reading/csv/rows.js";
import { withSources } from "../../src/sources/open.js";
import { FORMS } from "./forms.js";
import { CSV, GRID, parquetOf, refusalOf, runSql, saved, workbookOf } from "./tables.js";

const text = (column) => ({ kind: "text", column });

/** DuckDB's direct scan keeps padding, which cleaning later removes, so values are compared without it. */
async function summaryOf(source, keys) {
  const { cells, malformed } = await source.tally({ keys: keys ?? source.columns.filter(Boolean).map(text) });
  const rows = cells.flatMap(({ values, tally }) =>
    Array(tally.rows).fill(JSON.stringify(values.map((value) => String(value ?? "").trim()))),
  );
  return {
    columns: source.columns,
    inputs: source.inputs,
    warnings: source.warnings(),
    malformed,
    rows: rows.sort(),
  };
}

async function fromBoth(path, reading, wanted, keys?) {
  const orRefusal = (promise) =>
    promise.catch((error) => (error instanceof InputError ? error.message : Promise.reject(error)));
  const inMemory = sourceFromBytes(path, new Uint8Array(readFileSync(path)), reading, wanted);
  const memory = await orRefusal(inMemory.then((source) => summaryOf(source, keys)));
  const onDisk = withSources({}, async (open) => summaryOf(await open.source(path, reading, wanted), keys));
  expect(memory).toEqual(await orRefusal(onDisk));
  return memory;
}

const forms = Object.keys(FORMS).filter((form) => !/files|folder|join/.test(form));

test.each(forms)("%s", async (form) => {
  const [path, reading] = await FORMS[form]();
  expect((await fromBoth(path, reading, ["region", "hired"])).rows).toHaveLength(42);
});

test.each(["zstd", "gzip", "brotli", "lz4"])(
  "Parquet's types are written as DuckDB writes them, under %s",
  async (codec) => {
    const path = saved("", "types.parquet");
    const types =
      "hired = 1 AS yes, score::FLOAT AS single, hired::DOUBLE AS whole, (1 + score)::DECIMAL(5, 3) AS fixed, id::BIGINT + 1152921504606846976 AS long, DATE '2025-01-01' + id::INT AS day, TIMESTAMP '2025-01-01 09:30:00' AS moment, nullif(label, 0) AS gaps";
    await runSql(`COPY (SELECT ${types} FROM '${await parquetOf()}') TO '${path}' (COMPRESSION ${codec})`);
    expect((await fromBoth(path, {}, [])).rows).toHaveLength(42);
  },
);

const PARQUET_VALUES = {
  "DECIMAL(38, 0)": ["1000000000000000000000000000001", "1000000000000000000000000000002", "-5"],
  "DECIMAL(18, 0)": ["100000000000000001", "100000000000000002"],
  "DECIMAL(38, 18)": ["1.000000000000000001", "-0.5", "0"],
  "DECIMAL(3, 3)": ["0.123", "-0.5", "0"],
  UBIGINT: ["18446744073709551615"],
  UINTEGER: ["4294967295"],
  TINYINT: ["-128"],
  FLOAT: ["0.7", "1e20", "1e-7", "16777216", "nan"],
  DOUBLE: ["1e15", "1e16", "0.0001", "0.00001", "1.5e300", "-inf"],
  DATE: ["0001-01-01", "9999-12-31", "0044-03-15 (BC)", "infinity"],
  TIME: ["00:00:00", "01:00:00.5", "23:59:59.999999"],
  TIMETZ: ["10:00:00+02"],
  TIMESTAMP_MS: ["2025-03-01 09:30:00.12"],
  TIMESTAMP: ["1969-12-31 23:59:59.999999", "2025-03-01 00:00:00", "-infinity"],
  TIMESTAMP_NS: ["2025-03-01 09:30:00.123456789"],
  TIMESTAMPTZ: ["2025-03-01 23:30:00-05"],
  INTERVAL: ["0 days", "14 months 1 day 3 hours 0.5 seconds", "100 hours"],
  UUID: ["123e4567-e89b-12d3-a456-426614174000"],
  BLOB: ["abc", String.raw`\x00\xFF\x22\x27\x5C ~`],
  "ENUM('a', 'b')": ["b"],
  JSON: ['{"id": 12345678901234567891}'],
};

test.each(Object.entries(PARQUET_VALUES))(
  "Parquet's %s is read alike, alone or nested",
  async (type, values) => {
    const list = values.map((value) => `'${value}'`).join();
    const path = saved("", "types.parquet");
    await runSql(
      `COPY (SELECT x, {'a': x} AS s, [x] AS l, MAP {'k': x} AS m FROM (SELECT unnest([${list}, NULL])::${type} AS x)) TO '${path}'`,
    );
    const { rows } = await fromBoth(path, {}, ["s.a", "l.0", "m.k"], ["x", "s.a", "l.0", "m.k"].map(text));
    expect(new Set(rows).size).toBe(values.length + 1);
  },
);

test("Parquet's bytes of a fixed width are one value, not a list", async () => {
  // DuckDB writes no such column. pyarrow wrote this one, of type binary(2), from b"ab" and b"\x00\xff".
  const path = saved(
    Buffer.from(
      "UEFSMRUAFRQVFCwVBBUAFQYVBhwAAAACAAAABAFhYgD/FQQZLDUAGAZzY2hlbWEVAgAVDhUEFQIYAXgAFgQZHBkcJgAcFQ4ZJQYAGRgBeBUAFgQWOhY6JghJHBUAFQAVAgA8KQYZJgAEAAAAFjoWBCYIFjoAKCBwYXJxdWV0LWNwcC1hcnJvdyB2ZXJzaW9uIDI0LjAuMBkcHAAAAHwAAABQQVIx",
      "base64",
    ),
  );
  const { columns, rows } = await fromBoth(path, {}, []);
  expect([columns, rows.flatMap((row) => JSON.parse(row))]).toEqual([["x"], [String.raw`\x00\xFF`, "ab"]]);
});

test("an ambiguous number in a semicolon file is refused", async () => {
  const keys = [{ kind: "number", column: "y" }];
  expect(await fromBoth(saved("g;y\na;1.234\nb;2\n"), {}, ["g", "y"], keys)).toContain("--decimal point");
});

test("an option for another format is refused", async () => {
  expect(await fromBoth(saved(CSV), { sheet: "1" }, [])).toContain("--sheet is only for workbook");
});

test.each([
  ["a table inside one object", '{"g": {"0": "a"}}'],
  ["a line that is no object", '{"g": "a"}\n[1]\n{"g": "b"}\n'],
  ["an array that is cut short", '[{"g": "a"}, {"g"'],
])("JSON with %s is refused by both", async (_, json) => {
  const path = saved(json);
  expect(await refusalOf(sourceFromBytes(path, Buffer.from(json), {}, []))).toContain(path);
  await refusalOf(withSources({}, async (open) => summaryOf(await open.source(path, {}, []))));
});

const plain = fc.constantFrom("a", "1", "0", "", "é", "5'10\"", '"x,y;z"', '"two\r\nlines"', '"say ""no"""');
const odd = fc.constantFrom('"Big" Al', '"open', '"', ' "spaced"', '"spaced" ', " b ", "#N/A");
const field = fc.oneof({ arbitrary: plain, weight: 12 }, { arbitrary: odd, weight: 1 });
const row = fc.oneof(
  { arbitrary: fc.tuple(field, field, field), weight: 12 },
  fc.array(field, { maxLength: 4 }),
);
const untidyText = fc
  .record({
    title: fc.constantFrom([], [], [["Report"]], [["Spring", "2024"], []]),
    header: fc.constantFrom(["g", "y", "note"], ["g", "y", "y"], [" g", "y ", ""], ["g", "y", "__proto__"]),
    rows: fc.array(row, { maxLength: 8 }),
    delimiter: fc.constantFrom(",", ",", ";", "\t", ", "),
    ends: fc.array(fc.constantFrom("\n", "\r\n", "\r"), { minLength: 1, maxLength: 2 }),
  })
  .map(({ title, header, rows, delimiter, ends }) =>
    [...title, header, ...rows].map((fields, at) => fields.join(delimiter) + ends[at % ends.length]).join(""),
  );

test("untidy bytes give the same rows, warnings or refusal", { timeout: 120_000 }, async () => {
  const outcomes = new Set();
  const encodings = fc.constantFrom(["", "utf8"], ["\ufeff", "utf8"], ["\ufeff", "utf16le"], ["", "latin1"]);
  await fc.assert(
    fc.asyncProperty(untidyText, encodings, fc.boolean(), async (csv, [mark, encoding], skipBadRows) => {
      const path = saved(Buffer.from(mark + csv, encoding));
      outcomes.add(typeof (await fromBoth(path, { skipBadRows }, ["g", "y"])));
    }),
    { seed: 1, numRuns: 150 },
  );
  expect(outcomes).toEqual(new Set(["object", "string"]));
});

test("the rows do not depend on where the text is cut into pieces", async () => {
  async function linesOf(csv, pieces) {
    const found = [];
    try {
      for await (const lines of csvLines("a", pieces, csvLayout(csv, {}, ["g", "y"]))) found.push(...lines);
    } catch (error) {
      found.push(error.message);
    }
    return found;
  }
  await fc.assert(
    fc.asyncProperty(untidyText, async (csv) => {
      expect(await linesOf(csv, [...csv])).toEqual(await linesOf(csv, [csv]));
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test("bundled for a browser, it reads CSV and workbooks with nothing of Node's", async () => {
  const { outputFiles } = await build({
    entryPoints: ["src/counts/query/from-bytes.ts"],
    bundle: true,
    platform: "browser",
    globalName: "bundled",
    write: false,
  });
  const web = { TextDecoder, TextEncoder, Uint8Array, DecompressionStream, ReadableStream };
  const bundled = runInNewContext(`${outputFiles[0].text}; bundled`, web);
  for (const bytes of [Buffer.from(`Title\r${CSV}`, "latin1"), await workbookOf({ People: GRID })]) {
    const source = await bundled.sourceFromBytes("data", new Uint8Array(bytes), {}, ["region"]);
    const { cells } = await source.tally({ keys: [text("region")] });
    // The sums of `COUNTS` in tables.ts.
    expect(Object.fromEntries(cells.map(({ values, tally }) => [values[0], tally.rows]))).toEqual({
      Genève: 20,
      Zürich: 22,
    });
  }
});
