// The values that a condition does not name. Under `decision=Approved` they all count as no, unless the user lists them.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import { identityOf, tidy, yesOrNo } from "../../reading/values.js";
import { InputError } from "../../spec/input-error.js";
import { mention, msg } from "../../spec/message.js";
import { byCodePoint } from "../../spec/names.js";
import type { Notice } from "../../spec/notice.js";
import { counted, listOf, quote } from "../../spec/phrases.js";
import type { Field } from "../layout/layout.js";

type RowsByText = ReadonlyMap<string | number, number>;

const MOST_SHOWN = 6;

/** One entry for each value, however it is spelled, with the commonest first. */
function tallied(seen: RowsByText, wanted: (text: string) => boolean) {
  const entries = [...seen].map(([raw, rows]) => ({ text: tidy(`${raw}`), rows, raw: `${raw}` }));
  const byValue = groupBy(
    entries.filter(({ raw }) => wanted(raw)),
    ({ text }) => yesOrNo(text) ?? identityOf(text),
  );
  return [...byValue.values()]
    .map((same) => ({ text: same[0].text, rows: sum(same, ({ rows }) => rows) }))
    .sort((one, other) => other.rows - one.rows || byCodePoint(one.text, other.text));
}

const listed = (values: ReturnType<typeof tallied>) =>
  listOf(
    values.map(({ text, rows }) => `${quote(text)} (${counted(rows, "row")})`),
    "and",
    MOST_SHOWN,
  );

/** Tells the yeses of a condition that lists its noes too, and refuses a value that is in neither list or in both. */
export function closedTest(
  { flag, text, column }: Field,
  seen: RowsByText,
  yeses: readonly string[],
  noes: readonly string[],
): (text: string) => boolean {
  const [yes, no] = [new Set(yeses.map(identityOf)), new Set(noes.map(identityOf))];
  const twice = noes.find((value) => yes.has(identityOf(value)));
  if (twice !== undefined)
    throw new InputError(
      msg`${mention(flag)} ${quote(text)} lists ${quote(twice.trim())} as both yes and no. Keep one.`,
    );
  const unlisted = tallied(seen, (value) => !yes.has(identityOf(value)) && !no.has(identityOf(value)));
  if (unlisted.length > 0)
    throw new InputError(
      msg`Column ${quote(column)} holds ${listed(unlisted)}, which ${mention(flag)} ${quote(text)} lists as neither yes nor no.
        Add each to one of its lists, or to --also-missing.`,
    );
  return (value) => yes.has(identityOf(value));
}

export const SEVERAL_NOES = "several-noes";

/** Names the values that a condition lumps together without naming them. */
export function severalNoes(
  field: Field,
  seen: RowsByText,
  readings: ReadonlyMap<unknown, unknown>,
): Notice[] {
  if (field.kind !== "values" || field.noes || field.byDate) return [];
  const others = tallied(seen, (text) => readings.get(text) === field.negated);
  if (others.length < 2) return [];
  const [named, rest] = [field.values.join(), others.map(({ text }) => text).join()];
  const both = `${field.column}=${field.negated ? `${rest}!=${named}` : `${named}!=${rest}`}`;
  const advice =
    others.length > MOST_SHOWN
      ? ""
      : msg` If that is right, list both sides, and a new value will be refused: ${mention(field.flag, both)}`;
  const message = msg`In column ${quote(field.column)}, ${listed(others)} count as ${field.negated ? "yes" : "no"}.${advice}`;
  return [{ code: SEVERAL_NOES, ...message }];
}
