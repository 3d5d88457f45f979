// What blanks do to an estimate and to a pass. Expected values are worked out by hand, in the comments.
import { describe, expect, test } from "vitest";
import { audit, compare, formatAudit, impact, subgroups, thresholds, trend } from "../../src/index.js";
import { auditCounts, codesOf, confusionRows, expectInside, gapIn, groupIn, near } from "../tables.js";

const rowsOf = (columns, ...lines) =>
  lines.map((line) => Object.fromEntries(columns.split(" ").map((name, place) => [name, line[place]])));
const EQUAL = confusionRows({ a: [4000, 1000, 1000, 4000], b: [4000, 1000, 1000, 4000] });
const PARITY = { group: "group", prediction: "said", count: "n", metric: "selectionRate", tolerance: 0.05 };
const OPPORTUNITY = { label: "label", criterion: "equal-opportunity" };

describe("a label that only some rows have", () => {
  const APPROVED_ONLY = rowsOf(
    "group said label n",
    ["a", 1, 1, 1800],
    ["a", 1, 0, 200],
    ["a", 0, null, 1000],
    ["b", 1, 1, 900],
    ["b", 1, 0, 100],
    ["b", 0, null, 2000],
  );

  test.each([undefined, true])(
    "outcomes of the approved alone give bounds (missingAtRandom %s)",
    async (missingAtRandom) => {
      const result = await auditCounts(APPROVED_ONLY, { ...OPPORTUNITY, missingAtRandom });
      // None of the rejected would have repaid, or all: a from 1800/2800 to 1, and b from 900/2900 to 1.
      const { difference } = gapIn(result, "truePositiveRate");
      expect(difference.kind).toBe("bounded");
      for (const end of [900 / 2900 - 1, 1 - 1800 / 2800]) expectInside(difference, end);
      expect(difference.high - difference.low).toBeLessThan(1.15);
      expect(result.verdict).toBe("inconclusive");
      expect(groupIn(result, "b").metrics).toMatchObject({
        precision: { kind: "estimated", value: near(0.9) },
        negativePredictiveValue: { kind: "bounded", low: 0, high: 1 },
      });
      expect(result.caveats.find(({ code }) => code === "blanks-leave-bounds").message).toContain(
        "The selection rate and precision can still be measured",
      );
    },
  );

  test("a sample of the rest is weighted up, as checked rows are", async () => {
    // a: 900 / (900 + 50 × 2) = 0.9. b: 900 / (900 + 50 × 6) = 0.75.
    const sampled = (group, missed) =>
      rowsOf(
        "group said label n",
        [group, 1, 1, 900],
        [group, 1, 0, 100],
        [group, 0, 1, missed],
        [group, 0, 0, 200 - missed],
        [group, 0, null, 9800],
      );
    const rows = [...sampled("a", 2), ...sampled("b", 6)];
    const validation = [rows.filter(({ label }) => label !== null)];
    const unlabelled = rows.map(({ label: _, ...row }) => row);
    for (const result of [
      await auditCounts(rows, OPPORTUNITY),
      await auditCounts(unlabelled, { ...OPPORTUNITY, validation }),
    ]) {
      expect(gapIn(result, "truePositiveRate").difference.value).toEqual(near(-0.15));
      expect(result.verdict).toBe("inconclusive");
    }
  });

  test("a sample that found no missed case does not prove that there are none", async () => {
    const rows = ["a", "b"].flatMap((group) =>
      rowsOf("group said label n", [group, 1, 1, 900], [group, 0, 0, 200], [group, 0, null, 9800]),
    );
    // 0 of 200 allows 1 − 0.05^(1/200) of the 10,000, which is 149 missed cases.
    const result = await auditCounts(rows, { ...OPPORTUNITY, missingAtRandom: true });
    expectInside(groupIn(result, "a").metrics.truePositiveRate, 900 / 1049);
  });
});

describe("a pass holds for the worst case of the blanks", () => {
  const full = { group: "b", said: 1, label: 1, site: "x", kept: "yes", weight: 1, home: "h", model: "m" };
  const base = EQUAL.flatMap((row) =>
    Array.from({ length: 200 }, (_, home) => ({
      ...full,
      ...row,
      n: row.n / 200 + (home % 2 === row.said ? 1 : -1),
      home: `h${home}`,
    })),
  );
  test.each([
    ["said", {}],
    ["label", { label: "label", metric: "precision" }],
    ["site", { given: "site" }],
    ["kept", { where: "kept=yes" }],
    ["weight", { weight: "weight" }],
    ["home", { cluster: "home" }],
    ["model", { model: "model" }],
  ])("in the column %s", async (column, options) => {
    const run = (n, more) =>
      audit([...base, { ...full, kept: "no", n: 1 }, { ...full, [column]: null, n }], {
        ...PARITY,
        ...options,
        ...more,
      });
    expect((await run(5)).verdict).toBe("within");
    // 3,000 more approvals would put b at 8,000 of 13,000, which is 11.5 points over a.
    const stopped = await run(3000);
    expect(stopped.verdict).toBe("inconclusive");
    expect(stopped.caveats[0].message).toMatch(
      new RegExp(`3,000 rows with no "${column}".*--missing-at-random`),
    );
    const assumed = await run(3000, { missingAtRandom: true, tolerance: 0.1 });
    expect(assumed.verdict).toBe("within");
    expect(codesOf(assumed.assumptions)).toContain("missing-at-random");
  });

  test("the worst case is given, and holds both ends", async () => {
    const result = await audit([...EQUAL, { group: "b", said: null, n: 2000 }], {
      ...PARITY,
      reference: "a",
    });
    const { difference } = gapIn(result, "selectionRate").atWorst;
    // b lies from 5,000 to 7,000 of 12,000.
    for (const end of [5 / 12 - 0.5, 7 / 12 - 0.5]) expectInside(difference, end);
    expect(difference.high).toBeLessThan(0.11);
  });

  test("on ratios, and on the numbers selected", async () => {
    const rows = [...EQUAL, { group: "b", said: null, n: 4000 }];
    for (const options of [{ tolerance: undefined, minRatio: 0.8 }, { metric: "numberSelected" }]) {
      expect((await audit(EQUAL, { ...PARITY, ...options })).verdict).toBe("within");
      expect((await audit(rows, { ...PARITY, ...options })).verdict).toBe("inconclusive");
    }
  });

  test("a blank amount may lie anywhere in its column's range", async () => {
    const priced = ["a", "b"].flatMap((group) => [10, 20].map((price) => ({ group, price, n: 5000 })));
    const options = {
      group: "group",
      predicted: "price",
      count: "n",
      metric: "meanPrediction",
      tolerance: 0.5,
    };
    const verdictWith = async (n) =>
      (await audit([...priced, { group: "b", price: null, n }], options)).verdict;
    // 2,000 more at 20 would raise b's mean by 5 × 2,000 / 12,000 = 0.83.
    expect([await verdictWith(20), await verdictWith(2000)]).toEqual(["within", "inconclusive"]);
  });

  test("blanks do not make a group too small to judge", async () => {
    const rows = [...EQUAL, { group: "c", said: 1, n: 10 }, { group: "c", said: null, n: 990 }];
    expect((await audit(rows, { ...PARITY, minGroup: 100, missingAtRandom: true })).verdict).not.toBe(
      "within",
    );
  });
});

describe("a blank proxy is a reading of its own", () => {
  const judged = ["a", "b"].flatMap((group) =>
    [0, 1].flatMap((label) =>
      [label, null].flatMap((truth) =>
        [0, 1].map((said) => ({ group, said, judge: label, truth, n: said === label ? 3600 : 400 })),
      ),
    ),
  );
  const options = { labelProxy: "judge", label: "truth", metric: "falsePositiveRate", reference: "a" };

  test("its checked rows count", async () => {
    const result = await auditCounts(
      [...judged, { group: "b", said: 1, judge: null, truth: 0, n: 900 }],
      options,
    );
    expect(gapIn(result, "falsePositiveRate")).toMatchObject({
      difference: { value: near(1700 / 8900 - 0.1) },
      proxy: { naive: { value: near(0) } },
      verdict: "exceeds",
    });
  });

  test("with none checked it takes its worst case, unless it is assumed to be like the rest", async () => {
    const rows = [...judged, { group: "b", said: 1, judge: null, truth: null, n: 900 }];
    const { difference } = gapIn(await auditCounts(rows, options), "falsePositiveRate");
    for (const end of [0, 1700 / 8900 - 0.1]) expectInside(difference, end);
    expect((await auditCounts(rows, { ...options, missingAtRandom: true })).verdict).toBe("within");
  });
});

describe("in every command", () => {
  test("a model or a stratum that loses all its rows is named", async () => {
    const lost = (more) => EQUAL.map((row) => ({ ...row, said: null, ...more }));
    const kept = EQUAL.map((row) => ({ ...row, kind: "old" }));
    for (const options of [{ model: "kind" }, { given: "kind" }]) {
      const result = await audit([...kept, ...lost({ kind: "new" })], {
        ...PARITY,
        ...options,
        missingAtRandom: true,
      });
      expect(result).toMatchObject({ verdict: "undefined", reason: expect.stringContaining('"new"') });
    }
  });

  test("compare", async () => {
    const both = EQUAL.map((row) => ({ ...row, old: row.said }));
    const rows = [
      ...both,
      { group: "b", old: 1, said: null, n: 2500 },
      { group: "b", old: 0, said: null, n: 2500 },
    ];
    const options = { ...PARITY, baseline: "old" };
    expect(await compare(rows, options)).toMatchObject({
      gate: "inconclusive",
      caveats: expect.arrayContaining([expect.objectContaining({ code: "blanks-stop-pass" })]),
    });
    expect((await compare(rows, { ...options, missingAtRandom: true })).gate).toBe("within");
    expect((await compare([...both, { group: "b", old: 1, said: null, n: 5 }], options)).gate).toBe("within");
  });

  test("compare, with outcomes only where the old model approved", async () => {
    // The new model also approves 1,000 of b whom the old one rejected. If they alone of those were good, b's rate goes from 0.8 to 1.
    const rows = ["a", "b"].flatMap((group) =>
      rowsOf(
        "group old said label n",
        [group, 1, 1, 1, 4000],
        [group, 1, 1, 0, 1000],
        [group, 0, Number(group === "b"), null, 1000],
      ),
    );
    const result = await compare(rows, {
      ...PARITY,
      baseline: "old",
      label: "label",
      metric: "truePositiveRate",
      reference: "a",
    });
    expectInside(result.changes[0].change, 0.2);
    expect(result.gate).toBe("inconclusive");
  });

  test.each([
    ["decisions in the latest period", { day: "2025-03-20", said: null }, "inconclusive"],
    ["dates", { day: null, said: 1 }, "inconclusive"],
    ["decisions in an earlier period", { day: "2025-01-20", said: null }, "within"],
  ])("trend, with blank %s", async (_, blank, verdict) => {
    const months = ["01", "02", "03"].flatMap((month) =>
      EQUAL.map((row) => ({ ...row, day: `2025-${month}-15` })),
    );
    const rows = [...months, { group: "b", n: 3000, ...blank }];
    const options = { ...PARITY, date: "day", every: "month" };
    expect((await trend(rows, options)).verdict).toBe(verdict);
    expect((await trend(rows, { ...options, missingAtRandom: true })).verdict).toBe("within");
  });

  test("subgroups", async () => {
    const cells = ["x", "y"].flatMap((one) =>
      ["u", "v"].flatMap((other) => [0, 1].map((said) => ({ one, other, said, n: 10_000 }))),
    );
    const options = { ...PARITY, group: ["one", "other"] };
    const isLast = ({ one, other }) => one === "y" && other === "v";
    const lost = await subgroups(
      cells.map((row) => (isLast(row) ? { ...row, said: null } : row)),
      options,
    );
    expect(lost.verdict).toBe("inconclusive");
    expect(lost.caveats.find(({ code }) => code === "subgroup-lost").message).toContain(
      "one is y and other is v",
    );
    const verdictWith = async (n, more) =>
      (await subgroups([...cells, { one: "y", other: "v", said: null, n }], { ...options, ...more })).verdict;
    expect([
      await verdictWith(10),
      await verdictWith(5000),
      await verdictWith(5000, { missingAtRandom: true }),
    ]).toEqual(["within", "inconclusive", "within"]);
  });

  test("impact", async () => {
    const sideWith = async (n, more) => {
      const result = await impact([...EQUAL, { group: "b", said: null, n }], {
        group: "group",
        prediction: "said",
        count: "n",
        ...more,
      });
      return result.tables[0].categories[1].interval;
    };
    // Were all 5,000 rejected, b's ratio would be 2/3.
    expect([
      await sideWith(10),
      await sideWith(5000),
      await sideWith(5000, { missingAtRandom: true }),
    ]).toEqual(["above", "both-sides", "above"]);
  });

  test("thresholds", async () => {
    const scored = EQUAL.map((row) => ({ ...row, n: 4 * row.n, score: row.said ? 0.9 : 0.1 }));
    const options = {
      group: "group",
      score: "score",
      label: "label",
      count: "n",
      criterion: "equal-opportunity",
    };
    const run = (n, more) =>
      thresholds([...scored, { group: "b", score: 0.1, label: null, n }], { ...options, ...more });
    const results = [await run(10), await run(3000), await run(3000, { missingAtRandom: true })];
    expect(results.map(({ single }) => single.verdict)).toEqual(["within", "inconclusive", "within"]);
    expect((await run(20_000)).recommendation.rule).toBeNull();
  });
});

describe("a blank weight or count may be any size up to the largest", () => {
  // If a's blank rows weigh 0 and b's weigh 1, the rates are 50% and 33%.
  const rows = [
    ...EQUAL.map((row) => ({ ...row, site: "x", weight: 1 })),
    ...["a", "b"].map((group) => ({ group, site: "x", said: 0, weight: null, n: 5000 })),
  ];
  test.each([
    ["audit", audit],
    ["subgroups", subgroups],
  ])("so those of two groups do not cancel in %s", async (_, run) => {
    const options = { ...PARITY, weight: "weight" };
    expect((await run(rows, options)).verdict).toBe("inconclusive");
    expect((await run(rows, { ...options, missingAtRandom: true })).verdict).toBe("within");
  });

  test("so impact does not take it for the largest", async () => {
    const { tables } = await impact([...EQUAL, { group: "b", said: 0, n: null }], {
      group: "group",
      prediction: "said",
      count: "n",
    });
    expect(tables[0].categories[1]).toMatchObject({ interval: "both-sides", impactRatio: { high: 1 } });
  });
});

describe("checked rows without ids", () => {
  const data = EQUAL.map(({ label, ...row }) => ({ ...row, judge: label, kept: 1, n: 10 * row.n }));
  const sample = data.map((row) => ({ ...row, label: row.judge, n: row.n / 5 }));
  // A third of b's checked refusals that the judge cleared. With them, b's true positive rate is 59% and a's is 80%.
  const hard = { group: "b", said: 0, judge: 0, label: 1, kept: 1, n: 4000 };
  const run = (checked, more, rows = data) =>
    auditCounts(rows, {
      ...OPPORTUNITY,
      labelProxy: "judge",
      where: "kept=1",
      validation: [checked],
      ...more,
    });

  test.each(["group", "said", "judge", "kept"])("that lack %s stop a pass, unless few", async (column) => {
    const harmed = (n) => [...sample, { ...hard, [column]: null, n }];
    expect((await run(harmed(4000))).verdict).toBe("inconclusive");
    expect((await run(harmed(4000), { missingAtRandom: true })).verdict).toBe("within");
    expect((await run(harmed(5))).verdict).toBe("within");
  });

  test("of unknown group stay out, where the data have as many", async () => {
    const withUnknown = (rows) => [...rows, ...rows.map((row) => ({ ...row, group: null }))];
    expect((await run(withUnknown(sample), {}, withUnknown(data))).verdict).toBe("within");
  });
});

describe("rows that no gap holds", () => {
  const sited = EQUAL.map((row) => ({ ...row, site: "x" }));
  const BY_SITE = { ...PARITY, given: "site" };

  test("a stratum in which nobody's group is known stops a pass", async () => {
    const result = await audit([...sited, { group: null, site: "y", said: 1, n: 500 }], BY_SITE);
    expect(result).toMatchObject({ verdict: "undefined", reason: expect.stringContaining('stratum "y"') });
  });

  test("blank strata do not make a group too small to judge", async () => {
    const rows = [...sited, ...rowsOf("group site said n", ["c", "x", 0, 5], ["c", null, 0, 5000])];
    expect((await audit(rows, { ...BY_SITE, minGroup: 100 })).verdict).toBe("inconclusive");
  });

  test("those that lack the group and the decision too are counted beside the verdict", async () => {
    const { caveats } = await audit([...EQUAL, { group: null, said: null, n: 20_000 }], PARITY);
    expect(caveats[0].message).toContain('50% of the rows (20,000) have no known "group"');
  });

  test("no ratio clears four fifths while a category that may be the highest is lost", async () => {
    const { tables } = await impact([...EQUAL, { group: "c", said: null, n: 5000 }], {
      group: "group",
      prediction: "said",
      count: "n",
    });
    // If all of c were selected, the others' ratios would be 0.5.
    for (const { impactRatio } of tables[0].categories) expectInside(impactRatio, 0.5);
  });
});

test("a gap that exceeds only if the blanks are like their kind says so", async () => {
  const caveatsAt = async (refused) => {
    const rows = rowsOf(
      "group said n",
      ["a", 1, 50_000],
      ["a", 0, 50_000],
      ["b", 1, 50_000],
      ["b", 0, refused],
      ["b", null, 9000],
    );
    const { verdict, caveats } = await audit(rows, { ...PARITY, tolerance: 0.03 });
    expect(verdict).toBe("exceeds");
    return codesOf(caveats).filter((code) => code.startsWith("exceeds"));
  };
  // If all 9,000 were refused, b would be at 50% in the first case, and still at 63% in the second.
  expect([await caveatsAt(41_000), await caveatsAt(20_000)]).toEqual([["exceeds-rests-on-blanks"], []]);
});

test("the people whom a gap concerns include those with no label", async () => {
  // Half of each kind is labelled. b has 20,000 true noes, and 20% of them more than a's rate is 4,000.
  const rows = confusionRows({ a: [8000, 2000, 2000, 8000], b: [8000, 4000, 2000, 6000] }).flatMap((row) => [
    row,
    { ...row, label: null },
  ]);
  const result = await auditCounts(rows, { label: "label", metric: "falsePositiveRate", reference: "a" });
  expect(formatAudit(result, "text")).toMatch(/about\s+4,000/);
});

test("a class that lost all its decisions stops a pass", async () => {
  const options = { ...OPPORTUNITY, classes: true };
  const named = EQUAL.map((row) => ({ ...row, said: "uv"[row.said], label: "uv"[row.label] }));
  const lost = ["a", "b"].map((group) => ({ group, said: null, label: "w", n: 30 }));
  expect((await auditCounts(named, options)).verdict).toBe("within");
  expect((await auditCounts([...named, ...lost], options)).verdict).not.toBe("within");
});
