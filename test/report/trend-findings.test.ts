// Each finding's claims are checked against the gaps that the rows were built to have.

import { expect, test } from "vitest";
import { trend } from "../../src/index.js";
import { rankedHistories } from "../../src/report/trend/history.js";
import { movementHeadline, stakesNow } from "../../src/report/trend/movement.js";
import { seededRandom } from "../../src/stats/random.js";

const NAMES = ["female", "old town", "1", "age>=60"];
const monthAt = (place) => `2025-${`${place + 1}`.padStart(2, "0")}`;
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** Each course gives a month's gap from two levels and two turning points. */
const COURSES = {
  still: ({ from }) => from,
  drift: ({ from, to, share }) => from + (to - from) * share,
  step: ({ from, to, place, start }) => (place < start ? from : to),
  spike: ({ from, to, place, start, end }) => (place >= start && place < end ? to : from),
  back: ({ from, to, place, start, share }) => (share === 1 ? to : place < start ? from : 0),
};

function world(random) {
  const pick = (items) => items[Math.floor(random() * items.length)];
  const [months, size, base] = [pick([2, 4, 8, 12]), pick([200, 5000, 100_000]), pick([0.02, 0.5])];
  const gaps = Object.fromEntries(
    NAMES.slice(0, pick([1, 1, 2, 4])).map((name) => {
      const course = pick(Object.values(COURSES));
      const [from, to] = [0, 0].map(() => base * pick([-0.6, -0.3, -0.1, 0, 0, 0.1, 0.3, 0.6]));
      const start = 1 + Math.floor(random() * (months - 1));
      const shape = { from, to, start, end: start + pick([1, 2]) };
      const gapAt = (_, place) => course({ ...shape, place, share: place / (months - 1) });
      return [name, Array.from({ length: months }, gapAt).map((gap) => Math.round(gap * size) / size)];
    }),
  );
  const rows = Object.entries({ ...gaps, base: Array(months).fill(0) }).flatMap(([group, course]) =>
    course.flatMap((gap, place) =>
      [1 - base - gap, base + gap].map((share, hired) => ({
        day: monthAt(place),
        group,
        hired,
        n: Math.round(size * share),
      })),
    ),
  );
  return { gaps, rows, size, base };
}

const HOLDS = {
  widened: (from, to) => Math.abs(to) > Math.abs(from),
  narrowed: (from, to) => Math.abs(to) < Math.abs(from),
  "changed sides": (from, to) => from * to < 0,
  moved: (from, to) => from !== to,
};

test("every finding is true of the gaps that it tells of", async () => {
  const random = seededRandom(1, "findings");
  const seen = new Set();
  for (let run = 0; run < 80; run++) {
    const { gaps, rows, size, base } = world(random);
    const options = { date: "day", every: "month", group: "group", prediction: "hired", count: "n" };
    const result = await trend(rows, { ...options, reference: "base", yesMeans: "hired", yesIs: "good" });
    const histories = rankedHistories(result);
    // Over 5 standard errors of the difference between two months' gaps.
    const plain = 11 * Math.sqrt((base * 1.6) / size);
    for (const history of histories) {
      const { finding, trend: followed } = history;
      const course = gaps[followed.group[0]];
      const [now, about] = [course.at(-1), JSON.stringify({ course, size, kind: finding.kind })];
      const placeOf = ({ period }) => Number(period.slice(5)) - 1;
      const gapIn = (period) => course[placeOf(period)];
      seen.add(finding.kind).add(finding.way);

      if (finding.kind === "fitted") {
        const start = followed.moved === "shift" && placeOf(followed.shift);
        const [from, to] = start
          ? [mean(course.slice(0, start)), mean(course.slice(start))]
          : [followed.line.first.gap, followed.line.last.gap];
        expect(HOLDS[finding.way](from, to), about).toBe(true);
        expect(Math.abs(to - now), about).toBeLessThan(plain / 2);
        if (finding.way !== "changed sides" && from * to < 0)
          expect(Math.min(Math.abs(from), Math.abs(to)), about).toBeLessThan(plain / 2);
      }
      if ("now" in finding) expect(gapIn(finding.now), about).toBe(now);
      if (finding.kind === "latest")
        expect(HOLDS[finding.way](gapIn(finding.earlier), now), about).toBe(true);
      if (finding.kind === "episode") {
        const before = course[placeOf(finding.during[0]) - 1];
        for (const gap of finding.during.map(gapIn))
          expect(Math.abs(gap), about).toBeGreaterThan(Math.max(Math.abs(now), Math.abs(before)));
      }
      if (finding.kind === "steady") {
        expect(Math.max(...course.map((gap) => Math.abs(gap - now))), about).toBeLessThan(plain);
        if (finding.exceeds === "now") expect(Math.abs(now), about).toBeGreaterThan(0.05);
        if (Math.abs(now) > 0.05 + plain / 2) expect(finding.exceeds, about).toBe("now");
      }
      const [, loser] = /leaves the (.*) group worse off/.exec(stakesNow(history, result)) ?? [];
      if (loser) expect(Math.sign(now), about).toBe(loser === "base" ? 1 : -1);
    }
    if (/^(None|Neither)/.test(movementHeadline(histories[0], result))) {
      seen.add("none");
      expect([result.moved, histories.every(({ finding }) => finding.exceeds === null)]).toEqual([
        false,
        true,
      ]);
    }
  }
  expect([...seen]).toEqual(
    expect.arrayContaining(["fitted", "latest", "episode", "steady", "none", ...Object.keys(HOLDS)]),
  );
});
