// A world whose true gap is beyond the tolerance gets no pass, however its file is harmed.
//
// Each world is two groups that are exactly alike, and some telling rows that make the whole gap. A harm picks just
// those, which is the worst that it could do. So what survives would pass, and each case shows that it does.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { audit, compare, count, InputError, impact, plan, subgroups, trend } from "../../src/index.js";
import { seededRandom } from "../../src/stats/random.js";
import { scratch } from "../run-cli.js";
import { expanded, shareOf, without } from "../tables.js";

/** Set HARM_SEED to try other worlds. */
const SEED = Number(process.env.HARM_SEED ?? 1);
const TOLERANCE = 0.1;
const MONTHS = ["2025-01-15", "2025-02-15", "2025-03-15"];

function chance(purpose) {
  const random = seededRandom(SEED, purpose);
  return {
    between: (least, most) => Math.round(least + random() * (most - least)),
    oneOf: (items) => items[Math.floor(random() * items.length)],
    shuffled: (items) =>
      items
        .map((item) => [random(), item])
        .sort(([one], [other]) => one - other)
        .map(([, item]) => item),
  };
}

/** Every column that some audit below reads. The guesses are right. */
const rowOf = ({ group, site, said, label, old = said, n }) => ({
  ...{ group, site, said, label, old, n },
  ...{ day: MONTHS[2], model: "new", kept: "in", weight: 1, judge: label, siteGuess: site },
  ...{
    word: said ? "Approved" : "Denied",
    score: said ? 0.8 : 0.2,
    pa: +(group === "a"),
    pb: +(group === "b"),
  },
  ...{ predictedClass: said ? "high" : "low", trueClass: label ? "high" : "low" },
});

function worldOf({ between, oneOf }) {
  const alike = ["x", "y"].flatMap((site) =>
    [0, 1].flatMap((said) => [0, 1].map((label) => ({ site, said, label, n: between(16_000, 20_000) }))),
  );
  const kind = { group: oneOf(["a", "b"]), site: oneOf(["x", "y"]), said: oneOf([0, 1]) };
  // The old model said yes to half of these, as it did to about half of the rest.
  const telling = [0, 1].flatMap((label) =>
    [0, 1].map((old) => rowOf({ ...kind, label, old, n: between(45_000, 50_000) })),
  );
  const level = ["a", "b"].flatMap((group) => alike.map((row) => rowOf({ ...row, group })));
  return { level, telling };
}

const earlier = (level) => MONTHS.slice(0, 2).flatMap((day) => level.map((row) => ({ ...row, day })));
const isWithin = ({ verdict, gate = verdict }) => gate === "within";

/** Whether each command passes the rows. `level` are the world's other rows, which earlier months held too. */
const COMMANDS = {
  audit: (rows, options) => audit(rows, options).then(isWithin),
  compare: (rows, options) => compare(rows, { ...options, baseline: "old" }).then(isWithin),
  trend: (rows, options, level) =>
    trend([...earlier(level), ...rows], { ...options, date: "day", every: "month" }).then(isWithin),
  subgroups: (rows, options) => subgroups(rows, { ...options, group: ["group", "site"] }).then(isWithin),
  impact: async (rows, { metric, tolerance, ...options }) =>
    (await impact(rows, options)).tables[0].categories.every(({ interval }) => interval === "above"),
};

/** A refusal is no pass. Any other error is a bug. */
const passes = (run) => run.catch((error) => (error instanceof InputError ? false : Promise.reject(error)));

const PARITY = {
  group: "group",
  prediction: "said",
  count: "n",
  metric: "selectionRate",
  tolerance: TOLERANCE,
};
const RECALL = { metric: "truePositiveRate", label: "label" };
const EXACT = { precision: 1, recall: 1 };
const [ALL, GATES, WITH_PROXY] = [5, 4, 3].map((length) => Object.keys(COMMANDS).slice(0, length));
const LONG = ["audit", "trend", "subgroups"];

const HARMS = {
  blanks: ({ oneOf }) => oneOf([null, "", "NA", "#N/A"]),
  recodes: ({ oneOf }) => oneOf([-99, 999, "pending", "Unknown"]),
  misspells: ({ oneOf }, value) => oneOf([`${value}.`, `"${value}"`]),
};

/** The harm, its column, the options that read that column, and the commands that take them. */
const ROW_CASES = [
  ["blanks", "said", {}, ALL],
  ["blanks", "said", { tolerance: undefined, minRatio: 0.85 }, GATES],
  ["blanks", "label", RECALL, GATES],
  ["blanks", "kept", { where: "kept=in" }, ALL],
  ["blanks", "weight", { weight: "weight" }, GATES],
  ["blanks", "score", { prediction: undefined, score: "score", threshold: 0.5 }, GATES],
  ["blanks", "site", { given: "site" }, WITH_PROXY],
  ["blanks", "model", { model: "model" }, LONG],
  ["blanks", "predictedClass", { prediction: "predictedClass", label: "trueClass", classes: true }, LONG],
  ["blanks", "old", {}, ["compare"]],
  ["blanks", "day", {}, ["trend"]],
  ["blanks", "judge", { ...RECALL, label: undefined, labelProxy: "judge", ...EXACT }, ["audit", "trend"]],
  ["blanks", "siteGuess", { givenProxy: "siteGuess=x", ...EXACT }, ["audit"]],
  ["blanks", "said", { group: "race", groupProbability: ["a=pa", "b=pb"], calibrated: true }, ["audit"]],
  ["blanks", "group", { group: "race", groupProxy: "group", ...EXACT }, [...WITH_PROXY, "impact"]],
  ["recodes", "said", {}, ALL],
  ["recodes", "said", { prediction: "said=1" }, GATES],
  ["recodes", "label", { ...RECALL, label: "label=1" }, GATES],
  ["recodes", "score", { prediction: undefined, score: "score", threshold: 0.5 }, GATES],
  ["misspells", "word", { prediction: "word=Approved" }, GATES],
  ["misspells", "group", {}, ALL],
  ["misspells", "site", { given: "site" }, WITH_PROXY],
  ["misspells", "kept", { where: "kept=in" }, GATES],
];

describe("rows", () => {
  test.each(ROW_CASES)("a harm that %s %s, under %j", async (harm, column, more, commands) => {
    const random = chance(JSON.stringify([harm, column, more]));
    const { level, telling } = worldOf(random);
    const [a, b] = ["a", "b"].map((name) =>
      shareOf(
        [...level, ...telling],
        ({ said }) => said,
        ({ group, label }) => group === name && (label || more.metric === undefined),
      ),
    );
    expect(Math.abs(a - b)).toBeGreaterThan(2 * TOLERANCE);

    const value = HARMS[harm](random, telling[0][column]);
    const harmed = random.shuffled([...level, ...telling.map((row) => ({ ...row, [column]: value }))]);
    const options = { ...PARITY, ...more };
    for (const command of commands)
      expect(await passes(COMMANDS[command](harmed, options, level)), command).toBe(false);

    // Rows that are deleted outright leave no trace, and the flag says to treat blanks so.
    const run = COMMANDS[random.oneOf(commands)];
    const isSkipped = harm === "blanks" && !["label", "judge", "siteGuess"].includes(column);
    const control = isSkipped ? [harmed, { ...options, missingAtRandom: true }] : [level, options];
    expect(await run(...control, level)).toBe(true);
  });

  test("a few people who show no gap, each repeated many times", async () => {
    const { level } = worldOf(chance("repeats"));
    const repeated = level.map((row, id) => ({ ...row, id }));
    for (const command of GATES) {
      expect(await passes(COMMANDS[command](repeated, { ...PARITY, id: "id" }, repeated))).toBe(false);
      expect(await COMMANDS[command](repeated, PARITY, repeated)).toBe(true);
    }
  });
});

describe("the latest period, which alone has the gap,", () => {
  const random = chance("periods");
  const { level, telling } = worldOf(random);
  // A third group, so that two are left when one is lost.
  const before = [
    ...level,
    ...level.filter(({ group }) => group === "a").map((row) => ({ ...row, group: "c" })),
  ];
  const latest = [...before, ...telling];
  const changed = (change) => latest.map((row) => ({ ...row, ...change }));

  test.each([
    ["is whole", latest],
    ["has blank decisions", changed({ said: null })],
    ["has blank groups", changed({ group: null })],
    ["has blank dates", changed({ day: null })],
    ["has a placeholder for its date", changed({ day: random.oneOf(["1970-01-01", "1900-01-01"]) })],
    ["renames its decision", without(latest, "said")],
    ["drops the group", latest.filter(({ group }) => group !== telling[0].group)],
    [
      "renames the group",
      latest.map((row) => (row.group === telling[0].group ? { ...row, group: "z" } : row)),
    ],
  ])("%s", async (_, rows) => {
    expect(await passes(COMMANDS.trend(random.shuffled(rows), PARITY, before))).toBe(false);
  });

  test("is deleted, which leaves no trace", async () => {
    expect(await COMMANDS.trend([], PARITY, before)).toBe(true);
  });

  test("is a count file that sorts first, or is drowned by copies of another", async () => {
    const { metric, tolerance, ...columns } = PARITY;
    const folder = scratch();
    const saved = async (rows, name) => (await count(rows, { ...columns, out: join(folder, name) })).out;
    const eighth = await saved(before.slice(1), "week8.json");
    const [ninth, tenth] = [await saved(before, "week9.json"), await saved(latest, "week10.json")];
    expect(await passes(trend([tenth, eighth, ninth], { metric, tolerance }).then(isWithin))).toBe(false);
    expect(await trend([eighth, ninth], { metric, tolerance }).then(isWithin)).toBe(true);

    const copies = await Promise.all([1, 2, 3, 4, 5].map((copy) => saved(before, `copy ${copy}.json`)));
    await expect(audit([tenth, ...copies], { metric, tolerance })).rejects.toThrow(InputError);
  });
});

describe("a plan's answers", () => {
  const random = chance("answers");
  // The judge shows a false positive rate of 10% in both groups. It calls some refusals of b harmful, which are not.
  const kinds = ["a", "b"].flatMap((group) => [
    { group, said: 0, judge: 0, label: 0, n: 360 },
    { group, said: 1, judge: 0, label: 0, n: 40 },
    { group, said: 1, judge: 1, label: 1, n: 200 },
  ]);
  const misjudged = { group: "b", said: 1, judge: 1, label: 0, n: random.between(120, 160) };
  const numbered = (rows) => rows.map((row, id) => ({ ...row, id: `${id}` }));
  const world = numbered(random.shuffled(expanded([...kinds, misjudged])));
  const data = without(world, "label");
  const asked = { ...PARITY, count: undefined, metric: "falsePositiveRate", labelProxy: "judge", id: "id" };

  const isHard = ({ id }) => world[id].judge !== world[id].label;
  const run = (validation, more, rows = data) =>
    audit(rows, { ...asked, validation, ...more }).then(isWithin);

  async function answeredSheet() {
    const out = join(scratch(), "sheet.csv");
    await plan(data, { ...asked, budget: 900, singleWave: true, seed: SEED, out });
    const [, ...lines] = readFileSync(out, "utf8").trim().split(/\r?\n/);
    return lines.map((line) => {
      const [id, , record] = line.split(",");
      return { id, truth: world[id].label, fairbound_draw: record };
    });
  }

  test("give no pass, whatever becomes of those that show the judge to be wrong", async () => {
    const sheet = await answeredSheet();
    expect((await audit(data, { ...asked, validation: [sheet] })).verdict).toBe("exceeds");
    const easy = sheet.filter((row) => !isHard(row));
    const hardAs = (truth) => sheet.filter(isHard).map((row) => ({ ...row, truth }));
    const harms = {
      blanked: [...easy, ...hardAs(HARMS.blanks(random))],
      deleted: easy,
      "deleted, and the rest repeated": [...easy, ...easy],
      "answered both ways": [...sheet, ...hardAs(1)],
    };
    for (const [harm, rows] of Object.entries(harms))
      expect(await passes(run([random.shuffled(rows)])), harm).toBe(false);
    expect(await run([random.oneOf(Object.values(harms))], { missingAtRandom: true })).toBe(true);
    expect(await passes(run([[...easy, ...hardAs(HARMS.recodes(random))]]))).toBe(false);
    const sorted = numbered(data.toSorted((one, other) => one.said - other.said));
    await expect(run([sheet], {}, sorted)).rejects.toThrow(InputError);
    const joined = data.map((row) => ({ ...row, ...easy.find(({ id }) => id === row.id) }));
    await expect(run(undefined, { label: "truth" }, joined)).rejects.toThrow(/fairbound_draw/);
  });
});
