// Each finding's claims are checked against the counts that the rows were built from.

import { expect, test } from "vitest";
import { audit, formatAudit } from "../../src/index.js";
import { firstScreenOf, gapsShown } from "../../src/report/audit/first-screen/headline.js";
import { auditSummary } from "../../src/report/audit/summary.js";
import { seededRandom } from "../../src/stats/random.js";
import { answerOf as answerIn, expectOften, NAMES, nounOf, picker } from "./findings.js";

const ASKED = { group: "g", prediction: "yes", count: "n" };

const rowsOf = (g, yeses, size, more = {}) => [size - yeses, yeses].map((n, yes) => ({ g, yes, n, ...more }));
const answerOf = (result) => answerIn(auditSummary(result));

function world(random) {
  const pick = picker(random);
  const [base, strata] = [pick([0.004, 0.1, 0.5]), pick([1, 1, 2, 5])];
  const cells = NAMES.slice(0, pick([2, 2, 3, 6])).flatMap((g) => {
    const [size, factor, reverses] = [pick([40, 900, 50_000]), pick([0.2, 0.9, 1, 1, 1.8]), random() < 0.2];
    return Array.from({ length: strata }, (_, s) => {
      const rate = base * (reverses && s % 2 ? 2 - factor : factor);
      return { g, s, size, yeses: Math.round(size * rate) };
    });
  });
  const options = {
    ...pick([{}, {}, { minRatio: 0.8 }, { tolerance: 0.02 }, { criterion: "demographic-parity" }]),
    ...pick([{}, { reference: "female" }]),
    ...pick([{}, { yesMeans: "hired", yesIs: "good" }]),
    ...(strata > 1 ? { given: "s" } : {}),
  };
  const rows = cells.flatMap(({ g, s, size, yeses }) => rowsOf(g, yeses, size, { s }));
  if (strata > 1 || random() > 0.3) return { cells, rows, options: { ...ASKED, ...options } };
  // A judge of stated quality gives bounds, which hold the judge's own rates.
  const judge = { prediction: undefined, predictionProxy: "yes", precision: "0.97..1", recall: "0.97..1" };
  return { cells, rows, options: { ...ASKED, ...options, ...judge } };
}

test("every claim of the first screen agrees with the counts", async () => {
  const random = seededRandom(29);
  const kinds = new Set();
  for (let round = 0; round < 70; round++) {
    const { cells, rows, options } = world(random);
    const result = await audit(rows, options);
    const { finding, leads } = firstScreenOf(result);
    const { headline, text, tables } = answerOf(result);
    const { gap, kind } = finding;
    const context = JSON.stringify({ cells, options, text });
    kinds
      .add(kind)
      .add(gap.pooled && "pooled")
      .add(gap.difference.kind);

    // A group has one size in all strata, so its pooled rate is its overall rate.
    const [own, other] = [gap.group, gap.reference].map(([name]) => {
      const mine = cells.filter(({ g, s }) => g === name && (!gap.stratum || gap.stratum[0] === `s=${s}`));
      return mine.reduce((total, { yeses, size }) => total + yeses / size, 0) / mine.length;
    });
    const [group, reference] = [gap.group, gap.reference].map(([name]) => nounOf(name));
    if (kind === "differs" || kind === "large-ratio") {
      const [, first, often, second] =
        /(the .+?) (?:was|were) (?:marked )?\w+ (.+? often \w+) (?:in )?(the .+?)(?: \(.*)?$/i.exec(headline);
      expect([first.toLowerCase(), second], context).toEqual([group, reference]);
      expect(finding.isHigher, context).toBe(own > other);
      expectOften(often, own / other, context);
    }
    if (kind === "unsettled") expect(gap.difference.low <= 0 && gap.difference.high >= 0, context).toBe(true);
    if (options.reference) expect(reference, context).toBe("the female group");
    const [, more] = /more (?:cases )?in (the .+?) would have been hired/.exec(text) ?? [];
    if (more) expect(more, context).toBe(own < other ? group : reference);

    const [, subject, predicate] =
      /^(.*[Tt]he gap|.* gaps measured) (exceed|\w+ within|\w+ incon|cannot)/m.exec(text) ?? [];
    if (result.verdict === null) {
      const verdict = { exceed: "exceeds", within: "within", incon: "inconclusive", cannot: "undefined" }[
        predicate.split(" ").at(-1)
      ];
      const said = /^\d/.test(subject) ? Number.parseInt(subject, 10) : leads.length;
      expect(leads.filter((each) => each.verdict === verdict).length, context).toBe(said);
      if (verdict === "within") expect(said, context).toBe(leads.length);
    }
    const exceeds = leads.some(({ verdict }) => verdict === "exceeds");
    expect(text.includes("--adjust"), context).toBe(exceeds && !options.predictionProxy);
    if (exceeds) expect(kind, context).toBe("differs");
    expect(tables.length, context).toBe(1);
    expect(text, context).not.toMatch(/NaN|Infinity|(% of|more of|leaves) (female|old town|g=1|age>=60)/);
  }
  expect([...kinds]).toEqual(
    expect.arrayContaining(["verdict", "unsettled", "differs", "large-ratio", "pooled", "bounded"]),
  );
});

const RARE = [...rowsOf("west", 50, 10_001), ...rowsOf("east", 300, 10_000)];

test("a rare harm leads with its ratio, unless a tolerance was stated", async () => {
  const { headline, text } = answerOf(await audit(RARE, ASKED));
  expect(headline).toBe("The east group was selected 6 times as often as the west group");
  expect(text).toContain("judge it with --min-ratio 0.8");
  const stated = answerOf(await audit(RARE, { ...ASKED, tolerance: 0.05 }));
  expect(stated.headline).toBe("The gap is within the tolerance");
});

test("a ratio is the group over the reference, throughout", async () => {
  const rows = [...rowsOf("white", 8000, 10_000), ...rowsOf("black", 500, 1000)];
  const result = await audit(rows, { ...ASKED, minRatio: 0.8, reference: "white" });
  expect(answerOf(result).headline).toBe(
    "The black group was selected 0.625 times as often as the white group",
  );
  expect(formatAudit(result)).not.toMatch(/1\.60|\+30\.0|white against black/);
});

const inStrata = (yeses) =>
  yeses.flatMap((own, s) => [...rowsOf("west", 20, 50, { s }), ...rowsOf("east", own, 40, { s })]);

test("among many small strata the pooled gap leads, and is given no verdict", async () => {
  // 40% against a mean of 60%, with one stratum at 95%.
  const rows = inStrata([38, 22, 22, 22, 22, 22, 22, 22]);
  const { headline, text, tables } = answerOf(await audit(rows, { ...ASKED, given: "s" }));
  expect(headline).toBe(
    "Among rows alike in s, the east group was selected 1.5 times as often as the west group",
  );
  expect(text).toContain("1 of the 8 gaps measured exceeds the tolerance");
  expect(tables[0].rows.slice(0, 2).map((row) => row.at(-1).verdict)).toEqual([undefined, "exceeds"]);
});

test("a pooled gap of nothing does not hide a stratum that exceeds the tolerance", async () => {
  const rows = inStrata([38, 12, 12, 12, 12, 13, 13]);
  expect(answerOf(await audit(rows, { ...ASKED, given: "s" })).headline).toMatch(/2\.4 times .* \(s=0\)$/);
});

test("the gaps shown include the widest, and no inconclusive one while others exceed", async () => {
  const large = Array.from({ length: 8 }, (_, place) => rowsOf(`large ${place}`, 1500, 5000));
  const rows = [
    rowsOf("west", 5000, 10_000),
    ...large,
    rowsOf("tiny", 2, 60),
    rowsOf("near", 47, 100),
  ].flat();
  const shown = gapsShown(firstScreenOf(await audit(rows, ASKED)), 6);
  expect(shown.map(({ verdict }) => verdict)).toEqual(Array(6).fill("exceeds"));
  expect(shown.map(({ group }) => group[0])).toContain("tiny");
});

test("every model is in the table, the fairest too", async () => {
  // The west's scores are spread evenly from 0 to 9, and the east has too few 0s and too many 5s.
  const rows = ["west", "east"].flatMap((g) =>
    Array.from({ length: 10 }, (_, x) => ({
      g,
      x,
      n: 5000 + (g === "east" ? ({ 0: -4500, 5: 4500 }[x] ?? 0) : 0),
    })),
  );
  const prediction = [1, 2, 3, 4, 5, 6, 9].map((least) => `x>=${least}`);
  const { tables } = answerOf(await audit(rows, { ...ASKED, prediction }));
  expect(tables[0].rows.map(([model]) => model).sort()).toEqual(prediction);
});

test("a metric that the named criterion does not rest on gets no verdict", async () => {
  const rows = [
    ...[1, 0].flatMap((label) => rowsOf("west", label ? 8000 : 1000, 10_000, { label })),
    ...[1, 0].flatMap((label) => rowsOf("east", label ? 8000 : 5000, 10_000, { label })),
  ];
  const asked = { label: "label", criterion: "equal-opportunity", metric: "falsePositiveRate" };
  const { headline, tables } = answerOf(await audit(rows, { ...ASKED, ...asked }));
  expect(headline).toBe("Equal opportunity: within tolerance");
  expect(tables[0].rows.map((row) => row.at(-1).verdict)).toEqual(["within", undefined]);
});

test("a gap with no rows to rest on has a next step", async () => {
  const rows = [...rowsOf("west", 60, 100, { label: 1 }), ...rowsOf("east", 40, 90, { label: 0 })];
  const { text } = answerOf(await audit(rows, { ...ASKED, label: "label", criterion: "equal-opportunity" }));
  expect(text).toContain("Next: gather more rows where a gap is undefined");
});
