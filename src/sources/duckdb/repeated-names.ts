import { distinctNames, repeatsIn } from "../../reading/column-names.js";
import { asText } from "../sql/expressions.js";
import type { Relation } from "../sql/relation.js";
import type { Opening } from "./file-scan.js";

export async function withDistinctNames(relation: Relation, { engine, wanted }: Opening): Promise<Relation> {
  const written = relation.columns.map(({ name }) => name);
  const repeats = repeatsIn(written);
  if (repeats.length === 0) return relation;

  const textAt = (index: number) => `coalesce(trim(${asText(`c${index}`)}), '')`;
  const tests = repeats.map(({ first, index }) => `bool_or(${textAt(first)} <> ${textAt(index)})`);
  const [differs = []] = await (await engine()).query(
    `SELECT ${tests.join(", ")} FROM (${relation.sql}) AS r`,
  );
  const { names, copies } = distinctNames(written, differs, wanted);
  return {
    ...relation,
    columns: relation.columns.map((column, index) => ({
      ...column,
      name: names[index] ?? column.name,
      isCopy: copies.has(index),
    })),
  };
}
