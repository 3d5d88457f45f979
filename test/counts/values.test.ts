// What a field's text means. Each expected count can be read off the rows in the test.
import { describe, expect, test } from "vitest";
import { audit } from "../../src/index.js";
import { csvOf, refusalOf, saved, selectedIn, warningIn } from "../sources/tables.js";

const OPTIONS = { group: "g", prediction: "y" };
const fileOf = (...grid) => saved(csvOf(grid));

describe("column names", () => {
  test("match in another case, or padded", async () => {
    const result = await audit(fileOf(["Sex ", " HIRED"], ["a", 1], ["b", 0]), {
      group: "sex",
      prediction: "hired=1",
    });
    expect(selectedIn(result)).toEqual({ a: [1, 1], b: [1, 0] });
    expect(result.groups[0].attribute).toEqual(["Sex"]);
  });

  test("an unknown one lists the nearest", async () => {
    const path = fileOf(["id", "gender", "y"], [1, "a", 1]);
    expect(await refusalOf(audit(path, { ...OPTIONS, group: "gendre" }))).toMatch(
      /--group: there is no column "gendre".* are "gender",/,
    );
  });

  test("of two columns with one name, the second is name.1", async () => {
    const path = fileOf(["x", "g", "y", "x"], [1, "a", 1, 0], [0, "b", 0, 1]);
    expect((await audit(path, OPTIONS)).warnings).toEqual([]);
    expect(selectedIn(await audit(path, { ...OPTIONS, prediction: "x.1" }))).toEqual({
      a: [1, 0],
      b: [1, 1],
    });
    await expect(audit(path, { ...OPTIONS, prediction: "x" })).rejects.toThrow('"x.0" for the first');
  });
});

describe.each([
  ["a file", (header, rows) => fileOf(header, ...rows)],
  [
    "memory",
    (header, rows) => rows.map((row) => Object.fromEntries(header.map((name, at) => [name, row[at]]))),
  ],
])("values in %s", (_, inputOf) => {
  const read = (rows, options = {}, header = ["g", "y"]) =>
    audit(inputOf(header, rows), { ...OPTIONS, ...options });
  /** Group a holds the values, and group b one "no". */
  const column = (values, options = {}, no = values[0]) =>
    read([...values.map((value) => ["a", value]), ["b", no]], options);

  test("spellings of a group merge under the commonest, with a warning", async () => {
    const names = [
      "Female",
      "female",
      "female",
      " female ",
      "Zo\u00eb",
      "Zoe\u0308",
      "Non binary",
      "Non binary",
      "Non\u00a0binary",
    ];
    const result = await read(names.map((name) => [name, 1]));
    expect(selectedIn(result)).toEqual({ female: [4, 4], Zoë: [2, 2], "Non binary": [3, 3] });
    expect(warningIn(result, "spellings-merged")).toContain('"Female"');
  });

  test("groups are never confused by their commas or their names", async () => {
    const rows = [
      ["a", "b,c", 1],
      ["a,b", "c", 0],
      ["__proto__", "constructor", 1],
    ];
    const { groups } = await read(rows, { group: ["g", "h"], intersect: true }, ["g", "h", "y"]);
    const pairs = groups.filter(({ group, size }) => group.length === 2 && size > 0);
    expect(pairs.map(({ group, metrics }) => [...group, metrics.selectionRate.value]).sort()).toEqual(
      rows.toSorted(),
    );
  });

  test("missing values are counted by column and named, and None is a value", async () => {
    const spellings = ["", "NA", "N/A", "#N/A", "NULL", "NaN", "?", " na "];
    const result = await read([["None", 1], ["b", 0], ["NA", 1], ...spellings.map((each) => ["b", each])]);
    expect(selectedIn(result)).toEqual({ None: [1, 1], b: [1, 0] });
    expect(result.rows.skipped).toEqual([
      { reason: "missing", column: "y", count: 8 },
      { reason: "missing", column: "g", count: 1 },
    ]);
    expect(warningIn(result, "missing-values")).toMatch(
      /"y" is missing \(blank, "#N\/A", .*"NULL".* in 8 rows/,
    );
  });

  test("--missing replaces the list, for numbers too", async () => {
    const rows = [
      ["NA", 0.9],
      ["EU", 0.1],
      ["EU", "-999.0"],
      ["unknown", 0.9],
      ["", 0.9],
    ];
    const options = { prediction: "y>=0.5" };
    expect(selectedIn(await read(rows, options))).toEqual({ EU: [2, 0], unknown: [1, 1] });
    expect(selectedIn(await read(rows, { ...options, missing: ["unknown", "-999"] }))).toEqual({
      NA: [1, 1],
      EU: [1, 0],
    });
  });

  test("a blank truth beside a proxy is a row that nobody checked", async () => {
    const rows = ["a", "b"].flatMap((g) => [
      [g, 1, 1, 1],
      [g, 0, 0, 0],
      [g, 1, 0, ""],
      [g, 0, 1, "NA"],
    ]);
    const result = await read(rows, { labelProxy: "p", label: "t" }, ["g", "y", "p", "t"]);
    expect(result.rows).toMatchObject({ read: 8, used: 8 });
    expect(warningIn(result, "missing-values")).toBeUndefined();
  });

  test("a skipped row has one reason, and a row with any known group is used", async () => {
    const rows = [
      ["a", "x", 1, 1],
      ["b", "z", 0, 1],
      ["", "x", 1, 1],
      ["", "", 1, 1],
      ["a", "x", "", 0],
      ["", "", "", 1],
    ];
    const result = await read(rows, { group: ["g", "h"], where: "kept" }, ["g", "h", "y", "kept"]);
    expect(result.rows).toEqual({
      read: 6,
      used: 3,
      skipped: [
        { reason: "filtered", column: "kept", count: 1 },
        { reason: "missing", column: "y", count: 1 },
        { reason: "missing", column: "g", count: 1 },
      ],
      unknown: [
        { attribute: ["g"], count: 3 },
        { attribute: ["h"], count: 2 },
      ],
    });
  });

  test("yes and no have many spellings", async () => {
    const yes = ["1", "1.0", "TRUE", "Yes", " y ", "t", "1.000000000000000000e+00"];
    expect(selectedIn(await column([...yes, "0.0", "false", "NO", "n", "F", "0E+00"])).a).toEqual([13, 7]);
    expect(selectedIn(await column([1, -1, -1])).a).toEqual([3, 1]);
  });

  test.each([
    [[1, 2], /holds 1 and 2, .* --prediction y=2 .*--classes/],
    [["hire", "reject"], /holds hire and reject, .* --prediction y=VALUE .*--classes/],
    [[-1, 0, 1], /holds -1, 0 and 1/],
  ])("a bare column of %j is refused", async (values, message) => {
    expect(await refusalOf(column(values))).toMatch(message);
  });

  test("a value that never occurs is an error for =, and a warning for !=", async () => {
    const values = ["Low", "High"];
    expect(await refusalOf(column(values, { prediction: "y=High,Hgih" }))).toMatch(
      /"Hgih" never occurs .* "High" and "Low"/,
    );
    expect(warningIn(await column(values, { prediction: "y!=Lwo" }), "value-never-occurs")).toContain(
      '"Lwo"',
    );
  });

  test.each(["y", "y=yes"])("a column that is all no is fine under %s", async (prediction) => {
    expect(selectedIn(await column(["no", "no"], { prediction })).a).toEqual([2, 0]);
  });

  test("a condition's value matches any spelling, and may hold a comma", async () => {
    expect(selectedIn(await column(["2.0", "2", "3"], { prediction: "y=2" })).a).toEqual([3, 2]);
    expect(
      selectedIn(await column(["Yes, hired", "Yes", "hired"], { prediction: "y=yes, hired" })).a,
    ).toEqual([3, 1]);
  });

  test.each([
    ["high", { prediction: "x>=1" }, /"x" must hold numbers, but holds "high" \(2 rows\)/],
    ["-1", { weight: "x" }, /"x" must hold weights.* "-1" \(2 rows\)/],
    ["inf", { weight: "x" }, /"x" must hold weights.* "inf" \(2 rows\)/],
    ["1.5", { count: "x" }, /"x" must hold counts.* "1.5" \(2 rows\).*--weight/],
    ["1,234", { prediction: "x>=1" }, /"x" holds "1,234" \(2 rows\).*--decimal comma/],
  ])("%s under %j is refused with its column and rows", async (value, options, message) => {
    const rows = [
      ["a", 1, 1],
      ["b", 0, value],
      ["b", 1, value],
    ];
    expect(await refusalOf(read(rows, options, ["g", "y", "x"]))).toMatch(message);
  });

  test.each([
    ["0,75", 0.75],
    ["75%", 0.75],
    ["1.1%", 0.011],
    ["1,1\u00a0%", 0.011],
    ["1e-3", 0.001],
    ["1,234.5", 1234.5],
    ["1.234,5", 1234.5],
    ["1 234,5", 1234.5],
  ])("%s is exactly %d", async (text, value) => {
    const { groups } = await column([text], { prediction: [`y>=${value}`, `y>${value}`] });
    const rates = groups
      .filter(({ group }) => group[0] === "a")
      .map(({ metrics }) => metrics.selectionRate.value);
    expect(rates).toEqual([1, 0]);
  });

  test("1,234 is settled by --decimal, or by another value of its column", async () => {
    const isLarge = async (options, other) =>
      selectedIn(await column(["1,234"], { prediction: "y>2", accept: "y", ...options }, other)).a[1];
    expect(await isLarge({ decimal: "point" }, "1")).toBe(1);
    expect(await isLarge({ decimal: "comma" }, "1")).toBe(0);
    expect(await isLarge({}, "0.5")).toBe(1);
    expect(await isLarge({}, "0,5")).toBe(0);
  });

  test("a column of classes must share some with the label", async () => {
    const options = { label: "t", classes: true };
    const rows = (cat) => [
      ["a", "Cat", cat],
      ["b", "Dog", "perro"],
    ];
    expect(await refusalOf(read(rows("gato"), options, ["g", "y", "t"]))).toContain("share no value");
    expect(warningIn(await read(rows("cat"), options, ["g", "y", "t"]), "unshared-values")).toContain(
      '"Dog"',
    );
  });
});

test("1.234 in a semicolon file is refused until its mark is named", async () => {
  const path = saved("g;y\na;1.234\nb;1\n");
  const options = { ...OPTIONS, prediction: "y>2" };
  expect(await refusalOf(audit(path, options))).toMatch(/"1\.234".*--decimal point/);
  expect(selectedIn(await audit(path, { ...options, decimal: "comma" })).a).toEqual([1, 1]);
});
