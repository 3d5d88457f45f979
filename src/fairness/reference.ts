import { sameName } from "../counts/cells.js";
import { mayMeanUnknown } from "../counts/clean/doubts.js";
import { findGroup, type Grouping } from "../counts/layout/attributes.js";
import type { GroupCounts } from "../counts/table.js";
import { InputError } from "../spec/input-error.js";
import { msg } from "../spec/message.js";
import { byCodePoint } from "../spec/names.js";
import { listOf, nameOf, quote } from "../spec/phrases.js";

type Sized = Pick<GroupCounts, "name" | "rows">;

type Finder<Missing> = <G extends Sized>(table: {
  readonly attribute: readonly string[];
  readonly groups: readonly G[];
}) => G | Missing;

/**
 * Finds each table's reference: the one that the user named, and otherwise the group with most rows. But a group such
 * as "Unknown" is no standard to hold the others to.
 */
export function referenceFinder(tables: readonly Grouping[], written?: readonly string[]): Finder<never> {
  const namedIn = namedReferenceFinder(tables, written);
  return (table) => {
    const known = table.groups.filter(({ name }) => !name.some(mayMeanUnknown));
    return namedIn(table) ?? (known.length > 0 ? known : table.groups).reduce(larger);
  };
}

/** Finds the group that the user named or, for an intersection, the meeting of the groups named for its parts. */
export function namedReferenceFinder(
  tables: readonly Grouping[],
  written: readonly string[] = [],
): Finder<undefined> {
  const named = written.map((text) => findGroup(text, tables, "--reference"));
  const namedFor = (attribute: readonly string[]) => {
    const groups = named.filter((entry) => sameName(entry.attribute, attribute)).map(({ group }) => group);
    if (groups.length > 1) {
      throw new InputError(
        msg`--reference names ${listOf(groups.map((group) => quote(nameOf(group))))} for ${quote(nameOf(attribute))}. Keep one.`,
      );
    }
    return groups[0];
  };
  return ({ attribute, groups }) => {
    const wanted = namedFor(attribute) ?? attribute.flatMap((column) => namedFor([column]) ?? []);
    return groups.find(({ name }) => sameName(name, wanted));
  };
}

function larger<G extends Sized>(first: G, second: G): G {
  return (first.rows - second.rows || byCodePoint(second.name.join("\0"), first.name.join("\0"))) >= 0
    ? first
    : second;
}
