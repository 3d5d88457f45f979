// Splitting a wave among people, and seeing whose sheets are back.
import { useState } from "preact/hooks";
import { shown } from "../../../report/charts/look.js";
import { counted, thousands } from "../../../spec/phrases.js";
import { Button, QuestionCard, Tick, TYPINGS, Typed } from "../../controls/fields.js";
import { valuesOf } from "../../jobs.js";
import { rowsDealtTo, shareSheet } from "../../state/checking/sheets.js";
import { type Checks, isAwaited, isUndealt, type Team, withoutSplit, withSplit } from "../../state/checks.js";
import { stemOf } from "../../state/download.js";
import { useSession } from "../../state/session.js";
import { changeChecks } from "./asking.js";
import { useSheetDownload } from "./transfer.js";

const USUALLY_SHARED = 0.1;

function faultOf({ names, shared, includesUser }: Team, rows: number): string | null {
  const people = names.length + Number(includesUser);
  if (names.length === 0) return "Name at least one person.";
  if (new Set(names.map((name) => name.toLowerCase())).size < names.length)
    return "Give each person a name of their own.";
  if (typeof shared !== "number" || !Number.isInteger(shared) || shared < 0 || shared > rows)
    return `The rows that everyone checks must be a whole number from 0 to ${thousands(rows)}.`;
  return shared === 0 && people > rows ? "There are more people than rows." : null;
}

export function SplitForm({ checks, wave, onDone }: { checks: Checks; wave: number; onDone: () => void }) {
  const session = useSession();
  const [hasTried, setHasTried] = useState(false);
  const rows = checks.waves[wave]?.filter(isUndealt).length ?? 0;
  const typed = checks.team ?? { names: [], shared: Math.ceil(rows * USUALLY_SHARED), includesUser: false };
  const team = { ...typed, names: typed.names.map((name) => name.trim()) };
  const set = (patch: Partial<Team>) =>
    changeChecks(session, (now) => ({ ...now, team: { ...typed, ...patch } }));
  const fault = faultOf(team, rows);
  function split() {
    if (fault) return setHasTried(true);
    changeChecks(session, (now) => withSplit(now, wave, team));
    onDone();
  }
  return (
    <>
      <h1>Split {counted(rows, "row")} among people</h1>
      <QuestionCard
        ask="Who will check them?"
        hint="Each person gets a sheet to fill in, with your question on every line."
      >
        <Typed
          label="Names, one a line"
          typing={TYPINGS.lines}
          value={typed.names}
          onChange={(names) => set({ names: valuesOf(names) })}
        />
        <Tick
          label="I check a share too, in this page"
          checked={team.includesUser}
          onChange={(includesUser) => set({ includesUser })}
        />
        <Typed
          label="Rows that everyone checks"
          hint="These show how often checkers agree."
          typing={TYPINGS.number}
          value={team.shared}
          onChange={(shared) => set({ shared })}
        />
        {hasTried && fault && (
          <p class="problem" role="alert">
            {fault}
          </p>
        )}
      </QuestionCard>
      <div class="actions onward">
        <Button look="button primary" onClick={split}>
          Make the sheets
        </Button>
        <Button look="link" onClick={onDone}>
          Check them myself
        </Button>
      </div>
    </>
  );
}

/** Shown while anyone's sheet is still out. */
export function Shares({ checks, wave }: { checks: Checks; wave: number }) {
  const session = useSession();
  const downloadSheet = useSheetDownload();
  const rows = checks.waves[wave] ?? [];
  const given = rows.flatMap(({ others = [] }) => others);
  if (!given.some(isAwaited)) return null;
  const stem = `${stemOf(session.data?.name ?? "")}-wave-${wave + 1}`;
  return (
    <QuestionCard
      ask="Send each person their sheet"
      hint="Import the sheets as they come back, in any order."
    >
      <ul class="answers">
        {[...new Set(given.map(({ by }) => by))].map((name) => {
          const size = rowsDealtTo(rows, name).length;
          const out = given.filter((each) => each.by === name && isAwaited(each)).length;
          return (
            <li key={name}>
              <div class="entry">
                <b>{shown(name)}</b>
                <small>
                  {counted(size, "row")}:{" "}
                  {out === 0 ? "back" : out === size ? "not back yet" : `${thousands(out)} not back`}
                </small>
              </div>
              {out > 0 && (
                <Button onClick={() => downloadSheet(`${stem}-${name}.csv`, shareSheet(checks, rows, name))}>
                  Download<span class="unseen"> for {name}</span>
                </Button>
              )}
            </li>
          );
        })}
      </ul>
      <Button look="link" onClick={() => changeChecks(session, (now) => withoutSplit(now, wave))}>
        Take back the rows that are out
      </Button>
    </QuestionCard>
  );
}
