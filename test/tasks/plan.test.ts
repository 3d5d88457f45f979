// The whole loop, on files, as a checker with a spreadsheet would go through it.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { audit, plan } from "../../src/index.js";
import { planBlocks } from "../../src/report/commands/plan.js";
import { textOf } from "../../src/report/render/text.js";
import { scratch } from "../run-cli.js";
import { codesOf, csvOf, expanded, expectInside, gapIn, shareOf, TWEETS, without } from "../tables.js";

/** `next` is another model, which agrees with the first on three rows in four. */
const ROWS = expanded(TWEETS).map((row, index) => ({
  ...row,
  next: index % 4 ? row.said : row.truth,
  site: "xyz"[index % 3],
  text: `post ${index}`,
}));
const TRUTH = new Map(ROWS.map(({ id, truth }) => [id, truth]));
const ASKED = {
  group: "group",
  reference: "white",
  prediction: "said",
  labelProxy: "proxy",
  criterion: "predictive-equality",
};

function trueGap(model, attribute = "group", [group, reference] = ["aae", "white"]) {
  const rate = (name) =>
    shareOf(
      ROWS,
      (row) => row[model],
      (row) => row[attribute] === name && !row.truth,
    );
  return rate(group) - rate(reference);
}

function project(rows = ROWS) {
  const folder = scratch({ "data.csv": csvOf(without(rows, "truth")) });
  const at = (name) => join(folder, name);
  const read = (name) =>
    readFileSync(at(name), "utf8")
      .trim()
      .split(/\r?\n/)
      .map((line) => line.split(","));
  return {
    at,
    read,
    planned: ({ out, ...options }) =>
      plan(at("data.csv"), { ...ASKED, id: "id", out: out && at(out), ...options }),
    audited: (options) => audit(at("data.csv"), { ...ASKED, ...options }),
    /** Saves the answers under a new name, in another order. */
    answer(name, edit = (lines) => lines) {
      const [header, ...lines] = read(name);
      const filled = lines.map((line) => line.with(-2, TRUTH.get(line[0]) ? "yes" : "no")).sort();
      writeFileSync(at(`done ${name}`), [header, ...edit(filled)].map((line) => line.join(";")).join("\r\n"));
      return at(`done ${name}`);
    },
  };
}

test("two waves correct the tweets, and their labels serve another model and attribute", async () => {
  const { planned, audited, answer, read } = project();
  expect((await audited({})).nextCommand).toMatch(
    /^fairbound plan .* --id ID_COLUMN .*--budget 1000 --until-sure --out to-check.csv$/,
  );

  const pilot = await planned({ budget: 900, out: "1.csv", keep: "text" });
  expect(pilot).toMatchObject({
    picked: 300,
    pilot: true,
    nextCommand: expect.stringMatching(/^fairbound plan .*--validation/),
  });
  expect(codesOf(pilot.warnings)).toContain("forecast-is-a-guess");
  const [header, ...lines] = read("1.csv");
  expect(header).toEqual(["id", "text", "truth", "fairbound_draw"]);
  expect(lines.every(([id, text, truth]) => text === `post ${id.slice(1)}` && truth === "")).toBe(true);
  // The data are sorted by cell, so a file in lot order would change group only once.
  const groups = lines.map(([id]) => ROWS[id.slice(1)].group);
  expect(groups.filter((group, index) => group !== groups[index + 1]).length).toBeGreaterThan(100);

  const first = answer("1.csv");
  const second = await planned({ budget: 900, out: "2.csv", validation: first });
  expect(second).toMatchObject({
    picked: 600,
    pilot: false,
    checked: 300,
    nextCommand: expect.stringMatching(/^fairbound audit/),
  });
  expect(second.forecast.planned.width).toBeLessThan(second.forecast.random.width);
  expect(new Set([...lines, ...read("2.csv").slice(1)].map(([id]) => id)).size).toBe(900);

  const validation = [first, answer("2.csv")];
  const { difference, proxy } = gapIn(
    await audited({ validation: [...validation, first], id: "id" }),
    "falsePositiveRate",
  );
  expect(proxy).toMatchObject({ basis: "corrected", checkedRows: 900 });
  expectInside(difference, trueGap("said"));
  expect(difference.high - difference.low).toBeLessThan(0.25);

  expectInside(
    gapIn(await audited({ validation, prediction: "next" }), "falsePositiveRate").difference,
    trueGap("next"),
  );
  const bySite = await audited({ validation, group: "site", reference: "x" });
  expectInside(gapIn(bySite, "falsePositiveRate", { group: "y" }).difference, trueGap("said", "site", "yx"));
});

test("a seed fixes the file, which is never written over with other rows", async () => {
  const { planned, read } = project();
  const options = { budget: 90, singleWave: true };
  for (const [out, seed] of [
    ["a.csv", 1],
    ["b.csv", 1],
    ["c.csv", 2],
  ])
    await planned({ ...options, out, seed });
  expect(read("a.csv")).toHaveLength(91);
  expect(read("b.csv")).toEqual(read("a.csv"));
  expect(read("c.csv")).not.toEqual(read("a.csv"));
  await expect(planned({ ...options, out: "c.csv" })).rejects.toThrow(/already exists/);
  await planned({ ...options, out: "d.csv", label: "offensive" });
  expect(read("d.csv")[0]).toEqual(["id", "offensive", "fairbound_draw"]);
});

test("unknown ids are reported, and ties and blanks are no checked rows", async () => {
  const { planned, audited, answer } = project();
  await planned({ budget: 80, singleWave: true, out: "1.csv" });
  const validation = answer("1.csv", ([first, second, ...rest]) => [
    first,
    first.with(1, first[1] === "yes" ? "no" : "yes"),
    second.with(1, ""),
    ["nobody", "yes", ""],
    ...rest,
  ]);
  const result = await audited({ validation });
  expect(codesOf(result.warnings)).toEqual(["unknown-ids", "unanswered-rows"]);
  expect(gapIn(result, "falsePositiveRate").proxy.checkedRows).toBe(78);
});

test("labels are refused for rows that had no chance of being checked, and when their record is altered", async () => {
  const { planned, audited, answer } = project();
  await planned({ budget: 80, singleWave: true, out: "1.csv", where: "site=x" });
  await expect(audited({ validation: answer("1.csv") })).rejects.toThrow(
    /drawn under a --where that this audit lacks/,
  );
  const altered = answer("1.csv", (lines) => lines.map((line) => line.with(-1, line.at(-1).toLowerCase())));
  await expect(audited({ validation: altered, where: "site=x" })).rejects.toThrow(
    /not as fairbound wrote it/,
  );
});

test("a target width gets a budget beside random sampling's, or none where more rows are needed", async () => {
  const { planned } = project();
  const { target } = await planned({ targetWidth: 0.2 });
  expect(target.planned).toBeLessThan(target.random);
  expect((await planned({ budget: target.planned })).forecast.planned.width).toBeCloseTo(0.2, 1);
  expect((await planned({ targetWidth: 0.005 })).target).toMatchObject({ planned: null, random: null });
});

test.each([
  [{ keep: "proxy" }, /could sway the checker/],
  [{ id: "site" }, /unique/],
  [{ id: undefined }, /--id COL/],
  [{ criterion: "demographic-parity" }, /would not narrow/],
])("%j is refused", (options, message) =>
  expect(project().planned({ budget: 90, out: "1.csv", ...options })).rejects.toThrow(message),
);

test("a plan that stops at a gap says so if the gap rests on rows left blank", async () => {
  const rows = expanded(
    [0, 1].flatMap((said) =>
      ["aae", "white"].map((group) => ({
        group,
        said,
        proxy: 0,
        truth: 0,
        n: (group === "aae") === !!said ? 1300 : 700,
      })),
    ),
  );
  const folder = scratch({ "data.csv": csvOf(without(rows, "truth")) });
  const [data, sheet] = ["data.csv", "1.csv"].map((name) => join(folder, name));
  const asked = { ...ASKED, id: "id", budget: 2400, untilSure: true };
  await plan(data, { ...asked, out: sheet });
  const [header, ...lines] = readFileSync(sheet, "utf8").trim().split(/\r?\n/);
  async function caveatsWith(isBlank) {
    const filled = lines.map((line, place) =>
      line
        .split(",")
        .with(-2, isBlank(place) ? "" : "no")
        .join(),
    );
    writeFileSync(sheet, [header, ...filled].join("\n"));
    const result = await plan(data, { ...asked, validation: [sheet] });
    expect(result.verdict).toBe("exceeds");
    const codes = codesOf(result.warnings).filter((code) => code.startsWith("exceeds"));
    expect(textOf(planBlocks(result), { colour: false }).includes("Settled")).toBe(codes.length === 0);
    return codes;
  }
  expect(await caveatsWith(() => false)).toEqual([]);
  // The gap is 65% against 35%. It would be gone if the blanks on one side were all true cases.
  expect(await caveatsWith((place) => place % 5 < 2)).toEqual(["exceeds-rests-on-blanks"]);
});
