// The auditor's reasons for leaving categories out of the ratios.

import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import { fold } from "../../spec/names.js";
import { quote, writtenName } from "../../spec/phrases.js";

interface Category {
  readonly group: readonly string[];
  readonly excluded: boolean;
}

/** A category answers to its whole name, and an intersection also to each of its parts. */
const answersTo = ({ group }: Category, name: string) =>
  [writtenName(group), ...group].some((own) => fold(own) === fold(name));

/**
 * Gives the reason for an excluded category, or null if there is none. A reason that starts with a category's name and
 * "=" is that category's own, and any other serves the rest.
 */
export function justifier(
  written: readonly string[],
  categories: readonly Category[],
): (category: Category) => string | null {
  const reasons = written.map((text) => {
    const [, name = "", reason = ""] = /^(.+?)=(.*)$/s.exec(text) ?? [];
    const named = categories.filter((category) => name !== "" && answersTo(category, name));
    if (named.length > 0 && !named.some(({ excluded }) => excluded))
      throw new InputError(
        msg`--exclusion-reason names ${quote(name)}, which is not excluded. Add --exclude ${quote(name)}, or drop the reason.`,
      );
    return named.length > 0 ? { name, text: reason.trim() } : { name: null, text };
  });
  return (category) => {
    const own = reasons.filter(({ name }) => name !== null && answersTo(category, name));
    const chosen = own.length > 0 ? own : reasons.filter(({ name }) => name === null);
    return chosen.map(({ text }) => text).join(" ") || null;
  };
}
