// Each job from a file to its downloads. The expected figures are the command line's, from flags written out here.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { REFUSALS } from "../refusals.js";
import { runCli, scratch } from "../run-cli.js";
import { csvOf } from "../tables.js";
import { commandResult, exampleText, startApp } from "./app-user.js";

const start = await startApp();

/** Two people read every third reply, and the second slips now and then. */
const REPLIES = REFUSALS.map(({ id, prompt, group, refused, judge }, place) => ({
  id,
  prompt,
  dialect: group,
  judge: judge ? "refused" : "answered",
  ann: place % 6 < 2 ? refused : null,
  bo: place % 6 < 2 ? (place % 150 ? refused : 1 - refused) : null,
}));

/** `asked` is how many questions stand unfolded, and `shows` a text that the answer must have with no further click. */
const AUDITS = {
  hiring: {
    file: "loans.csv",
    subject: ["Hiring"],
    asked: 3,
    async answer(user) {
      await user.pick("Groups 2", "region");
      await user.field("Date of this audit").fill("2026-01-15");
      await user.field("Auditor").fill("Audit & Co");
    },
    command: [
      ..."impact --group sex --group region --prediction approved --yes-means approved".split(" "),
      ...["--audit-date", "2026-01-15", "--author", "Audit & Co"],
    ],
    shows: "By sex and region",
  },
  "lending, with controls": {
    file: "mortgages.csv",
    subject: ["Lending"],
    asked: 3,
    async answer(user) {
      await user.pick("Adjust for", "credit_score");
      await user.pick("Adjust for 2", "purpose");
      await user.tick("Bad, like a ban or a flag");
    },
    command:
      "audit --group race --prediction denied --yes-means denied --yes-is bad --adjust credit_score --adjust purpose",
    shows: "Adjusted for: credit_score and purpose",
  },
  "lending, with challengers at the same rate": {
    file: "scorecards.csv",
    subject: ["Lending", "Would another model have a smaller gap?"],
    asked: 3,
    async answer(user) {
      await user.pick("Decision", "boosted");
      await user.press("Add another new model");
      await user.pick("Decision 2", "cash_flow");
    },
    command:
      "compare --group race --label repaid --baseline approved --score boosted --score cash_flow --same-rate --yes-means approved",
    shows: "Scores cut at the old model's rate",
  },
  "a language model, with a judge, two raters and pairs": {
    file: "replies.csv",
    text: csvOf(REPLIES),
    subject: ["A language model"],
    asked: 4,
    async answer(user) {
      await user.pick("Is the truth known for some rows?", "ann");
      await user.unfold("Other raters have columns too");
      await user.pick("Another rater", "bo");
      await user.pick("The case that each row is a variant of", "prompt");
      await user.tick("List the cases that flipped");
    },
    command:
      "audit --group dialect --prediction ann,bo --prediction-proxy judge=refused --pair prompt --full --yes-means refused",
    shows: "Flipped cases listed",
  },
  "another audit": {
    file: "loans.csv",
    subject: ["Something else"],
    asked: 3,
    async answer(user) {
      await user.pick("Groups 2", "age");
      await user.field("Start a new band of age at").fill("30,50");
      await user.unfoldQuestions();
      await user.tick("Are true cases found as often");
      await user.field("Tolerance, in percentage points").fill("2.9");
      await user.pick("Rows belong together by", "region");
    },
    command:
      "audit --group sex --group age --bands age=30,50 --prediction approved --label repaid --yes-means approved --criterion equal-opportunity --tolerance 0.029 --cluster region",
    shows: "Tolerance: 2.9 points",
  },
  "a trend": {
    file: "applications.csv",
    subject: ["Lending", "Has the gap moved?"],
    asked: 4,
    async answer(user) {
      await user.pick("Period", "quarter");
      await user.pick("People in each row", "applicants");
    },
    command:
      "trend --group sex --prediction approved --date day --every quarter --count applicants --yes-means approved",
    shows: "People in each row: applicants",
  },
  "a subgroup search": {
    file: "insurance.csv",
    subject: ["Something else", "Who is worst off?"],
    asked: 3,
    async answer(user) {
      await user.pick("Groups 2", "age");
      await user.pick("Groups 3", "region");
      await user.pick("Decision", "paid");
    },
    command: "subgroups --group sex --group age --group region --prediction paid",
    shows: "Groups: sex, age and region",
  },
};

const headlineOf = (path) => /<h1>(.*?)<\/h1>/.exec(readFileSync(path, "utf8"))[1];

test.each(Object.entries(AUDITS))(
  "%s gives the command line's figures, report and spec",
  async (_, { file, text = exampleText(file), subject, asked, answer, command, shows }) => {
    const folder = scratch({ [file]: text });
    const [job, ...flags] = Array.isArray(command) ? command : command.split(" ");
    const user = await start();
    await user.give(join(folder, file));
    await user.audit(...subject);
    expect(await user.page.locator(".question").count()).toBe(asked);
    await user.finish(() => answer(user));
    await user.sees(shows);

    const result = await user.result(folder);
    expect(result).toEqual(commandResult([job, file, ...flags, "--report", "own.html"], folder));
    const report = await user.save("Download the report", folder);
    expect(headlineOf(join(folder, report))).toBe(headlineOf(join(folder, "own.html")));
    expect(await user.page.locator(".paper h1").textContent()).toBe(
      headlineOf(join(folder, report)).replaceAll("&quot;", '"'),
    );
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
  const expected = commandResult(`audit posts.csv ${flags} --validation posts-checked.csv --id id`, folder);
  // A file of this name is taken in as the page's own answers, which may grow, so no size is cited for it.
  const inputs = expected.inputs.with(1, { name: "posts-checked.csv", bytes: null });
  expect(await user.result(folder)).toEqual({ ...expected, inputs });
  await user.unfold("Read the whole report");
  await user.sees("How to reproduce this");
});

test("the compass chooses a definition, and a changed choice changes the answer", async () => {
  const folder = scratch({ "loans.csv": exampleText("loans.csv") });
  const user = await start();
  await user.page.getByRole("button", { name: "Loan decisions" }).click();
  await user.follow("Definition: equal-opportunity");
  await user.unfold("Help me choose");
  await user.press("No");
  await user.sees("Base rates:");
  await user.press("Yes");
  await user.finish();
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
