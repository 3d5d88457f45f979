// Adds a column for each path inside a file's objects and lists. DuckDB works out only those that a query reads.
import {
  LISTED_FROM_ROWS,
  type Path,
  pathsNamed,
  pathsSeen,
  pathsToRead,
  type Route,
} from "../../reading/records/paths.js";
import { headOf } from "../files/peek.js";
import { literal } from "../sql/dialect.js";
import { TEXT } from "../sql/relation.js";
import { pathsSql } from "./engine.js";
import type { FileScan, Opening } from "./file-scan.js";

/** An object or a list, as a value in JSON or as a quoted field of CSV. */
const NESTING = /"\s*:\s*"?[[{]|"\{\s*""/;

const isNestedType = (type: string) => /^(STRUCT|MAP|JSON)|\]$/.test(type);

export const pointerOf = (route: Route) =>
  literal(route.map((key) => `/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`).join(""));

/** A JSON value's text. With a decimal comma, a number gets one, so that it keeps its value. */
export function jsonFieldSql(read: (how: string) => string, { reading }: Opening): string {
  const text = read("json_extract_string");
  if (reading.decimal !== "comma") return text;
  return `CASE WHEN ${read("json_type")} = 'DOUBLE' THEN replace(${text}, '.', ',') ELSE ${text} END`;
}

/** A column as JSON text. A 32-bit float passes through text, or its 0.7 would become 0.699999988. */
function jsonSql(column: string, type: string): string {
  if (!isNestedType(type)) return `CAST(${column} AS ${TEXT})`;
  const floatsAs = (other: string) =>
    type.replace(/"[^"]*"|\bFLOAT(?=[,)[])/g, (word) => (word === "FLOAT" ? other : word));
  const exact = `CAST(CAST(${column} AS ${floatsAs(TEXT)}) AS ${floatsAs("DOUBLE")})`;
  return `CAST(to_json(${floatsAs(TEXT) === type ? column : exact}) AS ${TEXT})`;
}

export async function withPaths(scan: FileScan, opening: Opening): Promise<FileScan> {
  const names = scan.columns.map(({ name }) => name);
  const named = new Set(pathsNamed(names, opening.wanted).map(({ root }) => root));
  const mayNest = !scan.isColumnar && NESTING.test(`${await headOf(scan.path)}`);
  const roots = scan.columns.map(({ type }, index) =>
    named.has(index) || isNestedType(type) || mayNest ? jsonSql(`c${index}`, type) : null,
  );
  if (!roots.some(Boolean)) return scan;

  const engine = await opening.engine();
  const from = `(${scan.select(pathsSql([scan.path]))}) AS r`;
  const first = await engine.query(
    `SELECT ${roots.map((sql) => sql ?? "NULL").join(", ")} FROM ${from} LIMIT ${LISTED_FROM_ROWS}`,
  );
  const fields = names.map((_, index) => first.map((row) => row[index]));
  const { listed, unseen } = pathsToRead(names, pathsSeen(names, fields), opening.wanted);

  const sqlOf = ({ root, routes }: Path) => {
    const json = roots[root];
    const values = routes.map((route) =>
      jsonFieldSql((how) => `${how}(${json}, ${pointerOf(route)})`, opening),
    );
    return `CASE WHEN json_valid(${json}) THEN coalesce(${values.join(", ")}) END`;
  };
  const counts = unseen.map((path) => `count(${sqlOf(path)})`).join(", ");
  const [held = []] = counts ? await engine.query(`SELECT ${counts} FROM ${from}`) : [];
  const paths = [...listed, ...unseen.filter((_, index) => Number(held[index]) > 0)];
  if (paths.length === 0) return scan;
  const added = paths.map((path, index) => `${sqlOf(path)} AS c${names.length + index}`).join(", ");
  return {
    ...scan,
    columns: [...scan.columns, ...paths.map(({ name }) => ({ name, type: TEXT, isPath: true }))],
    select: (files, more) => `SELECT *, ${added} FROM (${scan.select(files, more)}) AS r`,
  };
}
