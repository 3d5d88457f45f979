// Populations whose every rate is known, from which samples are drawn to choose thresholds on.
import { randomBinomial } from "d3-random";
import { thresholds } from "../../src/index.js";
import { seededRandom } from "../../src/stats/random.js";
import { shareOf } from "../tables.js";

const SCORES = Array.from({ length: 20 }, (_, index) => index + 1);

/**
 * Each group is [rows, shift]: its scores are bell-shaped about 8 for negatives and 13 for positives, plus the
 * shift. With `weighted`, positives with low scores are sampled a fifth as often, and weigh 5.
 */
export function population(groups, weighted = false) {
  return groups.flatMap(([size, shift], index) =>
    [0, 1].flatMap((label) => {
      const height = (score) => Math.exp(-(((score - (label ? 13 : 8) - shift) / 3.5) ** 2) / 2);
      const area = SCORES.reduce((sum, score) => sum + height(score), 0);
      return SCORES.flatMap((score) =>
        (weighted ? [1, label && score < 11 ? 5 : 2] : [1]).map((w, _, all) => ({
          group: `g${index}`,
          label,
          score,
          w,
          n: ((size / 2) * height(score)) / area / all.length,
        })),
      );
    }),
  );
}

/** A rule's accuracy, and its gap and ratio in recall, in the population itself. */
function truthOf(people, { thresholds: cuts }) {
  const said = (row) => row.score >= (cuts.find(({ group }) => group[0] === row.group).threshold ?? Infinity);
  const recalls = cuts.map(({ group }) =>
    shareOf(people, said, (row) => row.label && row.group === group[0]),
  );
  return {
    objective: shareOf(people, (row) => Number(said(row)) === row.label),
    gap: Math.max(...recalls) - Math.min(...recalls),
    ratio: Math.min(...recalls) / Math.max(...recalls),
  };
}

/** The shares of samples in which a new rule is recommended, in which it does not help, and in which each interval covers. */
export async function trial(people, options, runs) {
  const binomial = randomBinomial.source(seededRandom(1, "score-worlds"));
  const tally = { recommended: 0, harmful: 0, gapCovered: 0, objectiveCovered: 0 };
  for (let seed = 0; seed < runs; seed++) {
    const rows = people.map((row) => ({ ...row, n: binomial(1e6, row.n / row.w / 1e6)() }));
    const asked = {
      group: "group",
      score: "score",
      label: "label",
      count: "n",
      criterion: "equal-opportunity",
    };
    const result = await thresholds(rows, { ...asked, ...options, seed });
    const { rule, joint } = result[result.savedRule];
    const [now, before] = [truthOf(people, rule), truthOf(people, (result.current ?? result.baseline).rule)];
    const on = options.minRatio ? "ratio" : "gap";
    const helps = {
      "narrows-gap": options.minRatio ? now.ratio > before.ratio : now.gap < before.gap,
      "better-objective": now.objective > before.objective,
      "blind-wins": now.objective > before.objective,
    }[result.recommendation.reason];
    const covers = (name) =>
      joint[name].kind === "undefined" ||
      (joint[name].low - 1e-9 <= now[name] && now[name] <= joint[name].high + 1e-9);
    tally.recommended += Number(helps !== undefined) / runs;
    tally.harmful += Number(helps === false) / runs;
    tally.gapCovered += Number(covers(on)) / runs;
    tally.objectiveCovered += Number(covers("objective")) / runs;
  }
  return tally;
}
