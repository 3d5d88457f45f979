// What some labels would give, found by imagining the answers and running the audit's own estimator on them.

import { randomBinomial, randomGamma } from "d3-random";
import { memo } from "../../collections/memo.js";
import { sum } from "../../collections/sum.js";
import { truthOf } from "../../counts/cells.js";
import type { PacedMap } from "../../counts/query/control.js";
import type { CheckedCell, GroupCounts } from "../../counts/table.js";
import { contrastOf } from "../../fairness/contrast.js";
import { combine, judge, type Tolerance } from "../../fairness/verdict.js";
import { seededRandom } from "../../stats/random.js";
import { spanDifference } from "../../stats/span.js";
import { correctedParts, correctedSpan } from "../corrected/corrected.js";
import type { GroupEvidence } from "../group-evidence.js";
import { termsOf } from "../partition.js";
import type { StratumSize, StratumView, StratumViewer, Target } from "./plan-model.js";

export interface Forecast {
  /** The median width of the widest interval behind the criterion. */
  readonly width: number;
  readonly chanceOfVerdict: number;
}

export interface Forecaster {
  readonly targets: readonly Target[];
  readonly viewsOf: StratumViewer;
  readonly samplingStrata: readonly StratumSize[];
  readonly tolerance: Tolerance;
  readonly seed: number;
  readonly map: PacedMap;
}

/** `more` holds the new labels of each sampling stratum, or is a number of rows to draw with no regard to sampling strata. */
export async function forecast(
  { targets, viewsOf, samplingStrata, tolerance, seed, map }: Forecaster,
  more: readonly number[] | number,
  runs: number,
): Promise<Forecast> {
  const random = seededRandom(seed, "forecast");
  const [binomial, gamma] = [randomBinomial.source(random), randomGamma.source(random)];
  const share = (count: number, weights: readonly number[]) => {
    let [left, rest] = [count, sum(weights, (weight) => weight)];
    return weights.map((weight) => {
      const drawn = weight >= rest ? left : binomial(left, weight / rest)();
      [left, rest] = [left - drawn, rest - weight];
      return drawn;
    });
  };

  function imagined(
    { samplingStratum, cell, tally, checked, belief }: StratumView,
    taken: readonly number[],
  ): CheckedCell[] {
    const values = [...belief.keys()];
    const drawn = share(
      taken[samplingStratum] ?? 0,
      [...belief.values()].map((rows) => gamma(rows)() + 1e-300),
    );
    const rowsOf = values.map(
      (value, index) =>
        (drawn[index] ?? 0) + sum(checked, (each) => (truthOf(each) === value ? each.tally.rows : 0)),
    );
    const factor = typeof more === "number" ? 1 : tally.rows / sum(rowsOf, (rows) => rows);
    return values.flatMap((truth, index) => {
      const rows = rowsOf[index] ?? 0;
      const part = rows / tally.rows;
      const scaled = {
        rows,
        weight: tally.weight * part * factor,
        weightSquared: tally.weightSquared * part * factor ** 2,
        heaviest: tally.heaviest * factor,
        moments: [],
      };
      return rows > 0
        ? [
            {
              ...cell,
              proxies: cell.proxies.map((value) => ({ ...value, truth })),
              complete: true,
              tally: scaled,
            },
          ]
        : [];
    });
  }

  const outcomes = await map(Array(runs), () => {
    const free = samplingStrata.map((samplingStratum) => samplingStratum.free);
    const taken =
      typeof more === "number"
        ? share(more, free).map((rows, samplingStratum) => Math.min(rows, free[samplingStratum] ?? 0))
        : more;
    const future = new Map<GroupCounts, GroupCounts>();
    const partsOf = memo((side: GroupEvidence) =>
      memo((alpha: number) =>
        correctedParts(future.get(side.group) ?? side.group, side.parts, side.lens, alpha),
      ),
    );
    const gaps = targets.flatMap(({ sides, groups, rate, question }) => {
      const [other, own] = groups.map((group) => {
        if (!future.has(group))
          future.set(group, {
            ...group,
            checked: viewsOf(sides)(group).flatMap((view) => imagined(view, taken)),
          });
        return correctedSpan(partsOf(sides.evidenceFor(group, question))(question.alpha), termsOf(rate));
      });
      return own && other
        ? [{ span: spanDifference(own, other), verdict: judge(contrastOf(own, other), tolerance) }]
        : [];
    });
    const verdict = combine(gaps.map((gap) => gap.verdict));
    return {
      width: gaps.reduce((widest, { span }) => Math.max(widest, span.high - span.low), 0),
      decided: verdict === "exceeds" || (verdict === "within" && gaps.length === targets.length),
    };
  });
  const widths = outcomes.map(({ width }) => width).sort((first, second) => first - second);
  return {
    width: widths[runs >> 1] ?? 0,
    chanceOfVerdict: sum(outcomes, ({ decided }) => Number(decided)) / runs,
  };
}

/** The fewest new labels, to within about 3%, for which `widthOf` is at most `target`. Null if not even `most` will do. */
export async function labelsFor(
  target: number,
  most: number,
  widthOf: (labels: number) => Promise<number>,
): Promise<number | null> {
  if ((await widthOf(0)) <= target) return 0;
  if ((await widthOf(most)) > target) return null;
  let [tooFew, enough] = [0, most];
  while (enough - tooFew > Math.max(1, 0.03 * enough)) {
    const middle = Math.ceil(Math.sqrt(Math.max(1, tooFew) * enough) - 0.5);
    const labels = Math.min(enough - 1, Math.max(tooFew + 1, middle));
    if ((await widthOf(labels)) <= target) enough = labels;
    else tooFew = labels;
  }
  return enough;
}
