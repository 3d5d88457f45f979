import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { audit, count, plan, subgroups } from "../../src/index.js";
import { runCli, scratch } from "../run-cli.js";
import { csvOf, refusalOf, saved } from "../sources/tables.js";

// Each of three raters is wrong in another tenth of the rows, so the majority is always right. The judge is wrong in
// two further tenths.
const ROWS = Array.from({ length: 400 }, (_, id) => {
  const group = id < 200 ? "a" : "b";
  const truth = Number(Math.floor(id / 10) % (group === "a" ? 2 : 4) === 0);
  const wrongIn = (...places) => (places.includes(id % 10) ? 1 - truth : truth);
  const month = id % 20 < 10 ? "2025-01" : "2025-02";
  return {
    id,
    group,
    month,
    said: id % 3 === 0,
    judge: wrongIn(8, 9),
    ann: wrongIn(0),
    bo: wrongIn(1),
    cy: wrongIn(2),
    truth,
  };
});
const only = (rows, ...columns) =>
  rows.map((row) => Object.fromEntries(columns.map((name) => [name, row[name]])));
const DATA = only(ROWS, "id", "group", "month", "said", "judge");
const near = (value) => expect.closeTo(value, 9);
// In three rows of ten, one pair of raters in three agrees, and the judge is with two raters of the three.
const AGREEMENT = { rows: 400, agreement: near(0.7 + 0.3 / 3), proxyAgreement: near(0.5 + (0.3 * 2) / 3) };
const gapsOf = ({ comparisons }) => comparisons.map(({ difference }) => difference.value);

describe.each([
  ["label", { group: "group", prediction: "said", labelProxy: "judge" }],
  ["given", { group: "group", prediction: "said", givenProxy: "judge" }],
  ["group", { prediction: "said", groupProxy: "judge" }],
  ["prediction", { group: "group", predictionProxy: "judge" }],
])("three raters of the %s", (role, asked) => {
  const asTruth = (rater) => ROWS.map((row) => ({ id: row.id, truth: row[rater], rater }));
  const raters = ["ann", "bo", "cy"];
  const byId = { ...asked, id: "id" };
  const columns = { [role]: "ann,bo,cy" };

  test("count alike as columns, as rows and as files", async () => {
    const right = gapsOf(await audit(ROWS, { ...asked, [role]: "truth" }));
    for (const [data, options] of [
      [ROWS, { ...asked, ...columns }],
      [DATA, { ...byId, ...columns, validation: [only(ROWS, "id", ...raters)] }],
      [DATA, { ...byId, ...columns, validation: raters.map((rater) => only(ROWS, "id", rater)) }],
      [
        only(ROWS, "id", "group", "said", "judge", "ann"),
        { ...byId, ...columns, validation: [only(ROWS, "id", "bo", "cy")] },
      ],
      [DATA, { ...byId, [role]: "truth", validation: [raters.flatMap(asTruth)] }],
      [DATA, { ...byId, [role]: "truth", validation: raters.map(asTruth) }],
    ]) {
      const result = await audit(data, options);
      expect(gapsOf(result)).toEqual(right.map((gap) => (gap === null ? null : near(gap))));
      expect(result.raters).toEqual([{ of: role, ...AGREEMENT }]);
    }
  });
});

const JUDGED = { group: "group", predictionProxy: "judge", prediction: "ann,bo,cy", metric: "selectionRate" };
const unanswered = ({ warnings }) => warnings.find(({ code }) => code === "unanswered-rows")?.message;

test("raters need no proxy, and no ids in a file that has the audit's columns", async () => {
  const alone = await audit(ROWS, { ...JUDGED, predictionProxy: undefined });
  expect(gapsOf(alone)[0]).toEqual(near(0.25 - 0.5));
  expect(alone.raters).toEqual([{ of: "prediction", ...AGREEMENT, proxyAgreement: null }]);
  expect((await audit(DATA, { ...JUDGED, validation: [ROWS] })).raters).toEqual([
    { of: "prediction", ...AGREEMENT },
  ]);
});

test("a tie is unanswered, a blank is no vote, and a further answer breaks a tie", async () => {
  const two = { ...JUDGED, prediction: "ann,bo" };
  expect(unanswered(await audit(ROWS, two))).toMatch(/^80 rows/);
  const sparse = ROWS.map((row) => ({ ...row, ann: row.id % 10 === 0 ? "" : row.ann }));
  expect(unanswered(await audit(sparse, two))).toMatch(/^40 rows/);
  const third = only(
    ROWS.filter(({ id }) => id % 10 === 0),
    "id",
    "cy",
  );
  const result = await audit(only(ROWS, "id", "group", "judge", "ann", "bo"), {
    ...JUDGED,
    id: "id",
    validation: [third],
  });
  expect(unanswered(result)).toMatch(/^40 rows/);
});

test("a condition holds for each rater, so different words for a yes agree", async () => {
  const word = (answer, yes) => (answer ? yes : "complied");
  const rows = ROWS.map((row) => ({
    ...row,
    ann: word(row.truth, "refused"),
    bo: word(row.truth, "dodged"),
  }));
  const result = await audit(rows, { ...JUDGED, prediction: "ann,bo!=complied" });
  expect(result.raters).toMatchObject([{ rows: 400, agreement: 1, proxyAgreement: near(0.8) }]);
});

test("identical answers count twice where their columns or their words differ", async () => {
  const file = (column, yes = 1) => ROWS.map(({ id, truth }) => ({ id, [column]: truth ? yes : "no" }));
  const rated = async (prediction, validation) =>
    (await audit(DATA, { ...JUDGED, id: "id", prediction, validation })).raters.length;
  expect(await rated("ann,bo", [file("ann"), file("bo")])).toBe(1);
  expect(await rated("truth!=no", [file("truth", "refused"), file("truth", "dodged")])).toBe(1);
  expect(await rated("truth", [file("truth"), file("truth", "TRUE")])).toBe(0);
});

test("ratings that differ give their mean", async () => {
  const rows = ROWS.map(({ group, id }) => ({
    group,
    judge: 1 + (id % 5),
    ann: group === "a" ? 2 : 4,
    bo: 1 + (id % 2) * 2,
  }));
  const result = await audit(rows, {
    group: "group",
    predictionProxyScore: "judge",
    predicted: "ann,bo",
    reference: "a",
  });
  expect(gapsOf(result)[0]).toEqual(near((4 + 2) / 2 - (2 + 2) / 2));
});

test("saved counts keep the votes and the ties", async () => {
  const out = `${scratch()}/day.counts.json`;
  for (const [data, more] of [
    [ROWS, {}],
    [DATA, { id: "id", validation: [only(ROWS, "id", "ann", "bo")] }],
  ]) {
    await count(data, { ...JUDGED, prediction: "ann,bo", ...more, out });
    const result = await audit(out);
    expect(result.raters).toMatchObject([{ rows: 400, agreement: near(0.8), proxyAgreement: near(0.7) }]);
    expect(unanswered(result)).toMatch(/^80 rows/);
  }
});

test("a plan's sheet has a column for each rater", async () => {
  const result = await plan(DATA, { ...JUDGED, id: "id", budget: 100 });
  expect(result.columns).toEqual(["ann", "bo", "cy"]);
});

test("answers about one run's outputs are refused for another's, though the rows are the same", async () => {
  const out = `${scratch()}/sheet.csv`;
  const run = DATA.map((row) => ({ ...row, prompt: `prompt ${row.id}` }));
  const asked = { ...JUDGED, prediction: "truth", id: "id" };
  await plan(run, { ...asked, keep: "prompt", budget: 100, singleWave: true, out });
  const sheet = saved(readFileSync(out, "utf8").replaceAll(",,", ",1,"));
  expect((await audit(run, { ...asked, validation: sheet })).comparisons[0].proxy.checkedRows).toBe(100);
  const next = run.map((row) => ({ ...row, judge: Number(row.id % 3 === 0) }));
  expect(await refusalOf(audit(next, { ...asked, validation: sheet }))).toMatch(/another run.*"judge"/);
});

test.each([
  ["audit", ""],
  ["compare", "--baseline truth"],
  ["trend", "--date month"],
  ["impact", ""],
])("%s says how often the raters and the proxy agree", (command, more) => {
  const path = saved(csvOf([Object.keys(ROWS[0]), ...ROWS.map((row) => Object.values(row).map(String))]));
  const { stdout, stderr } = runCli(
    `${command} ${path} --prediction said --group ann,bo,cy --group-proxy judge ${more}`.trim(),
  );
  expect(stdout.replace(/\s+/g, " ") + stderr).toMatch(
    /two answers agree 80(\.0)?% of the time\. The proxy agrees with them 70(\.0)?%/,
  );
});

test.each([
  ["ann,bob", /no column "bob".*"bo"/],
  ["ann,bo,Ann", /"Ann" twice/],
])("--prediction %s is refused", async (prediction, cause) => {
  expect(await refusalOf(audit(ROWS, { ...JUDGED, prediction }))).toMatch(cause);
});

test("a command that takes no checked rows takes no raters", async () => {
  expect(await refusalOf(subgroups(ROWS, { group: "group", prediction: "said", label: "ann,bo" }))).toMatch(
    /"ann,bo"/,
  );
});
