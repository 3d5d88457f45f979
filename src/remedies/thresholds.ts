// Chooses thresholds on one part of the rows, and says what they do on the rest.
import { CRITERIA } from "../fairness/criteria.js";
import { undefinedBecause } from "../fairness/estimate.js";
import { largestGap, MOST_PAIRED, worseOf } from "../fairness/largest-gap.js";
import { type Confusion, RATES, rateOf } from "../fairness/metrics.js";
import { judge, toleranceOf } from "../fairness/verdict.js";
import { InputError } from "../spec/input-error.js";
import type { Notice } from "../spec/notice.js";
import { listOf, nameOf, percent } from "../spec/phrases.js";
import { sum } from "../stats/sum.js";
import { bestOrNearest, type Choice, choosers } from "./choose.js";
import { estimateRate, objectiveAt, objectiveOf } from "./objective.js";
import { RULE_FORMAT, type ThresholdRule } from "./rule.js";
import { addConfusions, confusionsOf, type ScoredGroup, splitRows } from "./score-table.js";
import {
  type ChosenRule,
  COMPARED_RATES,
  type ComparedRate,
  type ThresholdResult,
  type ThresholdSettings,
} from "./threshold-result.js";
import { isWithin } from "./threshold-search.js";

export interface Scores extends Pick<ThresholdRule, "score" | "attribute"> {
  /** The least score of each bin. */
  readonly thresholds: readonly number[];
  readonly groups: readonly ScoredGroup[];
}

type Chosen = Pick<
  ThresholdResult,
  "objective" | "tolerance" | "split" | "baseline" | "single" | "perGroup" | "saved" | "frontier" | "findings"
>;

const FRONTIER = [0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5, 1];
/** A change in a rate that counts as being better or worse off. */
const NOTICEABLE = 0.005;
/** A useful rule keeps this share of what the best threshold gains over giving everybody the same decision. */
const USEFUL = 1 / 3;
const NOBODY: Confusion = { tp: 0, fp: 0, fn: 0, tn: 0 };

const byRate = <T>(of: (name: ComparedRate) => T) =>
  Object.fromEntries(COMPARED_RATES.map((name) => [name, of(name)])) as Record<ComparedRate, T>;
const rowsIn = (groups: readonly ScoredGroup[]) =>
  sum(groups, ({ positives, negatives }) => sum([...positives, ...negatives], Number));

export function chooseThresholds(
  { groups, thresholds, score, attribute }: Scores,
  spec: ThresholdSettings,
): Chosen {
  const objective = objectiveOf(spec);
  const constrained = COMPARED_RATES.filter((name) =>
    spec.criterion?.some((criterion) => CRITERIA[criterion].metrics.includes(name)),
  );
  const limit = toleranceOf(spec);
  const alpha = 1 - spec.confidence;
  const { choosing, keptBack } = splitRows(groups, spec.holdout, spec.seed);
  const absent = choosing.find((group) => rowsIn([group]) === 0);
  if (absent)
    throw new InputError(
      `The group "${nameOf(absent.name)}" has too few rows to choose a threshold on. Leave it out with --where, or lower --holdout.`,
    );
  const measuredOn = (spec.holdout > 0 ? keptBack : groups).map(confusionsOf);
  const choose = choosers(
    choosing,
    objective,
    constrained.map((name) => RATES[name]),
  );
  const [free, single, perGroup] = [
    choose.single(1),
    bestOrNearest(choose.single, limit.high),
    bestOrNearest(choose.perGroup, limit.high),
  ];
  if (!free || !single || !perGroup)
    throw new InputError(
      `Column "${score}" holds only one score in the rows chosen on, so there is no threshold to choose.`,
    );
  const confusionsAt = ({ cuts }: Choice) =>
    measuredOn.map((list, index) => list[cuts[index] ?? 0] ?? NOBODY);

  function gapOf(confusions: readonly Confusion[]) {
    const paired = groups.length <= MOST_PAIRED;
    const level =
      alpha / constrained.length / (paired ? (groups.length * (groups.length - 1)) / 2 : groups.length);
    const spread = constrained
      .map((rate) =>
        largestGap(
          groups.map(({ name }, index) => ({
            name,
            estimate: estimateRate(RATES[rate], confusions[index] ?? NOBODY, level),
          })),
          paired,
        ),
      )
      .reduce(worseOf);
    const verdict = judge(spread, limit);
    if (spread.leftOut.length === 0 || verdict === "exceeds") return { gap: spread.difference, verdict };
    return {
      gap: undefinedBecause(`the rate is undefined in ${listOf(spread.leftOut.map(nameOf))}`),
      verdict: "undefined" as const,
    };
  }

  const before = confusionsAt(free);
  function measured(choice: Choice, kind: ThresholdRule["kind"]): ChosenRule {
    const confusions = confusionsAt(choice);
    const entries = groups.map(({ name }, index) => {
      const [confusion = NOBODY, earlier = NOBODY] = [confusions[index], before[index]];
      const change = byRate((rate) => {
        const [now, then] = [rateOf(RATES[rate], confusion), rateOf(RATES[rate], earlier)];
        return now === null || then === null ? null : now - then;
      });
      return {
        group: name,
        threshold: thresholds[choice.cuts[index] ?? 0] ?? null,
        confusion,
        metrics: byRate((rate) => estimateRate(RATES[rate], confusion, alpha)),
        change: { selected: confusion.tp + confusion.fp - earlier.tp - earlier.fp, ...change },
      };
    });
    const benefits = entries.flatMap(({ change }) =>
      constrained.map((rate) => (change[rate] ?? 0) * (rate === "falsePositiveRate" ? -1 : 1)),
    );
    return {
      rule: {
        format: RULE_FORMAT,
        formatVersion: 1,
        kind,
        score,
        attribute,
        thresholds: entries.map(({ group, threshold }) => ({ group, threshold })),
      },
      chosenOn: {
        objective: choice.objective,
        gap: choice.gap,
        meetsTolerance: isWithin(choice.gap, limit.high),
      },
      objective: objective.estimate(addConfusions(confusions), alpha),
      ...(constrained.length > 0 ? gapOf(confusions) : { gap: null, verdict: null }),
      levelsDown:
        benefits.some((benefit) => benefit < -NOTICEABLE) &&
        !benefits.some((benefit) => benefit > NOTICEABLE),
      groups: entries,
    };
  }

  const rules = { single: measured(single, "single"), perGroup: measured(perGroup, "per-group") };
  const ends = [0, -1].map((cut) =>
    objectiveAt(objective, addConfusions(choosing.flatMap((group) => confusionsOf(group).at(cut) ?? []))),
  );
  const blind = objective.sign * Math.max(...ends.map((value) => objective.sign * value));
  const gainOf = (value: number) => objective.sign * (value - blind);
  const isUseful = ({ chosenOn }: ChosenRule) =>
    gainOf(chosenOn.objective) > Math.max(0.01 * Math.abs(blind), USEFUL * gainOf(free.objective));
  const steps = [
    ...new Set([...FRONTIER.filter((_, index) => (FRONTIER[index - 1] ?? 0) < free.gap), limit.high]),
  ].sort((one, other) => one - other);
  const singleWillDo =
    rules.single.chosenOn.meetsTolerance && (isUseful(rules.single) || !isUseful(rules.perGroup));
  return {
    objective: objective.title,
    tolerance: constrained.length > 0 ? limit.high : null,
    split: { choosing: rowsIn(choosing), keptBack: rowsIn(keptBack) },
    baseline: measured(free, "single"),
    ...rules,
    saved: spec.rule ?? (singleWillDo ? "single" : "per-group"),
    frontier: (constrained.length > 0 ? steps : []).map((tolerance) => ({
      tolerance,
      single: choose.single(tolerance)?.objective ?? null,
      perGroup: choose.perGroup(tolerance)?.objective ?? null,
    })),
    findings: findingsOf(rules, isUseful, spec.holdout),
  };
}

function findingsOf(
  rules: Pick<Chosen, "single" | "perGroup">,
  isUseful: (rule: ChosenRule) => boolean,
  holdout: number,
): Notice[] {
  const about = (rule: ChosenRule, what: string): (Notice | false)[] => {
    const losers = rule.groups
      .filter(({ change }) => change.selected !== 0)
      .map(({ group }) => nameOf(group));
    return [
      !rule.chosenOn.meetsTolerance && {
        code: "tolerance-not-met",
        message: `No ${what} meets the tolerance, short of giving everybody the same decision. The nearest is shown, with a gap of ${percent(rule.chosenOn.gap).replace("%", " points")}.`,
      },
      !isUseful(rule) && {
        code: "no-better-than-blind",
        message: `The ${what} does hardly better than giving everybody the same decision.`,
      },
      rule.levelsDown && {
        code: "levels-down",
        message: `The ${what} narrows the gap only by making ${listOf(losers, "and", 5)} worse off on that rate; no group gains. (This takes a rightful yes as a benefit.)`,
      },
    ];
  };
  return [
    ...about(rules.single, "single threshold"),
    ...about(rules.perGroup, "set of per-group thresholds"),
    holdout === 0 && {
      code: "no-holdout",
      message: "No rows were kept back, so the results and their intervals flatter the rules.",
    },
    {
      code: "may-be-unlawful",
      message:
        "Different thresholds for different groups are unlawful in some settings, such as employment tests in the United States. Take legal advice first.",
    },
  ].filter((notice) => notice !== false);
}
