// Builds the function that reads one field from a raw cell, with the warnings and doubts that its values raise.

import type { ValueSettings } from "../../reading/values.js";
import { identityOf, missingValues, tidy, wordingTest } from "../../reading/values.js";
import { msg } from "../../spec/message.js";
import { UNKNOWN_GROUPS } from "../../spec/missing-words.js";
import { byCodePoint } from "../../spec/names.js";
import type { Notice } from "../../spec/notice.js";
import { listOf, quote } from "../../spec/phrases.js";
import { withoutVerdict } from "../conditions/no-verdict.js";
import { severalNoes } from "../conditions/other-side.js";
import type { Field, Layout } from "../layout/layout.js";
import { keyOf, truthsOf } from "../layout/layout.js";
import { indexOfKey } from "../layout/request.js";
import { inRole, ROLES } from "../layout/roles.js";
import type { RawCell, RawTable, RawValue } from "../query/source.js";
import { blankMeansNo, isBlank } from "./blanks.js";
import { distinctValues, textsIn } from "./distinct-values.js";
import type { Doubt, Suspicion } from "./doubts.js";
import { CODE_SUSPICION, lookAlikes, mayMeanUnknown, missingCodesAmong, reasonsToDoubt } from "./doubts.js";
import { namesAsDate, placeholdersAmong } from "./read-dates.js";
import type { Reading, RowsByValue } from "./read-field.js";
import { namedValues, readField } from "./read-field.js";
export interface FieldReader {
  readonly field: Field;
  readonly rawOf: (cell: RawCell) => RawValue;
  /** Gives null where the value is missing. */
  readonly read: (cell: RawCell) => Reading | null;
  readonly doubts: readonly Doubt[];
  readonly warnings: readonly Notice[];
}

export interface TableContext {
  readonly layout: Layout;
  readonly table: RawTable;
  readonly settings: ValueSettings;
  /** Where `table` holds the checked rows of a validation file, the table of the audited data. */
  readonly data?: RawTable;
}

/** Reads a field in `cells`, which are some of the table's. */
export function fieldReader(field: Field, cells: readonly RawCell[], context: TableContext): FieldReader {
  const { layout, table, settings, data } = context;
  const index = indexOfKey(table.keys, keyOf(field));
  const rawOf = (cell: RawCell) => cell.values[index] ?? null;
  const accepted = new Set(settings.accept?.map(identityOf));
  const judge = inRole(layout.proxies, "prediction");
  const isJudge = judge?.truth !== field && [judge?.guess, judge?.grades].includes(field);
  const failures = new Set<RawValue>(
    (isJudge ? withoutVerdict(field, distinctValues(data ?? table, keyOf(field), settings)) : []).filter(
      (text) => !accepted.has(identityOf(text)),
    ),
  );
  const seen = new Map(
    [...distinctValues({ ...table, cells }, keyOf(field), settings)].filter(([raw]) => !failures.has(raw)),
  );
  const warnings: Notice[] = [];
  const warn = (notice: Notice) => warnings.push(notice);

  const checkedProxy = layout.proxies.find((each) => truthsOf(each).includes(field));
  const guess = checkedProxy?.guess;
  const companions = [...(data ? [field] : []), ...(guess ? [guess] : [])];
  const everywhere = textsIn(table, field, settings).filter((text) => !failures.has(text));
  const readings = readField(field, seen, {
    everywhere,
    companion: companions.flatMap((like) => textsIn(data ?? table, like, settings)),
    dates: table.dates?.get(field.column),
    warn,
  });

  const role = layout.proxies.find((each) => each.guess === field || each === checkedProxy)?.role;
  const namesGroups = role ? ROLES[role].makesGroups : layout.groups.includes(field);
  const isDecisionOrLabel = role ? !namesGroups : [...layout.predictions, layout.label].includes(field);
  const texts = [...seen.keys()]
    .filter((raw) => typeof raw === "string")
    .filter((text) => !accepted.has(identityOf(text)));
  const suspicions = doubtsIn(field, texts, everywhere, isDecisionOrLabel);
  if (namesGroups) {
    const { unknown, unclear } = unknownGroups(texts, settings);
    for (const text of unknown) readings.delete(text);
    // In a hiring audit the category with the highest rate is the benchmark, so it must be a real one.
    if (settings.unknown)
      suspicions.push(...unclear.map((text): [string, Suspicion] => [text, { reason: MAY_BE_UNKNOWN }]));
    else if (unclear.length > 0) warn(unknownAsGroup(field, unclear));
  }
  if (field.kind === "categories") suspicions.push(...lookAlikes(texts, seen, readings));
  const doubts = suspicions.map(([text, { isCode, ...suspicion }]) => {
    // A code such as −99 is read as missing only if both a yes and a no remain. Otherwise it may itself mean no.
    const rest = new Set([...readings].flatMap(([raw, reading]) => (raw === text ? [] : [reading])));
    if (isCode && rest.size > 1) readings.delete(text);
    const reading = readings.get(text);
    const fate =
      reading === undefined
        ? "was left out"
        : typeof reading === "string"
          ? "was kept as a value of its own"
          : `was counted as ${reading ? "yes" : "no"}`;
    return { column: field.column, value: tidy(text), rows: seen.get(text) ?? 0, ...suspicion, fate };
  });

  if (keyOf(field).kind === "day") doubts.push(...placeholderDoubts(field, seen, readings, context));

  if (isDecisionOrLabel && !checkedProxy) warnings.push(...severalNoes(field, seen, readings));

  const readingOf = (raw: RawValue) => readings.get(raw) ?? null;
  const isTickBox =
    isDecisionOrLabel && !checkedProxy && !isJudge && blankMeansNo(field, cells.map(rawOf), readingOf, warn);
  const read = (cell: RawCell) => (isTickBox && isBlank(rawOf(cell)) ? false : readingOf(rawOf(cell)));
  return { field, rawOf, read, doubts, warnings };
}

/** Doubts dates such as 9999-12-31. They go in no period or band, but still meet a condition, since they may mean "still open". */
function placeholderDoubts(
  field: Field,
  seen: RowsByValue,
  readings: Map<RawValue, Reading>,
  { table, settings }: TableContext,
): Doubt[] {
  const dates = table.dates?.get(field.column);
  // A count file holds each date as ISO text, so a flag must be able to name it that way.
  const isIn = (text: string, list: readonly string[] = []) =>
    namesAsDate(text, dates).some((name) => list.includes(name));
  return [...placeholdersAmong(seen, dates)].flatMap((text) => {
    if (isIn(text, settings.accept) || (field.kind === "values" && isIn(text, field.values))) return [];
    const isMissing = isIn(text, missingValues(settings));
    if (isMissing || field.kind === "dates") readings.delete(text);
    if (isMissing) return [];
    return {
      column: field.column,
      value: namesAsDate(text, dates)[1] ?? text,
      rows: seen.get(text) ?? 0,
      reason: "looks like a placeholder for an unknown date",
      fate: readings.has(text) ? "was used as a date" : "was left out",
    };
  });
}

function doubtsIn(
  field: Field,
  texts: readonly string[],
  everywhere: readonly string[],
  isDecisionOrLabel: boolean,
): [string, Suspicion][] {
  // Dates are not checked for typos, since the next day is only one digit away.
  if (field.kind === "values" && !field.byDate && !field.noes)
    return [...reasonsToDoubt(texts, namedValues(field, everywhere), isDecisionOrLabel)];
  return field.kind === "categories" && isDecisionOrLabel
    ? missingCodesAmong(texts).map((text) => [text, CODE_SUSPICION])
    : [];
}

/** The values of an attribute that mean that the group is unknown, and those that merely look so and stay groups. */
export function unknownGroups(texts: readonly string[], { unknown: wordings }: ValueSettings) {
  const codes = missingCodesAmong(texts);
  const unknown = [
    ...codes.filter((text) => text.includes("-")),
    ...texts.filter(wordingTest(wordings ?? [])),
  ];
  // A user who replaces the usual wordings has chosen to keep those as groups.
  const isKept = wordingTest(wordings ? UNKNOWN_GROUPS : []);
  const unclear = texts.filter(
    (text) => !unknown.includes(text) && !isKept(text) && (codes.includes(text) || mayMeanUnknown(text)),
  );
  return { unknown, unclear };
}

const MAY_BE_UNKNOWN = "may mean that the group is not known";

function unknownAsGroup({ column }: Field, texts: readonly string[]): Notice {
  const names = [...new Set(texts.map(tidy))].sort(byCodePoint);
  return {
    code: "unknown-as-group",
    ...msg`In column ${quote(column)}, ${listOf(names.map(quote), "and", 5)} ${MAY_BE_UNKNOWN}, but is compared as a group. To leave it out, list it with --also-missing.`,
  };
}
