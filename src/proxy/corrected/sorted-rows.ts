// A table's rows by sampling stratum and band. Every metric, stratum and inferred group shares them, so they are sorted once.

import { groupBy } from "../../collections/group-by.js";
import { memo } from "../../collections/memo.js";
import { isChecked } from "../../counts/cells.js";
import { inRole, type Role } from "../../counts/layout/roles.js";
import type { Cell, GroupCounts, Table } from "../../counts/table.js";
import { totalOf } from "../../counts/tally.js";
import { isMean, METRICS, outcomeOf } from "../../fairness/metrics.js";
import { hasInferredGroup, massOf, type RowKind, type Where } from "../partition.js";
import { byAnswersHeld, type SampledPart } from "./nested-shares.js";
import {
  candidatesFor,
  decidingMembers,
  isCheckedFor,
  liesIn,
  rolesIn,
  rowsFor,
  valuesAsked,
} from "./parts.js";
import { sampledBy } from "./post-stratify.js";
import { bandReaders, joinedPieces, piecesByStratum, type Sampled } from "./split-by-bands.js";

/** Rows that had the same chance of being checked, in the pieces that their bands make. */
export interface SortedStratum {
  /** One of its cells. They agree in their guesses, and in all that is known exactly. */
  readonly like: Cell;
  readonly pieces: readonly Sampled[];
}

/** `roles` are those whose bands count. A checked row is used if it has the truth in `known`. */
export interface Sorting {
  readonly roles: readonly Role[];
  readonly known: readonly Role[];
}

export interface SortedRows {
  /** The rows of `candidatesFor`. */
  strata(groups: readonly GroupCounts[], where: Where, sorting: Sorting): SortedStratum[];
  /** The greatest weight of any row that may belong to these groups. */
  heaviest(groups: readonly GroupCounts[]): number;
}

/** Once a piece is formed its bands have served, and there may be many thousands of their combinations. */
function withoutBands({ cells, checked }: Sampled): Sampled {
  const kinds = groupBy(cells, (cell) => 2 * (cell.bucket ?? 0) + Number(isChecked(cell)));
  return {
    cells: [...kinds.values()].map((alike) =>
      alike.length > 1 ? { ...alike[0], tally: totalOf(alike) } : alike[0],
    ),
    checked,
  };
}

export function sortedRows(table: Table): SortedRows {
  // Inferred groups all draw on the same rows, unless an exact attribute of an intersection parts them.
  const rowsKey = (groups: readonly GroupCounts[]) => [
    ...new Set(groups.map(({ name }) => JSON.stringify(name.slice(Number(hasInferredGroup(table)))))),
  ];
  const inAllStrata = memo(
    ([groups, where, { roles, known }]: Parameters<SortedRows["strata"]>) => {
      const { cells, checked } = candidatesFor(table, groups, { ...where, stratum: null });
      const bands = bandReaders(table, roles);
      const rows = { cells, checked: checked.filter(isCheckedFor(known)) };
      return piecesByStratum(rows, bands, isCheckedFor(roles)).flatMap((pieces) => {
        const like = pieces[0]?.cells[0];
        return like ? [{ like, pieces: bands.length > 0 ? pieces.map(withoutBands) : pieces }] : [];
      });
    },
    ([groups, { metric, band }, sorting]) => JSON.stringify([rowsKey(groups), isMean(metric), band, sorting]),
  );
  return {
    strata: (groups, where, sorting) =>
      inAllStrata([groups, where, sorting]).filter(({ like }) => liesIn(like, where)),
    heaviest: memo(
      (groups: readonly GroupCounts[]) => massOf(rowsFor(table, groups).cells).heaviest || 1,
      (groups) => rowsKey(groups).join(),
    ),
  };
}

/**
 * One part holds the rows alike in prediction, exact label, guesses and bands. `groups` is one group, or two inferred
 * groups that are to be compared, which must get the same parts for their correlation to be worked out.
 */
export function sampledParts(
  table: Table,
  sorted: SortedRows,
  groups: readonly GroupCounts[],
  where: Where,
): SampledPart[] {
  const roles = rolesIn(table, where);
  const targets = valuesAsked(groups, where);
  const { needs } = METRICS[where.metric];
  const isJudged = roles.includes("prediction");
  const predictions =
    needs.includes("prediction") && !isJudged && !table.allClasses ? [false, true] : [table.allClasses];
  const labels = needs.includes("label") && !roles.includes("label") ? [false, true] : [false];
  const kinds = predictions.flatMap((prediction) =>
    labels.map((label): RowKind => {
      const ifFalse = outcomeOf(prediction, label);
      return {
        flagged: false,
        prediction,
        ifTrue: outcomeOf(prediction || isJudged, label || roles.includes("label")),
        ifFalse,
      };
    }),
  );
  const kindOf = ({ prediction, label }: Cell) =>
    (predictions.length > 1 && prediction ? labels.length : 0) + Number(labels.length > 1 && label === true);
  const guessesOf = (cell: Cell) =>
    roles.map((role) => targets[role].indexOf(inRole(cell.proxies, role)?.reading ?? null)).join();

  const guessesPossible = table.proxies
    .filter(({ of, kind }) => roles.includes(of) && kind !== "none")
    .reduce((count, { of }) => count * (of === "group" ? groups.length : 2), 1);

  // All probabilities count, whichever groups are asked about, so that a gap is the difference of the rates shown.
  const strata = sorted.strata(groups, where, { roles, known: decidingMembers(roles) });
  // A row that the stratum happens to lack may be as heavy as any of the group's.
  const heaviest = sorted.heaviest(groups);
  const byKind = groupBy(strata, ({ like }) => kindOf(like));
  return kinds.flatMap((kind, index) => {
    const byGuesses = groupBy(byKind.get(index) ?? [], ({ like }) => guessesOf(like));
    const pieces = [...byGuesses.values()].flatMap((alike) => joinedPieces(alike.map((each) => each.pieces)));
    // A kind of row that happens to be absent is kept, so that the interval still allows for it.
    const absent = Array.from({ length: guessesPossible - byGuesses.size }, () => ({
      cells: [],
      checked: [],
    }));
    return [...pieces, ...absent].flatMap((piece) =>
      byAnswersHeld({ ...piece, kind }, { hasBoth: isCheckedFor(roles), keyOf: sampledBy }).map((part) => ({
        ...part,
        heaviest,
      })),
    );
  });
}
