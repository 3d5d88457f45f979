import { missingValues } from "../../reading/values.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import { findColumn, fold, requireColumn } from "../../spec/names.js";
import type { ReadingSettings } from "../../spec/options.js";
import { counted, listOf, quote } from "../../spec/phrases.js";
import { presentIdSql } from "./expressions.js";
import type { Engine, Relation } from "./relation.js";

/** Each joined file with its key's columns. A lone join takes every `on`, and a lone `on` serves every join. */
export function joinsOf({ join = [], on = [] }: ReadingSettings): { file: string; on: readonly string[] }[] {
  const isShared = Math.min(on.length, join.length) === 1;
  if (on.length !== join.length && !isShared) {
    throw new InputError(
      msg`Each --join FILE needs its key, as --on COL, --on COL=COL or --on COL,COL, and each --on its --join.`,
    );
  }
  return join.map((file, index) => ({ file, on: isShared ? on : on.slice(index, index + 1) }));
}

const namesOf = ({ columns }: Relation) => columns.map(({ name }) => name);

/** The pairs of columns that one `on` names. A column's own name may hold a comma or an equals sign. */
function pairsIn(on: string, ownNames: readonly string[], otherNames: readonly string[]): [string, string][] {
  const pairOf = (text: string): [string, string] => {
    const [own = text, theirs = own] =
      findColumn(text, ownNames) === undefined ? text.split(/=(.*)/s) : [text];
    return [own, theirs];
  };
  const [own, theirs] = pairOf(on);
  const isOne = findColumn(own, ownNames) !== undefined && findColumn(theirs, otherNames) !== undefined;
  return (isOne ? [on] : on.split(",")).map(pairOf);
}

/** The data with the other file's columns, which are blank where no key matches. */
export async function joined(
  engine: Engine,
  data: Relation,
  other: Relation,
  on: readonly string[],
  reading: ReadingSettings,
): Promise<Relation> {
  const file = quote(other.inputs[0]?.name ?? "");
  const pairs = on.flatMap((text) => pairsIn(text, namesOf(data), namesOf(other)));
  const own = pairs.map(([name]) => requireColumn(name, namesOf(data), "--on"));
  const theirs = pairs.map(([, name]) => requireColumn(name, namesOf(other), msg`--on, in ${file}`));
  const keyOf = (relation: Relation, alias: string, columns: readonly string[]) =>
    columns.map((column) =>
      presentIdSql(engine.dialect, `${alias}.c${namesOf(relation).indexOf(column)}`, missingValues(reading)),
    );
  const [ownKey, otherKey] = [keyOf(data, "d", own), keyOf(other, "o", theirs)];
  const listed = (texts: readonly unknown[]) => listOf(texts.map((text) => quote(String(text))));
  const theirColumns = `${theirs.length > 1 ? "columns" : "column"} ${listed(theirs)}`;

  const [[rows, ...repeated] = []] = await engine.query(
    `SELECT count(*), * FROM (SELECT ${otherKey} FROM (${other.sql}) AS o) AS k WHERE COLUMNS(*) IS NOT NULL ` +
      "GROUP BY ALL HAVING count(*) > 1 ORDER BY ALL LIMIT 1",
  );
  if (rows) {
    throw new InputError(
      msg`--join: in ${file}, the key ${listed(repeated)} of ${theirColumns} is in ${counted(Number(rows), "row")},
        so it is unclear which belongs to the data. Keep one row for each key, or name more columns, as --on COL,COL.`,
    );
  }
  const matches = ownKey.map((part, index) => `${part} = ${otherKey[index]}`).join(" AND ");
  const from = (rows: string) => `(${rows}) AS d LEFT JOIN (${other.sql}) AS o ON ${matches}`;
  const [[all, matched] = []] = await engine.query(
    `SELECT count(*), count(${otherKey[0]}) FROM ${from(data.withoutBlankRows)}`,
  );
  if (Number(matched) === 0 && Number(all) > 0) {
    throw new InputError(
      msg`--join: no value of ${listed(own)} in the data occurs in ${theirColumns} of ${file}. Check --on, and how the keys are written.`,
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
    .filter(
      ({ column: { name } }) => !theirs.some((key, at) => key === name && fold(key) === fold(own[at] ?? "")),
    );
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
