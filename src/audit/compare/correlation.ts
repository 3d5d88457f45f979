// The correlation of two models' estimates, which rest on the same rows. The intervals' widths come from the audit's
// own estimators.

import { groupBy } from "../../collections/group-by.js";
import type { Cell, GroupCounts, Summed, Table } from "../../counts/table.js";
import { totalOf } from "../../counts/tally.js";
import { type MetricName, outcomeOf } from "../../fairness/metrics.js";
import { isRoot, statisticOf } from "../../fairness/statistics.js";
import { effectiveClusters } from "../../inference/clusters.js";
import { type PostStratum, weightIn } from "../../inference/design.js";
import { combinedInfluence, correlationOf, type Influence, linearise } from "../../inference/influence.js";
import type { Bucketed } from "../../inference/statistic.js";
import { postStratumOf } from "../../proxy/corrected/arm.js";
import { candidatesFor, isCheckedFor, outcomeReader, rolesIn } from "../../proxy/corrected/parts.js";
import { sampledBy } from "../../proxy/corrected/post-stratify.js";
import type { Where } from "../../proxy/partition.js";
import { effectiveBucketsOf, loweredCorrelation } from "../../stats/jackknife.js";
import { criticalValue } from "../../stats/proportion.js";

/** What a row can be: each model's decision, and its true label. */
export interface PairedRow {
  readonly before: boolean;
  readonly after: boolean;
  readonly label: boolean;
}

/** Rows of the table, or of a kind that the sample may have missed. */
type Rows = Cell | (PairedRow & Bucketed);

/** One group's rows in the table that holds both models' decisions. */
export interface PairedSample {
  readonly design: readonly PostStratum<Rows>[];
  /** Null for rows that do not belong to the group and stratum. */
  readonly read: (rows: Rows) => PairedRow | null;
  /** The weight of one more independent unit: a row, a checked row or a cluster. */
  readonly unit: number;
  /** The effective number of buckets, or Infinity without clusters. */
  readonly buckets: number;
}

export function pairedSample(table: Table, group: GroupCounts, where: Where): PairedSample {
  const roles = rolesIn(table, where);
  const { cells, checked } = candidatesFor(table, [group], where);
  const samples = groupBy(checked.filter(isCheckedFor(roles)), sampledBy);
  const postStrata = [...(roles.length > 0 ? groupBy(cells, sampledBy) : [])].map(([key, alike]) =>
    postStratumOf(alike, samples.get(key) ?? []),
  );
  const design = roles.length > 0 ? postStrata : [{ cells }];
  const outcomeIn = outcomeReader(table, group, where);
  const read = (rows: Rows): PairedRow | null => {
    if ("before" in rows) return rows;
    const outcome = outcomeIn(rows);
    const [before, after] = [rows.otherPrediction === true, rows.prediction === true];
    return outcome && { before, after, label: outcome === "tp" || outcome === "fn" };
  };

  // Rows of a kind that nobody checked may all be one way, and so are one unit together.
  const ofDisagreements = postStrata
    .filter(({ cells: [like] }) => like?.prediction !== like?.otherPrediction)
    .flatMap((each) =>
      each.checked.size > 0
        ? [...each.checked].map(([{ tally }, factor]) => tally.heaviest * factor)
        : weightIn(each.cells),
    );
  const members = linearise<Rows>(
    statisticOf("selectionRate", (rows) => read(rows) && "tp"),
    design,
  );
  const cluster = members?.sizes.size
    ? members.size / effectiveClusters(members.sizes, { weight: members.size, weightSquared: 0 })
    : 0;
  const unit = ofDisagreements.reduce(
    (most, each) => Math.max(most, each),
    Math.max(totalOf(cells).heaviest, cluster),
  );
  return { design, read, unit, buckets: members?.sizes.size ? effectiveBucketsOf(members.sizes) : Infinity };
}

/**
 * Adds a unit to each kind of row on which the models disagree, or more at a level above 95%. Without that, two
 * models that happen to agree on a sample would be taken to agree everywhere.
 */
export function withUnseenDisagreements(sample: PairedSample, alpha: number): PairedSample {
  const rows = Math.max(1, criticalValue(alpha) / criticalValue(0.05)) ** 2;
  const { unit } = sample;
  const tally = { rows, weight: rows * unit, weightSquared: rows * unit ** 2, heaviest: unit, moments: [] };
  const cells = [false, true].flatMap((before) =>
    [false, true].map((label) => ({ before, after: !before, label, tally })),
  );
  return { ...sample, design: [...sample.design, { cells }] };
}

/** One of the two estimates: a metric of the model that says yes where `says` holds, or a mean of `column`. */
export interface PairedPart {
  readonly says: (row: PairedRow) => boolean;
  readonly column?: Summed;
}

interface Contrast {
  readonly metric: MetricName;
  readonly on: "difference" | "ratio";
  readonly alpha: number;
  /** For means, each row's change from the one column to the other. */
  readonly change?: Summed;
}

/** The influence on the first sample's value, less any second's, on the scale on which they are compared. */
function influenceOn(
  samples: readonly PairedSample[],
  { says, column }: PairedPart,
  { metric, on }: Contrast,
) {
  const terms = samples.flatMap(({ design, read }, side) => {
    const outcomeFor = (rows: Rows) => {
      const row = read(rows);
      return row && outcomeOf(says(row), row.label);
    };
    // Linearised about 0, a ratio of a count to itself has the influence of the count's logarithm.
    const isCount = metric === "numberSelected";
    const found = linearise(statisticOf(metric, outcomeFor, column), design, (value) =>
      isCount ? 0 : value,
    );
    if (!found) return [];
    const slope = on === "ratio" ? 1 / found.value : isRoot(metric) ? 1 / Math.sqrt(found.value) : 1;
    return [[side === 0 ? slope : -slope, found.influence] as [number, Influence]];
  });
  return terms.length === samples.length ? combinedInfluence(terms) : null;
}

/**
 * Errs low, which widens the interval of the two estimates' difference: from few clusters a correlation is itself
 * uncertain, so it is lowered to its own confidence limit. Where either estimate shows no spread it is 0.
 */
export function pairedCorrelation(
  samples: readonly PairedSample[],
  parts: readonly [PairedPart, PairedPart],
  contrast: Contrast,
): number {
  const [first, second] = parts.map((part) => influenceOn(samples, part, contrast));
  const found =
    first && second && correlationOf(first, second, { byCluster: true, change: contrast.change?.index });
  if (typeof found !== "number") return 0;
  const buckets = Math.min(...samples.map((sample) => sample.buckets));
  // One or two clusters give a correlation of ±1 whatever the truth is.
  return buckets < 3 ? -1 : loweredCorrelation(found, buckets, contrast.alpha);
}
