import { byCodePoint } from "../../spec/names.js";
/** Databases and formatters reorder the keys of JSON objects. */
export function sortedJson(value: unknown): string {
  return JSON.stringify(value, (_, item) =>
    item?.constructor === Object
      ? Object.fromEntries(Object.entries(item).sort(([one], [other]) => byCodePoint(one, other)))
      : item,
  );
}
