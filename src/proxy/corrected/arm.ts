// One group's corrected rate or mean, with its limits and its influence.

import { memo } from "../../collections/memo.js";
import { isChecked } from "../../counts/cells.js";
import type { Cell, Summed } from "../../counts/table.js";
import { totalOf } from "../../counts/tally.js";
import type { Question } from "../../fairness/estimator.js";
import { rangeOfColumn, rateBehind } from "../../fairness/statistics.js";
import { effectiveClusters, lessCertain, withUnseenClusters } from "../../inference/clusters.js";
import { type PostStratum, weightedUp } from "../../inference/design.js";
import { type Influence, type Linearised, linearise, standardError } from "../../inference/influence.js";
import { meanSpan } from "../../inference/mean-limits.js";
import { correctedSpan } from "../../inference/rate-limits.js";
import { NOT_COUNTED, type Statistic } from "../../inference/statistic.js";
import type { Interval } from "../../stats/interval.js";
import { deviateOf } from "../../stats/jackknife.js";
import { clamp, type Span } from "../../stats/span.js";
import { type RowKind, termsOf } from "../partition.js";
import { type Reader, type SampledPart, withShares } from "./nested-shares.js";
import { rowsOf, sampledBy } from "./post-stratify.js";

export type KindStratum = PostStratum<Cell> & { readonly kind: RowKind };

/** Some rows, with their checked rows weighted up by sampling stratum. */
export function postStratumOf(
  cells: readonly Cell[],
  checked: readonly Cell[],
): Required<Omit<PostStratum<Cell>, "assumed">> {
  const overlap = Math.min(rowsOf(checked), rowsOf(cells.filter(isChecked))) / rowsOf(cells) || 0;
  return { cells, checked: weightedUp(cells, checked, sampledBy), overlap };
}

/** The parts as post-strata. Rows that take their worst case have no sampling error, so they do not count there. */
export function postStrataOf(
  parts: readonly SampledPart[],
  isUsable: (cell: Cell) => boolean,
): KindStratum[] {
  return parts.map(({ kind, cells, checked }) => ({
    kind,
    ...postStratumOf(cells, checked.filter(isUsable)),
    assumed: NOT_COUNTED,
  }));
}

export interface ArmRows {
  readonly parts: readonly SampledPart[];
  readonly design: () => readonly KindStratum[];
  readonly reader: Reader;
  readonly statistic: Statistic<Cell>;
  readonly column: Summed | null;
}

export interface CorrectedArm extends ArmRows {
  readonly span: Span & { readonly unseenShare?: number };
}

const canCount =
  ({ metric }: Question) =>
  ({ kind, cells }: KindStratum) => {
    const { ifTrue, ifFalse } = termsOf(rateBehind(metric))(kind);
    return cells.length > 0 && ifTrue.denominator + ifFalse.denominator > 0;
  };

/** Null where no row could count. `discount` is the factor by which clustered checked rows count for less. */
export function spanFor(rows: ArmRows, question: Question, discount = 1): CorrectedArm["span"] | null {
  const { parts, reader, statistic, column } = rows;
  const { metric, alpha } = question;
  if (!column) {
    const discounted = parts.map((part) => ({
      ...part,
      checked:
        discount > 1
          ? part.checked.map((cell) => ({ ...cell, tally: lessCertain(cell.tally, discount) }))
          : part.checked,
    }));
    return correctedSpan(withShares(discounted, reader, alpha), termsOf(rateBehind(metric)));
  }
  const design = rows.design().filter(canCount(question));
  if (design.length === 0) return null;
  const estimate = linearise(statistic, design);
  if (estimate) return meanSpan({ statistic, column, design, estimate, discount }, alpha);
  const { low, high } = rangeOfColumn(column);
  return { least: low, greatest: high, low, high };
}

export interface ClusteredArm {
  /** By the jackknife of the influence. */
  readonly jackknifed: Span;
  /** As far as a few clusters of a kind not yet seen would move it. */
  readonly unseen: Span;
  readonly influence: Readonly<Record<keyof Interval, Influence>>;
}

/** Null where no checked row counts in the denominator, so that the span says nothing anyway. */
export function clusteredArm(arm: CorrectedArm, question: Question): ClusteredArm | null {
  const { span, statistic, column, reader } = arm;
  const { least, greatest } = span;
  const terms = termsOf(rateBehind(question.metric));
  const range = rangeOfColumn(column);
  /** The estimate at one of its bounds, where unchecked rows are whatever pulls it farthest that way. */
  const estimateAt = memo((sign: number): Linearised | null => {
    const bound = sign < 0 ? least : greatest;
    const worst = ({ ifTrue, ifFalse }: ReturnType<typeof terms>) =>
      [ifTrue, ifFalse, ...(reader.isMember ? [NOT_COUNTED] : [])].reduce((one, other) =>
        sign * (other.numerator - one.numerator - bound * (other.denominator - one.denominator)) > 0
          ? other
          : one,
      );
    const design = arm
      .design()
      .map((stratum) => (column ? stratum : { ...stratum, assumed: worst(terms(stratum.kind)) }));
    return linearise(statistic, design);
  });
  const [low, high] = [estimateAt(-1), estimateAt(least < greatest ? 1 : -1)];
  if (!low || !high) return null;
  const reach = ({ influence }: Linearised) =>
    influence.effectiveBuckets > 1 + 1e-9
      ? deviateOf(influence, question.alpha) * standardError(influence, { byCluster: true })
      : Infinity;
  const all = totalOf(arm.parts.flatMap(({ cells }) => cells));
  const counted = { weight: low.size, weightSquared: (all.weightSquared * low.size) / all.weight };
  const bounds = { low: least, high: greatest };
  return {
    jackknifed: {
      least,
      greatest,
      low: Math.min(least, clamp(least - reach(low), range)),
      high: Math.max(greatest, clamp(greatest + reach(high), range)),
    },
    unseen: {
      least,
      greatest,
      ...withUnseenClusters(bounds, range, effectiveClusters(low.sizes, counted), question.alpha),
    },
    influence: { low: low.influence, high: high.influence },
  };
}
