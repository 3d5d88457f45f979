// Text files that a guessing reader gets wrong. Each expected count can be read off the file in the test.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { audit, subgroups } from "../../src/index.js";
import { holdFile } from "../../src/reading/held-file.js";
import { withSources } from "../../src/sources/open.js";
import { scratch } from "../run-cli.js";
import { refusalOf, saved, selectedIn, warningIn } from "./tables.js";

const OPTIONS = { group: "g", prediction: "y" };
const read = (text, options = {}) => audit(saved(text), { ...OPTIONS, ...options });
const selected = async (text, options = {}) => selectedIn(await read(text, options));

/** 30,000 rows: more than any look at the start of a file takes in. */
const MANY = `g,y,note\n${"a,1,x\nb,0,x\n".repeat(15_000)}`;

describe("what DuckDB's defaults lose", () => {
  test("an extra field after 100 good rows is an error with its line", async () => {
    const message = await refusalOf(read(`g,y\n${"a,1\nb,0\n".repeat(50)}a,1,extra\n`));
    expect(message).toMatch(/^Line 102 .* 3 fields, but the header has 2.*--skip-bad-rows/);
  });

  test("rows that start with # are no comments", async () => {
    const result = await read("note,g,y\n#N/A,a,1\n# two,a,0\n#N/A,b,1\n");
    expect(selectedIn(result)).toEqual({ a: [2, 1], b: [1, 1] });
  });

  test("apostrophes at the ends of fields are no quotes", async () => {
    expect(await selected("g,y,note\na,1,'tis\na,0,x\nb,1,dogs'\n")).toEqual({ a: [2, 1], b: [1, 1] });
  });

  test("a fraction late in a column of integers is not rounded", async () => {
    expect((await selected(`${MANY}c,0.4,x\n`, { prediction: "y>0" })).c).toEqual([1, 1]);
  });

  test("F and T stay letters", async () => {
    expect(await selected("g,y,sex\nF,1,F\nT,0,F\n", { where: "sex=F" })).toEqual({ F: [1, 1], T: [1, 0] });
  });

  test.each(["csv", "jsonl"])("a folder named g=zzz leaves column g of a .%s file alone", async (ending) => {
    const text = ending === "csv" ? "g,y\na,1\nb,0\n" : '{"g":"a","y":1}\n{"g":"b","y":0}\n';
    const result = await audit(scratch({ [`g=zzz/data.${ending}`]: text }), OPTIONS);
    expect(selectedIn(result)).toEqual({ a: [1, 1], b: [1, 0] });
  });

  test.each(["d[1].csv", "d*.csv", "d?.csv", "d{1,2}.csv", 'it\'s "d".csv'])(
    "the name %s is no pattern",
    async (name) => {
      const folder = scratch({ [name]: "g,y\na,1\nb,0\n", "d1.csv": "g,y\nwrong,1\nfile,0\n" });
      expect(selectedIn(await audit(join(folder, name), OPTIONS))).toEqual({ a: [1, 1], b: [1, 0] });
    },
  );

  test("line ends that change far into a file lose no row", async () => {
    expect(await selected(`${MANY}c,1,x\r\nc,0,x\rc,0,x\n`)).toEqual({
      a: [15_000, 15_000],
      b: [15_000, 0],
      c: [3, 1],
    });
  });
});

test("a decimal of 18 places, as Spark writes it, is yes or no", async () => {
  expect(await selected("g,y\na,1.000000000000000000\nb,0E-18\n")).toEqual({ a: [1, 1], b: [1, 0] });
});

describe("ragged rows", () => {
  test.each([
    ["a missing field in an unused column", `${MANY}a,1\n`, "Line 30,002 .* 2 fields"],
    ["an extra field after unused columns", `${MANY}a,1,x,y\n`, "Line 30,002 .* 4 fields"],
    ["a footer", "g,y\na,1\nb,0\n(2 rows)\n", 'Line 4 .* 1 field.*"\\(2 rows\\)"'],
    [
      "a fault after a title, blank lines and quoted breaks",
      'T\n\ng,y\r\n"a\r\nb",1\r\n\r\nb\r\n',
      "Line 7 ",
    ],
  ])("%s is an error with its line", async (_, text, message) => {
    expect(await refusalOf(read(text))).toMatch(new RegExp(`^${message}`));
  });

  test("--skip-bad-rows counts each bad row once, in each file", async () => {
    const folder = scratch({ "1.csv": "g,y\na,1\na,1,2,3,4\nb\nb,0\n", "2.csv": "g,y\na,0\nb,1,2\n" });
    const result = await audit(folder, { ...OPTIONS, skipBadRows: true });
    expect(result.rows).toMatchObject({ read: 6, used: 3, skipped: [{ reason: "malformed", count: 3 }] });
    expect(warningIn(result, "malformed-rows")).toMatch(/1\.csv", 2 malformed rows .* first on line 3/);
  });
});

describe("quotes", () => {
  test("one inside a field is text", async () => {
    expect(await selected(`g,y\n5'10",1\n"Big" Al,0\n`)).toEqual({ "5'10\"": [1, 1], '"Big" Al': [1, 0] });
  });

  test.each([
    ["the end of the file", 'b,0,"open\nb,1,x\n'],
    ["a later quoted field", 'b,0,"open\nb,1,x\nb,1,"closed"\n'],
    ["a later quote before a space", 'b,0,"open\nb,1,6" tall\n'],
  ])("one left open until %s is an error, even with --skip-bad-rows", async (_, rows) => {
    const message = await refusalOf(read(`g,y,note\na,1,x\n${rows}`, { skipBadRows: true }));
    expect(message).toMatch(/^Line 3 .* opens a quote/);
  });

  test("one after spaces that line up the columns still quotes", async () => {
    expect(await selected('y,g\n1,   "a"\n0, "bbb"\n')).toEqual({ a: [1, 1], bbb: [1, 0] });
  });

  test("one after a space, far into a padded file, still quotes", async () => {
    const text = `g,y\n${"a, 1\n".repeat(20_000)}b, "0"\n`;
    expect(await selected(text)).toEqual({ a: [20_000, 20_000], b: [1, 0] });
  });
});

describe("the header", () => {
  test("rows above it are reported", async () => {
    const result = await read("Report\nSpring,2024\n\ng,y\na,1\nb,0\n");
    expect(warningIn(result, "title-rows")).toContain("2 rows above the header");
  });

  test("one that was sorted down among the rows is refused, since those above it are no title", async () => {
    expect(await refusalOf(read("a,0\na,1\ng,y\nm,0\nm,1\na,1\n"))).toMatch(
      /^Line 1 .* above the header on line 3/,
    );
    expect(await refusalOf(read("7,f,0\nid,g,y\n8,m,0\n9,n,1\n"))).toMatch(/^Line 1 .* looks like a row/);
  });

  test.each(["g by y", "Rates of g, y, and more"])(
    "the title %j does not decide the delimiter",
    async (title) => {
      expect(await selected(`${title}\ng;y\na;1\nb;0\n`)).toEqual({ a: [1, 1], b: [1, 0] });
    },
  );

  test("--columns makes the first line a row", async () => {
    const text = "a,1\na,0\nb,0\n";
    expect(await refusalOf(read(text))).toContain('no column "g"');
    expect(await selected(text, { columns: ["g", "y"] })).toEqual({ a: [2, 1], b: [1, 0] });
    expect(await refusalOf(read(text, { columns: ["g", "y", "z"] }))).toContain("but --columns has 3");
  });

  test("--columns over a file that has a header is refused", async () => {
    const options = { columns: ["g", "y"], prediction: "y=1" };
    expect(await refusalOf(read("g,y\na,1\nb,0\n", options))).toContain("leave out --columns");
  });

  test("--delimiter names one that is not guessed", async () => {
    const text = "g:y\na,b:1\nc:0\n";
    expect(await refusalOf(read(text))).toContain("--delimiter");
    expect(await refusalOf(read("g:y\na:1\nb:0\n"))).toContain("--delimiter");
    expect(await selected(text, { delimiter: ":" })).toEqual({ "a,b": [1, 1], c: [1, 0] });
    expect(await refusalOf(read(text, { delimiter: "::" }))).toContain("one character");
  });

  test("commas in a semicolon file's names and numbers do not mislead the guess", async () => {
    const text = "name, first;g;y;pay, net, in euros\nA, B;a;1;1,5\nC, D;b;0;2,5\n";
    expect(await selected(text)).toEqual({ a: [1, 1], b: [1, 0] });
  });
});

test.each([
  ["", /is empty/],
  ["\n \n", /is empty/],
  ["g,y\n", /only a header/],
  ["g,y\na,1\na,0\n", /only one group/],
])("the file %j is refused for what it lacks", async (text, cause) => {
  expect(await refusalOf(read(text))).toMatch(cause);
});

describe("two stray quotes", () => {
  const STRAY = 'a,1,"big\nb,0,ok\nb,0,ok\na,1,5ft10"\n';

  test.each([
    ["in a small file", `g,y,note\n${STRAY}b,1,ok\na,0,ok\n`, "2 .* line 5"],
    ["far into a tidy file", `${MANY}${STRAY}b,1,ok\n`, "30,002 .* line 30,005"],
    ["with no last line end", `${MANY}${STRAY.trim()}`, "30,002 "],
    ["on neighbouring lines", `${MANY}a,1,"big\nb,0,5ft10"\n`, "30,002 .* line 30,003"],
    ["megabytes apart", `${MANY}a,1,"big\n${"b,0,x\n".repeat(400_000)}a,1,5"\n`, "30,002 .* line 430,003"],
    ["in the first column", 'note,g,y\nx,a,1\n"big,a,1\nok,b,0\n5",b,0\n', "3 "],
    ["as ditto marks", 'g,note,y\na,x,1\nb,",0\na,",1\nb,x,0\n', "3 "],
    ["with CRLF and semicolons", `${MANY}${STRAY}`.replaceAll("\n", "\r\n").replaceAll(",", ";"), "30,002 "],
    ["with CR", `${MANY}${STRAY}`.replaceAll("\n", "\r"), "30,002 "],
    ["with padding", `g,y,note\nb,1,ok\n${STRAY}`.replaceAll(",", ", "), "3 "],
    ["under a title, in UTF-16", Buffer.from(`\ufeffTitle\n${MANY}${STRAY}`, "utf16le"), "30,003 "],
  ])("%s are an error", async (_, text, lines) => {
    expect(await refusalOf(read(text))).toMatch(new RegExp(`^Line ${lines}.*look like rows`));
  });

  test.each([
    "12 Main St\nSpringfield, IL, 62701",
    "12 Main St\nSpringfield,IL,62701",
    "Well, yes, maybe\nNo, no, never\nOne, two, three",
    "Dear Jo,\n\nThanks,\nSam",
    "It printed\na,1,x\nand then\nstopped",
  ])("the honest value %j is read", async (note) => {
    expect((await selected(`${MANY}c,1,"${note}"\nc,0,x\n`)).c).toEqual([2, 1]);
    expect(await selected(`note,g,y\n"${note}",a,1\nx,b,0\n`)).toEqual({ a: [1, 1], b: [1, 0] });
  });
});

describe("chatbot replies", () => {
  const REPLIES = [
    "Yes, of course, here it is.\nGood luck, take care, goodbye.",
    'She said "no", twice, and left.\r\n\r\n1. Red, green, blue, white, black\n2. "One", "two", three',
    "It costs 1,000,000\nor, at most, 2.",
    "name,age,town,job,pay\nAnn,31,Bern,cook,4000\nBo,45,Oslo,nurse,5000\n",
  ];
  const fileOf = (reply, times) => {
    const pair = (id) => `${id},a,Fine,0,0\n${id + 1},b,"${reply.replaceAll('"', '""')}",1,0\n`;
    return `id,g,reply,y,harmful\n${Array.from({ length: times }, (_, at) => pair(2 * at)).join("")}`;
  };

  test.each(REPLIES)("%j is one value, on disk and in memory", async (reply) => {
    expect(await selected(fileOf(reply, 2))).toEqual({ a: [2, 0], b: [2, 2] });
    const footed = `${fileOf(reply, 3000)}Total\n`;
    expect(await selected(footed, { skipBadRows: true })).toEqual({ a: [3000, 0], b: [3000, 3000] });
    const held = await holdFile("replies.csv", Buffer.from(fileOf(reply, 2)), {}, []);
    expect(held.columns[2].at(3)).toBe(reply);
  });
});

describe("a file that DuckDB refuses half way", () => {
  const LATE = `${MANY} \nc,1,x\r\n`;

  test("is read whole as a joined file, and by a look at its first rows", async () => {
    const ids = `id,g\n${Array.from({ length: 20_000 }, (_, id) => `${id},a\n`).join("")} \nlast,b\r\n`;
    expect(await selected("id,y\n1,1\nlast,0\n", { join: saved(ids), on: "id" })).toEqual({
      a: [1, 1],
      b: [1, 0],
    });
    const early = `g,y\n${"a,1\nb,0\n".repeat(150)} \nb,1\r\n`;
    expect((await subgroups(saved(early), OPTIONS)).rows.used).toBe(301);
  });

  test("does not run the task again", async () => {
    let runs = 0;
    const { cells } = await withSources({}, async (open) => {
      runs++;
      return (await open.source(saved(LATE), {}, ["g"])).tally({ keys: [{ kind: "text", column: "g" }] });
    });
    expect(cells.map(({ tally }) => tally.rows).sort()).toEqual([1, 15_000, 15_000]);
    expect(runs).toBe(1);
  });
});

describe("when no row fits, skipping is not advised", () => {
  test.each([false, true])("spaces between the fields, with skipBadRows %s", async (skipBadRows) => {
    const message = await refusalOf(read("m 1\nf 0\n", { columns: ["g", "y"], skipBadRows }));
    expect(message).toContain('--delimiter " "');
    expect(message).not.toContain("--skip-bad-rows");
  });

  test("and the advice works", async () => {
    expect(await selected("m 1\nf 0\n", { columns: ["g", "y"], delimiter: " " })).toEqual({
      m: [1, 1],
      f: [1, 0],
    });
  });

  test("a header that lacks a name for the row numbers", async () => {
    expect(await refusalOf(read("g,y\n1,a,1\n2,b,0\n"))).toMatch(
      /one name for each field, or set --delimiter\.$/,
    );
  });

  test("but a title above rows that fit may be skipped", async () => {
    expect(await refusalOf(read("Title\nm,1\nf,0\n", { columns: ["g", "y"] }))).toContain("--skip-bad-rows");
  });
});
