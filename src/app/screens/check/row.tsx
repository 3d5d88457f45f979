// The planned rows one at a time, without anything that could sway the checker.
import { useLayoutEffect, useState } from "preact/hooks";
import { ROLES, type Role } from "../../../counts/layout/roles.js";
import { identityOf } from "../../../reading/values.js";
import { shown } from "../../../report/charts/look.js";
import { type Condition, conditionText } from "../../../spec/condition.js";
import { byCodePoint } from "../../../spec/names.js";
import { quote, thousands } from "../../../spec/phrases.js";
import { Typed } from "../../controls/fields.js";
import { Progress } from "../../controls/status.js";
import { valuesOf } from "../../jobs.js";
import { type Checks, guessedRoles, withNextAnswer, withoutLastAnswer } from "../../state/checks.js";
import { holdsYesNo, parsedOn, presentValues, profileFor } from "../../state/conditions.js";
import { type Session, useSession } from "../../state/session.js";
import { useRequest } from "../../state/worker-client.js";
import { stillBlind } from "./transfer.js";

const MOST_BUTTONS = 30;

interface Reply {
  readonly value: string;
  readonly words: string;
  readonly key: string | null;
}

const YES_NO: readonly Reply[] = [
  { value: "yes", words: "Yes", key: "y" },
  { value: "no", words: "No", key: "n" },
];

/** What a checker can say of one role: yes or no, or else the names that the guess and the truth use. */
function repliesFor(role: Role, { inUse, columns, otherColumns }: Session): readonly Reply[] {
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

function questionFor(
  role: Role,
  replies: readonly Reply[],
  { inUse, columns, otherColumns }: Session,
): string {
  const truth = profileFor(valuesOf<Condition>(inUse[role])[0], [...columns, ...otherColumns]);
  const [guess] = valuesOf<Condition>(inUse[ROLES[role].guess]);
  if (truth) return `What is the true value of ${quote(truth.name)}?`;
  if (!guess) return role === "group" ? "What is the true group?" : "Is the truth a yes or a no?";
  const isBare = profileFor(guess, columns)?.name === guess;
  return isBare || replies !== YES_NO
    ? `What should ${quote(conditionText(guess))} have said?`
    : `Should ${quote(conditionText(guess))} hold for this row?`;
}

function KeyButton({
  shortcut,
  look,
  onClick,
  children,
}: {
  shortcut: string | null;
  look: string;
  onClick: () => void;
  children: string;
}) {
  return (
    <button type="button" class={look} aria-keyshortcuts={shortcut?.toUpperCase()} onClick={onClick}>
      {shown(children)}
    </button>
  );
}

function OtherAnswer({ onAnswer }: { onAnswer: (answer: string) => void }) {
  const [typed, setTyped] = useState<unknown>();
  return (
    <form
      class="together other"
      onSubmit={(event) => {
        event.preventDefault();
        if (`${typed ?? ""}`.trim() !== "") onAnswer(`${typed}`.trim());
        setTyped(undefined);
      }}
    >
      <Typed label="Another answer" value={typed} onChange={setTyped} />
      <button type="submit" class="button">
        Give it
      </button>
    </form>
  );
}

export function RowToCheck({ checks, wave, row }: { checks: Checks; wave: number; row: number }) {
  const session = useSession();
  const { inputs, inUse } = session;
  const rows = checks.waves[wave] ?? [];
  const keep = stillBlind(session, checks.keep, checks.id);
  const reading = inputs && { data: inputs.data, options: inUse, headerHas: inputs.headerHas };
  const kept = useRequest(
    "shownRows",
    reading && { ...reading, id: checks.id, ids: rows.map(({ id }) => id), keep },
  );
  const { id = "", answers = [] } = rows[row] ?? {};
  const role = guessedRoles(inUse)[answers.length] ?? "label";
  const replies = repliesFor(role, session);

  const change = (to: (now: Checks) => Checks) => session.checks.update((now) => now && to(now));
  const give = (answer: string) => change((now) => withNextAnswer(now, answer));
  const undo = () => change(withoutLastAnswer);
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent) {
      const isTyping = event.target instanceof HTMLInputElement && event.target.type === "text";
      // A key that is held down would answer rows that nobody has read.
      if (!kept.value || isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
      const key = event.key.toLowerCase();
      const answer = key === "s" ? "" : replies.find((reply) => reply.key === key)?.value;
      if (answer !== undefined) give(answer);
      else if (key === "u") undo();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  const place = `Row ${thousands(row + 1)} of ${thousands(rows.length)}`;
  return (
    <>
      <h1 aria-live="polite">{place}</h1>
      <progress value={row} max={rows.length} aria-label={`Wave ${wave + 1}`} />
      <Progress request={kept} words="Finding the rows" />
      {kept.value && (
        <>
          <dl class="record" aria-live="polite">
            {[checks.id, ...keep].map((name, column) => (
              <div key={name}>
                <dt>{shown(name)}</dt>
                <dd>{shown([id, ...(kept.value?.[row] ?? [])][column] || "(blank)")}</dd>
              </div>
            ))}
          </dl>
          <fieldset class="question">
            <legend>{shown(questionFor(role, replies, session))}</legend>
            <div class="actions">
              {replies.map(({ value, words, key }) => (
                <KeyButton key={value} look="button reply" shortcut={key} onClick={() => give(value)}>
                  {words}
                </KeyButton>
              ))}
            </div>
            {replies !== YES_NO && <OtherAnswer onAnswer={give} />}
            <div class="actions">
              <KeyButton look="link" shortcut="u" onClick={undo}>
                Undo
              </KeyButton>
              <KeyButton look="link" shortcut="s" onClick={() => give("")}>
                Skip
              </KeyButton>
            </div>
            <p class="hint">Skip as few as you can: leaving out the hard rows would bias the correction.</p>
          </fieldset>
        </>
      )}
    </>
  );
}
