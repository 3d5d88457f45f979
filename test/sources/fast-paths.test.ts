// Each quick way of reading a file must give what the slow way gives: the same rows, warnings and errors. The slow way
// is `sourceFromBytes`, which parses every row in JavaScript and never uses DuckDB.
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { sourceFromBytes } from "../../src/counts/query/from-bytes.js";
import type { Source, TallyRequest } from "../../src/counts/query/source.js";
import { withSources } from "../../src/sources/open.js";
import { InputError } from "../../src/spec/input-error.js";
import { csvOf, saved } from "./tables.js";

const HEADER = ["g", "y", "note"];
const EVERY_COLUMN: TallyRequest = { keys: HEADER.map((column) => ({ kind: "text", column })) };

/** More rows than the look at the start of a file takes in, so that the faults after them come as a surprise. */
const FIRST_ROWS = Array.from({ length: 210 }, (_, index) => ["ab"[index % 2], index % 3, "x"]);
const GOOD_LINES = ["c,1,é", 'c,0,"one, two"', 'c,1,"one\ntwo"', 'c,0,"say ""no"""', "c,,", ",,", ""];
const RAGGED_LINES = [
  "Total",
  "Total,12",
  "c,1,x,extra",
  '"Total, all"',
  'c,"one\ntwo"',
  "c,1,x,,",
  " ",
  ",",
];
const QUOTE_FAULTS = ["c,1,5'10\"", 'c,1,"open', 'c,1,shut"', 'c,1,"Big" Al', 'c,1,"x\nb,0,x\nb,1,x"'];

const file = fc.record({
  title: fc.array(fc.constantFrom("Report", "", "Made,today", "a,b,c,d", "Résumé", '"Report"'), {
    maxLength: 3,
  }),
  lines: fc.array(
    fc.oneof(
      { weight: 6, arbitrary: fc.constantFrom(...GOOD_LINES) },
      { weight: 3, arbitrary: fc.constantFrom(...RAGGED_LINES) },
      { weight: 1, arbitrary: fc.constantFrom(...QUOTE_FAULTS) },
    ),
    { maxLength: 5 },
  ),
  end: fc.constantFrom("\n", "\n", "\r\n", "\r\n", "\r"),
  titleEnd: fc.constantFrom(null, null, "\n", "\r\n"),
  endsLastLine: fc.boolean(),
  quoteAll: fc.boolean(),
  mark: fc.constantFrom("", "", "", "\ufeff"),
  skipBadRows: fc.constantFrom(true, true, false),
});

const textOf = ({ title, lines, end, titleEnd, endsLastLine, quoteAll, mark }) =>
  mark +
  title.map((line) => line + (titleEnd ?? end)).join("") +
  csvOf([HEADER, ...FIRST_ROWS], { end, quoteAll }) +
  lines.join(end) +
  (endsLastLine ? end : "");

/** The cells in a set order. A blank may be null or empty text, which mean the same. */
async function cellsIn(source: Source, request: TallyRequest) {
  const { cells } = await source.tally(request);
  return cells
    .map((cell) => JSON.stringify({ ...cell, values: cell.values.map((each) => each ?? "") }))
    .sort();
}

const readingOf = async (source: Source) => ({
  cells: await cellsIn(source, EVERY_COLUMN),
  malformed: (await source.tally(EVERY_COLUMN)).malformed,
  warnings: source.warnings(),
});
const messageOf = (error: Error) => (error instanceof InputError ? error.message : Promise.reject(error));

test("titles, footers, ragged rows and stray quotes are read as the slow parser reads them", async () => {
  const property = fc.asyncProperty(file, async (drawn) => {
    const path = saved(textOf(drawn));
    const reading = { skipBadRows: drawn.skipBadRows };
    const fast = withSources({}, async (open) => readingOf(await open.source(path, reading, HEADER)));
    const slow = sourceFromBytes(path, readFileSync(path), reading, HEADER).then(readingOf);
    const [found, expected] = await Promise.all([fast.catch(messageOf), slow.catch(messageOf)]);
    expect(found).toEqual(expected);
  });
  await fc.assert(property, { seed: 19, numRuns: 80, endOnFailure: true });
});

test("ragged rows and quoted line ends are counted across the chunks of a large file", async () => {
  const block = `${'a,1,"one\r\ntwo"\r\nb,0,é\r\n'.repeat(997)}Subtotal,997\r\n`;
  const path = saved(`g,y,note\r\n${block.repeat(100)}`);
  const { cells, malformed } = await withSources({}, async (open) =>
    (await open.source(path, { skipBadRows: true }, HEADER)).tally(EVERY_COLUMN),
  );
  expect(cells.map(({ tally }) => tally.rows)).toEqual([99_700, 99_700]);
  expect(malformed).toBe(100);
});

const NUMBERS = ["0.25", "1", "-3", "1e-3", "12%", " 7 ", "1,234.5", "999", "NA", "", "inf", "1_000", "text"];
const REQUESTS: TallyRequest[] = [
  { keys: [{ kind: "number", column: "x" }], weight: "w" },
  { keys: [{ kind: "form", column: "x" }], moments: ["x"], extremes: ["x"] },
  { keys: [{ kind: "valid", column: "w", rule: "weight" }], moments: ["x"], weight: "w" },
  { keys: [{ kind: "position", column: "x", edges: [0, 1] }] },
  {
    keys: [{ kind: "grid", column: "x", start: -3, step: 0.5 }],
    filters: [{ key: { kind: "text", column: "g" }, values: ["a"] }],
  },
];

test("a copy of the columns that several passes read changes no count", async () => {
  const number = fc.constantFrom(...NUMBERS);
  const rows = fc.array(fc.tuple(fc.constantFrom("a", "b", ""), number, number), {
    minLength: 5,
    maxLength: 30,
  });
  const property = fc.asyncProperty(rows, async (drawn) => {
    const path = saved(csvOf([["g", "x", "w"], ["a", "0.5", "0.5"], ...drawn, ["", "", ""]]));
    await withSources({}, async (open) => {
      const [copied, plain] = [await open.source(path, {}, []), await open.source(path, {}, [])];
      for (const request of REQUESTS) {
        await copied.keep?.(request);
        expect(await cellsIn(copied, request)).toEqual(await cellsIn(plain, request));
      }
    });
  });
  await fc.assert(property, { seed: 19, numRuns: 6 });
});
