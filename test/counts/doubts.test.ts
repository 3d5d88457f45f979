// Values that are neither yes nor no. Each expected figure can be read off the counts in the test.
import { describe, expect, test } from "vitest";
import { audit } from "../../src/index.js";
import { refusalOf, saved } from "../sources/tables.js";
import { codesOf, csvOf, gapIn, groupIn, near } from "../tables.js";

const rowsOf = (...lists) => lists.map(([g, p, y, n]) => ({ g, p, y, n }));
const ASKED = { group: "g", reference: "a", prediction: "p", count: "n", criterion: "predictive-equality" };
const doubtIn = ({ caveats }) => caveats.find(({ code }) => code === "doubtful-value")?.message;

/**
 * As missing, a tenth of the odd rows are negatives, like the rest of their kind, so the false positive rates are 10%
 * and 400 / 2,200. Counted as no, they would make both 10%.
 */
const HIDDEN = 400 / 2200 - 0.1;
const hiddenGap = (odd, [no, yes] = [0, 1]) =>
  rowsOf(
    ["a", 1, no, 200],
    ["a", 0, no, 1800],
    ["b", 1, no, 400],
    ["b", 0, no, 1600],
    ["b", 0, odd, 2000],
    ["b", 0, yes, 14_400],
    ["a", 1, yes, 99],
    ["b", 1, yes, 99],
  );
/** Two groups that are alike, and a few rows with another label. */
const alike = (yes, no, ...others) =>
  ["a", "b"].flatMap((g) =>
    rowsOf([g, 1, yes, 900], [g, 1, no, 1000], [g, 0, no, 9000], ...others.map((y) => [g, 0, y, 5])),
  );

describe.each([
  ["memory", (rows) => rows],
  ["a file", (rows) => saved(csvOf(rows))],
])("in %s", (_, inputOf) => {
  const run = (rows, options) => audit(inputOf(rows), { ...ASKED, ...options });

  test.each([".", ".a", "\\N", "<NA>", "#NULL!", "#DIV/0!", "#VALUE!", "NaT"])(
    "%s is missing, in a group too",
    async (marker) => {
      const result = await run([...hiddenGap(marker), { g: marker, p: 1, y: 0, n: 7 }], { label: "y=1" });
      expect(gapIn(result, "falsePositiveRate").difference.value).toEqual(near(HIDDEN));
      expect(result.verdict).toBe("exceeds");
      expect(result.values.find(({ column }) => column === "y")).toMatchObject({
        yes: [{ value: "1", rows: 14_598 }],
        no: [{ value: "0", rows: 4007 }],
        missing: [{ value: marker, rows: 2000 }],
      });
    },
  );

  test.each([
    [-99, [0, 1]],
    [999, [0, 1]],
    [9, [2, 1]],
    [-9, ["no", "1"]],
  ])("the code %d is left out, and named beside the verdict", async (code, sides) => {
    const result = await run(hiddenGap(code, sides), { label: "y=1" });
    expect(gapIn(result, "falsePositiveRate").difference.value).toEqual(near(HIDDEN));
    expect(doubtIn(result)).toContain(`"${code}" (2,000 rows)`);
    const told = await run(hiddenGap(code, sides), { label: "y=1", alsoMissing: `${code}` });
    expect([told.verdict, doubtIn(told)]).toEqual(["exceeds", undefined]);
  });

  test("a code among scores, or a percent sign on only some, blocks a pass", async () => {
    const scored = (...scores) => ["a", "b"].flatMap((g) => scores.map((p) => ({ g, p, n: 9000 })));
    const options = { prediction: "p>=0.5", criterion: "demographic-parity" };
    for (const [rows, value] of [
      [scored(0.2, 0.9, -99), "-99"],
      [scored("75%", "40%", 75, 40), "%"],
    ]) {
      const result = await run(rows, options);
      expect([result.verdict, doubtIn(result)]).toEqual(["undefined", expect.stringContaining(`"${value}"`)]);
      expect((await run(rows, { ...options, accept: [value, "p"] })).verdict).toBe("within");
    }
    for (const rows of [scored(0, 85, 99), scored("75%", 0.4), scored(-120, -99, 40)])
      expect((await run(rows, options)).verdict).toBe("within");
    expect((await run(scored(0.2, 0.9, -99), { ...options, where: "p>=0" })).verdict).toBe("within");
  });
});

test.each([
  [">50K", "<=50K", ">50K."],
  ["Hired", "Rejected", "Hierd"],
  ["Reçu", "Ajourné", "Recu"],
  ["yes", "no", "unsure"],
  ["yes", "no", "pending"],
  ["1", "0", "None"],
  ["High", "Low", "Unknown"],
  ["High", "Low", "--"],
])("beside %s and %s, %s blocks a pass until the user says what it means", async (yes, no, odd) => {
  const run = (options) => audit(alike(yes, no, odd), { ...ASKED, label: `y=${yes}`, ...options });
  const result = await run();
  expect([result.verdict, doubtIn(result)]).toEqual([
    "undefined",
    expect.stringContaining(`"${odd}" (10 rows)`),
  ]);
  expect(result.comparisons.map(({ verdict }) => verdict)).not.toContain("within");
  for (const told of [{ accept: odd }, { alsoMissing: odd }, { label: `y=${yes},${odd}` }])
    expect((await run(told)).verdict).toBe("within");
});

test.each([
  ["High", "Low", "Medium", "None"],
  ["1", "0", "2"],
  ["1", "0", "-1"],
  ["Hired", "Rejected", "Fired"],
  ["A", "B", "A+", "A-", "F", "T"],
  ["Level 1", "Level 2", "Level 11"],
  ["1", "2", "3", "4", "5", "6", "7", "8", "9"],
])("%s, %s and %s are honest classes", async (yes, no, ...others) => {
  expect((await audit(alike(yes, no, ...others), { ...ASKED, label: `y=${yes}` })).verdict).toBe("within");
});

test("every spelling of yes counts, beside a third word too", async () => {
  const result = await audit(alike("yes", "no", "Y", "maybe"), { ...ASKED, label: "y=yes", accept: "maybe" });
  expect(groupIn(result, "a").confusion).toEqual({ tp: 900, fp: 1000, fn: 5, tn: 9005 });
});

test("--also-missing keeps the usual markers, --missing drops them with a doubt, and --accept frees one", async () => {
  const rows = alike("1", "0", "NA", "x");
  expect((await audit(rows, { ...ASKED, label: "y=1", alsoMissing: "x" })).verdict).toBe("within");
  expect(doubtIn(await audit(rows, { ...ASKED, label: "y=1", missing: "x" }))).toContain('"NA"');
  const regions = rowsOf(["NA", 1, 1, 5], ["a", 0, 1, 5], ["NULL", 0, 1, 5]);
  expect((await audit(regions, { ...ASKED, label: "y", accept: "NA" })).rows.used).toBe(10);
});

test("the advice for a bare column never counts a code or a total as an answer", async () => {
  const refusal = await refusalOf(audit(hiddenGap(-99), { ...ASKED, label: "y" }));
  expect(refusal).toContain("--also-missing=-99");
  expect(refusal).not.toContain("y=1");
  expect(await refusalOf(audit(hiddenGap(9, [1, 2]), { ...ASKED, label: "y" }))).toContain("y=2");
  const totalled = (last) => saved(`g,p\na,1\na,1\nb,1\nb,0\n${last}\n`);
  for (const [last, prediction] of [
    ["Total,3", "p"],
    ["Grand total,3", "p=1"],
    [",3", "p"],
  ]) {
    const message = await refusalOf(audit(totalled(last), { group: "g", prediction }));
    expect(message).toContain("total row");
    expect(message).not.toContain("p=3");
  }
});

test("groups that are not known are said to be so", async () => {
  const rows = [
    ...alike(1, 0),
    ...rowsOf(["", 1, 0, 9000], [-99, 1, 0, 10], ["Prefer not to say", 1, 0, 10]),
  ];
  const result = await audit(rows, { ...ASKED, label: "y" });
  expect(result.rows.unknown).toEqual([{ attribute: ["g"], count: 9010 }]);
  expect(result.caveats).toMatchObject([
    { code: "many-without-group", message: expect.stringContaining("29% of the rows") },
    { code: "reference-only" },
  ]);
  expect(codesOf(result.warnings)).toContain("unknown-as-group");
});

test("a score on which low means yes is named, and --score-direction turns it round", async () => {
  const rows = ["a", "b"].flatMap((g) =>
    rowsOf([g, 0.2, 1, 90], [g, 0.2, 0, 10], [g, 0.8, 1, 10], [g, 0.8, 0, 90]),
  );
  const options = { group: "g", count: "n", score: "p", threshold: 0.5, label: "y" };
  expect(codesOf((await audit(rows, options)).caveats)).toEqual(["score-reversed"]);
  const turned = await audit(rows, { ...options, scoreDirection: "low" });
  expect(turned.caveats).toEqual([]);
  expect(groupIn(turned, "a").metrics).toMatchObject({
    accuracy: { value: near(0.9) },
    auc: { value: near(0.9) },
  });
});

test.each(["Male.", "Ｍａｌｅ", "<b>Male</b>", "Ma\u200ble"])(
  "the group %j is doubted for looking like Male",
  async (twin) => {
    const { warnings } = await audit(rowsOf(["Male", 1, 1, 50], [twin, 0, 1, 5]), {
      count: "n",
      group: "g",
      prediction: "p",
    });
    expect(warnings).toContainEqual(
      expect.objectContaining({
        code: "doubtful-value",
        message: expect.stringContaining('is nearly "Male"'),
      }),
    );
  },
);
