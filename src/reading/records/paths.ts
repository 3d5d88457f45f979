// A dotted name, such as `scores.judge.value` or `choices.0.text`, reaches into a column of objects or lists.
// Which names there are is settled here. An engine only follows their routes.
import { type Condition, columnOf, possibleColumns } from "../../spec/condition.js";
import { InputError } from "../../spec/input-error.js";
import { fold } from "../../spec/names.js";
import { quote } from "../../spec/phrases.js";
import { isNested, jsonField, parseJson } from "./json-text.js";

const MAX_PATH_PARTS = 10;
/** Paths are listed from this many rows. One that the user names is looked for in every row. */
export const LISTED_FROM_ROWS = 200;
const MOST_LISTED = 300;
/** These bound the work on a transcript, or on an object whose keys are ids. */
const MOST_SEEN = { items: 10, inField: 1000, inColumn: 10_000 };

/** The keys to follow, in order. A list's keys are 0, 1 and so on. */
export type Route = readonly string[];

export interface Path {
  readonly name: string;
  /** The index of the column that it reaches into. */
  readonly root: number;
  /** A key may hold a dot, so one name can have several routes. The first that leads to a value is taken. */
  readonly routes: readonly Route[];
}

/** The object or list that a field is, or holds as JSON text. */
export function nestedIn(field: unknown): unknown {
  if (typeof field !== "string") return isNested(field) ? field : undefined;
  try {
    return /^\s*[[{]/.test(field) ? parseJson("", field) : undefined;
  } catch {
    // A model's reply may be nothing but brackets.
    return undefined;
  }
}

export function valueAt(nested: unknown, routes: readonly Route[]): unknown {
  for (const route of routes) {
    let value = nested;
    for (const key of route) {
      const has = isNested(value) && Object.prototype.propertyIsEnumerable.call(value, key);
      value = has ? Reflect.get(value as object, key) : undefined;
    }
    if (value !== undefined && value !== null) return value;
  }
  return undefined;
}

/** Every way to read a dotted name as keys, the longest keys first. */
export function routesOf(name: string): Route[] {
  const parts = name.split(".");
  if (parts.length > MAX_PATH_PARTS) {
    throw new InputError(
      `${quote(name)} reaches over ${MAX_PATH_PARTS} levels deep. Save that value in a field nearer the top.`,
    );
  }
  return parts.flatMap((_, cut) => {
    const [key, rest] = [parts.slice(0, parts.length - cut), parts.slice(parts.length - cut)];
    return (cut === 0 ? [[]] : routesOf(rest.join("."))).map((route) => [key.join("."), ...route]);
  });
}

/** The routes to a field's plain values, the nearest first. */
function routesIn(nested: unknown): Route[] {
  const queue: [Route, unknown][] = [[[], nested]];
  for (const [route, value] of queue) {
    if (!isNested(value) || route.length === MAX_PATH_PARTS) continue;
    const entries = Object.entries(Array.isArray(value) ? value.slice(0, MOST_SEEN.items) : value);
    for (const [key, part] of entries.slice(0, MOST_SEEN.inField - queue.length))
      queue.push([[...route, key], part]);
  }
  return queue.flatMap(([route, value]) => (isNested(value) || route.length === 0 ? [] : [route]));
}

/** The paths in each column's `fields`. Past `most`, those seen only once give way, and then the deepest. */
export function pathsSeen(
  columns: readonly string[],
  fields: readonly (readonly unknown[])[],
  most = MOST_LISTED,
): Path[] {
  const seen = columns.flatMap((column, root) => {
    const own = new Map<string, { route: Route; times: number }>();
    for (const field of fields[root] ?? []) {
      const nested = nestedIn(field);
      for (const route of nested === undefined ? [] : routesIn(nested)) {
        const name = `${column.trim()}.${route.join(".")}`;
        const known = own.get(name);
        if (known) known.times++;
        else if (own.size < MOST_SEEN.inColumn) own.set(name, { route, times: 1 });
      }
    }
    return [...own].map(([name, { route, times }]) => ({
      path: { name, root, routes: [route] },
      rank: route.length + (times > 1 ? 0 : MAX_PATH_PARTS),
    }));
  });
  const taken = new Set(columns.map((column) => column.trim()));
  const free = seen.filter(({ path }) => !taken.has(path.name) && taken.add(path.name));
  const best = new Set(
    free.toSorted((one, other) => one.rank - other.rank).slice(0, Math.min(most, MOST_LISTED)),
  );
  return free.flatMap((each) => (best.has(each) ? each.path : []));
}

/** The paths that the user may have meant by the names that are no column. */
export function pathsNamed(columns: readonly string[], wanted: readonly Condition[]): Path[] {
  if (!wanted.flatMap(possibleColumns).some((name) => name.includes("."))) return [];
  const folded = columns.map(fold);
  const names = wanted
    .filter((condition) => columnOf(condition, [...new Set(folded)]) === undefined)
    .flatMap(possibleColumns);
  return [...new Set(names)].flatMap((name) =>
    [...name.matchAll(/\./g)].flatMap(({ index }) => {
      const start = name.slice(0, index);
      const root = columns.includes(start) ? columns.indexOf(start) : folded.indexOf(fold(start));
      if (root < 0) return [];
      const rest = name.slice(index + 1);
      // Dots may also be in a condition's values, or in further names.
      if (/[<>=,]/.test(rest) && rest.split(".").length > MAX_PATH_PARTS) return [];
      return { name: `${columns[root]?.trim()}.${rest}`, root, routes: routesOf(rest) };
    }),
  );
}

/** `listed` are sure to be there. Each of `unseen` is a column only if some row has it. */
export function pathsToRead(columns: readonly string[], seen: readonly Path[], wanted: readonly Condition[]) {
  const named = pathsNamed(columns, wanted);
  const names = seen.map(({ name }) => name);
  const isListed = (condition: Condition) =>
    possibleColumns(condition).some((name) => names.some((other) => fold(other) === fold(name)));
  return {
    listed: seen.map(
      (path) => named.find(({ name, root }) => name === path.name && root === path.root) ?? path,
    ),
    unseen: pathsNamed(
      columns,
      wanted.filter((condition) => !isListed(condition)),
    ),
  };
}

/** The columns of rows that are objects, with their paths, and a way to read either. */
export function columnsOfRecords(
  rows: readonly object[],
  keys: readonly string[],
  wanted: readonly Condition[],
) {
  const own = (row: object, key = ""): unknown =>
    Object.hasOwn(row, key) ? Reflect.get(row, key) : undefined;
  const first = rows.slice(0, LISTED_FROM_ROWS);
  const fields = keys.map((key) => first.map((row) => own(row, key)));
  const { listed, unseen } = pathsToRead(keys, pathsSeen(keys, fields), wanted);
  const follow = (row: object, { root, routes }: Path) => valueAt(nestedIn(own(row, keys[root])), routes);
  const found = unseen.filter((path) => rows.some((row) => follow(row, path) !== undefined));
  const paths = new Map([...listed, ...found].map((path) => [path.name, path]));
  return {
    columns: [...keys, ...paths.keys()],
    paths: [...paths.keys()],
    reader(column: string): (row: object) => unknown {
      const path = paths.get(column);
      return path ? (row) => withoutMark(follow(row, path)) : (row) => own(row, column);
    },
  };
}

/** A value that was parsed from a field's JSON text may be a marked number. */
const withoutMark = (value: unknown) => (typeof value === "string" ? jsonField(value) : value);
