// Finds the rows inside a JSON document, such as an evaluation's log.
import { type Condition, columnOf } from "../../spec/condition.js";
import { InputError } from "../../spec/input-error.js";
import { mention, msg } from "../../spec/message.js";
import { fold } from "../../spec/names.js";
import { counted, listOf, quote } from "../../spec/phrases.js";
import { isNested, isRecord } from "./json-text.js";
import { columnsOfRecords, routesOf, valueAt } from "./paths.js";

export const JSON_SHAPES = 'Save one object a line, or one array of objects (in pandas, orient="records").';

/** Whether a text may be one object. In one, only a comma or a closing bracket can follow a brace that ends a line. */
export const mayBeDocument = (text: string) =>
  /^\s*\{/.test(text) && !/\}[ \t]*[\r\n]\s*[^\s,\]}]/.test(text);

interface List {
  readonly path: string;
  readonly rows: readonly unknown[];
}

/** The lists of objects that lie in no other list, the longest first. */
function listsIn(value: unknown, route: readonly string[] = []): List[] {
  if (Array.isArray(value)) return value.some(isRecord) ? [{ path: route.join("."), rows: value }] : [];
  return Object.entries(isRecord(value) ? value : {})
    .flatMap(([key, part]) => listsIn(part, [...route, key]))
    .sort((one, other) => other.rows.length - one.rows.length);
}

function described(lists: readonly List[]): string {
  const each = lists.map(({ path, rows }) => `${quote(path)} (${counted(rows.length, "row")})`);
  return listOf(each, "and", 6);
}

function namesHeld(rows: readonly unknown[], wanted: readonly Condition[]): number {
  const records = rows.filter(isRecord);
  const { columns } = columnsOfRecords(records, [...new Set(records.flatMap(Object.keys))], wanted);
  const distinct = [...new Set(columns.map(fold))];
  return wanted.filter((condition) => columnOf(condition, distinct) !== undefined).length;
}

/** The list that `--records` names. */
export function rowsAt(name: string, document: unknown, records: string): readonly unknown[] {
  const rows = valueAt(document, routesOf(records));
  if (Array.isArray(rows)) return rows;
  const lists = listsIn(document);
  const known = lists.length > 0 ? `Its lists of objects are ${described(lists)}.` : "Leave it out.";
  throw new InputError(msg`--records: ${quote(name)} has no list at ${quote(records)}. ${known}`);
}

/** The list that holds the most of the `wanted` columns. A file of one row is a document too, and is its own list. */
export function rowsFitting(
  name: string,
  document: unknown,
  wanted: readonly Condition[],
): readonly unknown[] {
  const lists = listsIn(document);
  const scores = lists.map(({ rows }) => namesHeld(rows, wanted));
  const most = scores.reduce((one, other) => Math.max(one, other), 0);
  const mayBeRow = !Object.values(document ?? {}).every(isNested);
  const isLines = /\.(jsonl|ndjson)(\.gz)?$/i.test(name);
  if (lists.length === 0 || (mayBeRow && namesHeld([document], wanted) > most) || (isLines && most === 0)) {
    if (mayBeRow || (isLines && namesHeld([document], wanted) > 0)) return [document];
    throw new InputError(`${quote(name)} holds its table inside one object. ${JSON_SHAPES}`);
  }
  const fitting = lists.filter((_, index) => scores[index] === most);
  const [first, second] = fitting;
  // Where no list holds any of the names, the longest is opened, so that the error can give its nearest paths.
  if (first && (!second || (most === 0 && wanted.length > 0))) return first.rows;
  throw new InputError(
    msg`${quote(name)} holds several lists that could be the rows: ${described(fitting)}. Say which, as ${mention("records", first?.path)}`,
  );
}
