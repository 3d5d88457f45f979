// A table's rows by sampling stratum and band. Every metric, stratum and inferred group shares them, so they are sorted once.

import { groupBy } from "../../collections/group-by.js";
import { memo, weakMemo } from "../../collections/memo.js";
import { isChecked, mergeCells, withoutProducts } from "../../counts/cells.js";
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
  /** Adds up all rows with the same answers. Shares need no more, but an influence needs the cells themselves. */
  readonly isAddedUp?: boolean;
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

const addedUp = weakMemo(
  ({ cells, checked }: Sampled): Sampled => ({
    cells: mergeCells(cells.map(withoutProducts), (cell) => String(isChecked(cell))),
    checked: mergeCells(checked.filter(({ tally }) => tally.weight > 0).map(withoutProducts), ({ proxies }) =>
      JSON.stringify(proxies.map(({ truth }) => truth)),
    ),
  }),
);

/** Inferred groups all draw on the same rows, unless an exact attribute of an intersection parts them. */
const rowsOfGroup = weakMemo((table: Table) =>
  memo(
    (group: GroupCounts) => ({
      heaviest: massOf(rowsFor(table, [group]).cells).heaviest || 1,
      strata: memo(
        ([where, { roles, known }]: readonly [Where, Sorting]) => {
          const { cells, checked } = candidatesFor(table, [group], { ...where, stratum: null });
          const bands = bandReaders(table, roles);
          const rows = { cells, checked: checked.filter(isCheckedFor(known)) };
          return piecesByStratum(rows, bands, isCheckedFor(roles)).flatMap((pieces): SortedStratum[] => {
            const like = pieces[0]?.cells[0];
            return like ? [{ like, pieces: bands.length > 0 ? pieces.map(withoutBands) : pieces }] : [];
          });
        },
        ([{ metric, band }, { roles, known }]) => JSON.stringify([isMean(metric), band, roles, known]),
      ),
    }),
    (group) => (hasInferredGroup(table) ? JSON.stringify(group.name.slice(1)) : group),
  ),
);

/** The rows of `candidatesFor`, by sampling stratum. */
export function sortedStrata(
  table: Table,
  group: GroupCounts,
  where: Where,
  sorting: Sorting,
): SortedStratum[] {
  const strata = rowsOfGroup(table)(group)
    .strata([where, sorting])
    .filter(({ like }) => liesIn(like, where));
  return sorting.isAddedUp
    ? strata.map(({ like, pieces }) => ({ like, pieces: pieces.map(addedUp) }))
    : strata;
}

/**
 * One part holds the rows alike in prediction, exact label, guesses and bands. `groups` is one group, or two inferred
 * groups that are to be compared, which must get the same parts for their correlation to be worked out.
 */
export function sampledParts(
  table: Table,
  groups: readonly [GroupCounts, ...GroupCounts[]],
  where: Where,
  { isAddedUp }: Pick<Sorting, "isAddedUp">,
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
  const strata = sortedStrata(table, groups[0], where, { roles, known: decidingMembers(roles), isAddedUp });
  // A row that the stratum happens to lack may be as heavy as any of the group's.
  const { heaviest } = rowsOfGroup(table)(groups[0]);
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
