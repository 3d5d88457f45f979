// The small parts that every question is made of.
import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { parseNumber } from "../../reading/numbers.js";
import { shown } from "../../report/charts/look.js";
import { isAnswered } from "../jobs.js";
import { useSession } from "../state/session.js";

type Children = { children: ComponentChildren };

/** The current problem, if one of these options mends it. */
export function ProblemBeside({ keys }: { keys: readonly string[] }) {
  const { problem } = useSession();
  if (!problem || !keys.includes(problem.option ?? "")) return null;
  return (
    <p class="problem" role="alert" tabIndex={-1} data-beside>
      {shown(problem.message)}
    </p>
  );
}

/** Marks the controls of these options, so that a link to one can find it. */
export function ControlOf({ keys, children }: Children & { keys: readonly string[] }) {
  return <div data-options={keys.join(" ")}>{children}</div>;
}

/** One plain question. `keys` are the options that it sets. */
export function QuestionCard({
  ask,
  hint,
  keys = [],
  children,
}: Children & { ask: string; hint?: string; keys?: readonly string[] }) {
  const { suggested } = useSession();
  return (
    <fieldset class="question">
      <legend>
        {ask} {keys.some((key) => key in suggested) && <span class="tag">suggested</span>}
      </legend>
      {hint && <p class="hint">{hint}</p>}
      {children}
    </fieldset>
  );
}

/** Controls that most people never need. They open if one of `keys` is set, has a problem, or is linked to. */
export function More({
  summary,
  keys = [],
  startsOpen = false,
  children,
}: Children & { summary: string; keys?: readonly string[]; startsOpen?: boolean }) {
  const { options, problem, target, setAside } = useSession();
  const [isOpen, setIsOpen] = useState<boolean>();
  const isInUse = (key: string) =>
    isAnswered(options[key]) || key === target || setAside.some(([own]) => own === key);
  const open = (isOpen ?? (startsOpen || keys.some(isInUse))) || keys.includes(problem?.option ?? "");
  return (
    <details class="more" open={open} onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {open && children}
    </details>
  );
}

interface Labelled {
  label: string;
  hint?: string;
  /** The question above already says what the control is for. */
  isQuiet?: boolean;
}

function Field({
  label,
  hint,
  isQuiet,
  children,
}: Labelled & { children: (ids: { id: string; "aria-describedby"?: string }) => ComponentChildren }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id} class={isQuiet ? "unseen" : undefined}>
        {label}
      </label>
      {children({ id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && (
        <p class="hint" id={`${id}-hint`}>
          {hint}
        </p>
      )}
    </div>
  );
}

export type Listed = readonly [value: string, words: string];

interface SelectProps extends Labelled {
  value: string;
  choices: readonly Listed[];
  /** The words for choosing nothing, where that is allowed. */
  none?: string;
  onChange: (value: string) => void;
}

/** A value that is not among the choices, as a loaded spec may have, is shown as it is. */
export function Select({ value, choices, none, onChange, ...labelled }: SelectProps) {
  const isListed = value === "" || choices.some(([each]) => each === value);
  return (
    <Field {...labelled}>
      {(ids) => (
        <select {...ids} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
          {none !== undefined && <option value="">{none}</option>}
          {!isListed && <option value={value}>{shown(value)}</option>}
          {choices.map(([each, words]) => (
            <option key={each} value={each}>
              {shown(words)}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

interface SeveralProps {
  label: string;
  hint?: string;
  isQuiet?: boolean;
  none?: string;
  another?: string;
  most?: number;
  values: readonly string[];
  choices: readonly Listed[];
  onChange: (values: string[]) => void;
}

/** A list for each chosen value, and one more to add another. */
export function SelectSeveral({
  label,
  hint,
  isQuiet,
  none = "None",
  another = "Add another",
  most = Infinity,
  values,
  choices,
  onChange,
}: SeveralProps) {
  const slots = values.length < most ? [...values, ""] : values;
  return (
    <div class="together">
      {slots.map((value, place) => (
        <Select
          key={place}
          label={place > 0 ? `${label} ${place + 1}` : label}
          hint={place === 0 ? hint : undefined}
          isQuiet={isQuiet || place > 0}
          none={place > 0 && value === "" ? another : place > 0 ? "None" : none}
          value={value}
          choices={choices.filter(([each]) => each === value || !values.includes(each))}
          onChange={(chosen) => onChange(slots.with(place, chosen).filter(Boolean))}
        />
      ))}
    </div>
  );
}

/** How a value is typed. */
export interface Typing {
  readonly read: (text: string) => unknown;
  readonly write: (value: unknown) => string;
  readonly mode?: "decimal" | "lines";
}

const write = (value: unknown) => `${value ?? ""}`;

/** Text that is no number is kept, so that the job can say what is wrong with it. */
export const TYPINGS = {
  text: { read: (text) => text || undefined, write },
  number: {
    read: (text) =>
      text.trim() === "" ? undefined : (parseNumber(text, "point") ?? parseNumber(text, "comma") ?? text),
    write,
    mode: "decimal",
  },
  lines: {
    read: (text) => (text.trim() === "" ? undefined : text.split("\n").filter((line) => line.trim() !== "")),
    write: (value) =>
      [value ?? []]
        .flat()
        .flatMap((each) =>
          typeof each === "object" ? Object.entries(each).map((entry) => entry.join("=")) : each,
        )
        .join("\n"),
    mode: "lines",
  },
} as const satisfies Record<string, Typing>;

interface TypedProps extends Labelled {
  value: unknown;
  typing?: Typing;
  placeholder?: string;
  onChange: (value: unknown) => void;
}

/** What the user typed stays as they typed it, for as long as it means the value. */
export function Typed({ value, typing = TYPINGS.text, placeholder, onChange, ...labelled }: TypedProps) {
  const { read, write, mode } = typing;
  const [draft, setDraft] = useState("");
  const shared = {
    value: write(read(draft)) === write(value) ? draft : write(value),
    placeholder,
    onInput({ currentTarget }: { currentTarget: { value: string } }) {
      setDraft(currentTarget.value);
      onChange(read(currentTarget.value));
    },
  };
  return (
    <Field {...labelled}>
      {(ids) =>
        mode === "lines" ? (
          <textarea {...ids} {...shared} rows={2} />
        ) : (
          <input {...ids} {...shared} type="text" class={mode} autocomplete="off" />
        )
      }
    </Field>
  );
}

interface TickProps {
  label: string;
  hint?: string;
  checked: boolean;
  /** Makes it one of a set of radio buttons. */
  among?: string;
  onChange: (checked: boolean) => void;
}

export function Tick({ label, hint, checked, among, onChange }: TickProps) {
  return (
    <label class="tick">
      <input
        type={among ? "radio" : "checkbox"}
        name={among}
        checked={checked}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <span>
        {shown(label)} {hint && <small>{hint}</small>}
      </span>
    </label>
  );
}

export function FileButton({
  label,
  look = "button",
  takesMany = false,
  onFile,
}: {
  label: string;
  look?: string;
  takesMany?: boolean;
  onFile: (file: File) => void;
}) {
  return (
    <label class={look}>
      {label}
      <input
        type="file"
        class="unseen"
        multiple={takesMany}
        onChange={({ currentTarget }) => {
          for (const file of currentTarget.files ?? []) onFile(file);
          // Choosing the same file again, once it has been mended, must count as a change.
          currentTarget.value = "";
        }}
      />
    </label>
  );
}

export function Button({
  look = "button",
  onClick,
  children,
}: Children & { look?: string; onClick: () => void }) {
  return (
    <button type="button" class={look} onClick={onClick}>
      {children}
    </button>
  );
}
