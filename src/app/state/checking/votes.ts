// What a row's answers come to. They are votes, counted as the audit counts them.
import { choiceOf, winnerOf } from "../../../counts/checked/votes.js";
import { type Answers, type Checks, isAllBlank, type PlannedRow } from "../checks.js";

/** Everyone's answers for the row, the user's first. */
export const answersFor = ({ user = "" }: Checks, { answers, others = [] }: PlannedRow): Answers[] =>
  [{ by: user, answers }, ...others].filter((each) => !isAllBlank(each));

const textsAt = (all: readonly Answers[], truth: number) =>
  all.flatMap(({ answers }) => answers[truth] || []);

/** Null where there is no answer, or a tie. */
function majorityAt(all: readonly Answers[], truth: number): string | null {
  const votes = textsAt(all, truth).map((text) => ({ role: "label", truth: text, count: 1 }) as const);
  return winnerOf(votes, { role: "label" }) as string | null;
}

/** The answers that count. The user's final answer is one more vote or, where it would not win so, the only one. */
export function votesFor(checks: Checks, row: PlannedRow): Answers[] {
  const all = answersFor(checks, row);
  if (!row.isFinal) return all;
  const isOverruled = row.answers.map(
    (answer, truth) => answer !== "" && choiceOf(majorityAt(all, truth) ?? "") !== choiceOf(answer),
  );
  const others = row.others?.map(({ by, answers }) => ({
    by,
    answers: answers.map((answer, truth) => (isOverruled[truth] ? "" : answer)),
  }));
  return answersFor(checks, { ...row, others });
}

/** The answer that stands for each true column, or null. */
export function standingAnswers(checks: Checks, row: PlannedRow): (string | null)[] {
  const votes = votesFor(checks, row);
  return checks.truths.map((_, truth) => majorityAt(votes, truth));
}

export function isDisputed(checks: Checks, row: PlannedRow): boolean {
  const all = answersFor(checks, row);
  return checks.truths.some(
    (_, truth) => !(row.isFinal && row.answers[truth]) && new Set(textsAt(all, truth).map(choiceOf)).size > 1,
  );
}

export function lacksAnswer(checks: Checks, row: PlannedRow): boolean {
  const all = answersFor(checks, row);
  return checks.truths.some((_, truth) => textsAt(all, truth).length === 0);
}
