import { expect, test } from "vitest";
import { jeffreys, proportion } from "../../src/stats/proportion.js";
import { near } from "../tables.js";

/** The chance of `least` successes or more, from the binomial formula. */
function upperTail(least, size, share) {
  let [logChance, tail] = [size * Math.log1p(-share), 0];
  for (let yes = 0; yes <= Math.min(size, 3 * least + 100); yes++) {
    if (yes >= least) tail += Math.exp(logChance);
    logChance += Math.log(((size - yes) / (yes + 1)) * (share / (1 - share)));
  }
  return tail;
}

const cases = [proportion, jeffreys].flatMap((limits) =>
  [0.05, 0.01, 1e-3, 1e-5].map((alpha) => [limits.name, alpha, limits]),
);

// An end's chance of a miss peaks where the true share lies just past it. The upper end mirrors the lower.
test.each(cases)("no end of %s misses more often than %d", (_, alpha, limits) => {
  for (const size of [25, 100, 400, 100_000]) {
    for (let yes = 1; yes <= Math.min(size, 2000); yes += Math.ceil(yes / 40)) {
      const { low } = limits(yes, size, alpha);
      expect(upperTail(yes, size, low) / alpha).toBeLessThan(1 + 1e-6);
      expect(limits(size - yes, size, alpha).high).toBeCloseTo(1 - low, 10);
    }
  }
});

test("a count of 11 keeps Wilson's limit at 95%, and gets the exact one at 99.9%", () => {
  // From SciPy: binomtest(11, 1000).proportion_ci(method="wilson") and beta.ppf(0.001, 11, 990).
  expect(proportion(11, 1000, 0.05).low).toEqual(near(0.00615317, 7));
  expect(proportion(11, 1000, 0.001).low).toEqual(near(0.0035029, 7));
});
