import { expect, test } from "vitest";
import { FOLD } from "../../../src/report/blocks.js";
import { withAdviceMoved } from "../../../src/report/for-readers.js";
import { searchPage } from "../../../src/report/subgroups/page.js";
import { searchSummary } from "../../../src/report/subgroups/summary.js";
import { AGES, people, RACE, SEX, search } from "./people.js";

const textsOf = (blocks) => blocks.slice(0, blocks.indexOf(FOLD)).flatMap(({ text }) => text ?? []);
const answerTo = async (...given: Parameters<typeof search>) =>
  textsOf(searchSummary(await search(...given)));

// Of 8,000 rows, 1,000 are at 20%, 1,000 at 90% and the rest at 50%. So the others are at 3,900 and 3,200 in 7,000.
const ROWS = people({ sex: SEX, race: RACE, label: [0] }, 1000, ({ sex, race }) =>
  sex === "f" && race === "a" ? 0.2 : sex === "m" && race === "b" ? 0.9 : 0.5,
);

test("nobody is called worse off until the user says whether a yes is good", async () => {
  const answer = await answerTo(ROWS, ["sex", "race"]);
  expect(answer[0]).toBe("Cases where sex is m and race is b were selected twice as often as the rest");
  expect(answer.join()).not.toContain("worse off");
});

test("where a yes is good, those who get fewer come first, with the people it concerns", async () => {
  const [headline, lead] = await answerTo(ROWS, ["sex", "race"], { yesMeans: "hired", yesIs: "good" });
  expect(headline).toBe("Cases where sex is f and race is a were hired less often than the rest");
  expect(lead).toContain("20.0% of this subgroup were hired, against 55.7% of everyone else");
  expect(lead).toContain("about 360 more of them would have been hired");
  expect(lead).toContain("this subgroup is worse off");
});

test("an error rate is told in the label's words, and weighted rows are not called people", async () => {
  const [headline, lead] = await answerTo(
    ROWS.map((row) => ({ ...row, w: 3 })),
    ["sex", "race"],
    {
      label: "label",
      metric: "falsePositiveRate",
      weight: "w",
      yesMeans: "flagged",
      labelMeans: ["cheated", "did not cheat"],
    },
  );
  expect(headline).toContain("wrongly flagged twice as often");
  expect(lead).toContain("Among those who did not cheat, 90.0% of this subgroup were flagged, against 45.7%");
  expect(lead).not.toContain("would have been");
});

test("the first page has the cover, a chart, the limits and a next step, and names no flag", async () => {
  const rows = people({ sex: SEX, name: AGES.map((age) => `n${age}`) }, 10, () => 0.5);
  const page = searchPage(
    await search(rows, ["sex", "name"], { tolerance: 0.01, author: "The audit office" }),
  );
  const first = textsOf(withAdviceMoved(page.blocks)).join("\n");
  expect(page.cover.author).toBe("The audit office");
  expect(page.blocks.slice(0, page.blocks.indexOf(FOLD)).map(({ kind }) => kind)).toContain("figures");
  expect(first).toMatch(/^No subgroup differs.*"name" was hardly searched: 100%.*could have missed.*Next: /s);
  expect(first).not.toMatch(/--|option/);
});
