// Checking rows in the page. The rows to pick and the corrected figures are the command line's.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { parseRecord } from "../../src/counts/checked/draw-record.js";
import { scratch } from "../run-cli.js";
import { commandResult, exampleText, startApp } from "./app-user.js";

const start = await startApp();

const POSTS = exampleText("posts.csv");
const FLAGS = "posts.csv --group dialect --prediction removed --given-proxy topic_guess";
const rowsIn = (folder, name) =>
  Papa.parse(readFileSync(join(folder, name), "utf8"), { header: true, skipEmptyLines: true }).data;
/** Any rule will do for a checker, so long as the page and the sheet are filled in alike. */
const topicOf = ({ id }) => (id % 3 ? "politics" : "sport");
const keyFor = (row) => (topicOf(row) === "politics" ? "1" : "2");
/** The page chooses the checker's columns after the draw, so its records mark fewer columns. */
const unmarked = (row) => ({ ...row, fairbound_draw: { ...parseRecord(row.fairbound_draw), marks: null } });

async function atPlanning(user, path) {
  await user.give(path);
  await user.ask();
  await user.pick("Like with like", "topic_guess");
  await user.tick("The like-with-like column is a guess");
  await user.finish();
  await user.press("Check rows");
  await user.field("Rows you can check in all").fill("60");
  await user.sees("With 60 rows checked");
}

function planned(folder, more = "--out wave.csv") {
  return commandResult(`plan ${FLAGS} --id id --keep text --budget 60 ${more}`, folder);
}

test("two waves are checked blind, through a reload, and give the command line's corrected result", async () => {
  const folder = scratch({ "posts.csv": POSTS });
  const { forecast } = planned(folder);
  const wave = rowsIn(folder, "wave.csv");
  const user = await start();
  const { keyboard } = user.page;
  await atPlanning(user, join(folder, "posts.csv"));

  const width = await user.page
    .getByRole("row", { name: "By this plan" })
    .getByRole("cell")
    .nth(1)
    .innerText();
  expect(width).toBe(`${(100 * forecast.planned.width).toFixed(1)} points`);
  await user.press("Start checking");
  const record = user.page.locator(".record");
  expect((await record.innerText()).split("\n")).toEqual(["id", wave[0].id, "text", wave[0].text]);

  await keyboard.press("s");
  await user.isAt("Row 2 of 20");
  await keyboard.press("u");
  await user.isAt("Row 1 of 20");
  await user.press(topicOf(wave[0]));
  for (const row of wave.slice(1, 10)) await keyboard.press(keyFor(row));

  // Half a wave changes nothing.
  await user.follow("Answer");
  expect(await user.result(folder)).toEqual(commandResult(`audit ${FLAGS} --yes-means removed`, folder));
  await user.press("Go on checking");
  await user.page.reload();
  await user.give(join(folder, "posts.csv"));
  await user.isAt("Row 11 of 20");
  await record.waitFor();
  const stored = await user.page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));
  expect(stored).toContain(wave[0].id);
  for (const field of [wave[0].text, "coastal", "inland"]) expect(stored).not.toContain(field);

  for (const row of wave.slice(10)) await keyboard.press(keyFor(row));
  await user.sees("Wave 1 is done");
  const exported = await user.save("Export", folder);
  expect(rowsIn(folder, exported).map(unmarked)).toEqual(
    wave.map((row) => unmarked({ ...row, truth: topicOf(row) })),
  );

  planned(folder, `--validation ${exported} --out second.csv`);
  const second = rowsIn(folder, "second.csv");
  await user.press("Start the next wave");
  await user.isAt("Row 1 of 40");
  await record.waitFor();
  for (const row of second) await keyboard.press(keyFor(row));
  await user.press("See the corrected answer");
  const result = await user.result(folder);
  await user.save("Checked rows", folder);
  expect(rowsIn(folder, exported).map(unmarked)).toEqual(
    [...wave, ...second].map((row) => unmarked({ ...row, truth: topicOf(row) })),
  );
  expect(result.comparisons.some(({ proxy }) => proxy?.basis === "corrected")).toBe(true);
  // The page's own copy of the checked rows leaves out the text, so only their size differs.
  const fromSpec = commandResult(["audit", "--spec", await user.save("Spec", folder)], folder);
  expect({ ...fromSpec, inputs: null }).toEqual({ ...result, inputs: null });
});

test("a plan's sheet is imported, belongs to one file alone, and can be erased", async () => {
  const changed = POSTS.replace(/\n.*\n$/, "\n");
  const folder = scratch({ "posts.csv": POSTS, "next/posts.csv": changed });
  planned(folder);
  writeFileSync(
    join(folder, "wave.csv"),
    Papa.unparse(rowsIn(folder, "wave.csv").map((row) => ({ ...row, truth: topicOf(row) }))),
  );
  const user = await start({ expected: /Erase these answers/ });
  await atPlanning(user, join(folder, "posts.csv"));
  await user.give(join(folder, "wave.csv"), "Import");
  await user.sees("Imported 20 answers for 20 rows.");
  await user.press("See the corrected answer");
  const { comparisons } = await user.result(folder);
  expect(comparisons).toEqual(commandResult(`audit ${FLAGS} --validation wave.csv`, folder).comparisons);

  async function checking(path) {
    await user.follow("Data");
    await user.give(join(folder, path));
    await user.follow("Answer");
    await user.press("Check rows");
  }
  await checking("next/posts.csv");
  await user.sees("How many rows can you check?");
  await user.give(join(folder, "wave.csv"), "Import");
  await user.sees("were planned for another file");

  await checking("posts.csv");
  await user.sees("Wave 1 is done");
  await user.press("Erase");
  await user.sees("How many rows can you check?");
  expect(await user.page.evaluate(() => localStorage.length)).toBe(0);
});
