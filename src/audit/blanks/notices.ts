// What is said of blanks: when they rule out a pass, when they alone stop one, and what is assumed of them.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import { sameName } from "../../counts/cells.js";
import { GROUP_ROWS_SKIPPED, whoLostRows } from "../../counts/clean/losses.js";
import type { Cell, Counts, Table } from "../../counts/table.js";
import { totalOf } from "../../counts/tally.js";
import { hasInferredGroup } from "../../proxy/partition.js";
import type { Spec } from "../../spec/commands/audit.js";
import { msg } from "../../spec/message.js";
import type { Notice } from "../../spec/notice.js";
import { counted, listOf, nameOf, quote } from "../../spec/phrases.js";
import { unguessedCells } from "./set-aside.js";

/** A group, a model or a stratum that lost all its rows is in no gap, so no worst case can speak for it. */
export function wholeLossReason({ losses, tables }: Counts, minGroup: number): string | undefined {
  const whole = losses.find(({ whole, rows, share }) => whole && Math.round(rows / share) >= minGroup);
  if (whole) return `every row ${whoLostRows(whole)} was skipped for lacking ${quote(whole.column)}`;
  const [lost] = tables.flatMap(lostStrata).filter(([, cells]) => totalOf(cells).rows >= minGroup);
  return lost && `every row in the stratum ${quote(lost[0])} was skipped for a missing value`;
}

function lostStrata(table: Table): [name: string, cells: Cell[]][] {
  const { groups, ungrouped } = table;
  const stratumOf = ({ stratum }: Cell) => nameOf(stratum ?? []);
  const holders = hasInferredGroup(table) ? [...groups, ungrouped] : groups;
  const used = new Set(holders.flatMap(({ cells }) => cells.map(stratumOf)));
  const others = [...ungrouped.cells, ...[...groups, ungrouped].flatMap(({ skipped = [] }) => skipped)];
  return [...groupBy(others, stratumOf)].filter(([name]) => name !== "" && !used.has(name));
}

export const malformedRows = ({ rows }: Pick<Counts, "rows">) =>
  sum(rows.skipped, ({ reason, count }) => (reason === "malformed" ? count : 0));

const unguessedRows = ({ tables: [table] }: Counts) =>
  table ? totalOf(unguessedCells(table.ungrouped)).rows : 0;

export const hasAnyBlank = (counts: Counts) =>
  counts.rows.skipped.some(({ reason }) => reason !== "filtered") ||
  counts.losses.length + counts.unanswered > 0 ||
  counts.tables.some(({ ungrouped }) => ungrouped.cells.some(({ lacks }) => lacks?.length)) ||
  unguessedRows(counts) > 0;

interface Stopped {
  readonly attribute?: readonly string[];
  readonly pairs?: { readonly incomplete: number };
}

/** Every kind of blank in these attributes' groups, with its number. */
export function blanksText(counts: Counts, { attribute, pairs }: Stopped): string {
  const own = counts.losses.filter((loss) => sameName(loss.attribute, attribute ?? loss.attribute));
  const lacking = [...groupBy(own, ({ column }) => column)].map(([column, alike]) => {
    const first = alike.filter((loss) => sameName(loss.attribute, alike[0].attribute));
    return `${counted(
      sum(first, ({ rows }) => rows),
      "row",
    )} with no ${quote(column)}`;
  });
  const [malformed, unguessed, { unanswered }] = [malformedRows(counts), unguessedRows(counts), counts];
  const kinds = [
    ...(pairs?.incomplete ? [`${counted(pairs.incomplete, "case")} with only one variant`] : []),
    ...lacking,
    ...(unguessed > 0 ? [`${counted(unguessed, "row")} with no guess at the group`] : []),
    ...(unanswered > 0 ? [`${counted(unanswered, "row")} drawn for checking but not answered`] : []),
    ...(malformed > 0 ? [counted(malformed, "malformed row")] : []),
  ];
  return listOf(kinds, "and", 4) || "the rows with a blank";
}

const BLANKS_STOP_PASS = "blanks-stop-pass";
export const BLANKS_LEAVE_BOUNDS = "blanks-leave-bounds";
export const SUBGROUP_LOST = "subgroup-lost";

/** Whether it is blanks that leave a verdict open, so that more rows of the same kind would not settle it. */
export function isOpenForBlanks({
  caveats,
  reason,
}: {
  readonly caveats: readonly Notice[];
  readonly reason?: string | null;
}): boolean {
  const codes = [
    BLANKS_STOP_PASS,
    BLANKS_LEAVE_BOUNDS,
    SUBGROUP_LOST,
    ...(reason ? [GROUP_ROWS_SKIPPED] : []),
  ];
  return caveats.some(({ code }) => codes.includes(code));
}

/** `stopped` is a gap that is within tolerance in the rows that are known, and need not be in all, if there is one. */
export function blanksStopPass(stopped: Stopped | undefined, counts: Counts): Notice[] {
  if (!stopped) return [];
  const message = msg`Blanks stop a pass: ${blanksText(counts, stopped)}. If they went the worst way, a gap could be too large.
    Fill them in, or assume that they are like the others of their kind with --missing-at-random.`;
  return [{ code: BLANKS_STOP_PASS, ...message }];
}

export function blankAssumptions(
  counts: Counts,
  { missingAtRandom }: Pick<Spec, "missingAtRandom">,
): Notice[] {
  if (missingAtRandom) {
    const message = `Rows with a blank or skipped value are like the other rows of their kind. A pass rests on that.`;
    return [{ code: "missing-at-random", message }];
  }
  if (counts.losses.length + counts.unanswered === 0) return [];
  const message =
    "In the estimates, rows with a blank or skipped value are like the other rows of their kind. A pass does not rest on that.";
  return [{ code: "blanks-like-their-kind", message }];
}
