// Chooses thresholds on one part of the rows, and says what they do on the rest.

import { sum } from "../../collections/sum.js";
import { totalOf } from "../../counts/tally.js";
import { CRITERIA } from "../../fairness/criteria.js";
import { RATES } from "../../fairness/metrics.js";
import { toleranceOf } from "../../fairness/verdict.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import type { Notice } from "../../spec/notice.js";
import { nameOf } from "../../spec/phrases.js";
import { bestOrNearest, type Choice, choosers } from "./choose.js";
import { notJudged, reversalOf, thresholdFindings } from "./findings.js";
import { figuresOf, gainersAndLosers, groupsUnder } from "./measure.js";
import { objectiveOf } from "./objective.js";
import { type Candidate, recommend } from "./recommend.js";
import {
  COMPARED_RATES,
  type Recommendation,
  type RuleChoice,
  type RuleFigures,
  type RuleName,
  type ThresholdSettings,
} from "./result.js";
import { ALWAYS, type RuleBasis, ruleOf } from "./rule.js";
import { type ScoredGroup, splitRows } from "./score-table.js";
import { isWithin } from "./search.js";

export interface Scores extends RuleBasis {
  /** For each bin, the threshold that selects it and all after it. */
  readonly thresholds: readonly number[];
  /** The first bin that the cut in use today selects. */
  readonly currentCut: number | null;
  readonly groups: readonly ScoredGroup[];
  /** Faults in the data that allow no pass and no recommendation. */
  readonly doubts: readonly Notice[];
}

const FRONTIER = [0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5, 1];
/** A useful rule keeps this share of what the best threshold gains over giving everybody the same decision. */
const USEFUL = 1 / 3;

const rowsIn = (groups: readonly ScoredGroup[]) => sum(groups, ({ cells }) => totalOf(cells).rows);
const oneMinus = (share: number) => Number((1 - share).toPrecision(12));

export function chooseThresholds(scores: Scores, spec: ThresholdSettings): RuleChoice {
  const { groups, thresholds, currentCut, doubts } = scores;
  const [objective, limit, alpha] = [objectiveOf(spec), toleranceOf(spec), 1 - spec.confidence];
  const constrained = COMPARED_RATES.filter((name) =>
    spec.criterion?.some((criterion) => CRITERIA[criterion].metrics.includes(name)),
  );
  const [goal, limited] = [{ objective, constrained, limit }, constrained.length > 0];
  const allowed = limit.on === "ratio" ? oneMinus(limit.low) : limit.high;
  const { choosing, keptBack } = splitRows(groups, spec.holdout, spec.seed);
  const absent = choosing.find(({ judged, cells }) => judged && totalOf(cells).weight === 0);
  if (absent)
    throw new InputError(
      msg`The group "${nameOf(absent.name)}" has too few ${spec.cluster ? "clusters" : "rows"}${spec.weight ? " of any weight" : ""} to choose a threshold on. Set it aside with --min-group or --where, or lower --holdout.`,
    );
  const measuredOn = spec.holdout > 0 ? keptBack : groups;

  const rates = constrained.map((name) => RATES[name]);
  const choose = choosers(choosing, objective, { rates, on: limit.on }, currentCut);
  const [free, single, perGroup] = [
    choose.single(1),
    bestOrNearest(choose.single, allowed),
    bestOrNearest(choose.perGroup, allowed),
  ];
  if (!free || !single || !perGroup)
    throw new InputError(
      `Column "${scores.score}" holds only one score in the rows chosen on, so there is no threshold to choose.`,
    );
  const current = currentCut === null ? null : choose.shared(currentCut);
  const [everybody, nobody] = [choose.shared(0), choose.shared(thresholds.length)];
  const blind = objective.sign * (everybody.objective - nobody.objective) > 0 ? everybody : nobody;
  const gainOf = (choice: Choice) => objective.sign * (choice.objective - blind.objective);
  const blindLeads = gainOf(free) < -1e-12;
  const contenders = [free, single, perGroup, current, blindLeads ? blind : null];
  const jointAlpha = alpha / new Set(contenders.flatMap((choice) => (choice ? `${choice.cuts}` : []))).size;

  const figures = ({ cuts }: Choice, level: number): RuleFigures => {
    const found = figuresOf(measuredOn, cuts, goal, level);
    return doubts.length > 0 && found.verdict === "within" ? { ...found, verdict: "inconclusive" } : found;
  };
  const candidate = (name: RuleName, choice: Choice, fixed?: number | null): Candidate => {
    const { cuts } = choice;
    const rule = ruleOf(
      name === "blind" ? { ...scores, direction: "high" } : scores,
      name === "perGroup" ? "per-group" : "single",
      groups.map(({ name: group }, index) => ({
        group,
        threshold: fixed === undefined ? (thresholds[cuts[index] ?? 0] ?? null) : fixed,
      })),
    );
    const entries = groupsUnder(measuredOn, { rule, cuts }, (current ?? free).cuts, alpha);
    const { gainers, losers } = gainersAndLosers(entries, constrained);
    const measured = {
      rule,
      chosenOn: {
        objective: choice.objective,
        gap: choice.difference,
        ratio: choice.ratio,
        meetsTolerance: isWithin(choice.gap, allowed),
      },
      ...figures(choice, alpha),
      joint: figures(choice, jointAlpha),
      levelsDown: losers.length > 0 && gainers.length === 0,
      groups: entries,
    };
    const useful = gainOf(choice) > Math.max(0.01 * Math.abs(blind.objective), USEFUL * gainOf(free));
    return { name, cuts, measured, useful };
  };
  const rules = {
    baseline: candidate("baseline", free),
    single: candidate("single", single),
    perGroup: candidate("perGroup", perGroup),
    current: current && candidate("current", current, spec.threshold),
    blind: candidate("blind", blind, blind === everybody ? ALWAYS : null),
  };

  const incumbent = rules.current ?? rules.baseline;
  const reversal = reversalOf(groups, scores.score, spec);
  const contest = { ...rules, incumbent, blind: blindLeads ? rules.blind : null, measuredOn };
  const recommendation: Recommendation =
    reversal.length + doubts.length > 0
      ? { rule: null, reason: reversal.length > 0 ? "score-reversed" : "doubtful-data" }
      : recommend({ ...contest, chosenOn: spec.holdout > 0 ? choosing : null }, goal, alpha);
  const asked = spec.rule && (spec.rule === "single" ? "single" : "perGroup");
  const savedRule = asked ?? recommendation.rule ?? incumbent.name;
  const steps = new Set([...FRONTIER.filter((_, index) => (FRONTIER[index - 1] ?? 0) < free.gap), allowed]);
  return {
    objective: objective.title,
    tolerance: limited && limit.on === "difference" ? limit.high : null,
    minRatio: limit.on === "ratio" ? limit.low : null,
    split: { choosing: rowsIn(choosing), keptBack: rowsIn(keptBack) },
    baseline: rules.baseline.measured,
    single: rules.single.measured,
    perGroup: rules.perGroup.measured,
    current: rules.current?.measured ?? null,
    blind: rules.blind.measured,
    recommendation,
    saved: savedRule === "perGroup" ? "per-group" : "single",
    savedRule,
    frontier: (limited ? [...steps].sort((one, other) => one - other) : []).map((tolerance) => ({
      tolerance,
      minRatio: limit.on === "ratio" ? oneMinus(tolerance) : null,
      single: choose.single(tolerance)?.objective ?? null,
      perGroup: choose.perGroup(tolerance)?.objective ?? null,
    })),
    caveats: [...reversal, ...doubts, ...notJudged(groups, spec)],
    findings: thresholdFindings(rules, goal, spec.holdout),
  };
}
