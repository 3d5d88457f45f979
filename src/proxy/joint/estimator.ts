// Answers questions about a table whose groups are inferred, or in which several variables are proxied at once.

import { memo } from "../../collections/memo.js";
import type { Counts, GroupCounts, Table } from "../../counts/table.js";
import { spanEstimate, undefinedGap } from "../../fairness/contrast.js";
import { undefinedBecause } from "../../fairness/estimate.js";
import type { Estimator, Gap, PooledGap, Question } from "../../fairness/estimator.js";
import { exactEstimator } from "../../fairness/exact.js";
import { isRate, RATES } from "../../fairness/metrics.js";
import { judge, toleranceOf } from "../../fairness/verdict.js";
import type { Spec } from "../../spec/commands/audit.js";
import { nameOf } from "../../spec/phrases.js";
import type { Interval } from "../../stats/interval.js";
import { type Span, spanDifference } from "../../stats/span.js";
import { type ProxyAnswer, proxyAnswer } from "../answer.js";
import { hasInferredGroup, rolesIn } from "../corrected/joint-parts.js";
import { correctedEstimate, correctedGap } from "../corrected/nearly-point.js";
import type { ProxyDetail } from "../detail.js";
import type { ProxyEstimator } from "../estimator.js";
import { isEstimated } from "../group-evidence.js";
import { contradictedReason, NO_PROXY, NOT_BOUNDED } from "../notes.js";
import { bearsOn } from "../partition.js";
import { pooledGap } from "../pooled.js";
import { clampedSpan, gapBetweenRates, poolable } from "./contrast.js";
import { type Grounds, joinGrounds, jointEvidence } from "./evidence.js";
import { jointRows, type RateQuestion } from "./rows.js";
import { comparedShortcuts, type GroupPair, type Pieces } from "./shortcut-gaps.js";
import { byGuess, byTruth } from "./shortcuts.js";

const NOTHING: Grounds = { basis: "nothing", notes: [], contradicted: [] };

const withRate = (question: Question): RateQuestion | null =>
  isRate(question.metric) ? { ...question, rate: RATES[question.metric] } : null;

/** Checked rows, --independence and --residual can give a single value. Every other basis gives bounds. */
const givesBounds = ({ basis }: Grounds) => !["corrected", "independence", "residual"].includes(basis);

const boundsOf = (span: Span | null): Interval | null => span && { low: span.least, high: span.greatest };

export function jointEstimator(table: Table, counts: Counts, spec: Spec): ProxyEstimator {
  const rows = jointRows(table);
  const evidence = jointEvidence(rows, counts, spec);
  const shortcuts = comparedShortcuts(rows, evidence.shortcuts, evidence.arms);
  const exact = exactEstimator(table, counts);
  const naive = memo((): Estimator => byGuess(table, counts));
  const full = memo((): Estimator => (hasInferredGroup(table) ? byTruth(table, counts) : exact));
  const isFull = (question: Question) => rows.openRoles(question).length === 0;
  /** A variable with no proxy at all has no naive figure, and no shortcut. */
  const hasGuesses = (question: Question) =>
    table.proxies.every(({ of, kind }) => kind !== "none" || !rolesIn(table, question).includes(of));
  const strataOf = memo(
    (question: RateQuestion) =>
      counts.strata.map((stratum) => {
        const inner = { ...question, stratum };
        return { question: inner, size: evidence.sizeOf(inner) };
      }),
    ({ metric, band, alpha }) => JSON.stringify([metric, band, alpha]),
  );

  function finished<G extends Gap>(
    found: G,
    { basis, notes, contradicted }: Grounds,
    asked: { pair: GroupPair; question: Question; pieces: Pieces; naiveGap: Gap },
    { floor, bounds = null, ...more }: Partial<ProxyDetail> & { floor?: () => Interval | null } = {},
  ): G & ProxyAnswer {
    const { pair, question, pieces, naiveGap } = asked;
    const tolerance = toleranceOf(spec, question.metric);
    const checkedRows = pieces.reduce(
      (total, piece) => total + evidence.checkedRows(pair, piece.question),
      0,
    );
    const hasShortcuts = pieces.length > 0 && hasGuesses(question);
    return proxyAnswer(
      found,
      { basis, contradicted, bounds, checkedRows, tolerance, naiveGap, notes, floor },
      { ...(hasShortcuts && shortcuts.fromProbabilities(pair, pieces, tolerance)), ...more },
    );
  }

  function gap(group: GroupCounts, reference: GroupCounts, plain: Question): Gap & ProxyAnswer {
    if (!bearsOn(table, plain)) return exact.gap(group, reference, plain);
    const pair = [group, reference] as const;
    const question = withRate(plain);
    const naiveGap = hasGuesses(plain) ? naive(null).gap(...pair, plain) : undefinedGap(NO_PROXY);
    const asked = { pair, question: plain, pieces: question ? [{ question, size: null }] : [], naiveGap };
    if (isFull(plain)) return finished(full(null).gap(...pair, plain), evidence.fullGrounds(), asked);
    if (!question) return finished(undefinedGap(NOT_BOUNDED), NOTHING, asked);

    const found = evidence.rates(pair, question);
    if (!found.rates) {
      const reason = `${question.rate.undefinedWhen} (${nameOf((found.lacking ?? group).name)})`;
      return finished(undefinedGap(reason), found, asked);
    }
    const { own, other, correlation = 0 } = found.rates;
    const tolerance = toleranceOf(spec, question.metric);
    const tippingPoint = shortcuts.qualityTippingPoint(pair, question, judge(naiveGap, tolerance), tolerance);
    const bounds = boundsOf(spanDifference(own, other));
    if (found.basis === "corrected") {
      const floor = () => {
        const all = evidence.correction.contrastIfAllChecked(...pair, question);
        return all && spanDifference(all.own, all.other, all.correlation);
      };
      return finished(correctedGap({ own, other, correlation }), found, asked, {
        bounds,
        tippingPoint,
        floor,
      });
    }
    const sharp = evidence.sharpBounds(pair, question);
    const contrast = gapBetweenRates(found.rates, givesBounds(found));
    return finished(contrast, found, asked, { bounds: sharp ?? bounds, sharp: sharp !== null, tippingPoint });
  }

  function pooled(group: GroupCounts, reference: GroupCounts, plain: Question): PooledGap & ProxyAnswer {
    const inner = { ...plain, stratum: counts.strata[0] ?? null };
    if (!inner.stratum || !bearsOn(table, inner)) return exact.pooled(group, reference, plain);
    const pair = [group, reference] as const;
    const question = withRate(plain);
    const pieces = question ? strataOf(question) : [];
    const naiveGap = hasGuesses(inner) ? naive(null).pooled(...pair, plain) : undefinedGap(NO_PROXY);
    const asked = { pair, question: inner, pieces, naiveGap };
    if (isFull(inner)) return finished(full(null).pooled(...pair, plain), evidence.fullGrounds(), asked);
    if (!question) return finished({ ...undefinedGap(NOT_BOUNDED), leftOut: null }, NOTHING, asked);

    const strata = pieces.map(({ question, size }) => ({ size, ...evidence.rates(pair, question) }));
    const grounds = joinGrounds(strata);
    const { span, ...found } = pooledGap(
      strata.map(({ size, rates }) => ({ size, rates: rates && poolable(rates) })),
      givesBounds(grounds),
    );
    return finished(found, grounds, asked, { bounds: boundsOf(span) });
  }

  return {
    gap,
    pooled,
    metric(group, plain) {
      if (!bearsOn(table, plain)) return exact.metric(group, plain);
      if (isFull(plain)) return { ...full(null).metric(group, plain), notes: evidence.fullGrounds().notes };
      const question = withRate(plain);
      if (!question) return { estimate: undefinedBecause(NOT_BOUNDED) };
      const found = evidence.rate(group, question);
      const { span, notes, contradicted } = found;
      if (contradicted.length > 0 && !isEstimated(found))
        return { estimate: undefinedBecause(contradictedReason(contradicted)), notes };
      if (!span) return { estimate: undefinedBecause(question.rate.undefinedWhen), notes };
      return {
        estimate: isEstimated(found)
          ? correctedEstimate(span)
          : spanEstimate(clampedSpan(span), givesBounds(found)),
        notes,
      };
    },
  };
}
