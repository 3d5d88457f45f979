// A control for any option, made from its entry in the job's table.

import { JOBS } from "../../jobs/table.js";
import { shown } from "../../report/charts/look.js";
import { upperFirst } from "../../report/wording.js";
import type { Option } from "../../spec/option.js";
import { isAnswered, valuesOf } from "../jobs.js";
import { type Session, useSession } from "../state/session.js";
import { ConditionOption, columnChoices } from "./condition.js";
import {
  Button,
  ControlOf,
  FileButton,
  type Listed,
  More,
  ProblemBeside,
  Select,
  SelectSeveral,
  Tick,
  TYPINGS,
  Typed,
} from "./fields.js";
import { hintOf, inPageWords, labelOf } from "./labels.js";

/** An option that the job refuses has a control only while it is set, so that it can be cleared. */
export function offeredOption({ job, options }: Session, key: string): Option | undefined {
  const { options: table, refuses } = JOBS[job];
  return table[key] ?? (isAnswered(options[key]) ? refuses[key] : undefined);
}

const choiceWords = (choice: string) =>
  upperFirst(choice.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`).replaceAll("-", " "));

function TableOption({ option, many }: { option: string; many?: boolean }) {
  const { options, others, addOther, set } = useSession();
  const tables = valuesOf<unknown>(options[option]);
  const setTables = (all: unknown[]) => set({ [option]: many ? all : all.at(-1) });
  function add(file: File) {
    addOther(file);
    setTables([...tables.filter((table) => table !== file.name), file.name]);
  }
  const wordsFor = (table: unknown) =>
    typeof table !== "string"
      ? "Rows in the spec"
      : others.some(({ name }) => name === table)
        ? table
        : `${table} (not open)`;
  return (
    <div class="field">
      <FileButton label={`${labelOf(option)}…`} onFile={add} />
      {tables.map((table, place) => (
        <p key={place}>
          {shown(wordsFor(table))}{" "}
          <Button look="link" onClick={() => setTables(tables.toSpliced(place, 1))}>
            Remove
          </Button>
        </p>
      ))}
    </div>
  );
}

function PlainOption({ name, option, isQuiet }: { name: string; option: Option; isQuiet?: boolean }) {
  const { options, columns, set } = useSession();
  const { type, many, takes, help } = option;
  const value = options[name];
  const shared = {
    label: labelOf(name),
    hint: hintOf(name) ?? inPageWords(help),
    isQuiet,
    onChange: (chosen: unknown) => set({ [name]: chosen === "" ? undefined : chosen }),
  };
  if (type === "flag") return <Tick {...shared} checked={value === true} />;
  if (type === "table") return <TableOption option={name} many={many} />;
  const choices =
    takes === "COL"
      ? columnChoices(columns)
      : option.choices?.map((each): Listed => [each, choiceWords(each)]);
  if (choices && many) return <SelectSeveral {...shared} values={valuesOf(value)} choices={choices} />;
  if (choices)
    return (
      <Select
        {...shared}
        value={`${value ?? ""}`}
        choices={choices}
        none={takes === "COL" ? "None" : "Automatic"}
      />
    );
  const typing = !many
    ? TYPINGS[type === "number" ? "number" : "text"]
    : type === "number"
      ? NUMBER_LINES
      : TYPINGS.lines;
  return <Typed {...shared} value={value} typing={typing} placeholder={option.default?.toString()} />;
}

const NUMBER_LINES = {
  ...TYPINGS.lines,
  read: (text: string) => TYPINGS.lines.read(text)?.map(TYPINGS.number.read),
};

/** The controls for those of `keys` that the job has. */
export function OptionControls({ keys, isQuiet }: { keys: readonly string[]; isQuiet?: boolean }) {
  const session = useSession();
  return (
    <>
      {keys.map((key) => {
        const option = offeredOption(session, key);
        if (!option) return null;
        if (option.type === "condition") return <ConditionOption key={key} option={key} none="None" />;
        return (
          <ControlOf key={key} keys={[key]}>
            <PlainOption name={key} option={option} isQuiet={isQuiet} />
            <ProblemBeside keys={[key]} />
          </ControlOf>
        );
      })}
    </>
  );
}

/** Some options behind a summary, or nothing if the job has none of them. */
export function MoreOptions({ summary, keys }: { summary: string; keys: readonly string[] }) {
  const session = useSession();
  const offered = keys.filter((key) => offeredOption(session, key));
  if (offered.length === 0) return null;
  return (
    <More summary={summary} keys={offered}>
      <OptionControls keys={offered} />
    </More>
  );
}
