// A header may hold one name twice. As in pandas, the first column keeps it, and the next is `name.1`.
import { groupBy } from "../collections/group-by.js";
import { type Condition, columnOf } from "../spec/condition.js";
import { numberedName } from "../spec/names.js";
import type { Notice } from "../spec/notice.js";
import { quote } from "../spec/phrases.js";

/** A name loses its padding, unless only the padding tells it from another. */
export function trimmedNames(names: readonly string[]): string[] {
  const spellings = groupBy(new Set(names), (name) => name.trim());
  return names.map((name) => (spellings.get(name.trim())?.length === 1 ? name.trim() : name));
}

/** Each column whose name an earlier column has, with the index of the first such column. */
export function repeatsIn(names: readonly string[]) {
  const firsts = new Map(names.map((name, index) => [name, index] as const).reverse());
  return names
    .map((name, index) => ({ name, index, first: firsts.get(name) ?? index }))
    .filter(({ name, index, first }) => first < index && name.trim() !== "");
}

/**
 * `differs` says, for each of `repeatsIn(written)`, whether its values differ from the first column's. `copies` are the
 * indexes of the columns that add nothing, and that the user did not ask for.
 */
export function distinctNames(
  written: readonly string[],
  differs: readonly unknown[],
  wanted: readonly Condition[],
) {
  const names = [...written];
  const repeats = repeatsIn(written);
  for (const { name, index } of repeats) names[index] = numberedName(name, names);
  const isWanted = (name: string) => wanted.some((condition) => columnOf(condition, names) === name);
  const copies = new Set<number>();
  const warnings: Notice[] = [];
  for (const [place, { name, first, index }] of repeats.entries()) {
    const renamed = names[index] ?? name;
    if (isWanted(renamed)) continue;
    if (!differs[place]) copies.add(index);
    else if (isWanted(name)) {
      const message =
        `Columns ${first + 1} and ${index + 1} are both named ${quote(name)}, and their values differ. ` +
        `The first was used. For the other, write ${quote(renamed)}.`;
      warnings.push({ code: "repeated-column", message });
    }
  }
  return { names, copies, warnings };
}
