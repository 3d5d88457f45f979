// Each job from a file to its downloads. The expected figures are the command line's, from flags written out here.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { REFUSALS } from "../refusals.js";
import { runCli, scratch } from "../run-cli.js";
import { csvOf } from "../tables.js";
import { commandResult, exampleText, startApp } from "./app-user.js";

const start = await startApp();

const JOBS = {
  audit: {
    file: "loans.csv",
    question: "Are the groups treated alike?",
    async columns(user) {
      await user.pick("Groups 2", "age");
      await user.field("Start a new band of age at").fill("30,50");
      await user.tick("Good, like a job or a loan");
    },
    async details(user) {
      await user.tick("Are true cases found as often");
      await user.field("Tolerance, in percentage points").fill("2.9");
      await user.pick("Rows belong together by", "region");
    },
    flags:
      "--group sex --group age --bands age=30,50 --prediction approved --label repaid --yes-means approved --yes-is good --criterion equal-opportunity --tolerance 0.029 --cluster region",
  },
  impact: {
    file: "loans.csv",
    question: "What are the impact ratios?",
    columns: (user) => user.pick("Groups 2", "region"),
    details: (user) => user.field("Date of this audit").fill("2026-01-15"),
    flags: "--group sex --group region --prediction approved --yes-means approved --audit-date 2026-01-15",
  },
  compare: {
    file: "loans.csv",
    question: "Did a new model narrow the gap?",
    async columns(user) {
      await user.pick("Old decision", "approved");
      await user.pick("Decision", "score");
      await user.field("This value").fill("0.6");
    },
    flags: "--group sex --baseline approved --prediction score>=0.6 --label repaid --yes-means approved",
  },
  trend: {
    file: "applications.csv",
    question: "Has the gap moved?",
    columns: (user) => user.pick("Period", "quarter"),
    flags:
      "--group sex --prediction approved --date day --every quarter --count applicants --yes-means approved",
  },
  subgroups: {
    file: "insurance.csv",
    question: "Who is worst off?",
    async columns(user) {
      await user.pick("Groups 2", "age");
      await user.pick("Groups 3", "region");
      await user.pick("Decision", "paid");
    },
    flags: "--group sex --group age --group region --prediction paid",
  },
};

const headlineOf = (path) => /<h1>(.*?)<\/h1>/.exec(readFileSync(path, "utf8"))[1];

test.each(Object.entries(JOBS))(
  "%s gives the command line's figures, report and spec",
  async (job, { file, question, columns, details, flags }) => {
    const folder = scratch({ [file]: exampleText(file) });
    const user = await start();
    await user.give(join(folder, file));
    await user.ask(question);
    await columns(user);
    await user.finish(() => details?.(user));

    const result = await user.result(folder);
    expect(result).toEqual(commandResult(`${job} ${file} ${flags} --report own.html`, folder));
    const report = await user.save("Download the report", folder);
    expect(headlineOf(join(folder, report))).toBe(headlineOf(join(folder, "own.html")));
    expect(await user.page.locator(".paper h1").innerHTML()).toBe(headlineOf(join(folder, report)));
    const spec = await user.save("Spec", folder);
    expect(commandResult([job, "--spec", spec], folder)).toEqual(result);

    // Next month, the spec and the file are all that it takes.
    await user.press("Start over");
    await user.give(join(folder, spec), "Load its spec");
    await user.sees("The choices are from");
    await user.give(join(folder, file));
    await user.press("Get the answer");
    expect(await user.result(folder)).toEqual(result);
  },
);

test("a judge stands in for the decision, in paired cases", async () => {
  const rows = REFUSALS.map(({ id, ...row }, place) => ({
    ...row,
    refused: place % 6 < 2 ? row.refused : null,
  }));
  const folder = scratch({ "replies.csv": csvOf(rows) });
  const user = await start();
  await user.give(join(folder, "replies.csv"));
  await user.ask();
  await user.pick("Groups", "group");
  await user.tick("The decision is a judge's verdict");
  await user.pick("The judge's verdict", "judge");
  await user.pick("Is the truth known for some rows?", "refused");
  await user.field("Someone who gets a yes is…").fill("refused");
  await user.finish(() => user.pick("The case that each row is a variant of", "prompt"));
  const flags =
    "--group group --prediction refused --prediction-proxy judge --pair prompt --yes-means refused";
  expect(await user.result(folder)).toEqual(commandResult(`audit replies.csv ${flags}`, folder));
});

test("a guessed column is corrected by checked rows in another file", async () => {
  const folder = scratch(
    Object.fromEntries(["posts.csv", "posts-checked.csv"].map((name) => [name, exampleText(name)])),
  );
  const user = await start();
  await user.give(join(folder, "posts.csv"));
  await user.ask();
  await user.pick("Like with like", "topic_guess");
  await user.tick("The like-with-like column is a guess");
  await user.unfold("Some rows were checked, in another file");
  await user.give(join(folder, "posts-checked.csv"), "Checked rows in another file");
  await user.pick("Row id", "id");
  await user.pick("Is the truth known for some rows?", "topic");
  await user.finish();
  const flags =
    "--group dialect --prediction removed --yes-means removed --given-proxy topic_guess --given topic";
  expect(await user.result(folder)).toEqual(
    commandResult(`audit posts.csv ${flags} --validation posts-checked.csv --id id`, folder),
  );
  await user.unfold("Read the whole report");
  await user.sees("How to reproduce this");
});

test("the compass chooses a definition, and a changed choice changes the answer", async () => {
  const folder = scratch({ "loans.csv": exampleText("loans.csv") });
  const user = await start();
  await user.page.getByRole("button", { name: "Loan decisions" }).click();
  await user.answered();
  await user.unfold("Change how it is judged");
  await user.unfold("Help me choose");
  await user.press("No");
  await user.sees("Base rates:");
  await user.press("Yes");
  await user.sees("Demographic parity:");
  const { criteria } = await user.result(folder);
  expect(criteria.filter(({ named }) => named).map(({ name }) => name)).toEqual(["demographic-parity"]);
  expect(readFileSync(join(folder, await user.save("Spec", folder)), "utf8")).toContain("Does a quota");
});

test("`fairbound app` writes the page that the package ships, which is under 3 MB", () => {
  const folder = scratch();
  expect(runCli("app --out site/index.html", { cwd: folder })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("site/index.html"),
  });
  const page = readFileSync(join(folder, "site/index.html"));
  expect(page.equals(readFileSync("dist/app.html"))).toBe(true);
  expect(page.length).toBeLessThan(3_000_000);
});
