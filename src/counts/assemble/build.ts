import { distinctNotices, type Notice } from "../../spec/notice.js";
import { raterAgreement } from "../checked/votes.js";
import { lossesOf } from "../clean/losses.js";
import type { ReadCell } from "../clean/meaning.js";
import { unknownRows } from "../clean/missing-rows.js";
import type { ReadTable } from "../clean/read-cells.js";
import { attributesOf } from "../layout/attributes.js";
import type { Layout } from "../layout/layout.js";
import { columnsOfField, ratingIn } from "../layout/layout.js";
import { changeMeasures, numericMeasures, summedMeasures } from "../layout/request.js";
import type { CountedCase } from "../passes/cases.js";
import { estimatedClusters } from "../passes/clusters.js";
import { bandNames } from "../query/bands.js";
import type { Measure, NumericMeasure } from "../query/formula.js";
import type { InputDescription } from "../query/source.js";
import { rangeOver } from "../query/source.js";
import type { Checking, Counts, NumericSums, Summed } from "../table.js";
import { totalOf } from "../tally.js";
import { trueRatingColumn } from "./ratings.js";
import { describeProxy, splitTables } from "./split.js";
import { unansweredNotices } from "./unanswered.js";
import type { View } from "./views.js";

/** Everything that the passes over the rows have learned. */
export interface Gathered {
  readonly layout: Layout;
  readonly read: ReadTable;
  /** The column by which checked rows are matched, if any. */
  readonly id: string | null;
  readonly checking?: Checking;
  /** Checked rows from outside the data. */
  readonly validation: readonly ReadCell[];
  /** The number of clusters, where it was counted exactly. */
  readonly clusters?: number;
  readonly cases?: readonly CountedCase[];
  readonly controls?: Counts["controls"];
  readonly inputs: readonly InputDescription[];
  readonly warnings: readonly Notice[];
}

/** `exactCount` is the number of clusters, where a pass over the rows has counted them. */
export function describeClusters(
  layout: Layout,
  { cells }: ReadTable,
  exactCount?: number,
): Counts["clusters"] {
  if (!layout.cluster) return undefined;
  return {
    columns: columnsOfField(layout.cluster),
    count: exactCount ?? estimatedClusters(layout, cells),
    exact: exactCount !== undefined,
  };
}

/** `challenger` is the numeric model that is set beside the first, where they are compared. */
export function buildCounts(
  { layout, read, checking, validation, clusters, cases, controls, inputs, warnings }: Gathered,
  intersect: Parameters<typeof attributesOf>[1] = false,
  challenger = layout.predicted[1] ?? "",
): Counts {
  const data = [...read.cells, ...read.unplaced];
  const attributes = attributesOf(layout.groups, intersect);
  const losses = lossesOf(read, attributes);

  const summed = (column: string, index: number): Summed => {
    const extremes = rangeOver(
      read.cells.map(({ raw }) => raw),
      index,
    );
    return { column, index, extremes: extremes ?? { least: 0, greatest: 0 } };
  };
  const places = summedMeasures(layout).map((measure) => JSON.stringify(measure));
  const sumsOf = (column: string, measures: ReadonlyMap<NumericMeasure, Measure>): NumericSums =>
    Object.fromEntries(
      [...measures].map(([name, measure]) => [
        name,
        { ...summed(column, places.lastIndexOf(JSON.stringify(measure))), measure: name },
      ]),
    );
  const numericOf = ({ predicted, isJudged }: View) => {
    if (predicted !== undefined) return { numeric: sumsOf(predicted, numericMeasures(layout, predicted)) };
    const column = ratingIn(layout);
    if (!isJudged || column === undefined) return {};
    const rating = summed(column, places.length - 1);
    return { rating, numeric: { prediction: trueRatingColumn(rating, [...data, ...validation]) } };
  };
  const split = splitTables(
    layout,
    { data, validation, skipped: read.lost, cases },
    attributes,
    losses,
    numericOf,
  );
  const { score, outcome } = layout;
  const change = layout.paired === true && changeMeasures(layout).get(challenger);
  const unanswered =
    (checking?.unanswered ?? 0) + totalOf(validation.filter((cell) => cell.isUnanswered)).rows;
  return {
    tables: split.tables,
    strata: split.strata,
    proxies: layout.proxies.map(describeProxy),
    score: score && { ...summed(score.column, 0), bands: bandNames(score) },
    outcome: outcome === null ? null : summed(outcome, score ? 1 : 0),
    ...(change && { numericChange: sumsOf(challenger, change) }),
    ...(layout.cluster && { clusters: describeClusters(layout, read, clusters) }),
    ...(controls && { controls }),
    planned: checking?.planned ?? false,
    look: checking?.look,
    checkedItems: checking?.checkedItems,
    unanswered,
    raters: raterAgreement([...data, ...validation], layout.proxies),
    weighted: layout.weight !== null,
    rows: { ...read.rows, unknown: unknownRows(attributes, read.people) },
    values: read.values,
    losses,
    cutoffs: read.cutoffs,
    inputs,
    warnings: distinctNotices([
      ...warnings,
      ...read.warnings,
      ...split.warnings,
      ...unansweredNotices(unanswered),
    ]),
  };
}
