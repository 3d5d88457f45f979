// Gathers what is known of the proxy in each group, and says what that takes for granted.

import { memo } from "../../collections/memo.js";
import { isFullyChecked, readingOf } from "../../counts/cells.js";
import type { Cell, CheckedCell, Counts, GroupCounts, ProxyValue, Table } from "../../counts/table.js";
import type { Spec } from "../../spec/commands/audit.js";
import { nameOf, quote } from "../../spec/phrases.js";
import { type Answer, checkedShare, sampledBy, trueShare } from "../corrected/post-stratify.js";
import type { Basis } from "../detail.js";
import type { Note } from "../notes.js";
import { MEASURED_ELSEWHERE, warningNote } from "../notes.js";
import { massOf } from "../partition.js";
import { publishedQuality } from "./published.js";
import { ANY, type Quality, type QualityRanges, type ShareRange, UNKNOWN_QUALITY } from "./quality.js";
import { statedOverall, statedShares } from "./stated.js";

export interface Knowledge {
  readonly basis: Basis;
  /** What bounds rest on, where there is no corrected estimate. */
  readonly quality: Quality;
  /** What the user stated for this group, to be tested against the checked rows. */
  readonly stated: QualityRanges;
  readonly notes: readonly Note[];
}

/** The share of true cases among some rows, by the checked rows. Kinds of row with none checked take their worst case. */
export function measuredShare(
  cells: readonly Cell[],
  checked: readonly CheckedCell[],
  target: ProxyValue | Answer,
  keyOf: (cell: Cell) => unknown,
): ShareRange {
  const found = checkedShare(cells, checked, target, keyOf);
  const total = found.covered.weight + found.uncovered.weight;
  if (found.covered.weight === 0) return ANY;
  const part = found.covered.weight / total;
  const low = found.yes.weight / total;
  const reach = memo((alpha: number) => {
    const share = trueShare(found, alpha);
    return { down: part * (share.value - share.low), up: part * (share.high - share.value) };
  });
  return { low, high: low + (1 - part), reach };
}

/**
 * Precision and the missed share are read from the checked rows. Recall is left to follow from them, since a sample
 * drawn by proxy value would bias it.
 */
export function measuredFigures(
  cells: readonly Cell[],
  checked: readonly CheckedCell[],
  target: ProxyValue,
  keyOf: (cell: Cell) => unknown,
): QualityRanges {
  const among = (flagged: boolean) =>
    measuredShare(
      cells.filter((cell) => (readingOf(cell) === target) === flagged),
      checked,
      target,
      keyOf,
    );
  return { precision: among(true), missed: among(false), recall: ANY };
}

export function knowledgeOf(
  table: Table,
  counts: Counts,
  spec: Spec,
): (group: GroupCounts, target: ProxyValue) => Knowledge {
  const precisionOf = statedShares(spec.precision, counts.tables, "--precision");
  const recallOf = statedShares(spec.recall, counts.tables, "--recall");
  const overallFigures = statedOverall(spec);
  const published = Array.isArray(spec.quality) ? memo(publishedQuality(spec.quality, counts)) : null;
  const everyone = [...table.groups, table.ungrouped].flatMap(({ cells }) => cells);
  const anyGrouped = table.groups.some(({ checked }) => checked.length > 0);
  const flaggedIn = (cells: readonly Cell[], target: ProxyValue, side: boolean) =>
    massOf(cells.filter((cell) => (readingOf(cell) === target) === side));

  const overallOf = memo((target: ProxyValue) => {
    const { checked } = table.ungrouped;
    const measured =
      !anyGrouped && checked.length > 0 && measuredFigures(everyone, checked, target, readingOf);
    const stated = !table.allClasses && (overallFigures || published?.(table.class ?? target)?.overall);

    const figures = measured || stated;
    return (
      figures && {
        figures,
        measured,
        stated,
        flagged: flaggedIn(everyone, target, true),
        unflagged: flaggedIn(everyone, target, false),
      }
    );
  });

  function overallFor(group: GroupCounts, target: ProxyValue, notes: Note[]): Quality["overall"] {
    const all = overallOf(target);
    if (!all) return null;
    if (all.measured && all.stated)
      notes.push(
        warningNote("stated-not-used", "The checked rows are used in place of the stated overall quality."),
      );
    const others = (side: "flagged" | "unflagged") => {
      const own = flaggedIn(group.cells, target, side === "flagged");
      return {
        weight: Math.max(0, all[side].weight - own.weight),
        weightSquared: Math.max(0, all[side].weightSquared - own.weightSquared),
      };
    };
    notes.push({ assumes: all.measured ? "checked-without-group" : "overall-quality" });
    if (spec.qualitySpread !== undefined) notes.push({ assumes: "quality-spread" });
    return {
      ...all.figures,
      flagged: others("flagged"),
      unflagged: others("unflagged"),
      spread: spec.qualitySpread ?? null,
    };
  }

  function statedFor({ name }: GroupCounts, target: ProxyValue, notes: Note[]): QualityRanges {
    // Overall accuracy asks whether the label is the predicted class. No single class's precision or recall says that.
    if (table.allClasses) return UNKNOWN_QUALITY;
    if (published) {
      notes.push(MEASURED_ELSEWHERE);
      const rows = published(table.class ?? target);
      if (!rows)
        notes.push(
          warningNote(
            "class-not-in-quality",
            `The quality table has no row for ${quote(String(table.class ?? target))}, so it gets worst-case bounds.`,
          ),
        );
      return rows?.own(table.attribute, name) ?? UNKNOWN_QUALITY;
    }
    const [precision, recall] = [precisionOf(table.attribute, name), recallOf(table.attribute, name)];
    return precision || recall
      ? { precision: precision ?? ANY, recall: recall ?? ANY, missed: ANY }
      : UNKNOWN_QUALITY;
  }

  function gathered(group: GroupCounts, target: ProxyValue): Knowledge {
    const notes: Note[] = [];
    const stated = statedFor(group, target, notes);
    const known = (basis: Basis, own: QualityRanges, overall: Quality["overall"] = null) => ({
      basis,
      stated,
      notes,
      quality: { own, overall },
    });
    const complete = group.checked.filter((cell) => cell.complete);
    const partial = group.checked.filter((cell) => !cell.complete);
    const fromComplete = measuredFigures(group.cells, complete, target, sampledBy);
    if (isFullyChecked(group)) return known("full", fromComplete);
    const sampled = new Set(complete.map(sampledBy));
    const covered = group.cells.every((cell) => sampled.has(sampledBy(cell)));
    if (
      complete.length > 0 &&
      (covered || (stated === UNKNOWN_QUALITY && complete.length >= partial.length))
    ) {
      notes.push({ assumes: "checked-at-random" });
      if (!covered) notes.push({ kind: "unchecked-kinds", group: nameOf(group.name) });
      return known("corrected", fromComplete);
    }
    if (partial.length > 0) {
      notes.push({ assumes: "checked-by-proxy" });
      return known("measured", measuredFigures(group.cells, partial, target, readingOf));
    }
    const overall = overallFor(group, target, notes);
    if (stated === UNKNOWN_QUALITY) {
      if (!overall) notes.push({ kind: "quality-unknown", group: nameOf(group.name) });
      return known(overall ? "overall" : "nothing", stated, overall);
    }
    notes.push({
      assumes:
        typeof (table.class ?? target) === "string" && !published
          ? "stated-for-each-value"
          : "stated-quality",
    });
    if (complete.length > 0)
      notes.push(
        warningNote(
          "checked-rows-too-few",
          `Some kinds of row of ${quote(nameOf(group.name))} have no checked row, so its stated quality is used instead.`,
        ),
      );
    return known("stated", stated, overall);
  }

  const ofGroup = memo((group: GroupCounts) => memo((target: ProxyValue) => gathered(group, target)));
  return (group, target) => ofGroup(group)(target);
}
