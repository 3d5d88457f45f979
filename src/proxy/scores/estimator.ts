// Adds AUC, the Brier score and a score's mean error to any estimator.

import { groupBy } from "../../collections/group-by.js";
import { memo } from "../../collections/memo.js";
import { sum } from "../../collections/sum.js";
import { naiveCounts } from "../../counts/cells.js";
import type { Cell, Counts, GroupCounts, Table } from "../../counts/table.js";
import { undefinedGap } from "../../fairness/contrast.js";
import { undefinedBecause } from "../../fairness/estimate.js";
import type { Gap, Question } from "../../fairness/estimator.js";
import { isScoreMetric, METRICS, type ScoreMetric } from "../../fairness/metrics.js";
import { rangeOfMetric } from "../../fairness/statistics.js";
import { toleranceOf } from "../../fairness/verdict.js";
import { type Accounts, widestPair } from "../../inference/contrast.js";
import { weightIn } from "../../inference/design.js";
import { combinedInfluence, correlationOf } from "../../inference/influence.js";
import type { Spec } from "../../spec/commands/audit.js";
import { nameOf } from "../../spec/phrases.js";
import { farther, loweredCorrelation } from "../../stats/jackknife.js";
import type { Span } from "../../stats/span.js";
import { type FoundGap, proxyAnswer } from "../answer.js";
import { postStratumOf } from "../corrected/arm.js";
import { withMissedMembers } from "../corrected/correlation.js";
import { correctedEstimate, correctedGap } from "../corrected/nearly-point.js";
import { candidatesFor, isCheckedFor, outcomeReader, rolesIn } from "../corrected/parts.js";
import { sampledBy } from "../corrected/post-stratify.js";
import { bandReaders, splitByBands } from "../corrected/split-by-bands.js";
import type { ProxyEstimator } from "../estimator.js";
import type { GroupPair } from "../grounds.js";
import { NEEDS_CHECKED, NO_PROXY } from "../notes.js";
import { hasInferredGroup, type Where } from "../partition.js";
import { pooledGap } from "../pooled.js";
import { hasScores } from "./amounts.js";
import { type ScoredRows, type ScoreFit, scoreFit, shareOfUnknown } from "./fit.js";

type ScoreQuestion = Question & { readonly metric: ScoreMetric };

/** These metrics need of a row just what calibration does: its score and its label. */
const rowsAsked = ({ stratum }: Where): Where => ({ metric: "calibration", stratum, band: null });

/** Checked rows stand for the rows that are like them in their guesses, their decision and their scores' bands. */
function scoredRows(table: Table, group: GroupCounts, question: ScoreQuestion): ScoredRows {
  const where = rowsAsked(question);
  const roles = rolesIn(table, where);
  const { cells, checked } = candidatesFor(table, [group], where);
  if (cells.every(isCheckedFor(roles))) return { design: [{ cells }], unchecked: [] };
  const hasScore = (cell: Cell) => cell.band !== null && (question.metric === "auc" || hasScores(cell));
  const usable = checked.filter(isCheckedFor(roles)).filter(hasScore);
  const bands = [...bandReaders(table, roles), ({ band }: Cell) => band ?? undefined];
  const strata = splitByBands({ cells, checked: usable }, bands).flatMap((piece) => {
    const samples = groupBy(piece.checked, sampledBy);
    return [...groupBy(piece.cells, sampledBy)].map(([key, alike]) =>
      postStratumOf(alike, samples.get(key) ?? []),
    );
  });
  return {
    design: strata.filter((stratum) => stratum.checked.size > 0),
    unchecked: strata.flatMap((stratum) => (stratum.checked.size > 0 ? [] : stratum.cells)),
  };
}

/** A group's fit, or the reason why it has none. */
type FitOf = (group: GroupCounts, question: ScoreQuestion) => ScoreFit | string;

function accountsOf(own: ScoreFit, other: ScoreFit, alpha: number, sharesRows: boolean): Accounts {
  const [first, second] = [own.at(alpha), other.at(alpha)];
  const seen = sharesRows ? Math.min(0, correlationOf(own.influence, other.influence) ?? 0) : 0;
  const correlation = sharesRows ? withMissedMembers(seen, first.byRows, second.byRows) : 0;
  const byRows = { own: first.byRows, other: second.byRows, correlation };
  if (!first.clustered || !second.clustered) return [byRows];
  // A positive correlation narrows the gap's interval, so it is lowered to its own confidence limit.
  const together = Math.min(0.99, correlationOf(own.influence, other.influence, { byCluster: true }) ?? 0);
  const buckets = Math.min(own.influence.effectiveBuckets, other.influence.effectiveBuckets);
  const linked = Math.min(together, Math.max(0, loweredCorrelation(together, buckets, alpha)));
  return [
    byRows,
    { own: first.clustered.jackknifed, other: second.clustered.jackknifed, correlation: linked },
    { own: first.clustered.unseen, other: second.clustered.unseen },
  ];
}

export function withScoreMetrics(
  known: ProxyEstimator,
  table: Table,
  counts: Counts,
  spec: Spec,
): ProxyEstimator {
  const inferred = hasInferredGroup(table);
  const isOwn = (question: Question): question is ScoreQuestion => isScoreMetric(question.metric, table);
  /** A question is asked at several levels, and its fit is the same at each. */
  const perGroup = <R>(compute: (group: GroupCounts, question: ScoreQuestion) => R) => {
    const remembered = memo((group: GroupCounts) =>
      memo(
        (question: ScoreQuestion) => compute(group, question),
        ({ metric, stratum }) => JSON.stringify([metric, stratum]),
      ),
    );
    return (group: GroupCounts, question: ScoreQuestion) => remembered(group)(question);
  };
  const fitting = (rowsOf: (group: GroupCounts, question: ScoreQuestion) => ScoredRows): FitOf =>
    perGroup((group, question) => {
      const { metric } = question;
      const rows = rowsOf(group, question);
      const scale = { limits: rangeOfMetric(metric, table, counts), isLowYes: spec.scoreDirection === "low" };
      const isSample = rows.unchecked.length > 0 || rows.design.some(({ checked }) => checked);
      const fit = scoreFit(metric, rows, outcomeReader(table, group, rowsAsked(question)), scale);
      return fit ?? (isSample ? NEEDS_CHECKED : METRICS[metric].undefinedWhen);
    });
  const fitOf = fitting((group, question) => scoredRows(table, group, question));
  const naiveFitOf = fitting((group, question) => {
    const { cells } = candidatesFor(table, [group], rowsAsked(question));
    return { design: [{ cells: naiveCounts({ ...group, cells }).cells }], unchecked: [] };
  });

  function gapBy(read: FitOf, pair: GroupPair, question: ScoreQuestion): Gap {
    const [own, other] = [read(pair[0], question), read(pair[1], question)];
    const lacking = (reason: string, { name }: GroupCounts) =>
      undefinedGap(reason === NEEDS_CHECKED ? reason : `${reason} (${nameOf(name)})`);
    if (typeof own === "string") return lacking(own, pair[0]);
    if (typeof other === "string") return lacking(other, pair[1]);
    const accounts = accountsOf(own, other, question.alpha, inferred && read === fitOf);
    const isPoint = [accounts[0].own, accounts[0].other].every(({ least, greatest }) => least === greatest);
    return {
      ...correctedGap(accounts, question.metric),
      influence: () =>
        isPoint
          ? combinedInfluence([
              [1, own.influence],
              [-1, other.influence],
            ])
          : null,
    };
  }

  /** The weight that the group's blanks are set against. For AUC it gives them their share of the pairs. */
  function denominator(group: GroupCounts, question: ScoreQuestion): number {
    const fit = fitOf(group, question);
    if (typeof fit === "string") return fit === NEEDS_CHECKED ? weightIn(group.cells) : 0;
    const holders = inferred ? [...table.groups, table.ungrouped] : [group];
    const blanks = sum(holders, (holder) => weightIn(holder.blanks ?? [])) || fit.size * 1e-6;
    return blanks / shareOfUnknown(question.metric, fit, blanks) - blanks;
  }

  function pooledBy(read: FitOf, [group, reference]: GroupPair, question: ScoreQuestion) {
    const strata = counts.strata.map((stratum) => {
      const inner = { ...question, stratum };
      const size = sum(table.groups, (each) => denominator(each, inner));
      const [own, other] = [read(group, inner), read(reference, inner)];
      const isShared = typeof own !== "string" && typeof other !== "string";
      const spans = isShared ? widestPair(accountsOf(own, other, question.alpha, inferred)) : null;
      return { size: { low: size, high: size }, spans };
    });
    return pooledGap(strata, question, false).gap;
  }

  /** What is said of the proxy comes from the base rates, which rest on the same checked rows. */
  function answered<G extends Gap>(
    kind: "gap" | "pooled",
    pair: GroupPair,
    question: Question,
    by: (read: FitOf) => G,
  ) {
    const found: FoundGap<G> = { gap: by(fitOf) };
    const { proxy, notes = [] } =
      table.proxies.length > 0 ? known[kind](...pair, { ...question, metric: "baseRate" }) : {};
    if (!proxy) return found.gap;
    const hasGuesses = table.proxies.every(({ kind }) => kind !== "none");
    return proxyAnswer(
      found,
      { basis: proxy.basis, contradicted: proxy.contradicted, notes },
      {
        naiveGap: hasGuesses ? by(naiveFitOf) : undefinedGap(NO_PROXY),
        tolerance: toleranceOf(spec, question.metric),
        detail: { checkedRows: proxy.checkedRows },
      },
    );
  }

  return {
    metric(group, question) {
      if (!isOwn(question)) return known.metric(group, question);
      const fit = fitOf(group, question);
      if (typeof fit === "string") return { estimate: undefinedBecause(fit) };
      const { byRows, clustered } = fit.at(question.alpha);
      return { estimate: correctedEstimate(farther(byRows, ...Object.values<Span>(clustered ?? {}))) };
    },
    gap: (group, reference, question) =>
      isOwn(question)
        ? answered("gap", [group, reference], question, (read) => gapBy(read, [group, reference], question))
        : known.gap(group, reference, question),
    pooled: (group, reference, question) =>
      isOwn(question)
        ? answered("pooled", [group, reference], question, (read) =>
            pooledBy(read, [group, reference], question),
          )
        : known.pooled(group, reference, question),
    denominator(group, question) {
      if (!isOwn(question)) return known.denominator(group, question);
      const weight = denominator(group, question);
      return { low: weight, high: weight };
    },
  };
}
