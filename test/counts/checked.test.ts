// Checked rows as they really come back: skipped, deleted, disputed, copied, or for a file that has changed since.
// Every expected value is worked out from the rows below.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { planLabels } from "../../src/audit/plan/label-plan.js";
import { sheetOf } from "../../src/audit/plan/sheet.js";
import { audit } from "../../src/core.js";
import { buildCounts } from "../../src/counts/assemble/build.js";
import { parseRecord } from "../../src/counts/checked/draw-record.js";
import { pickInMemory } from "../../src/counts/checked/pick-rows.js";
import { gather } from "../../src/counts/passes/gather.js";
import { memorySource } from "../../src/counts/query/memory.js";
import { audit as auditFiles, count, subgroups, thresholds } from "../../src/index.js";
import { PLAN_OPTIONS } from "../../src/spec/commands/command-options.js";
import { parseOptions } from "../../src/spec/schema.js";
import { seededRandom } from "../../src/stats/random.js";
import { scratch } from "../run-cli.js";
import { codesOf, expanded, expectInside, fullRows, gapIn, near, without } from "../tables.js";

function shuffled(rows, name) {
  const random = seededRandom(1, name);
  return rows
    .map((row) => [random(), row])
    .sort(([one], [other]) => one - other)
    .map(([, row]) => row);
}
const numbered = (rows) => rows.map((row, id) => ({ ...row, id: `${id}` }));

// The proxy shows a false positive rate of 20% in both groups. It is wrong for 16% of b, whose true rate is 35%.
const ROWS = numbered(
  shuffled(
    expanded(fullRows({ a: [800, 0, 0, 200, 200, 0, 0, 800], b: [650, 150, 0, 200, 200, 0, 150, 650] })),
    "rows",
  ),
);
const ASKED = {
  group: "group",
  reference: "a",
  prediction: "said",
  labelProxy: "proxy",
  metric: "falsePositiveRate",
  tolerance: 0.1,
  id: "id",
};
const DATA = without(ROWS, "truth");
const isMisread = ({ id }) => ROWS[id].proxy !== ROWS[id].truth;
const audited = (validation, more = {}, data = DATA) => audit(data, { ...ASKED, validation, ...more });
const countsOf = async (validation) =>
  buildCounts(
    await gather(
      memorySource(DATA),
      parseOptions(PLAN_OPTIONS, ASKED),
      validation.map((rows) => memorySource(rows)),
    ),
  );

/** A plan's sheet with every answer right. */
async function planned(options, data = DATA, earlier = []) {
  const spec = parseOptions(PLAN_OPTIONS, { ...ASKED, singleWave: true, ...options });
  const source = memorySource(data);
  const gathered = await gather(
    source,
    { validation: [], ...spec },
    earlier.map((rows) => memorySource(rows)),
  );
  const pick = (request) => pickInMemory(source, request);
  const { rows } = await sheetOf({ source, pick }, gathered, planLabels(gathered, spec), ["truth"], spec);
  return rows.map((row) => ({ id: row[0], truth: ROWS[row[0]].truth, fairbound_draw: row.at(-1) }));
}
const SHEET = await planned({ budget: 800 });
const blanked = (rows, test) => rows.map((row) => (test(row) ? { ...row, truth: null } : row));
const plain = (rows) => without(rows, "fairbound_draw");

describe("rows that come back without an answer", () => {
  const loose = ROWS.slice(0, 1200);
  const unplanned = loose.map(({ id, truth }) => ({ id, truth }));

  test.each([
    ["blanks them", [blanked(SHEET, isMisread)], {}],
    ["deletes them", [SHEET.filter((row) => !isMisread(row))], {}],
    [
      "answers them both ways",
      [SHEET, SHEET.filter(isMisread).map(({ id, truth }) => ({ id, truth: 1 - truth }))],
      {},
    ],
    ["blanks them, with no plan", [blanked(unplanned, isMisread)], {}],
    ["blanks them, with no ids", [blanked(loose, isMisread)], { id: undefined }],
    [
      "deletes them, and the audit has another --where",
      [SHEET.filter((row) => !isMisread(row))],
      { where: "id>=9" },
    ],
  ])("a checker who finds the proxy's errors hard, and %s, gets no pass", async (_, validation, more) => {
    const result = await audited(validation, more);
    expect(result.verdict).toBe("inconclusive");
    expect(codesOf(result.caveats)).toContain("blanks-stop-pass");
    expect((await audited(validation, { ...more, missingAtRandom: true })).verdict).toBe("within");
  });

  test("the whole sheet shows the gap, and two blanks do not stop a pass", async () => {
    expectInside(gapIn(await audited([SHEET]), "falsePositiveRate").difference, 0.15);
    const two = blanked(SHEET, (row) => SHEET.indexOf(row) < 2);
    expect((await audited([two], { tolerance: 0.3 })).verdict).toBe("within");
  });

  test("a copy of the data with a sparse true column asked for nothing", async () => {
    const sparse = blanked(ROWS, ({ id }) => id >= 500);
    expect((await countsOf([sparse])).unanswered).toBe(0);
  });

  test("a sampling stratum that lost a whole wave's rows still shows them", async () => {
    const first = await planned({ budget: 300, singleWave: false });
    const second = await planned({ budget: 300 }, DATA, [first]);
    expect(parseRecord(second[0].fairbound_draw).wave).toMatchObject({
      number: 2,
      budget: 300,
      allDrawn: 200,
    });
    const isLost = ({ id }) => ROWS[id].group === "b" && ROWS[id].said && ROWS[id].proxy;
    const [kept, lost] = [first, second].map((sheet) => sheet.filter(isLost).length);
    const { unanswered, tables } = await countsOf([first, second.filter((row) => !isLost(row))]);
    expect(unanswered).toBe(lost);
    expect(
      tables[0].groups[1].cells.find((cell) => cell.prediction && cell.proxies[0].reading).unanswered,
    ).toEqual(near(lost / (kept + lost)));
  });
});

test("a plan checks the rows whose guess is blank, as befits their share", async () => {
  const sheet = await planned(
    { budget: 400 },
    DATA.map((row) => (row.id % 5 ? row : { ...row, proxy: null })),
  );
  expect(sheet.filter(({ id }) => id % 5 === 0).length).toBeGreaterThan(400 / 5);
});

describe("a plan's answers on a file that has changed", () => {
  const gapOn = async (data, more, sheet = SHEET) =>
    gapIn(await audited([sheet], more, data), "falsePositiveRate").difference;
  const retrained = (rows) =>
    rows.map((row, place) => ({ ...row, said: place % 3 ? row.said : 1 - row.said }));

  test.each([
    ["re-sorted", numbered(shuffled(DATA, "again"))],
    ["sorted by group", numbered(DATA.toSorted((one, other) => one.group.localeCompare(other.group)))],
    ["short of one row near its end", numbered(DATA.toSpliced(3600, 1))],
    ["next month's", numbered(retrained(shuffled(DATA, "next")))],
  ])("row numbers are refused where it is %s", (_, data) =>
    expect(gapOn(data)).rejects.toThrow(/seem to be for other rows/),
  );

  test("so are those of a file that no plan wrote, if it shows what its rows held", async () => {
    const checked = without(ROWS.slice(0, 300), "said");
    expect((await gapOn(retrained(DATA), {}, checked)).kind).toBe("estimated");
    await expect(gapOn(numbered(shuffled(DATA, "again")), {}, checked)).rejects.toThrow(/for other rows/);
  });

  test("real ids serve a file that was re-sorted and saved by a spreadsheet", async () => {
    const resaved = shuffled(DATA, "again").map((row) => ({
      ...row,
      said: row.said ? "TRUE" : "FALSE",
      proxy: `${row.proxy}.00`,
    }));
    expect(await gapOn(resaved)).toEqual(await gapOn(DATA));
  });

  test("they serve a retrained model under the old name, as under a new one, and in long form", async () => {
    const renamed = retrained(DATA).map(({ said, ...row }) => ({ ...row, next: said }));
    const gap = await gapOn(renamed, { prediction: "next" });
    expect(await gapOn(retrained(DATA))).toEqual(gap);
    const long = [DATA, retrained(DATA)].flatMap((rows, model) => rows.map((row) => ({ ...row, model })));
    const result = await audited([SHEET], { model: "model" }, long);
    expect(gapIn(result, "falsePositiveRate", { model: "1" }).difference.value).toEqual(near(gap.value));
  });

  test("a sheet that was sorted without its record column loses nothing", async () => {
    const apart = SHEET.map((row, place) => ({ ...row, fairbound_draw: SHEET.at(place - 1).fairbound_draw }));
    expect(await gapOn(DATA, {}, apart)).toEqual(await gapOn(DATA));
  });
});

describe("several answers for one id", () => {
  const flipped = (rows, test) =>
    rows.map((row, place) => (test(place) ? { ...row, truth: 1 - row.truth } : row));
  const [ann, bo, cy] = [0, 1, 2].map((rater) => flipped(plain(SHEET), (place) => place % 10 === rater));

  test("the majority stands, in files or in rows", async () => {
    const right = gapIn(await audited([plain(SHEET)]), "falsePositiveRate");
    for (const validation of [[ann, bo, cy], [[...ann, ...bo, ...cy]]]) {
      const result = await audited(validation);
      expect(gapIn(result, "falsePositiveRate")).toEqual(right);
      // In three rows of ten, one of the three pairs agrees.
      expect(result.raters).toMatchObject([{ rows: 800, agreement: near(0.7 + 0.3 / 3) }]);
    }
  });

  test("a copy or an earlier save has no vote, but a rater with a name has", async () => {
    const earlier = blanked(ann, ({ id }) => id % 2);
    expect((await countsOf([ann, earlier, ann.toReversed(), bo])).unanswered).toBe(160);
    const named = (rows, rater) => rows.map((row) => ({ ...row, rater }));
    expect((await countsOf([named(ann, "Ann"), named(ann, "Di"), bo])).unanswered).toBe(0);
  });

  test("a copy of a file without ids is an error", () =>
    expect(audited([ROWS.slice(0, 200), ROWS.slice(0, 200).reverse()], { id: undefined })).rejects.toThrow(
      /count twice/,
    ));
});

describe("an id that names several rows", () => {
  test("twenty people with 400 rows each are twenty clusters", async () => {
    const rows = Array.from({ length: 40 }, (_, place) => {
      const person = place >> 1;
      const yes = 40 + 32 * (person >> 1);
      return { id: `p${person}`, group: "ab"[person % 2], said: place % 2, n: place % 2 ? yes : 400 - yes };
    });
    const asked = {
      group: "group",
      prediction: "said",
      count: "n",
      metric: "selectionRate",
      tolerance: 0.05,
    };
    expect((await audit(rows, asked)).verdict).toBe("within");
    for (const command of [audit, subgroups]) {
      const result = await command(rows, { ...asked, id: "id" });
      expect(result).toMatchObject({ verdict: "inconclusive", clusters: { count: 20 } });
    }
  });

  test("thresholds keeps them together too", async () => {
    const rows = ROWS.slice(0, 400).map((row, place) => ({
      ...row,
      id: place >> 1,
      score: row.said + row.proxy,
    }));
    const asked = { group: "group", score: "score", label: "truth", id: "id" };
    expect((await thresholds(rows, asked)).clusters).toMatchObject({ columns: ["id"] });
  });

  test("its answer serves all its rows, and narrows the interval no more than one row's", async () => {
    const answers = ROWS.slice(0, 200).map(({ id, truth }) => ({ id, truth }));
    const gapWith = async (n) =>
      gapIn(
        await audited(
          [answers],
          { count: "n" },
          DATA.map((row) => ({ ...row, n })),
        ),
        "falsePositiveRate",
      ).difference;
    const [once, often] = [await gapWith(1), await gapWith(20)];
    expect(often.value).toEqual(near(once.value));
    expect(often.high - often.low).toBeGreaterThan(0.9 * (once.high - once.low));
  });

  test("row numbers that start again are refused", () =>
    expect(audited([plain(SHEET)], {}, [...DATA, ...numbered(shuffled(DATA, "next"))])).rejects.toThrow(
      /seem unrelated/,
    ));
});

describe("saved counts", () => {
  async function saved(validation, more = {}, data = DATA) {
    const out = `${scratch()}/day.counts.json`;
    await count(data, { ...ASKED, validation, ...more, out });
    return out;
  }
  const figuresOf = ({ verdict, comparisons, caveats, raters }) => ({
    verdict,
    comparisons,
    caveats,
    raters,
  });

  test.each([
    ["a plan's", [SHEET.filter((row) => !isMisread(row)), plain(SHEET.slice(0, 9))], {}],
    ["those without ids", [blanked(ROWS.slice(0, 1200), isMisread)], { id: undefined }],
  ])("keep %s answers, and give the audit of the rows", async (_, validation, more) => {
    const file = await saved(validation, more);
    expect(figuresOf(await auditFiles(file))).toEqual(figuresOf(await audited(validation, more)));
    expect(JSON.parse(readFileSync(file, "utf8")).table.cells.length).toBeLessThan(30);
  });

  test("with planned labels do not merge with rows that had no chance of being checked", async () =>
    expect(auditFiles([await saved([SHEET]), await saved(undefined)])).rejects.toThrow(/no chance/));
});

test("scores that were checked more often inside a band do not stand for the rest of it", async () => {
  // Each score is the chance of a true case. Half of b's rejected rows at 0.45 are checked, and 2% of the rest.
  const rows = ["a", "b"].flatMap((group) =>
    [0, 1].flatMap((said) =>
      [0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85].flatMap((score) => {
        const rate = group === "b" && !said && score === 0.45 ? 0.5 : 0.02;
        const [kind, checked] = [{ group, said, score }, 10_000 * rate];
        return [
          { ...kind, truth: 1, n: Math.round(checked * score) },
          { ...kind, truth: 0, n: Math.round(checked * (1 - score)) },
          { ...kind, truth: null, n: 10_000 - checked },
        ];
      }),
    ),
  );
  const result = await audit(rows, {
    group: "group",
    prediction: "said",
    labelProxyScore: "score",
    label: "truth",
    count: "n",
  });
  expect(gapIn(result, "falsePositiveRate").difference.value).toBeCloseTo(0, 2);
});
