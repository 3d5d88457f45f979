// One model for every proxy: a group's rows fall into a few parts, and in each an unknown share is a true case.

import { readingOf, sameName } from "../counts/cells.js";
import { enters, ROLES } from "../counts/layout/roles.js";
import type { Cell, GroupCounts, ProxyValue, Table } from "../counts/table.js";
import type { Question } from "../fairness/estimator.js";
import { METRICS, needsUnder, type Outcome, outcomeOf, type Rate } from "../fairness/metrics.js";
import { termsByOutcome } from "../fairness/statistics.js";
import type { Terms } from "../inference/rate-limits.js";
import type { Mass } from "../stats/proportion.js";

export type Where = Omit<Question, "alpha">;

/** What a row is in the confusion matrix if it is a true case, and if it is not. Null is outside the question. */
export interface RowKind {
  readonly flagged: boolean;
  readonly prediction: boolean;
  readonly ifTrue: Outcome | null;
  readonly ifFalse: Outcome | null;
}

export interface Part extends RowKind, Required<Mass> {
  readonly cells: readonly Cell[];
}

/** How one question sorts the rows into parts. Questions whose lenses have the same `id` share their parts. */
export interface Lens {
  readonly id: string;
  /** The value of the proxy, and of the truth, that counts as yes. */
  readonly target: ProxyValue;
  /** The question is about the whole group: no exact stratum, band or label narrows its rows. */
  readonly whole: boolean;
  /** Every kind that a row could have, so that a part which happens to be empty is still allowed for. */
  readonly kinds: readonly RowKind[];
  readonly kindOf: (cell: Cell) => number;
}

/** False where only checked rows tell of the label, as when a judge is audited against a few human labels. */
export const hasProxy = ({ proxies }: Pick<Table, "proxies">) => proxies.some(({ kind }) => kind !== "none");

export const hasInferredGroup = ({ proxies }: Pick<Table, "proxies">) =>
  proxies.some(({ of }) => of === "group");

/** A judge stands in for what the model did. */
export const hasJudge = ({ proxies }: Pick<Table, "proxies">) =>
  proxies.some(({ of }) => of === "prediction");

/** Whether the answer to the question depends on any of the table's proxies. */
export function bearsOn(table: Pick<Table, "proxies" | "numeric">, { metric, stratum }: Where): boolean {
  return table.proxies.some(({ of }) => enters(of, needsUnder(metric, table), stratum !== null));
}

/** The question of a group's selection rate with no exact stratum, which splits its rows by guess and prediction alone. */
export function wholeGroup({ proxies }: Table, truth: ProxyValue): Where {
  const stratum = proxies.some(({ of }) => ROLES[of].makesStrata) ? { name: [], exact: null, truth } : null;
  return { metric: "selectionRate", stratum, band: null };
}

export function lensOf(table: Table, { metric, stratum, band }: Where): Lens {
  const covariate = stratum?.truth ?? null;
  const exact = stratum?.exact ?? null;
  const isJudged = hasJudge(table);
  const byLabel = (covariate !== null || isJudged) && METRICS[metric].needs.includes("label");
  // Stated quality describes "proxy = yes", so the stratum "no" is the complement in the same problem.
  const target = typeof covariate === "string" ? covariate : true;
  const predictions =
    table.hasPrediction && !table.allClasses && !isJudged ? [false, true] : [table.allClasses];
  const labels = byLabel ? [false, true] : [false];
  const narrowed = exact !== null || band !== null;
  const readings = hasProxy(table) ? [false, true] : [false];
  const kinds = readings.flatMap((flagged) => [
    ...predictions.flatMap((prediction) =>
      labels.map((label): RowKind => {
        const outcome = outcomeOf(prediction, label);
        if (isJudged) return { flagged, prediction, ifTrue: outcomeOf(true, label), ifFalse: outcome };
        if (covariate === null)
          return { flagged, prediction, ifTrue: outcomeOf(prediction, true), ifFalse: outcome };
        return {
          flagged,
          prediction,
          ifTrue: covariate ? outcome : null,
          ifFalse: covariate ? null : outcome,
        };
      }),
    ),
    ...(narrowed ? [{ flagged, prediction: false, ifTrue: null, ifFalse: null }] : []),
  ]);
  const each = kinds.length / readings.length;
  return {
    id: JSON.stringify([covariate, exact, band, byLabel]),
    target,
    whole: !narrowed && !byLabel,
    kinds,
    kindOf(cell) {
      const inside =
        (exact === null || sameName(cell.stratum, exact)) && (band === null || cell.band === band);
      const prediction = predictions.length > 1 && cell.prediction ? labels.length : 0;
      return (
        (readingOf(cell) === target ? each : 0) +
        (inside ? prediction + Number(byLabel && cell.label === true) : each - 1)
      );
    },
  };
}

export function massOf(cells: readonly { readonly tally: Required<Mass> }[]): Required<Mass> {
  const mass = { weight: 0, weightSquared: 0, heaviest: 0 };
  for (const { tally } of cells) {
    mass.weight += tally.weight;
    mass.weightSquared += tally.weightSquared;
    mass.heaviest = Math.max(mass.heaviest, tally.heaviest);
  }
  return mass;
}

export function partsOf(group: GroupCounts, { kinds, kindOf }: Lens): Part[] {
  const members = kinds.map((): Cell[] => []);
  for (const cell of group.cells) members[kindOf(cell)]?.push(cell);
  return kinds.map(({ flagged, prediction, ifTrue, ifFalse }, index) => {
    const cells = members[index] ?? [];
    const { weight, weightSquared, heaviest } = massOf(cells);
    return { flagged, prediction, ifTrue, ifFalse, cells, weight, weightSquared, heaviest };
  });
}

/** The greatest weight of any row in these parts. A row that a part happens to lack may be that heavy. */
export function heaviestIn(parts: readonly Part[]): number {
  return Math.max(0, ...parts.map(({ heaviest }) => heaviest)) || 1;
}

export const termsOf = (rate: Rate): ((kind: RowKind) => Terms) => {
  const of = termsByOutcome(rate);
  return ({ ifTrue, ifFalse }) => ({ ifTrue: of(ifTrue), ifFalse: of(ifFalse) });
};

/** The terms of the rate's denominator as a share of the group, scaled so that an F score's stays under 1. */
export function denominatorTerms(rate: Rate): (kind: RowKind) => Terms {
  const terms = termsOf(rate);
  const most = Math.max(1, ...Object.values(rate.weights ?? {}));
  const of = ({ denominator }: Terms["ifTrue"]) => ({ numerator: denominator / most, denominator: 1 });
  return (kind) => ({ ifTrue: of(terms(kind).ifTrue), ifFalse: of(terms(kind).ifFalse) });
}
