// What is known of one exact group through one proxy: its rows, the proxy's quality there, and its checked rows.

import { memo } from "../collections/memo.js";
import type { Counts, GroupCounts, Table } from "../counts/table.js";
import type { Spec } from "../spec/commands/audit.js";
import { nameOf } from "../spec/phrases.js";
import type { State } from "./bounds/bounds.js";
import { bandReaders, missesBands } from "./corrected/split-by-bands.js";
import type { Grounds } from "./grounds.js";
import type { Note } from "./notes.js";
import { hasProxy, type Lens, lensOf, partsOf, type Where } from "./partition.js";
import { contradictionFinder } from "./quality/contradictions.js";
import { knowledgeOf } from "./quality/knowledge.js";

export interface GroupEvidence extends State, Grounds {
  readonly group: GroupCounts;
  readonly lens: Lens;
}

export interface TableEvidence {
  readonly table: Table;
  readonly spec: Spec;
  /** The chance allowed for wrongly declaring any one statement contradicted. */
  readonly testAlpha: number;
  ofGroup(group: GroupCounts, where: Where): GroupEvidence;
}

/** Rewords a note for an audit that has checked rows but no proxy. */
function withoutProxy(note: Note): Note {
  if ("assumes" in note)
    return { assumes: note.assumes === "checked-at-random" ? "checked-by-decision" : "checked-in-group" };
  if ("kind" in note)
    return { ...note, kind: note.kind === "unchecked-kinds" ? "unchecked-decisions" : "none-checked" };
  return note;
}

/** Says so where the checked rows leave out whole bands of a score. */
function bandNotes(table: Table, { name, cells, checked }: GroupCounts): Note[] {
  const isMissed = missesBands(
    { cells, checked: checked.filter(({ complete }) => complete) },
    bandReaders(table, ["label", "given", "prediction"]),
  );
  return isMissed ? [{ kind: "unchecked-kinds", group: nameOf(name) }] : [];
}

export function evidenceOf(table: Table, counts: Counts, spec: Spec): TableEvidence {
  const knowledge = knowledgeOf(table, counts, spec);
  const testAlpha = (1 - spec.confidence) / table.groups.length;
  const contradictions = contradictionFinder(table, knowledge, testAlpha);
  const lensFor = memo((where: Where) => lensOf(table, where));
  const sides = memo((group: GroupCounts) =>
    memo(
      (lens: Lens): GroupEvidence => {
        const known = knowledge(group, lens.target);
        const state = { parts: partsOf(group, lens), quality: known.quality };
        const { contradicted, notes } = contradictions(state.parts, group, lens.target);
        return {
          ...state,
          group,
          lens,
          basis: known.basis,
          contradicted,
          notes: [
            ...known.notes,
            ...notes,
            ...(known.basis === "corrected" ? bandNotes(table, group) : []),
          ].map((note) => (hasProxy(table) ? note : withoutProxy(note))),
        };
      },
      ({ id }) => id,
    ),
  );

  return { table, spec, testAlpha, ofGroup: (group, where) => sides(group)(lensFor(where)) };
}
