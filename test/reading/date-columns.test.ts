// Each expected date is the same day written in ISO 8601. Seconds from 1970 are from `date -u -d 2025-03-14T23:59:59 +%s`.
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { describe, expect, test } from "vitest";
import { audit, count, trend } from "../../src/index.js";
import { runCli, scratch } from "../run-cli.js";

const COLUMNS = { group: "sex", prediction: "hired" };
const rowsOn = (...days) =>
  days.flatMap((day) => ["f", "m"].flatMap((sex) => [0, 1].map((hired) => ({ day, sex, hired }))));
const fileOf = (rows) => {
  const lines = rows.map(({ day, sex, hired }) => `"${day}",${sex},${hired}\n`);
  return join(scratch({ "rows.csv": `day,sex,hired\n${lines.join("")}` }), "rows.csv");
};
const follow = (input, options) => trend(input, { ...COLUMNS, date: "day", ...options });
const periodsOf = async (input, options) =>
  (await follow(input, options)).periods.filter(({ rows }) => rows > 0).map(({ period }) => period);

describe("a column of dates", () => {
  const ONE_DAY = [
    "2025-03-14",
    "2025-03-14T23:59:59.5Z",
    "2025-03-14 23:30:00-08:00",
    "2025-03-14T00:30+09:00",
    "2025/3/14 9:05",
    "14.03.2025",
    "Mar 14th, 2025",
    "14th of March 2025",
    "2025-Mar-14",
    "20250314235959",
    "1741996799000000000",
    "14-Mar-2025",
    "14MAR2025:09:05:00",
    "March 14, 2025, 9:05 PM",
    "Fri, 14 Mar 2025 09:05:00 GMT",
    "20250314",
    "20250314.0",
    "20250314T235959Z",
    "1741996799",
    "1741996799000",
  ];
  test.each([
    ["memory", (rows) => rows],
    ["a file", fileOf],
  ])("gives the day as written, in %s", async (_, inputOf) => {
    expect(await periodsOf(inputOf(rowsOn(...ONE_DAY)), { every: "day" })).toEqual(["2025-03-14"]);
  });

  test.each([
    [["2025-03", "202504", "05/2025", "Jun-25", "July 2025"], "month", ["03", "04", "05", "06", "07"]],
    [["2025Q1", "2025-Q2", "Q4 2025"], "quarter", ["Q1", "Q2", "Q4"]],
    [["2025-W01", "2025W52"], "week", ["W01", "W52"]],
    [["2025-Mar", "14 Sept 2025", "Oct. 2025"], "month", ["03", "09", "10"]],
    [["Nov-25", "Dec-25"], "month", ["11", "12"]],
    // As pandas writes the periods "W" and "W-SAT". `date -d 2025-03-12 +%V` is 11.
    [["2025-03-10/2025-03-16", "2025-03-16/2025-03-22"], "week", ["W11", "W12"]],
  ])("%j are periods of a %s", async (days, every, names) => {
    expect((await follow(rowsOn(...days))).every).toBe(every);
    expect(await periodsOf(rowsOn(...days))).toEqual(names.map((name) => `2025-${name}`));
  });

  test("years are periods, and one among days is refused", async () => {
    expect(await periodsOf(rowsOn(2023, 2025))).toEqual(["2023", "2025"]);
    await expect(follow(rowsOn("2024", "2025-03-14"))).rejects.toThrow("2024 gives only the year");
  });

  test("one date settles the order, and otherwise a flag must", async () => {
    expect(await periodsOf(rowsOn("01/02/2025", "13/04/2025"))).toEqual(["2025-02", "2025-04"]);
    expect(await periodsOf(rowsOn("01/02/2025", "04/13/2025"))).toEqual(["2025-01", "2025-04"]);
    const unsettled = rowsOn("01/02/2025", "01/03/2025");
    await expect(follow(unsettled)).rejects.toMatchObject({ option: "dateOrder" });
    expect(await periodsOf(unsettled, { dateOrder: "day-first" })).toEqual(["2025-02", "2025-03"]);
    expect(await periodsOf(unsettled, { dateOrder: "month-first" })).toEqual(["2025-01"]);
    await expect(follow(rowsOn("13/04/2025", "04/13/2025"))).rejects.toThrow(
      "mixes day-first and month-first",
    );
  });

  test.each([
    [["25-03-14", "25-10-28"], "year-first", ["2025-03", "2025-10"]],
    [["25-03-14", "25-10-28"], "day-first", ["2014-03", "2028-10"]],
    [["25-Mar-14", "25-Mar-28"], "year-first", ["2025-03"]],
    [["Apr-14", "Apr-15"], "month-first", ["2014-04", "2015-04"]],
  ])("%j fit two readings, and are read only once the order is %s", async (days, dateOrder, periods) => {
    await expect(follow(rowsOn(...days))).rejects.toMatchObject({ option: "dateOrder" });
    expect(await periodsOf(rowsOn(...days), { dateOrder })).toEqual(periods);
  });

  test.each([
    [
      ["99-12-14", "01-02-03"],
      ["1999-12", "2001-02"],
    ],
    [
      ["14/03/99", "14/03/01"],
      ["1999-03", "2001-03"],
    ],
    [
      ["03/14/25", "04/01/25"],
      ["2025-03", "2025-04"],
    ],
    [
      ["14-Mar-25", "28-Oct-25"],
      ["2025-03", "2025-10"],
    ],
    [
      ["Apr-99", "Apr-01"],
      ["1999-04", "2001-04"],
    ],
  ])("%j show where the year is", async (days, periods) => {
    expect(await periodsOf(rowsOn(...days))).toEqual(periods);
  });

  test("an impossible day does not settle where the year is", async () => {
    for (const slip of ["25-02-30", "30-02-25", "32-01-25"])
      await expect(follow(rowsOn("25-03-14", slip))).rejects.toThrow("year comes first or last");
  });

  // 1741910400 is the start of 14 March 2025, and a day has 86,400 seconds.
  test.each([
    ["memory", (rows) => rows],
    ["a file", fileOf],
  ])("more different seconds than a column may have values give their days, in %s", async (_, inputOf) => {
    const rows = Array.from({ length: 101_000 }, (_, row) => ({
      day: 1741910400 + row,
      sex: row % 2,
      hired: row % 3 ? 1 : 0,
    }));
    const { periods } = await follow(inputOf(rows), { every: "day" });
    expect(periods.map(({ period, rows }) => [period, rows])).toEqual([
      ["2025-03-14", 86_400],
      ["2025-03-15", 14_600],
    ]);
  });

  test.each(["2025-03-10/2025-03-20", "2025-02-30", "0000-00-00", "pending", "2025-W60", "202513", "45730"])(
    "%s is refused",
    async (day) => {
      await expect(follow(rowsOn("2025-03-14", day))).rejects.toThrow(
        `must hold dates, but holds "${day}" (4 rows)`,
      );
    },
  );

  test("Parquet's dates and times fall on one day in any zone of this machine", async () => {
    const path = join(scratch(), "rows.parquet");
    const engine = await (await DuckDBInstance.create()).connect();
    await engine.run(`COPY (SELECT DATE '2025-03-14' AS plain, TIMESTAMP '2025-03-14 23:30' AS timed,
      TIMESTAMPTZ '2025-03-14 23:30:00+00' AS zoned, range % 2 AS sex, range // 2 AS hired FROM range(4)) TO '${path}'`);
    const where = ["plain", "timed", "zoned"].flatMap((column) => ["--where", `${column}=2025-03-14`]);
    const words = ["audit", path, "--group", "sex", "--prediction", "hired", ...where];
    const { stdout, stderr } = runCli(words, { env: { ...process.env, TZ: "Asia/Tokyo" } });
    expect(stdout + stderr).toContain("4 rows read, 4 used");
  });
});

describe("a date in a condition", () => {
  const rows = rowsOn("30/09/2025 23:00", "01/10/2025 08:00", "1 Oct 2025", "02/10/2025", "01/11/2025");
  const daysUsed = async (input, where) => (await audit(input, { ...COLUMNS, where })).rows.used / 4;

  test.each([
    ["day>=2025-10-01", 4],
    ["day>2025-10-01", 2],
    ["day<=2025-10", 4],
    ["day=2025-10-01", 2],
    ["day=2025-09-30,2025-11", 2],
    ["day!=2025-10", 2],
    [{ column: "day", equals: "2025-10-02" }, 1],
  ])("%j keeps %i of five dates", async (where, days) => {
    expect(await daysUsed(rows, where)).toBe(days);
  });

  test("an equality matches seasons as plain text, doubts no neighbouring day, and refuses a day that never occurs", async () => {
    expect(await daysUsed(rowsOn("2009-10", "2010-11", "2012-13", "preseason"), "day=2010-11")).toBe(1);
    const near = await audit(rowsOn("2025-10-01", "2025-10-02"), { ...COLUMNS, where: "day=2025-10-01" });
    expect(near.warnings).toEqual([]);
    await expect(daysUsed(rows, "day=2025-12-25")).rejects.toThrow("never occurs");
  });

  test.each(["day=2025-09", "day=2025-09-01", "day!=2025-09"])(
    "%s refuses text that is no date",
    async (where) => {
      await expect(daysUsed(rowsOn("2025-09-01", "2025-10-01", "45915"), where)).rejects.toThrow(
        'must hold dates, but holds "45915" (4 rows). If they are a spreadsheet',
      );
    },
  );

  test("a week counts as its first day", async () => {
    expect(await daysUsed(rowsOn("2025-W36", "2025-W37", "2025-W41"), "day=2025-09")).toBe(2);
  });

  test("a placeholder is doubted, but not among birthdays, nor where the condition names it", async () => {
    const doubts = async (days, where) =>
      (await audit(rowsOn(...days), { ...COLUMNS, where })).caveats.filter(
        ({ code }) => code === "doubtful-value",
      ).length;
    expect(await doubts(["1900-01-01", "2025-03-14"], "day>=2025-01")).toBe(1);
    expect(await doubts(["1900-01-01", "2025-03-14"], "day!=1900-01-01")).toBe(0);
    expect(await doubts(["1964-05-02", "1970-01-01", "1988-03-14"], "day>=1965-01")).toBe(0);
  });

  test("a count file keeps it", async () => {
    const out = join(scratch(), "saved.json");
    await count(fileOf(rows), { ...COLUMNS, where: "day=2025-10-01", out });
    expect((await audit(out)).rows.used).toBe(8);
  });

  test("count files merge whatever order their dates had, and keep a date that was called missing so", async () => {
    const [one, other] = ["one.json", "other.json"].map((name) => join(scratch(), name));
    const options = { ...COLUMNS, date: "day", alsoMissing: "09/09/1999" };
    await count(rowsOn("01/02/2025", "09/09/1999"), { ...options, dateOrder: "day-first", out: one });
    await count(rowsOn("25-03-14"), { ...options, dateOrder: "year-first", out: other });
    expect((await trend([one, other])).periods.map(({ period }) => period)).toEqual(["2025-02", "2025-03"]);
  });

  test("bands hold their first day", async () => {
    const { groups } = await audit(rows, {
      group: "day",
      bands: "day=2025-10-01,2025-11",
      prediction: "hired",
    });
    expect(groups.map(({ group, size }) => [group[0], size])).toEqual([
      ["<2025-10-01", 4],
      ["2025-10-01 to <2025-11", 12],
      [">=2025-11", 4],
    ]);
  });
});
