// Nothing that changes a figure or a word is assumed unseen, and nothing that the user chose is lost.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../run-cli.js";
import { csvOf, workbookOf } from "../sources/tables.js";
import { commandResult, exampleText, startApp } from "./app-user.js";

const start = await startApp();

/** Men are approved in 3 rows of 4, and women in 1 of 4. */
function gridOf(columns, rows = 200) {
  const people = Array.from({ length: rows }, (_, row) => {
    const isMan = row % 2 === 0;
    return { row, isMan, isYes: isMan === row % 8 < 6 };
  });
  const all = { sex: ({ isMan }) => (isMan ? "male" : "female"), ...columns };
  return [Object.keys(all), ...people.map((person) => Object.values(all).map((cell) => cell(person)))];
}
const approved = ({ isYes }) => (isYes ? 1 : 0);
const denied = ({ isYes }) => (isYes ? 0 : 1);

async function opened(files, ...subject) {
  const folder = scratch(files);
  const user = await start();
  await user.give(join(folder, Object.keys(files)[0]));
  await user.audit(...subject);
  const equals = async (command) => expect(await user.result(folder)).toEqual(commandResult(command, folder));
  const spec = async () => readFileSync(join(folder, await user.save("Spec", folder)), "utf8");
  async function swap(name) {
    await user.follow("Data");
    await user.give(join(folder, name));
    await user.isAt(name);
  }
  const problem = () => user.page.locator("[data-beside]").innerText();
  return { user, folder, equals, spec, swap, problem };
}

const WORD = "Someone who gets a yes is…";

test("a word follows its column, and what was typed for another column or file is set aside", async () => {
  const { user, folder, spec, swap } = await opened(
    { "may.csv": csvOf(gridOf({ approved, denied })), "june.csv": csvOf(gridOf({ approved, denied }, 240)) },
    "Lending",
  );
  expect(await user.field(WORD).inputValue()).toBe("approved");
  await user.pick("Decision", "denied");
  expect(await user.field(WORD).inputValue()).toBe("denied");
  await user.field(WORD).fill("turned down");
  await user.tick("Bad, like a ban or a flag");
  await user.mark("denied: 0", "Yes");
  expect(await user.field(WORD).inputValue()).toBe("not denied");
  await user.pick("Decision", "approved");
  await user.unfold("What should the report be called?");
  await user.field("Title of the report").fill("Loans in May");
  await user.field("The time that the data cover").fill("May");
  await user.finish();
  await user.sees("you gave it for another decision");
  expect(await spec()).toMatch(/yesMeans: approved/);
  expect(await spec()).not.toMatch(/yesIs/);

  await user.follow("Decision: approved is 1");
  await user.pick("Decision", "denied");
  await user.finish();
  await user.isAt(/turned down/);
  const may = await user.save("Spec", folder);

  await swap("june.csv");
  await user.follow("Answer");
  await user.sees("you gave it for another file");
  expect(await spec()).toMatch(/yesMeans: turned down/);
  expect(await spec()).not.toMatch(/May/);
  await user.press("Use it for this file");
  await user.answered();
  expect(await spec()).toMatch(/title: Loans in May/);

  // A spec's title is of the file that it names.
  await user.follow("Data");
  await user.give(join(folder, may), "Load its spec");
  await user.sees("The choices are from");
  await user.finish();
  await user.sees("you gave it for another file");
  expect(await spec()).not.toMatch(/May/);
});

test("a score is cut at its median in a hiring audit, and otherwise only where the user says", async () => {
  const score = ({ row, isMan }) => (0.52 + (row % 31) / 100 + (isMan ? 0.1 : 0)).toFixed(2);
  const { user, equals, problem } = await opened({ "tool.csv": csvOf(gridOf({ score })) }, "Hiring");
  await user.finish();
  await equals("impact tool.csv --group sex --score score");
  await user.follow("Selected: score is above its median");
  await user.press("Give a cut of your own");
  await user.field("This value").fill("0,7");
  await user.finish();
  await equals("impact tool.csv --group sex --prediction score>=0.7");

  await user.press("Start over");
  await user.give("examples/claims.csv");
  await user.audit("Something else");
  await user.pick("Groups", "tenure");
  await user.pick("Decision", "score");
  await user.press("Get the answer");
  expect(await problem()).toBe("Give the value at which to cut this column.");
});

test("a column named n counts only once it is chosen", async () => {
  const n = ({ row }) => 1000 + row;
  const { user, equals } = await opened({ "n.csv": csvOf(gridOf({ approved, n })) }, "Lending");
  await user.sees('"n" may be the number of people in each row');
  await user.finish();
  await equals("audit n.csv --group sex --prediction approved --yes-means approved");
  await user.press("Each row is one person");
  await user.sees("Values that mean what they say: n");
  await equals("audit n.csv --group sex --prediction approved --yes-means approved --accept n");
  await user.follow('Each row counts once, whatever "n" says');
  await user.pick("People in each row", "n");
  await user.finish();
  await equals("audit n.csv --group sex --prediction approved --yes-means approved --count n --accept n");
});

test("a hiring audit counts those who were not rejected, even after another job counted those who were", async () => {
  const { user, equals } = await opened({ "hr.csv": csvOf(gridOf({ rejected: denied })) }, "Lending");
  await user.finish();
  await user.sees("Decision: rejected is 1");
  await user.follow("Data");
  await user.audit("Hiring");
  await user.finish();
  await user.isAt(/female/);
  await equals([
    "impact",
    "hr.csv",
    "--group",
    "sex",
    "--prediction",
    "rejected=0",
    "--yes-means",
    "not rejected",
  ]);
});

test("an unrelated file or a sheet of notes loses no choice, and the page names the columns that it lacks", async () => {
  const grid = gridOf({ region: ({ row }) => (row % 5 ? "north" : "south"), approved });
  const { user, folder, equals, swap } = await opened(
    { "may.csv": csvOf(grid), "lunch.csv": "dish,price\nsoup,4\npie,6\n" },
    "Lending",
  );
  writeFileSync(
    join(folder, "june.xlsx"),
    await workbookOf({ Notes: [["Note"], ["Draft"], ["Ask first"]], Loans: grid }),
  );
  await user.pick("Groups 2", "region");
  await user.finish();
  const flags = "--group sex --group region --prediction approved --yes-means approved";

  await swap("lunch.csv");
  await user.page.goBack();
  await user.isAt("The answer");
  await user.sees('lunch.csv has no column "approved", "sex" or "region"');
  await user.press("Go back to may.csv");
  await user.follow("Answer");
  await equals(`audit may.csv ${flags}`);

  await swap("june.xlsx");
  await user.pick("Sheet", "Notes");
  await user.sees('The sheet "Notes" has no column');
  await user.follow("Questions");
  await user.follow("Data");
  await user.pick("Sheet", "Loans");
  await user.follow("Answer");
  await equals(`audit june.xlsx --sheet Loans ${flags}`);

  await swap("lunch.csv");
  await user.press("Start afresh with this file");
  await user.isAt("What are you auditing?");
  expect(await user.page.getByText("has no column").count()).toBe(0);
});

test("probabilities of race are offered as such, and no other column becomes the guess or its truth", async () => {
  const white = ({ row }) => ((row % 9) + 1) / 10;
  const columns = { p_white: white, p_black: (person) => (1 - white(person)).toFixed(1), approved };
  const { user, equals, problem } = await opened({ "cars.csv": csvOf(gridOf(columns)) }, "Lending");
  await user.sees('"p_white" for white and "p_black" for black');
  await user.finish();
  const rest = "--group sex --prediction approved --yes-means approved";
  await equals(
    `audit cars.csv --group race --group-probability white=p_white --group-probability black=p_black ${rest}`,
  );

  await user.follow("Questions");
  await user.page.getByLabel("The file has each group's probability").uncheck();
  await user.tick("The group is a guess");
  expect(await problem()).toBe("Choose the column that holds the guess.");
  expect(await user.field("Groups").inputValue()).toBe("sex");
});

test("a true column stays the truth when its guess is ticked", async () => {
  const race = ({ row }) => (row % 3 ? "white" : "black");
  const columns = { race, race_guess: ({ row }) => race({ row: row % 7 ? row : row + 1 }), approved };
  const { user, equals } = await opened({ "cars.csv": csvOf(gridOf(columns)) }, "Lending");
  await user.finish(() => user.tick("The group is a guess"));
  await equals(
    "audit cars.csv --group race --group sex --group-proxy race_guess --prediction approved --yes-means approved",
  );
});

test("the order of dates is asked beside their column", async () => {
  const day = ({ row }) => `0${1 + (row % 5)}/0${1 + Math.floor(row / 50)}/2025`;
  const { user, equals } = await opened(
    { "days.csv": csvOf(gridOf({ day, approved })) },
    "Lending",
    "Has the gap moved?",
  );
  const question = user.page.getByRole("group", { name: "Which column holds the date?" });
  expect(await question.getByRole("alert").innerText()).toContain("whether the day or the month comes first");
  await question.getByLabel("Order of a date").selectOption("day-first");
  await user.finish();
  await equals(
    "trend days.csv --group sex --prediction approved --yes-means approved --date day --date-order day-first",
  );
});

test("a tolerance is read, and refused, in points", async () => {
  const { user, equals, problem } = await opened({ "loans.csv": csvOf(gridOf({ approved })) }, "Lending");
  await user.finish();
  await user.follow("Tolerance: 5 points");
  const field = user.field("Tolerance, in percentage points");
  for (const text of ["150", "-1", "lots"]) {
    await field.fill(text);
    expect(await problem()).toBe("Give the tolerance as a number of points from 0 to 100, such as 5.");
  }
  await user.finish(() => field.fill("3%"));
  await equals("audit loans.csv --group sex --prediction approved --yes-means approved --tolerance 0.03");
});

test("the noes can be listed, so that a new value in a later file is an error", async () => {
  const status =
    (other) =>
    ({ row, isYes }) =>
      isYes ? "Approved" : row % 3 ? "Denied" : other;
  const { user, equals, swap, problem } = await opened(
    {
      "may.csv": csvOf(gridOf({ decision: status("Lapsed") })),
      "june.csv": csvOf(gridOf({ decision: status("Fast track") })),
    },
    "Lending",
  );
  await user.finish(() => user.tick("Stop at any other value"));
  await equals(
    "audit may.csv --group sex --prediction decision=Approved!=Denied,Lapsed --yes-means approved",
  );
  await swap("june.csv");
  await user.follow("Questions");
  expect(await problem()).toContain('"Fast track"');
});

test("each part of the answer's account leads to its own control", async () => {
  const { user } = await opened({ "loans.csv": exampleText("loans.csv") }, "Lending");
  await user.finish();
  const focused = () => user.page.evaluate(() => document.activeElement.labels?.[0].textContent);
  const parts = {
    "Groups: sex": "Groups",
    "Decision: approved is 1": "Decision",
    'A yes is called: "approved"': WORD,
    "True outcome: repaid is 1": "True outcome",
    "Each row counts once": "People in each row",
    "No definition chosen": "Is each group selected at the same rate?",
    "Tolerance: 5 points": "Tolerance, in percentage points",
  };
  const account = user.page.getByRole("navigation", { name: "What was used" });
  expect(await account.getByRole("link").allInnerTexts()).toEqual([
    expect.stringMatching(/^loans.csv, [\d,]+ rows$/),
    ...Object.keys(parts),
  ]);
  for (const [part, label] of Object.entries(parts)) {
    await user.follow(part);
    await expect.poll(focused).toContain(label);
    await user.page.goBack();
  }
});
