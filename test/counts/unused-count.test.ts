// In each of 900 branches, 3 of 12 women and 9 of 12 men are approved. Taken as one person a row, both rates are a half.
import { join } from "node:path";
import { expect, test } from "vitest";
import { audit, count } from "../../src/index.js";
import { scratch } from "../run-cli.js";

const countsIn = (name) =>
  Array.from({ length: 3600 }, (_, row) => {
    const [isWoman, approved] = [row % 2 === 0, row % 4 < 2];
    return { sex: isWoman ? "f" : "m", approved, branch: row >> 2, [name]: isWoman === approved ? 3 : 9 };
  });
const COUNTED = { group: "sex", prediction: "approved" };
const JUDGED = { criterion: "demographic-parity", tolerance: 0.05 };
const verdictOf = async (rows, more) => (await audit(rows, { ...COUNTED, ...JUDGED, ...more })).verdict;

test.each(["n", "Count", "count(*)", "Freq"])("an unused column named %s stops a pass", async (name) => {
  const { verdict, caveats } = await audit(countsIn(name), { ...COUNTED, ...JUDGED });
  expect(verdict).toBe("undefined");
  expect(caveats.map(({ message }) => message).join()).toContain(`Column "${name}" may say how many`);
});

test("the doubt ends when the column is given a part, or accepted", async () => {
  const rows = countsIn("n");
  expect(await verdictOf(rows, { count: "n" })).toBe("exceeds");
  expect(await verdictOf(rows, { weight: "n" })).toBe("exceeds");
  expect(await verdictOf(rows, { where: "n>0" })).toBe("within");
  expect(await verdictOf(rows, { accept: "n" })).toBe("within");
  expect(await verdictOf(countsIn("children"))).toBe("within");
});

test("saved counts keep the doubt", async () => {
  const out = join(scratch(), "counts.json");
  await count(countsIn("n"), { ...COUNTED, out });
  expect((await audit(out, JUDGED)).verdict).toBe("undefined");
});
