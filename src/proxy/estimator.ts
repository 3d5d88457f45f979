// The one dispatcher for a table with proxies: each answer is exact, corrected by checked rows, or bounded.

import { memo } from "../collections/memo.js";
import type { Counts, GroupCounts, Table } from "../counts/table.js";
import { contrastOf, spanEstimate, undefinedGap } from "../fairness/contrast.js";
import { undefinedBecause } from "../fairness/estimate.js";
import type { Estimator, Gap, PooledGap, Question } from "../fairness/estimator.js";
import { exactEstimator } from "../fairness/exact.js";
import { isMean, isRate } from "../fairness/metrics.js";
import { asMetric, gapInfluence, rateBehind } from "../fairness/statistics.js";
import { judge, toleranceOf } from "../fairness/verdict.js";
import { type SpanPair, widestPair } from "../inference/contrast.js";
import type { Spec } from "../spec/commands/audit.js";
import { nameOf } from "../spec/phrases.js";
import { spanDifference } from "../stats/span.js";
import { type FoundGap, type ProxyAnswer, proxyAnswer } from "./answer.js";
import { clusteredKnowledge } from "./bounds/clustered.js";
import { clampedSpan, poolable } from "./bounds/joint/contrast.js";
import { jointKnowledge } from "./bounds/joint/knowledge.js";
import { type Fitting, fitMean, fitRate } from "./bounds/joint/regression.js";
import { withBoundedMeans } from "./bounds/means.js";
import { oneProxyKnowledge } from "./bounds/one-proxy.js";
import { checkedAlone } from "./corrected/checked-only.js";
import { correctionOf } from "./corrected/correction.js";
import { correctedEstimate, correctedGap } from "./corrected/nearly-point.js";
import { rolesIn } from "./corrected/parts.js";
import {
  boundsOf,
  type Grounds,
  type GroupPair,
  givesBounds,
  isEstimated,
  joinGrounds,
  type Pieces,
  type ProxyKnowledge,
  questionKey,
  type RateQuestion,
} from "./grounds.js";
import { byGuess, byTruth } from "./naive.js";
import { contradictedReason, NEEDS_CHECKED, NO_PROXY, NOT_BOUNDED } from "./notes.js";
import { bearsOn, hasInferredGroup } from "./partition.js";
import { pooledGap } from "./pooled.js";

export type ProxyEstimator = Estimator<ProxyAnswer>;

export function proxyEstimator(table: Table, counts: Counts, spec: Spec): ProxyEstimator {
  const isJoint = hasInferredGroup(table) || table.proxies.length > 1;
  const correction = correctionOf(table, counts, counts.clusters && 1 - spec.confidence);
  function knowledgeOf(whole: Table, stated: Spec, fit: Fitting): ProxyKnowledge {
    const build = (copy: Table) => {
      const own = copy === table ? correction : correctionOf(copy, counts);
      return isJoint
        ? jointKnowledge(copy, counts, stated, own, fit)
        : oneProxyKnowledge(copy, counts, stated, own);
    };
    return counts.clusters ? clusteredKnowledge(whole, stated, build) : build(whole);
  }
  const knowledge = withBoundedMeans(
    knowledgeOf(table, spec, fitRate),
    table,
    counts,
    spec,
    (shares, stated) => knowledgeOf(shares, stated, fitMean),
  );
  const withRate = memo(
    (question: Question): RateQuestion => ({ ...question, rate: rateBehind(question.metric) }),
    questionKey,
  );
  const exact = exactEstimator(table, counts);
  const naive = byGuess(table, counts);
  const full = hasInferredGroup(table) ? byTruth(table, counts) : exact;
  const alone = memo(checkedAlone);
  const piecesOf = memo((question: RateQuestion) =>
    counts.strata.map((stratum) => {
      const inner = withRate({ ...question, stratum });
      return { question: inner, size: knowledge.size(inner) };
    }),
  );

  /** Why the metric has no answer through the proxy, if it has none. */
  function lackIn(
    groups: readonly GroupCounts[],
    grounds: Grounds,
    questions: readonly Question[],
  ): string | null {
    const [{ metric = "numberSelected" } = {}] = questions;
    if (!isMean(metric)) return isRate(metric) ? null : NOT_BOUNDED;
    if (!isEstimated(grounds)) return grounds.basis === "nothing" ? NEEDS_CHECKED : null;
    const isChecked = (group: GroupCounts) =>
      questions.some((each) => correction.checkedRows(each, [group]) > 0);
    return groups.every(isChecked) ? null : NEEDS_CHECKED;
  }

  const spanIn = (group: GroupCounts, grounds: Grounds | undefined, question: RateQuestion) =>
    (grounds && isEstimated(grounds) ? correction : knowledge).span(group, question);

  function spansIn(pair: GroupPair, grounds: readonly Grounds[], question: RateQuestion): SpanPair | null {
    if (grounds.every(isEstimated)) {
      const accounts = correction.contrast(...pair, question);
      return accounts && widestPair(accounts);
    }
    const [own, other] = pair.map((group, side) => spanIn(group, grounds[side], question));
    return own && other ? { own, other, correlation: knowledge.correlation(pair, question) } : null;
  }

  function corrected(pair: GroupPair, question: RateQuestion): FoundGap | null {
    const accounts = correction.contrast(...pair, question);
    if (!accounts) return null;
    const [{ own, other, correlation }] = accounts;
    const isPlain = isRate(question.metric) && !counts.clusters;
    const [group, reference] = isJoint || !isRate(question.metric) ? [] : pair.map(alone);
    return {
      gap: {
        ...correctedGap(accounts, question.metric),
        influence: () =>
          own.least === own.greatest && other.least === other.greatest
            ? gapInfluence(question.metric, correction.linearised(...pair, question))
            : null,
      },
      bounds: boundsOf(spanDifference(asMetric(question.metric, own), asMetric(question.metric, other))),
      checkedOnly: group && reference ? exact.gap(group, reference, question).difference : null,
      floor() {
        const all = isPlain && correction.ifAllChecked(...pair, question);
        return all ? correctedEstimate(spanDifference(all.own, all.other, correlation)) : null;
      },
    };
  }

  function foundGap(pair: GroupPair, grounds: readonly Grounds[], question: RateQuestion): FoundGap | null {
    if (grounds.every(isEstimated)) return corrected(pair, question);
    if (grounds.some(isEstimated)) {
      const spans = spansIn(pair, grounds, question);
      if (!spans) return null;
      const gap = contrastOf(spans.own, spans.other, { ...spans, areBounds: true });
      return { gap, bounds: boundsOf(spanDifference(spans.own, spans.other)) };
    }
    const found = knowledge.gap(pair, question);
    if (!found) return null;
    const { bounds, sharp, notes, ...gap } = found;
    return { gap, bounds, sharp, notes };
  }

  function answered<G extends Gap>(
    found: FoundGap<G>,
    grounds: Grounds,
    [pair, pieces]: readonly [GroupPair, Pieces],
    naively: () => Gap,
    { isBrief }: Question,
  ): G & ProxyAnswer {
    const question = pieces[0]?.question;
    const roles = question ? rolesIn(table, question) : [];
    // A variable with no proxy at all has no naive figure.
    const hasGuesses = table.proxies.every(({ of, kind }) => kind !== "none" || !roles.includes(of));
    const naiveGap = hasGuesses ? naively() : undefinedGap(NO_PROXY);
    const tolerance = toleranceOf(spec, question?.metric);
    const items = counts.checkedItems ? { checkedItems: counts.checkedItems } : {};
    const detail = isBrief ? {} : { ...knowledge.detail(pair, pieces, judge(naiveGap, tolerance)), ...items };
    return proxyAnswer(isBrief ? { ...found, floor: undefined } : found, grounds, {
      naiveGap,
      tolerance,
      detail,
    });
  }

  return {
    denominator(group, plain) {
      const question = withRate(plain);
      if (!bearsOn(table, plain)) return exact.denominator(group, plain);
      if (knowledge.isFull([group], question)) return full.denominator(group, plain);
      const isCorrected = knowledge.grounds([group], question).every(isEstimated);
      return (isCorrected && correction.checkedRows(plain, [group]) > 0 ? correction : knowledge).denominator(
        group,
        question,
      );
    },

    metric(group, plain) {
      if (!bearsOn(table, plain)) return exact.metric(group, plain);
      const question = withRate(plain);
      const grounds = joinGrounds(knowledge.grounds([group], question));
      const { notes, contradicted } = grounds;
      if (knowledge.isFull([group], question)) return { ...full.metric(group, plain), notes };
      const isVoid = contradicted.length > 0 && !isEstimated(grounds);
      const lack = isVoid ? contradictedReason(contradicted) : lackIn([group], grounds, [question]);
      const span = lack ? null : spanIn(group, grounds, question);
      if (!span) return { estimate: undefinedBecause(lack ?? question.rate.undefinedWhen), notes };
      if (isEstimated(grounds)) return { estimate: correctedEstimate(asMetric(plain.metric, span)), notes };
      const inRange = isRate(plain.metric) ? clampedSpan(span) : asMetric(plain.metric, span);
      return { estimate: spanEstimate(inRange, givesBounds(grounds)), notes };
    },

    gap(group, reference, plain) {
      if (!bearsOn(table, plain)) return exact.gap(group, reference, plain);
      const [pair, question] = [[group, reference] as const, withRate(plain)];
      const each = knowledge.grounds(pair, question);
      const grounds = joinGrounds(each);
      const find = (): FoundGap => {
        if (knowledge.isFull(pair, question)) return { gap: full.gap(...pair, plain) };
        const lack = lackIn(pair, grounds, [question]);
        if (lack) return { gap: undefinedGap(lack) };
        const found = foundGap(pair, each, question);
        if (found) return found;
        const { name } = spanIn(group, each[0], question) ? reference : group;
        return { gap: undefinedGap(`${question.rate.undefinedWhen} (${nameOf(name)})`) };
      };
      return answered(
        find(),
        grounds,
        [pair, [{ question, size: null }]],
        () => naive.gap(...pair, plain),
        plain,
      );
    },

    pooled(group, reference, plain) {
      const first = { ...plain, stratum: counts.strata[0] ?? null };
      if (!first.stratum || !bearsOn(table, first)) return exact.pooled(group, reference, plain);
      const [pair, pieces] = [[group, reference] as const, piecesOf(withRate(plain))];
      const strata = pieces.map((piece) => ({ ...piece, each: knowledge.grounds(pair, piece.question) }));
      const grounds = joinGrounds(strata.flatMap(({ each }) => each));
      const find = (): FoundGap<PooledGap> => {
        if (knowledge.isFull(table.groups, first)) return { gap: full.pooled(...pair, plain) };
        const lack = lackIn(
          pair,
          grounds,
          pieces.map(({ question }) => question),
        );
        if (lack) return { gap: { ...undefinedGap(lack), leftOut: null } };
        const entries = strata.map(({ size, each, question }) => {
          const spans = spansIn(pair, each, question);
          const estimates = isEstimated(grounds) ? correction.linearised(...pair, question) : [];
          return { size, spans: spans && isRate(plain.metric) ? poolable(spans) : spans, estimates };
        });
        return pooledGap(entries, plain, givesBounds(grounds));
      };
      return answered(find(), grounds, [pair, pieces], () => naive.pooled(...pair, plain), plain);
    },
  };
}
