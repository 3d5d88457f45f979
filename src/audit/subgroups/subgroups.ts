// The whole search for subgroups, as a pure function of the counts.

import version from "generated:version";
import { buildCounts, type Gathered } from "../../counts/assemble/build.js";
import { type Control, pacedMap } from "../../counts/query/control.js";
import { estimated } from "../../fairness/estimate.js";
import { RATES } from "../../fairness/metrics.js";
import { combine, judge, toleranceOf, type Verdict } from "../../fairness/verdict.js";
import {
  SUBGROUP_OPTIONS,
  type SubgroupOptions,
  type SubgroupSettings,
} from "../../spec/commands/subgroups.js";
import { columnOf } from "../../spec/condition.js";
import type { Notice } from "../../spec/notice.js";
import { pick } from "../../spec/option.js";
import { counted, listOf } from "../../spec/phrases.js";
import type { Point } from "../../stats/interval.js";
import { SUBGROUP_LOST } from "../blanks/notices.js";
import { resultNotices } from "../result-notices.js";
import { toSettleSubgroups } from "../settle/subgroups.js";
import { clusterSummary } from "../summaries.js";
import { doubting, reversedCut } from "../verdict/reversed-score.js";
import { unseenReason } from "../verdict/unfounded.js";
import { areNeighbours, type Conjunction } from "./candidates.js";
import { detectableGaps } from "./detectable.js";
import { conditionOf, type Factor, mostlyUnsearched } from "./factors.js";
import type { RateSums } from "./rate-table.js";
import type { SearchedRate, Subgroup, SubgroupResult, SubgroupSide } from "./result.js";
import { type Finding, findSubgroups, verdictOn } from "./search.js";
import { type Searches, scopeOf, searchesOf } from "./searches.js";
import { denominatorIn, strictGap } from "./strict-gap.js";

/** `written` still has the score, where `settings` has the decision at its threshold. */
export async function searchSubgroups(
  gathered: Gathered,
  settings: SubgroupSettings,
  control?: Control,
  written = settings,
): Promise<SubgroupResult> {
  // A count file brings its own options, which may be any of an audit's.
  const spec = pick(settings, ["input", ...(Object.keys(SUBGROUP_OPTIONS) as (keyof SubgroupOptions)[])]);
  const scope = scopeOf(gathered, spec);
  const counts = buildCounts(gathered);
  const { factors, metrics, searches, searched, minGroup, alpha } = await searchesOf(
    gathered,
    counts,
    spec,
    pacedMap(control),
    scope,
  );
  const isJudging = [spec.criterion, spec.metric, spec.tolerance, spec.minRatio].some(
    (stated) => stated !== undefined,
  );
  const { score = spec.score, scoreDirection = spec.scoreDirection } = written;
  const cuts = counts.tables.filter(({ model }) => score && columnOf(model, [score]));
  const reversed = reversedCut(cuts, { ...spec, score, scoreDirection });
  const reason = unseenReason(doubting(counts, reversed, scoreDirection), { ...spec, minGroup });
  const guarded = (verdict: Verdict) => (reason && verdict === "within" ? "undefined" : verdict);

  const listed: { subgroup: Subgroup; sureSize: number; widening?: number }[] = [];
  const verdicts: Verdict[] = [];
  let [truncated, stopped] = [false, false];
  for (const search of searches) {
    const found = await findSubgroups(search);
    truncated ||= found.truncated;
    const own = isJudging && search.judged ? await verdictOn(search, found.findings) : null;
    const worst = search.atWorst &&
      (own === "within" || found.findings.length > 0) && { ...search, ...(await search.atWorst()) };
    const isStopped = own === "within" && worst && (await verdictOn(worst, [])) !== "within";
    if (own) verdicts.push(isStopped ? "inconclusive" : own);
    stopped ||= isStopped === true;
    const verdictOf = ({ gap, sides: { candidate } }: Finding): Verdict => {
      const verdict = guarded(judge(gap, search.tolerance));
      if (verdict !== "within" || !worst) return verdict;
      const sides = worst.all.filter((each) => each.candidate === candidate);
      const holds = sides.every(
        (each) =>
          judge(strictGap(each, worst.table.cells, worst.table, alpha), search.tolerance) === "within",
      );
      return holds ? verdict : "inconclusive";
    };
    for (const [first, ...neighbours] of byNeighbourhood(found.findings, factors)) {
      const subgroup = { ...described(first, neighbours, search.rate, factors), verdict: verdictOf(first) };
      listed.push({ subgroup, sureSize: first.sureSize, widening: first.gap.widening });
    }
  }
  const verdict = isJudging ? guarded(combine(verdicts)) : null;
  return {
    schemaVersion: 1,
    version,
    verdict,
    reason: verdict === "undefined" ? (reason ?? null) : null,
    toSettle:
      verdict === "inconclusive" ? toSettleSubgroups(searches, factors, { counts, spec, stopped }) : null,
    ...resultNotices(counts, spec, {
      stopped: stopped ? {} : undefined,
      caveats: [
        ...reversed,
        ...lostSubgroups(searches, factors),
        ...factors.flatMap((factor) => mostlyUnsearched(factor, minGroup)),
      ],
      warnings: factors.flatMap(({ warnings }) => warnings),
    }),
    tolerance: toleranceOf(spec),
    subgroups: listed.sort(worstFirst).map(({ subgroup }) => subgroup),
    truncated,
    searched,
    metrics,
    confidence: 1 - alpha,
    minGroup,
    attributes: factors.map(({ column, levels, ordered }) => ({
      column,
      values: levels.map(({ name }) => name),
      ordered,
    })),
    detectable: searches.flatMap(({ table, rate }) =>
      detectableGaps(table, minGroup, alpha).map((entry) => ({ ...rate, ...entry })),
    ),
    rows: counts.rows,
    values: counts.values,
    cutoffs: counts.cutoffs,
    clusters: clusterSummary(counts, listed),
    spec,
    inputs: counts.inputs,
  };
}

/** Names the largest subgroup that has rows, and none with a decision. */
function lostSubgroups(searches: Searches["searches"], factors: readonly Factor[]): Notice[] {
  const [lost] = searches
    .filter(({ rate }) => rate.metric === "selectionRate" || rate.metric === "accuracy")
    .flatMap(({ all }) => all.filter(({ own }) => denominatorIn(own) === 0))
    .sort((one, other) => other.own.rows - one.own.rows);
  if (!lost) return [];
  const where = listOf(conditionsIn(lost.candidate, factors).map(({ text }) => text));
  const message = `Nothing is known of the ${counted(lost.own.rows, "row")} in which ${where}: each lacks a value that the search needs.`;
  return [{ code: SUBGROUP_LOST, message }];
}

const conditionsIn = ({ runs }: Conjunction, factors: readonly Factor[]) =>
  runs.flatMap(({ place, from, to }) => (factors[place] ? [conditionOf(factors[place], from, to)] : []));

const worstFirst = (one: { sureSize: number }, other: { sureSize: number }) => other.sureSize - one.sureSize;

/** A gap seldom stops at a band's edge. So each finding is followed by the lesser ones that only continue it. */
function byNeighbourhood(
  findings: readonly Finding[],
  factors: readonly Factor[],
): [Finding, ...Finding[]][] {
  const neighbourhoods: [Finding, ...Finding[]][] = [];
  for (const finding of findings.toSorted(worstFirst)) {
    const { candidate, difference } = finding.sides;
    const continues = ({ sides }: Finding) =>
      sides.difference * difference > 0 && areNeighbours(sides.candidate, candidate, factors);
    const home = neighbourhoods.find((members) => members.some(continues));
    if (home) home.push(finding);
    else neighbourhoods.push([finding]);
  }
  return neighbourhoods;
}

function described(
  { sides, gap }: Finding,
  neighbours: readonly Finding[],
  rate: SearchedRate,
  factors: readonly Factor[],
): Omit<Subgroup, "verdict"> {
  const sideOf = ({ rows, yes, no }: RateSums, share: Point): SubgroupSide => ({
    size: rows,
    among: yes.rows + no.rows,
    rate: estimated(share),
  });
  return {
    conditions: conditionsIn(sides.candidate, factors),
    ...rate,
    ...sideOf(sides.own, gap.own),
    others: sideOf(sides.others, gap.others),
    difference: gap.difference,
    ratio: gap.ratio,
    excess: "weights" in RATES[rate.metric] ? null : sides.difference * denominatorIn(sides.own),
    neighbours: neighbours.map((neighbour) => conditionsIn(neighbour.sides.candidate, factors)),
  };
}
