// What is shown beside a gap between inferred groups, and decides nothing: the shortcuts and the tipping points.

import { memo } from "../../collections/memo.js";
import type { GroupCounts } from "../../counts/table.js";
import { contrastOf } from "../../fairness/contrast.js";
import { type Estimate, undefinedBecause } from "../../fairness/estimate.js";
import { judge, type Tolerance, type Verdict } from "../../fairness/verdict.js";
import type { Interval } from "../../stats/interval.js";
import { clamp, type Span, spanOf } from "../../stats/span.js";
import { tippingPoint } from "../bounds/tipping-point.js";
import type { ProxyDetail } from "../detail.js";
import { type PooledStratum, pooledGap } from "../pooled.js";
import { ANY } from "../quality/quality.js";
import type { Arms } from "./arms.js";
import { type JointRows, placeOf, type RateQuestion } from "./rows.js";
import { type ProbabilityShortcuts, perQuestion } from "./shortcuts.js";
import { statedSpan } from "./stated-bounds.js";
import { residualSpan, residualTippingPoint } from "./weighted.js";

export type GroupPair = readonly [group: GroupCounts, reference: GroupCounts];

/** The questions that one gap is made of: a single one, or one for each stratum, with the stratum's size. */
export type Pieces = readonly { readonly question: RateQuestion; readonly size: Interval | null }[];

type Rates = PooledStratum["rates"];

/** The gap from each piece's rates. Null where a single piece has none. */
function gapFrom(pieces: Pieces, ratesOf: (question: RateQuestion) => Rates) {
  const strata = pieces.map(({ question, size }) => ({ size, rates: ratesOf(question) }));
  const [first] = strata;
  if (first?.size === null) return first.rates && contrastOf(first.rates.own, first.rates.other, first.rates);
  // Pooling takes rates from 0 to 1, which a regression's need not be.
  const inRange = ({ low, least, greatest, high }: Span): Span => ({
    low: clamp(low, ANY),
    least: clamp(least, ANY),
    greatest: clamp(greatest, ANY),
    high: clamp(high, ANY),
  });
  return pooledGap(
    strata.map(({ size, rates }) => ({
      size: size ?? ANY,
      rates: rates && { ...rates, own: inRange(rates.own), other: inRange(rates.other) },
    })),
    false,
  );
}

function ratesOf(pair: GroupPair, spanFor: (group: GroupCounts) => Span | null | undefined): Rates {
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
      gapFrom(pieces, (question) =>
        ratesOf(pair, (group) => {
          const rate = shortcuts.weighted(group, question);
          return rate && (residual === null ? spanOf(rate) : residualSpan(rate, residual, question.alpha));
        }),
      );
    const regression = gapFrom(pieces, (question) => {
      const rates = ratesOf(pair, (group) => {
        const rate = shortcuts.regression(group, question).rate(placeOf(table, group), question.alpha);
        return rate && spanOf(rate);
      });
      return rates && { ...rates, correlation: arms.regressionCorrelation(...pair, question) };
    });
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

  /** A group's rate, were the guess's precision and recall both at least some number. */
  const atLeast = perQuestion((group, question) => {
    const guesses = arms.guessesFor(group, question, new Map());
    return memo((low: number) => {
      const figures = { precision: { low, high: 1 }, recall: { low, high: 1 }, missed: ANY };
      const assumed = guesses.map((guess, index) => (index === 0 ? { ...guess, figures } : guess));
      return statedSpan(assumed, { byGroup: new Map(), overall: null, spread: null }, question.alpha);
    });
  });

  function qualityTippingPoint(
    [group, reference]: GroupPair,
    question: RateQuestion,
    naive: Verdict,
    tolerance: Tolerance,
  ) {
    if (rows.openRoles(question).join() !== "group") return null;
    return tippingPoint(atLeast(group, question), atLeast(reference, question), naive, tolerance);
  }

  return { fromProbabilities, qualityTippingPoint };
}
