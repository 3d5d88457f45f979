// One group's corrected rate or mean, with its limits and its influence.

import { isChecked } from "../../counts/cells.js";
import type { Cell, Summed } from "../../counts/table.js";
import type { MetricName } from "../../fairness/metrics.js";
import { rangeOfColumn, rateBehind } from "../../fairness/statistics.js";
import { effectiveClusters } from "../../inference/clusters.js";
import { type PostStratum, weightedUp } from "../../inference/design.js";
import { type Influence, linearise, standardError } from "../../inference/influence.js";
import { meanSpan } from "../../inference/mean-limits.js";
import { correctedSpan } from "../../inference/rate-limits.js";
import { NOT_COUNTED, type RowTerms, type Statistic } from "../../inference/statistic.js";
import type { Interval } from "../../stats/interval.js";
import { deviateOf } from "../../stats/jackknife.js";
import { clamp, type Span } from "../../stats/span.js";
import { withUnseen } from "../../stats/unseen.js";
import { massOf, type RowKind, termsOf } from "../partition.js";
import type { Reader, SampledPart, withShares } from "./nested-shares.js";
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
  readonly metric: MetricName;
  readonly design: () => readonly KindStratum[];
  readonly shares: () => ReturnType<typeof withShares>;
  readonly reader: Reader;
  readonly statistic: Statistic<Cell>;
  readonly column: Summed | null;
}

export type ArmSpan = Span & { readonly unseenShare?: number };

/** Null where no row could count. `discount` is the factor by which clustered checked rows count for less. */
export function spanFor(rows: ArmRows, alpha: number, discount = 1): ArmSpan | null {
  const { metric, statistic, column } = rows;
  const terms = termsOf(rateBehind(metric));
  if (!column) return correctedSpan(rows.shares()(alpha, discount), terms);
  const design = rows
    .design()
    .filter(
      ({ kind, cells }) =>
        cells.length > 0 && terms(kind).ifTrue.denominator + terms(kind).ifFalse.denominator > 0,
    );
  if (design.length === 0) return null;
  const estimate = linearise(statistic, design);
  if (estimate) return meanSpan({ statistic, column, design, estimate, discount }, alpha);
  const { low, high } = rangeOfColumn(column);
  return { least: low, greatest: high, low, high };
}

/** How the clusters move each of an arm's bounds, and how many equal clusters would tell as much. */
export interface Clustering extends Readonly<Record<keyof Interval, Influence>> {
  readonly clusters: number;
}

/** Null where no checked row counts in the denominator, so that the span says nothing anyway. */
export function clusteringIn(rows: ArmRows, { least, greatest }: Span): Clustering | null {
  const { metric, statistic, column, reader } = rows;
  /** The estimate at one of its bounds, where unchecked rows are whatever pulls it farthest that way. */
  const estimateAt = (bound: number, sign: number) => {
    const pull = ({ numerator, denominator }: RowTerms) => sign * (numerator - bound * denominator);
    const worstIn = ({ kind }: KindStratum) =>
      [...Object.values(termsOf(rateBehind(metric))(kind)), ...(reader.isMember ? [NOT_COUNTED] : [])].reduce(
        (one, other) => (pull(other) > pull(one) ? other : one),
      );
    return linearise(
      statistic,
      rows.design().map((stratum) => (column ? stratum : { ...stratum, assumed: worstIn(stratum) })),
      undefined,
      { byCluster: true },
    );
  };
  const low = estimateAt(least, -1);
  const high = least < greatest && !column ? estimateAt(greatest, 1) : low;
  if (!low || !high) return null;
  const all = massOf(rows.design().flatMap(({ cells }) => cells));
  const counted = { weight: low.size, weightSquared: (all.weightSquared * low.size) / all.weight };
  return {
    low: low.influence,
    high: high.influence,
    clusters: effectiveClusters(low.sizes, counted),
  };
}

/** An arm's span by the jackknife of its influence, and as far as a few clusters of a kind not yet seen would move it. */
export function clusteredSpans(
  { least, greatest }: Span,
  { low, high, clusters }: Clustering,
  range: Interval,
  alpha: number,
): Record<"jackknifed" | "unseen", Span> {
  const reach = (influence: Influence) =>
    influence.effectiveBuckets > 1 + 1e-9
      ? deviateOf(influence, alpha) * standardError(influence, { byCluster: true })
      : Infinity;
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
      ...withUnseen({ low: least, high: greatest }, range, clusters, alpha),
    },
  };
}
