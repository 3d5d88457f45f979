// Files of checked rows, taken into the app and written out again. The figures must be the library's for the files themselves.
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { merged, startedBy, withEarlierSave } from "../../src/app/state/checking/merge.js";
import { answersSheet, shareSheet } from "../../src/app/state/checking/sheets.js";
import { asksTheSame, subjectOf } from "../../src/app/state/checking/subject.js";
import { isDisputed, standingAnswers } from "../../src/app/state/checking/votes.js";
import {
  answeredRows,
  finishedWaves,
  openWave,
  withRow,
  withSplit,
  withWaveEnded,
} from "../../src/app/state/checks.js";
import { importChecks } from "../../src/app/worker/import-checks.js";
import { audit, plan } from "../../src/index.js";
import { checkSheetText } from "../../src/report/render/check-sheet.js";
import { scratch } from "../run-cli.js";

const OPTIONS = { group: ["sex"], prediction: ["flagged"], labelProxy: "guess", id: "id" };
const NOTHING = { id: "", truths: [], keep: [], budget: 0, waves: [] };
const DATA = Papa.unparse(
  Array.from({ length: 600 }, (_, row) => ({
    id: `p${row}`,
    sex: row % 2 ? "f" : "m",
    flagged: Number(row % 7 < 3),
    guess: Number(row % 5 < 2),
    text: `post ${row}`,
  })),
);
const truthOf = ({ id }) => (id.slice(1) % 5 < 2 !== (id.slice(1) % 11 === 0) ? "yes" : "no");
const filled = (rows) => rows.map((row) => ({ ...row, truth: truthOf(row) }));
const flipped = (row) => ({ ...row, truth: row.truth === "yes" ? "no" : "yes" });
const parsed = (text) => Papa.parse(text, { header: true, skipEmptyLines: true }).data;

const rowsAt = (path) => parsed(readFileSync(path, "utf8"));

let tokens = 1000;
function given(path) {
  const [header, ...rows] = Papa.parse(readFileSync(path, "utf8"), { skipEmptyLines: true }).data;
  return { name: basename(path), token: ++tokens, content: { header, rows } };
}

function appOn(data, options, folder = scratch()) {
  const request = { data: given(data), options, headerHas: [], others: [] };
  const read = (path) => importChecks({ ...request, file: given(path) }, {});
  const write = (name, rows) => {
    writeFileSync(join(folder, name), typeof rows === "string" ? rows : Papa.unparse(rows));
    return join(folder, name);
  };
  const figuresOf = async (validation) => {
    const { comparisons, groups, proxies, raters, look, verdict } = await audit(rowsAt(data), {
      ...options,
      validation: validation.map(rowsAt),
    });
    return JSON.parse(JSON.stringify({ comparisons, groups, proxies, raters, look, verdict }), (_, value) =>
      typeof value === "number" ? Number(value.toPrecision(9)) : value,
    );
  };
  return {
    read,
    write,
    figuresOf,
    figures: (checks) =>
      figuresOf([write("page.csv", checkSheetText(answersSheet(checks, finishedWaves(checks))))]),
    async take(paths, from = NOTHING) {
      let checks = from;
      for (const path of paths) {
        const file = await read(path);
        checks = merged(checks.waves.length > 0 ? checks : startedBy(checks, file), file).checks;
      }
      return checks;
    },
  };
}

let sheet = "";

async function drawn() {
  const folder = scratch({ "posts.csv": DATA });
  const [data, out] = [join(folder, "posts.csv"), join(folder, "wave.csv")];
  if (sheet) writeFileSync(out, sheet);
  else await plan(data, { ...OPTIONS, budget: 60, singleWave: true, keep: "text", out });
  sheet = readFileSync(out, "utf8");
  const app = appOn(data, OPTIONS, folder);
  return { ...app, out, rows: parsed(sheet), begun: await app.take([out]) };
}

const blanked = (rows, from, to) =>
  rows.map((row, place) => (place >= from && place < to ? { ...row, truth: "" } : row));

describe("an imported sheet gives the audit's figures", () => {
  const shapes = {
    "sorted without its draw column": (rows) =>
      rows
        .toSorted((one, other) => one.id.localeCompare(other.id))
        .map((row, place) => ({ ...row, fairbound_draw: rows[place].fairbound_draw })),
    "as two stacked halves": (rows) => [...blanked(rows, 30, 60), ...blanked(rows, 0, 30)],
    "with rows answered two ways": (rows) => [
      ...rows,
      ...rows.slice(0, 6).map(flipped),
      ...rows.slice(4, 10),
    ],
    "with blanks, and NA": (rows) => blanked(rows, 5, 12).with(0, { ...rows[0], truth: "NA" }),
    "with a note under its last row": (rows) => [...rows, { id: "Checked on Monday" }],
  };
  test.each(Object.entries(shapes))("%s", async (_, shape) => {
    const { rows, write, take, figures, figuresOf, begun } = await drawn();
    const file = write("done.csv", shape(filled(rows)));
    const expected = await figuresOf([file]);
    expect(expected.comparisons.some(({ proxy }) => proxy?.basis === "corrected")).toBe(true);
    expect(await figures(await take([file], begun))).toEqual(expected);
    expect(await figures(await take([file, file]))).toEqual(expected);
  });

  test("with rows deleted, or with its draw column deleted", async () => {
    const { rows, write, take, figures, figuresOf, begun } = await drawn();
    const short = write("short.csv", filled(rows).slice(8));
    expect(await figures(await take([short]))).toEqual(await figuresOf([short]));
    const bare = write(
      "bare.csv",
      filled(rows).map(({ id, truth }) => ({ id, truth })),
    );
    expect(await figures(await take([bare], begun))).toEqual(
      await figuresOf([write("done.csv", filled(rows))]),
    );
  });

  test.each([
    [
      "v1",
      { group: ["group"], labelProxy: "proxy", label: "checked", weight: "w", prediction: ["score>=0.5"] },
    ],
    ["v2", { group: ["told"], groupProbability: ["a=p_a", "b=p_b"], prediction: ["risk<=5"] }],
  ])("from the stored files of %s", async (version, options) => {
    const { take, figures, figuresOf } = appOn(`test/fixtures/${version}/rows.csv`, options);
    const file = `test/fixtures/${version}/checked.csv`;
    expect(await figures(await take([file]))).toEqual(await figuresOf([file]));
  });
});

test("an answer that cannot be read is named and left blank, and a file in another form is refused", async () => {
  const { rows, read, write, take, figures, figuresOf } = await drawn();
  const file = write("done.csv", [
    ...filled(rows).with(3, { ...rows[3], truth: "maybe" }),
    { id: "p9999", truth: "no" },
  ]);
  expect((await read(file)).notes).toEqual([
    `Not read as an answer, and left blank: "maybe" (id ${rows[3].id}).`,
    'Not used, since the data have no such row: "no" (id p9999).',
  ]);
  expect(await figures(await take([file]))).toEqual(
    await figuresOf([write("blank.csv", blanked(filled(rows), 3, 4))]),
  );
  const words = rows.map((row, place) => ({ ...row, truth: ["toxic", "fine", "rude"][place % 3] }));
  await expect(read(write("words.csv", words))).rejects.toThrow(/"truth" holds fine, rude and toxic/);
});

describe("a team", () => {
  async function team() {
    const app = await drawn();
    const split = withSplit(app.begun, 0, { names: ["Ann", "Bo"], shared: 10, includesUser: false });
    const [ann, bo] = ["Ann", "Bo"].map((name) =>
      filled(parsed(checkSheetText(shareSheet(split, split.waves[0], name)))),
    );
    const files = [app.write("ann.csv", ann), app.write("bo.csv", bo.with(0, flipped(bo[0])))];
    return { ...app, split, ann, bo, files };
  }

  test("shares out every row, and its files merge in any order", async () => {
    const { rows, ann, bo, split, files, take, figures, figuresOf } = await team();
    expect([ann.length, bo.length]).toEqual([35, 35]);
    expect(new Set([...ann, ...bo].map(({ id }) => id))).toEqual(new Set(rows.map(({ id }) => id)));
    expect(openWave(await take([files[0]], split))).toBe(0);
    const expected = await figuresOf(files);
    for (const from of [split, NOTHING])
      for (const order of [files, files.toReversed(), [...files, files[0]]]) {
        const checks = await take(order, from);
        expect(checks.waves.flat().filter((row) => isDisputed(checks, row))).toMatchObject([
          { id: bo[0].id },
        ]);
        expect(await figures(checks)).toEqual(expected);
      }
  });

  test("whose files name nobody has a vote for each file, and none for an earlier save", async () => {
    const { rows, write, take, figures, figuresOf, begun } = await drawn();
    const files = [
      write("early.csv", blanked(filled(rows), 20, 60)),
      write("ann.csv", filled(rows)),
      write("bo.csv", filled(rows).with(2, flipped(filled(rows)[2]))),
    ];
    const expected = await figuresOf(files.slice(1));
    for (const order of [files, files.toReversed()])
      expect(await figures(await take(order, begun))).toEqual(expected);
  });

  test("may check a share in a page of their own, whose export carries their name", async () => {
    const { ann, split, files, write, take, figures, figuresOf } = await team();
    const own = await take([write("sent.csv", blanked(ann, 0, 35))]);
    expect([own.user, openWave(own)]).toEqual(["Ann", 0]);
    const done = own.waves.map((wave) => wave.map((row) => ({ ...row, answers: [truthOf(row)] })));
    const back = write("back.csv", checkSheetText(answersSheet(own, done)));
    expect(await figures(await take([back, files[1]], split))).toEqual(await figuresOf(files));
  });

  test("can be ended early, and a late file fills the blanks", async () => {
    const { rows, ann, split, files, write, take, figures, figuresOf } = await team();
    const ended = withWaveEnded(await take([files[0]], split), 0);
    const done = new Set(ann.map(({ id }) => id));
    const part = write(
      "part.csv",
      filled(rows).map((row) => (done.has(row.id) ? row : { ...row, truth: "" })),
    );
    expect(await figures(ended)).toEqual(await figuresOf([part]));
    expect(await figures(await take([files[1]], ended))).toEqual(await figuresOf(files));
  });

  test("has a lead whose last word stands, against a tie or a majority", async () => {
    const { ann, split, files, take } = await team();
    let checks = await take(files, split);
    const words = [ann[0].truth, flipped(ann[1]).truth];
    for (const [row, word] of words.entries())
      checks = withRow(checks, { wave: 0, row }, (own) => ({ ...own, answers: [word], isFinal: true }));
    expect(checks.waves[0].slice(0, 2).flatMap((row) => standingAnswers(checks, row))).toEqual(words);
    const linesOf = ({ id }) =>
      answersSheet(checks, checks.waves).rows.flatMap((line) => (line[0] === id ? line[1] : []));
    expect(linesOf(ann[0]).toSorted()).toEqual([words[0], "no", "yes"].toSorted());
    expect(linesOf(ann[1])).toEqual([words[1]]);
  });

  test("counts the answers that a checker's second file would replace", async () => {
    const { ann, split, files, read, write, take } = await team();
    const checks = await take([files[0]], split);
    const second = await read(write("again.csv", blanked(ann, 0, 5).with(9, flipped(ann[9]))));
    const outcome = merged(checks, second);
    expect([outcome.added, outcome.replaced, answeredRows(outcome.checks)]).toEqual([0, 1, 35]);
  });
});

test("the page's own export, filled in elsewhere or saved earlier, is no second vote", async () => {
  const { rows, read, write, take, figures, figuresOf, begun } = await drawn();
  const answered = (count) => ({
    ...begun,
    waves: [begun.waves[0].map((row, place) => (place < count ? { ...row, answers: [truthOf(row)] } : row))],
  });
  const file = write("done.csv", filled(rows));
  const expected = await figuresOf([file]);
  expect(await figures(await take([file], answered(25)))).toEqual(expected);
  expect(await figures(withEarlierSave(answered(60), await read(file)))).toEqual(expected);

  const changed = filled(rows).with(0, flipped(filled(rows)[0]));
  const later = withRow(answered(60), { wave: 0, row: 0 }, (row) => ({
    ...row,
    answers: [changed[0].truth],
    isFinal: true,
  }));
  expect(await figures(withEarlierSave(later, await read(file)))).toEqual(
    await figuresOf([write("changed.csv", changed)]),
  );
});

test.each([
  [{ labelProxy: { column: "p", atLeast: 0.5 } }, { labelProxyScore: "p" }, true],
  [{ labelProxy: "guess" }, { labelProxy: "guess", labelProxyScore: "p" }, true],
  [{ labelProxy: "p<0.5" }, { labelProxyScore: "p" }, false],
  [{ givenProxy: "age>=40" }, { givenProxy: "age>=60" }, false],
  [{ labelProxy: "said=yes" }, { labelProxy: "said=no" }, false],
  [{ labelProxy: "guess" }, { givenProxy: "guess" }, false],
])("whether answers under %j serve %j", (one, other, isSame) => {
  expect(asksTheSame(subjectOf(undefined, one), subjectOf(undefined, other))).toBe(isSame);
});

test("a checker's own page shows the columns of the sheet that they were sent", async () => {
  const { rows, write, take, begun } = await drawn();
  const sent = rows.map((row) => ({ ...row, fairbound_question: "Is it rude?" }));
  expect([begun.keep, (await take([write("sent.csv", sent)])).keep]).toEqual([[], ["text"]]);
});
