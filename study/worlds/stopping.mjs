// Worlds in which the user looks after each wave of a plan, and stops at the first sure verdict.
import { mean, median } from "d3-array";
import { compareGroups } from "../../src/audit/comparisons.ts";
import { subjectsOf } from "../../src/audit/subject.ts";
import { buildCounts } from "../../src/counts/assemble/build.ts";
import { atLook } from "../../src/counts/checked/look.ts";
import { pacedMap } from "../../src/counts/query/control.ts";
import { afterWave, beforeChecks, counterOf, withoutDetail } from "../counted.mjs";
import { inGroup, multinomial, populationOf, rateOf, split, TERMS, total } from "../population.mjs";
import { specOf } from "../product.mjs";
import { percent } from "../summary.mjs";
import { guessed, withScore } from "./inferred-checked.mjs";

/** A repeat takes up to five plans and audits, so these worlds make only a share of the study's repeats. */
const shareOfRepeats = (tolerances) => (tolerances === 1 ? 1 / 4 : 1 / 10);

/** The groups differ by `gap` in their false positive rates. */
const apartBy = (gap, flags) =>
  populationOf(
    { rows: 100_000, base: 0.3, says: [0.15, 0.7], flags },
    { rows: 100_000, base: 0.4, says: [0.15 + gap, 0.7], flags },
  );

const FALSE_POSITIVES = { metric: "falsePositiveRate", criterion: "predictive-equality", columns: ["truth"] };

/** With `budget` labels, a fixed plan passes a model with no gap in 86 to 97% of runs. */
const LABEL = {
  ...FALSE_POSITIVES,
  name: "a guessed label",
  options: { labelProxy: "proxy", label: "truth" },
  populationWith: (gap) => apartBy(gap, [0.08, 0.85]),
  budget: 620,
};
const SCORE = {
  ...FALSE_POSITIVES,
  name: "a score",
  options: { labelProxyScore: "judged", label: "truth" },
  populationWith: (gap) => withScore(apartBy(gap)),
  budget: 560,
};
const GROUP = {
  name: "a guessed group",
  metric: "selectionRate",
  criterion: "demographic-parity",
  columns: ["group"],
  options: { groupProxy: "guess" },
  populationWith: (gap) =>
    guessed(
      split(
        ["a", "b"].map((group) => ({ group, n: 100_000 })),
        "said",
        ({ group }) => (group === "a" ? 0.3 : 0.3 + gap),
      ),
      ({ said }) => (said ? 0.8 : 0.9),
    ),
  budget: 2000,
};

/** The audit's gap, at the level that the plan's record gives this look. */
async function gapAfter({ rest, checked, record }, spec, metric, counter) {
  const counts = buildCounts(counter.count([...checked, ...rest], record));
  const [subject] = subjectsOf(counts, atLook(spec, counts.look));
  const { comparisons } = await compareGroups(
    [{ ...withoutDetail(subject), metrics: [metric] }],
    counts,
    pacedMap(),
  );
  return comparisons[0];
}

/** The true gap is so many `tolerances`. `rises` are the multiples of the budget to which it is raised, for as long as the verdict is open. */
function stopping(proxy, name, tolerances, { untilSure = true, rises = [], tag } = {}) {
  const { metric, criterion, columns, options, budget, tolerance = 0.05 } = proxy;
  const population = proxy.populationWith(tolerances * tolerance).map((row, kind) => ({ ...row, kind }));
  const truth =
    rateOf(inGroup(population, "b"), TERMS[metric]) - rateOf(inGroup(population, "a"), TERMS[metric]);
  const spec = { ...specOf({ ...options, criterion, tolerance }), validation: [] };

  async function untilStopped(context) {
    let [state, found] = [beforeChecks(multinomial(population, context.random), columns)];
    for (const times of [1, ...rises]) {
      do {
        state = afterWave(state, { ...spec, untilSure, budget: times * budget }, context);
        found = await gapAfter(state, spec, metric, context.counter);
        if (found.verdict === "within" || found.verdict === "exceeds") return { ...found, ...state };
      } while (state.picked > 0 && !state.record.wave.isLast);
    }
    return { ...found, ...state };
  }

  async function measure(repeats, random) {
    const context = { random, counter: await counterOf(population, columns, spec) };
    const runs = [];
    while (runs.length < repeats * shareOfRepeats(tolerances)) runs.push(await untilStopped(context));
    const [passed, exceeded] = ["within", "exceeds"].map((wanted) =>
      mean(runs, ({ verdict }) => Number(verdict === wanted)),
    );
    const labels = mean(runs, ({ checked }) => total(checked));
    // A fixed plan that is never raised only shows that the budget is right. The planned worlds measure its coverage.
    return {
      ours:
        !untilSure && rises.length === 0
          ? undefined
          : {
              coverage: mean(runs, ({ difference: { low, high } }) => Number(low <= truth && truth <= high)),
              width: median(runs, ({ difference: { low, high } }) => high - low),
            },
      falsePasses: tolerances >= 1 ? passed : 0,
      falseAlarms: tolerances <= 1 ? exceeded : 0,
      labelShare: labels / budget,
      figures: {
        "passes; exceeds; mean labels": `${percent(passed)}; ${percent(exceeded)}; ${Math.round(labels)}`,
      },
    };
  }
  return {
    kind: "stopping",
    name: `${proxy.name}, ${name}, tolerance ${tolerance}, a budget of ${budget.toLocaleString("en")}`,
    measure,
    tag,
  };
}

/** A tighter tolerance takes more labels. Each budget is again what a fixed plan needs. */
const TIGHTER = [
  { ...LABEL, tolerance: 0.03, budget: 1900 },
  { ...SCORE, tolerance: 0.03, budget: 1300 },
];
const RAISED = { rises: [2, 4, 8] };

export const STOPPING_WORLDS = [
  ...[LABEL, SCORE, GROUP].flatMap((proxy) => [
    stopping(proxy, "until sure, no gap", 0),
    stopping(proxy, "until sure, a gap at the tolerance", 1),
  ]),
  ...[LABEL, SCORE, GROUP, ...TIGHTER].flatMap((proxy) => [
    stopping(proxy, "a fixed plan, no gap", 0, { untilSure: false }),
    stopping(proxy, "until sure, four tolerances", 4, {
      tag: proxy.budget > 1000 ? "four-tolerances" : "four-tolerances-few",
    }),
  ]),
  stopping(LABEL, "until sure and then doubled thrice, a gap at the tolerance", 1, RAISED),
  stopping(LABEL, "a fixed plan doubled thrice, a gap at the tolerance", 1, { ...RAISED, untilSure: false }),
];
