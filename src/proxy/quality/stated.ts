// Precision and recall as the user states them.
import { findGroup, type Grouping } from "../../counts/layout/attributes.js";
import { parseNumber } from "../../reading/numbers.js";
import type { Spec } from "../../spec/commands/audit.js";
import { InputError } from "../../spec/input-error.js";
import { mention, msg, type Wording } from "../../spec/message.js";
import type { WrittenQuality as Written } from "../../spec/option.js";
import { nameOf, quote } from "../../spec/phrases.js";
import type { Interval } from "../../stats/interval.js";
import { ANY, type QualityRanges } from "./quality.js";

/** `0.9`, `90%` or `0.85..1`. */
export function parseShare(written: unknown, flag: Wording): Interval {
  const text = typeof written === "object" ? JSON.stringify(written) : String(written);
  const ends = text.split("..").map((end) => parseNumber(end, null) ?? Number.NaN);
  const [low = Number.NaN, high = low] = ends;
  if (ends.length <= 2 && low >= 0 && low <= high && high <= 1) return { low, high };
  throw new InputError(
    msg`${mention(flag)} must be a number from 0 to 1, or a rising range such as 0.85..1, not ${quote(text)}.`,
  );
}

export type ByGroup<T> = (attribute: readonly string[], group: readonly string[]) => T | undefined;

/** Looks up values given for named groups. One given for no group stands for all the others. */
export function byGroup<T>(
  entries: readonly (readonly [string | null, T])[],
  tables: readonly Grouping[],
  flag: string,
): ByGroup<T> {
  const values = new Map<string | null, T>();
  for (const [written, value] of entries) {
    const named = written === null ? null : findGroup(written, tables, flag);
    const key = named && JSON.stringify([named.attribute, named.group]);
    if (values.has(key)) {
      throw new InputError(
        msg`${mention(flag)} is given twice for ${named ? quote(nameOf(named.group)) : "all groups"}. Keep one.`,
      );
    }
    values.set(key, value);
  }
  return (attribute, group) => values.get(JSON.stringify([attribute, group])) ?? values.get(null);
}

export function statedShares(
  written: readonly Written[] | undefined,
  tables: readonly Grouping[],
  flag: string,
): ByGroup<Interval> {
  const entries = (written ?? []).flatMap((entry): [string | null, unknown][] => {
    if (typeof entry === "object") return Object.entries(entry);
    const [, group = null, share = entry] = /^(.*)=([^=]*)$/s.exec(String(entry)) ?? [];
    return [[group, share]];
  });
  return byGroup(
    entries.map(([group, share]) => [group, parseShare(share, flag)]),
    tables,
    flag,
  );
}

/** The figures stated for all groups together, or null if there are none. */
export function statedOverall({ overallPrecision, overallRecall }: Spec): QualityRanges | null {
  if ((overallPrecision ?? overallRecall) === undefined) return null;
  const share = (written: unknown, flag: string) => (written === undefined ? ANY : parseShare(written, flag));
  return {
    precision: share(overallPrecision, "--overall-precision"),
    recall: share(overallRecall, "--overall-recall"),
    missed: ANY,
  };
}
