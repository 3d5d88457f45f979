// What a reader should know of the scores, and of the rules chosen on them.
import { mergeCells } from "../../counts/cells.js";
import { addTallies, NO_ROWS } from "../../counts/tally.js";
import { clusteredArea } from "../../fairness/clustered-area.js";
import { msg } from "../../spec/message.js";
import type { Notice } from "../../spec/notice.js";
import { counted, listOf, nameOf, percent, quote, theGroups } from "../../spec/phrases.js";
import { type Goal, gainersAndLosers } from "./measure.js";
import type { Candidate } from "./recommend.js";
import type { ThresholdSettings } from "./result.js";
import type { ScoredGroup } from "./score-table.js";

/** The score bands from which the effect of clusters on the area is judged. */
const BANDS = 10;

/** The score ranks true cases behind the others, beyond chance. */
export function reversalOf(groups: readonly ScoredGroup[], score: string, spec: ThresholdSettings): Notice[] {
  const bins = Array.from({ length: groups[0]?.bins ?? 0 }, () => ({ positive: NO_ROWS, negative: NO_ROWS }));
  for (const { label, bin, tally } of groups.flatMap(({ cells }) => cells)) {
    const [sides, side] = [bins[bin], label ? "positive" : "negative"] as const;
    if (sides) sides[side] = addTallies(sides[side], tally);
  }
  const banded = mergeCells(
    groups.flatMap(({ cells }) =>
      cells.flatMap((cell) =>
        cell.bucket === undefined ? [] : [{ ...cell, band: Math.floor((BANDS * cell.bin) / bins.length) }],
      ),
    ),
    ({ label, band, bucket }) => `${label} ${band} ${bucket}`,
  );
  const area = clusteredArea(bins, banded, 1 - spec.confidence);
  if (!area || area.high >= 0.5) return [];
  const [taken, other] = spec.scoreDirection === "low" ? ["low", "high"] : ["high", "low"];
  const message = msg`The score ${quote(score)} seems reversed: a ${taken} score is taken to mean yes, but true cases tend to have ${other} ones (AUC ${area.value.toFixed(2)}). If a ${other} score means yes, say so: --score-direction ${other}. If not, check --label.`;
  return [{ code: "score-reversed", ...message }];
}

export function notJudged(groups: readonly ScoredGroup[], { minGroup = 0 }: ThresholdSettings): Notice[] {
  const small = groups.filter(({ judged }) => !judged).map(({ name }) => nameOf(name));
  if (small.length === 0) return [];
  const message = `Listed but not judged, with under ${counted(minGroup, "row")}: ${listOf(small, "and", 8)}. Such a group gets no threshold of its own, and is in no verdict.`;
  return [{ code: "not-judged", message }];
}

export function thresholdFindings(
  rules: Readonly<Record<"single" | "perGroup" | "blind", Candidate>>,
  { objective, constrained, limit }: Goal,
  holdout: number,
): Notice[] {
  const blind = rules.blind.measured;
  const answer = blind.groups[0]?.threshold === null ? "no" : "yes";
  const valueText = (value: number) => (objective.sign > 0 ? percent(value) : Number(value.toPrecision(3)));
  const about = ({ measured: rule, useful }: Candidate, what: string): (Notice | false)[] => {
    const { chosenOn } = rule;
    const losers = gainersAndLosers(rule.groups, constrained).losers.map(({ group }) => group);
    const nearest =
      limit.on === "ratio"
        ? `a ratio of ${chosenOn.ratio.toFixed(3)}`
        : `a gap of ${percent(chosenOn.gap).replace("%", " points")}`;
    const [theirs, own] = [valueText(blind.chosenOn.objective), valueText(chosenOn.objective)];
    const loses = objective.sign * (blind.chosenOn.objective - chosenOn.objective) > 0 && theirs !== own;
    return [
      !chosenOn.meetsTolerance && {
        code: "tolerance-not-met",
        message: `No ${what} meets the tolerance, short of giving everybody the same decision. The nearest is shown, which had ${nearest} on the rows used to choose it.`,
      },
      !useful && {
        code: "no-better-than-blind",
        message: loses
          ? `Saying ${answer} to everybody wins over the ${what}: ${theirs} against ${own}, on the rows used to choose it.`
          : `The ${what} does hardly better than giving everybody the same decision.`,
      },
      rule.levelsDown && {
        code: "levels-down",
        message: constrained.includes("selectionRate")
          ? `The ${what} only levels down: it selects fewer people in ${losers.length === rule.groups.length ? "every group" : `${theGroups(losers)}, and no more in any other`}.`
          : `The ${what} only levels down: the criterion's ${constrained.length > 1 ? "rates get" : "rate gets"} worse for ${theGroups(losers)}, and better for none.`,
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
