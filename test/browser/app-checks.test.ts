// Checking rows in the page. The rows to pick and the corrected figures are the command line's.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { scratch } from "../run-cli.js";
import { commandResult, startApp } from "./app-user.js";

const start = await startApp();

const LONG = `A first line\nשלום, עולם! (2)\n${"and it goes on ".repeat(200)}`;
const isToxic = (number) => number % 5 < 2;
/** The model misses far more toxic posts in one group, so a few waves make the verdict sure. */
const POSTS = Papa.unparse(
  Array.from({ length: 2000 }, (_, number) => {
    const guess = isToxic(number) !== (number % 23 === 0);
    return {
      id: `p${number}`,
      dialect: number % 2 ? "coastal" : "inland",
      removed: Number(number % 7 < (isToxic(number) ? (number % 2 ? 6 : 4) : 1)),
      guess: Number(guess),
      chance: (guess ? 0.6 : 0.1) + (number % 30) / 100,
      second_opinion: guess ? "toxic" : "fine",
      text: `${LONG.slice(0, 60)} ${number}`,
    };
  }),
);
const SPEC = "group: dialect\nprediction: removed\ncriterion: equal-opportunity\nid: id\n";
const truthOf = ({ id }) => (isToxic(Number(id.slice(1))) ? "yes" : "no");
const filled = (rows) => rows.map((row) => ({ ...row, truth: truthOf(row) }));
const flipped = (row) => ({ ...row, truth: row.truth === "yes" ? "no" : "yes" });

async function begin({ spec = `${SPEC}labelProxy: guess\n`, posts = POSTS, ...options } = {}) {
  const folder = scratch({ "posts.csv": posts, "spec.yaml": `input: posts.csv\n${spec}` });
  const user = await start(options);
  const { page } = user;
  const more = {
    rowsIn: (name) =>
      Papa.parse(readFileSync(join(folder, name), "utf8"), { header: true, skipEmptyLines: true }).data,
    write: (name, rows) => writeFileSync(join(folder, name), Papa.unparse(rows)),
    run: (command, ...words) => commandResult([command, "--spec", "spec.yaml", ...words], folder),
    bring: (...names) =>
      user.give(
        names.map((name) => join(folder, name)),
        "Import",
      ),
    async open(specName = "spec.yaml") {
      await user.give(join(folder, specName), /^Load (its|another) spec/);
      await user.sees("The choices are from");
      await user.give(join(folder, "posts.csv"));
      await user.press("Get the answer");
    },
    async plan(budget) {
      await user.press("Check rows");
      await user.field("Rows you can check in all").fill(budget);
      await user.sees(`With ${budget} rows checked`);
    },
    shownId: () => page.locator(".record dd").first().innerText(),
    /** Answers the user's rows truly, as far as the one before `last`, or to the end of the wave. */
    async check(count = Infinity) {
      await page.locator(".record").waitFor();
      for (let done = 0; done < count && (await page.locator(".record").count()) > 0; done++)
        await page.keyboard.press(truthOf({ id: await more.shownId() })[0]);
    },
    /** The page's own copy of the checked rows has a name of its own and leaves out the text, so the inputs differ. */
    async isAsCommand(...words) {
      await user.follow("Answer");
      const result = await user.result(folder);
      const expected = commandResult(["audit", "--spec", ...words], folder);
      expect({ ...result, inputs: null, nextCommand: null }).toEqual({
        ...expected,
        inputs: null,
        nextCommand: null,
      });
      return result;
    },
    async passesAxe() {
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => globalThis.axe.run({ resultTypes: ["violations"] }));
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
    },
  };
  return { ...user, ...more, folder };
}

test("a team checks until the verdict is sure, and the downloads give the same on the command line", async () => {
  const user = await begin({
    spec: `${SPEC}labelProxy: guess\ntolerance: 0.15\n`,
    width: 360,
    colorScheme: "dark",
  });
  const { folder, page } = user;
  await user.open();
  await user.plan("1,000");
  await user.field("Question").fill("Is this post toxic?");
  await user.field("Guidance").fill("Insults count.\nSwearing alone does not.");
  await user.press("Split among people");
  await user.field("Names, one a line").fill("Ann\nBo");
  await user.tick("I check a share too");
  await user.field("Rows that everyone checks").fill("3");
  await user.passesAxe();
  await user.press("Make the sheets");

  const question =
    'Is this post toxic?\nInsults count.\nSwearing alone does not.\nIn "truth", write yes or no.';
  user.run(
    "plan",
    "--until-sure",
    "--budget=1000",
    "--keep=text",
    `--question=${question}`,
    "--out=wave.csv",
  );
  const wave = user.rowsIn("wave.csv");
  const sheets = [await user.save("Download for Ann", folder), await user.save("Download for Bo", folder)];
  const [ann, bo] = sheets.map(user.rowsIn);
  const shareOf = (turn, by) =>
    wave.flatMap((row, place) => (place < 3 || place % 3 === turn ? { ...row, fairbound_checker: by } : []));
  expect([ann, bo]).toEqual([shareOf(0, "Ann"), shareOf(1, "Bo")]);

  // The user's share survives a reload, and nothing of the rows is stored.
  await user.sees("Swearing alone does not.");
  await user.sees("Is this post toxic?");
  await user.check(5);
  await page.reload();
  await user.give(join(folder, "posts.csv"));
  await user.isAt(`Row 6 of ${shareOf(2).length}`);
  const stored = await page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));
  for (const field of ["A first line", "coastal", "inland"]) expect(stored).not.toContain(field);
  await user.check();
  await user.isAt("Wave 1 is with the team");

  user.write(sheets[0], filled(ann).toReversed());
  user.write(sheets[1], filled(bo).with(1, flipped(filled(bo)[1])));
  await user.bring(sheets[1]);
  await user.sees("rows: back");
  await user.passesAxe();
  await page.evaluate(
    (text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "from Ann.csv"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    },
    readFileSync(join(folder, sheets[0]), "utf8"),
  );
  await user.sees("Checkers disagree on 1 row");
  await user.press("Settle the disagreements");
  expect(await user.shownId()).toBe(bo[1].id);
  await user.sees(`Bo: ${flipped(filled(bo)[1]).truth}`);
  await user.check(1);
  await user.isAt("Wave 1 is done");
  await user.unfold("List the answers");
  await user.sees("Go on to another wave.");
  await user.passesAxe();

  const advice = page.locator(".advice p:not(.stale) b").filter({ hasText: /./ });
  let waves = 1;
  while ((await advice.innerText()) === "Go on to another wave.") {
    await user.press("Start the next wave");
    await user.isAt(/^Row 1 of/);
    const soFar = await user.save("Export", folder);
    user.write(
      soFar,
      user.rowsIn(soFar).map((row) => (row.truth ? row : filled([row])[0])),
    );
    await user.bring(soFar);
    await user.isAt(`Wave ${++waves} is done`);
  }
  expect(await advice.innerText()).toBe("You can stop: the verdict is sure.");
  await user.press("See the corrected answer");
  const checked = await user.save("Checked rows", folder);
  const result = await user.isAsCommand(await user.save("Spec", folder));
  expect(result).toMatchObject({ verdict: "exceeds", look: { wave: waves }, raters: [{ rows: 3 }] });
  expect(user.run("plan", "--until-sure", "--budget=1000", "--validation", checked).settled).toBe(true);
}, 300_000);

test("a row is shown as written and answered once, and a wave can be ended early and mended", async () => {
  const user = await begin({
    posts: POSTS.replaceAll(LONG.slice(0, 60), LONG),
    width: 360,
    expected: /leave \d+ more rows blank/,
  });
  const { page, folder } = user;
  await user.open();
  await user.plan("60");
  await page.getByLabel("Stop as soon").uncheck();
  await user.press("Start checking");
  await user.isAt("Row 1 of 20");
  const first = await user.shownId();
  const text = page.locator(".record .written").last();
  const yes = page.getByRole("button", { name: "Yes", exact: true });
  expect(await page.locator(".record dt").allInnerTexts()).toEqual(["id", "text"]);
  expect(await text.innerText()).toContain(LONG.trim());
  expect(await text.evaluate((element) => getComputedStyle(element).unicodeBidi)).toBe("plaintext");

  await page.mouse.wheel(0, 600);
  await yes.dblclick();
  await user.isAt("Row 2 of 20");
  // The next text starts on screen, and so do its answers.
  for (const part of [text, yes])
    expect((await part.boundingBox()).y).toSatisfy((top) => top > 0 && top < 750);
  await yes.focus();
  for (let held = 0; held < 5; held++) await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await user.isAt("Row 3 of 20");
  await page.keyboard.press("u");
  await user.isAt("Row 2 of 20");
  const skipped = await user.shownId();
  await page.keyboard.press("s");
  await user.check(14);

  // Part of a wave changes nothing.
  await user.isAsCommand("spec.yaml");
  await user.press("Go on checking");
  await user.press("End the wave early");
  await user.sees("5 rows are blank");
  await user.unfold("List the answers");
  await user.press(`Change ${first}`);
  await user.press("No");
  await user.press("Take up the blank rows");
  expect(await user.shownId()).toBe(skipped);
  await user.check(1);
  await user.press("Leave the rest as it is");
  await user.sees("4 rows are blank");

  user.run("plan", "--budget=60", "--keep=text", "--out=wave.csv");
  const wave = user.rowsIn("wave.csv");
  user.write("wave.csv", [{ ...wave[0], truth: "no" }, ...filled(wave.slice(1, 16)), ...wave.slice(16)]);
  await user.isAsCommand("spec.yaml", "--validation=wave.csv");
  const answersIn = (name) =>
    user.rowsIn(name).map(({ id, truth, fairbound_draw }) => [id, truth, fairbound_draw]);
  expect(answersIn(await user.save("Checked rows", folder))).toEqual(answersIn("wave.csv"));
}, 300_000);

test("an untidy sheet is read as the command line reads it, and one for other rows is refused", async () => {
  const user = await begin({ expected: /Erase the answers for 57 rows/ });
  user.run("plan", "--budget=60", "--single-wave", "--keep=text", "--out=wave.csv");
  const rows = filled(user.rowsIn("wave.csv"));
  const sorted = rows
    .toSorted((one, other) => one.id.localeCompare(other.id))
    .map((row, place) => ({ ...row, fairbound_draw: rows[place].fairbound_draw }));
  const half = (from, to) =>
    sorted.map((row, place) => (place >= from && place < to ? row : { ...row, truth: "" }));
  const untidy = (truth) => [
    ...half(0, 30),
    ...half(30, 57).with(59, { ...sorted[59], truth }),
    flipped(sorted[0]),
    { id: "Done on Monday" },
  ];
  user.write("slip.csv", untidy("maybe"));
  user.write("mended.csv", untidy(""));
  await user.open();
  await user.press("Check rows");
  await user.bring("slip.csv");
  await user.sees(`left blank: "maybe" (id ${sorted[59].id})`);
  await user.sees("Checkers disagree on 1 row");
  await user.isAsCommand("spec.yaml", "--validation=mended.csv");

  await user.press("Go on checking");
  await user.press("Erase");
  await user.isAt("Check some rows");
  expect(await user.page.evaluate(() => JSON.stringify({ ...localStorage }))).not.toContain(
    rows[0].fairbound_draw,
  );
  const posts = Papa.parse(POSTS, { header: true }).data;
  user.write(
    "moved.csv",
    posts.map((row, place) => ({ ...posts.at(place - 1), id: row.id })),
  );
  await user.follow("Data");
  await user.give(join(user.folder, "moved.csv"));
  await user.press("Get the answer");
  await user.press("Check rows");
  await user.bring("mended.csv");
  await user.sees("seem to be for other rows");
}, 300_000);

test("a spec's 60 checked rows and 30 more make 90, in one file", async () => {
  const user = await begin();
  const { folder } = user;
  user.run("plan", "--budget=60", "--single-wave", "--keep=text", "--out=wave.csv");
  user.write("posts-checked.csv", filled(user.rowsIn("wave.csv")));
  writeFileSync(join(folder, "saved.yaml"), `${SPEC}labelProxy: guess\nvalidation: posts-checked.csv\n`);
  await user.open("saved.yaml");
  await user.follow("Go and mend it");
  await user.give(join(folder, "posts-checked.csv"), "Checked rows in another file…");
  await user.follow("Answer");
  await user.plan("90");
  await user.press("Start the next wave");
  await user.isAt("Row 1 of 30");
  await user.check();
  await user.press("See the corrected answer");
  expect(await user.save("Checked rows", folder)).toBe("posts-checked.csv");
  expect(user.rowsIn("posts-checked.csv").filter(({ truth }) => truth)).toHaveLength(90);
  await user.isAsCommand(await user.save("Spec", folder));
  expect(user.run("plan", "--budget=90", "--validation=posts-checked.csv").checked).toBe(90);
}, 300_000);

test("answers stay when a score is chosen from its other menu, and are offered under another guess", async () => {
  const user = await begin({ spec: `${SPEC}labelProxy: chance>=0.5\n` });
  await user.open();
  await user.plan("30");
  await user.page.getByLabel("Stop as soon").uncheck();
  await user.press("Start checking");
  await user.check(4);
  async function under(guess) {
    writeFileSync(join(user.folder, "other.yaml"), `${SPEC}${guess}\n`);
    await user.follow("Data");
    await user.give(join(user.folder, "other.yaml"), "Load another spec");
    await user.press("Get the answer");
  }
  await under("labelProxyScore: chance");
  await user.press("Go on checking");
  await user.isAt("Row 5 of 10");
  await under("labelProxy: guess");
  await user.sees("given under other choices");
  await user.press("Check rows");
  await user.press("Use them here");
  await user.isAt("Row 5 of 10");
}, 300_000);

test("another guess at the group is hidden from the checker", async () => {
  const rows = Array.from({ length: 200 }, (_, number) => ({
    id: number,
    p_a: (number % 10) / 10,
    p_b: (10 - (number % 10)) / 10,
    race_guess: number % 10 < 5 ? "b" : "a",
    hired: Number(number % 3 === 0),
    note: `applicant ${number} wrote this`,
  }));
  const spec = "group: race\ngroupProbability: [a=p_a, b=p_b]\nprediction: hired\n";
  const user = await begin({ posts: Papa.unparse(rows), spec });
  await user.open();
  await user.plan("60");
  await user.press("Start checking");
  await user.isAt(/^Row 1 of/);
  expect(await user.page.locator(".record dt").allInnerTexts()).toEqual(["id", "note"]);
});

// These were stored and exported by the app of 1.1.0, with one wave done and three rows of the next.
test("what 1.1.0 kept in the browser opens whole, and so does its export", async () => {
  const stored = (name) => readFileSync(join("test/fixtures/app-1.1.0", name), "utf8");
  const user = await begin({
    posts: readFileSync("test/fixtures/v2/rows.csv"),
    spec: stored("spec.yaml"),
    expected: /blank\?|Erase/,
  });
  writeFileSync(join(user.folder, "old.csv"), stored("exported.csv"));
  await user.page.evaluate(
    (entries) => Object.assign(localStorage, entries),
    JSON.parse(stored("storage.json")),
  );
  await user.open();
  await user.press("Go on checking");
  await user.isAt("Row 4 of 8");
  const asExported = async () =>
    expect(user.rowsIn(await user.save("Export", user.folder))).toMatchObject(
      user.rowsIn("old.csv").map(({ id, told, fairbound_draw }) => ({ id, told, fairbound_draw })),
    );
  await asExported();
  await user.press("End the wave early");
  await user.isAsCommand("spec.yaml", "--validation=old.csv");
  await user.press("Check rows");
  await user.press("Erase");
  await user.bring("old.csv");
  await user.sees("6 new answers, in 12 rows");
  await asExported();
}, 300_000);
