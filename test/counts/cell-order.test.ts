// An engine may return its cells in any order, and a sum of fractions depends on the order of its terms.
import { expect, test } from "vitest";
import { gatherRows } from "../../src/audit/inputs/opening.js";
import { memorySource } from "../../src/counts/query/memory.js";
import { jobSettings, runJob } from "../../src/jobs/run.js";

const ROWS = Array.from({ length: 30_000 }, (_, id) => ({
  g: Math.floor(id / 50) % 2,
  s: 1 / (1 + id ** 2),
  y: Number(id % 70 < 30),
  w: 1 + (id % 11),
}));
const written = { group: "g", score: "s", threshold: 1e-8, label: "y", weight: "w" };

async function auditWith(reorder) {
  const source = memorySource(ROWS);
  const tally = async (request) => {
    const table = await source.tally(request);
    return { ...table, cells: reorder(table.cells) };
  };
  const gather = (asked) => gatherRows({ source: async () => ({ ...source, tally }) }, ROWS, [], asked);
  return (await runJob("audit", jobSettings("audit", written), { written, control: {}, gather })).result;
}

test("crowded scores give the same figures, to the last digit, in any order of cells", async () => {
  const expected = await auditWith((cells) => cells);
  const everyThirdFirst = (cells) => [0, 1, 2].flatMap((rest) => cells.filter((_, at) => at % 3 === rest));
  expect(await auditWith((cells) => cells.toReversed())).toEqual(expected);
  expect(await auditWith(everyThirdFirst)).toEqual(expected);
});
