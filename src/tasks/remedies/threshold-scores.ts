// Reads the rows into the table of scores that thresholds are chosen on.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import { describeClusters } from "../../counts/assemble/build.js";
import { byIntersection, type Grouped } from "../../counts/assemble/by-intersection.js";
import { sameName } from "../../counts/cells.js";
import { isDoubt } from "../../counts/clean/doubts.js";
import type { ReadCell } from "../../counts/clean/meaning.js";
import type { ReadTable } from "../../counts/clean/read-cells.js";
import { type Field, keyOf } from "../../counts/layout/layout.js";
import { indexOfKey } from "../../counts/layout/request.js";
import { numbersIn } from "../../counts/layout/resolve.js";
import { type Breakdown, tallyBreakdown } from "../../counts/passes/breakdown.js";
import { countClusters } from "../../counts/passes/clusters.js";
import { clusteredLayout } from "../../counts/passes/gather.js";
import type { Bin } from "../../counts/passes/histogram.js";
import { withIdCase } from "../../counts/passes/id-case.js";
import { keepColumns } from "../../counts/passes/keep.js";
import { type ScoreBins, scoreBins } from "../../counts/passes/score-bins.js";
import { bandAt } from "../../counts/query/bands.js";
import { type Key, MAX_CELLS, type Source, TooMany } from "../../counts/query/source.js";
import { totalOf } from "../../counts/tally.js";
import { referenceFinder } from "../../fairness/reference.js";
import type { ThresholdSettings } from "../../remedies/thresholds/result.js";
import type { ScoredCell } from "../../remedies/thresholds/score-table.js";
import type { Scores } from "../../remedies/thresholds/thresholds.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import type { Notice } from "../../spec/notice.js";
import { counted, listOf, nameOf, quote, thousands } from "../../spec/phrases.js";

const MAX_GROUPS = 100;

export async function scoresIn(source: Source, spec: ThresholdSettings) {
  // Read as a prediction, the score is checked and its blanks are counted, without the cost of summing it.
  const asked = await clusteredLayout(source, {
    ...spec,
    threshold: undefined,
    scoreBands: spec.threshold === undefined ? [] : [spec.threshold],
  });
  const { score: field, ...rest } = await withIdCase(source, asked);
  if (!field) throw new InputError(msg`Name the model's score: --score COL`);
  for (const group of rest.groups) checkSavable(group);
  const [layout, score] = [{ ...rest, predictions: [field], score: null }, field.column];
  await keepColumns(source, layout);
  const fine = await scoreBins(await numbersIn(source, layout, score, spec));
  const { bins, key, indexOf, exact } = layout.cluster ? fewEnoughForBuckets(fine, score) : fine;
  // Rows can be kept back at random only from cells whose rows are alike, in weight too. A cluster is kept back whole.
  const byWeight: Key[] =
    layout.weight && spec.holdout > 0 && !layout.cluster ? [{ kind: "number", column: layout.weight }] : [];
  const { read, partsOf } = await tallyBreakdown(
    source,
    layout,
    [key, ...byWeight],
    spec,
    byWeight.length > 0 ? MAX_CELLS : undefined,
  ).catch((error) => {
    if (!(error instanceof TooMany)) throw error;
    throw new InputError(
      `The rows hold over ${thousands(MAX_CELLS)} combinations of group, label, score and ${layout.cluster ? "cluster. Round the scores, or take fewer groups" : "weight. Round the weights or the scores"}.`,
    );
  });
  const { attribute, groups: members, rows } = byIntersection(layout, read);
  checkGroups(members, spec);

  const { thresholds, currentCut, binOf } = inOrderOfYes(bins, spec);
  const place = indexOfKey(read.keys, keyOf(field));
  const groups = members.map(({ name, rows: size, cells }) => ({
    name,
    rows: size,
    judged: size >= (spec.minGroup ?? 0),
    bins: thresholds.length,
    blanks: read.lost
      .filter((cell) => !spec.missingAtRandom && sameName(cell.groups.map(String), name))
      .map(({ label, tally }) => ({
        prediction: null,
        label: label === null ? null : label === true,
        lacks: ["place" as const],
        tally,
      })),
    cells: scoredCells(cells, partsOf, (cell, value) =>
      binOf(indexOf(value), Number(cell.raw.values[place])),
    ),
  }));
  const warnings = [...source.warnings(), ...read.warnings];
  const scores: Scores = {
    score,
    direction: spec.scoreDirection === "low" ? "low" : "high",
    scoreRange: { least: bins[0]?.least ?? 0, greatest: bins.at(-1)?.greatest ?? 0 },
    attribute: layout.groups.map((group) => ({
      column: group.column,
      edges: group.kind === "bands" ? group.edges : null,
    })),
    groups,
    thresholds,
    currentCut,
    doubts: [...warnings.filter(isDoubt), ...lostGroups(read, members, spec)],
  };
  const table = { attribute, groups };
  const reference = referenceFinder([table], spec.reference)(table);
  const clusters = describeClusters(layout, read, await countClusters(source, layout, read)) ?? null;
  return {
    scores,
    reference,
    attribute,
    exact,
    rows,
    clusters,
    values: read.values,
    warnings,
    inputs: source.inputs,
  };
}

/** Each bucket of clusters is counted apart, so past this many rows the scores are joined into fewer bins. */
const MOST_FINELY_COUNTED = 250_000;
const COARSE_BINS = 200;

function fewEnoughForBuckets(scores: ScoreBins, column: string): ScoreBins {
  const rows = sum(scores.bins, (bin) => bin.rows);
  if (rows <= MOST_FINELY_COUNTED || scores.bins.length <= COARSE_BINS) return scores;
  let passed = 0;
  const parts = groupBy(scores.bins, (bin) => {
    passed += bin.rows;
    return Math.ceil((COARSE_BINS * passed) / rows);
  });
  const bins = [...parts.values()].map((part) => ({
    least: part[0].least,
    greatest: (part.at(-1) ?? part[0]).greatest,
    rows: sum(part, (bin) => bin.rows),
  }));
  const edges = bins.map(({ least }) => least);
  return { exact: false, bins, key: { kind: "position", column, edges }, indexOf: (at) => bandAt(at) - 1 };
}

/** A rule names its groups by a column's values or numeric bands, and `apply` could read no other kind. */
function checkSavable({ kind, text }: Field): void {
  if (kind === "categories" || kind === "bands") return;
  throw new InputError(
    msg`--group ${quote(text)} is ${kind === "dates" ? "cut by dates" : "a condition"}, which a saved rule cannot hold. Put the groups in a column of their own, and name that.`,
  );
}

function checkGroups(groups: Grouped["groups"], { minGroup = 0 }: ThresholdSettings): void {
  if (groups.length > MAX_GROUPS)
    throw new InputError(
      msg`There are ${counted(groups.length, "group")}, and thresholds can be chosen for at most ${MAX_GROUPS}. Is --group really a group?`,
    );
  if (groups.filter(({ rows }) => rows >= minGroup).length < 2)
    throw new InputError(
      msg`Fewer than two groups have ${counted(minGroup, "row")}, so there is nothing to compare. Lower --min-group.`,
    );
}

/** Puts the bins in order from no to yes. A bin that the cut in use today runs through becomes two. */
function inOrderOfYes(bins: readonly Bin[], { scoreDirection, threshold: today }: ThresholdSettings) {
  const low = scoreDirection === "low";
  const isYes = (score: number) => today !== undefined && (low ? score <= today : score >= today);
  const ordered = low ? bins.toReversed() : bins;
  const thresholds = ordered.map((bin) => (low ? bin.greatest : bin.least));
  const divided = ordered.findIndex((bin) => isYes(bin.least) !== isYes(bin.greatest));
  if (today !== undefined && divided >= 0) thresholds.splice(divided + 1, 0, today);
  return {
    thresholds,
    currentCut: today === undefined ? null : thresholds.filter((score) => !isYes(score)).length,
    /** `position` is 0 under the cut in use today, 1 on it and 2 over it. */
    binOf(ascending: number, position: number) {
      const selectedToday = low ? position <= 1 : position >= 1;
      const bin = low ? bins.length - 1 - ascending : ascending;
      return bin + Number(divided >= 0 && bin >= divided && selectedToday);
    },
  };
}

function scoredCells(
  cells: readonly ReadCell[],
  partsOf: Breakdown["partsOf"],
  binOf: (cell: ReadCell, value: number) => number,
): ScoredCell[] {
  const parts = cells
    .flatMap((cell) =>
      partsOf(cell).map(({ value, tally }) => ({
        label: cell.label === true,
        bin: binOf(cell, Number(value)),
        bucket: cell.bucket,
        tally,
      })),
    )
    .filter(({ tally }) => tally.rows > 0)
    .sort(
      (a, b) =>
        Number(b.label) - Number(a.label) ||
        a.bin - b.bin ||
        (a.bucket ?? 0) - (b.bucket ?? 0) ||
        a.tally.heaviest - b.tally.heaviest,
    );
  return [
    ...groupBy(
      parts,
      ({ label, bin, bucket, tally }) => `${label} ${bin} ${bucket ?? `of ${tally.heaviest}`}`,
    ).values(),
  ].map((alike) => ({ ...alike[0], tally: totalOf(alike) }));
}

/** A group that loses this share of its rows may have lost the very rows that a new threshold would decide otherwise. */
const MANY_LOST = 0.1;

/** Groups that lost all their rows to blanks, or too many to choose a rule on the rest. */
function lostGroups({ lost }: ReadTable, kept: Grouped["groups"], spec: ThresholdSettings): Notice[] {
  const named = lost.filter(({ groups }) => !groups.includes(null));
  return [...groupBy(named, ({ groups }) => JSON.stringify(groups)).values()].flatMap((cells) => {
    const [name, { rows }] = [cells[0].groups.map(String), totalOf(cells)];
    const all = rows + (kept.find((group) => sameName(group.name, name))?.rows ?? 0);
    if (all < (spec.minGroup ?? 0) || (rows < all && (spec.missingAtRandom || rows < MANY_LOST * all)))
      return [];
    const columns = listOf([...new Set(cells.map(({ column }) => quote(column)))], "or");
    const message =
      rows === all
        ? msg`Every row of ${quote(nameOf(name))} (${thousands(rows)}) lacks ${columns}, so nothing is known of that group. Fill them in, or leave it out with --where.`
        : msg`For ${quote(nameOf(name))}, ${thousands(rows)} of ${counted(all, "row")} lack ${columns}, so no rule can be judged. Fill them in, or assume that they are like the others with --missing-at-random.`;
    return [{ code: "group-lost", ...message }];
  });
}
