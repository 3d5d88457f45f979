import { expect, test } from "vitest";
import { KINDS, rateRange } from "../../src/proxy/bounds/rate-program.js";
import { seededRandom } from "../../src/stats/random.js";

/** A program built from known rates, which meet every constraint exactly. Errors of the proxy are often rare. */
function programFrom(random) {
  const independence = [undefined, "proxy", "truth"][Math.floor(3 * random())];
  const rates = [0, 1].map(() => {
    const [a, b, c, d] = KINDS.map(() => (random() < 0.15 ? Math.round(random()) : random()));
    return { proxy: [a, a, c, c], truth: [a, b, a, b] }[independence] ?? [a, b, c, d];
  });
  const sides = rates.map(([kept, missed, falseAlarm, cleared]) => {
    const [wrongYes, wrongNo, recall] = [random() ** 4, random() ** 4, random()];
    const seen = (terms, rate) => ({ terms, low: rate, high: rate });
    return {
      present: KINDS,
      observed: [
        seen({ kept: 1 - wrongYes, falseAlarm: wrongYes }, (1 - wrongYes) * kept + wrongYes * falseAlarm),
        seen({ missed: wrongNo, cleared: 1 - wrongNo }, wrongNo * missed + (1 - wrongNo) * cleared),
      ],
      objective: { kept: recall, missed: 1 - recall },
      truth: recall * kept + (1 - recall) * missed,
    };
  });
  const shifts = [0, 1, 2].map((kind) => rates[1][kind] - rates[0][kind]);
  const assumptions = {
    independence,
    diagonal: Math.max(...rates.map(([, missed, falseAlarm]) => Math.abs(missed - falseAlarm))),
    closeness: (Math.max(...shifts) - Math.min(...shifts)) / 2,
  };
  return { sides, assumptions };
}

test("a program that known rates satisfy is feasible, and its range holds their gap", () => {
  const random = seededRandom(1, "feasible programs");
  const faults = Array.from({ length: 5000 }, () => programFrom(random)).filter(({ sides, assumptions }) => {
    const [range, gap] = [rateRange(...sides, assumptions), sides[1].truth - sides[0].truth];
    return !range || gap < range.low - 1e-6 || gap > range.high + 1e-6;
  });
  expect(faults).toEqual([]);
});

test("rates that differ by 0.0001 contradict an assumption that they are equal", () => {
  const observed = [
    { terms: { missed: 1 }, low: 0.5, high: 0.5 },
    { terms: { falseAlarm: 1 }, low: 0.5001, high: 0.5001 },
  ];
  const side = { present: KINDS, observed, objective: {} };
  expect(rateRange(side, side, { diagonal: 0 })).toBeNull();
});
