// The wave in hand: the user's next row, the sheets that are out, and ways to end it.
import { counted, thousands } from "../../../spec/phrases.js";
import { Button, More } from "../../controls/fields.js";
import {
  awaitsUser,
  hasAnyAnswer,
  isForUser,
  isOpenRow,
  isUndealt,
  withoutLastAnswer,
  withRow,
  withWaveEnded,
} from "../../state/checks.js";
import { useSession } from "../../state/session.js";
import { changeChecks } from "./asking.js";
import { Brief } from "./brief.js";
import { type ListProps, LooseEnds } from "./list.js";
import { RowToCheck } from "./row.js";
import { Shares } from "./team.js";

export function OpenWave({ wave, onSplit, ...list }: ListProps & { wave: number; onSplit: () => void }) {
  const { checks, fieldsOf } = list;
  const session = useSession();
  const rows = checks.waves[wave] ?? [];
  const own = rows.filter(isForUser);
  const place = { wave, row: rows.findIndex((row) => awaitsUser(checks, row)) };
  const row = rows[place.row];
  const done = own.filter((each) => !awaitsUser(checks, each)).length;
  const hasAnswers = rows.some(hasAnyAnswer);

  function end() {
    const blank = rows.filter((each) => isOpenRow(checks, each) && !hasAnyAnswer(each)).length;
    const question = `End the wave, and leave ${counted(blank, "more row")} blank? Each blank makes the answer less sure. You can fill them in later.`;
    if (blank === 0 || confirm(question)) changeChecks(session, (now) => withWaveEnded(now, wave));
  }
  const cancel = () => changeChecks(session, (now) => ({ ...now, waves: now.waves.toSpliced(wave, 1) }));

  return (
    <>
      {row ? (
        <RowToCheck
          checks={checks}
          heading={`Row ${thousands(done + 1)} of ${thousands(own.length)}`}
          share={done / own.length}
          fields={fieldsOf(row)}
          truth={row.answers.length}
          onAnswer={(answer) =>
            changeChecks(session, (now) =>
              withRow(now, place, (each) => ({ ...each, answers: [...row.answers, answer] })),
            )
          }
          onUndo={() => changeChecks(session, (now) => withoutLastAnswer(now, place))}
        />
      ) : (
        <h1>Wave {wave + 1} is with the team</h1>
      )}
      <Shares checks={checks} wave={wave} />
      <LooseEnds {...list} />
      <div class="actions">
        {rows.some(isUndealt) && <Button onClick={onSplit}>Split among people</Button>}
        <Button onClick={hasAnswers ? end : cancel}>
          {hasAnswers ? "End the wave early" : "Cancel this wave"}
        </Button>
      </div>
      <More summary="Change the question or the columns">
        <Brief checks={checks} />
      </More>
    </>
  );
}
