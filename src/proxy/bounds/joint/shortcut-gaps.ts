// What is shown beside a gap between inferred groups, and decides nothing: the shortcuts and the tipping points.

import { groupBy } from "../../../collections/group-by.js";
import type { GroupCounts } from "../../../counts/table.js";
import { contrastOf } from "../../../fairness/contrast.js";
import { type Estimate, undefinedBecause } from "../../../fairness/estimate.js";
import type { Gap } from "../../../fairness/estimator.js";
import { judge, type Tolerance, type Verdict } from "../../../fairness/verdict.js";
import type { SpanPair } from "../../../inference/contrast.js";
import { type Span, spanOf } from "../../../stats/span.js";
import type { ProxyDetail } from "../../detail.js";
import type { GroupPair, Pieces } from "../../grounds.js";
import { perQuestion, type RateQuestion } from "../../grounds.js";
import { massOf, type Part } from "../../partition.js";
import { pooledGap } from "../../pooled.js";
import { ANY } from "../../quality/quality.js";
import { atLeast, tippingPoint } from "../tipping-point.js";
import type { Arms } from "./arms.js";
import { gapBetweenRates, poolable } from "./contrast.js";
import { guessOf, type JointRows, outcomeWith, placeOf } from "./rows.js";
import type { ProbabilityShortcuts } from "./shortcuts.js";
import { residualSpan, residualTippingPoint } from "./weighted.js";

/** The gap from each piece's rates, by `contrast` or else by pooling. Null where a single piece has no rates. */
function gapFrom(
  pieces: Pieces,
  ratesOf: (question: RateQuestion) => SpanPair | null,
  contrast: (rates: SpanPair) => Gap,
) {
  const strata = pieces.map(({ question, size }) => ({ question, size, rates: ratesOf(question) }));
  const [first] = strata;
  if (!first) return null;
  if (first.size === null) return first.rates && contrast(first.rates);
  return pooledGap(
    strata.map(({ size, rates }) => ({ size: size ?? ANY, spans: rates && poolable(rates) })),
    first.question,
    false,
  ).gap;
}

function ratesOf(pair: GroupPair, spanFor: (group: GroupCounts) => Span | null | undefined): SpanPair | null {
  const [own, other] = pair.map(spanFor);
  return own && other ? { own, other } : null;
}

export function comparedShortcuts(rows: JointRows, shortcuts: ProbabilityShortcuts, arms: Arms) {
  const { table } = rows;

  function fromProbabilities(pair: GroupPair, pieces: Pieces, tolerance: Tolerance): Partial<ProxyDetail> {
    if (pair.some((group) => placeOf(table, group) < 0)) return {};
    const differenceOf = (gap: { difference: Estimate } | null, lack: string) =>
      gap?.difference ?? undefinedBecause(lack);
    const weightedAt = (residual: number | null) =>
      gapFrom(
        pieces,
        (question) =>
          ratesOf(pair, (group) => {
            const rate = shortcuts.weighted(group, question);
            return rate && (residual === null ? spanOf(rate) : residualSpan(rate, residual, question.alpha));
          }),
        (rates) => gapBetweenRates(rates, false),
      );
    // The fit is shown as others would find it, even where it puts a rate outside 0 to 1.
    const regression = gapFrom(
      pieces,
      (question) => {
        const rates = ratesOf(pair, (group) => {
          const rate = shortcuts.regression(group, question).rate(placeOf(table, group), question.alpha);
          return rate && spanOf(rate);
        });
        return rates && { ...rates, correlation: arms.regressionCorrelation(...pair, question) };
      },
      (rates) => contrastOf(rates.own, rates.other, rates),
    );
    const takesResidual = pieces.every(
      ({ question }) => rows.openRoles(question).join() === "group" && !question.rate.weights,
    );
    const verdictAt = (residual: number) => {
      const gap = weightedAt(residual);
      return gap ? judge(gap, tolerance) : "undefined";
    };
    return {
      weighted: differenceOf(
        weightedAt(null),
        "one group has no probability in the rows that the rate counts",
      ),
      regression: differenceOf(regression, "the probabilities do not vary enough to tell the groups apart"),
      residualTippingPoint: takesResidual ? residualTippingPoint(verdictAt) : null,
    };
  }

  /** The bounds on a group's rate, as a function of the least precision and recall that the guess may have. */
  const rateWithQuality = perQuestion((group, question) => {
    const byEffect = groupBy(rows.merged(), rows.apparentEffect(group, question));
    const parts = [false, true].flatMap((flagged) =>
      rows.allEffects(question).map((effect): Part => {
        const cells = (byEffect.get(effect) ?? []).filter(
          (cell) => (guessOf(cell) === group.name[0]) === flagged,
        );
        const ifTrue = outcomeWith(effect, question.rate);
        return { flagged, prediction: false, ifTrue, ifFalse: null, cells, ...massOf(cells) };
      }),
    );
    return atLeast(parts, question.rate, question.alpha);
  });

  function qualityTippingPoint(
    [group, reference]: GroupPair,
    question: RateQuestion,
    naive: Verdict,
    tolerance: Tolerance,
  ) {
    if (rows.openRoles(question).join() !== "group") return null;
    return tippingPoint(
      (least) => rateWithQuality(group, question)(least),
      (least) => rateWithQuality(reference, question)(least),
      naive,
      tolerance,
    );
  }

  return { fromProbabilities, qualityTippingPoint };
}
