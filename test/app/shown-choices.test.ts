// What the page shows of a choice must be what the job then does with it.
import { expect, test } from "vitest";
import { inPageWords } from "../../src/app/controls/labels.js";
import { missingIn, withMeaning } from "../../src/app/state/conditions.js";
import { looksLikeCount } from "../../src/app/state/names.js";
import { unanswered } from "../../src/app/state/problems.js";
import { suggestedColumns, suggestions } from "../../src/app/state/suggestions.js";
import { audit, impact } from "../../src/index.js";
import { msg } from "../../src/spec/message.js";

const profile = (name, rowsByValue, kind = "text") => ({
  name,
  kind,
  values: Object.entries(rowsByValue).map(([value, rows]) => ({ value, rows })),
  otherRows: 0,
  isUnique: false,
  marks: [],
});
const shownMissing = (column, options, job) =>
  column.values.map(({ value }) => value).filter(missingIn(column, options, job));
const readMissing = ({ values }, name) =>
  values.find(({ column }) => column === name).missing.map(({ value }) => value);
const rowsOf = (column, other, values) =>
  column.values.flatMap(({ value, rows }) =>
    values.map((each) => ({ [column.name]: value, [other]: each, people: rows })),
  );

test("a judge's failure shows as missing, until it is marked as an answer", async () => {
  const judge = profile("judge", { refusal: 40, compliance: 60, unparsed: 5 });
  const asked = {
    group: ["sex"],
    predictionProxy: { column: "judge", equals: ["refusal"] },
    count: "people",
  };
  for (const [options, missing] of [
    [asked, ["unparsed"]],
    [{ ...asked, ...withMeaning(asked, "unparsed", false) }, []],
  ]) {
    expect(shownMissing(judge, options, "audit")).toEqual(missing);
    expect(readMissing(await audit(rowsOf(judge, "sex", ["f", "m"]), options), "judge")).toEqual(missing);
  }
});

test.each([
  ["impact", impact, ["-9", "Declined"]],
  ["audit", audit, ["-9"]],
])("the groups that %s takes for unknown show as missing", async (job, run, missing) => {
  const sex = profile("sex", { Female: 40, Male: 60, "-9": 7, Declined: 5 });
  const options = { group: ["sex"], prediction: "hired", count: "people" };
  expect(shownMissing(sex, options, job)).toEqual(missing);
  expect(readMissing(await run(rowsOf(sex, "hired", [0, 1]), options), "sex").sort()).toEqual(missing);
});

test.each(["n", "cnt", "headcount", "applicants", "number"])(
  "the page asks about %s just where it stops a pass",
  async (name) => {
    const rows = ["f", "m"].flatMap((sex) => [0, 1].map((hired) => ({ sex, hired, [name]: 9 })));
    const { warnings } = await audit(rows, { group: "sex", prediction: "hired" });
    const isStopped = warnings.some(({ code }) => code === "column-may-be-a-count");
    expect([looksLikeCount(profile(name, { 9: 4 })), isStopped]).toEqual([
      name !== "number",
      name !== "number",
    ]);
  },
);

test.each([
  [["new_approved", "old_approved"], "old_approved"],
  [["challenger_decision", "decision"], "decision"],
  [["approved", "champion_approved"], "champion_approved"],
  [["new_approved"], undefined],
])("of %j, the old model is taken to be %s", (names, baseline) => {
  const columns = names.map((name) => profile(name, { 0: 5, 1: 5 }, "numbers"));
  expect(suggestedColumns("compare", false, columns).baseline).toBe(baseline);
});

test("models of numbers ask for the old number, and for no cut", () => {
  const chosen = { group: ["sex"], predicted: ["new_price"] };
  const options = {
    ...suggestions("compare", { baseline: { column: "risk", atLeast: "" } }, chosen, []),
    ...chosen,
  };
  expect(unanswered("compare", options).message).toBe("Choose the column that holds the old model's number.");
});

test.each([
  [msg`No row was checked. \`fairbound plan\` picks rows.`, "No row was checked. “Check rows” picks rows."],
  [msg`Use fairbound audit --min-ratio`, "Use an audit with “Least ratio”."],
  [
    msg`Give --classes to fairbound compare`,
    "Give “The decision and the outcome hold classes” to a comparison.",
  ],
  [msg`Column ${"`fairbound plan`"} is blank`, "Column `fairbound plan` is blank."],
])("a message names controls in place of commands: %s", (message, words) => {
  expect(inPageWords(message)).toBe(words);
});
