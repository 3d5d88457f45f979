// The answers so far. Any one can be changed, a blank filled in, and a disagreement settled.
import { useState } from "preact/hooks";
import { shown } from "../../../report/charts/look.js";
import { counted, thousands } from "../../../spec/phrases.js";
import { Button, More } from "../../controls/fields.js";
import { answersFor, isDisputed, lacksAnswer, standingAnswers } from "../../state/checking/votes.js";
import {
  awaitsUser,
  type Checks,
  hasAnyAnswer,
  isOpenRow,
  type PlannedRow,
  type RowPlace,
  withRow,
} from "../../state/checks.js";
import { useSession } from "../../state/session.js";
import { changeChecks } from "./asking.js";
import { type Fields, RowToCheck } from "./row.js";

const PAGE_ROWS = 500;
const SNIPPET_LENGTH = 200;

export interface ListProps {
  checks: Checks;
  fieldsOf: (row: PlannedRow) => Fields;
  onReview: (places: readonly RowPlace[]) => void;
}

/** The rows that somebody has come to. One that the user has yet to check is left out, so that they check it blind. */
function listed(checks: Checks) {
  return checks.waves.flatMap((rows, wave) =>
    rows.flatMap((row, index) =>
      awaitsUser(checks, row) || (isOpenRow(checks, row) && !hasAnyAnswer(row) && row.answers.length === 0)
        ? []
        : { row, place: { wave, row: index } },
    ),
  );
}

const whoSaidWhat = (checks: Checks, row: PlannedRow) =>
  answersFor(checks, row)
    .map(({ by, answers }) => `${shown(by || "You")}: ${shown(answers.filter(Boolean).join(", "))}`)
    .join(" · ");

function outcomeOf(checks: Checks, row: PlannedRow): string {
  const unknown = isDisputed(checks, row) ? "Tied" : "Blank";
  return standingAnswers(checks, row)
    .map((answer) => (answer === null ? unknown : shown(answer)))
    .join(", ");
}

/** Says what keeps the answers from being whole, and leads to those rows. */
export function LooseEnds({ checks, onReview }: ListProps) {
  const rows = listed(checks);
  const placesOf = (test: typeof isDisputed) =>
    rows.flatMap(({ row, place }) => (test(checks, row) ? place : []));
  const [disputed, blank] = [placesOf(isDisputed), placesOf(lacksAnswer)];
  return (
    <>
      {disputed.length > 0 && (
        <div class="caution">
          <p>
            Checkers disagree on {counted(disputed.length, "row")}. Until you settle one, its majority stands,
            and a tie is a blank.
          </p>
          <Button onClick={() => onReview(disputed)}>Settle the disagreements</Button>
        </div>
      )}
      {blank.length > 0 && (
        <div class="caution">
          <p>
            {counted(blank.length, "row is", "rows are")} blank. A pass must hold whatever the truth is there,
            so each blank makes the answer less sure.
          </p>
          <Button onClick={() => onReview(blank)}>Take up the blank rows</Button>
        </div>
      )}
    </>
  );
}

function Entries({ checks, fieldsOf, onReview }: ListProps) {
  const [most, setMost] = useState(PAGE_ROWS);
  const rows = listed(checks).reverse();
  return (
    <>
      <ol class="answers">
        {rows.slice(0, most).map(({ row, place }) => (
          <li key={`${place.wave} ${place.row}`}>
            <div class="entry">
              <small>
                Wave {place.wave + 1}, {shown(`${checks.id} ${row.id}`)}
              </small>
              <span class="written snippet">
                {fieldsOf(row)
                  .slice(1)
                  .map(([, text]) => text)
                  .join(" · ")
                  .slice(0, SNIPPET_LENGTH)}
              </span>
              {(row.others?.length ?? 0) > 0 && <small>{whoSaidWhat(checks, row)}</small>}
            </div>
            <b>{outcomeOf(checks, row)}</b>
            <Button look="link" onClick={() => onReview([place])}>
              Change<span class="unseen"> {row.id}</span>
            </Button>
          </li>
        ))}
      </ol>
      {rows.length > most && <Button onClick={() => setMost(most + PAGE_ROWS)}>Show earlier answers</Button>}
    </>
  );
}

export function AnswerList(props: ListProps) {
  if (listed(props.checks).length === 0) return null;
  return (
    <More summary="List the answers">
      <Entries {...props} />
    </More>
  );
}

/** Some rows again, with their answers in view. Nothing changes until a row is answered, so its wave still counts. */
export function Review({ checks, fieldsOf, onReview, places }: ListProps & { places: readonly RowPlace[] }) {
  const session = useSession();
  const [passed, setPassed] = useState<readonly PlannedRow[]>([]);
  const [given, setGiven] = useState<readonly string[]>([]);
  const place = places[passed.length];
  const row = place && checks.waves[place.wave]?.[place.row];
  const leave = (
    <Button look="link" onClick={() => onReview([])}>
      Leave the rest as it is
    </Button>
  );
  if (!place || !row) return leave;

  const onAnswer = (answer: string) => {
    const all = [...given, answer];
    if (all.length < checks.truths.length) return setGiven(all);
    const answers = all.map((each, truth) => each || (row.answers[truth] ?? ""));
    if (all.some(Boolean))
      changeChecks(session, (now) => withRow(now, place, (own) => ({ ...own, answers, isFinal: true })));
    setGiven([]);
    if (passed.length + 1 < places.length) setPassed([...passed, row]);
    else onReview([]);
  };
  function onUndo() {
    const [last, lastPlace] = [passed.at(-1), places[passed.length - 1]];
    if (given.length > 0 || !last || !lastPlace) return setGiven([]);
    const { answers, isFinal } = last;
    changeChecks(session, (now) => withRow(now, lastPlace, (own) => ({ ...own, answers, isFinal })));
    setPassed(passed.slice(0, -1));
  }
  return (
    <>
      <RowToCheck
        checks={checks}
        heading={`Another look: ${thousands(passed.length + 1)} of ${thousands(places.length)}`}
        share={passed.length / places.length}
        fields={fieldsOf(row)}
        truth={given.length}
        onAnswer={onAnswer}
        onUndo={onUndo}
      >
        {hasAnyAnswer(row) && <p>{whoSaidWhat(checks, row)}. The answer that you give now will stand.</p>}
      </RowToCheck>
      {leave}
    </>
  );
}
