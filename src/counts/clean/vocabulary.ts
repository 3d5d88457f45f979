import { canonical, isYesNo, yesOrNo } from "../../reading/values.js";
import { InputError } from "../../spec/input-error.js";
import { msg, plainText, type Wording } from "../../spec/message.js";
import { byCodePoint } from "../../spec/names.js";
import type { Notice } from "../../spec/notice.js";
import { listOf, quote } from "../../spec/phrases.js";
import { strippedText } from "./doubts.js";
import type { Reading } from "./read-field.js";

export interface NamedColumn {
  /** The column's name, or the option whose value lists the names. */
  readonly text: Wording;
  readonly readings: readonly (Reading | null)[];
}

/** The values that several columns share, such as a prediction's and a label's classes. */
export interface Vocabulary {
  /** In order of their names. Where every column is yes/no, the values are booleans. */
  readonly entries: readonly { readonly name: string; readonly value: Reading }[];
  readonly valueOf: (reading: Reading | null) => Reading | null;
  readonly warnings: readonly Notice[];
}

/** Each value takes its name from the first column that holds it. */
export function vocabularyOf(columns: readonly NamedColumn[], keepNames = false): Vocabulary {
  const spelled = columns.map(({ text, readings }) => ({
    text,
    names: [...new Set(readings)].filter((name) => typeof name === "string"),
  }));
  const yesNo = isYesNo(spelled.flatMap(({ names }) => names));
  const identity = (name: string) => (yesNo ? yesOrNo(name) === true : canonical(name));
  const entries = new Map<Reading, { name: string; value: Reading }>();
  const warnings: Notice[] = [];
  for (const { text, names } of spelled) {
    const added = names.filter((name) => !entries.has(identity(name))).sort(byCodePoint);
    if (entries.size > 0 && added.length > 0 && !yesNo) {
      const first = spelled[0]?.text ?? "";
      const lacking = typeof first === "string" ? `${quote(first)} never does` : msg`${first} does not name`;
      const fact = msg`${quote(plainText(text))} holds ${listOf(added.map(quote), "and", 5)}, which ${lacking}`;
      if (added.length === names.length)
        throw new InputError(msg`${fact}: they share no value. Spell the values the same way in both.`);
      const twin = [...entries.values()].find(({ name }) =>
        added.some((own) => strippedText(own) === strippedText(name)),
      );
      if (twin && !names.some((name) => identity(name) === identity(twin.name)))
        throw new InputError(
          msg`${fact}, and lacks ${quote(twin.name)}. Spell the values the same way in both.`,
        );
      warnings.push({
        code: "unshared-values",
        ...msg`${fact}. If it is not a separate value, check the spelling.`,
      });
    }
    for (const name of added)
      entries.set(identity(name), { name, value: yesNo && !keepNames ? identity(name) : name });
  }
  const values = new Map<Reading | null, Reading | undefined>(
    spelled.flatMap(({ names }) => names.map((name) => [name, entries.get(identity(name))?.value])),
  );
  return {
    entries: [...entries.values()].sort((first, second) => byCodePoint(first.name, second.name)),
    valueOf: (reading) => values.get(reading) ?? reading,
    warnings,
  };
}
