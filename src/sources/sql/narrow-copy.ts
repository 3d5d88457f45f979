// Parsing text takes most of a pass. So where several passes will read the same few columns, those columns are parsed
// once into a copy that the engine reads several times faster.
import { numericColumnsOf, textColumnsOf } from "../../counts/query/formula.js";
import type { TallyRequest } from "../../counts/query/source.js";
import { TEXT } from "./relation.js";
import { isTextKey, measuresOf, type Scanner } from "./scan.js";

/** Rows, as SQL, with the scanner that can read them. */
export interface ScannedRows {
  readonly scanner: Scanner;
  readonly sql: string;
}

export interface NarrowCopy extends ScannedRows {
  /** Whether the copy holds everything that the request reads. */
  serves(request: TallyRequest): boolean;
}

/** The columns that a request reads as numbers, and those whose text it needs even where they hold a number. */
function columnsReadBy({ keys, filters = [], count, weight, moments = [], extremes = [] }: TallyRequest) {
  const allKeys = [...keys, ...filters.map(({ key }) => key)];
  const measures = [...measuresOf(allKeys), count ?? [], weight ?? [], moments, extremes].flat();
  // A negative weight, or a count that is not whole, is reported by its text.
  const shown = allKeys.filter((key) => isTextKey(key) || (key.kind === "valid" && key.rule !== "number"));
  return {
    numbers: new Set(measures.flatMap(numericColumnsOf)),
    texts: new Set([...measures.flatMap(textColumnsOf), ...shown.map(({ column }) => column)]),
  };
}

/** A copy of the columns that the request reads, in the rows' order. It is null where a copy would gain nothing. */
export async function narrowCopy(
  { scanner, sql }: ScannedRows,
  request: TallyRequest,
): Promise<NarrowCopy | null> {
  const { engine, relation } = scanner;
  const { numbers, texts } = columnsReadBy(request);
  const names = new Set([...texts, ...numbers]);
  const areText = relation.columns.every(({ name, type }) => type === TEXT || !names.has(name));
  if (!engine.store || relation.isColumnar || !areText) return null;

  const storedNumber = (name: string) => `number_${scanner.column(name)}`;
  const fields = [...names].flatMap((name) => {
    const [text, number] = [scanner.column(name), scanner.number(name)];
    if (!numbers.has(name)) return [text];
    // A number's text is needed only where it is no number, or is a percentage.
    const unusualText = `CASE WHEN ${number} IS NULL OR strpos(${text}, '%') > 0 THEN ${text} END AS ${text}`;
    return [texts.has(name) ? text : unusualText, `${number} AS ${storedNumber(name)}`];
  });
  const from = await scanner.over(sql, [], [...numbers]);
  const stored = await engine.store(`SELECT ${fields.join(", ")} FROM (${from}) AS r`, fields.length);
  return {
    sql: stored,
    scanner: scanner.ofCopy(stored, new Map([...numbers].map((name) => [name, storedNumber(name)]))),
    serves(other) {
      const needed = columnsReadBy(other);
      return (
        [...needed.texts].every((name) => texts.has(name)) &&
        [...needed.numbers].every((name) => names.has(name))
      );
    },
  };
}
