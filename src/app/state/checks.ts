// The rows that are checked in the page. Their ids, draw records and answers are stored, and never what they hold.
// Browsers hold what earlier releases stored, so a field that is added must be optional.
import { ROLE_NAMES, ROLES, type Role } from "../../counts/layout/roles.js";
import { isAnswered, type SpecKeys } from "../jobs.js";

/** One person's answers for a row: one for each true column. A blank is a skip, and an empty list is still awaited. */
export interface Answers {
  readonly by: string;
  readonly answers: readonly string[];
}

export interface PlannedRow {
  readonly id: string;
  /** How it was drawn, as the sheet's last column holds it. It is blank for a row that no plan drew. */
  readonly record: string;
  /** Those given in the page, as far as the user has got. */
  readonly answers: readonly string[];
  /** Those of other people. */
  readonly others?: readonly Answers[];
  /** The user is to check it as well as they. */
  readonly isShared?: boolean;
  /** The user answered with the other answers in view, so theirs stands. */
  readonly isFinal?: boolean;
}

export type WaveRows = readonly PlannedRow[];

export interface Team {
  readonly names: readonly string[];
  /** The number of rows that everyone checks, as it was typed. */
  readonly shared: unknown;
  readonly includesUser: boolean;
}

/** What answers are about: a sheet of the file, and for each guessed role the conditions as the user wrote them. */
export interface CheckedSubject {
  readonly sheet: string | undefined;
  readonly roles: readonly {
    readonly role: Role;
    readonly truth: string | undefined;
    readonly guess: readonly string[];
    readonly grades: readonly string[];
  }[];
}

export interface Checks {
  /** The column of ids, and the true columns that are being filled in. */
  readonly id: string;
  readonly truths: readonly string[];
  /** The columns that the checker sees. */
  readonly keep: readonly string[];
  /** As it was typed. */
  readonly budget: unknown;
  readonly waves: readonly WaveRows[];
  readonly untilSure?: boolean;
  readonly question?: string;
  readonly guidance?: string;
  readonly team?: Team;
  /** The user's name, where they check a share that someone sent them. */
  readonly user?: string;
  readonly subject?: CheckedSubject;
}

/** A row's place among the waves. */
export interface RowPlace {
  readonly wave: number;
  readonly row: number;
}

export const CHECKS_PREFIX = "fairbound:checks:";

export const guessedRoles = (options: SpecKeys) =>
  ROLE_NAMES.filter(
    (role) => isAnswered(options[ROLES[role].guess]) || isAnswered(options[ROLES[role].grades]),
  );

/** An unnamed true column is called "truth", and two cannot share that name. */
export function withTruthsNamed(options: SpecKeys): SpecKeys {
  const unnamed = guessedRoles(options).filter((role) => !isAnswered(options[role]));
  return unnamed.length > 1 ? { ...options, label: "true_outcome" } : options;
}

export const isAllBlank = ({ answers }: Pick<Answers, "answers">) => !answers.some(Boolean);
export const isAwaited = ({ answers }: Answers) => answers.length === 0;
export const hasAnyAnswer = (row: PlannedRow) => ![row, ...(row.others ?? [])].every(isAllBlank);
export const answeredRows = ({ waves }: Checks) => waves.flat().filter(hasAnyAnswer).length;

export const isForUser = ({ answers, others = [], isShared }: PlannedRow) =>
  others.length === 0 || isShared === true || answers.length > 0;

export const awaitsUser = ({ truths }: Checks, row: PlannedRow) =>
  isForUser(row) && row.answers.length < truths.length;

export const isOpenRow = (checks: Checks, row: PlannedRow) =>
  awaitsUser(checks, row) || (row.others ?? []).some(isAwaited);

const isOpenWave = (checks: Checks, wave: WaveRows) => wave.some((row) => isOpenRow(checks, row));

/** The waves whose every row is answered or skipped. No other answer may touch a result. */
export const finishedWaves = (checks: Checks) => checks.waves.filter((wave) => !isOpenWave(checks, wave));

/** The place of the wave in hand, or -1 if all are finished. */
export const openWave = (checks: Checks) => checks.waves.findIndex((wave) => isOpenWave(checks, wave));

export function withRow(checks: Checks, place: RowPlace, change: (row: PlannedRow) => PlannedRow): Checks {
  return withWave(checks, place.wave, (row, index) => (index === place.row ? change(row) : row));
}

function withWave(
  checks: Checks,
  wave: number,
  change: (row: PlannedRow, index: number) => PlannedRow,
): Checks {
  return { ...checks, waves: checks.waves.map((rows, index) => (index === wave ? rows.map(change) : rows)) };
}

/** Takes back the user's last answer in the wave, up to this row. */
export function withoutLastAnswer(checks: Checks, { wave, row }: RowPlace): Checks {
  const last =
    checks.waves[wave]?.findLastIndex(
      ({ answers, isFinal }, index) => index <= row && answers.length > 0 && !isFinal,
    ) ?? -1;
  return withRow(checks, { wave, row: last }, (now) => ({ ...now, answers: now.answers.slice(0, -1) }));
}

/** Whatever is still open in the wave becomes a blank, which a later answer can fill. */
export function withWaveEnded(checks: Checks, wave: number): Checks {
  const padded = (answers: readonly string[]) => checks.truths.map((_, place) => answers[place] ?? "");
  return withWave(checks, wave, (row) => ({
    ...row,
    answers: isForUser(row) ? padded(row.answers) : [],
    others: row.others?.map(({ by, answers }) => ({ by, answers: padded(answers) })),
  }));
}

/** The rows that a split would deal out. */
export const isUndealt = ({ answers, others = [] }: PlannedRow) =>
  answers.length === 0 && others.length === 0;

/** The first `shared` rows go to everyone, and the rest to each in turn. A wave is shuffled, so each share is a random one. */
export function withSplit(checks: Checks, wave: number, { names, shared, includesUser }: Team): Checks {
  const people = names.length + Number(includesUser);
  let dealt = 0;
  return withWave(checks, wave, (row) => {
    if (!isUndealt(row)) return row;
    const turn = dealt++ - Number(shared);
    const own = turn < 0 ? names : names.filter((_, place) => place === turn % people);
    return { ...row, others: own.map((by) => ({ by, answers: [] })), isShared: turn < 0 && includesUser };
  });
}

/** The rows whose answers have not come back are the user's again. */
export const withoutSplit = (checks: Checks, wave: number) =>
  withWave(checks, wave, (row) => ({ ...row, others: row.others?.filter((each) => !isAwaited(each)) }));
