import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { filePeriodsOf } from "../../src/audit/trend/file-periods.js";
import { count, trend } from "../../src/index.js";
import { htmlOf } from "../../src/report/render/html.js";
import { textOf } from "../../src/report/render/text.js";
import { trendPage } from "../../src/report/trend/page.js";
import { trendSummary } from "../../src/report/trend/summary.js";
import { runCli, scratch } from "../run-cli.js";
import { codesOf, csvOf, expectInside, near } from "../tables.js";

const COLUMNS = { group: "sex", prediction: "hired", count: "n", reference: "men" };
const GATE = { metric: "selectionRate", tolerance: 0.05, gate: true };
const monthAt = (place) => new Date(Date.UTC(2025, place)).toJSON().slice(0, 7);

/** Half the men are hired, and each month's gap is the women's rate less that. Null is a month with no rows. */
const rowsWith = (gaps, size = 5000, dayAt = monthAt) =>
  gaps.flatMap((gap, place) =>
    Object.entries(gap === null ? {} : { men: 0.5, women: 0.5 + gap }).flatMap(([sex, rate]) =>
      [1 - rate, rate].map((share, hired) => ({
        day: dayAt(place),
        sex,
        hired,
        n: Math.round(size * share),
      })),
    ),
  );
const follow = (rows, options) => trend(rows, { ...COLUMNS, date: "day", ...options });
const gapsOf = ({ periods }) => periods.map(({ comparisons }) => comparisons[0]?.difference.value ?? null);
const screenOf = (result) => textOf(trendSummary(result), { colour: false });
const squeezed = (text) => text.replace(/\s+/g, " ");

describe("the slope", () => {
  // From pandas and numpy.polyfit on the monthly gaps, each weighing n₁n₂/(n₁+n₂). The half-width is the normal one at 97.5%.
  test("is the weighted least-squares line of the example", async () => {
    const options = { date: "day", group: "sex", prediction: "approved", count: "applicants" };
    const { trends, periods } = await trend("examples/applications.csv", options);
    const [{ slope, moved, values, rowsPerPeriod }] = trends;
    expect([slope.value, moved]).toEqual([near(-0.005506772, 8), "drift"]);
    expect((slope.high - slope.low) / 2).toBeCloseTo(0.002424, 4);
    expect(values).toEqual({
      before: { group: near(0.5271989), reference: near(0.5580018) },
      after: { group: near(0.4579923), reference: near(0.5493697) },
    });
    expect(rowsPerPeriod).toEqual({ group: near(2724.0833, 3), reference: 3340 });
    expect(periods.map(({ period }) => period)).toEqual(
      Array.from({ length: 12 }, (_, place) => monthAt(place)),
    );
    expect(periods[0]).toMatchObject({
      rows: 6202,
      comparisons: [{ difference: { value: near(-0.0299774) } }],
    });
  });

  test("keeps an empty month's place", async () => {
    const result = await follow(rowsWith([0, 0.02, null, null, 0.08]));
    expect(result.trends[0].slope.value).toBeCloseTo(0.02, 10);
    expect(result.periods.map(({ status }) => status)).toEqual(["whole", "whole", "empty", "empty", "whole"]);
    expect(result.caveats[0].message).toBe("There are no rows in 2025-03 to 2025-04.");
  });

  test("is 0 for a steady gap, and undefined for one period", async () => {
    expect(await follow(rowsWith([0.1, 0.1, 0.1]))).toMatchObject({
      moved: false,
      trends: [{ slope: { value: near(0) } }],
    });
    expect((await follow(rowsWith([0.1]))).trends[0].slope.kind).toBe("undefined");
  });

  test("a step is a shift, which may have begun in the empty month before it", async () => {
    const [found] = (await follow(rowsWith([0, 0, 0, null, 0.1, 0.1, 0.1, 0.1]))).trends;
    expect(found).toMatchObject({
      moved: "shift",
      shift: { period: "2025-05", earliest: "2025-04", latest: "2025-05", change: { value: near(0.1) } },
    });
  });
});

describe("periods", () => {
  const dayAt = (place) => new Date(Date.UTC(2025, 0, 20 + place)).toJSON().slice(0, 10);

  test("the first and last may be partial, and weeks are ISO weeks", async () => {
    const rows = rowsWith(Array(50).fill(0), 10, dayAt);
    expect((await follow(rows)).periods).toMatchObject([
      { status: "partial", from: "2025-01-20" },
      { status: "whole" },
      { status: "partial", to: "2025-03-10" },
    ]);
    // `date -d 2024-12-30 +%G-W%V`
    expect(
      (
        await follow(
          rowsWith([0], 10, () => "2024-12-30"),
          { every: "week" },
        )
      ).periods[0].period,
    ).toBe("2025-W01");
  });

  test("too many periods are refused", async () => {
    await expect(follow([...rowsWith([0, 0]), ...rowsWith([0], 2, () => "2205-01-01")])).rejects.toThrow(
      "the most is 2,000",
    );
  });

  test.each(["1970-01-01", "12/31/9999"])("the placeholder %s is left out, and stops a pass", async (day) => {
    const rows = [...rowsWith([0, 0.01, 0.02]), ...rowsWith([0.4], 1000, () => day)];
    const result = await follow(rows, GATE);
    expect([result.verdict, result.periods.length]).toEqual(["undefined", 3]);
    expect(result.trends[0].slope.value).toBeCloseTo(0.01);
    expect(squeezed(screenOf(result))).toContain("(2,000 rows) looks like a placeholder");
  });

  test("a placeholder can be accepted, or called missing, by its ISO date, in a count file too", async () => {
    const rows = [...rowsWith([0, 0]), ...rowsWith([0], 2, () => "1 Jan 1970")];
    expect((await follow(rows, { accept: "1970-01-01" })).periods[0].period).toBe("1970-01");
    const out = join(scratch(), "saved.json");
    await count(rows, { ...COLUMNS, date: "day", alsoMissing: "1970-01-01", out });
    expect((await trend(out, GATE)).verdict).toBe("within");
  });
});

describe("count files", () => {
  const rows = rowsWith([0, 0.02, null, 0.06]);
  async function saved(nameOf, options) {
    const [folder, months] = [scratch(), [...new Set(rows.map(({ day }) => day))]];
    const paths = months.map((month) => join(folder, nameOf(month)));
    for (const [place, out] of paths.entries())
      await count(
        rows.filter(({ day }) => day === months[place]),
        { ...COLUMNS, ...options, out },
      );
    return paths;
  }

  test.each([
    ["file-names", (month) => `hiring-${month}.json`, {}],
    ["dates", (month) => `${"abcd"[month.at(-1) - 1]}.json`, { date: "day" }],
  ])("placed by their %s, in any order, give what the rows do", async (periodsFrom, nameOf, options) => {
    const result = await trend((await saved(nameOf, options)).reverse());
    expect(result).toMatchObject({ periodsFrom, every: "month" });
    expect(result.trends).toEqual((await follow(rows)).trends);
  });

  test.each([
    [
      ["2025-Q3.json", "2025-Q1.json"],
      ["2025-Q1", "2025-Q2", "2025-Q3"],
    ],
    [
      ["run-20250106.json", "run-20250113.json"],
      ["2025-W02", "2025-W03"],
    ],
    [
      ["2025-09/counts.json", "2025-10/counts.json"],
      ["2025-09", "2025-10"],
    ],
    [
      ["Apr-2025.json", "February_2025.json", "mar2025.json"],
      ["2025-02", "2025-03", "2025-04"],
    ],
    [
      ["01-2025.json", "12-2024.json"],
      ["2024-12", "2025-01"],
    ],
    [
      ["Q1-2025.json", "Q4-2024.json"],
      ["2024-Q4", "2025-Q1"],
    ],
    [
      ["week10-2025.json", "week9-2025.json"],
      ["2025-W09", "2025-W10"],
    ],
    [
      ["01-04-2025.json", "31-03-2025.json"],
      ["2025-03-31", "2025-04-01"],
    ],
    [
      ["decisions-2025-03.json", "decisions-2025-04.json"],
      ["2025-03", "2025-04"],
    ],
    [
      ["2024-12-01_2024-12-31.json", "2025-01-01_2025-01-31.json"],
      ["2024-12", "2025-01"],
    ],
    [
      ["week10.json", "week8.json", "week9.json"],
      ["week8", "week9", "week10"],
    ],
  ])("%j are the periods %j", (paths, names) => {
    expect(filePeriodsOf(paths, undefined).calendar.periods.map(({ period }) => period)).toEqual(names);
  });

  test.each([
    [["Apr.json", "Feb.json", "Mar.json"], "do not show which came first"],
    [["Dec-24.json", "Jan-25.json"], "do not show which came first"],
    [["week1.json", "week51.json", "week52.json"], "skip or start again"],
    [["Q3.json", "Q4.json", "Q1.json", "Q2.json"], "skip or start again"],
    [["01-01-2025.json", "02-01-2025.json"], "whether the day or the month comes first"],
    [["2025-01-run-2025-06-09.json", "2025-02-run-2025-06-02.json"], "two orders"],
  ])("%j are refused", (paths, why) => {
    expect(() => filePeriodsOf(paths, undefined)).toThrow(why);
  });

  test("in a folder, the highest number is gated", async () => {
    const folder = scratch();
    for (const [week, gap] of [
      [9, 0],
      [10, 0.2],
    ])
      await count(rowsWith([gap]), { ...COLUMNS, out: join(folder, `week${week}.json`) });
    const { verdict, trends } = await trend(folder, GATE);
    expect([verdict, trends[0].latest.until]).toEqual(["exceeds", "week10"]);
  });
});

describe("the gate", () => {
  test("spends α/(k(k+1)) on the k-th run, which adds up to α for ever", async () => {
    for (const runs of [1, 3, 10]) {
      const [{ confidence, latest }] = (await follow(rowsWith(Array(runs).fill(0.2)), GATE)).trends;
      const stretches = Math.floor(Math.log2(runs)) + 1;
      const spent = (1 - confidence) * (runs > 2 ? 2 : 1) + (1 - latest.confidence) * stretches;
      expect(spent).toBeCloseTo(0.05 / (runs * (runs + 1)), 12);
    }
  });

  // With 5,000 rows a group, a gap's standard error is 1 point. 7.5 is 2.5 of them past the tolerance.
  test("needs more than one audit would, and gathers it over several periods", async () => {
    expect((await follow(rowsWith([0, 0, 0, 0.075]), GATE)).verdict).toBe("inconclusive");
    expect((await follow(rowsWith([0, 0, 0.075, 0.075]), GATE)).trends[0].latest).toMatchObject({
      verdict: "exceeds",
      since: "2025-03",
      until: "2025-04",
    });
  });

  test.each([
    [[0.2, 0], 0],
    [[0, 0.2], 1],
    [[0, 0.05], 3],
  ])("after gaps of %j exits with %i", (gaps, status) => {
    const cwd = scratch({ "rows.csv": csvOf(rowsWith(gaps)) });
    const flags = "--group sex --prediction hired --count n --metric selectionRate --tolerance 0.05 --gate";
    expect(runCli(`trend rows.csv --date day ${flags}`, { cwd }).status).toBe(status);
  });
});

describe("with an audit's other options", () => {
  const rows = rowsWith([0, 0.1, 0.2], 1000);

  test("weights count: doubling the hired women's gives 2p/(1+p)", async () => {
    const weighted = rows.map((row) => ({ ...row, w: row.sex === "women" && row.hired ? 2 : 1 }));
    expect(gapsOf(await follow(weighted, { weight: "w" }))).toEqual(
      [0.5, 0.6, 0.7].map((p) => near((2 * p) / (1 + p) - 0.5)),
    );
  });

  test("each stratum has its own slope", async () => {
    const inRegion = (region, gaps) => rowsWith(gaps).map((row) => ({ ...row, region }));
    const { trends } = await follow([...inRegion("east", [0, 0.1]), ...inRegion("west", [0.1, 0])], {
      given: "region",
    });
    expect(trends.map(({ stratum, slope }) => [stratum[0], slope.value])).toEqual([
      ["east", near(0.1)],
      ["west", near(-0.1)],
    ]);
  });

  test("offices that drift apart are no sure drift once they are clusters", async () => {
    const offices = Array.from({ length: 20 }, (_, office) =>
      rowsWith([0, office < 12 ? 0.2 : -0.2], 1000).map((row) => ({ ...row, office })),
    ).flat();
    expect((await follow(offices)).moved).toBe(true);
    const result = await follow(offices, { cluster: "office" });
    expect(result).toMatchObject({
      moved: false,
      clusters: { count: 20 },
      trends: [{ slope: { value: near(0.04) } }],
    });
    expect(result.clusters.widening).toBeGreaterThan(1);
  });

  test("a numeric model's error drifts in the column's units", async () => {
    const priced = rows.map((row) => ({ ...row, actual: 100, price: 100 + 50 * row.hired }));
    const options = { prediction: undefined, predicted: "price", actual: "actual", metric: "meanError" };
    expect((await follow(priced, options)).trends[0].slope.value).toBeCloseTo(50 * 0.1, 8);
  });

  test("checked rows speak for their own period, unless the proxy is steady", async () => {
    // The proxy is right on every checked row, and a fifth of the rows are checked, but none in the last month.
    const proxied = rowsWith([0, 0, 0], 1000).flatMap((row) =>
      [0, 1].flatMap((guess) => [
        { ...row, guess, n: 400, able: null },
        { ...row, guess, n: 100, able: row.day < "2025-03" ? guess : null },
      ]),
    );
    const options = { labelProxy: "guess", label: "able", metric: "falsePositiveRate" };
    const own = await follow(proxied, options);
    expect(gapsOf(own)).toEqual([near(0), near(0), null]);
    expect([codesOf(own.caveats), own.warnings, own.verdict]).toEqual([
      ["unchecked-periods"],
      [],
      "inconclusive",
    ]);
    expectInside(own.trends[0].slope, 0);
    const steady = await follow(proxied, { ...options, steadyPrecision: true });
    expect(gapsOf(steady)).toEqual([near(0), near(0), near(0)]);
    expect(codesOf(steady.caveats)).toEqual(["steady-precision-understates"]);
    await expect(follow(rows, { steadyPrecision: true })).rejects.toThrow("needs a proxy");
  });
});

describe("the answer", () => {
  const falling = rowsWith([0, 0, 0, -0.1, -0.1, -0.1]);

  const wordsOn = async (rows, options) =>
    squeezed(screenOf(await follow(rows, { yesMeans: "hired", yesIs: "good", ...options })));
  const repeated = (...runs) => runs.flatMap(([gap, months]) => Array(months).fill(gap));

  test.each([
    ["men", "women", "−"],
    ["women", "men", "+"],
  ])("gives the group minus the reference, %s", async (reference, group, sign) => {
    const text = await wordsOn(falling, { reference });
    expect(text).toContain(
      `For ${group} against ${reference}, the gap in the share hired widened in 2025-04`,
    );
    expect(text).toContain(`The gap (${group} minus ${reference}) went from 0.0 to ${sign}10.0 points`);
    expect(text).toContain(`% ${sign}10.0 `);
    expect(text).toContain(
      "leaves the women group worse off. At the rate for men, about 500 more in the women",
    );
  });

  test("leads with the latest month where a gap has come back", async () => {
    const text = await wordsOn(rowsWith(repeated([-0.2, 5], [0, 6], [-0.3, 1])));
    expect(text).toContain("widened between 2025-11 and 2025-12 In 2025-12, 20.0% of the women group");
    expect(text).toContain("Next: run fairbound audit on the rows in 2025-12 (--where 'day>=2025-12')");
    expect(text).not.toContain("narrowed");
  });

  test.each([2, 7])("tells of two bad months after %i good ones as over", async (good) => {
    const text = await wordsOn(rowsWith(repeated([0, good], [-0.25, 2], [0, 3])));
    expect(text).toContain(`was wider from ${monthAt(good)} to ${monthAt(good + 1)}, and has since narrowed`);
    expect(text).not.toMatch(/worse|widened/);
  });

  test("a month that has barely begun does not hide the one before it", async () => {
    const begun = rowsWith([0], 40, () => "2025-12");
    const text = await wordsOn([...rowsWith(repeated([-0.2, 5], [0, 5], [-0.3, 1])), ...begun]);
    expect(text).toContain("widened between 2025-10 and 2025-11");
  });

  test("says that a steady gap of 25 points exceeds the tolerance, and judges no month unasked", async () => {
    const text = await wordsOn(rowsWith(repeated([-0.25, 6])));
    expect(text).toMatch(/^For women against men, the gap in the share hired exceeds the tolerance /);
    expect(text).toContain("The tolerance is a gap of up to 5 points.");
    expect(text).toContain("Next: run fairbound audit");
    expect(text).not.toContain("Verdict");
  });

  test.each([[repeated([0.15, 4], [-0.05, 4])], [[0.15, 0.11, 0.07, 0.03, -0.01, -0.05]]])(
    "says that gaps of %j changed sides",
    async (gaps) => {
      expect(await wordsOn(rowsWith(gaps))).toMatch(/^[^.]* changed sides .* from \+15\.0 to −5\.0 points/);
    },
  );

  test("calls nobody worse off unasked, or for a gap that has closed", async () => {
    expect(screenOf(await follow(falling))).not.toContain("worse");
    const closed = screenOf(await follow(rowsWith([0.1, 0.1, 0.1, 0, 0, 0]), { yesIs: "good" }));
    expect(closed).toContain("narrowed in 2025-04");
    expect(closed).not.toContain("worse");
  });

  test("with 300 periods fits a screen and ends on the latest, and its page names flags only at the end", async () => {
    const result = await follow(
      [...rowsWith(Array(300).fill(0.1), 100), ...rowsWith([0], 2, () => "1990-01")],
      GATE,
    );
    const screen = screenOf(result);
    expect(screen.split("\n").length).toBeLessThanOrEqual(40);
    expect(screen).toMatch(/^ +2049-12 /m);
    const html = htmlOf(trendPage(result), new Date(0));
    const [before, after] = html.slice(html.indexOf("<main>")).split("How to reproduce this</h2>");
    expect(before).not.toMatch(/\s--[a-z]/);
    expect(after).toContain("--where");
  });
});
