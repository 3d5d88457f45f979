// Plans that are looked at after each wave, and plans of whole items. The shares are those of docs/methods.md.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { itemsOf } from "../../src/audit/plan/frame.js";
import { planLabels } from "../../src/audit/plan/label-plan.js";
import { looksAhead } from "../../src/audit/plan/looks.js";
import { sheetOf } from "../../src/audit/plan/sheet.js";
import { audit } from "../../src/core.js";
import { pickInMemory } from "../../src/counts/checked/pick-rows.js";
import { gather } from "../../src/counts/passes/gather.js";
import { memorySource } from "../../src/counts/query/memory.js";
import { audit as auditFiles, compare, count, impact, plan, trend } from "../../src/index.js";
import { planBlocks } from "../../src/report/commands/plan.js";
import { PLAN_OPTIONS } from "../../src/spec/commands/command-options.js";
import { parseOptions } from "../../src/spec/schema.js";
import { scratch } from "../run-cli.js";
import { codesOf, expanded, expectInside, fullRows, gapIn, near, without } from "../tables.js";

// The false positive rates are 20% in a, 60% in b and 20% in c. The proxy is right for nine rows in ten.
const ROWS = expanded(
  fullRows({
    a: [720, 80, 20, 180, 180, 20, 80, 720],
    b: [360, 40, 20, 180, 540, 60, 80, 720],
    c: [720, 80, 20, 180, 180, 20, 80, 720],
  }),
).map((row, id) => ({ ...row, id: `r${id}`, day: "2025-01-01", old: id % 2 }));
const ASKED = {
  group: "group",
  reference: "a",
  prediction: "said",
  labelProxy: "proxy",
  criterion: "predictive-equality",
  id: "id",
};
const DATA = without(ROWS, "truth");
const UNTIL_SURE = { untilSure: true, budget: 3200 };

/** The next wave's sheet, with every answer right. */
async function wave(options, earlier = [], rows = ROWS) {
  const spec = parseOptions(PLAN_OPTIONS, { ...ASKED, ...options });
  const source = memorySource(without(rows, "truth"));
  const gathered = await gather(
    source,
    { ...spec, validation: [] },
    earlier.map((sheet) => memorySource(sheet)),
  );
  const planned = planLabels(gathered, spec, await itemsOf(source, gathered, spec));
  const pick = (request) => pickInMemory(source, request);
  const sheet = await sheetOf({ source, pick }, gathered, planned, ["truth"], spec);
  const truths = new Map(rows.map(({ id, truth }) => [id, truth]));
  return sheet.rows.map((row) => ({ id: row[0], truth: truths.get(row[0]), fairbound_draw: row.at(-1) }));
}
const FIRST = await wave(UNTIL_SURE);
const gapOf = (result) => gapIn(result, "falsePositiveRate", { group: ["b"] });

describe("the looks", () => {
  const sizesAndShares = (budget, progress = {}) => {
    const { early, last } = looksAhead(budget, { checked: 0, free: 1e6, fewest: 0, ...progress });
    return [...early, last].map(({ labels, share }) => `${labels}:${share}`).join(" ");
  };

  test("share out the chance of error, and merge where they would be too small", () => {
    const budget = { untilSure: true, budget: 1600 };
    expect(sizesAndShares(budget)).toBe("100:0.05 200:0.05 400:0.1 800:0.15 1600:0.65");
    expect(sizesAndShares(budget, { fewest: 300 })).toBe("400:0.2 800:0.15 1600:0.65");
    expect(sizesAndShares(budget, { checked: 197, latest: { wave: { budget: 1600, rest: 0.9 } } })).toMatch(
      /^400:0.14\d* 800:0.14\d* 1600:0.61\d*$/,
    );
    expect(sizesAndShares({ budget: 900 })).toBe("300:0.1 900:1");
  });

  test("each rise of the budget gets less than the last, and a row that replaces a blank gets the same", async () => {
    const rows = ROWS.filter((_, place) => place % 10 === 0);
    const sheets = [];
    const shares = [];
    for (const budget of [45, 45, 60, 90]) {
      sheets.push(await wave({ budget }, sheets, rows));
      shares.push((await audit(without(rows, "truth"), { ...ASKED, validation: sheets })).look.share);
    }
    expect(shares).toEqual([0.1, 1, 0.2, 0.1]);
    sheets[3][0].truth = null;
    sheets.push(await wave({ budget: 90 }, sheets, rows));
    expect((await audit(without(rows, "truth"), { ...ASKED, validation: sheets })).look).toMatchObject({
      wave: 5,
      share: 0.1,
    });
  });

  test("a sheet with no answer is no look, and one half filled in gets a tenth", async () => {
    const second = await wave({ budget: 500 }, [FIRST]);
    const lookWith = async (answered) => {
      const sheet = second.map((row, place) => (place < answered ? row : { ...row, truth: null }));
      return (await audit(DATA, { ...ASKED, validation: [FIRST, sheet] })).look;
    };
    expect(await lookWith(0)).toMatchObject({ wave: 1, share: 0.05 });
    expect(await lookWith(150)).toMatchObject({ wave: 2, isFinished: false, share: near(0.095) });
  });
});

test("every job gives the intervals of the look's level, says so, and records the level that was asked for", async () => {
  const unrecorded = without(FIRST, "fairbound_draw");
  const out = `${scratch()}/wave.counts.json`;
  await count(DATA, { ...ASKED, validation: [FIRST], out });
  const stricter = await audit(DATA, { ...ASKED, validation: [unrecorded], confidence: 0.9975 });
  for (const result of [await audit(DATA, { ...ASKED, validation: [FIRST] }), await auditFiles(out)]) {
    const { low, high } = gapOf(stricter).difference;
    expect(gapOf(result).difference).toMatchObject({ low: near(low), high: near(high) });
  }

  const { prediction, ...rest } = { ...ASKED, validation: [FIRST] };
  const compared = await compare(DATA, { ...rest, baseline: "old", prediction });
  const followed = await trend(DATA, { ...rest, prediction, date: "day" });
  expect(compared.changes.find(({ judged }) => judged).confidence).toBeGreaterThanOrEqual(0.9975);
  expect(followed.trends[0].latest.confidence).toBeGreaterThanOrEqual(0.9975);
  for (const { caveats, spec } of [compared, followed]) {
    expect(codesOf(caveats)).toContain("planned-look");
    expect(spec.confidence).toBe(0.95);
  }
});

test("impact ratios spend by the look too", async () => {
  const rows = ROWS.map(({ id, said, group }, place) => ({
    id,
    said,
    truth: group,
    guess: place % 9 ? group : "a",
  }));
  const asked = { group: "truth", groupProxy: "guess", prediction: "said", id: "id" };
  const sheet = await wave({ ...asked, labelProxy: undefined, criterion: undefined, budget: 600 }, [], rows);
  const ratesBy = async (validation, confidence) =>
    (await impact(without(rows, "truth"), { ...asked, validation: [validation], confidence })).tables[0]
      .categories;
  const [planned, stricter] = [await ratesBy(sheet), await ratesBy(without(sheet, "fairbound_draw"), 0.995)];
  expect(planned[1].rate.low).toBeCloseTo(stricter[1].rate.low, 9);
});

test("labels go to the gap that is likely to exceed, and a settled plan picks none", async () => {
  const groups = new Map(ROWS.map(({ id, group }) => [id, group]));
  expect(FIRST).toHaveLength(200);
  // Each of c's four kinds of row gets one label.
  expect(FIRST.filter(({ id }) => groups.get(id) === "c")).toHaveLength(4);
  const out = `${scratch()}/next.csv`;
  const result = await plan(DATA, { ...ASKED, ...UNTIL_SURE, validation: [FIRST], out });
  expect(result).toMatchObject({ settled: true, verdict: "exceeds", picked: 0, out: null, checked: 200 });
  expect(() => readFileSync(out)).toThrow();
});

test("a spent budget is not settled, and the forecast needs more labels for a smaller gap", async () => {
  const options = { ...ASKED, untilSure: true, budget: 12, tolerance: 0.15 };
  const validation = [await wave(options)];
  const spent = await plan(DATA, { ...options, validation, out: `${scratch()}/next.csv` });
  expect(spent).toMatchObject({ settled: false, verdict: "inconclusive", picked: 0, out: null });
  const { noGap, shownGap, shownBy } = (await plan(DATA, options)).labelsForVerdict;
  expect(shownBy).toBe("proxy");
  expect(shownGap).toBeLessThan(noGap);
});

describe("the labels that a verdict should take", () => {
  const rows = DATA.filter(({ group }) => group !== "c");
  const planFor = (budget) => plan(rows, { ...ASKED, tolerance: 0.25, budget });

  // The proxy shows rates of 20% and 60%. Each interval must stop short of the tolerance, which is this far away.
  test.each([
    ["shownGap", 0.15],
    ["noGap", 0.25],
  ])("agree with the forecast of the width: %s", async (supposed, room) => {
    const labels = (await planFor(100)).labelsForVerdict[supposed];
    expect((await planFor(labels)).forecast.planned.width).toBeLessThan(2 * room);
    expect((await planFor(Math.ceil(labels / 3))).forecast.planned.width).toBeGreaterThan(2 * room);
  });

  test("are the only forecast of a verdict that is printed, and only before any answer", async () => {
    const options = { ...ASKED, tolerance: 0.15, budget: 120 };
    const mentions = async (more) =>
      JSON.stringify(planBlocks(await plan(DATA, { ...options, ...more }))).match(/verdict/g) ?? [];
    expect(await mentions({})).toHaveLength(1);
    expect(await mentions({ validation: [await wave(options)] })).toHaveLength(0);
  });
});

describe("an id that names several rows", () => {
  // 600 items of 2 to 6 rows. An item has one truth and one guess, and is shown to both groups.
  const rows = ROWS.filter((_, place) => place % 10 === 0).flatMap(({ id, truth, proxy }, item) =>
    Array.from({ length: 2 + (item % 5) }, (_, shown) => {
      const group = (item + shown) % 2 ? "b" : "a";
      return {
        id,
        truth,
        proxy,
        group,
        said: Number((item + 3 * shown) % 7 < (group === "b" ? 4 : 2) + truth),
      };
    }),
  );
  const data = without(rows, "truth");

  test("is drawn once, and counts as one check", async () => {
    const first = await wave({ budget: 150 }, [], rows);
    const validation = [first, await wave({ budget: 150 }, [first], rows)];
    expect(new Set(validation.flat().map(({ id }) => id)).size).toBe(150);
    const truth = gapOf(
      await audit(rows, { group: "group", reference: "a", prediction: "said", label: "truth" }),
    );
    // The second audit has other sampling strata, so it goes by the recorded chances.
    for (const more of [{}, { where: "proxy=0,1", given: "said=0,1" }]) {
      const { difference, proxy } = gapOf(await audit(data, { ...ASKED, ...more, validation }));
      expect(proxy.checkedItems).toBe(150);
      expectInside(difference, truth.difference.value);
    }
  });

  test("is on the sheet with the question, and the forecast is near the width that comes out", async () => {
    const out = `${scratch()}/items.csv`;
    const options = { ...ASKED, budget: 150, singleWave: true };
    const { unit, picked, forecast } = await plan(data, { ...options, question: "=Is it, really?", out });
    expect([unit, picked]).toEqual(["item", 150]);
    expect(readFileSync(out, "utf8")).toMatch(
      /^id,fairbound_question,truth,fairbound_draw\r?\nr\d+,"'=Is it, really\?",,/,
    );
    const { low, high } = gapOf(
      await audit(data, { ...ASKED, validation: [await wave(options, [], rows)] }),
    ).difference;
    expect(Math.abs(Math.log(forecast.planned.width / (high - low)))).toBeLessThan(Math.log(1.5));
  });
});
