// Gaps in AUC, the Brier score and a score's mean error. Expected values are from scikit-learn's roc_auc_score and
// brier_score_loss, and NumPy's average, on the same rows.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { audit, count, plan, subgroups, trend } from "../../src/index.js";
import { scratch } from "../run-cli.js";
import { only, widthOf } from "./compare/rows.js";

const ROWS = Array.from({ length: 1200 }, (_, id) => {
  const score = (((id * 7919) % 1009) + 0.5) / 1009;
  const chance = id % 2 ? 0.2 + 0.4 * score : score;
  const label = Number(((id * 104729) % 997) / 997 < chance);
  const [third, month] = [Number(id % 3 === 0), id < 600 ? "2025-01" : "2025-02"];
  return { id, group: "ab"[id % 2], score, label, weight: 1 + (id % 5), third, month };
});
const METRICS = ["auc", "brierScore", "meanError"];
const ASKED = { group: "group", reference: "a", score: "score", label: "label", metric: METRICS };
const PLAIN = {
  a: [0.8390047119, 0.1638619357, -0.0073719855],
  b: [0.6476388889, 0.2626720042, 0.1009927321],
};

const gapsIn = ({ comparisons }, where = {}) =>
  METRICS.map((metric) => only(comparisons, { metric, pooled: false, ...where }));
const differences = ({ a, b }) => b.map((value, place) => expect.closeTo(value - a[place], 8));
const valuesOf = (gaps) => gaps.map(({ difference }) => difference.value);
const plain = await audit(ROWS, ASKED);

test("each has a gap, with a verdict and an interval a little wider than the textbook's", () => {
  expect(valuesOf(gapsIn(plain))).toEqual(differences(PLAIN));
  expect(gapsIn(plain).map(({ verdict }) => verdict)).toEqual(["exceeds", "exceeds", "inconclusive"]);
  // DeLong's standard error, and those of two means.
  for (const [place, error] of [0.02764849, 0.01360204, 0.02636206].entries()) {
    const stretch = widthOf(gapsIn(plain)[place].differenceAlone) / (2 * 1.96 * error);
    expect(stretch).toBeGreaterThan(1);
    expect(stretch).toBeLessThan(1.15);
  }
});

test("weights, strata and periods", async () => {
  expect(valuesOf(gapsIn(await audit(ROWS, { ...ASKED, weight: "weight" })))).toEqual(
    differences({
      a: [0.8398774718, 0.16337549, -0.0062399515],
      b: [0.6557067917, 0.2586030385, 0.0999025438],
    }),
  );
  expect(valuesOf(gapsIn(await audit(ROWS, { ...ASKED, given: "third" }), { stratum: "1" }))).toEqual(
    differences({
      a: [0.8235411871, 0.1716801807, -0.0107680872],
      b: [0.6468582059, 0.2638772946, 0.0993260654],
    }),
  );
  expect(
    valuesOf(gapsIn((await trend(ROWS, { ...ASKED, date: "month" })).periods[0], { pooled: undefined })),
  ).toEqual(
    differences({
      a: [0.8302348337, 0.1683532483, -0.0151205814],
      b: [0.6276645916, 0.273857473, 0.1232441361],
    }),
  );
});

test("copies of a row in one cluster tell no more than the row", async () => {
  const copies = gapsIn(
    await audit(
      ROWS.map((row) => ({ ...row, n: 9 })),
      { ...ASKED, count: "n", cluster: "id" },
    ),
  );
  expect(valuesOf(copies)).toEqual(differences(PLAIN));
  for (const [place, { difference }] of copies.entries())
    expect(widthOf(difference) / widthOf(gapsIn(plain)[place].difference)).toBeGreaterThan(0.8);
});

const APPROVED = { ...ASKED, threshold: 0.5 };
const ONLY_APPROVED = ROWS.map((row) => (row.score >= 0.5 ? row : { ...row, label: null }));

test("where only the approved have a label, each is bounded, and holds the value over all rows", async () => {
  const { groups, verdict, caveats } = await audit(ONLY_APPROVED, APPROVED);
  for (const { group, metrics } of groups) {
    for (const [place, metric] of METRICS.entries()) {
      expect(metrics[metric].kind).toBe("bounded");
      expect(metrics[metric].low).toBeLessThan(PLAIN[group[0]][place]);
      expect(metrics[metric].high).toBeGreaterThan(PLAIN[group[0]][place]);
    }
  }
  expect(verdict).toBe("inconclusive");
  expect(caveats.map(({ message }) => message).join()).toMatch(/AUC/);
});

test("blank labels stop a pass that they could overturn", async () => {
  const rows = ROWS.map((row) => ({ ...row, n: 50, label: row.id % 7 === 0 ? null : row.label }));
  const gated = { ...ASKED, count: "n", metric: "auc", tolerance: 0.25 };
  expect((await audit(rows, gated)).verdict).toBe("inconclusive");
  expect((await audit(rows, { ...gated, missingAtRandom: true })).verdict).toBe("within");
});

test("checked rows give all three, by id or in a file of their own", async () => {
  const data = ROWS.map(({ label: _, ...row }) => row);
  const validation = ROWS.filter(({ score, third }) => score >= 0.5 || third);
  for (const id of ["id", undefined]) {
    const result = await audit(data, { ...APPROVED, validation: [validation], id });
    // With each group's checked refusals weighted up to all its refusals. Finer post-strata move that a little.
    expect(result.groups.map(({ metrics }) => metrics.auc.value)).toEqual(
      [0.824374, 0.636664].map((value) => expect.closeTo(value, 1.7)),
    );
    for (const [place, { difference, proxy }] of gapsIn(result).entries()) {
      expect(proxy.basis).toBe("corrected");
      expect(difference.low).toBeLessThan(PLAIN.b[place] - PLAIN.a[place]);
      expect(difference.high).toBeGreaterThan(PLAIN.b[place] - PLAIN.a[place]);
      expect(widthOf(difference)).toBeLessThan(2 * widthOf(gapsIn(plain)[place].difference));
    }
  }
});

test("a plan stops on the verdict of the metric that was named", async () => {
  // The base rates differ by 11 points, which is within this tolerance. The AUCs differ by 19.
  const rows = Array.from({ length: 12_000 }, (_, id) => ({ ...ROWS[id % 1200], id }));
  const data = rows.map((row) => ({ ...row, guess: row.label, label: row.id % 7 === 0 ? null : row.label }));
  const asked = { ...ASKED, labelProxy: "guess", id: "id", tolerance: 0.15, budget: 11_000, untilSure: true };
  expect((await plan(data, { ...asked, metric: "auc" })).verdict).toBe("exceeds");
});

test("a label proxy that nobody checked gives the naive gap, and no verdict", async () => {
  const gaps = gapsIn(await audit(ROWS, { ...ASKED, label: undefined, labelProxy: "label" }));
  expect(gaps.map(({ proxy }) => proxy.naive.value)).toEqual(differences(PLAIN));
  expect(gaps.map(({ verdict }) => verdict)).toEqual(["undefined", "undefined", "undefined"]);
});

test("saved counts give the two means exactly, and bound AUC", async () => {
  const [data, out] = ["rows.json", "rows.counts.json"].map((name) => join(scratch(), name));
  writeFileSync(data, JSON.stringify(ROWS));
  await count(data, { group: "group", score: "score", label: "label", out });
  const [auc, ...means] = gapsIn(await audit(out, { reference: "a", metric: METRICS }));
  expect(valuesOf(means)).toEqual(differences(PLAIN).slice(1));
  expect(auc.difference.kind).toBe("bounded");
  for (const [place, { difference }] of [auc, ...means].entries())
    expect(widthOf(difference)).toBeGreaterThan(widthOf(gapsIn(plain)[place].difference) - 1e-9);
});

test("a score that is no probability has an AUC, but no Brier score or mean error", async () => {
  const points = ROWS.map((row) => ({ ...row, score: 850 - 500 * row.score }));
  const { comparisons } = await audit(points, { ...ASKED, metric: undefined, scoreDirection: "low" });
  const found = comparisons.filter(({ metric }) => METRICS.includes(metric));
  expect(valuesOf(found)).toEqual(differences(PLAIN).slice(0, 1));
  await expect(audit(points, ASKED)).rejects.toThrow(
    /--metric brierScore needs a score that is the probability.*run from 350/,
  );
  await expect(audit(ROWS, { ...ASKED, metric: "meanError", scoreDirection: "low" })).rejects.toThrow(
    /a low score/,
  );
  await expect(audit(ROWS, { ...ASKED, adjust: "weight" })).rejects.toThrow(
    /--adjust cannot be used with --metric auc/,
  );
  await expect(
    subgroups(ROWS, { group: "group", score: "score", threshold: 0.5, metric: "auc" }),
  ).rejects.toThrow(/--metric auc cannot be used with subgroups/);
});
