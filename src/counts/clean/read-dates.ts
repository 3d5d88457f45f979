// Reads a column of dates: as yes or no under a condition, as bands, or as the dates themselves.

import { sum } from "../../collections/sum.js";
import { isIsoDate } from "../../spec/condition.js";
import { InputError } from "../../spec/input-error.js";
import { byCodePoint } from "../../spec/names.js";
import { counted, listOf, quote } from "../../spec/phrases.js";
import type { Field } from "../layout/layout.js";
import { bandNames, YES_POSITIONS } from "../query/bands.js";
import type { RawValue } from "../query/source.js";

/**
 * A date's position against an edge, as in `positionOf`. If the edge is a month, only the date's month is compared.
 * If the date names a longer span than the edge does, its first day is compared.
 */
function positionAgainst(date: string, edge: string): number {
  const own = `${date}-01`.slice(0, edge.length);
  return own < edge ? 0 : own === edge ? 1 : 2;
}

/** The ways that a condition can name a text: as it is written, and as its day and its month. */
export function namesAsDate(text: string, dates?: ReadonlyMap<RawValue, string>): string[] {
  const date = dates?.get(text) ?? text;
  return isIsoDate(date) ? [text, date, date.slice(0, "2025-03".length)] : [text];
}

/** A count file has no `dates`, since it holds the dates themselves. */
export function dateReader(
  field: Field & { kind: "date" | "dates" },
  seen: ReadonlyMap<string | number, number>,
  dates?: ReadonlyMap<RawValue, string>,
): (raw: string | number) => boolean | string {
  const dateOf = (raw: string | number) => dates?.get(raw) ?? String(raw);
  const faults = [...seen].filter(([raw]) => !isIsoDate(dateOf(raw).replace(/\/P(1W|3M|1Y)$/, "")));
  if (faults.length > 0) {
    const texts = faults.map(([raw]) => quote(String(raw))).sort(byCodePoint);
    const rows = sum(faults, ([, count]) => count);
    const advice = faults.every(([raw]) => /^[2-5]\d{4}(\.\d+)?$/.test(String(raw)))
      ? "If they are a spreadsheet's day numbers, format the column as dates there, and save it again."
      : "Write them as 2025-03-14, or list them as missing with --also-missing.";
    throw new InputError(
      `Column ${quote(field.column)} must hold dates, but holds ${listOf(texts, "and", 3)} (${counted(rows, "row")}). ${advice}`,
    );
  }
  if (field.kind === "date")
    return (raw) => YES_POSITIONS[field.operator].includes(positionAgainst(dateOf(raw), field.cutoff));
  const { edges } = field;
  if (!edges) return dateOf;
  const names = bandNames({ edges });
  return (raw) => names[edges.filter((edge) => positionAgainst(dateOf(raw), edge) > 0).length] ?? "";
}
