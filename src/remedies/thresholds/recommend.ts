// Which rule to recommend. One replaces another only where the measured rows show that it does better.
import { RATES } from "../../fairness/metrics.js";
import { improvesObjective, narrowsGap } from "./improvement.js";
import type { Goal } from "./measure.js";
import type { ChosenRule, Recommendation, RuleName } from "./result.js";
import type { ScoredGroup } from "./score-table.js";

export interface Candidate {
  readonly name: RuleName;
  readonly cuts: readonly number[];
  readonly measured: ChosenRule;
  /** On the rows chosen on, it does clearly better than giving everybody the same decision. */
  readonly useful: boolean;
}

export interface Contest {
  /** The cut in use today, or else the best single threshold. */
  readonly incumbent: Candidate;
  readonly single: Candidate;
  readonly perGroup: Candidate;
  /** The same decision for all, where it beat every single threshold on the rows chosen on. */
  readonly blind: Candidate | null;
  readonly measuredOn: readonly ScoredGroup[];
  /** The rows chosen on, unless they are the rows measured on. */
  readonly chosenOn: readonly ScoredGroup[] | null;
}

const mayMeetTolerance = ({ measured }: Candidate) =>
  measured.chosenOn.meetsTolerance && measured.joint.verdict !== "exceeds";

export function recommend(contest: Contest, goal: Goal, alpha: number): Recommendation {
  const { incumbent, single, perGroup, blind, measuredOn, chosenOn } = contest;
  const limited = goal.constrained.length > 0;
  const rivals = (limited ? [single, perGroup] : [single]).filter(
    ({ cuts, useful }) => useful && `${cuts}` !== `${incumbent.cuts}`,
  );
  // Every rival has one test, and they share alpha.
  const level = alpha / (new Set(rivals.map(({ cuts }) => `${cuts}`)).size + (blind ? 1 : 0) || 1);
  const against = ({ cuts }: Candidate, old = incumbent) => ({ before: old.cuts, after: cuts });
  const isBetter = (rival: Candidate, old = incumbent) =>
    improvesObjective(measuredOn, against(rival, old), goal.objective, level);

  function amongThresholds(): { winner: Candidate; reason: Recommendation["reason"] } {
    if (limited && !mayMeetTolerance(incumbent)) {
      const gap = { rates: goal.constrained.map((rate) => RATES[rate]), on: goal.limit.on };
      const helpful = rivals.filter((rival) => narrowsGap(measuredOn, chosenOn, against(rival), gap, level));
      const winner = helpful.find(mayMeetTolerance) ?? helpful.at(-1);
      return winner ? { winner, reason: "narrows-gap" } : { winner: incumbent, reason: "none-shown-to-help" };
    }
    if (incumbent.name === "baseline") return { winner: incumbent, reason: "best-single" };
    const winner = rivals.find(
      (rival) => (!limited || rival.measured.joint.verdict === "within") && isBetter(rival),
    );
    return winner
      ? { winner, reason: "better-objective" }
      : { winner: incumbent, reason: "none-shown-to-help" };
  }

  const { winner, reason } = amongThresholds();
  if (blind && isBetter(blind, winner)) return { rule: "blind", reason: "blind-wins" };
  return { rule: reason === "none-shown-to-help" ? null : winner.name, reason };
}
