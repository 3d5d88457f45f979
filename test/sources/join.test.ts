// Each expected count can be read off the files in the test.
import { expect, test } from "vitest";
import { audit } from "../../src/index.js";
import { parquetOf, refusalOf, saved, selectedIn, warningIn, workbookOf } from "./tables.js";

const DECISIONS = "id,y\n1,1\n2,0\n3,1\n4,1\n";
const joined = (other, options = {}, data = DECISIONS) =>
  audit(saved(data), { group: "g", prediction: "y", join: saved(other, "people.csv"), on: "id", ...options });

test("--on decides which rows match", async () => {
  const people = "id,old id,g\n1,4,a\n2,3,a\n3,2,b\n4,1,b\n";
  expect(selectedIn(await joined(people))).toEqual({ a: [2, 1], b: [2, 2] });
  expect(selectedIn(await joined(people, { on: "id=old id" }))).toEqual({ a: [2, 2], b: [2, 1] });
});

test("a second join may use a column of the first", async () => {
  const join = [saved("id,zip\n1,10\n2,10\n3,10\n4,20\n"), saved("code,g\n10,a\n20,b\n")];
  const result = await joined("", { join, on: ["id", "zip=code"] });
  expect(selectedIn(result)).toEqual({ a: [3, 2], b: [1, 1] });
});

test.each([[["id", "day"]], ["id,day"], ["id=id, day=day"]])("the key %j has two columns", async (on) => {
  const data = "id,day,y\n1,11,1\n11,1,0\n1,1,1\n1,,1\n";
  const result = await joined("day,id,g\n11,1,a\n1,11,b\n1,1,b\n,1,c\n,1,c\n", { on }, data);
  expect(selectedIn(result)).toEqual({ a: [1, 1], b: [2, 1] });
  expect(warningIn(result, "unmatched-rows")).toMatch(/^1 row /);
  expect(await refusalOf(joined("id,day,g\n1,11,a\n1,11,b\n", { on }, data))).toContain(
    'the key "1" and "11" of columns "id" and "day" is in 2 rows',
  );
});

test("a key's name may hold a comma", async () => {
  const result = await joined('"id, new",g\n1,a\n2,b\n', { on: "id=id, new" });
  expect(selectedIn(result)).toEqual({ a: [1, 1], b: [1, 0] });
});

test("unmatched rows count as unknown, and are reported", async () => {
  const result = await joined("id,g\n1,a\n2,b\n9,c\n");
  expect(result.rows).toMatchObject({ read: 4, used: 2, unknown: [{ attribute: ["g"], count: 2 }] });
  expect(warningIn(result, "unmatched-rows")).toMatch(/^2 rows .* no match in ".*people\.csv"/);
});

test("blank and missing keys match nothing, and are no duplicates", async () => {
  const result = await joined("id,g\n1,a\n2,b\n,c\n,c\nNA,c\nNA,c\n", {}, "id,y\n1,1\n2,0\n,1\nNA,1\n,\n");
  expect(selectedIn(result)).toEqual({ a: [1, 1], b: [1, 0] });
  expect(result.rows.read).toBe(4);
});

test("1, 1.0 and a padded 1 are one key, but 01 is another", async () => {
  const people = await parquetOf("FROM (VALUES (1::DOUBLE, 'a'), (2, 'b'), (3, 'b')) AS t(id, g)");
  const result = await joined("", { join: people }, "id,y\n 1 ,1\n2,0\n03,1\n");
  expect(selectedIn(result)).toEqual({ a: [1, 1], b: [1, 0] });
});

test("rows in memory can be joined, and a blank one is still a row", async () => {
  const rows = [
    { id: 1, y: true },
    { id: 2, y: false },
    { id: null, y: null },
  ];
  const result = await audit(rows, {
    group: "g",
    prediction: "y",
    join: saved("id,g\n1,a\n2,b\n"),
    on: "id",
  });
  expect(result.rows).toMatchObject({ read: 3, used: 2 });
});

test("an option that the data has no use for goes to the joined file", async () => {
  const sheet = (first) => [
    ["id", "g"],
    [1, first],
    [2, "b"],
  ];
  const book = await workbookOf({ Old: sheet("old"), New: sheet("new") });
  expect(selectedIn(await joined(book, { sheet: "New" }))).toEqual({ new: [1, 1], b: [1, 0] });
});

test("malformed rows of a joined file are reported", async () => {
  const result = await joined("id,g\n1,a\n2,b\n3\n", { skipBadRows: true });
  expect(warningIn(result, "malformed-rows")).toMatch(/people\.csv", 1 malformed row .* line 4/);
});

test.each([
  ["a duplicate key", "id,g\n1,a\n2,b\n2.0,a\n", {}, /key "2" of column "id" is in 2 rows/],
  ["keys that never match", "id,g\nP1,a\n", {}, /no value of "id".*Check --on/],
  ["an unknown key", "person,g\n1,a\n", {}, /people\.csv.*no column "id"/],
  ["a join with no key", "id,g\n1,a\n", { on: undefined }, /needs its key/],
  ["a used column that both files have", "id,g,y\n1,a,0\n2,b,0\n", {}, /Columns 2 and 4 .* "y"/],
])("%s is refused", async (_, other, options, cause) => {
  expect(await refusalOf(joined(other, options))).toMatch(cause);
});
