// Untidy and bad files, problems beside their controls, and finding one's way back.
import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../run-cli.js";
import { FORMS } from "../sources/forms.js";
import { COUNTS, CSV, countsIn, csvOf, GRID, ROWS, saved, workbookOf } from "../sources/tables.js";
import { commandResult, startApp } from "./app-user.js";

const start = await startApp();

const FLAGS = "--group region --prediction hired --label label --yes-means hired";

/** Opens a file that has the columns of tables.ts, and chooses the one that is not suggested. */
async function audited(user, path) {
  await user.give(path);
  await user.ask();
  await user.pick("Groups", "region");
}

const UNTIDY = {
  Parquet: async () => (await FORMS.Parquet())[0],
  "gzipped JSON Lines": async () => (await FORMS["gzipped JSON Lines"]())[0],
  "UTF-16 with tabs": async () => (await FORMS["UTF-16"]())[0],
  "Latin-1 with a title and semicolons": () =>
    saved(Buffer.from(`Hiring\r\n\r\n${csvOf(GRID, { delimiter: ";", end: "\r\n" })}`, "latin1")),
};

test.each(Object.keys(UNTIDY))(
  "%s gives the counts that it was made with, as the command line does",
  async (form) => {
    const path = await UNTIDY[form]();
    const user = await start();
    await audited(user, path);
    await user.finish();
    const result = await user.result(dirname(path));
    expect(countsIn(result)).toEqual(COUNTS);
    expect(result).toEqual(commandResult(`audit ${basename(path)} ${FLAGS}`, dirname(path)));
  },
);

test("a document of several lists asks where the rows are, and offers their paths", async () => {
  const rows = ROWS.map(({ region, ...rest }) => ({ ...rest, vars: { region } }));
  const path = saved(JSON.stringify({ prompts: [{ raw: "Hello" }], log: { rows } }, null, 2), "log.json");
  const user = await start();
  await user.give(path);
  await user.sees("holds several lists");
  await user.field("Where the rows are").fill("log.rows");
  await user.ask();
  await user.pick("Groups", "vars.region");
  await user.finish();
  const result = await user.result(dirname(path));
  expect(countsIn(result)).toEqual(COUNTS);
  expect(result).toEqual(
    commandResult(`audit log.json ${FLAGS.replace("region", "vars.region")}`, dirname(path)),
  );
});

test("a workbook opens at its table, past notes and titles, and the spec names the sheet", async () => {
  const Notes = ["Item,Note", "Source,HR", "Year,2025", "Status,Final"].map((line) => line.split(","));
  const path = saved(
    await workbookOf({ Notes, People: [["Hiring", "2025"], ["Prepared by", "HR"], [], ...GRID] }),
    "data.xlsx",
  );
  const user = await start();
  await user.give(path);
  await user.sees("42 rows and 6 columns");
  await user.pick("Sheet", "Notes");
  await user.sees("3 rows and 2 columns");
  await user.pick("Sheet", "People");
  await user.ask();
  await user.pick("Groups", "region");
  await user.finish();
  const result = await user.result(dirname(path));
  expect(countsIn(result)).toEqual(COUNTS);
  expect(commandResult(["audit", "--spec", await user.save("Spec", dirname(path))], dirname(path))).toEqual(
    result,
  );
});

test("values are marked yes, no or missing, and a doubtful one is settled", async () => {
  const statuses = ["Offer", "Turned down", "offer ", "Turned down", "Withdrew", "TBD", "Started"];
  const rows = Array.from({ length: 140 }, (_, row) => [row % 3 ? "Woman" : "Man", statuses[row % 7]]);
  const folder = scratch({ "hr.csv": csvOf([["sex", "status"], ...rows]) });
  const user = await start();
  await user.give(join(folder, "hr.csv"));
  await user.ask();
  await user.press("Get the answer");
  await user.sees("Choose the column that holds the decision.");
  await user.pick("Decision", "status");
  expect(await user.page.getByRole("radiogroup", { name: "status: Offer" }).innerText()).toContain("40 rows");
  await user.mark("status: Started", "Yes");
  await user.mark("status: Withdrew", "Missing");
  await user.sees('"TBD" (20 rows) looks missing');
  await user.press("It means missing");
  await user.finish();
  const result = await user.result(folder);
  expect(result.rows.used).toBe(100);
  expect(result).toEqual(
    commandResult(
      "audit hr.csv --group sex --prediction status=Offer,Started --also-missing Withdrew,TBD",
      folder,
    ),
  );
});

test("a PDF is named as one", async () => {
  const user = await start();
  await user.give(join(scratch({ "report.pdf": '%PDF-1.7\n"open\n' }), "report.pdf"));
  await user.sees("This is a PDF, not a table.");
});

test("a problem appears beside the control that mends it, and names no flag", async () => {
  const folder = scratch({ "coded.csv": `sex,outcome\n${"f,1\nf,2\nm,1\nm,2\n".repeat(5)}m,1,extra\n` });
  const user = await start();
  await user.give(join(folder, "coded.csv"));
  const problem = user.page.locator("[data-beside]");
  expect(await problem.innerText()).toMatch(/^Line 22 .* go on with “Skip malformed rows”\.$/);
  await user.tick("Skip malformed rows");
  await user.ask();
  await user.pick("Decision", "outcome");
  const question = user.page.getByRole("group", { name: "Which column holds the decision?" });
  expect(await question.getByRole("alert").innerText()).toMatch(/^Column "outcome" holds (?!.*--)/);
  await user.press("Get the answer");
  await expect.poll(() => problem.evaluate((element) => element === document.activeElement)).toBe(true);
  await user.mark("outcome: 2", "Yes");
  await user.finish();
  expect(await user.result(folder)).toEqual(
    commandResult("audit coded.csv --group sex --prediction outcome=2 --skip-bad-rows", folder),
  );
});

test("a bad file, and one that is too large, lose none of the choices", async () => {
  const folder = scratch({
    "good.csv": CSV,
    "cut.parquet": "PAR1 and no more",
    "huge.csv": "",
    "notes.txt": "Dear Sam\nHello\n",
  });
  truncateSync(join(folder, "huge.csv"), 201 * 2 ** 20);
  const user = await start();
  await audited(user, join(folder, "good.csv"));
  await user.finish();
  await user.follow("Data");
  await user.give(join(folder, "cut.parquet"));
  await user.sees("is no whole Parquet file");
  await user.give(join(folder, "huge.csv"));
  await user.sees("holds over 200 MB");
  expect(await user.page.locator("pre").innerText()).toMatch(
    /^fairbound audit huge.csv --group region --prediction hired --label label /,
  );
  await user.give(join(folder, "notes.txt"));
  await user.sees("1 row and 1 column");
  await user.give(join(folder, "good.csv"));
  await user.ask();
  expect(await user.field("Groups").inputValue()).toBe("region");
});

test("Back and reload keep the choices, and a change of choice does not read the file again", async () => {
  const path = saved(CSV);
  const user = await start();
  await audited(user, path);
  await user.finish();
  await user.page.reload();
  await user.sees("Choose data.csv again");
  await user.give(path);
  expect(countsIn(await user.result(dirname(path)))).toEqual(COUNTS);

  // The browser refuses to read a file that has changed since it was chosen.
  writeFileSync(path, "gone");
  await user.page.goBack();
  await user.isAt("Say what the columns are");
  await user.unfoldQuestions();
  await user.tick("Is each group selected at the same rate?");
  await user.page.goForward();
  await user.sees("Demographic parity:");
});

test("a dropped file is read, and work can be cancelled and started again", async () => {
  const user = await start();
  await user.page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["sex,hired\n", "f,1\nm,0\n".repeat(50_000)], "dropped.csv"));
    new MutationObserver((_, observer) => {
      const cancel = document.querySelector(".progress button");
      if (!cancel) return;
      observer.disconnect();
      // The request is sent just after its progress is first drawn.
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (message) {
        post.call(this, message);
        Worker.prototype.postMessage = post;
        queueMicrotask(() => cancel.click());
      };
    }).observe(document.body, { childList: true, subtree: true });
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await user.sees("Cancelled.");
  await user.press("Start again");
  await user.sees("100,000 rows and 2 columns");
});

test("long statistics show their progress, and can be cancelled", async () => {
  const rows = Array.from({ length: 20_000 }, (_, row) => [`g${row % 997}`, row % 2, Number(row % 3 > 0)]);
  const folder = scratch({
    "many.csv": csvOf([["g", "p", "y"], ...rows]),
    "spec.yaml": "group: g\nprediction: p\nlabel: y\n",
  });
  const user = await start();
  await user.give(join(folder, "spec.yaml"), "Load its spec");
  await user.sees("The choices are from");
  await user.give(join(folder, "many.csv"));
  await user.sees("20,000 rows");
  // The page itself presses Cancel at the first share that it shows, however fast the machine is.
  await user.page.evaluate(() => {
    new MutationObserver(() =>
      document.querySelector(".progress:has(progress[value]) button")?.click(),
    ).observe(document.body, { childList: true, subtree: true, attributes: true });
  });
  await user.press("Get the answer");
  await user.sees("Cancelled.");
  expect(await user.page.locator(".answer").count()).toBe(0);
});

test("names from the data stay text", async () => {
  const markup = '<img src=x onerror="alert(1)"></script>';
  const rows = Array.from({ length: 40 }, (_, row) => [row % 2 ? markup : "__proto__", row % 3 ? 1 : 0]);
  const folder = scratch({ "odd.csv": csvOf([[`sex ${markup}`, "hired"], ...rows]) });
  const user = await start();
  await user.give(join(folder, "odd.csv"));
  await user.ask();
  expect(await user.page.locator(".chips").innerText()).toContain(markup);
  await user.finish();
  expect(await user.page.locator(".paper .kicker").innerText()).toContain(markup);
  expect(await user.page.locator("img").count()).toBe(0);
  expect(readFileSync(join(folder, await user.save("Download the report", folder)), "utf8")).not.toContain(
    "<img",
  );
});
