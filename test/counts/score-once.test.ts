// A file's score may be counted in one pass. Rows in memory always take four, so they say what the result must be.
import { expect, test } from "vitest";
import { resolveLayout } from "../../src/counts/layout/resolve.js";
import { countScoreOnce } from "../../src/counts/passes/score-once.js";
import { audit } from "../../src/index.js";
import { withSources } from "../../src/sources/open.js";
import { seededRandom } from "../../src/stats/random.js";
import { csvOf, gridOf, saved } from "../sources/tables.js";
import { groupIn } from "../tables.js";

const random = seededRandom(1, "scores");
const row = (score, y = Number(random() < 0.2 + 0.6 * score)) => ({
  g: random() < 0.5 ? "a" : "b",
  score,
  y,
  w: 1 + Math.floor(3 * random()) / 2,
});
/** More rows than are glanced at, so that what follows them comes as a surprise. */
const EVEN = Array.from({ length: 17_000 }, () => row(Number(random().toFixed(6))));
const HUNDREDTHS = Array.from({ length: 101 }, (_, at) => at / 100);
const ASKED = { group: ["g"], score: "score", threshold: 0.57, label: "y" };

const rounded = ({ groups, comparisons, rows }) =>
  JSON.parse(
    JSON.stringify({ groups, comparisons, rows }, (_, value) =>
      typeof value === "number" ? Math.fround(value) : value,
    ),
  );

test.each([
  ["on the bands' edges, or missing", [...HUNDREDTHS.map((score) => row(score)), row("NA", 1)], {}, true],
  ["weighted, in the user's bands", [row(0.12345)], { weight: "w", scoreBands: [0.12345, 0.7] }, true],
  ["a hair under the edges", HUNDREDTHS.slice(1).map((score) => row(score - 1e-14)), {}, false],
  ["off the scale", [row(8)], {}, false],
  ["crowded", Array.from({ length: 400 }, (_, at) => row(0.3 + at / 1e7)), {}, false],
])("with late scores that are %s, a file gives what its rows do", async (_, late, more, isOnce) => {
  const [rows, options] = [[...EVEN, ...late], { ...ASKED, ...more }];
  const file = saved(csvOf(gridOf(rows)));
  expect(rounded(await audit(file, options))).toEqual(rounded(await audit(rows, options)));

  const once = await withSources({}, async (open) => {
    const source = await open.source(file, {}, []);
    const how = { hasOwnBands: "scoreBands" in more, keepsScores: true };
    return countScoreOnce(source, await resolveLayout(source, options), how);
  });
  expect(once !== null).toBe(isOnce);
});

test("AUC from the bins is that of the ranks (Mann and Whitney)", async () => {
  const ranked = EVEN.filter(({ g }) => g === "a").sort((one, other) => one.score - other.score);
  const ranks = ranked.flatMap(({ y }, at) => (y ? [at + 1] : []));
  const won = ranks.reduce((total, rank, at) => total + rank - (at + 1), 0);
  const { auc } = groupIn(await audit(saved(csvOf(gridOf(EVEN))), ASKED), "a").metrics;
  expect(auc.value).toBeCloseTo(won / ranks.length / (ranked.length - ranks.length), 4);
});
