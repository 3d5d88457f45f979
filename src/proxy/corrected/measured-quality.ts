// Each proxy's precision and recall by group, as the checked rows measure them.

import { inRole, type Role } from "../../counts/layout/roles.js";
import type { Cell, Counts, GroupCounts, ProxyValue, Table } from "../../counts/table.js";
import { type Estimate, undefinedBecause } from "../../fairness/estimate.js";
import { outcomeOf, RATES, type Rate } from "../../fairness/metrics.js";
import { correctedSpan } from "../../inference/rate-limits.js";
import { hasInferredGroup, termsOf, type Where } from "../partition.js";
import { correctedEstimate } from "./nearly-point.js";
import { byAnswersHeld, type Reader, withShares } from "./nested-shares.js";
import { isCheckedFor, rowsFor } from "./parts.js";
import { rowsOf, sampledBy } from "./post-stratify.js";
import { sortedStrata } from "./sorted-rows.js";
import { joinedPieces } from "./split-by-bands.js";

/** How well one proxy finds one value in one group. The checked rows are weighted up to all rows. */
export interface MeasuredQuality {
  readonly of: Role;
  /** The true group. It is null for all rows together, where the checked rows came without a group. */
  readonly group: readonly string[] | null;
  /** The value looked for: yes, a class, a value of the covariate, or the inferred group's name. */
  readonly value: ProxyValue;
  /** The checked rows behind the figures. For an inferred group, those guessed or found to be in it. */
  readonly checkedRows: number;
  readonly precision: Estimate;
  readonly recall: Estimate;
  /** The share of the group's rows on which the proxy was wrong about this value. For an inferred group, the share of all rows. */
  readonly errorRate: Estimate;
}

/** The proxy is scored as a classifier of its truth. */
const FIGURES = {
  precision: { ...RATES.precision, undefinedWhen: "the proxy never gives this value here" },
  recall: { ...RATES.truePositiveRate, undefinedWhen: "the group has no rows" },
  errorRate: { ...RATES.accuracy, of: ["fp", "fn"] },
} as const satisfies Record<string, Rate>;

const ALL_ROWS: Where = { metric: "selectionRate", stratum: null, band: null };

/** One entry for each proxy, group and value that has checked rows. Each interval misses with the chance `alpha`. */
export function measuredQuality(table: Table, counts: Counts, alpha: number): MeasuredQuality[] {
  return table.proxies.flatMap(({ of, kind, isRating }) => {
    // In the table for overall accuracy, the label says only whether the prediction was right.
    if (kind === "none" || isRating || (of === "label" && table.allClasses)) return [];
    const named = counts.strata.flatMap(({ truth }) => (typeof truth === "string" ? [truth] : []));
    const valuesIn = (group: GroupCounts | null): ProxyValue[] => {
      if (of === "group") return group?.name.slice(0, 1) ?? [];
      return of === "given" && named.length > 0 ? [...new Set(named)] : [true];
    };
    const entriesFor = (group: GroupCounts | null) =>
      valuesIn(group).flatMap((value) => qualityIn(table, of, group, value, alpha) ?? []);
    const byGroup = table.groups.flatMap(entriesFor);
    return byGroup.length > 0 ? byGroup : entriesFor(null);
  });
}

function qualityIn(
  table: Table,
  of: Role,
  group: GroupCounts | null,
  value: ProxyValue,
  alpha: number,
): MeasuredQuality | null {
  // Under an inferred group, another proxy's quality is measured among the rows that are truly in the group.
  const memberRoles: Role[] = group && hasInferredGroup(table) && of !== "group" ? ["group"] : [];
  const isMember = (cell: Cell) =>
    memberRoles.every((role) => inRole(cell.proxies, role)?.truth === group?.name[0]);
  const isFlagged = (cell: Cell) => inRole(cell.proxies, of)?.reading === value;
  const isTrueCase = (cell: Cell) => inRole(cell.proxies, of)?.truth === value;
  const hasBoth = isCheckedFor([...memberRoles, of]);

  const rows = rowsFor(table, group && [group]);
  const known = memberRoles.length > 0 ? memberRoles : [of];
  const answered = rows.checked.filter(isCheckedFor(known));
  // Rows that came without the prediction or the group can be matched to the data only by their guesses.
  const isMatched = (cell: (typeof answered)[number]) => cell.complete && group !== null;
  // The two sorts cannot be weighted up together, so the larger one is used.
  const useMatched = 2 * rowsOf(answered.filter(isMatched)) >= rowsOf(answered);
  const checked = useMatched ? answered.filter(isMatched) : answered;
  const reader: Reader = {
    isMember: memberRoles.length > 0 ? isMember : undefined,
    isTrueCase,
    hasBoth,
    keyOf: useMatched ? sampledBy : ({ proxies }) => proxies.map(({ reading }) => reading).join(),
  };
  const behind = checked.filter((cell) => hasBoth(cell) && isMember(cell));
  if (behind.length === 0) return null;

  const sampled = [false, true].flatMap((flagged) => {
    const kind = {
      flagged,
      prediction: flagged,
      ifTrue: outcomeOf(flagged, true),
      ifFalse: outcomeOf(flagged, false),
    };
    const isHere = (cell: Cell) => isFlagged(cell) === flagged && inRole(cell.proxies, of)?.reading !== null;
    const pieces =
      useMatched && group
        ? joinedPieces(
            sortedStrata(table, group, ALL_ROWS, {
              roles: [...memberRoles, of],
              known,
              isAddedUp: true,
            }).flatMap(({ like, pieces }) => (isHere(like) ? [pieces] : [])),
          )
        : [{ cells: rows.cells.filter(isHere), checked: checked.filter(isHere) }];
    // A kind of row that happens to be absent is kept, so that the interval still allows for it.
    if (pieces.length === 0) return [{ kind, cells: [], checked: [] }];
    return pieces.flatMap((piece) => byAnswersHeld({ ...piece, kind }, reader));
  });
  const parts = withShares(sampled, reader)(alpha);
  const figure = (rate: Rate) => {
    const span = correctedSpan(parts, termsOf(rate));
    return span ? correctedEstimate(span) : undefinedBecause(rate.undefinedWhen);
  };
  return {
    of,
    group: group?.name ?? null,
    value: of === "label" ? (table.class ?? value) : value,
    checkedRows: rowsOf(
      of === "group" ? behind.filter((cell) => isFlagged(cell) || isTrueCase(cell)) : behind,
    ),
    precision: figure(FIGURES.precision),
    recall: figure(FIGURES.recall),
    errorRate: figure(FIGURES.errorRate),
  };
}
