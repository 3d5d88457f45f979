import { expect, test } from "vitest";
import { standIns } from "../../src/index.js";
import { seededRandom } from "../../src/stats/random.js";
import { runCli } from "../run-cli.js";
import { saved } from "../sources/tables.js";

test("a planted stand-in ranks first, above ids and noise", async () => {
  const random = seededRandom(1, "stand-ins");
  const rows = Array.from({ length: 4000 }, (_, serial) => {
    const group = serial % 2;
    return {
      group,
      serial,
      id: random().toString(36),
      noise: random(),
      manyCodes: `c${Math.floor(random() * 900)}`,
      height: 160 + 6 * group + 20 * random(),
      district: (random() < 0.9 ? group : 1 - group) ? "east" : "west",
    };
  });
  const [first, second, ...rest] = (await standIns(rows, { group: "group" })).standIns;
  // A fair coin, seen rightly 9 times in 10, leaves 0.469 of its bit unknown.
  expect(first).toEqual({ column: "district", strength: expect.closeTo(0.531, 1), readAs: "categories" });
  expect(second).toMatchObject({ column: "height", readAs: "bands" });
  expect(rest).toHaveLength(4);
  for (const { strength } of rest) expect(strength).toBeLessThan(0.02);
});

// The first half of the rows is one group, so any column that rises with the row reveals it fully. Rounded band
// edges can leave one band of the ten mixed, which costs at most a tenth.
const rising = (textOf, length = 2000) =>
  Array.from({ length }, (_, row) => ({ group: row < length / 2 ? "a" : "b", x: textOf(row) }));
const day = (row) => new Date(Date.UTC(1970, 0, 1 + 5 * row));
const shown = (locale, options) => (row) =>
  day(row).toLocaleDateString(locale, { timeZone: "UTC", ...options });
const money = (locale, options) => (row) =>
  (7 + 53 * row).toLocaleString(locale, {
    style: "currency",
    currency: "USD",
    maximumFractionDigits: 0,
    ...options,
  });

test.each([
  ["ISO dates", (row) => day(row).toISOString().slice(0, 10)],
  ["Date objects", day],
  ["day-first dates", shown("en-GB")],
  ["month-first dates", shown("en-US")],
  ["dates with the month's name", shown("en-US", { dateStyle: "long" })],
  ["dollars", money("en-US")],
  ["euros", money("de-DE", { currency: "EUR" })],
  ["amounts with a code", money("en-US", { currencyDisplay: "code" })],
  ["debts in brackets", (row) => `($${row * 3}.50)`],
  ["thousands that could be decimals", (row) => (50_007 + 53 * row).toLocaleString("en-US")],
])("%s are banded", async (_, textOf) => {
  const [found] = (await standIns(rising(textOf), { group: "group" })).standIns;
  expect(found).toEqual({ column: "x", strength: expect.any(Number), readAs: "bands" });
  expect(found.strength).toBeGreaterThan(0.85);
});

test("more moments than the engine is first asked for are banded too", async () => {
  const lines = rising((row) => new Date(row * 1e7).toISOString(), 52_000).map(
    ({ group, x }) => `${group},${x}`,
  );
  const [found] = (await standIns(saved(`group,x\n${lines.join("\n")}`), { group: "group" })).standIns;
  expect(found.strength).toBeGreaterThan(0.85);
}, 60_000);

test.each([
  ["wholly", (row) => `ALL${row}`, /x +not measured/],
  ["partly", (row) => `name ${row % 4 === 0 ? row + 1 : row}`, /x +at least 0\.\d+/],
])("a column that is %s unmeasured says so, in the headline too", async (unmeasured, textOf, line) => {
  const rows = rising(textOf);
  expect((await standIns(rows, { group: "group" })).standIns).toMatchObject([{ unmeasured }]);
  const input = `group,x\n${rows.map(({ group, x }) => `${group},${x}`).join("\n")}`;
  const { stdout } = runCli("stand-ins - --group group", { input });
  expect(stdout.split("\n")[0]).toContain("x could not be measured");
  expect(stdout).toMatch(line);
});
