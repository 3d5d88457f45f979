// What a checker is asked, may answer, and may see.
import { ROLE_NAMES, ROLES, type Role } from "../../../counts/layout/roles.js";
import { identityOf } from "../../../reading/values.js";
import { type Condition, conditionText } from "../../../spec/condition.js";
import { byCodePoint } from "../../../spec/names.js";
import { listOf, quote } from "../../../spec/phrases.js";
import { valuesOf } from "../../jobs.js";
import { type Checks, guessedRoles } from "../../state/checks.js";
import { holdsYesNo, parsedOn, presentValues, profileFor, yesValues } from "../../state/conditions.js";
import { looksGuessed } from "../../state/names.js";
import type { Session } from "../../state/session.js";
import { likelyId } from "../../state/suggestions.js";
import type { ColumnProfile } from "../../worker/describe.js";

const MOST_BUTTONS = 30;

export interface Reply {
  readonly value: string;
  readonly words: string;
  readonly key: string | null;
}

export const YES_NO: readonly Reply[] = [
  { value: "yes", words: "Yes", key: "y" },
  { value: "no", words: "No", key: "n" },
];

/** What a checker can say of one role: yes or no, or else the names that the guess and the truth use. */
export function repliesFor(role: Role, { inUse, columns, otherColumns }: Session): readonly Reply[] {
  const [truth] = valuesOf<Condition>(inUse[role]);
  const [guess] = valuesOf<Condition>(inUse[ROLES[role].guess]);
  const [trueColumn, guessColumn] = [
    profileFor(truth, [...columns, ...otherColumns]),
    profileFor(guess, columns),
  ];
  const kindOf = (condition: Condition | undefined, column: typeof trueColumn) =>
    condition && column && parsedOn(condition, column)?.kind;
  const trueKind = kindOf(truth, trueColumn);
  const holdsNames =
    role === "group" ||
    ((role === "given" || inUse.classes === true) && kindOf(guess, guessColumn) === "bare");
  if (!holdsNames && (!trueKind || trueKind === "bare")) return YES_NO;
  if (trueColumn?.kind === "numbers" && !holdsYesNo(trueColumn) && trueKind !== "values" && !holdsNames)
    return [];
  const sources = [trueColumn, holdsNames || trueKind === "values" ? guessColumn : undefined];
  const names = [
    ...sources.flatMap((column) =>
      column && (holdsNames || column === trueColumn || column.kind === trueColumn?.kind)
        ? presentValues(column, inUse)
        : [],
    ),
    ...(role === "group" ? valuesOf(inUse.groupProbability).map((entry) => entry.split("=")[0] ?? "") : []),
  ];
  return [...new Map(names.map((name) => [identityOf(name), name])).values()]
    .slice(0, MOST_BUTTONS)
    .sort(byCodePoint)
    .map((value, place) => ({ value, words: value, key: place < 9 ? `${place + 1}` : null }));
}

export function usualQuestion(role: Role, session: Session): string {
  const { inUse, columns, otherColumns } = session;
  const truth = profileFor(valuesOf<Condition>(inUse[role])[0], [...columns, ...otherColumns]);
  const [guess] = valuesOf<Condition>(inUse[ROLES[role].guess]);
  if (truth) return `What is the true value of ${quote(truth.name)}?`;
  if (!guess) return role === "group" ? "What is the true group?" : "Is the truth a yes or a no?";
  const column = profileFor(guess, columns);
  const parsed = column && parsedOn(guess, column);
  if (column?.name === guess || repliesFor(role, session) !== YES_NO)
    return `What should ${quote(conditionText(guess))} have said?`;
  return column && parsed?.kind === "values"
    ? `Should ${quote(column.name)} have said ${listOf(yesValues(parsed, column, inUse).map(quote), "or")}?`
    : `Should ${quote(conditionText(guess))} hold for this row?`;
}

/** What a sheet says on every line: the question, the guidance, and how to write an answer. */
export function sheetQuestion(session: Session, { question, guidance = "", truths }: Checks): string {
  const roles = guessedRoles(session.inUse);
  const forms = roles.flatMap((role, place) => {
    const replies = repliesFor(role, session);
    // The truth may be a name that the guess never gives, and a closed list would hide it.
    const words = [...replies.map(({ value }) => value), ...(replies === YES_NO ? [] : ["another answer"])];
    return replies.length > 0
      ? `In ${quote(truths[place] ?? "")}, write ${listOf(words, "or", words.length)}.`
      : [];
  });
  const asked = question || roles.map((role) => usualQuestion(role, session)).join(" ");
  return [asked, guidance.trim(), ...forms.filter((form) => !guidance.includes(form))]
    .filter(Boolean)
    .join("\n");
}

const TELLING_KEYS = [
  "prediction",
  "baseline",
  "score",
  "baselineScore",
  "outcome",
  "model",
  ...ROLE_NAMES.flatMap((role) => [role, ROLES[role].guess, ROLES[role].grades]),
];

/** The columns that a checker may see. Those that are part of the audit could sway the answers. */
export function blindColumns({ columns, inUse }: Session) {
  const probabilities = valuesOf(inUse.groupProbability).map((entry) => entry.slice(entry.indexOf("=") + 1));
  const conditions = [...TELLING_KEYS.flatMap((key) => valuesOf<Condition>(inUse[key])), ...probabilities];
  const telling = new Set(conditions.map((condition) => profileFor(condition, columns)));
  return columns.filter((column) => !telling.has(column));
}

/** Of the columns that the user asked to see, those that are still no part of the audit. */
export const stillBlind = (session: Session, { keep, id }: Checks) =>
  blindColumns(session).flatMap(({ name }) => (keep.includes(name) && name !== id ? name : []));

const MOST_KEPT_AT_FIRST = 3;
const FIRST_BUDGET = 500;

/** A column of a few names or codes may well be another guess, or the truth itself. */
const isWriting = (column: ColumnProfile) =>
  column.kind === "text" &&
  !looksGuessed(column) &&
  (column.otherRows > 0 || column.values.every(({ value }) => value === "" || value.includes(" ")));

/** The checks so far, or else a plan to start from, which follows any spec. */
export function checksOrDraft(session: Session): Checks {
  const { checks, options, job } = session;
  if (checks.value) return checks.value;
  const visible = blindColumns(session);
  const id = `${options.id ?? likelyId(visible) ?? ""}`;
  const writing = visible.flatMap((column) => (isWriting(column) && column.name !== id ? column.name : []));
  return {
    id,
    truths: [],
    keep: options.keep ? valuesOf(options.keep) : writing.slice(0, MOST_KEPT_AT_FIRST),
    budget: options.budget ?? FIRST_BUDGET,
    untilSure: job === "audit",
    waves: [],
  };
}

/** Every change is stored at once, so that nothing typed is lost. */
export const changeChecks = (session: Session, change: (checks: Checks) => Checks) =>
  session.checks.update((now) => change(now ?? checksOrDraft(session)));
