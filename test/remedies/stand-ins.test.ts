import { expect, test } from "vitest";
import { standIns } from "../../src/index.js";
import { seededRandom } from "../../src/stats/random.js";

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
