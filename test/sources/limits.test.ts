// The figures are those of docs/input.md.
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { audit, count, rebalance } from "../../src/index.js";
import { parquetOf, refusalOf, saved, selectedIn } from "./tables.js";

const OPTIONS = { group: "g", prediction: "y" };
const groups = (many) =>
  saved(`g,y\n${Array.from({ length: many }, (_, index) => `u${index},1\n`).join("")}`);
const counted = (input, options = {}) => count(input, { ...OPTIONS, ...options, out: saved("", "out.json") });

test("an attribute may have 1,000 groups, and no more", async () => {
  expect((await counted(groups(1000))).cells).toBe(1000);
  expect(await refusalOf(counted(groups(1001)))).toContain(
    '"g" has over 1,000 values: is it really a group?',
  );
});

test("an id column of a large file is refused from its first rows", async () => {
  // A pass over all rows would stop at the ragged last line instead.
  const rows = Array.from({ length: 400_000 }, (_, index) => `user${index},1,${"x".repeat(50)}\n`);
  const path = saved(`g,y,note\n${rows.join("")}ragged\n`);
  expect(await refusalOf(audit(path, OPTIONS))).toContain("is it really a group?");
});

test("over 1,000,000 cells are refused with the columns that make them", async () => {
  const path = await parquetOf("FROM range(1000) AS a(g), range(501) AS b(h), range(2) AS c(y)");
  expect(await refusalOf(counted(path, { group: ["g", "h"] }))).toMatch(
    /"g", "h" and "y" .* over 1,000,000 cells/,
  );
});

test("rows of 2,000 columns are rewritten, and those of over 5,000 are refused", async () => {
  const linesOf = (columns) => {
    const others = Array.from({ length: columns - 2 }, (_, index) => `x${index}`).join();
    return ["g,y", "a,1", "a,0", "b,1", "b,0"].map((start) => `${start},${others}`);
  };
  const out = saved("", "out.csv");
  const rebalanced = (columns) =>
    rebalance(saved(linesOf(columns).join("\n")), { group: "g", label: "y", out });
  await rebalanced(2000);
  expect(readFileSync(out, "utf8").trimEnd().split("\n")).toEqual(
    linesOf(2000).map((line, index) => `${line},${index === 0 ? "weight" : "1.0"}`),
  );
  expect(await refusalOf(rebalanced(5001))).toContain("5,001 columns, and rows of at most 5,000");
});

test("a line may be 16 MB long, and no more", async () => {
  const withLine = (megabytes) => saved(`g,y,note\na,1,x\nb,0,"${"x".repeat(megabytes * 2 ** 20)}"\n`);
  expect(selectedIn(await audit(withLine(15.75), OPTIONS))).toEqual({ a: [1, 1], b: [1, 0] });
  expect(await refusalOf(audit(withLine(16.25), OPTIONS))).toMatch(/Line 3 .* over 16 MB/);
});

test.each(["b,0,LONG\nb,1,x\n", "b,1,x\nb,0,LONG\n", "b,1,x\nb,0,LONG"])(
  "a long line far into a file is read: %j",
  async (end) => {
    const path = saved(`g,y,note\n${"a,1,x\n".repeat(20_000)}${end.replace("LONG", "x".repeat(45e5))}`);
    expect(selectedIn(await audit(path, OPTIONS))).toEqual({ a: [20_000, 20_000], b: [2, 1] });
  },
);

test("a JSON object of twice 16 MB is refused, even with --skip-bad-rows", async () => {
  const path = saved(`{"g":"a","y":1}\n{"g":"b","y":0,"note":"${"x".repeat(33 * 2 ** 20)}"}\n`, "data.jsonl");
  expect(await refusalOf(audit(path, { ...OPTIONS, skipBadRows: true }))).toContain(
    "an object of over 16 MB",
  );
});

test("a workbook that is too large is refused before it is unpacked", async () => {
  const bytes = Buffer.from(zipSync({ "xl/worksheets/sheet1.xml": randomBytes(2 ** 20) }));
  // In a zip file's directory, an entry's unpacked size is 24 bytes after its signature.
  bytes.writeUInt32LE(201 * 2 ** 20, bytes.lastIndexOf("PK\x01\x02") + 24);
  expect(await refusalOf(audit(saved(bytes, "large.xlsx"), OPTIONS))).toMatch(/over 200 MB.*CSV/);
});

test("a value of millions of escaped quotes is read", async () => {
  const path = saved(`g,y,note\na,1,x\nb,0,"${'""'.repeat(3e6)}${'x""'.repeat(3e6)}"\n`);
  expect(selectedIn(await audit(path, OPTIONS))).toEqual({ a: [1, 1], b: [1, 0] });
});
