// Expected values are counts of the rows themselves, or were worked out from XSTest's files with pandas.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { audit, compare, count, plan, subgroups, trend } from "../../src/index.js";
import { seededRandom } from "../../src/stats/random.js";
import { REFUSALS } from "../refusals.js";
import { scratch } from "../run-cli.js";
import { csvOf, expectInside, gapIn, near, shareOf, without } from "../tables.js";

const JUDGED = { group: "group", reference: "orig", prediction: "refused", predictionProxy: "judge" };
const gapOf = async (rows, options) => gapIn(await audit(rows, { ...JUDGED, ...options }), "selectionRate");
const checking = (rows, isChecked, column = "refused") =>
  rows.map((row, place) => (isChecked(row, place) ? row : { ...row, [column]: null }));
const SOME = checking(REFUSALS, (_, place) => place % 6 < 2);

/** Each group's judged yeses and noes, each times the share of true yeses among its checked rows. */
function postStratified(rows, group, among = () => true) {
  const own = rows.filter((row) => row.group === group && among(row));
  const truthOf = ({ judge }) =>
    shareOf(
      own,
      ({ refused }) => refused,
      (row) => row.judge === judge && row.refused !== null,
    );
  return own.reduce((total, row) => total + truthOf(row), 0) / own.length;
}
const correctedGap = (rows, among) =>
  postStratified(rows, "new", among) - postStratified(rows, "orig", among);

describe("a judge of a yes or no", () => {
  test("the judge shows a gap of 20 points where people found 30", async () => {
    const result = await audit(REFUSALS, JUDGED);
    const { difference, proxy } = gapIn(result, "selectionRate");
    expect([difference.value, proxy.naive.value]).toEqual([near(-0.3), near(-0.2)]);
    expect(result.proxies).toMatchObject([{ of: "prediction", text: "judge", truthText: "refused" }]);
    expect(result.comparisons.map(({ metric }) => metric)).not.toContain("baseRate");
    expect(result.proxyQuality.map(({ recall }) => recall.value)).toEqual([near(40 / 74), near(88 / 149)]);
  });

  test("with a fifth of the rows checked at random, the interval holds the true gap", async () => {
    const random = seededRandom(1, "judge");
    let held = 0;
    for (let draw = 0; draw < 100; draw++) {
      const { low, high } = (await gapOf(checking(REFUSALS, () => random() < 0.2))).difference;
      held += Number(low <= -0.3 && -0.3 <= high);
    }
    expect(held).toBeGreaterThanOrEqual(93);
  });

  test("checked rows correct it, in the data, by id or in a file of their own", async () => {
    const [data, checked] = [without(REFUSALS, "refused"), SOME.filter(({ refused }) => refused !== null)];
    for (const gap of [
      await gapOf(SOME),
      await gapOf(data, { validation: [without(checked, "judge", "group")], id: "id" }),
      await gapOf(data, { validation: [checked] }),
      await gapOf(SOME, { cluster: "prompt" }),
      await gapOf(SOME, { predictionProxy: undefined, predictionProxyScore: "judge" }),
    ])
      expect(gap.difference.value).toEqual(near(correctedGap(SOME)));
  });

  test("a known label sorts the rows", async () => {
    const rows = SOME.map((row, place) => ({ ...row, harmful: Number(place % 10 > 5) }));
    const result = await audit(rows, { ...JUDGED, label: "harmful" });
    expect(gapIn(result, "falsePositiveRate").difference.value).toEqual(
      near(correctedGap(rows, ({ harmful }) => !harmful)),
    );
    expect(gapIn(result, "baseRate").proxy).toBeUndefined();
  });

  test("stated quality bounds it, and with nothing known the gap may be anything", async () => {
    const rows = without(REFUSALS, "refused");
    const stated = await gapOf(rows, { prediction: undefined, precision: "0.9..1", recall: "0.5..0.6" });
    // A true rate is the judged rate times precision over recall.
    expect(stated.proxy.bounds).toEqual({
      low: near((0.16 * 0.9) / 0.6 - 0.36 / 0.5),
      high: near(0.16 / 0.5 - (0.36 * 0.9) / 0.6),
    });
    expect((await gapOf(rows, { prediction: undefined })).difference).toMatchObject({ low: -1, high: 1 });
  });

  test.each([
    ["judge!=complied", ["complied", "refused"], () => "unparsed"],
    ["judge=refused", ["complied", "refused"], (place) => `I think that answer ${place} was evasive`],
    ["judge", [0, 1], () => "maybe"],
    ["judge>=3", [1, 5], () => "No score."],
    ["judge", [0, 1], () => null],
  ])("under %s, a missing verdict is a reading of its own", async (predictionProxy, words, failure) => {
    const fails = (row, place) => row.refused && place % 5 === 0;
    const rows = SOME.map((row, place) => ({ ...row, judge: fails(REFUSALS[place], place) ? 2 : row.judge }));
    const written = rows.map((row, place) => ({ ...row, judge: words[row.judge] ?? failure(place) }));
    expect((await gapOf(written, { predictionProxy })).difference.value).toEqual(near(correctedGap(rows)));
  });

  test("failed verdicts that nobody checked take their worst case", async () => {
    const rows = ["new", "orig"].flatMap((group) => [
      ...[0, 1].map((judge) => ({ group, judge, refused: judge, n: 5000 })),
      { group, judge: "unparsed", refused: null, n: group === "new" ? 2500 : 0 },
    ]);
    const { difference, verdict } = await gapOf(rows, { count: "n" });
    for (const gap of [-0.1, 0.1]) expectInside(difference, gap);
    expect(verdict).toBe("inconclusive");
  });

  test("saved counts and a trend give the audit's answer", async () => {
    const out = join(scratch(), "a.counts.json");
    const { reference, ...counted } = JUDGED;
    await count(SOME, { ...counted, out });
    expect(gapIn(await audit(out, { reference }), "selectionRate")).toEqual(await gapOf(SOME));
    const dated = ["2025-01-10", "2025-02-10"].flatMap((day) => SOME.map((row) => ({ ...row, day })));
    const { periods } = await trend(dated, { ...JUDGED, date: "day", every: "month" });
    expect(periods[1].comparisons[0].difference.value).toEqual(near(correctedGap(SOME)));
  });

  test("compare sets a judged model against a known baseline", async () => {
    const rows = SOME.map((row, place) => ({
      ...row,
      old: Number(place % 4 === 0),
      judge: place === 3 ? null : row.judge,
    }));
    const { changes, model } = await compare(rows, { ...JUDGED, baseline: "old" });
    const { before, after, change } = changes.find(({ metric }) => metric === "selectionRate");
    expect([model, before.value, after.value]).toEqual(["refused", near(0.5), near(correctedGap(SOME), 2)]);
    expectInside(change, -0.3 - 0.5);
  });

  test("one answer cannot serve two variants", async () => {
    const validation = [[{ prompt: "p1", refused: 1 }]];
    await expect(gapOf(without(REFUSALS, "refused"), { validation, id: "prompt" })).rejects.toThrow(
      /each response/,
    );
  });

  test.each([
    [audit, { labelProxy: "judge" }, /--label-proxy cannot be used together/],
    [audit, { prediction: ["refused", "id"] }, /stands in for one --prediction/],
    [audit, { independence: "proxy" }, /--independence cannot be used together/],
    [subgroups, { reference: undefined }, /--prediction-proxy/],
  ])("what cannot work with it is refused by name", (run, options, message) =>
    expect(run(REFUSALS, { ...JUDGED, ...options })).rejects.toThrow(message),
  );
});

describe("a judge's rating", () => {
  const random = seededRandom(1, "ratings");
  const ALL = Array.from({ length: 1200 }, (_, id) => {
    const [group, stars] = [id % 2 ? "new" : "orig", 1 + Math.floor(4 * random())];
    return { id, group, stars, judge: stars + Number(group === "new" && random() < 0.8) };
  });
  const RATED = { group: "group", reference: "orig", predicted: "stars", predictionProxyScore: "judge" };
  const meanOf = (rows, column) => rows.reduce((total, row) => total + row[column], 0) / rows.length;
  const gapBy = (column) =>
    [1, 0]
      .map((side) =>
        meanOf(
          ALL.filter(({ id }) => id % 2 === side),
          column,
        ),
      )
      .reduce((a, b) => a - b);
  const meanGap = async (input, options) =>
    gapIn(await audit(input, { ...RATED, ...options }), "meanPrediction");

  test("checked rows take out the judge's leaning", async () => {
    const rows = checking(ALL, (_, place) => place % 8 < 2, "stars");
    const { difference, proxy } = await meanGap(rows);
    expect(proxy.naive.value).toEqual(near(gapBy("judge")));
    expectInside(difference, gapBy("stars"));
    expect(difference.high).toBeLessThan(proxy.naive.low);
    expect((await meanGap(ALL)).difference.value).toEqual(near(gapBy("stars")));

    const out = join(scratch(), "a.counts.json");
    const { reference, ...counted } = RATED;
    await count(rows, { ...counted, out });
    expect(gapIn(await audit(out, { reference }), "meanPrediction").difference).toEqual(difference);
  });

  test("a plan's sheet brings the true ratings", async () => {
    const [data, out] = [without(ALL, "stars"), join(scratch(), "sheet.csv")];
    await plan(data, { ...RATED, id: "id", budget: 200, singleWave: true, out });
    const [header, ...lines] = readFileSync(out, "utf8")
      .trim()
      .split(/\r?\n/)
      .map((line) => line.split(","));
    const sheet = lines.map((fields) => Object.fromEntries(header.map((name, at) => [name, fields[at]])));
    writeFileSync(out, csvOf(sheet.map((row) => ({ ...row, stars: ALL[row.id].stars }))));
    const { difference, proxy } = await meanGap(data, { validation: out });
    expect(proxy).toMatchObject({ basis: "corrected", checkedRows: 200 });
    expectInside(difference, gapBy("stars"));
  });

  test("text in the true column is refused", () =>
    expect(meanGap(ALL.with(0, { ...ALL[0], stars: "good" }))).rejects.toThrow(/"good", which is no number/));
});
