import { byCodePoint } from "../../spec/names.js";
/** JSON with each object's keys sorted, for comparing values. Databases and formatters may reorder a file's keys. */
export function sortedJson(value: unknown): string {
  return JSON.stringify(value, (_, item) =>
    item?.constructor === Object
      ? Object.fromEntries(Object.entries(item).sort(([one], [other]) => byCodePoint(one, other)))
      : item,
  );
}
