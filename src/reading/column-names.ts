// A header may hold one name twice. The second column is `name.1`, as in pandas. If their values differ, the first is `name.0`.
import { groupBy } from "../collections/group-by.js";
import { type Condition, columnOf } from "../spec/condition.js";
import { InputError } from "../spec/input-error.js";
import { numberedName } from "../spec/names.js";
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
  const used = new Set(wanted.map((condition) => columnOf(condition, names)));
  const copies = new Set(
    repeats
      .filter(({ index }, place) => !differs[place] && !used.has(names[index]))
      .map(({ index }) => index),
  );
  for (const { name, first, index } of repeats.filter((_, place) => differs[place])) {
    const firstName = written.includes(`${name}.0`) ? `${name}.00` : `${name}.0`;
    if (!used.has(name)) names[first] = firstName;
    // A user who also names a later column, such as `name.1`, knows that the name is repeated.
    else if (!repeats.some((other) => other.name === name && used.has(names[other.index]))) {
      throw new InputError(
        `Columns ${first + 1} and ${index + 1} are both named ${quote(name)}, and their values differ. ` +
          `Write ${quote(firstName)} for the first, or ${quote(names[index] ?? name)} for the other.`,
      );
    }
  }
  return { names, copies };
}
