// A table of totals, such as applicants and selected, read as if it had one line for each outcome.
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import type { ReadingSettings } from "../../spec/options.js";
import { quote } from "../../spec/phrases.js";
import { distinctValues } from "../clean/distinct-values.js";
import { checkNumbers } from "../clean/read-field.js";
import { indexOfKey } from "../layout/request.js";
import { unweighted } from "../tally.js";
import type { Key, RawCell, Source } from "./source.js";

/**
 * The source with its column `selected` turned into 1 and 0: each line stands for that many rows of 1, and the rest
 * of its `count` are rows of 0. Both must be the source's own names, and the rows must have no weights.
 */
export function splitTotals(
  source: Source,
  { count, selected }: { readonly count: string; readonly selected: string },
  settings: ReadingSettings,
): Source {
  const check: Key = { kind: "valid", column: selected, rule: "count" };
  return {
    columns: source.columns,
    inputs: source.inputs,
    warnings: () => source.warnings(),
    async tally(request) {
      const place = indexOfKey(request.keys, { kind: "text", column: selected });
      if (place < 0 || request.count !== count) return source.tally(request);
      const { [place]: _, ...maxValues } = request.maxValues ?? {};
      const keys: Key[] = [
        ...request.keys.with(place, check),
        { kind: "number", column: selected },
        { kind: "number", column: count },
      ];
      // Lines are counted, not people, so that one with no applicants is checked too.
      const table = await source.tally({ ...request, keys, maxValues, count: undefined });
      checkNumbers(check, distinctValues(table, check, settings));

      const cells = new Map<string, RawCell>();
      for (const { values, tally, extremes } of table.cells) {
        const add = (outcome: RawCell["values"][number], each: number) => {
          const own = values.slice(0, -2).with(place, outcome);
          const id = JSON.stringify(own);
          const rows = (cells.get(id)?.tally.rows ?? 0) + each * tally.rows;
          cells.set(id, { values: own, tally: unweighted(rows), extremes });
        };
        const [yes = null, all] = values.slice(-2);
        // As in any source, a line whose count is not valid counts once, and is then skipped or refused.
        if (typeof all !== "number" || !Number.isInteger(all) || all < 0) add("0", 1);
        else if (typeof yes !== "number") add(yes, all);
        else if (yes > all) {
          throw new InputError(
            msg`A row has ${yes} in ${quote(selected)} but only ${all} in ${quote(count)}.
              No more can be selected than applied. Correct the row, or check that --count and --selected are not swapped.`,
          );
        } else {
          add("1", yes);
          add("0", all - yes);
        }
      }
      return { ...table, keys: request.keys, cells: [...cells.values()] };
    },
  };
}
