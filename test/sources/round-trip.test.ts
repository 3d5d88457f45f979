// Random tables are written by `csvOf`, which shares no code with the readers, and counted here.
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { withSources } from "../../src/sources/open.js";
import { csvOf, jsonLinesOf, saved } from "./tables.js";

const AWKWARD = [..."\"',;|\t\n\r #\\/~%*[]{}=<>$-.0aZéß中😀", "\r\n", '""', "NULL", "--", "__proto__"];
const text = fc.array(fc.constantFrom(...AWKWARD), { maxLength: 4 }).map((pieces) => pieces.join(""));

/** Letters at both ends keep padding, which is layout, out of the question. */
const name = (index) => text.map((middle) => `c${middle}${index}`);
const value = fc.oneof(
  fc.constant(""),
  text.map((middle) => middle.trim()),
);

const table = fc.integer({ min: 2, max: 4 }).chain((width) =>
  fc.record({
    header: fc.tuple(...Array.from({ length: width }, (_, index) => name(index))),
    rows: fc.array(
      fc.array(value, { minLength: width, maxLength: width }).filter((row) => row.some(Boolean)),
      { minLength: 1, maxLength: 12 },
    ),
  }),
);

const dialect = fc.record({
  delimiter: fc.constantFrom(",", ";", "\t", "|"),
  ends: fc.array(fc.constantFrom("\n", "\r\n", "\r", "\n\n"), { minLength: 1, maxLength: 2 }),
  quoteAll: fc.boolean(),
  title: fc.constantFrom("", "Title\n"),
  encoding: fc.constantFrom("utf8", "utf8 with a mark", "utf16le with a mark"),
  packed: fc.boolean(),
});

function bytesOf({ header, rows }, { ends, title, encoding, packed, ...style }) {
  const lines = [header, ...rows].map((row, index) =>
    csvOf([row], { ...style, end: ends[index % ends.length] }),
  );
  const [charset, marked] = encoding.split(" ");
  const bytes = Buffer.from(`${marked ? "\ufeff" : ""}${title}${lines.join("")}`, charset);
  return packed ? gzipSync(bytes) : bytes;
}

async function expectRows(path, { header, rows }, reading = {}) {
  const { cells } = await withSources({}, async (open) => {
    const source = await open.source(
      path,
      reading,
      header.map((column) => ({ column })),
    );
    expect(source.columns).toEqual(header);
    return source.tally({ keys: header.map((column) => ({ kind: "text", column })) });
  });
  const read = cells.flatMap(({ values, tally }) => Array(tally.rows).fill(values.map((each) => each ?? "")));
  const sorted = (lists) => lists.map((list) => JSON.stringify(list)).sort();
  expect(sorted(read)).toEqual(sorted(rows));
}

test("any table in any dialect is read back exactly", async () => {
  const property = fc.asyncProperty(table, dialect, async (drawn, style) => {
    // Where a name holds another delimiter, the file does not say which is meant.
    const delimiter = /[,;|\t\r\n]/.test(drawn.header.join("")) ? style.delimiter : undefined;
    await expectRows(saved(bytesOf(drawn, style)), drawn, { delimiter });
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test("any table in JSON is read back exactly", async () => {
  const property = fc.asyncProperty(table, fc.boolean(), async (drawn, asLines) => {
    const rows = drawn.rows.map((row) => Object.fromEntries(drawn.header.map((key, at) => [key, row[at]])));
    await expectRows(saved(asLines ? jsonLinesOf(rows) : JSON.stringify(rows), "data.json"), drawn);
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});
