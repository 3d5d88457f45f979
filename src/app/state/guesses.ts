// Which variables the user has marked as guesses, and the options that mark them.
import { ROLE_NAMES, ROLES, type Role } from "../../counts/layout/roles.js";
import { identityOf } from "../../reading/values.js";
import type { Condition } from "../../spec/condition.js";
import { QUALITY_OPTIONS } from "../../spec/options.js";
import { isAnswered, type SpecKeys, valuesOf } from "../jobs.js";
import type { ColumnProfile } from "../worker/describe.js";
import { isFew, presentValues, profileFor } from "./conditions.js";
import { looksGuessed, looksLikeRace, looksLikeTrait, named, wordsIn } from "./names.js";

/** Whether the user has ticked "this is a guess". The option then holds "" until they choose its column. */
export const isTicked = (options: SpecKeys, role: Role) =>
  options[ROLES[role].guess] !== undefined || options[ROLES[role].grades] !== undefined;

/** Clears these options of a guess and, if no guess is then left, what was said of its quality. */
function cleared(options: SpecKeys, keys: readonly string[]): SpecKeys {
  const without = (all: readonly string[]) => Object.fromEntries(all.map((key) => [key, undefined]));
  const isLast = !ROLE_NAMES.some((role) => isTicked({ ...options, ...without(keys) }, role));
  return without(isLast ? [...keys, "validation", ...Object.keys(QUALITY_OPTIONS)] : keys);
}

/** Ticking makes the chosen column the guess, and unticking gives it back. */
export function withGuessTicked(options: SpecKeys, role: Exclude<Role, "group">, isOn: boolean): SpecKeys {
  const { guess, grades } = ROLES[role];
  const [first, ...rest] = valuesOf<Condition>(options[role]);
  const listed = (condition: unknown) =>
    role === "label" ? condition : [condition, ...rest].filter(Boolean);
  if (isOn) return { [guess]: first ?? "", [role]: listed(undefined) };
  return { ...cleared(options, [guess, grades]), [role]: listed(options[guess] || undefined) };
}

/** Each group with the column of its probability. */
export const probabilityColumns = (options: SpecKeys) =>
  valuesOf(options.groupProbability).map((entry): readonly [group: string, column: string] => {
    const [, group = entry, column = ""] = /^(.*?)=(.*)$/s.exec(entry) ?? [];
    return [group, column];
  });

/** The first attribute is then the name of a truth, which no column need hold. */
export const isGroupInferred = ({ groupProxy, groupProbability }: SpecKeys) =>
  isAnswered(groupProxy) || isAnswered(groupProbability);

/** It could hold probabilities, as shares or as percentages. */
export function holdsShares(column: ColumnProfile): boolean {
  const [least = 0, , , , greatest = 0] = column.marks;
  return column.kind === "numbers" && least >= 0 && greatest <= 100 && !isFew(column, 2);
}

const namesRace = named(
  "white|black|hispanic|latino|asian|api|aian|aapi|native|african american|multiracial|2prace",
);
const PROBABILITY = /^(p|pr|prob|probability|pct|bisg|race)[_ .]|[_ .](p|prob|probability|bisg)$/gi;

/** The group that a column of probabilities is for, spelled as a column of groups spells it. */
export function groupOfProbability(column: string, columns: readonly ColumnProfile[]): string {
  const name = column.replace(PROBABILITY, "");
  const spellings = columns.filter(looksLikeTrait).flatMap((each) => presentValues(each, {}));
  return spellings.find((value) => wordsIn(value) === wordsIn(name)) ?? name;
}

export function likelyProbabilities(columns: readonly ColumnProfile[]): string[] {
  const shares = columns.filter(holdsShares);
  const isOther = (column: ColumnProfile) => named("other")(column) && column.name.search(PROBABILITY) >= 0;
  if (shares.filter(namesRace).length < 2) return [];
  return shares
    .filter((column) => namesRace(column) || isOther(column))
    .map(({ name }) => `${groupOfProbability(name, columns)}=${name}`);
}

export const likelyGroupGuess = (columns: readonly ColumnProfile[]) =>
  columns.find((column) => looksGuessed(column) && looksLikeTrait(column) && isFew(column))?.name;

/** The name of an inferred attribute where no column holds its truth. */
export function unknownTruthName(options: SpecKeys, columns: readonly ColumnProfile[]): string {
  const guess = `${options.groupProxy ?? ""}`.replace(
    /[_ ]?(guess(ed)?|proxy|inferred|imputed|predicted)[_ ]?/i,
    "",
  );
  if (guess) return `true ${guess}`;
  const name = probabilityColumns(options).some(([group]) => namesRace({ name: group })) ? "race" : "group";
  return profileFor(name, columns) ? `true ${name}` : name;
}

/** The column that holds the truth of an inferred attribute: one that names the same groups, and is no guess. */
export function likelyTruth(options: SpecKeys, columns: readonly ColumnProfile[]) {
  const guess = profileFor(options.groupProxy as string | undefined, columns);
  const groups = [
    ...(guess?.kind === "text" ? presentValues(guess, {}) : []),
    ...probabilityColumns(options).map(([group]) => group),
  ].map(identityOf);
  const isOfRace = groups.some((name) => namesRace({ name: `${name}` }));
  const isShared = (value: string) => groups.includes(identityOf(value)) && !/^(other|unknown)$/i.test(value);
  return columns.find(
    (column) =>
      column !== guess &&
      !looksGuessed(column) &&
      (presentValues(column, {}).some(isShared) || (isOfRace && looksLikeRace(column) && isFew(column))),
  );
}

/**
 * The options once the group's guess or its probabilities have changed. The inferred attribute comes first, and the
 * other attributes stay as they are: none becomes the guess or its truth merely by standing first.
 */
export function withInferredGroup(
  options: SpecKeys,
  patch: { readonly groupProxy?: string; readonly groupProbability?: readonly string[] },
  columns: readonly ColumnProfile[],
): SpecKeys {
  const after = { ...options, ...patch };
  const groups = valuesOf(options.group);
  const [held, ...rest] = isGroupInferred(options) ? groups : [undefined, ...groups];
  const truth = held !== after.groupProxy && profileFor(held, columns) ? held : undefined;
  const first = isGroupInferred(after)
    ? (truth ?? likelyTruth(after, columns)?.name ?? unknownTruthName(after, columns))
    : (truth ?? (after.groupProxy === undefined && options.groupProxy));
  return {
    groupProxy: after.groupProxy,
    groupProbability: after.groupProbability,
    ...cleared(after, after.groupProbability === undefined ? ["calibrated", "residual"] : []),
    group: [first, ...rest.filter((name) => name !== first && name !== after.groupProxy)].filter(Boolean),
  };
}
