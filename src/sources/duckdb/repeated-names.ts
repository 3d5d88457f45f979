// A header may hold one name twice. As in pandas, the first column keeps it, and the next is `name.1`.
import { type Condition, columnOf } from "../../spec/condition.js";
import { numberedName } from "../../spec/names.js";
import type { Notice } from "../../spec/notice.js";
import { quote } from "../../spec/phrases.js";
import { asText } from "../sql/expressions.js";
import type { Relation } from "../sql/relation.js";
import type { Opening } from "./file-scan.js";

const isNamed = (name: string, names: readonly string[], wanted: readonly Condition[]) =>
  wanted.some((condition) => columnOf(condition, names) === name);

export async function withDistinctNames(relation: Relation, { engine, wanted }: Opening): Promise<Relation> {
  const written = relation.columns.map(({ name }) => name);
  const names = [...written];
  const repeats = written.flatMap((name, index) => {
    const first = written.indexOf(name);
    if (first === index || name.trim() === "") return [];
    const renamed = numberedName(name, names);
    names[index] = renamed;
    return [{ name, renamed, first, index }];
  });
  if (repeats.length === 0) return relation;

  const textAt = (index: number) => `coalesce(trim(${asText(`c${index}`)}), '')`;
  const tests = repeats.map(({ first, index }) => `bool_or(${textAt(first)} <> ${textAt(index)})`);
  const [differs = []] = await (await engine()).query(
    `SELECT ${tests.join(", ")} FROM (${relation.sql}) AS r`,
  );
  const copies = new Set<number>();
  const warnings: Notice[] = [];
  for (const [place, { name, renamed, first, index }] of repeats.entries()) {
    if (isNamed(renamed, names, wanted)) continue;
    if (!differs[place]) copies.add(index);
    else if (isNamed(name, names, wanted)) {
      const message =
        `Columns ${first + 1} and ${index + 1} are both named ${quote(name)}, and their values differ. ` +
        `The first was used. For the other, write ${quote(renamed)}.`;
      warnings.push({ code: "repeated-column", message });
    }
  }
  return {
    ...relation,
    columns: relation.columns.map((column, index) => ({
      ...column,
      name: names[index] ?? column.name,
      isCopy: copies.has(index),
    })),
    warnings: [...relation.warnings, ...warnings],
  };
}
