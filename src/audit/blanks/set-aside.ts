// Sorts a table's rows into those that have what a metric needs, and the blanks: once for the estimate, and once for a pass.

import { groupBy } from "../../collections/group-by.js";
import { hasEveryGuess } from "../../counts/cells.js";
import { inRole, makesOutcome, ROLE_NAMES, supplies } from "../../counts/layout/roles.js";
import type { Cell, GroupCounts, Lack, Table } from "../../counts/table.js";
import { NO_ROWS, reweigh, totalOf, unweighted } from "../../counts/tally.js";
import { mapGroups } from "../../proxy/clusters/folds.js";
import { hasInferredGroup } from "../../proxy/partition.js";

/** What one set of metrics asks of a row. */
export interface Needs {
  readonly lacks: readonly Lack[];
  /** The metrics rest on checked rows, so drawn rows that have no answer bear on them. */
  readonly answers: boolean;
  /** The rows that could not be read at all. Each may be in any group. */
  readonly malformed: number;
}

/** What a row's kind is made of. A part that is null is blank, or was not asked for. */
const traitsOf = ({ proxies, ...cell }: Cell) => [
  cell.stratum,
  cell.period,
  cell.exactParts,
  cell.band,
  cell.prediction,
  cell.otherPrediction,
  cell.label,
  ...proxies.map(({ reading }) => reading),
];

/** A blank guess is a reading of its own, so such rows stay wherever some of them were checked. */
function sorted(group: GroupCounts, lacks: readonly Lack[]) {
  if (lacks.length === 0) return { known: group, lacking: [] };
  const kindOf = (cell: Cell) => JSON.stringify([traitsOf(cell), cell.lacks]);
  const sampled = new Set(group.checked.filter((cell) => !hasEveryGuess(cell)).map(kindOf));
  const lacksOnlyGuess = ({ proxies }: Cell, lack: Lack) =>
    proxies.some(
      ({ role, reading }) =>
        reading === null && (makesOutcome(role) ? supplies(role, lack) : lack === "stratum"),
    );
  const isUsable = (cell: Cell) =>
    !cell.lacks?.some(
      (lack) => lacks.includes(lack) && !(lacksOnlyGuess(cell, lack) && sampled.has(kindOf(cell))),
    );
  const parts = groupBy(group.cells, isUsable);
  const cells = parts.get(true) ?? [];
  const known = { ...group, rows: totalOf(cells).rows, cells, checked: group.checked.filter(isUsable) };
  return { known, lacking: parts.get(false) ?? [] };
}

/**
 * Post-stratifies: the rows that lack nothing are weighted up to stand for the blanks that are like them in all that is
 * known. Blanks that are like no such row are given back.
 */
function postStratified(
  known: readonly Cell[],
  lacking: readonly Cell[],
  missingAtRandom = false,
): { cells: readonly Cell[]; unmatched: readonly Cell[] } {
  const factors = new Map<Cell, number>();
  const [unmatched, unseen]: [Cell[], Cell[]] = [[], []];
  const blankParts = (cell: Cell) => traitsOf(cell).map((part) => part === null);
  for (const alike of groupBy(lacking, (cell) => blankParts(cell).join()).values()) {
    const isBlank = blankParts(alike[0]);
    const kindOf = (cell: Cell) => JSON.stringify(traitsOf(cell).filter((_, place) => !isBlank[place]));
    const peers = groupBy(missingAtRandom || hasEveryGuess(alike[0]) ? known : [], kindOf);
    for (const [kind, blanks] of groupBy(alike, kindOf)) {
      const sample = peers.get(kind) ?? [];
      const { weight } = totalOf(sample);
      if (weight === 0) for (const cell of blanks) unmatched.push(cell);
      const added = totalOf(blanks).weight / weight;
      for (const cell of weight > 0 ? sample : []) factors.set(cell, (factors.get(cell) ?? 1) + added);
      if (weight > 0 && alike[0].label === null) unseen.push(...unseenLabel(sample, 1 + added));
    }
  }
  const weightedUp = (cell: Cell) => ({ ...cell, tally: reweigh(cell.tally, factors.get(cell) ?? 1) });
  return {
    cells: [...known.map((cell) => (factors.has(cell) ? weightedUp(cell) : cell)), ...unseen],
    unmatched,
  };
}

/** A kind of row that is expected this many times is still absent from one sample in twenty. */
const UNSEEN_ROWS = 3;

/** A sample may hold only one of the two labels. An empty cell then tells the intervals what the other's rows would weigh. */
function unseenLabel(sample: readonly Cell[], factor: number): Cell[] {
  const [first] = sample;
  if (!first || first.label === null || sample.some(({ label }) => label !== first.label)) return [];
  const { heaviest } = totalOf(sample);
  const weightSquared = UNSEEN_ROWS * heaviest ** 2 * (factor ** 2 - 1);
  return [
    { ...first, label: !first.label, tally: { ...NO_ROWS, weightSquared, heaviest: heaviest * factor } },
  ];
}

/** The rows to estimate from. Only the blanks that no row can stand for take their worst case. */
export function groupForEstimates(
  group: GroupCounts,
  lacks: readonly Lack[],
  missingAtRandom?: boolean,
): GroupCounts {
  if (lacks.length === 0) return group;
  const { known, lacking } = sorted(group, lacks);
  const { cells, unmatched } = postStratified(known.cells, lacking, missingAtRandom);
  const blanks = new Set(unmatched);
  const skipped = [...(group.skipped ?? []), ...lacking.filter((cell) => !blanks.has(cell))];
  return { ...known, cells, skipped, blanks: unmatched };
}

/**
 * The rows with no guess at their group, unless checked rows speak for them. A stated recall would put them in no
 * group at all, though it is as a rule measured on the rows that have a guess.
 */
export function unguessedCells({ cells, checked }: GroupCounts): Cell[] {
  const isUnguessed = ({ proxies }: Cell) => {
    const guess = inRole(proxies, "group");
    return guess?.reading === "" && !guess.bands;
  };
  return checked.some(isUnguessed) ? [] : cells.filter(isUnguessed);
}

/** The rows in which a pass must also hold. Every blank takes its worst case. */
export function groupForPasses(group: GroupCounts, { lacks, answers, malformed }: Needs): GroupCounts {
  const { known, lacking } = sorted(group, lacks);
  const unguessed = new Set(unguessedCells(known));
  const shareOf = (cell: Cell) => (unguessed.has(cell) ? 1 : answers ? (cell.unanswered ?? 0) : 0);
  const part = (cell: Cell, share: number) =>
    share === 1 ? cell : { ...cell, tally: reweigh(cell.tally, share) };
  const unanswered = known.cells
    .filter((cell) => shareOf(cell) > 0)
    .map((cell) => ({
      ...part(cell, shareOf(cell)),
      proxies: cell.proxies.map((value) => ({ ...value, truth: null })),
    }));
  const unread: Cell = {
    stratum: null,
    prediction: null,
    label: null,
    band: null,
    proxies: ROLE_NAMES.map((role) => ({ role, reading: null, truth: null })),
    lacks: ["stratum", "place"],
    tally: reweigh(unweighted(malformed), totalOf(group.cells).heaviest || 1),
  };
  return {
    ...known,
    cells: known.cells.filter((cell) => shareOf(cell) < 1).map((cell) => part(cell, 1 - shareOf(cell))),
    skipped: [],
    blanks: [...(group.skipped ?? []), ...lacking, ...unanswered, ...(malformed > 0 ? [unread] : [])],
  };
}

export const forEstimates = (table: Table, lacks: readonly Lack[], missingAtRandom?: boolean) =>
  lacks.length === 0 ? table : mapGroups(table, (group) => groupForEstimates(group, lacks, missingAtRandom));

/** Null where the table has no blank. */
export function forPasses(table: Table, needs: Needs): Table | null {
  // Inferred groups share all their blanks, so the malformed rows are filed once, under no group.
  const holdsMalformed = (group: GroupCounts) => (group === table.ungrouped) === hasInferredGroup(table);
  const found = mapGroups(table, (group) =>
    groupForPasses(group, holdsMalformed(group) ? needs : { ...needs, malformed: 0 }),
  );
  return hasBlanks(found) ? found : null;
}

/** Rows whose group is unknown stay out, unless the groups are only inferred. */
export const hasBlanks = (table: Table) =>
  [...table.groups, ...(hasInferredGroup(table) ? [table.ungrouped] : [])].some(
    ({ blanks }) => blanks?.length,
  );
