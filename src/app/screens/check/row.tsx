// One row to judge, without anything that could sway the checker.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { shown } from "../../../report/charts/look.js";
import { Typed } from "../../controls/fields.js";
import { type Checks, guessedRoles } from "../../state/checks.js";
import { useSession } from "../../state/session.js";
import { repliesFor, usualQuestion, YES_NO } from "./asking.js";

/** A row's id, and then the columns that the checker sees. */
export type Fields = readonly (readonly [name: string, text: string])[];

/** A text with its own line breaks, each line in its own direction. */
export const Written = ({ text }: { text: string }) => <span class="written">{text}</span>;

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
      class="other"
      onSubmit={(event) => {
        event.preventDefault();
        if (`${typed ?? ""}`.trim() !== "") onAnswer(`${typed}`.trim());
        setTyped(undefined);
      }}
    >
      <Typed label="Another answer" placeholder="Another answer" isQuiet value={typed} onChange={setTyped} />
      <button type="submit" class="button">
        Give it
      </button>
    </form>
  );
}

const takesText = (target: EventTarget | null) =>
  target instanceof HTMLTextAreaElement || (target instanceof HTMLInputElement && target.type === "text");

interface RowProps {
  checks: Checks;
  heading: string;
  /** How much of the work is done, from 0 to 1. */
  share: number;
  fields: Fields;
  /** The place of the true column that is asked for. */
  truth: number;
  /** A blank is a skip. */
  onAnswer: (answer: string) => void;
  onUndo: () => void;
  children?: ComponentChildren;
}

export function RowToCheck({ checks, heading, share, fields, truth, onAnswer, onUndo, children }: RowProps) {
  const session = useSession();
  const roles = guessedRoles(session.inUse);
  const role = roles[truth] ?? "label";
  const replies = repliesFor(role, session);
  // One question cannot ask for several true columns, so it then leads the guidance.
  const question = (roles.length === 1 && checks.question) || usualQuestion(role, session);
  const guidance = [roles.length > 1 && checks.question, checks.guidance?.trim()].filter(Boolean).join("\n");

  useLayoutEffect(() => scrollTo(0, 0), [heading]);
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent) {
      if (takesText(event.target) || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
      const key = event.key.toLowerCase();
      const answer = key === "s" ? "" : replies.find((reply) => reply.key === key)?.value;
      if (answer !== undefined) onAnswer(answer);
      else if (key === "u") onUndo();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  return (
    <div class="checking">
      <h1 aria-live="polite">{heading}</h1>
      <progress value={share} aria-label="Rows done" />
      {guidance && (
        <details class="more guidance" open>
          <summary>Guidance</summary>
          <Written text={guidance} />
        </details>
      )}
      {children}
      <dl class="record" aria-live="polite">
        {fields.map(([name, text], place) => (
          <div key={name} class={place === 0 && fields.length > 1 ? "aside" : undefined}>
            <dt>{shown(name)}</dt>
            <dd>
              <Written text={text || "(blank)"} />
            </dd>
          </div>
        ))}
      </dl>
      <fieldset class="question replies">
        <legend>
          <Written text={question} />
        </legend>
        <div class="actions">
          {replies.map(({ value, words, key }) => (
            <KeyButton key={value} look="button reply" shortcut={key} onClick={() => onAnswer(value)}>
              {words}
            </KeyButton>
          ))}
        </div>
        <div class="actions">
          <KeyButton look="link" shortcut="u" onClick={onUndo}>
            Undo
          </KeyButton>
          <KeyButton look="link" shortcut="s" onClick={() => onAnswer("")}>
            Skip
          </KeyButton>
          {replies !== YES_NO && <OtherAnswer onAnswer={onAnswer} />}
        </div>
      </fieldset>
    </div>
  );
}
