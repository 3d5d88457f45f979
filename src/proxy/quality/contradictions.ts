// Holds the proxy's stated quality against the rows, and against whatever else is known of it.

import { memo } from "../../collections/memo.js";
import type { GroupCounts, ProxyValue, Table } from "../../counts/table.js";
import { nameOf, quote } from "../../spec/phrases.js";
import type { Interval } from "../../stats/interval.js";
import { overlap } from "../../stats/span.js";
import { fitOf, limitsIn } from "../bounds/bounds.js";
import type { Notes } from "../notes.js";
import { massOf, type Part } from "../partition.js";
import type { Knowledge } from "./knowledge.js";
import { limitsFrom, tightened, widened } from "./quality.js";

const clash = (one: Interval, other: Interval) => overlap(one, other).low > overlap(one, other).high + 1e-9;

/** Gives the keys of the options that are contradicted for one group, and warns of each. */
export function contradictionFinder(
  table: Table,
  knowledge: (group: GroupCounts, target: ProxyValue) => Knowledge,
  notes: Notes,
  testAlpha: number,
): (parts: readonly Part[], group: GroupCounts, target: ProxyValue) => string[] {
  /** A figure over all groups must lie among the groups' own, but for the rows that have no group. */
  const clashesOverall = memo((target: ProxyValue) => {
    const known = table.groups.map((group) => knowledge(group, target));
    const overall = known[0]?.quality.overall;
    if (!overall) return [];
    const everyone = [...table.groups, table.ungrouped].flatMap(({ cells }) => cells);
    const [flagged = 0, unflagged = 0] = [true, false].map(
      (side) => massOf(everyone.filter(({ proxy }) => (proxy === target) === side)).weight,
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
      notes.warn(
        "contradicted",
        `The ${key} over all groups, as stated or as the checked rows show it, contradicts the ${key} stated for each.`,
      );
    return keys;
  });

  return (parts, group, target) => {
    const { basis, stated, quality } = knowledge(group, target);
    const [state, name] = [{ parts, quality }, quote(nameOf(group.name))];
    if (["full", "corrected", "measured"].includes(basis)) {
      const measured = widened(state.quality.own, testAlpha / 2);
      const { recall } = tightened(limitsIn({ ...state, quality: { own: measured, overall: null } }));
      const claimed = widened(stated, testAlpha);

      const keys = [
        clash(claimed.precision, measured.precision) && "precision",
        clash(claimed.recall, recall) && "recall",
      ].filter((key) => key !== false);
      for (const key of keys)
        notes.warn(
          "contradicted",
          `The checked rows of ${name} contradict the stated ${key}. They are used, and it is not.`,
        );
      return keys;
    }
    if (clashesOverall(target).length > 0) return clashesOverall(target);
    const fit = fitOf(state, testAlpha);
    const key = state.quality.overall?.spread != null ? "qualitySpread" : "recall";
    const what = key === "recall" ? "precision and recall" : "quality and --quality-spread";
    if (fit === "by-chance")
      notes.warn(
        "does-not-fit",
        `The stated ${what} do not quite fit the rows of ${name}, perhaps by chance, so the bounds do without recall.`,
      );
    if (fit !== "contradicted") return [];
    notes.warn(
      "contradicted",
      `The rows of ${name} contradict the stated ${what}: they imply more missed cases than there are unflagged rows, or cannot hold together.`,
    );
    return [key];
  };
}
