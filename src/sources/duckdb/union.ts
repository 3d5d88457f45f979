// Several files as one table, matched by column name.

import { groupBy } from "../../collections/group-by.js";
import { DOUBT_CODES } from "../../counts/clean/doubts.js";
import { ROLES } from "../../counts/layout/roles.js";
import type { InputDescription } from "../../counts/query/source.js";
import { trimmedNames } from "../../reading/column-names.js";
import type { Spec } from "../../spec/commands/audit.js";
import { type Condition, columnOf } from "../../spec/condition.js";
import { mention, msg } from "../../spec/message.js";
import { fold } from "../../spec/names.js";
import type { Notice } from "../../spec/notice.js";
import { listOf, quote } from "../../spec/phrases.js";
import { literal } from "../sql/dialect.js";
import { asText } from "../sql/expressions.js";
import { type Relation, TEXT } from "../sql/relation.js";
import { pathsSql } from "./engine.js";
import type { FileScan } from "./file-scan.js";

/** From this size, a file may hold a few hundred thousand rows. */
const LARGE_BYTES = { plain: 10_000_000, packed: 500_000 };

/**
 * The names of all the files' columns. A file's `places` maps an index among those to the index of its own column.
 * An exact name is preferred to one in another case.
 */
function matchedByName<File extends FileScan>(files: readonly File[]) {
  const names: string[] = [];
  const placed = files.map((file) => {
    const earlier = groupBy(names.keys(), (index) => fold(names[index] ?? ""));
    const ownNames = new Set(file.columns.map(({ name }) => name));
    const places = new Map<number, number>();
    for (const [own, { name }] of file.columns.entries()) {
      const free = earlier.get(fold(name))?.filter((index) => !places.has(index)) ?? [];
      const match =
        free.find((index) => names[index] === name) ??
        free.find((index) => !ownNames.has(names[index] ?? ""));
      places.set(match ?? names.push(name) - 1, own);
    }
    return { ...file, places };
  });
  return { names, placed };
}

interface ReadRequest {
  readonly wanted: readonly Condition[];
  readonly reading: Partial<Spec>;
}

/**
 * A named column that some files lack may have been renamed there, and their rows would then go unjudged. So it is a
 * doubt, unless the user accepts it, or it is the truth beside a proxy, which only the checked rows need have.
 */
function absentColumnNotices(
  names: readonly string[],
  lacking: (column: string) => string[],
  { wanted, reading }: ReadRequest,
): Notice[] {
  const columnsOf = (conditions: readonly Condition[]) =>
    new Set(conditions.flatMap((condition) => columnOf(condition, names) ?? []));
  const truths = Object.values(ROLES).flatMap(({ guess, grades, trueCondition }) =>
    (reading[guess] ?? reading[grades]) ? (trueCondition(reading) ?? []) : [],
  );
  const excused = columnsOf([...truths, ...(reading.accept ?? [])]);
  return [...columnsOf(wanted)].flatMap((column) => {
    const files = lacking(column);
    if (files.length === 0) return [];
    const message = `There is no column ${quote(column)} in ${listOf(files.map(quote), "and", 3)}, so it is blank in those rows.`;
    if (excused.has(column)) return { code: "column-not-in-every-file", message };
    return {
      code: DOUBT_CODES.column,
      ...msg`${message} Nothing can pass while it may have been renamed. Give it one name in every file, or add ${mention("accept", column)} if it is truly absent.`,
    };
  });
}

export function unionOf(
  files: readonly (FileScan & InputDescription)[],
  request: ReadRequest = { wanted: [], reading: {} },
): Relation {
  const { names, placed } = matchedByName(files);
  const trimmed = trimmedNames(names);
  const columns = names.map((name, index) => {
    const own = placed.map(({ columns, places }) => columns[places.get(index) ?? -1]);
    const types = new Set(own.map((column) => column?.type ?? TEXT));
    return {
      name: trimmed[index] ?? name,
      heading: name,
      isPath: own.every((column) => !column || column.isPath),
      loss: own.find((column) => column?.loss)?.loss,
      type: types.size === 1 ? [...types].join() : TEXT,
    };
  });

  const scans = [
    ...groupBy(placed, (file) =>
      JSON.stringify([file.select(""), file.columns, file.folderValues?.length]),
    ).values(),
  ];
  const sqlOf = (withoutBlankRows: boolean) =>
    scans
      .map((alike) => {
        const [{ select, places, columns: ownColumns, mayHoldBlankRows, folderValues = [] }] = alike;
        const own = places.size - folderValues.length;
        const filled = Array.from({ length: own }, (_, index) => `trim(r.c${index}) <> ''`).join(" OR ");
        const fieldAt = (place: number) => {
          if (place < own) return place < 0 ? "NULL" : `c${place}`;
          const values = alike.map((file) => file.folderValues?.[place - own]);
          const list = values.map((value) => (value ? literal(value) : "NULL")).join(", ");
          // A row of only separators must stay blank, or it would count as a row.
          return `CASE WHEN ${mayHoldBlankRows ? filled : "TRUE"} THEN [${list}][CAST(file_index AS BIGINT) + 1] END`;
        };
        const fields = columns.map(({ type }, index) => {
          const place = places.get(index) ?? -1;
          const hasType = place < own && ownColumns[place]?.type === type;
          return type === TEXT && !hasType ? asText(fieldAt(place)) : fieldAt(place);
        });
        const rows = select(pathsSql(alike.map(({ path }) => path)), own < places.size ? ", file_index" : "");
        const where = withoutBlankRows && mayHoldBlankRows ? ` WHERE ${filled}` : "";
        // Naming each of many thousands of columns would take the engine longer than reading a small file.
        if (!where && fields.every((field, index) => field === `c${index}`)) return rows;
        return `SELECT ${fields.map((field, index) => `${field} AS c${index}`).join(", ")} FROM (${rows}) AS r${where}`;
      })
      .join(" UNION ALL ");

  const lacking = (column: string) =>
    placed.flatMap(({ name, places }) => (places.has(names.indexOf(column)) ? [] : name));
  const absent = absentColumnNotices([...new Set(names)], lacking, request);
  const bytes = files.reduce((total, file) => total + (file.bytes ?? 0), 0);
  const plain = files.every(({ name, delimiter }) => delimiter && !name.endsWith(".gz"));
  return {
    columns,
    sql: sqlOf(false),
    withoutBlankRows: sqlOf(true),
    isLarge: bytes > LARGE_BYTES[plain ? "plain" : "packed"],
    isColumnar: files.every(({ isColumnar }) => isColumnar),
    delimiter: files[0]?.delimiter ?? null,
    malformed: files.reduce((total, { malformed = 0 }) => total + malformed, 0),
    inputs: files.map(({ name, bytes }) => ({ name, bytes })),
    warnings: [...files.flatMap(({ warnings = [] }) => warnings), ...absent],
  };
}
