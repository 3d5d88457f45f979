// The comparison of a baseline with its challengers, as a pure function of their counts.

import version from "generated:version";
import { memo } from "../../collections/memo.js";
import { type Control, type PacedMap, pacedMap } from "../../counts/query/control.js";
import type { Counts } from "../../counts/table.js";
import { CRITERIA } from "../../fairness/criteria.js";
import { intervalOf } from "../../fairness/estimate.js";
import { METRICS, type MetricName } from "../../fairness/metrics.js";
import { judgedMetrics, lacksTolerance, toleranceOf } from "../../fairness/verdict.js";
import { everyGroupIn, foldedTable } from "../../proxy/clusters/folds.js";
import type { Spec } from "../../spec/commands/audit.js";
import type { PairedSettings } from "../../spec/commands/compare.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import type { Notice } from "../../spec/notice.js";
import { counted, listOfNames, nameOf, quote } from "../../spec/phrases.js";
import { availableCriteria, checkMetrics } from "../criteria.js";
import { leadMetrics } from "../main-gaps.js";
import { resultNotices } from "../result-notices.js";
import { toSettleComparison } from "../settle/compare.js";
import { isJudged } from "../subject.js";
import { clusterSummary, proxyQuality } from "../summaries.js";
import { doubting, reversedCut } from "../verdict/reversed-score.js";
import { type JudgedGap, overallVerdict } from "../verdict/rule.js";
import { type EstimatedPair, gapChanges } from "./gap-changes.js";
import type { Lineup } from "./lineup.js";
import { levellingDown, ownChanges } from "./own-changes.js";
import { pairedEstimator } from "./paired-estimator.js";
import { canChange, modelPairs, overEveryone } from "./pairs.js";
import type { ModelPair } from "./parts.js";
import type { CompareResult, GapChange, GroupChange, OverallChange } from "./result.js";
import { type Match, standingsOf } from "./standings.js";

/** What is always given of a model as a whole: how right it is, and how much it gives. */
export const OVERALL_METRICS: readonly MetricName[] = [
  "accuracy",
  "meanAbsoluteError",
  "selectionRate",
  "meanPrediction",
];

/** Refuses a criterion or metric that no change of decisions can move. */
export function checkComparable({ criterion = [], metric = [] }: Pick<Spec, "criterion" | "metric">): void {
  const [unusable] = [
    ...criterion
      .filter((name) => !CRITERIA[name].metrics.every(canChange))
      .map((name) => msg`--criterion ${name}`),
    ...metric.filter((name) => !canChange(name)).map((name) => msg`--metric ${name}`),
  ];
  if (unusable) {
    throw new InputError(
      msg`${unusable} does not depend on a model's decisions, which are what compare sets side by side. Choose another, or audit each model.`,
    );
  }
}

export const withEstimator = (pair: ModelPair): EstimatedPair => ({
  ...pair,
  paired: pairedEstimator(pair),
  pairedAtWorst: pair.atWorst && pairedEstimator(pair.atWorst),
});

function groupCaveats(pairs: readonly ModelPair[], { minGroup = 0 }: Spec): Notice[] {
  const small = pairs.flatMap(({ after }) =>
    after.table.groups.flatMap((group) => {
      if (!isJudged(after, group, null)) return [nameOf(group.name)];
      const strata = after.counts.strata.filter((stratum) => !isJudged(after, group, stratum));
      return strata.map(({ name }) => `${nameOf(group.name)} in ${nameOf(name)}`);
    }),
  );
  const names = listOfNames([...new Set(small)], 8);
  return names
    ? [{ code: "not-judged", message: `Not judged, with under ${counted(minGroup, "row")}: ${names}.` }]
    : [];
}

/** Such a pair passes a gate, and is more often one model named twice than two. */
function sameModels({ pairs }: Match, named: string): Notice[] {
  const cells = pairs.flatMap(({ after }) => everyGroupIn(after.table).flatMap((group) => group.cells));
  const decided = cells.filter(
    ({ prediction, otherPrediction }) => prediction != null && otherPrediction != null,
  );
  if (decided.length === 0 || decided.some((cell) => cell.prediction !== cell.otherPrediction)) return [];
  return [
    {
      code: "same-models",
      message: `${named} agree wherever both gave a decision. Check that they are the two that you meant.`,
    },
  ];
}

/** A gap that is defined, and that no other reason holds back, has no gate only for this one. */
const CONTRADICTED = "the checked rows contradict what was stated of the proxy";

function asJudged({ attribute, gate, metric, ratio, sizeChange }: GapChange): JudgedGap {
  const size = ratio?.sizeChange ?? sizeChange;
  const reason =
    size.kind === "undefined"
      ? `${METRICS[metric].title.toLowerCase()} is undefined: ${size.reason}`
      : undefined;
  return { attribute, verdict: gate, reason };
}

/** How many times as wide the interval of each judged change is as it would be for independent rows. */
async function widenings(
  [counts, ...others]: readonly [Counts, ...Counts[]],
  spec: Spec,
  judged: readonly GapChange[],
  map: PacedMap,
): Promise<{ widening: number }[]> {
  if (!counts.clusters) return [];
  const pairs = [counts, ...others].flatMap((each) => {
    const tables = each.tables.map((table) => foldedTable(table).without(null));
    return modelPairs({ ...each, tables, clusters: undefined }, spec).map(withEstimator);
  });
  const metrics = judged.map(({ metric }) => metric);
  const { changes } = await gapChanges(pairs, counts, { asked: metrics, judged: metrics }, map);
  const widthOf = ({ change }: GapChange) => {
    const { low = 0, high = 0 } = intervalOf(change) ?? {};
    return high - low;
  };
  const byRows = changes.filter((change) => change.judged).map(widthOf);
  return judged
    .map((change, index) => ({ widening: widthOf(change) / (byRows[index] ?? 0) }))
    .filter(({ widening }) => widening > 0 && widening < Infinity);
}

/** `spec.quality` must be rows, not a path. */
export async function compareCounts(
  { models, countsOf }: Lineup,
  spec: Spec & Partial<Pick<PairedSettings, "scores" | "scoreEnd">>,
  control?: Control,
): Promise<Omit<CompareResult, "spec">> {
  const [baseline = "", model = "", ...others] = models;
  const challengers = [model, ...others];
  const counts = countsOf(baseline, model);
  const allCounts = [counts, ...others.map((other) => countsOf(baseline, other))] as const;
  const tables = allCounts.flatMap((each) => each.tables);
  checkComparable(spec);
  checkMetrics(counts, spec);
  availableCriteria(counts, spec.criterion ?? []);
  const map = pacedMap(control);
  const matches = memo(([before, after]: readonly [string, string]): Match => {
    const pairs = modelPairs(countsOf(before, after), spec).map(withEstimator);
    return { pairs, everyone: pairs.map((pair) => withEstimator(overEveryone(pair))) };
  }, JSON.stringify);
  const matchOf = (before: string, after: string) => matches([before, after]);
  const pairs = challengers.flatMap((each) => matchOf(baseline, each).pairs);
  const named = judgedMetrics(spec);
  const isGated = named.some((metric) => !lacksTolerance(spec, metric));
  const present = pairs.flatMap(({ after }) => after.metrics.map((metric) => ({ metric })));
  const judging =
    named.length > 0 ? named : leadMetrics({ comparisons: present, spec, proxies: counts.proxies });
  const asked = spec.metric ? [...named, ...spec.metric] : (Object.keys(METRICS) as MetricName[]);

  const found = await gapChanges(pairs, counts, { asked, judged: judging }, map);
  const { changes, decidingPairs } = found;
  const groups: GroupChange[] = [];
  const overall: OverallChange[] = [];
  const alpha = (1 - spec.confidence) / challengers.length;
  for (const pair of pairs)
    groups.push(
      ...(await ownChanges(pair, [...asked, ...OVERALL_METRICS], [null, ...counts.strata], alpha, map)),
    );
  for (const pair of challengers.flatMap((each) => matchOf(baseline, each).everyone)) {
    const together = await ownChanges(pair, OVERALL_METRICS, [null], alpha, map);
    overall.push(...together.map(({ group: _group, rowsChanged: _rows, ...rest }) => rest));
  }

  // A mean prediction can differ for good reason, where an error cannot.
  const ofErrors = judging.filter((metric) => metric !== "meanPrediction");
  const gapMetrics = named.length > 0 || ofErrors.length === 0 ? judging : ofErrors;
  const alike = challengers.flatMap((each) =>
    sameModels(
      matchOf(baseline, each),
      others.length > 0 ? `The baseline and ${quote(each)}` : "The two models",
    ),
  );
  const toReference = changes.filter((change) => change.judged);
  const judged = [...toReference, ...decidingPairs];
  const reversed = models.flatMap((name, place) => {
    const score = spec.scores?.[place];
    const own = tables.filter((table) => table.model === name);
    return score ? reversedCut(own, { ...spec, score, scoreDirection: spec.scoreEnd }) : [];
  });
  const doubted = doubting({ ...counts, tables }, reversed, spec.scoreEnd);
  const { verdict: gate, reason } = overallVerdict(judged.map(asJudged), tables, doubted, spec);
  const verdict =
    (["wider", "narrower"] as const).find((each) => judged.some((change) => change.verdict === each)) ??
    "inconclusive";
  const verdicts = { verdict, gate: isGated ? gate : null } as const;
  return {
    schemaVersion: 1,
    version,
    baseline,
    model,
    models: await standingsOf(models, matchOf, gapMetrics, spec, map),
    gapMetrics,
    ...verdicts,
    toSettle: toSettleComparison(
      { ...verdicts, changes, decidingPairs, groups },
      pairs.map(({ after }) => after),
    ),
    reason: isGated && gate === "undefined" ? (reason ?? CONTRADICTED) : null,
    ...resultNotices({ ...counts, tables }, spec, {
      stopped: judged.find(({ sizeChangeAtWorst }) => sizeChangeAtWorst),
      subjects: pairs.map(({ after }) => after),
      shown: judging,
      notes: [found.notes],
      caveats: [...reversed, ...alike, ...groupCaveats(pairs, spec)],
    }),
    tolerance: toleranceOf(spec),
    findings: levellingDown(changes, groups, spec),
    changes,
    decidingPairs,
    groups,
    overall,
    rows: counts.rows,
    values: counts.values,
    cutoffs: counts.cutoffs,
    proxies: counts.proxies,
    proxyQuality: await proxyQuality(counts, spec, map),
    raters: counts.raters,
    clusters: clusterSummary(counts, await widenings(allCounts, spec, toReference, map)),
    inputs: counts.inputs,
  };
}
