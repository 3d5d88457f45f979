// What a file holds, as far as the page needs to know in order to ask about it.
import type { Control } from "../../counts/query/control.js";
import { namedColumns } from "../../counts/query/from-bytes.js";
import { bareAmount, parseAmount } from "../../reading/amounts.js";
import { DATE_ORDERS, parseDate } from "../../reading/dates.js";
import { type HeldFile, holdFile } from "../../reading/held-file.js";
import { decimalMarkOf } from "../../reading/numbers.js";
import type { TextColumn } from "../../reading/text-column.js";
import { missingTest, spellingsOf, tidy } from "../../reading/values.js";
import { bytesOf, type DataRequest, type GivenFile, heldData } from "./files.js";

const FIRST_ROWS = 5;
const MOST_LISTED = 40;
/** Past this many different texts, a column is judged by its first ones. */
const MOST_EXAMINED = 2000;

export interface ColumnProfile {
  readonly name: string;
  readonly kind: "numbers" | "dates" | "text";
  /** The commonest values, each under its commonest spelling. */
  readonly values: readonly { readonly value: string; readonly rows: number }[];
  /** The rows whose value is not listed. */
  readonly otherRows: number;
  /** No two rows seem to share a value. */
  readonly isUnique: boolean;
  /** For numbers: the least, the three quartiles and the greatest of the values that were examined. */
  readonly marks: readonly number[];
}

function profileOf(name: string, { texts, codes }: TextColumn): ColumnProfile {
  const rows = new Uint32Array(texts.length);
  for (const code of codes) rows[code] = (rows[code] ?? 0) + 1;
  const examined = new Map<string, number>();
  for (const [code, text] of texts.slice(0, MOST_EXAMINED).entries())
    examined.set(tidy(text), (examined.get(tidy(text)) ?? 0) + (rows[code] ?? 0));
  const all = [...spellingsOf(examined).values()]
    .map((spellings) => ({
      value: spellings[0] ?? "",
      rows: spellings.reduce((total, spelling) => total + (examined.get(spelling) ?? 0), 0),
    }))
    .sort((one, other) => other.rows - one.rows);
  const isMissing = missingTest();
  const present = all.map(({ value }) => value).filter((value) => !isMissing(value));
  const mark = decimalMarkOf(present.map(bareAmount));
  const numbers = present.flatMap((text) => parseAmount(text, mark) ?? []).sort((one, other) => one - other);
  const dates = present
    .slice(0, 20)
    .filter((text) => DATE_ORDERS.some((order) => parseDate(text, order) !== null));
  const areNumbers = numbers.length > 0.9 * present.length;
  const values = all.slice(0, MOST_LISTED);
  if (areNumbers && all.length <= MOST_LISTED)
    values.sort(
      (one, other) =>
        (parseAmount(one.value, mark) ?? Infinity) - (parseAmount(other.value, mark) ?? Infinity),
    );
  return {
    name,
    kind: areNumbers ? "numbers" : dates.length > 0.8 * Math.min(20, present.length) ? "dates" : "text",
    values,
    otherRows: values.reduce((left, { rows }) => left - rows, codes.length),
    isUnique: texts.length === codes.length,
    marks: areNumbers
      ? [0, 1, 2, 3, 4].map((step) => numbers[Math.round((step * (numbers.length - 1)) / 4)] ?? 0)
      : [],
  };
}

function descriptionOf(file: HeldFile) {
  const { names, byName } = namedColumns(file, []);
  const columns = [...byName].filter(([name]) => name.trim() !== "" && names.includes(name));
  const rows = file.columns[0]?.codes.length ?? 0;
  return {
    rows,
    sheet: file.sheet,
    warnings: file.warnings,
    columns: columns.map(([name, column]) => profileOf(name, column)),
    firstRows: Array.from({ length: Math.min(FIRST_ROWS, rows) }, (_, row) =>
      columns.map(([, column]) => column.at(row)),
    ),
  };
}

export const describeData = async (request: DataRequest, control: Control) =>
  descriptionOf(await heldData(request, control));

/** The columns of files of checked rows. A file that cannot be read has none here, and the job says why. */
export async function describeOthers(files: readonly GivenFile[]): Promise<ColumnProfile[]> {
  const read = await Promise.allSettled(
    files.map(async (file) => holdFile(file.name, await bytesOf(file), {}, [])),
  );
  return read.flatMap((file) => (file.status === "fulfilled" ? descriptionOf(file.value).columns : []));
}
