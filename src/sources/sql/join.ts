import { missingValues } from "../../reading/values.js";
import { InputError } from "../../spec/input-error.js";
import { findColumn, fold, requireColumn } from "../../spec/names.js";
import type { ReadingSettings } from "../../spec/options.js";
import { counted, quote } from "../../spec/phrases.js";
import { presentIdSql } from "./expressions.js";
import type { Engine, Relation } from "./relation.js";

/** Each joined file with its key. One `on` serves them all. */
export function joinsOf({ join = [], on = [] }: ReadingSettings): { file: string; on: string }[] {
  if (on.length !== join.length && !(on.length === 1 && join.length > 0)) {
    throw new InputError(
      "Each --join FILE needs its key, as --on COL or --on COL=COL, and each --on its --join.",
    );
  }
  return join.map((file, index) => ({ file, on: on[index] ?? on[0] ?? "" }));
}

/** The data with the other file's columns, which are blank where no key matches. */
export async function joined(
  engine: Engine,
  data: Relation,
  other: Relation,
  on: string,
  reading: ReadingSettings,
): Promise<Relation> {
  const file = quote(other.inputs[0]?.name ?? "");
  const namesOf = ({ columns }: Relation) => columns.map(({ name }) => name);
  const [ownName = on, otherName = ownName] =
    findColumn(on, namesOf(data)) === undefined ? on.split(/=(.*)/s) : [on];
  const own = requireColumn(ownName, namesOf(data), "--on");
  const theirs = requireColumn(otherName, namesOf(other), `--on, in ${file}`);
  const keyOf = (relation: Relation, alias: string, column: string) =>
    presentIdSql(engine.dialect, `${alias}.c${namesOf(relation).indexOf(column)}`, missingValues(reading));
  const [ownKey, otherKey] = [keyOf(data, "d", own), keyOf(other, "o", theirs)];

  const [repeated] = await engine.query(
    `SELECT ${otherKey} AS k, count(*) FROM (${other.sql}) AS o GROUP BY k HAVING count(*) > 1 AND k IS NOT NULL ORDER BY k LIMIT 1`,
  );
  if (repeated) {
    throw new InputError(
      `--join: in ${file}, the key ${quote(String(repeated[0]))} of column ${quote(theirs)} is in ${counted(Number(repeated[1]), "row")}, ` +
        "so it is unclear which belongs to the data. Keep one row for each key.",
    );
  }
  const from = (rows: string) => `(${rows}) AS d LEFT JOIN (${other.sql}) AS o ON ${ownKey} = ${otherKey}`;
  const [[all, matched] = []] = await engine.query(
    `SELECT count(*), count(${otherKey}) FROM ${from(data.withoutBlankRows)}`,
  );
  if (Number(matched) === 0 && Number(all) > 0) {
    throw new InputError(
      `--join: no value of ${quote(own)} in the data occurs in column ${quote(theirs)} of ${file}. Check --on, and how the keys are written.`,
    );
  }
  const unmatched = Number(all) - Number(matched);
  const notices = [
    unmatched > 0 && {
      code: "unmatched-rows",
      message: `${counted(unmatched, "row")} of the data had no match in ${file}, whose columns are unknown for them.`,
    },
  ];

  const added = other.columns
    .map((column, index) => ({ column, index }))
    .filter(({ column: { name } }) => name !== theirs || fold(name) !== fold(own));
  const fields = [
    "d.*",
    ...added.map(({ index }, place) => `o.c${index} AS c${data.columns.length + place}`),
  ];
  const sqlOf = (rows: string) => `SELECT ${fields.join(", ")} FROM ${from(rows)}`;
  const numbered = `SELECT *, row_number() OVER () AS place FROM (${data.inOrder ?? data.withoutBlankRows}) AS r`;
  return {
    ...data,
    columns: [...data.columns, ...added.map(({ column }) => column)],
    sql: sqlOf(data.sql),
    withoutBlankRows: sqlOf(data.withoutBlankRows),
    inOrder: `SELECT * EXCLUDE (place) FROM (${sqlOf(numbered)}) AS r ORDER BY r.place`,
    inputs: [...data.inputs, ...other.inputs],
    warnings: [...data.warnings, ...other.warnings, ...notices.filter((notice) => notice !== false)],
  };
}
