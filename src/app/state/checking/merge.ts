// Adds a file's rows and answers to the page's. The outcome is the same in whatever order the files come.
import { groupBy } from "../../../collections/group-by.js";
import { parseRecord } from "../../../counts/checked/draw-record.js";
import { choiceOf } from "../../../counts/checked/votes.js";
import { plainId } from "../../../reading/values.js";
import type { ImportedFile, ImportedRow } from "../../worker/import-checks.js";
import { type Answers, type Checks, isAllBlank, type PlannedRow, type WaveRows } from "../checks.js";
import { answersFor } from "./votes.js";

type Drawn = Pick<PlannedRow, "id" | "record">;

/** Tells apart the sheets of a plan. Those of earlier releases are alike, as are rows that no plan drew. */
const sheetKey = ({ record }: Drawn) => (record ? (parseRecord(record)?.wave?.sheet ?? "older") : "none");

/** Finds the one of `rows` that is the same row. Two plans may both have drawn an id, and each then keeps its own row. */
function finderAmong<Row extends Drawn>(rows: readonly Row[]): (row: Drawn) => Row | undefined {
  const byId = groupBy(rows, ({ id }) => plainId(id));
  return (row) =>
    byId
      .get(plainId(row.id))
      ?.find((each) => !each.record || !row.record || sheetKey(each) === sheetKey(row));
}

/** A new row joins the wave that it was drawn in. */
function wavesWith(waves: readonly WaveRows[], rows: readonly ImportedRow[]): WaveRows[] {
  const known = finderAmong(waves.flat());
  const fresh = groupBy(
    rows.flatMap(({ id, record }) => (known({ id, record }) ? [] : { id, record, answers: [] })),
    sheetKey,
  );
  const grown = waves.map((wave) => {
    const key = wave[0] ? sheetKey(wave[0]) : "none";
    if (key === "older" || key === "none") return wave;
    const added = fresh.get(key) ?? [];
    fresh.delete(key);
    return [...wave, ...added];
  });
  const orderOf = ([first]: WaveRows) => parseRecord(first?.record ?? "");
  return [...grown, ...fresh.values()].sort(
    (one, other) =>
      (orderOf(one)?.before ?? 0) - (orderOf(other)?.before ?? 0) ||
      (orderOf(one)?.wave?.number ?? 0) - (orderOf(other)?.wave?.number ?? 0),
  );
}

/** Each answer as a text that is the same however the answer is spelled. */
const castIn = (id: string, all: readonly Pick<Answers, "answers">[]) =>
  all.flatMap(({ answers }) =>
    answers.flatMap((answer, truth) =>
      answer ? JSON.stringify([plainId(id), truth, choiceOf(answer)]) : [],
    ),
  );

const linesBy = (all: readonly Answers[] | undefined, name: string) =>
  all?.filter(({ by }) => by === name) ?? [];

function isWithin(some: readonly string[], all: readonly string[]): boolean {
  const known = new Set(all);
  return some.every((each) => known.has(each));
}

/** As in the audit, answers that only repeat another's are an earlier or a later save of them, and no second vote. */
const isOtherSave = (one: readonly string[], other: readonly string[]) =>
  one.length > 0 && other.length > 0 && (isWithin(one, other) || isWithin(other, one));

/** The file's rows, less the user's own answers, and with a name on every line. `held` are the waves that it bears on. */
function namedRows({ user = "" }: Checks, held: WaveRows, { name, rows }: ImportedFile): ImportedRow[] {
  const castInFile = (some: readonly ImportedRow[], by: string) =>
    some.flatMap(({ id, lines }) => castIn(id, linesBy(lines, by)));
  const own = held.flatMap((row) => castIn(row.id, [row]));
  const isUsers = isOtherSave(own, castInFile(rows, user));
  const known = new Set(own);
  const isEcho = (id: string, line: Answers) =>
    isUsers && line.by === user && !isAllBlank(line) && castIn(id, [line]).every((each) => known.has(each));
  const rest = rows.map((row) => ({ ...row, lines: row.lines.filter((line) => !isEcho(row.id, line)) }));

  const unnamed = castInFile(rest, "");
  const names = new Set(
    held.flatMap(({ others = [] }) => others.filter((each) => !isAllBlank(each)).map(({ by }) => by)),
  );
  let author = [...names].find((by) =>
    isOtherSave(
      unnamed,
      held.flatMap(({ id, others }) => castIn(id, linesBy(others, by))),
    ),
  );
  for (let copy = 1; author === undefined; copy++) {
    const tried = copy > 1 ? `${name} (${copy})` : name;
    if (!names.has(tried)) author = tried;
  }
  return rest.map((row) => ({
    ...row,
    lines: row.lines.map((line) => ({ ...line, by: line.by || author })),
  }));
}

/**
 * `added` counts the answers that are new, and `replaced` those that the same person had given otherwise. A blank
 * erases nothing. In a wave that the file adds answers to it is a skip, and in any other it is a row still to check.
 */
export function merged(checks: Checks, file: ImportedFile) {
  const waves = wavesWith(checks.waves, file.rows);
  const listed = finderAmong(file.rows);
  const inFile = finderAmong(namedRows(checks, waves.filter((wave) => wave.some(listed)).flat(), file));
  let [added, replaced] = [0, 0];

  function withLines(row: PlannedRow): PlannedRow {
    const { record = "", lines = [] } = inFile(row) ?? {};
    let others = row.others ?? [];
    for (const [by, given] of groupBy(lines, (line) => line.by)) {
      const earlier = linesBy(others, by);
      const [before, after] = [castIn(row.id, earlier), castIn(row.id, given)];
      if (before.length > 0 && isWithin(after, before)) continue;
      const answered = given.filter((line) => !isAllBlank(line));
      if (isWithin(before, after)) added += answered.length;
      else replaced++;
      others = [...others.filter((each) => each.by !== by), ...(answered.length > 0 ? answered : [given[0]])];
    }
    return { ...row, record: row.record || record, others };
  }
  const filled = waves.map((wave) => {
    const before = added + replaced;
    const rows = wave.map(withLines);
    return added + replaced > before ? rows : wave;
  });
  return { checks: { ...checks, waves: filled }, added, replaced };
}

/** What the page starts from, where a file comes before any wave. A blank share makes the user its checker. */
export function startedBy(draft: Checks, { id, truths, question, shown, rows }: ImportedFile): Checks {
  const [asked, ...guidance] = question.split(/\r?\n/);
  const lines = rows.flatMap((row) => row.lines);
  const { budget = rows.length, untilSure = false } = parseRecord(rows.at(-1)?.record ?? "")?.wave ?? {};
  return {
    ...draft,
    id,
    truths,
    budget,
    untilSure,
    // A sheet with a question was made for checkers. Any other file may hold columns that would sway them.
    keep: [...new Set([...draft.keep, ...(question ? shown : [])])],
    question: draft.question || asked,
    guidance: draft.guidance || guidance.join("\n"),
    user: lines.every((line) => isAllBlank(line) && line.by === lines[0]?.by) ? lines[0]?.by : undefined,
  };
}

/** Adds a file that the page itself saved. What the page still holds stays, and any other answer is one more vote. */
export function withEarlierSave(checks: Checks, file: ImportedFile): Checks {
  const held = finderAmong(checks.waves.flat());
  const rows = file.rows.map((row) => {
    const own = held(row);
    const known = own ? castIn(row.id, answersFor(checks, own)) : [];
    if (known.length === 0) return row;
    const differing = row.lines.filter((line) => !isWithin(castIn(row.id, [line]), known));
    return { ...row, lines: differing.map(({ answers }) => ({ by: "", answers })) };
  });
  return merged(checks, { ...file, rows }).checks;
}
