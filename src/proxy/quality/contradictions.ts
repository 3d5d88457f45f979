// Tests the proxy's stated quality against the rows, the checked rows and the figures for all groups together.

import { memo } from "../../collections/memo.js";
import { readingOf } from "../../counts/cells.js";
import type { GroupCounts, ProxyValue, Table } from "../../counts/table.js";
import { msg } from "../../spec/message.js";
import { nameOf, quote } from "../../spec/phrases.js";
import type { Interval } from "../../stats/interval.js";
import { overlap } from "../../stats/span.js";
import { fitOf, flaggedMass } from "../bounds/bounds.js";
import type { Note } from "../notes.js";
import { warningNote } from "../notes.js";
import { massOf, type Part } from "../partition.js";
import type { Knowledge } from "./knowledge.js";
import { limitsFrom, type QualityRanges, tightened, widened } from "./quality.js";

/** The two ranges have no value in common. */
export const clash = (one: Interval, other: Interval) =>
  overlap(one, other).low > overlap(one, other).high + 1e-9;

/** The keys of the options that the data contradict, and the warnings that say so. */
export interface Contradictions {
  readonly contradicted: readonly string[];
  readonly notes: readonly Note[];
}

/** The stated figures that the measured ones rule out, given the weight that the proxy flags and does not. */
export function contradictedByChecks(
  stated: QualityRanges,
  measured: QualityRanges,
  { flagged, unflagged }: { readonly flagged: number; readonly unflagged: number },
  alpha: number,
): ("precision" | "recall")[] {
  const possible = widened(measured, alpha / 2);
  const { recall } = tightened(limitsFrom(possible, flagged, unflagged));
  const claimed = widened(stated, alpha);
  return (["precision", "recall"] as const).filter((key) =>
    clash(claimed[key], { ...possible, recall }[key]),
  );
}

export function contradictionFinder(
  table: Table,
  knowledge: (group: GroupCounts, target: ProxyValue) => Knowledge,

  testAlpha: number,
): (parts: readonly Part[], group: GroupCounts, target: ProxyValue) => Contradictions {
  /**
   * A figure for all groups together must lie between the groups' own, with some slack for the rows that have no
   * group.
   */
  const clashesOverall = memo((target: ProxyValue): Contradictions => {
    const notes: Note[] = [];
    const known = table.groups.map((group) => knowledge(group, target));
    const overall = known[0]?.quality.overall;
    if (!overall) return { contradicted: [], notes };
    const everyone = [...table.groups, table.ungrouped].flatMap(({ cells }) => cells);
    const [flagged = 0, unflagged = 0] = [true, false].map(
      (side) => massOf(everyone.filter((cell) => (readingOf(cell) === target) === side)).weight,
    );
    const figures = widened(overall, testAlpha / 2);
    const together = {
      precision: figures.precision,
      recall: tightened(limitsFrom(figures, flagged, unflagged)).recall,
    };
    const slack = massOf(table.ungrouped.cells).weight / (flagged * Math.max(0.01, figures.precision.low));
    const keys = (["precision", "recall"] as const).filter((key) => {
      const own = known.map(({ stated }) => widened(stated, testAlpha)[key]);
      return clash(together[key], {
        low: Math.min(...own.map(({ low }) => low)) - slack,
        high: Math.max(...own.map(({ high }) => high)) + slack,
      });
    });
    for (const key of keys)
      notes.push(
        warningNote(
          "contradicted",
          `The ${key} over all groups, as stated or as the checked rows show it, contradicts the ${key} stated for each.`,
        ),
      );
    return { contradicted: keys, notes };
  });

  return (parts, group, target) => {
    const notes: Note[] = [];
    const { basis, stated, quality } = knowledge(group, target);
    const [state, name] = [{ parts, quality }, quote(nameOf(group.name))];
    if (["full", "corrected", "measured"].includes(basis)) {
      const masses = { flagged: flaggedMass(parts, true), unflagged: flaggedMass(parts, false) };
      const keys = contradictedByChecks(stated, quality.own, masses, testAlpha);
      for (const key of keys)
        notes.push(
          warningNote(
            "contradicted",
            `The checked rows of ${name} contradict the stated ${key}. They are used, and it is not.`,
          ),
        );
      return { contradicted: keys, notes };
    }
    if (clashesOverall(target).contradicted.length > 0) return clashesOverall(target);
    const fit = fitOf(state, testAlpha);
    const key = state.quality.overall?.spread != null ? "qualitySpread" : "recall";
    const what = key === "recall" ? "precision and recall" : msg`quality and --quality-spread`;
    if (fit === "by-chance")
      notes.push(
        warningNote(
          "does-not-fit",
          msg`The stated ${what} do not quite fit the rows of ${name}, perhaps by chance, so the bounds do without recall.`,
        ),
      );
    if (fit !== "contradicted") return { contradicted: [], notes };
    notes.push(
      warningNote(
        "contradicted",
        msg`The rows of ${name} contradict the stated ${what}: they imply more missed cases than there are unflagged rows, or cannot hold together.`,
      ),
    );
    return { contradicted: [key], notes };
  };
}
