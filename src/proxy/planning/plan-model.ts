// One table as a label plan sees it: a cell for each sampling stratum, and the correction that the audit will apply.

import { groupBy } from "../../collections/group-by.js";
import { memo } from "../../collections/memo.js";
import { readingOf } from "../../counts/cells.js";
import type { Cell, Counts, GroupCounts, Table } from "../../counts/table.js";
import { totalOf } from "../../counts/tally.js";
import type { Estimator, Question } from "../../fairness/estimator.js";
import type { Tolerance } from "../../fairness/verdict.js";
import type { Accounts } from "../../inference/contrast.js";
import type { Spec } from "../../spec/commands/audit.js";
import { flaggedMass, limitsIn } from "../bounds/bounds.js";
import { mapGroups } from "../clusters/folds.js";
import { correctionOf } from "../corrected/correction.js";
import { evidenceOf, type TableEvidence } from "../group-evidence.js";
import { byGuess } from "../naive.js";
import { hasInferredGroup, hasProxy, wholeGroup } from "../partition.js";
import { answersIn, type PossibleAnswer } from "./belief.js";

/** One comparison behind the criterion. */
export interface Target {
  readonly model: PlanModel;
  readonly groups: readonly [reference: GroupCounts, group: GroupCounts];
  /** At the level at which the gaps hold together, at the plain level, and at that of all pairs, if those count. */
  readonly question: Question;
  readonly alone: Question;
  readonly ofPairs: Question | null;
  /** Null where the metric has none, and so gets no verdict. */
  readonly tolerance: Tolerance | null;
}

/** A sampling stratum's rows, those of them already checked, and those that could still be. */
export interface StratumSize {
  readonly rows: number;
  readonly checked: number;
  readonly free: number;
}

/** One sampling stratum within one table. `cell` holds all its rows. */
export interface StratumView {
  readonly samplingStratum: number;
  readonly cell: Cell;
  readonly answers: readonly PossibleAnswer[];
}

/** Gives a group of the table as it would be with more rows checked. */
export type Future = (group: GroupCounts) => GroupCounts;

export interface PlanModel {
  readonly table: Table;
  readonly counts: Counts;
  /** The exact audit that takes every guess for the truth. */
  readonly naive: Estimator;
  /** The sampling strata of the rows that are filed under a group, or under `table.ungrouped`. */
  readonly viewsOf: (group: GroupCounts) => readonly StratumView[];
  /** What the audit would find for each target, in that future. */
  readonly contrastsIn: (future: Future) => (target: Pick<Target, "groups" | "question">) => Accounts | null;
}

/** A plan that an older release began leaves the rows that lack a guess in no sampling stratum. */
const NO_STRATUM = -1;

/** The table's cells must carry their `samplingStratum`. Rows that share an answer are worth less than one check each. */
export function planModel(
  table: Table,
  counts: Counts,
  spec: Spec,
  checksPerRow: readonly number[],
): PlanModel {
  const isJoint = hasInferredGroup(table) || table.proxies.length > 1;
  const evidence = !isJoint && hasProxy(table) && !table.rating ? evidenceOf(table, counts, spec) : null;
  const stratumOf = ({ samplingStratum }: Cell) => samplingStratum ?? NO_STRATUM;
  const viewsOf = memo((group: GroupCounts) => {
    const samples = groupBy(group.checked, stratumOf);
    return [...groupBy(group.cells, stratumOf)].map(([samplingStratum, cells]) => {
      const cell = { ...cells[0], tally: totalOf(cells) };
      const agreement = evidence && knownAgreement(evidence, group, cell);
      const [checked, worth] = [samples.get(samplingStratum) ?? [], checksPerRow[samplingStratum] ?? 1];
      const answers = answersIn({ table, counts }, cell, checked, agreement, worth);
      return { samplingStratum, cell, answers };
    });
  });
  const contrastsIn: PlanModel["contrastsIn"] = (future) => {
    const correction = correctionOf(mapGroups(table, future), counts);
    return ({ groups: [reference, group], question }) =>
      correction.contrast(future(group), future(reference), question);
  };
  return { table, counts, naive: byGuess(table, counts), viewsOf, contrastsIn };
}

/** How often the cell's guess is right, by the proxy's stated or measured quality. Null if that leaves a range over 0.5 wide. */
function knownAgreement(evidence: TableEvidence, group: GroupCounts, cell: Cell): number | null {
  const guess = readingOf(cell);
  const target = typeof guess === "string" ? guess : true;
  const flagged = guess === target;
  const side = evidence.ofGroup(group, wholeGroup(evidence.table, target));
  const mass = flaggedMass(side.parts, flagged);
  const { kept, missed } = limitsIn(side);
  const { low, high } = flagged ? kept : missed;
  if (mass === 0 || high - low > mass / 2) return null;
  const share = Math.min(0.99, Math.max(0.01, (low + high) / 2 / mass));
  return flagged ? share : 1 - share;
}
