// Each attribute as a list of levels, and a run of levels as a condition in words.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import { nameOrder } from "../../counts/layout/attributes.js";
import { attributeName, type Field } from "../../counts/layout/layout.js";
import { bandAt, bandNames, positionOf } from "../../counts/query/bands.js";
import { parseAmount } from "../../reading/amounts.js";
import type { SubgroupSettings } from "../../spec/commands/subgroups.js";
import { msg } from "../../spec/message.js";
import type { Notice } from "../../spec/notice.js";
import { counted, listOf, percent, quote } from "../../spec/phrases.js";
import { MOST_UNBANDED, roundEdges } from "./default-bands.js";
import type { SubgroupCondition } from "./result.js";

export interface Level {
  readonly name: string;
  readonly rows: number;
  /** The groups of the count table that it holds: one, unless numbers were counted singly and are banded here. */
  readonly groups: readonly string[];
}

export interface Factor {
  readonly column: string;
  /** Those that hold any row, in order. */
  readonly levels: readonly Level[];
  /** Neighbouring levels may be joined. */
  readonly ordered: boolean;
  /** The words for the levels from one index to another. */
  readonly wordsFor: (from: number, to: number) => string;
  readonly warnings: readonly Notice[];
}

export function conditionOf(factor: Factor, from: number, to: number): SubgroupCondition {
  const values = factor.levels.slice(from, to + 1).map(({ name }) => name);
  return { column: factor.column, values, text: factor.wordsFor(from, to) };
}

/** A column of dates or names can be in the search, and yet define hardly any subgroup that is large enough. */
export function mostlyUnsearched({ column, levels, ordered }: Factor, minGroup: number): Notice[] {
  const small = levels.filter(({ rows }) => rows < minGroup);
  const share = sum(small, ({ rows }) => rows) / sum(levels, ({ rows }) => rows);
  if (ordered || !(share > 0.5)) return [];
  const message = msg`Column ${quote(column)} was hardly searched: ${percent(share, 0)} of its rows have a value that fewer than ${counted(minGroup, "row")} share. Cut it with --bands, or join values with --merge.`;
  return [{ code: "mostly-unsearched", ...message }];
}

/** With `areCodes`, numbers are names like any other. */
export function factorOf(
  field: Field,
  rowsByName: ReadonlyMap<string, number>,
  areCodes: boolean,
  { decimal }: Pick<SubgroupSettings, "decimal">,
): Factor {
  const column = attributeName(field);
  const order = nameOrder([field]);
  const levels = [...rowsByName]
    .sort(([one], [other]) => order([one], [other]))
    .map(([name, rows]) => ({ name, rows, groups: [name] }));
  if ("edges" in field && field.edges) return banded(column, field.edges, levels);
  const named: Factor = {
    column,
    levels,
    ordered: false,
    // A group that is defined by a condition is named by it.
    wordsFor: (from) => `${field.kind === "categories" ? `${column} is ` : ""}${levels[from]?.name}`,
    warnings: [],
  };
  if (areCodes) return named;
  const read = levels.map((level) => ({ ...level, number: parseAmount(level.name, decimal ?? null) }));
  const numbers = read
    .flatMap(({ number, ...level }) => (number === null ? [] : [{ ...level, number }]))
    .sort((one, other) => one.number - other.number);
  const texts = read.flatMap(({ name, number }) => (number === null ? [quote(name)] : []));
  if (texts.length > 0) {
    const message = msg`Column ${quote(column)} holds ${listOf(texts, "and", 3)} beside its numbers, so they are not cut into bands. If that means missing, list it with --also-missing.`;
    return numbers.length > MOST_UNBANDED
      ? { ...named, warnings: [{ code: "not-banded", ...message }] }
      : named;
  }
  if (numbers.length <= MOST_UNBANDED) return singleNumbers(column, numbers);
  const edges = roundEdges(numbers.map(({ number, rows }) => ({ least: number, greatest: number, rows })));
  const names = bandNames({ edges });
  const joined = [...groupBy(numbers, ({ number }) => bandAt(positionOf(number, edges)))].map(
    ([band, held]) => ({
      name: names[band] ?? "",
      rows: sum(held, ({ rows }) => rows),
      groups: held.map(({ name }) => name),
    }),
  );
  return banded(column, edges, joined);
}

function singleNumbers(column: string, levels: readonly Level[]): Factor {
  const wordsFor = (from: number, to: number) => {
    const [least, greatest] = [levels[from]?.name, levels[to]?.name];
    return `${column} is ${from === to ? least : `${least} to ${greatest}`}`;
  };
  return { column, levels, ordered: true, wordsFor, warnings: [] };
}

function banded(column: string, edges: readonly (number | string)[], levels: readonly Level[]): Factor {
  const names = bandNames({ edges });
  const bandOf = (level: number) => names.indexOf(levels[level]?.name ?? "");
  const wordsFor = (from: number, to: number) => {
    const [lower, upper] = [edges[bandOf(from) - 1], edges[bandOf(to)]];
    const kept = [lower, upper].filter((edge) => edge !== undefined);
    const joined = bandNames({ edges: kept })[lower === undefined ? 0 : 1] ?? "";
    const [below, above] = typeof edges[0] === "string" ? ["before", "later"] : ["under", "over"];
    return `${column} is ${joined.replace("<", `${below} `).replace(/^>=(.*)/, `$1 or ${above}`)}`;
  };
  return { column, levels, ordered: true, wordsFor, warnings: [] };
}
