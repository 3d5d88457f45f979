// The attributes to compare by, and which group of each a cell belongs to.

import { canonical } from "../../reading/values.js";
import { InputError } from "../../spec/input-error.js";
import { mention, msg } from "../../spec/message.js";
import { byCodePoint } from "../../spec/names.js";
import { listOf, quote, writtenName } from "../../spec/phrases.js";
import { bandNames } from "../query/bands.js";
import type { Field } from "./layout.js";
import { attributeName } from "./layout.js";

export interface Attribute {
  readonly columns: readonly string[];
  readonly fields: readonly Field[];
  /** The fields' places among the layout's groups. */
  readonly places: readonly number[];
  /** The group's name, from a cell's value for every attribute. Null if a part of it is unknown. */
  readonly groupOf: (groups: readonly (string | null)[]) => string[] | null;
}

/** Each field alone, then with `intersect` all of them together, and then with "pairs" every two of them. */
export function attributesOf(groups: readonly Field[], intersect: boolean | "pairs"): Attribute[] {
  const pairs =
    intersect === "pairs" && groups.length > 2
      ? groups.flatMap((first, index) => groups.slice(index + 1).map((second) => [first, second]))
      : [];
  return [...groups.map((field) => [field]), ...(intersect ? [groups] : []), ...pairs].map((fields) => {
    const places = fields.map((field) => groups.indexOf(field));
    return {
      columns: fields.map(attributeName),
      fields,
      places,
      groupOf: (names) => {
        const parts = places.map((place) => names[place] ?? null);
        return parts.every((part) => part !== null) ? parts : null;
      },
    };
  });
}

/** Numbers come first, in their own order, so that months run from 1 to 12. */
function byNumberOrText(one: string, other: string): number {
  const [first = 0, second = 0] = [one, other].map((text) =>
    /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : Number.MAX_VALUE,
  );
  return first - second || byCodePoint(one, other);
}

/** Orders names that have one part for each field: bands and numbers ascending, and anything else by code point. */
export function nameOrder(
  fields: readonly Field[],
): (first: readonly string[], second: readonly string[]) => number {
  const bands = fields.map((field) =>
    "edges" in field && field.edges ? bandNames({ ...field, edges: field.edges }) : null,
  );
  return (first, second) => {
    for (const [index, names] of bands.entries()) {
      const [one = "", other = ""] = [first[index], second[index]];
      const step = names ? names.indexOf(one) - names.indexOf(other) : byNumberOrText(one, other);
      if (step !== 0) return step;
    }
    return 0;
  };
}

export interface NamedGroup {
  readonly attribute: readonly string[];
  readonly group: readonly string[];
}

/** The parts of a table that are needed to find a group by its name. */
export interface Grouping {
  readonly attribute: readonly string[];
  readonly groups: readonly { readonly name: readonly string[] }[];
}

/**
 * The one group that a user's `GROUP` or `ATTRIBUTE:GROUP` means.
 * An intersection's parts are joined by commas. The quotes that `writtenName` adds are needed only to tell groups apart.
 */
export function findGroup(written: string, tables: readonly Grouping[], flag: string): NamedGroup {
  const plain = (text: string) =>
    text
      .split(/([,:])/)
      .map(canonical)
      .join("");
  const known = new Map<string, NamedGroup>();
  for (const { attribute, groups } of tables) {
    for (const { name } of groups) known.set(JSON.stringify([attribute, name]), { attribute, group: name });
  }
  const all = [...known.values()];
  const inFull = ({ attribute, group }: NamedGroup) => `${writtenName(attribute)}:${writtenName(group)}`;
  const spelled = (join: typeof writtenName, form: (text: string) => string) =>
    all.filter(({ attribute, group }) =>
      [join(group), `${join(attribute)}:${join(group)}`].some((text) => form(text) === form(written)),
    );
  const unquoted = (parts: readonly string[]) => parts.join(", ");
  const [match, other] =
    [String, plain]
      .flatMap((form) => [writtenName, unquoted].map((join) => spelled(join, form)))
      .find((found) => found.length > 0) ?? [];
  if (match && !other) return match;
  const shown = (name: string) => (name.includes('"') ? `'${name}'` : quote(name));
  if (match && other) {
    throw new InputError(
      msg`${mention(flag)} ${quote(written)} could be several groups. Say which: ${shown(inFull(match))} or ${shown(inFull(other))}`,
    );
  }
  const several = all.some(
    ({ attribute }) => writtenName(attribute) !== writtenName(all[0]?.attribute ?? []),
  );
  const names = all.map((entry) => shown(several ? inFull(entry) : writtenName(entry.group)));
  throw new InputError(
    msg`${mention(flag)}: there is no group ${quote(written)}. The groups are ${listOf(names)}.`,
    {
      code: "unknown-group",
    },
  );
}
