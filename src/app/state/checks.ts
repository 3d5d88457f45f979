// The rows that the user checks in the page. Only their ids, draw records and answers are ever stored.
import type { CheckSheet } from "../../audit/plan/sheet.js";
import { fingerprint, RECORD_COLUMN } from "../../counts/checked/draw-record.js";
import { ROLE_NAMES, ROLES } from "../../counts/layout/roles.js";
import { type Condition, conditionText } from "../../spec/condition.js";
import { isAnswered, type SpecKeys, valuesOf } from "../jobs.js";
import type { PlannedRow } from "../worker/checks.js";
import type { GivenFile } from "../worker/files.js";
import { stemOf } from "./download.js";

export interface Checks {
  /** The column of ids, and the true columns that are being filled in. */
  readonly id: string;
  readonly truths: readonly string[];
  /** The columns that the checker sees. */
  readonly keep: readonly string[];
  readonly budget: number;
  readonly waves: readonly (readonly PlannedRow[])[];
}

export const CHECKS_PREFIX = "fairbound:checks:";

export const guessedRoles = (options: SpecKeys) =>
  ROLE_NAMES.filter(
    (role) => isAnswered(options[ROLES[role].guess]) || isAnswered(options[ROLES[role].grades]),
  );

/** Answers belong to one file's bytes, one sheet of it, and the guesses that they check. */
export function checksKey(digest: string, sheet: string | undefined, options: SpecKeys): string {
  const textsOf = (key: string) => valuesOf<Condition>(options[key]).map(conditionText);
  const subjects = guessedRoles(options).map((role) => [
    textsOf(role)[0],
    textsOf(ROLES[role].guess),
    textsOf(ROLES[role].grades),
  ]);
  return `${CHECKS_PREFIX}${digest}:${fingerprint(JSON.stringify([sheet, subjects]))}`;
}

export const isFinished = ({ truths }: Checks, { answers }: PlannedRow) => answers.length === truths.length;

/** The waves whose every row is answered or skipped. No other answer may touch a result. */
export const finishedWaves = (checks: Checks) =>
  checks.waves.filter((wave) => wave.every((row) => isFinished(checks, row)));

export function checksSheet({ id, truths }: Checks, rows: readonly PlannedRow[]): CheckSheet {
  return {
    header: [id, ...truths, RECORD_COLUMN],
    rows: rows.map((row) => [row.id, ...truths.map((_, place) => row.answers[place] || null), row.record]),
  };
}

export const checksFileName = (data: string) => `${stemOf(data)}-checked.csv`;

/** An unnamed true column is called "truth", and two cannot share that name. */
export function withTruthsNamed(options: SpecKeys): SpecKeys {
  const unnamed = guessedRoles(options).filter((role) => !isAnswered(options[role]));
  return unnamed.length > 1 ? { ...options, label: "true_outcome" } : options;
}

/** The options and files, with the finished waves as one more file of checked rows. */
export function withChecks(
  options: SpecKeys,
  others: readonly GivenFile[],
  checks: Checks | null,
  data: string,
) {
  const rows = checks ? finishedWaves(checks).flat() : [];
  if (!checks || !rows.some(({ answers }) => answers.some(Boolean))) return { options, others };
  const name = checksFileName(data);
  const validation = [...valuesOf<unknown>(options.validation).filter((each) => each !== name), name];
  return {
    options: { ...withTruthsNamed(options), validation, id: checks.id },
    others: [{ name, token: 0, content: checksSheet(checks, rows) }, ...others],
  };
}

/** Where the next answer goes. */
export function nextPlace(checks: Checks): { wave: number; row: number } | null {
  for (const [wave, rows] of checks.waves.entries()) {
    const row = rows.findIndex((each) => !isFinished(checks, each));
    if (row >= 0) return { wave, row };
  }
  return null;
}

function withAnswers(
  checks: Checks,
  wave: number,
  row: number,
  change: (answers: readonly string[]) => string[],
): Checks {
  const rows = checks.waves[wave]?.map((each, place) =>
    place === row ? { ...each, answers: change(each.answers) } : each,
  );
  return rows ? { ...checks, waves: checks.waves.with(wave, rows) } : checks;
}

export function withNextAnswer(checks: Checks, answer: string): Checks {
  const place = nextPlace(checks);
  return place ? withAnswers(checks, place.wave, place.row, (answers) => [...answers, answer]) : checks;
}

/** Takes back the last answer of the wave in hand. An earlier wave has steered the plan, and stays as it is. */
export function withoutLastAnswer(checks: Checks): Checks {
  const { wave, row } = nextPlace(checks) ?? { wave: checks.waves.length - 1, row: Infinity };
  const last =
    checks.waves[wave]?.findLastIndex(({ answers }, place) => place <= row && answers.length > 0) ?? -1;
  return withAnswers(checks, wave, last, (answers) => answers.slice(0, -1));
}

/** Imported answers fill in the rows that are already planned, and any other rows make a wave of their own. */
export function withImported(checks: Checks, rows: readonly PlannedRow[]): Checks {
  const imported = new Map(rows.map((row) => [row.id, row]));
  const known = new Set(checks.waves.flat().map(({ id }) => id));
  const fresh = [...imported.values()].filter(({ id }) => !known.has(id));
  const filled = (row: PlannedRow) =>
    imported.get(row.id)?.answers.length ? (imported.get(row.id) ?? row) : row;
  return {
    ...checks,
    waves: [...checks.waves.map((wave) => wave.map(filled)), ...(fresh.length > 0 ? [fresh] : [])],
  };
}
