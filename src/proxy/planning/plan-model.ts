// What a label plan knows of each sampling stratum, for each comparison that it must narrow.

import { groupBy } from "../../collections/group-by.js";
import { memo } from "../../collections/memo.js";
import { readingOf, truthOf } from "../../counts/cells.js";
import type { Cell, CheckedCell, GroupCounts, ProxyValue } from "../../counts/table.js";
import { type Tally, totalOf } from "../../counts/tally.js";
import type { Question } from "../../fairness/estimator.js";
import type { Rate } from "../../fairness/metrics.js";
import { flaggedMass, limitsIn } from "../bounds/bounds.js";
import type { GroupEvidence, TableEvidence } from "../group-evidence.js";
import { wholeGroup } from "../partition.js";

/** One comparison behind the criterion. The table's cells must carry their `samplingStratum`. */
export interface Target {
  readonly sides: TableEvidence;
  readonly groups: readonly [reference: GroupCounts, group: GroupCounts];
  readonly rate: Rate;
  readonly question: Question;
}

/** A sampling stratum's rows, those of them already checked, and those that could still be. */
export interface StratumSize {
  readonly rows: number;
  readonly checked: number;
  readonly free: number;
}

/** A sampling stratum as one table sees it. `belief` is a Dirichlet distribution over the truth's values. */
export interface StratumView {
  readonly samplingStratum: number;
  readonly cell: Cell;
  readonly tally: Tally;
  readonly checked: readonly CheckedCell[];
  readonly belief: ReadonlyMap<ProxyValue, number>;
}

/** With nothing checked or stated, the proxy is taken to be right this often. It steers the plan, never an audit. */
export const GUESSED_AGREEMENT = 0.9;
const GUESS_WORTH_ROWS = 10;
/** Lighter than Jeffreys' prior, under which forecasts ran too wide: a sampling stratum that shows no error usually has almost none. */
export const PRIOR_ROWS = 0.4;

function guessedAgreement(side: GroupEvidence, flagged: boolean): number {
  const mass = flaggedMass(side.parts, flagged);
  const { kept, missed } = limitsIn(side);
  const { low, high } = flagged ? kept : missed;
  if (mass === 0 || high - low > mass / 2) return GUESSED_AGREEMENT;
  const share = Math.min(0.99, Math.max(0.01, (low + high) / 2 / mass));
  return flagged ? share : 1 - share;
}

export const stratumViewer = () =>
  memo((sides: TableEvidence) =>
    memo((group: GroupCounts): StratumView[] => {
      const named = sides.counts.strata.flatMap(({ truth }) => (typeof truth === "string" ? [truth] : []));
      const values: ProxyValue[] = named.length > 0 ? [...new Set(named)] : [true, false];
      const samples = groupBy(group.checked, ({ samplingStratum }) => samplingStratum);
      return [...groupBy(group.cells, ({ samplingStratum }) => samplingStratum ?? 0)].map(
        ([samplingStratum, cells]) => {
          const [cell] = cells;
          const checked = samples.get(samplingStratum) ?? [];
          const guess = readingOf(cell);
          const truth = typeof guess === "string" ? guess : true;
          const right = guessedAgreement(
            sides.evidenceFor(group, wholeGroup(sides.table, truth)),
            guess === truth,
          );
          const belief = values.map((value): [ProxyValue, number] => {
            if (checked.length > 0)
              return [
                value,
                totalOf(checked.filter((each) => truthOf(each) === value)).rows + PRIOR_ROWS / values.length,
              ];
            return [value, GUESS_WORTH_ROWS * (value === guess ? right : (1 - right) / (values.length - 1))];
          });
          return { samplingStratum, cell, tally: totalOf(cells), checked, belief: new Map(belief) };
        },
      );
    }),
  );

export type StratumViewer = ReturnType<typeof stratumViewer>;
