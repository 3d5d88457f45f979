// A classifier's published table: class, precision, recall, and optionally group and support.

import { groupBy } from "../../collections/group-by.js";
import { fieldText } from "../../counts/query/memory.js";
import type { Counts, ProxyValue } from "../../counts/table.js";
import { parseNumber } from "../../reading/numbers.js";
import { canonical, yesOrNo } from "../../reading/values.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import { findColumn, requireColumn } from "../../spec/names.js";
import { listOf, quote } from "../../spec/phrases.js";
import type { Interval } from "../../stats/interval.js";
import { proportion } from "../../stats/proportion.js";
import { ANY, type QualityRanges, type ShareRange } from "./quality.js";
import { type ByGroup, byGroup, parseShare } from "./stated.js";

export const QUALITY_COLUMNS = ["class", "precision", "recall", "group", "support"];

/** A class's figures in the groups that have a row of their own, and over all groups. */
export interface Published {
  readonly own: ByGroup<QualityRanges>;
  readonly overall: QualityRanges | undefined;
}

function measuredOn(size: number, share: Interval): ShareRange {
  if (!(size > 0 && Number.isFinite(size))) return share;
  const reach = (alpha: number) => ({
    down: share.low - proportion(share.low * size, size, alpha).low,
    up: proportion(share.high * size, size, alpha).high - share.high,
  });
  return { ...share, reach };
}

/** Gives the table's figures for a class, or for the "yes" of a yes/no proxy. Undefined if it has no such row. */
export function publishedQuality(
  rows: readonly object[],
  counts: Counts,
): (target: ProxyValue) => Published | undefined {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const column = (name: string) => requireColumn(name, columns, "--quality");
  // scikit-learn's report leaves the class column unnamed.
  const names = findColumn("class", columns) ?? findColumn("", columns) ?? column("class");
  const [precision, recall] = [column("precision"), column("recall")];
  const optional = (row: object, name: string) =>
    fieldText(row, findColumn(name, columns) ?? name)?.trim() || null;
  const classes = groupBy(rows, (row) => canonical(fieldText(row, names) ?? ""));

  function figuresOf(row: object): QualityRanges {
    const share = (name: string) =>
      parseShare(
        fieldText(row, name) ?? "",
        msg`--quality: the ${name} of ${quote(fieldText(row, names) ?? "")}`,
      );
    const [ofFlagged, ofTrue] = [share(precision), share(recall)];
    const written = optional(row, "support");
    const support = written === null ? Infinity : parseNumber(written, "point");
    if (support === null || support < 0)
      throw new InputError(msg`--quality: support must be a number of rows, not ${quote(written ?? "")}.`);
    if (support === 0) return { precision: ANY, recall: ANY, missed: ANY };
    const flagged = Math.max(1, (support * ofTrue.low) / (ofFlagged.high || 1));
    return { precision: measuredOn(flagged, ofFlagged), recall: measuredOn(support, ofTrue), missed: ANY };
  }

  function yesClass(): string {
    const inCondition = canonical(/[^!<>]=(.+)$/s.exec(counts.proxies[0]?.text ?? "")?.[1] ?? "");
    const all = [...classes.keys()];
    const name =
      all.find((each) => each === inCondition && each !== "") ??
      all.find((each) => yesOrNo(each) === true || each === canonical(counts.proxies[0]?.text ?? "")) ??
      (all.length === 1 && yesOrNo(all[0] ?? "") !== false && inCondition === "" ? all[0] : undefined);
    if (name !== undefined) return name;
    throw new InputError(
      msg`--quality has the classes ${listOf(all.map(quote))}, and none is the "yes" of ${quote(counts.proxies[0]?.text ?? "")}. Name that row "yes".`,
    );
  }

  return (target) => {
    const own = classes.get(typeof target === "string" ? canonical(target) : yesClass());
    if (!own) return undefined;
    if (own.filter((row) => optional(row, "group") === null).length > 1) {
      throw new InputError(
        msg`--quality has several rows for the class ${quote(fieldText(own[0], names) ?? "")}. Name each row's group in a column called "group".`,
      );
    }
    const entries = own.map((row) => [optional(row, "group"), figuresOf(row)] as const);
    const lookUp = (named: boolean) =>
      byGroup(
        entries.filter(([group]) => (group !== null) === named),
        counts.tables,
        "--quality",
      );
    return { own: lookUp(true), overall: lookUp(false)([], []) };
  };
}
