// Each test does what the advice says, on seeded draws from a known world, and counts the verdicts that follow.
import { describe, expect, test } from "vitest";
import { nextCommand } from "../../../src/audit/main-gaps.js";
import { memo } from "../../../src/collections/memo.js";
import { audit, formatAudit } from "../../../src/core.js";
import { compare, impact, subgroups, trend } from "../../../src/index.js";
import { seededRandom } from "../../../src/stats/random.js";

const ASKED = { group: "g", prediction: "said", metric: "selectionRate", tolerance: 0.05 };
const COUNTED = { ...ASKED, count: "n" };

const exactly = (g, size, rate) => [
  { g, said: 1, n: Math.round(size * rate) },
  { g, said: 0, n: size - Math.round(size * rate) },
];
function drawn(random, g, size, rate) {
  let yeses = 0;
  for (let row = 0; row < size; row++) yeses += random() < rate;
  return exactly(g, Math.ceil(size), yeses / Math.ceil(size));
}
const needOf = ({ toSettle }, supposing) => toSettle.needs.find((need) => need.supposing === supposing);
const nextOf = (result) => formatAudit(result).replace(/\s+/g, " ").split("Next: ")[1];

/** `verdictWith` audits again, with that part of the advised amount. */
async function expectAdviceToHold(verdictWith, verdict, draws = 30) {
  const random = seededRandom(1, "more data");
  const shares = [];
  for (const part of [1, 1 / 3]) {
    let settled = 0;
    for (let draw = 0; draw < draws; draw++) settled += (await verdictWith(part, random)) === verdict;
    shares.push(settled / draws);
  }
  expect(shares[0]).toBeGreaterThan(0.6);
  expect(shares[1]).toBeLessThan(0.5);
}

describe("more rows", () => {
  test.each([
    ["one group of 1%, and no gap", { a: [9900, 0.5], b: [100, 0.5] }, "no-gap", {}, ["b"]],
    ["one group of 1%, 10 points lower", { a: [9900, 0.5], b: [100, 0.4] }, "as-measured", {}, ["b"]],
    ["a reference that is small too", { a: [300, 0.3], b: [100, 0.3] }, "no-gap", {}, ["b", "a"]],
    ["a ratio", { a: [9900, 0.2], b: [100, 0.2] }, "no-gap", { tolerance: undefined, minRatio: 0.8 }, ["b"]],
    [
      "pairs without the reference",
      { a: [9000, 0.5], b: [100, 0.5], c: [200, 0.5], d: [300, 0.5] },
      "no-gap",
      {},
      ["b", "c", "d"],
    ],
  ])("%s", async (_, world, supposing, options, named) => {
    const rows = Object.entries(world).flatMap(([g, [size, rate]]) => exactly(g, size, rate));
    const need = needOf(await audit(rows, { ...COUNTED, ...options }), supposing);
    expect(need.groups.map(({ group }) => group[0])).toEqual(named);
    // One group's draws repeat, so many of them cost few audits.
    const verdictOf = memo(
      async (more) => (await audit([...rows, ...more], { ...COUNTED, ...options })).verdict,
      JSON.stringify,
    );
    await expectAdviceToHold(
      async (part, random) => {
        const more = need.groups.flatMap(({ group: [g], rows }) =>
          drawn(random, g, rows * part, world[g][1]),
        );
        return verdictOf(more);
      },
      need.verdict,
      named.length === 1 ? 2000 : 30,
    );
  });

  test("the next step names the group, and what it supposes", async () => {
    const result = await audit([...exactly("men", 9900, 0.5), ...exactly("old town", 100, 0.48)], COUNTED);
    expect(nextOf(result)).toMatch(
      /^gather about [\d,]+ more rows in the old town group\. That should settle it if there is no true gap\. If the figures stay as measured, it would take about [\d,]+ more rows/,
    );
  });

  test("a gap that is surely there is not supposed away", async () => {
    const result = await audit([...exactly("a", 9000, 0.5), ...exactly("b", 5000, 0.46)], COUNTED);
    expect(result.toSettle.needs.map(({ supposing }) => supposing)).toEqual(["as-measured"]);
  });
});

test("more clusters", async () => {
  const homes = (random, from, count) =>
    Array.from({ length: Math.ceil(count) }, (_, place) => {
      const home = from + place;
      return drawn(random, home % 2 ? "a" : "b", 20, 0.3 + 0.4 * random()).map((row) => ({ ...row, home }));
    }).flat();
  const rows = homes(seededRandom(1, "homes"), 0, 100);
  const options = { ...COUNTED, cluster: "home" };
  const { clusters } = needOf(await audit(rows, options), "no-gap");
  await expectAdviceToHold(
    async (part, random) => (await audit([...rows, ...homes(random, 100, clusters * part)], options)).verdict,
    "within",
  );
});

describe("more labels", () => {
  const options = {
    ...COUNTED,
    metric: "truePositiveRate",
    label: "truth",
    labelProxy: "guess",
    missingAtRandom: true,
  };
  /** The same people each time. Everyone before `checked` in a shuffled order has a true label. */
  function people(size, checked, shuffle, first = 0) {
    const [random, counts] = [seededRandom(1, "people"), new Map()];
    for (let row = 0; row < size; row++) {
      const truth = random() < 0.5;
      const [said, guess] = [random() < (truth ? 0.7 : 0.2), random() < 0.85 === truth];
      const isChecked = row < first || shuffle() < checked / (size - first);
      const key = `${row % 2 ? "a" : "b"},${+said},${+guess},${isChecked ? +truth : ""}`;
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
    return [...counts].map(([key, n]) => {
      const [g, said, guess, truth] = key.split(",");
      return { g, said, guess, truth, n };
    });
  }

  test("under a guessed label", async () => {
    const need = needOf(
      await audit(
        people(20_000, 0, () => 1, 400),
        options,
      ),
      "no-gap",
    );
    expect(need.rows).toBe(0);
    await expectAdviceToHold(
      async (part, random) => (await audit(people(20_000, need.labels * part, random, 400), options)).verdict,
      "within",
    );
  });

  test("the advised plan stops when sure, and may spend the most that could be needed", async () => {
    const result = await audit(
      people(20_000, 0, () => 1, 400),
      options,
    );
    const most = Math.max(...result.toSettle.needs.map(({ rows, labels }) => (rows === 0 ? labels : 0)));
    const spec = { ...result.spec, input: ["people.csv"], count: undefined };
    expect(nextCommand({ ...result, spec })).toContain(`--budget ${400 + most} --until-sure`);
  });

  test("where checking every row would not do, more rows are needed as well", async () => {
    const need = needOf(
      await audit(
        people(1000, 0, () => 1, 400),
        options,
      ),
      "no-gap",
    );
    expect(need.rows).toBeGreaterThan(0);
    expect(need.labels).toBeLessThanOrEqual(600 + need.rows);
  });
});

describe("the other jobs", () => {
  const rows = [...exactly("a", 9900, 0.5), ...exactly("b", 100, 0.5)];
  const moreOf = (need, part, random) =>
    need.groups.flatMap(({ group: [g], rows }) => drawn(random, g, rows * part, 0.5));

  test("impact", async () => {
    const options = { group: "g", prediction: "said", count: "n" };
    const few = [...exactly("a", 9900, 0.5), ...exactly("b", 30, 0.5)];
    const need = needOf(await impact(few, options), "no-gap");
    await expectAdviceToHold(async (part, random) => {
      const { tables } = await impact([...few, ...moreOf(need, part, random)], options);
      return tables[0].categories.every(({ interval }) => interval === "above");
    }, true);
  });

  test("trend, in the next period", async () => {
    const inMonth = (some, month) => some.map((row) => ({ ...row, day: `2025-0${month}-15` }));
    const [past, options] = [
      [...inMonth(rows, 1), ...inMonth(rows, 2)],
      { ...COUNTED, date: "day", every: "month" },
    ];
    const need = needOf(await trend(past, options), "no-gap");
    await expectAdviceToHold(async (part, random) => {
      const next = [
        ...drawn(random, "a", 9900, 0.5),
        ...drawn(random, "b", 100, 0.5),
        ...moreOf(need, part, random),
      ];
      return (await trend([...past, ...inMonth(next, 3)], options)).verdict;
    }, "within");
  });

  test("subgroups", async () => {
    const need = needOf(await subgroups(rows, COUNTED), "no-gap");
    await expectAdviceToHold(async (part, random) => {
      const size = need.rows * part;
      const more = [...drawn(random, "a", 0.99 * size, 0.5), ...drawn(random, "b", 0.01 * size, 0.5)];
      return (await subgroups([...rows, ...more], COUNTED)).verdict;
    }, "within");
  });

  test("compare", async () => {
    const both = (sample, g, size) =>
      [0, 1].flatMap((old) => sample(g, size / 2, old ? 0.8 : 0.2).map((row) => ({ ...row, old })));
    const [start, options] = [
      [...both(exactly, "a", 9900), ...both(exactly, "b", 100)],
      { ...COUNTED, baseline: "old" },
    ];
    const need = needOf(await compare(start, options), "no-gap");
    await expectAdviceToHold(async (part, random) => {
      const more = need.groups.flatMap(({ group: [g], rows }) =>
        both(drawn.bind(null, random), g, rows * part),
      );
      return (await compare([...start, ...more], options)).gate;
    }, "within");
  });
});

describe("where no number of rows would do", () => {
  test("a gap on the tolerance", async () => {
    const result = await audit([...exactly("a", 9000, 0.5), ...exactly("b", 9000, 0.45)], COUNTED);
    expect(result.toSettle).toMatchObject({ needs: [], obstacle: "on-tolerance" });
    expect(nextOf(result)).toContain("no practical number of rows would settle it");
  });

  test("bounds", async () => {
    const rows = ["a", "b"].flatMap((g) =>
      [0, 1].flatMap((guess) => exactly(g, 5000, 0.3 + 0.4 * guess).map((row) => ({ ...row, guess }))),
    );
    const result = await audit(rows, { ...COUNTED, metric: "truePositiveRate", labelProxy: "guess" });
    expect(result.toSettle).toMatchObject({ needs: [], obstacle: "bounds" });
  });

  test("blanks", async () => {
    const rows = [...exactly("a", 9000, 0.5), ...exactly("b", 9000, 0.5), { g: "b", said: "", n: 2000 }];
    expect((await audit(rows, COUNTED)).toSettle).toMatchObject({ needs: [], obstacle: "blanks" });
  });

  test("a verdict that is settled needs nothing", async () => {
    expect(
      (await audit([...exactly("a", 9000, 0.5), ...exactly("b", 9000, 0.5)], COUNTED)).toSettle,
    ).toBeNull();
  });
});
