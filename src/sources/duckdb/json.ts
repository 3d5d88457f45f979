// JSON Lines, an array of objects, or the rows inside one document.
import { open, readFile, stat } from "node:fs/promises";
import { groupBy } from "../../collections/group-by.js";
import { JSON_SHAPES, mayBeDocument } from "../../reading/records/document.js";
import { jsonEntries, MAX_JSON_KEYS } from "../../reading/records/json.js";
import { markNumbers, writeJson } from "../../reading/records/json-text.js";
import { MAX_LINE_BYTES, malformedNotices } from "../../reading/table.js";
import { HELD_LIMITS } from "../../reading/text-column.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import { counted, quote } from "../../spec/phrases.js";
import { headOf, withFile } from "../files/peek.js";
import { literal } from "../sql/dialect.js";
import { TEXT } from "../sql/relation.js";
import { inUtf8 } from "./decoding.js";
import { pathsSql } from "./engine.js";
import type { FileScan, LocalFile, Opening } from "./file-scan.js";
import { jsonFieldSql, pointerOf } from "./path-columns.js";

const BATCH_CHARACTERS = 2 ** 20;

/** The path of a file whose entries are the rows. A document's rows are copied into one, a line each. */
async function rowsFile({ name, path }: LocalFile, { reading, wanted, control, scratch }: Opening) {
  const head = `${await headOf(path)}`;
  // This refuses deep nesting before the rest is read.
  for (const line of head.split("\n").slice(0, -1)) markNumbers(name, line);
  const longHead = () =>
    withFile(path, control.signal, async (read) => `${await read(0, 2 * MAX_LINE_BYTES)}`);
  if (reading.records === undefined && !(mayBeDocument(head) && mayBeDocument(await longHead()))) return path;
  if ((await stat(path)).size > HELD_LIMITS.megabytes * 2 ** 20) {
    throw new InputError(
      `${quote(name)} is a JSON document of over ${HELD_LIMITS.megabytes} MB. Save its rows one a line, which has no such limit.`,
    );
  }
  const copy = scratch();
  const file = await open(copy, "w");
  try {
    let lines = "";
    for (const entry of jsonEntries(name, await readFile(path, "utf8"), reading, wanted)) {
      lines += `${writeJson(entry ?? null)}\n`;
      if (lines.length < BATCH_CHARACTERS) continue;
      control.signal?.throwIfAborted();
      await file.appendFile(lines);
      lines = "";
    }
    await file.appendFile(lines);
  } finally {
    await file.close();
  }
  return copy;
}

export async function openJson(file: LocalFile, opening: Opening): Promise<FileScan> {
  const { path: decoded, warnings } = await inUtf8(file, opening);
  const path = await rowsFile({ name: file.name, path: decoded }, opening);
  const head = (await headOf(path)).toString();
  const isArray = path === decoded && /^\s*\[/.test(head);
  const lenient = !isArray && opening.reading.skipBadRows === true;
  const objects = (paths: string) =>
    `read_json_objects(${paths}, format = '${isArray ? "array" : "newline_delimited"}', hive_partitioning = false, ` +
    `compression = 'uncompressed', ignore_errors = ${lenient}, maximum_object_size = ${MAX_LINE_BYTES})`;
  const keys = "CASE WHEN starts_with(json, '{') THEN to_json(json_keys(json)) END";
  const engine = await opening.engine();
  const shapes = await engine
    .query(
      `SELECT ${keys} AS k, count(*) AS n FROM ${objects(pathsSql([path]))} GROUP BY k ORDER BY n DESC, k`,
    )
    .catch((error: Error) => {
      if (!(error instanceof InputError)) throw error;
      if (error.message.includes("maximum_object_size"))
        throw new InputError(
          `${quote(file.name)} has an object of over ${MAX_LINE_BYTES / 2 ** 20} MB. ${JSON_SHAPES}`,
        );
      const fix = isArray ? "" : msg` ${JSON_SHAPES} To count other lines and go on, use --skip-bad-rows.`;
      const cause = error.message
        .replace(path, () => file.name)
        // DuckDB's count is one too high, and leaves out blank lines.
        .replace(/ in (?:line|record\/value) (\d+):/, (_, entry) => ` of entry ${entry - 1}:`)
        .replace(/\. (Try|Did).*|\.? *$/, ".");
      throw new InputError(msg`${cause}${fix}`);
    });
  const malformed = Number(shapes.find(([shape]) => shape === null)?.[1] ?? 0);
  if (malformed > 0 && !opening.reading.skipBadRows) {
    throw new InputError(
      msg`${quote(file.name)} has ${counted(malformed, "entry that is", "entries that are")} no object. Write each row as { "column": value }, or go on with --skip-bad-rows.`,
    );
  }
  // An object may hold a key twice. Each occurrence becomes a column, as with a repeated name in a header.
  const repeats = new Map<string, number>();
  for (const [shape] of shapes) {
    for (const [name, { length }] of groupBy<string, string>(JSON.parse(String(shape)) ?? [], (key) => key))
      repeats.set(name, Math.max(length, repeats.get(name) ?? 0));
  }
  const names = [...repeats].flatMap(([name, times]) => Array<string>(times).fill(name));
  if (names.length === 0) throw new InputError(`${quote(file.name)} is empty. It needs some rows.`);
  if (names.length > MAX_JSON_KEYS) {
    throw new InputError(
      `${quote(file.name)} has over ${counted(MAX_JSON_KEYS, "key")}. Write each row as { "column": value }.`,
    );
  }
  const fields = names.map((name, index) => {
    const isNamed = `list_transform(json_keys(json), lambda k: k = ${literal(name)})`;
    const read = (how: string) =>
      repeats.get(name) === 1
        ? `${how}(json, ${pointerOf([name])})`
        : `list_where(${how}(json, '$.*'), ${isNamed})[${index - names.indexOf(name) + 1}]`;
    return `${jsonFieldSql(read, opening)} AS c${index}`;
  });
  return {
    path,
    columns: names.map((name) => ({ name, type: TEXT })),
    select: (paths, more = "") =>
      `SELECT ${fields.join(", ")}${more} FROM ${objects(paths)} WHERE starts_with(json, '{')`,
    malformed,
    warnings: [...warnings, ...malformedNotices(file.name, malformed)],
  };
}
