// Parquet's values, written as DuckDB writes them, so that the app and the command line count the same texts.
// The types are those of LogicalTypes.md in apache/parquet-format.
import type { SchemaElement, SchemaTree } from "hyparquet";
import { isListLike, isMapLike } from "hyparquet/src/schema.js";
import { isNested, jsonNumber, parseJson } from "./json-text.js";

/** DuckDB reads a wider decimal as a double. */
const MOST_DECIMAL_DIGITS = 38;
const DAY_SECONDS = 86_400;
const SECOND_DIGITS = { MILLIS: 3, MICROS: 6, NANOS: 9 };

/** Older files have only a converted type, such as TIME_MICROS, and some newer ones only a logical type. */
const kindOf = ({ type, logical_type, converted_type }: SchemaElement) =>
  type === "INT96" ? "TIMESTAMP" : (logical_type?.type ?? converted_type?.split("_")[0]);

/** The library rounds some kinds to a double or a millisecond, and refuses others. So it is asked for what is stored. */
function storedElement(element: SchemaElement): SchemaElement {
  const kind = kindOf(element) ?? "";
  if (!/^(DECIMAL|DATE|TIME|TIMESTAMP|INTERVAL|BSON|GEOMETRY|GEOGRAPHY|JSON|ENUM)$/.test(kind))
    return element;
  const isText = kind === "JSON" || kind === "ENUM";
  return { ...element, logical_type: undefined, converted_type: isText ? "UTF8" : undefined };
}

/** The schema to read with. A variant's values say their own types, so the library must convert those. */
export function storedSchema({ element, children }: SchemaTree, isInVariant = false): SchemaElement[] {
  const inner = children.flatMap((child) =>
    storedSchema(child, isInVariant || kindOf(element) === "VARIANT"),
  );
  return [isInVariant ? element : storedElement(element), ...inner];
}

/** The shortest decimal that gives the same 32-bit float: 0.7, and not 0.699999988. */
function shortestFloat(value: number): number {
  for (let digits = 6; digits < 10 && value !== 0; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return value;
}

/** Inside an object or a list, DuckDB spells a number as JSON does. */
function floatText(value: number, isInside: boolean): string {
  const size = Math.abs(value);
  if (!isInside && !Number.isFinite(value)) return `${value}`.replace("inity", "").toLowerCase();
  if (!isInside && value !== 0 && (size < 1e-4 || size >= 1e16))
    return value.toExponential().replace(/e-(\d)$/, "e-0$1");
  return (Object.is(value, -0) ? "-0" : `${value}`).replace("+", "").replace(/^-?\d+$/, "$&.0");
}

function decimalText(stored: Uint8Array | bigint, element: SchemaElement, isInside: boolean): string {
  const { scale = 0, precision = 0 } =
    element.logical_type?.type === "DECIMAL" ? element.logical_type : element;
  const whole = ArrayBuffer.isView(stored)
    ? BigInt.asIntN(
        8 * stored.length,
        stored.reduce((value, byte) => 256n * value + BigInt(byte), 0n),
      )
    : stored;
  if (precision > MOST_DECIMAL_DIGITS || (isInside && scale > 0))
    return floatText(Number(`${whole}e-${scale}`), isInside);
  if (scale === 0) return `${whole}`;
  const digits = `${whole}`.replace("-", "").padStart(Math.min(scale + 1, precision), "0");
  return `${whole < 0 ? "-" : ""}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}

function dayText(days: number): string {
  const date = new Date(days * DAY_SECONDS * 1000);
  if (Number.isNaN(date.getTime())) return days < 0 ? "-infinity" : "infinity";
  const year = date.getUTCFullYear();
  const monthAndDay = date.toISOString().slice(-20, -14);
  return `${year > 0 ? year : 1 - year}`.padStart(4, "0") + monthAndDay + (year > 0 ? "" : " (BC)");
}

/** `ticks` count a fraction of a second that has this many digits. */
function clockText(ticks: bigint, digits: number): string {
  const padded = `${ticks}`.padStart(digits + 1, "0");
  const seconds = Number(padded.slice(0, -digits));
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
  const clock = parts.map((part) => `${Math.floor(part)}`.padStart(2, "0")).join(":");
  return clock + `.${padded.slice(-digits)}`.replace(/\.?0*$/, "");
}

function timeText(ticks: bigint, element: SchemaElement): string {
  const { logical_type: logical, converted_type: converted, type } = element;
  const time = logical && "unit" in logical ? logical : undefined;
  const digits =
    SECOND_DIGITS[time?.unit ?? (converted?.endsWith("MILLIS") ? "MILLIS" : converted ? "MICROS" : "NANOS")];
  const zone = time?.isAdjustedToUTC ? "+00" : "";
  if (kindOf(element) === "TIME") return clockText(ticks, digits) + zone;
  const inDay = BigInt(DAY_SECONDS * 10 ** digits);
  const sinceMidnight = ((ticks % inDay) + inDay) % inDay;
  const day = dayText(Number((ticks - sinceMidnight) / inDay));
  if (day.endsWith("infinity")) return day;
  // DuckDB keeps only the microseconds of the 96-bit timestamps that Spark and Impala write.
  return `${day} ${type === "INT96" ? clockText(sinceMidnight / 1000n, 6) : clockText(sinceMidnight, digits)}${zone}`;
}

function intervalText({ buffer, byteOffset }: Uint8Array): string {
  const part = (index: number) => new DataView(buffer, byteOffset).getUint32(4 * index, true);
  const dated = Object.entries({ year: Math.floor(part(0) / 12), month: part(0) % 12, day: part(1) })
    .filter(([, count]) => count > 0)
    .map(([unit, count]) => `${count} ${unit}${count === 1 ? "" : "s"}`);
  return [...dated, ...(part(2) > 0 || dated.length === 0 ? [clockText(BigInt(part(2)), 3)] : [])].join(" ");
}

function byteText(byte: number): string {
  const character = String.fromCharCode(byte);
  return /(?!["'\\])[ -~]/.test(character)
    ? character
    : `\\x${byte.toString(16).toUpperCase().padStart(2, "0")}`;
}

function writtenLeaf(value: unknown, element: SchemaElement, isInside: boolean): unknown {
  const kind = kindOf(element);
  if (kind === "DECIMAL") return jsonNumber(decimalText(value as bigint, element, isInside));
  if (kind === "DATE") return dayText(Number(value));
  if (kind === "TIME" || kind === "TIMESTAMP") return timeText(BigInt(value as bigint), element);
  if (kind === "INTERVAL") return intervalText(value as Uint8Array);
  if (kind === "JSON" && isInside) return parseJson(element.name, `${value}`);
  if (element.type === "DOUBLE") return jsonNumber(floatText(Number(value), isInside));
  if (element.type === "FLOAT" || kind === "FLOAT16")
    return jsonNumber(floatText(shortestFloat(Number(value)), isInside));
  if (value instanceof Date)
    return value
      .toJSON()
      ?.replace(/(T00:00:00)?(\.000)?Z/, "")
      .replace("T", " ");
  if (ArrayBuffer.isView(value)) return Array.from(value as Uint8Array, byteText).join("");
  return typeof value === "number" || typeof value === "bigint" ? jsonNumber(`${value}`) : value;
}

/** A value that was read under `storedSchema`, in the form that `parseJson` gives. */
export function writtenValue(value: unknown, tree: SchemaTree, isInside = false): unknown {
  if (value === null || value === undefined) return null;
  if (!isNested(value)) return writtenLeaf(value, tree.element, isInside);
  const [repeated = tree] = tree.children;
  if (Array.isArray(value)) {
    const item = isListLike(tree) ? (repeated.children[0] ?? repeated) : tree;
    return value.map((each) => writtenValue(each, item, true));
  }
  const fields = kindOf(tree.element) === "VARIANT" ? [] : tree.children;
  const treeOf = (key: string) =>
    isMapLike(tree) ? repeated.children[1] : fields.find(({ element }) => element.name === key);
  return Object.fromEntries(
    Object.entries(value).map(([key, part]) => [key, writtenValue(part, treeOf(key) ?? tree, true)]),
  );
}
