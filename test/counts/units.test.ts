// Probabilities, percentages and money, in each engine. Each expected figure can be read off the counts in the test.
import { describe, expect, test } from "vitest";
import { sourceFromBytes } from "../../src/counts/query/from-bytes.js";
import { memorySource } from "../../src/counts/query/memory.js";
import { audit, count } from "../../src/index.js";
import { withSources } from "../../src/sources/open.js";
import { saved } from "../sources/tables.js";
import { gapIn, groupIn, near } from "../tables.js";

const tableOf = (names, ...lines) =>
  lines.map((line) => Object.fromEntries(names.map((name, at) => [name, line[at]])));
const csvOf = (rows) =>
  [Object.keys(rows[0]), ...rows.map(Object.values)]
    .map((line) => `${line.map((field) => `"${field}"`)}\n`)
    .join("");

describe.each([
  ["memory", (rows) => rows],
  ["a file", (rows) => saved(csvOf(rows))],
])("in %s", (_, inputOf) => {
  describe("group probabilities", () => {
    const ASKED = { group: "race", prediction: "ok", count: "n", metric: "selectionRate", tolerance: 0.05 };
    const run = (lines, options) =>
      audit(inputOf(tableOf(["pw", "pb", "ok", "n"], ...lines)), {
        ...ASKED,
        groupProbability: ["white=pw", "black=pb"],
        ...options,
      });
    const even = (whole) => [
      [whole, 0, 1, 3000],
      [whole, 0, 0, 2000],
      [0, whole, 1, 3000],
      [0, whole, 0, 2000],
    ];

    test.each([
      {},
      { calibrated: true },
      { calibrated: true, independence: "proxy" },
      { calibrated: true, residual: 0.01 },
    ])("that are all zero are a blank, and stop a pass under %j", async (options) => {
      const [zeros, blanks] = [
        await run([...even(1), [0, 0, 0, 5000]], options),
        await run([...even(1), ["", "", 0, 5000]], options),
      ];
      expect(zeros.comparisons).toEqual(blanks.comparisons);
      expect(zeros.verdict).toBe("inconclusive");
    });

    test("on two scales are refused, unless one is filtered out", async () => {
      await expect(run([...even(1), ...even(100)])).rejects.toThrow(
        "two scales: 10,000 rows run up to 100, and 10,000 rows up to 1",
      );
      const lines = [...even(1), [100, 0, 1, 7000], [0, 100, 1, 7000]];
      expect((await run(lines, { where: "n<7000" })).rows.used).toBe(10_000);
    });

    test("that add up to 2 are no percentages", async () => {
      await expect(
        run([
          [1.8, 0.2, 1, 700],
          [0.2, 1.8, 0, 600],
        ]),
      ).rejects.toThrow("in 1,300 rows one is well over 1");
    });

    test("that tie make no guess, in either order", async () => {
      const lines = [[0.5, 0.5, 0, 1000], ...even(0.9)];
      for (const groupProbability of [
        ["white=pw", "black=pb"],
        ["black=pb", "white=pw"],
      ]) {
        const { groups } = await run(lines, { groupProbability });
        expect(groups.map(({ size }) => size)).toEqual([5000, 5000]);
      }
    });

    test("that are suppressed share what the others leave, where that is little", async () => {
      const withThird = (lines, options) =>
        audit(inputOf(tableOf(["pw", "pb", "pa", "ok", "n"], ...lines)), {
          ...ASKED,
          groupProbability: ["white=pw", "black=pb", "asian=pa"],
          calibrated: true,
          ...options,
        });
      const told = { alsoMissing: "(S)" };
      const suppressed = [
        [98, 1, "(S)", 1, 600],
        ["(S)", 96, "(S)", 0, 400],
        [50, "(S)", "(S)", 0, 9],
      ];
      const filled = [
        [98, 1, 1, 1, 600],
        [2, 96, 2, 0, 400],
        ["", "", "", 0, 9],
      ];
      expect((await withThird(suppressed, told)).comparisons).toEqual((await withThird(filled)).comparisons);
      await expect(withThird([...suppressed, ...filled])).rejects.toThrow('holds "(S)" (1,009 rows)');
    });
  });

  describe("a numeric model in percent", () => {
    const rates = (sign) =>
      tableOf(
        ["g", "rate", "paid", "n"],
        ["a", "12.00%", `11.00${sign}`, 500],
        ["a", "12.10%", `11.10${sign}`, 500],
        ["b", "12.60%", `11.60${sign}`, 500],
        ["b", "12.70%", `10.70${sign}`, 500],
      );
    const ASKED = { group: "g", reference: "a", predicted: "rate", count: "n", tolerance: 0.3 };

    test("is in the units as written, in saved counts too", async () => {
      const out = `${saved("")}.counts.json`;
      await count(saved(csvOf(rates("%"))), { ...ASKED, actual: "paid", out });
      for (const result of [
        await audit(inputOf(rates("%")), { ...ASKED, actual: "paid" }),
        await audit(out, {}),
      ]) {
        expect(gapIn(result, "meanPrediction").difference.value).toEqual(near(0.6));
        expect(groupIn(result, "b").metrics.rootMeanSquaredError.value).toEqual(near(Math.sqrt(2.5)));
        expect(gapIn(result, "meanPrediction").verdict).toBe("exceeds");
      }
    });

    test("is refused where only one column has the sign, until told", async () => {
      const run = (options) => audit(inputOf(rates("")), { ...ASKED, actual: "paid", ...options });
      await expect(run()).rejects.toThrow('"rate" has a percent sign on every number, and "paid" does not');
      expect(gapIn(await run({ accept: "%" }), "meanPrediction").difference.value).toEqual(near(0.006));
    });
  });

  test.each([
    ["u#x", "U#x", 40],
    ["u#", "U#", 40],
    ["é#", "É#", 40],
    ["u#", "V#", 80],
    ["u#", "#", 80],
  ])("cluster ids %s and %s are one cluster if they differ only in case", async (one, other, expected) => {
    const rows = [...Array(80).keys()].map((at) => ({
      who: (at < 40 ? one : other).replace("#", `${at % 40}`),
      g: at % 2,
      p: Number(at % 3 === 0),
    }));
    const { clusters } = await audit(inputOf(rows), { group: "g", prediction: "p", cluster: "who" });
    expect(clusters.count).toBe(expected);
  });
});

describe.each([
  ["memory", (rows, reading, use) => use(memorySource(rows, reading))],
  [
    "the app",
    async (rows, reading, use) =>
      use(await sourceFromBytes("a.csv", new TextEncoder().encode(csvOf(rows)), reading, [])),
  ],
  [
    "a file",
    (rows, reading, use) =>
      withSources({}, async (open) => use(await open.source(saved(csvOf(rows)), reading, []))),
  ],
])("money in %s", (_, withSource) => {
  const numbersOf = (texts, reading = {}) =>
    withSource(
      texts.map((x, id) => ({ id, x })),
      reading,
      async (source) => {
        const { cells } = await source.tally({
          keys: ["id", "x"].map((column) => ({ kind: "number", column })),
        });
        return cells.toSorted((one, other) => one.values[0] - other.values[0]).map(({ values }) => values[1]);
      },
    );

  test.each([
    [
      ["$1,200.50", "(1004.44)", "-$5", "$-5", "($1,000.00)", " $ (7.25) ", "3"],
      [1200.5, -1004.44, -5, -5, -1000, -7.25, 3],
    ],
    [
      ["1.200,50 €", "1.200 €", "-3,5€", "1\u00a0200,00\u00a0€"],
      [1200.5, 1200, -3.5, 1200],
    ],
    [
      ["$1,200", "$950", "1,300"],
      [1200, 950, 1300],
    ],
    [
      ["0.5", "USD 12", "7 USD"],
      [0.5, 12, 7],
    ],
    [
      ["12 kr.", "1 000 kr"],
      [12, 1000],
    ],
    [
      ["5", "$", "$1$", "-(5)", "$5%", "ALL123"],
      [5, "$", "$1$", "-(5)", "$5%", "ALL123"],
    ],
  ])("reads %j", async (texts, numbers) => {
    expect(await numbersOf(texts)).toEqual(numbers);
  });

  test.each([
    [["$5.00", "5.00 €"], {}, 'amounts in "$" and "€"'],
    [[...Array(2500).fill("1.5"), "$5", "£5"], {}, 'amounts in "$" and "£"'],
    [["$5", "£5"], { decimal: "point" }, 'amounts in "$" and "£"'],
    [["1.200 €", "950 €"], {}, "--decimal point, or --decimal comma"],
    [["5", "ROW 12"], {}, "ROW is no currency"],
  ])("refuses case %#", async (texts, reading, message) => {
    await expect(numbersOf(texts, reading)).rejects.toThrow(message);
  });
});
