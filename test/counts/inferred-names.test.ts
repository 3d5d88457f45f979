// How the names of an inferred group are joined, and how its columns are named in messages.
import { describe, expect, test } from "vitest";
import { auditCounts, gapIn, near, without } from "../tables.js";

/** The guess is always right. Groups a, b and c have 200 people each, of whom 120, 60 and 40 are selected. */
const ROWS = Object.entries({ a: 120, b: 60, c: 40 }).flatMap(([group, selected]) =>
  [200 - selected, selected].map((n, said) => ({
    group,
    guess: group,
    pa: Number(group === "a"),
    pb: Number(group === "b"),
    said,
    n,
  })),
);
const PROBABILITIES = { groupProbability: ["a=pa", "b=pb"] };

describe("a merge of an inferred group", () => {
  test.each([
    ["the true column", ROWS, "group=a,c"],
    ["the guess", ROWS, "guess=a,c"],
    ["a true column that the data lack", without(ROWS, "group"), "group=a,c"],
  ])("joins the guess and the truth alike, when it names %s", async (_, rows, merge) => {
    const result = await auditCounts(rows, { groupProxy: "guess", merge, precision: 1, recall: 1 });
    expect(result.groups.map(({ group }) => group)).toEqual([["a"], ["b"]]);
    expect(gapIn(result, "selectionRate").proxy?.naive.value).toEqual(near(60 / 200 - 160 / 400));
  });

  test("is refused where it would leave a probability without its group", async () => {
    await expect(auditCounts(ROWS, { ...PROBABILITIES, merge: "group=a,b" })).rejects.toThrow(
      '--merge makes "b" part of "a", but --group-probability gives it a column of its own.',
    );
  });
});

describe("messages about probabilities", () => {
  const withSecond = (pb) => without(ROWS, "group").map((row, place) => (place > 0 ? row : { ...row, pb }));

  test("name the columns apart", async () => {
    await expect(auditCounts(withSecond("high"), PROBABILITIES)).rejects.toThrow(
      'Column "pa" or "pb" holds "high" (80 rows), but each must hold numbers.',
    );
    const { warnings } = await auditCounts(
      withSecond("").map((row) => ({ ...row, pa: row.pb === 1 ? 0 : 0.5 })),
      PROBABILITIES,
    );
    expect(warnings.map(({ message }) => message).join()).toContain(
      'Column "pa" or "pb" is missing (blank) in 80 rows',
    );
  });

  test("say what one probability alone lacks", async () => {
    await expect(auditCounts(without(ROWS, "group"), { groupProbability: "b=pb" })).rejects.toThrow(
      "Give a second group's probability too.",
    );
  });
});
