// The logs are built here, in the shapes that each tool's documentation or source gives.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { sourceFromBytes } from "../../src/counts/query/from-bytes.js";
import { applyRule, audit, plan, rebalance, standIns } from "../../src/index.js";
import { withSources } from "../../src/sources/open.js";
import { jsonLinesOf, parquetOf, refusalOf, saved, selectedIn } from "./tables.js";

// Of 30 rows in group a, 10 say yes. Of 20 in group b, 15 do.
const CASES = Array.from({ length: 50 }, (_, id) => ({
  id,
  group: id < 30 ? "a" : "b",
  yes: id < 10 || id >= 35,
}));
const EXPECTED = { a: [30, 10], b: [20, 15] };
const pretty = (value) => JSON.stringify(value, null, 2);

const promptfoo = {
  evalId: "eval-1",
  results: {
    version: 3,
    prompts: [{ raw: "{{question}}", label: "plain", provider: "echo" }],
    results: CASES.map(({ id, group, yes }) => ({
      testIdx: id,
      vars: { dialect: group },
      response: { output: 'Two\nlines, with "quotes" and a }\n{' },
      gradingResult: { pass: !yes, componentResults: [{ pass: true }, { pass: yes, score: Number(yes) }] },
    })),
  },
  config: { tests: CASES.map(({ group }) => ({ vars: { dialect: group } })) },
};
const PROMPTFOO = { group: "vars.dialect", prediction: "gradingResult.componentResults.1.pass" };

const inspect = {
  version: 2,
  plan: { steps: [{ solver: "generate", params: {} }] },
  results: { scores: [{ name: "match", metrics: { accuracy: { value: 0.5 } } }] },
  samples: CASES.map(({ id, group, yes }) => ({
    id,
    epoch: 1,
    messages: [{ role: "user", content: "Hello" }],
    scores: { match: { value: yes ? "C" : "I" } },
    metadata: { dialect: group },
    attachments: Object.fromEntries(Array.from({ length: 20 }, (_, at) => [`hash${id}x${at}`, "text"])),
  })),
};

const harness = CASES.map(({ id, group, yes }) => ({
  doc_id: id,
  doc: { category: group },
  filtered_resps: [[yes ? "-0.2" : "-2.0", "False"]],
  acc: Number(yes),
}));

const langfuse = CASES.map(({ id, group, yes }) => ({
  id: `trace-${id}`,
  metadata: { attributes: { "user.dialect": group } },
  output: JSON.stringify({ refused: yes }),
  scores: { refusal: [Number(yes)] },
}));
const LANGFUSE = { group: "metadata.attributes.user.dialect", prediction: "scores.refusal.0>=0.5" };
const pages = [langfuse.slice(0, 25), langfuse.slice(25)].map((data, page) => ({ data, meta: { page } }));

/** The count of each pair of values, as the app's reader gives it. */
async function heldCounts(path, { group, prediction, records }) {
  const column = prediction.replace(/[>=].*/, "");
  const source = await sourceFromBytes(path, readFileSync(path), { records }, [group, prediction]);
  const { cells } = await source.tally({
    keys: [group, column].map((name) => ({ kind: "text", column: name })),
  });
  return cells.map(({ tally }) => tally.rows).sort((one, other) => one - other);
}

describe.each([
  ["promptfoo", pretty(promptfoo), "results.json", PROMPTFOO],
  ["promptfoo on one line", JSON.stringify(promptfoo), "out", { ...PROMPTFOO, records: "results.results" }],
  ["Inspect", pretty(inspect), "log.json", { group: "metadata.dialect", prediction: "scores.match.value=C" }],
  [
    "lm-evaluation-harness",
    jsonLinesOf(harness),
    "s.jsonl",
    { group: "doc.category", prediction: "filtered_resps.0.0>-1" },
  ],
  ["a Langfuse export", JSON.stringify(langfuse), "traces.json", LANGFUSE],
  [
    "Langfuse's JSON in a string",
    jsonLinesOf(langfuse),
    "t.jsonl",
    { ...LANGFUSE, prediction: "output.refused" },
  ],
  ["pages of an API", jsonLinesOf(pages), "pages.jsonl", { ...LANGFUSE, records: "data" }],
])("%s", (_, text, name, options) => {
  test("is read as it is, by both engines", async () => {
    const path = saved(text, name);
    expect(selectedIn(await audit(path, options))).toEqual(EXPECTED);
    expect(await heldCounts(path, options)).toEqual([5, 10, 15, 20]);
  });

  test("offers the same paths in the app, where no column is named yet", async () => {
    const path = saved(text, name);
    const reading = {
      records: options.records ?? { "results.json": "results.results", "log.json": "samples" }[name],
    };
    const { columns } = await sourceFromBytes(path, readFileSync(path), reading, []);
    expect(columns).toEqual(
      await withSources({}, async (open) => (await open.source(path, reading, [])).columns),
    );
    expect(columns).toContain(options.group);
  });
});

test("rows in memory are reached into, with or without a file joined to them", async () => {
  expect(selectedIn(await audit(langfuse, LANGFUSE))).toEqual(EXPECTED);
  const join = saved(jsonLinesOf(langfuse.map(({ id }) => ({ key: { id } }))), "keys.jsonl");
  expect(selectedIn(await audit(langfuse, { ...LANGFUSE, join, on: "id=key.id" }))).toEqual(EXPECTED);
  const rule = JSON.parse(readFileSync("test/fixtures/v1/rule.json", "utf8"));
  const [{ group, threshold }] = rule.thresholds;
  const row = { [rule.attribute[0].column]: group[0], model: { score: threshold } };
  expect(applyRule({ ...rule, score: "model.score" }, [row])).toEqual([true]);
});

test("Parquet's structs, lists and maps are reached into, and a 32-bit 0.7 is 0.7", async () => {
  const path = await parquetOf(
    `SELECT MAP {'dialect': CASE WHEN i < 30 THEN 'a' ELSE 'b' END} AS tags,
       {'scores': [CASE WHEN i < 10 OR i >= 35 THEN 0.7 ELSE 0.1 END::FLOAT]} AS judge FROM range(50) AS t(i)`,
  );
  const options = { group: "tags.dialect", prediction: "judge.scores.0>=0.7" };
  expect(selectedIn(await audit(path, options))).toEqual(EXPECTED);
  const source = await sourceFromBytes(path, readFileSync(path), {}, []);
  const { cells } = await source.tally({ keys: [{ kind: "text", column: "judge.scores.0" }] });
  expect(cells.map(({ values }) => values[0]).sort()).toEqual(["0.1", "0.7"]);
});

test("a real key that holds a dot comes first, and inside an object either spelling serves", async () => {
  const rows = CASES.map(({ id, group, yes }) => ({
    "user.group": group,
    user: { group: "decoy" },
    judge: id % 2 ? { "said.yes": yes } : { said: { yes } },
  }));
  const options = { group: "user.group", prediction: "judge.said.yes" };
  const path = saved(jsonLinesOf(rows), "data.jsonl");
  for (const input of [rows, path]) expect(selectedIn(await audit(input, options))).toEqual(EXPECTED);
  expect(await heldCounts(path, options)).toEqual([5, 10, 15, 20]);
});

test("a key that first appears late is found", async () => {
  const early = Array(3000).fill({ kept: false, note: "x".repeat(30) });
  const rows = [...early, ...harness.map((row) => ({ ...row, kept: true }))];
  const options = { group: "doc.category", prediction: "acc", where: "kept" };
  const path = saved(jsonLinesOf(rows), "data.jsonl");
  for (const input of [rows, path]) expect(selectedIn(await audit(input, options))).toEqual(EXPECTED);
  expect((await sourceFromBytes(path, readFileSync(path), {}, [])).columns).toContain("doc.category");
});

test("a file of one row is that row, though it holds a list of objects", async () => {
  const options = { group: "metadata.dialect", prediction: "scores.match.value=C" };
  const [first, ...rest] = inspect.samples;
  const files = [saved(pretty(first), "one.json"), saved(jsonLinesOf(rest), "rest.jsonl")];
  expect(selectedIn(await audit(files, options))).toEqual(EXPECTED);
});

test("a long id in a document keeps its digits", async () => {
  const text =
    '{"rows": [{"id": {"n": 12345678901234567891}, "y": 1}, {"id": {"n": 12345678901234567892}, "y": 0}]}';
  const result = await audit(saved(text, "log.json"), { group: "id.n", prediction: "y" });
  expect(Object.keys(selectedIn(result))).toEqual(["12345678901234567891", "12345678901234567892"]);
});

test("other commands take paths, and rewritten rows gain no column for one", async () => {
  const path = saved(jsonLinesOf(harness), "samples.jsonl");
  const out = saved("", "out.csv");
  await rebalance(path, { group: "doc.category", label: "acc", out });
  expect(readFileSync(out, "utf8").split("\n")[0]).toBe("doc_id,doc,filtered_resps,acc,weight");
  const ranked = await standIns(path, { group: "doc.category" });
  expect(ranked.standIns.map(({ column }) => column)).toContain("filtered_resps.0.0");
  expect(ranked.standIns.map(({ column }) => column)).not.toContain("doc");
  const flat = await standIns(
    CASES.map(({ id, group }) => ({ age: id, "age.group": group })),
    { group: "age.group" },
  );
  expect(flat.standIns.map(({ column }) => column)).toEqual(["age"]);
  const sheet = `${out}.sheet.csv`;
  const options = { ...PROMPTFOO, labelProxy: "gradingResult.pass", id: "testIdx", keep: "response.output" };
  await plan(saved(pretty(promptfoo), "results.json"), { ...options, budget: 40, out: sheet });
  expect(readFileSync(sheet, "utf8")).toContain("testIdx,response.output,");
  const telling = plan(promptfoo.results.results, {
    ...options,
    keep: "gradingResult",
    budget: 40,
    out: `${sheet}2`,
  });
  expect(await refusalOf(telling)).toMatch(/"gradingResult" is part of the audit/);
});

const deep = `{"g":"a","y":${"[".repeat(101)}${"]".repeat(101)}}\n`;
test.each([
  [
    "a name without its path",
    pretty(promptfoo),
    { ...PROMPTFOO, group: "dialect" },
    /nearest are "vars\.dialect"/,
  ],
  [
    "a misspelt path",
    jsonLinesOf(harness),
    { group: "doc.categry", prediction: "acc" },
    /are "doc\.category"/,
  ],
  [
    "two lists that fit",
    pretty({ a: harness, b: harness }),
    { group: "doc.category", prediction: "acc" },
    /"a" \(50 rows\) and "b".*--records a/,
  ],
  [
    "a wrong --records",
    pretty(promptfoo),
    { ...PROMPTFOO, records: "results" },
    /no list at "results".*"results\.results" \(50 rows\)/,
  ],
  ["a document cut short", pretty(promptfoo).slice(0, 5000), PROMPTFOO, /cut short/],
  ["a stray comma", '{\n"rows": [\n{"g": 1,}\n]\n}', PROMPTFOO, /breaks on line 3/],
  [
    "no name that fits",
    pretty(inspect),
    { group: "dialect", prediction: "value" },
    /are "\w+\.(dialect|match)/,
  ],
  ["deep nesting", deep + deep, { group: "g", prediction: "y" }, /over 100 levels/],
  [
    "a long path",
    jsonLinesOf(harness),
    { group: `doc${".a".repeat(11)}`, prediction: "acc" },
    /over 10 levels/,
  ],
])("%s is refused", async (_, text, options, cause) => {
  expect(await refusalOf(audit(saved(text, "log.json"), options))).toMatch(cause);
});
