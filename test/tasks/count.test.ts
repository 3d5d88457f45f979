import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { audit, count } from "../../src/index.js";
import { scratch } from "../run-cli.js";
import { csvOf, expectInside } from "../tables.js";

const ROWS = Array.from({ length: 600 }, (_, index) => ({
  name: `person ${index}`,
  group: index < 400 && index % 2 ? "Blue" : ["blue", "green", "green"][index % 3],
  score: ((index * 37) % 101) / 128,
  label: Number(index % 5 < 2),
}));
const ASKED = { group: "group", score: "score", threshold: 0.4, scoreBands: [0.25, 0.5], label: "label" };

async function counted(first = {}, second = {}) {
  const folder = scratch({
    "1.csv": csvOf(ROWS.slice(0, 400)),
    "2.csv": csvOf(ROWS.slice(400, 450)),
    "3.csv": csvOf(ROWS.slice(450)),
  });
  const files = [1, 2, 3].map((day) => join(folder, `${day}.counts.json`));
  for (const [index, out] of files.entries())
    await count(join(folder, `${index + 1}.csv`), { ...ASKED, ...(index ? second : first), out });
  return files;
}

test("daily counts, audited together, give the numbers of all the rows", async () => {
  const judging = { criterion: "calibration", tolerance: 0.3 };
  const [merged, whole] = [
    await audit(await counted(), judging),
    await audit(ROWS, { ...ASKED, ...judging }),
  ];
  for (const key of ["verdict", "rows", "cutoffs"]) expect(merged[key]).toEqual(whole[key]);
  // Saved counts know a score only by its bands, so they say less of how it fits the labels.
  const isOfFit = ({ metric }) => ["auc", "brierScore", "meanError"].includes(metric);
  for (const key of ["comparisons", "largestGaps"]) {
    expect(merged[key].filter((gap) => !isOfFit(gap))).toEqual(whole[key].filter((gap) => !isOfFit(gap)));
    const exact = whole[key].filter(isOfFit);
    for (const [place, { difference }] of merged[key].filter(isOfFit).entries())
      expectInside(difference, exact[place].difference.value);
  }
});

test("counts made under other conditions are refused", async () => {
  await expect(audit(await counted({}, { threshold: 0.5 }))).rejects.toThrow(/different --threshold/);
  await expect(audit(await counted({ scoreBands: undefined }, { scoreBands: undefined }))).rejects.toThrow(
    /different edges/,
  );
  await expect(audit(await counted(), { group: "label" })).rejects.toThrow(/--group cannot be changed/);
});

test("a newer or damaged count file is refused", async () => {
  const [file] = await counted();
  writeFileSync(file, '{"format":"fairbound-counts","formatVersion":4}');
  await expect(audit(file)).rejects.toThrow(/newer fairbound/);
  writeFileSync(file, '{"format":"fairbound-counts","formatVersion":1,"opt');
  await expect(audit(file)).rejects.toThrow(/cut short/);
});
