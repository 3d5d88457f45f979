// Scores and probabilities on the wrong scale. Each expected figure can be read off the counts in the test.
import { describe, expect, test } from "vitest";
import { audit } from "../../src/index.js";
import { saved } from "../sources/tables.js";
import { csvOf } from "../tables.js";

const doubtsIn = ({ caveats }) =>
  caveats.filter(({ code }) => code === "doubtful-value").map(({ message }) => message);

describe.each([
  ["memory", (rows) => rows],
  ["a file", (rows) => saved(csvOf(rows))],
])("in %s", (_, inputOf) => {
  describe("a judge's score", () => {
    const judged = (...scores) =>
      ["a", "b"].flatMap((g) => scores.flatMap(([s, n]) => [0, 1].map((p) => ({ g, p, s, n }))));
    const run = (rows, options) =>
      audit(inputOf(rows), { group: "g", prediction: "p", labelProxyScore: "s", count: "n", ...options });
    const cutOf = ({ cutoffs }) => cutoffs[0].value;

    test.each([
      [
        8,
        0.5,
        4.025,
        [
          [0.05, 1000],
          [0.95, 500],
        ],
      ],
      [
        5,
        2,
        3,
        [
          [1, 500],
          [2, 500],
          [3, 500],
        ],
      ],
      [
        0,
        2,
        1.5,
        [
          [1, 500],
          [2, 500],
          [3, 500],
        ],
      ],
      [
        850,
        50,
        427.5,
        [
          [5, 1000],
          [95, 500],
        ],
      ],
    ])("a stray %d is doubtful, and leaves the cut at %d", async (stray, cut, stretched, scores) => {
      const rows = judged(...scores, [stray, 1]);
      const result = await run(rows);
      expect(cutOf(result)).toBe(cut);
      expect(doubtsIn(result)).toEqual([expect.stringContaining(`"${stray}" (4 rows) is off the scale`)]);
      const accepted = await run(rows, { accept: `${stray}` });
      expect([cutOf(accepted), doubtsIn(accepted)]).toEqual([stretched, []]);
    });

    test("a thin tail is part of the scale", async () => {
      const result = await run(judged([1, 5000], [2, 900], [3, 200], [4, 40], [5, 8]));
      expect([cutOf(result), doubtsIn(result)]).toEqual([3, []]);
    });
  });
});
