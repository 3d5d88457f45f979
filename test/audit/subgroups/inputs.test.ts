import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { roundEdges } from "../../../src/audit/subgroups/default-bands.js";
import { count } from "../../../src/tasks/count.js";
import { subgroups } from "../../../src/tasks/jobs.js";
import { runCli, scratch } from "../../run-cli.js";
import { csvOf } from "../../tables.js";
import { AGES, found, people, RACE, SEX, search } from "./people.js";

const ROWS = people({ age: AGES, sex: SEX, race: RACE, plan: ["p", "q"] }, 50, ({ sex, age }) =>
  sex === "f" && age >= 60 ? 0.3 : 0.5,
);
const OPTIONS = { group: ["sex", "age", "race"], prediction: "said", count: "n" };
const evenly = (values) => values.map((value) => ({ least: value, greatest: value, rows: 1 }));

test("edges are round numbers near the sixths of the rows", () => {
  expect(roundEdges(evenly(AGES))).toEqual([30, 40, 50, 60, 70]);
  expect(roundEdges(evenly(AGES.map((age) => (age - 50) / 100)))).toEqual([-0.2, -0.1, 0, 0.1, 0.2]);
  const mostlyZero = [{ least: 0, greatest: 0, rows: 1000 }, ...evenly(AGES)];
  expect(roundEdges(mostlyZero)).toEqual([20]);
});

test("a file that is sorted by age, rows in memory and saved counts give the same subgroups", async () => {
  const folder = scratch({ "people.csv": csvOf(ROWS) });
  const [file, out] = [join(folder, "people.csv"), join(folder, "counts.json")];
  await count(file, { ...OPTIONS, out });
  const inMemory = await subgroups(ROWS, OPTIONS);
  expect(found(inMemory)).toEqual(["sex is f, age is 60 or over"]);
  for (const result of [await subgroups(file, OPTIONS), await subgroups(out)]) {
    expect(result.subgroups).toEqual(inMemory.subgroups);
    expect(result.searched).toBe(inMemory.searched);
  }
});

test("bands follow --where, give way to --bands and --codes, and serve many different numbers", async () => {
  const bands = async (rows, options) => (await search(rows, ["age", "sex"], options)).attributes[0];
  expect((await bands(ROWS, { where: "age>=50" })).values.at(0)).toBe("<55");
  expect((await bands(ROWS, { bands: "age=45" })).values).toEqual(["<45", ">=45"]);
  expect(await bands(ROWS, { codes: "age" })).toMatchObject({ ordered: false, values: AGES.map(String) });
  const fine = Array.from({ length: 12_000 }, (_, index) => ({
    age: 20 + index / 200,
    sex: SEX[index % 2],
    said: 1,
    n: 1,
  }));
  expect((await bands(fine)).values.at(-1)).toBe(">=70");
});

test("a group may be a condition, and a decision a score's threshold", async () => {
  const rows = ROWS.map(({ said, ...row }) => ({ ...row, risk: said ? 0.2 : 0.7 }));
  const options = {
    group: ["sex", "age>=60"],
    score: "risk",
    threshold: 0.5,
    scoreDirection: "low",
    count: "n",
  };
  const result = await subgroups(rows, options);
  expect(found(result)).toEqual(["sex is f, age>=60"]);
  expect(result.subgroups[0].rate.value).toBeCloseTo(0.3);
});

test("the command reads a spec, gates, writes a report, and answers within 40 lines", () => {
  const rows = people(
    { sex: SEX, race: RACE, age: AGES, label: [0, 1] },
    1000,
    ({ sex, race, age }) => age / 200 + RACE.indexOf(race) / 10 + SEX.indexOf(sex) / 5,
  );
  const spec = {
    ...OPTIONS,
    input: "people.csv",
    label: "label",
    reference: "m",
    criterion: "equalized-odds",
    tolerance: 0.05,
  };
  const cwd = scratch({ "people.csv": csvOf(rows), "spec.json": JSON.stringify(spec) });
  const { status, stdout, stderr } = runCli(
    "subgroups --spec spec.json --metric selectionRate --gate --report out.html",
    { cwd },
  );
  expect(status, stderr).toBe(1);
  expect(stderr).toContain("does not use the spec's reference");
  expect(stdout).toMatch(/^Cases where .* often\s+(than|as)\s+the\s+rest/s);
  expect(stdout.split("\n").length).toBeLessThanOrEqual(40);
  expect(readFileSync(join(cwd, "out.html"), "utf8")).toContain("<svg");
});
