// pandas and Arrow keep the types that Parquet lacks in the file's metadata, as a FlatBuffers message that DuckDB
// ignores. The numbers below are positions in Arrow's Message.fbs and Schema.fbs.
const MESSAGE_HEADER = 2;
const SCHEMA_FIELDS = 1;
const FIELD = { kind: 2, type: 3, children: 5 };
const KIND = { timestamp: 10, duration: 18 };
const TIMESTAMP_ZONE = 1;
const DURATION_UNIT = 0;
const UNITS = ["seconds", "milliseconds", "microseconds", "nanoseconds"];

/** For each column, what a copy made by DuckDB changes in it, if anything. */
export function arrowLosses(base64: string): (string | undefined)[] {
  const whole = Buffer.from(base64, "base64");
  const follow = (at: number) => at + whole.readUInt32LE(at);

  function slot(table: number, index: number): number | undefined {
    const layout = table - whole.readInt32LE(table);
    const entry = 4 + 2 * index;
    const offset = entry < whole.readUInt16LE(layout) ? whole.readUInt16LE(layout + entry) : 0;
    return offset === 0 ? undefined : table + offset;
  }

  function child(table: number | undefined, index: number): number | undefined {
    const at = table === undefined ? undefined : slot(table, index);
    return at === undefined ? undefined : follow(at);
  }

  function tablesIn(list: number | undefined): number[] {
    if (list === undefined) return [];
    return Array.from({ length: whole.readUInt32LE(list) }, (_, index) => follow(list + 4 + 4 * index));
  }

  function lossOf(field: number): string | undefined {
    const kind = whole[slot(field, FIELD.kind) ?? -1];
    const type = child(field, FIELD.type);
    if (kind === KIND.duration && type !== undefined)
      return `durations become whole numbers of ${UNITS[whole[slot(type, DURATION_UNIT) ?? -1] ?? 1]}`;
    const at = kind === KIND.timestamp ? child(type, TIMESTAMP_ZONE) : undefined;
    const zone = at === undefined ? "" : whole.toString("utf8", at + 4, at + 4 + whole.readUInt32LE(at));
    if (!["", "UTC", "+00:00"].includes(zone)) return `times keep their instant, but lose the zone ${zone}`;
    return tablesIn(child(field, FIELD.children)).map(lossOf).find(Boolean);
  }

  try {
    // The message follows its length, and since Arrow 0.15 a marker before that.
    const message = follow(whole.readInt32LE(0) === -1 ? 8 : 4);
    return tablesIn(child(child(message, MESSAGE_HEADER), SCHEMA_FIELDS)).map(lossOf);
  } catch (error) {
    // Damaged metadata does not harm the rows.
    if (error instanceof RangeError) return [];
    throw error;
  }
}
