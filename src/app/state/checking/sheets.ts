// The page's rows as sheets of checked rows, in the form that `fairbound plan` writes and `--validation` reads.
import type { CheckSheet } from "../../../audit/plan/sheet.js";
import { RECORD_COLUMN } from "../../../counts/checked/draw-record.js";
import { valuesOf } from "../../jobs.js";
import type { InputsRequest } from "../../worker/files.js";
import {
  type Answers,
  type Checks,
  finishedWaves,
  hasAnyAnswer,
  type PlannedRow,
  type WaveRows,
  withTruthsNamed,
} from "../checks.js";
import { stemOf } from "../download.js";
import { votesFor } from "./votes.js";

export const CHECKER_COLUMN = "fairbound_checker";

function sheetOfLines(
  { id, truths }: Checks,
  lines: readonly (readonly [PlannedRow, Answers])[],
): CheckSheet {
  const hasNames = lines.some(([, { by }]) => by !== "");
  return {
    header: [id, ...truths, ...(hasNames ? [CHECKER_COLUMN] : []), RECORD_COLUMN],
    rows: lines.map(([row, { by, answers }]) => [
      row.id,
      ...truths.map((_, place) => answers[place] || null),
      ...(hasNames ? [by] : []),
      row.record,
    ]),
  };
}

/** A line for each vote, and a blank one for a row that has none. */
export function answersSheet(checks: Checks, waves: readonly WaveRows[]): CheckSheet {
  const blank = { by: checks.user ?? "", answers: [] };
  return sheetOfLines(
    checks,
    waves
      .flat()
      .flatMap((row) =>
        (hasAnyAnswer(row) ? votesFor(checks, row) : [blank]).map((vote) => [row, vote] as const),
      ),
  );
}

export const rowsDealtTo = (wave: WaveRows, name: string) =>
  wave.filter(({ others }) => others?.some(({ by }) => by === name));

/** One person's rows, with nobody's answers. */
export const shareSheet = (checks: Checks, wave: WaveRows, by: string) =>
  sheetOfLines(
    checks,
    rowsDealtTo(wave, by).map((row) => [row, { by, answers: [] }]),
  );

/** The name of the page's own file of answers. It is none of `taken`, which its download would overwrite. */
export function checksFileName(data: string, taken: readonly unknown[] = []): string {
  for (let number = 1; ; number++) {
    const name = `${stemOf(data)}-checked${number > 1 ? `-${number}` : ""}.csv`;
    if (!taken.includes(name)) return name;
  }
}

/** No file that the user chose has it. */
const OWN_TOKEN = 0;

/** The page's own file among a job's inputs, if any of its answers count. */
export const sheetInUse = ({ others }: InputsRequest) => others.find(({ token }) => token === OWN_TOKEN);

/** The options and files, with the finished waves as one more file of checked rows. */
export function withChecks({ data, options, others }: InputsRequest, checks: Checks | null) {
  const waves = checks ? finishedWaves(checks) : [];
  if (!checks || !waves.flat().some(hasAnyAnswer)) return { options, others };
  const earlier = valuesOf<unknown>(options.validation);
  const name = checksFileName(data.name, earlier);
  return {
    options: { ...withTruthsNamed(options), validation: [...earlier, name], id: checks.id },
    others: [{ name, token: OWN_TOKEN, content: answersSheet(checks, waves) }, ...others],
  };
}
