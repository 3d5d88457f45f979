// Tests what the user stated about an inferred group against the rows, and against the checked rows.

import { sum } from "../../../collections/sum.js";
import type { Cell, CheckedCell } from "../../../counts/table.js";
import { totalOf } from "../../../counts/tally.js";
import type { Spec } from "../../../spec/commands/audit.js";
import { msg, type Wording } from "../../../spec/message.js";
import { listOf, quote } from "../../../spec/phrases.js";
import type { Interval } from "../../../stats/interval.js";
import { rowsFor } from "../../corrected/parts.js";
import { type Answer, rowsOf, sampledBy } from "../../corrected/post-stratify.js";
import { warningNote } from "../../notes.js";
import { massOf } from "../../partition.js";
import { type Contradictions, clash, contradictedByChecks } from "../../quality/contradictions.js";
import { measuredFigures, measuredShare } from "../../quality/knowledge.js";
import { limitsOf, type QualityRanges, widened, widenedShare } from "../../quality/quality.js";
import { meanProbability } from "./calibrated.js";
import { type Guess, guessesIn, movedParts, qualityOf, shortfallOf, weightOf } from "./guesses.js";
import { guessOf, type JointRows, probabilityBandsOf, trueGroupOf } from "./rows.js";
import type { StatedFigures } from "./stated-figures.js";

/** A figure with two decimals may be this far from the one that was measured. */
const ROUNDING = 0.005;

/** Probabilities are tested over all rows, and in this many equal ranges. */
const RANGES = 5;

type Finding = readonly [key: string, message: Wording];

/** Every group's bounds rest on every statement, so one that is contradicted is void for the whole table. */
export function contradictionsIn(rows: JointRows, stated: StatedFigures, spec: Spec): Contradictions {
  const alpha = 1 - spec.confidence;
  const hasFigures = stated.byGroup.size > 0 || stated.overall !== null;
  const sample = hasFigures || spec.calibrated ? sampleIn(rows) : null;
  const findings = [
    ...(hasFigures ? misfits(rows, stated, alpha) : []),
    ...(sample ? wrongFigures(sample, stated, alpha) : []),
    ...(sample && spec.calibrated ? wrongProbabilities(sample, rows, alpha) : []),
  ];
  return {
    contradicted: [...new Set(findings.map(([key]) => key))],
    notes: findings.map(([, message]) => warningNote("contradicted", message)),
  };
}

function loosened(figures: QualityRanges, alpha: number): QualityRanges {
  const { precision, recall, missed } = widened(figures, alpha);
  const around = ({ low, high }: Interval) => ({ low: low - ROUNDING, high: high + ROUNDING });
  return { precision: around(precision), recall: around(recall), missed };
}

/** Figures that no assignment of these rows to groups could have, even allowing for chance and rounding. */
function misfits(rows: JointRows, stated: StatedFigures, alpha: number): Finding[] {
  const byGroup = new Map([...stated.byGroup].map(([name, figures]) => [name, loosened(figures, alpha)]));
  const loose = { ...stated, byGroup, overall: stated.overall && loosened(stated.overall, alpha) };
  const names = [...new Set(rows.table.groups.map(({ name }) => name[0] ?? ""))];
  const guessesOf = (name: string) => guessesIn(rows.merged(), byGroup, name, { of: () => 1, all: [1] });
  const guesses = guessesOf(names[0] ?? "");
  const shortfall = shortfallOf(guesses);
  const chance = Math.hypot(
    ...movedParts(guesses, alpha).map(({ states }) =>
      Math.max(...states.map((state) => Math.abs(shortfallOf(state) - shortfall))),
    ),
  );
  if (shortfall > chance) {
    const message =
      "The rows contradict the stated precision and recall: the recalls imply more missed rows than the precisions leave wrongly guessed. If the figures are rough, give ranges, such as 0.8..0.9.";
    return [["recall", message]];
  }
  const fits = (state: readonly Guess[]) =>
    limitsOf(qualityOf(state, loose), sum(state.slice(0, 1), weightOf), sum(state.slice(1), weightOf));
  const canFit = (state: readonly Guess[]) =>
    fits(state) || movedParts(state, alpha / names.length).some(({ states }) => states.some(fits));
  if (!stated.overall || names.map(guessesOf).every(canFit)) return [];
  const key = stated.spread === null ? "overallRecall" : "qualitySpread";
  return [[key, "The stated figures over all groups cannot hold together with the others, on these rows."]];
}

interface Sample {
  readonly cells: readonly Cell[];
  readonly checked: readonly CheckedCell[];
  /** Rows with the same key had the same chance of being checked. */
  readonly keyOf: (cell: Cell) => unknown;
}

function sampleIn({ table }: JointRows): Sample | null {
  const { cells, checked } = rowsFor(table, null);
  const answered = checked.filter((cell) => trueGroupOf(cell) !== null);
  const complete = answered.filter((cell) => cell.complete);
  if (answered.length === 0) return null;
  return 2 * rowsOf(complete) >= rowsOf(answered)
    ? { cells, checked: complete, keyOf: sampledBy }
    : { cells, checked: answered.filter((cell) => !cell.complete), keyOf: guessOf };
}

function wrongFigures({ cells, checked, keyOf }: Sample, stated: StatedFigures, alpha: number): Finding[] {
  const level = alpha / (stated.byGroup.size + 1);
  const total = massOf(cells).weight;
  const findings = [...stated.byGroup].flatMap(([name, figures]) => {
    const flagged = massOf(cells.filter((cell) => guessOf(cell) === name)).weight;
    const measured = measuredFigures(cells, checked, name, keyOf);
    return contradictedByChecks(figures, measured, { flagged, unflagged: total - flagged }, level).map(
      (key): Finding => [key, `The checked rows contradict the stated ${key} of ${quote(name)}.`],
    );
  });
  if (!stated.overall) return findings;
  const isRight: Answer = (cell) => trueGroupOf(cell) === guessOf(cell);
  const accuracy = measuredShare(
    cells.filter((cell) => guessOf(cell) !== ""),
    checked,
    isRight,
    keyOf,
  );
  return clash(widenedShare(accuracy, level), stated.overall.precision)
    ? [...findings, ["overallPrecision", "The checked rows contradict the stated precision over all groups."]]
    : findings;
}

function wrongProbabilities(
  { cells, checked, keyOf }: Sample,
  { table }: JointRows,
  alpha: number,
): Finding[] {
  const { groups = [], bands = 1 } = table.proxies.find(({ of }) => of === "group")?.probabilities ?? {};
  const level = alpha / (groups.length * (RANGES + 1));
  const hasProbabilities = (cell: Cell) => probabilityBandsOf(cell) !== undefined;
  // Checked rows may come with a guess alone. If no row is blank, they still speak for all rows together.
  const isEveryRow = cells.every(hasProbabilities);
  const wrong = groups.filter((name, place) => {
    const rangeOf = (cell: Cell) =>
      Math.floor(((probabilityBandsOf(cell)?.[place] ?? Number.NaN) * RANGES) / bands);
    const subsets = [
      (cell: Cell) => isEveryRow || hasProbabilities(cell),
      ...Array.from({ length: RANGES }, (_, range) => (cell: Cell) => rangeOf(cell) === range),
    ];
    return subsets.some((isIn) => {
      const inside = cells.filter(isIn);
      if (massOf(inside).weight === 0) return false;
      const found = measuredShare(inside, checked.filter(isIn), name, keyOf);
      return clash(widenedShare(found, level), widenedShare(meanProbability(totalOf(inside), place), level));
    });
  });
  if (wrong.length === 0) return [];
  const message = msg`The checked rows contradict --calibrated: the probabilities of ${listOf(wrong.map(quote), "and", 6)} are further from the true shares than chance allows.`;
  return [["calibrated", message]];
}
