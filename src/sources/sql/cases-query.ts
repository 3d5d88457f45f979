// Counts the cases whose rows are alike. Each case's rows are written as one text, by which the cases are grouped.

import { looseCases } from "../../counts/query/cases.js";
import { type CaseRequest, MAX_CELLS, type RawCase, type TallyRequest } from "../../counts/query/source.js";
import { asText, filterSql, presentIdSql } from "./expressions.js";
import type { Scanner } from "./scan.js";

/** Commas part a member's values, and semicolons part the members and the ids. */
const escaped = (text: string) => `replace(replace(replace(${text}, '%', '%25'), ',', '%2C'), ';', '%3B')`;

function memberOf(written: string): RawCase["members"][number] {
  const [rows, ...fields] = written.split(",");
  const values = fields.map((field) =>
    field === "" ? null : field.startsWith("n") ? Number(field.slice(1)) : decodeURIComponent(field.slice(1)),
  );
  return { values, rows: Number(rows) };
}

export async function casesQuery(
  scanner: Scanner,
  rows: string,
  { keys, filters = [], maxCells = MAX_CELLS }: TallyRequest,
  { column, anyCase, mostIds }: CaseRequest,
  missing: readonly string[],
): Promise<{ sql: string; caseOf: (row: readonly unknown[]) => RawCase }> {
  const { dialect } = scanner.engine;
  const from = await scanner.over(rows, [...keys, ...filters.map(({ key }) => key)]);
  const where = filters.map(({ key, values }) => filterSql(dialect, scanner.key(key), values));
  const fields = keys.map(scanner.key).map(({ number, text }) => {
    const asNumber = number === null ? "" : `'n' || ${asText(`CAST(${number} AS DOUBLE)`)}, `;
    return `coalesce(${asNumber}'t' || ${escaped(asText(text))}, '')`;
  });
  const id = anyCase ? "lower(written)" : "written";
  const ids = mostIds > 0 ? dialect.joined(`min(written, ${mostIds})`) : "NULL";
  const steps = [
    `SELECT ${presentIdSql(dialect, scanner.column(column), missing)} AS written, ${fields.join(" || ',' || ")} AS kind ` +
      `FROM (${from}) AS r WHERE ${["TRUE", ...where].join(" AND ")}`,
    `SELECT ${id} AS id, min(written) AS written, ${asText("count(*)")} || ',' || kind AS member FROM r GROUP BY ${id}, kind`,
    `SELECT id IS NULL AS loose, ${escaped("min(written)")} AS written, ${dialect.joined("array_sort(array_agg(member))")} AS members ` +
      "FROM r GROUP BY id, CASE WHEN id IS NULL THEN member END",
    `SELECT CASE WHEN loose THEN 1 ELSE 0 END, members, count(*), ${ids} FROM r GROUP BY loose, members LIMIT ${maxCells + 1}`,
  ];
  return {
    sql: steps.reduce((inner, step) => step.replace(" FROM r ", () => ` FROM (${inner}) AS r `)),
    caseOf([loose, members, count, listed]) {
      if (Number(loose) === 1) return looseCases(memberOf(String(members)));
      return {
        count: Number(count),
        ids: listed ? String(listed).split(";").map(decodeURIComponent) : [],
        members: String(members).split(";").map(memberOf),
      };
    },
  };
}
