// JSON Lines, or one JSON array of objects.
import { groupBy } from "../../collections/group-by.js";
import { JSON_SHAPES, MAX_JSON_KEYS } from "../../reading/records/json.js";
import { MAX_LINE_BYTES, malformedNotices } from "../../reading/table.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import { counted, quote } from "../../spec/phrases.js";
import { headOf } from "../files/peek.js";
import { literal } from "../sql/dialect.js";
import { TEXT } from "../sql/relation.js";
import { inUtf8 } from "./decoding.js";
import { pathsSql } from "./engine.js";
import type { FileScan, LocalFile, Opening } from "./file-scan.js";

export async function openJson(file: LocalFile, opening: Opening): Promise<FileScan> {
  const { path, warnings } = await inUtf8(file, opening);
  const head = (await headOf(path)).toString();
  const isArray = /^\s*\[/.test(head);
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
  const entries = shapes.reduce((total, [, rows]) => total + Number(rows), 0);
  if (entries === 1 && /^\s*\{\s*"[^"]*"\s*:\s*[[{]/.test(head))
    throw new InputError(`${quote(file.name)} holds its table inside one object. ${JSON_SHAPES}`);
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
    const pointer = `/${name.replaceAll("~", "~0").replaceAll("/", "~1")}`;
    const isNamed = `list_transform(json_keys(json), lambda k: k = ${literal(name)})`;
    const read = (how: string) =>
      repeats.get(name) === 1
        ? `${how}(json, ${literal(pointer)})`
        : `list_where(${how}(json, '$.*'), ${isNamed})[${index - names.indexOf(name) + 1}]`;
    const text = read("json_extract_string");
    // With --decimal comma, a JSON number is rewritten with a comma, so that it keeps its value.
    const marked = `CASE WHEN ${read("json_type")} = 'DOUBLE' THEN replace(${text}, '.', ',') ELSE ${text} END`;
    return `${opening.reading.decimal === "comma" ? marked : text} AS c${index}`;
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
