// What each kind of knowledge about the proxy buys.
import { describe, expect, test } from "vitest";
import { formatAudit } from "../../src/core.js";
import {
  auditCounts,
  codesOf,
  expectInside,
  fullRows,
  gapIn,
  groupIn,
  near,
  proxyRows,
  without,
} from "../tables.js";

// Cells are (prediction, proxy, truth). The true positive rates are 0.6 and 0.8; precision and recall are 0.9 and 0.95.
const FULL = fullRows({
  a: [4000, 600, 400, 3400, 5000, 400, 600, 5600],
  b: [4500, 200, 200, 1800, 4500, 300, 300, 7700],
});
const DATA = without(FULL, "truth");
const SAMPLE = FULL.map((row) => ({ ...row, n: row.n / 20 }));
const EXACT = { precision: ["a=0.9", "b=0.95"], recall: ["a=0.9", "b=0.95"] };

const audited = (options, rows = DATA) =>
  auditCounts(rows, {
    labelProxy: "proxy",
    label: options.validation && "truth",
    reference: "a",
    ...options,
  });
const recall = async (options, rows) => gapIn(await audited(options, rows), "truePositiveRate");
const widthOf = ({ low, high }) => high - low;

test("more knowledge gives a narrower interval, and each holds the truth", async () => {
  const ladder = [
    ["nothing", {}],
    ["overall", { validation: without(SAMPLE, "group", "said") }],
    ["overall", { overallPrecision: 0.925, overallRecall: 0.925 }],
    ["overall", { overallPrecision: 0.925, overallRecall: 0.925, qualitySpread: 0.03 }],
    ["stated", EXACT],
    ["corrected", { validation: SAMPLE }],
  ];
  let before = Infinity;
  for (const [basis, options] of ladder) {
    const { difference, proxy } = await recall(options);
    expect(proxy).toMatchObject({ basis, sharp: basis === "nothing" || basis === "stated" });
    expectInside(difference, 0.2);
    expect(widthOf(difference)).toBeLessThan(before);
    before = widthOf(difference);
  }
});

describe("checked rows without the prediction", () => {
  test("give the bounds of the same stated quality, with its sampling error on top", async () => {
    const [stated, measured] = [await recall(EXACT), await recall({ validation: without(SAMPLE, "said") })];
    expect(measured.proxy).toMatchObject({
      basis: "measured",
      bounds: { low: near(stated.proxy.bounds.low), high: near(stated.proxy.bounds.high) },
    });
    expect(measured.difference.low).toBeLessThan(stated.difference.low);
  });

  test("may be sampled by proxy value", async () => {
    const lopsided = without(SAMPLE, "said").map((row) => ({ ...row, n: row.n * (row.proxy ? 5 : 1) }));
    const { low, high } = (await recall(EXACT)).proxy.bounds;
    expect((await recall({ validation: lopsided })).proxy.bounds).toEqual({
      low: near(low),
      high: near(high),
    });
  });
});

describe("the corrected estimate", () => {
  test("is the same whatever the rate at which each cell was checked, and adds no row", async () => {
    const lopsided = SAMPLE.map((row) => ({ ...row, n: row.n * (1 + 4 * row.said + 2 * row.proxy) }));
    const [even, uneven] = [await audited({ validation: SAMPLE }), await audited({ validation: lopsided })];
    for (const result of [even, uneven]) {
      expect(gapIn(result, "truePositiveRate").difference).toMatchObject({
        kind: "estimated",
        value: near(0.2),
      });
      expect(groupIn(result, "b")).toMatchObject({
        size: 19_500,
        confusion: null,
        metrics: { truePositiveRate: { value: near(0.8) } },
      });
      expect(codesOf(result.assumptions)).toContain("checked-at-random");
    }
    expect(gapIn(even, "truePositiveRate").proxy.checkedOnly.value).toBeCloseTo(0.2, 9);
    expect(gapIn(uneven, "truePositiveRate").proxy.checkedOnly).toBeNull();
  });

  test("is the same from a partly filled true column", async () => {
    const rows = [...SAMPLE, ...FULL.map((row) => ({ ...row, truth: null, n: row.n * 0.95 }))];
    const result = await audited({ label: "truth" }, rows);
    const { value, low, high } = (await recall({ validation: SAMPLE })).difference;
    expect(gapIn(result, "truePositiveRate").difference).toMatchObject({
      value: near(value),
      low: near(low),
      high: near(high),
    });
    expect(result.warnings).toEqual([]);
  });

  test("takes the worst case in a cell with no checked row, and then has no value", async () => {
    const result = await audited({
      validation: SAMPLE.filter((row) => row.group === "a" || row.said || row.proxy),
    });
    const { difference, proxy } = gapIn(result, "truePositiveRate");
    expect(codesOf(result.warnings)).toEqual(["unchecked-kinds"]);
    expect(difference).toMatchObject({ kind: "bounded", value: null });
    // From none to all of that cell's 4,700 rows may be true cases.
    expect(proxy.bounds).toEqual({ low: near(8000 / 14_500 - 0.6), high: near(8000 / 9800 - 0.6) });
  });

  test("never lends one group the checked rows of another", async () => {
    const { proxy, verdict } = await recall({ validation: SAMPLE.filter((row) => row.group === "a") });
    expect([proxy.basis, verdict]).toEqual(["nothing", "inconclusive"]);
  });

  test("allows for heavy rows that the sample missed", async () => {
    // Half of b's weight is in 100 unselected, unflagged rows. Were they true cases, its rate would be 8,000 in 30,000.
    const heavy = { group: "b", said: 0, proxy: 0, truth: null, n: 100, w: 200 };
    const rows = [...SAMPLE.map((row) => ({ ...row, n: Math.ceil(row.n / 10) })), ...DATA].map((row) => ({
      ...row,
      w: 1,
    }));
    const { difference, proxy } = await recall({ label: "truth", weight: "w" }, [...rows, heavy]);
    expect(difference.low).toBeLessThan(8000 / 30_000 - 0.6);
    expect(proxy.checkedOnly).toBeNull();
  });

  test("weights the checked rows by their survey weights", async () => {
    const weigh = (rows) =>
      rows.map((row) => ({ ...row, w: row.group === "b" && row.truth && !row.said ? 4 : 1 }));
    const rows = [...weigh(SAMPLE), ...weigh(FULL).map((row) => ({ ...row, truth: null }))];
    expect((await recall({ label: "truth", weight: "w" }, rows)).difference.value).toBeCloseTo(
      8000 / 16_000 - 0.6,
      9,
    );
  });
});

test("the tipping point is the least quality at which the naive verdict stands", async () => {
  const result = await audited({ criterion: "equal-opportunity" });
  const { tippingPoint } = gapIn(result, "truePositiveRate").proxy;
  const verdictAt = async (least) =>
    (await recall({ precision: `${least}..1`, recall: `${least}..1` })).verdict;
  expect(await verdictAt(tippingPoint)).toBe("exceeds");
  expect(await verdictAt(tippingPoint - 0.01)).toBe("inconclusive");
  expect(formatAudit(result).replace(/\s+/g, " ")).toContain(
    `and recall (how many true cases it finds) are at least ${tippingPoint}`,
  );
  expect((await recall({ tolerance: 0.19 })).proxy.tippingPoint).toBeNull();
});

test("an inconclusive gap says whether more rows or more checking would help", async () => {
  expect((await recall({})).proxy.width).toMatchObject({ helps: "more-checking" });
  const few = DATA.map((row) => ({ ...row, n: row.n / 100 }));
  expect((await recall({ precision: 0.999, recall: 0.999, tolerance: 0.2 }, few)).proxy.width).toMatchObject({
    helps: "more-rows",
  });
});

test("a corrected gap's sampling share is the width that checking every row would leave", async () => {
  const options = { tolerance: 0.2, label: "truth" };
  const [some, all] = [await recall({ ...options, validation: SAMPLE }), await recall(options, FULL)];
  expect(some.proxy.width.sampling).toBeCloseTo(widthOf(all.difference) / widthOf(some.difference), 2);
});

describe("assumptions", () => {
  // Among flagged rows the model says yes to 50% and 60%, and among the others to 20%.
  const rows = proxyRows({ a: [5600, 1400, 1500, 1500], b: [6000, 1500, 1000, 1500] });
  const assuming = (more) => recall({ precision: 0.9, recall: 0.8, ...more }, rows);

  test("independence of the truth leaves 0.8 × the flagged rate + 0.2 × the unflagged one", async () => {
    const { proxy } = await assuming({ independence: "truth" });
    expect(proxy).toMatchObject({
      bounds: { low: near(0.08), high: near(0.08) },
      theorems: { 4.3: near(0.4), 5.1: near(0.4) },
    });
  });

  test("independence of the proxy leaves the solution of two equations", async () => {
    // 0.9x + 0.1y is the flagged rate, and fx + (1 − f)y = 0.2, where f is the unflagged rows' share of true cases.
    const solved = (rate, f) => ((1 - f) * rate - 0.1 * 0.2) / (0.9 - f);
    const gap = solved(0.6, 562.5 / 7500) - solved(0.5, 675 / 7000);
    expect((await assuming({ independence: "proxy" })).proxy).toMatchObject({
      bounds: { low: near(gap), high: near(gap) },
      theorems: { 4.2: near(0.2) },
    });
  });

  test("full independence makes the naive gap the true one", async () => {
    const flat = proxyRows({ a: [3000, 3000, 1000, 1000], b: [2400, 3600, 800, 1200] });
    const { proxy } = await recall({ independence: "both" }, flat);
    expect(proxy).toMatchObject({ bounds: { low: near(0.1), high: near(0.1) }, theorems: { 4.1: 0 } });
  });

  test.each([
    ["independence", { ...EXACT, independence: "both" }],
    ["diagonal", { validation: FULL, diagonal: 0.01 }],
    ["precision", { validation: SAMPLE, precision: 0.999 }],
    ["recall", { precision: 1, recall: 0.1 }],
    ["recall", { recall: 1, validation: without(SAMPLE, "group") }],
    ["precision", { precision: "0.95..1", overallPrecision: 0.9 }],
  ])("a contradicted %s is named, and gives no pass", async (name, options) => {
    const result = await audited({ ...options, criterion: "equal-opportunity", tolerance: 1 });
    expect(result.verdict).toBe("undefined");
    expect(gapIn(result, "truePositiveRate").proxy.contradicted).toEqual([name]);
    expect(result.warnings.find(({ code }) => code === "contradicted").message).toContain(name);
  });

  test("one that narrows nothing is reported", async () => {
    expect(codesOf((await audited({ diagonal: 0.2 })).warnings)).toContain("assumption-not-used");
  });

  test("the theorems are printed on request", async () => {
    expect(formatAudit(await audited(EXACT))).not.toContain("5.1 ");
    expect(formatAudit(await audited({ ...EXACT, theorems: true }))).toMatch(/5\.1\b/);
  });
});

describe("a covariate with many values", () => {
  const rows = ["a", "b"].flatMap((group) =>
    ["art", "news", "sport"].flatMap((guess) =>
      [1, 0].map((said) => ({ group, guess, said, n: said && group === "b" ? 1500 : 1000 })),
    ),
  );
  const topics = (options) => auditCounts(rows, { givenProxy: "guess", reference: "a", ...options });
  const published = ["a", "b"].flatMap((group) => [
    { class: "news", group, precision: 1, recall: 1 },
    { class: "sport", group, precision: 0.9, recall: 0.9 },
  ]);

  test("takes each class's quality from a published table, with a warning", async () => {
    const result = await topics({ quality: published });
    const boundsOf = (stratum) => gapIn(result, "selectionRate", { stratum }).proxy.bounds;
    expect(boundsOf("news")).toEqual({ low: near(0.1), high: near(0.1) });
    // With precision and recall of 0.9, each group's rate can move by 0.1 either way.
    expect(boundsOf("sport")).toEqual({ low: near(-0.1), high: near(0.3) });
    expect(boundsOf("art")).toEqual({ low: -1, high: 1 });
    expect(codesOf(result.warnings)).toEqual(
      expect.arrayContaining(["measured-elsewhere", "class-not-in-quality"]),
    );
  });

  test("a small support widens the interval", async () => {
    const sport = async (support) =>
      gapIn(await topics({ quality: published.map((row) => ({ ...row, support })) }), "selectionRate", {
        stratum: "sport",
      });
    expect(widthOf((await sport(50)).difference)).toBeGreaterThan(
      1.3 * widthOf((await sport(50_000)).difference),
    );
  });

  test("is corrected by checked rows", async () => {
    // Half of the rows that the classifier calls art and the model selects are really news.
    const validation = rows.flatMap((row) => [
      { ...row, topic: row.guess, n: 20 },
      { ...row, topic: row.guess === "art" && row.said ? "news" : row.guess, n: 20 },
    ]);
    const { difference } = gapIn(await topics({ given: "topic", validation }), "selectionRate", {
      stratum: "news",
    });
    expect(difference.value).toBeCloseTo(2250 / 3250 - 1500 / 2500, 9);
  });
});
