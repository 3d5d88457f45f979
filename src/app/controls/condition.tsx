// Choosing a column, and saying which of its values mean yes.
import { useState } from "preact/hooks";
import {
  COMPARISONS,
  type Condition,
  type ConditionObject,
  conditionText,
  type ParsedCondition,
} from "../../spec/condition.js";
import { valuesOf } from "../jobs.js";
import {
  conditionFor,
  isScale,
  likelyCondition,
  missingUnder,
  parsedOn,
  presentValues,
  profileFor,
  withMeaning,
  yesValues,
} from "../state/conditions.js";
import { useSession } from "../state/session.js";
import type { ColumnProfile } from "../worker/describe.js";
import { Button, type Listed, ProblemBeside, Select, TYPINGS, Typed } from "./fields.js";
import { labelOf } from "./labels.js";
import { Doubts, MISSING_MARK, ValueChips, ValueMarks } from "./values.js";

export const columnChoices = (columns: readonly ColumnProfile[]) =>
  [...new Set(columns.map(({ name }) => name))].map((name): Listed => [name, name]);

type Side = keyof typeof COMPARISONS;
const SIDES: readonly (readonly [Side, string])[] = [
  ["atLeast", "at least"],
  ["above", "above"],
  ["atMost", "at most"],
  ["below", "below"],
];

interface Meaning {
  /** The words for the values that meet the condition, and for the rest. */
  readonly marks?: readonly [string, string];
  /** A bare column holds names, each of which counts apart. */
  readonly holdsNames?: boolean;
}

interface Editing extends Meaning {
  readonly condition: Condition;
  readonly column: ColumnProfile;
  readonly onChange: (condition: Condition) => void;
}

function cutOf(condition: Condition, parsed: ParsedCondition | null): readonly [Side, unknown] | null {
  const written = SIDES.find(([side]) => typeof condition === "object" && side in condition)?.[0];
  if (written) return [written, (condition as ConditionObject)[written]];
  if (!parsed || !("operator" in parsed)) return null;
  const [side = "atLeast"] = SIDES.find(([each]) => COMPARISONS[each] === parsed.operator) ?? [];
  return [side, parsed.kind === "percentile" ? `p${parsed.percentile}` : parsed.cutoff];
}

function ValueMeaning({ condition, column, onChange, marks = ["Yes", "No"], holdsNames }: Editing) {
  const { options, set } = useSession();
  const parsed = parsedOn(condition, column);
  const cut = cutOf(condition, parsed);
  const [yes, no] = marks;
  if (cut) {
    const [side, cutoff] = cut;
    return (
      <>
        <div class="together">
          <Select
            label={`${yes} when it is`}
            value={side}
            choices={SIDES}
            onChange={(other) => onChange({ column: column.name, [other]: cutoff })}
          />
          <Typed
            label="This value"
            typing={TYPINGS.number}
            value={cutoff}
            onChange={(other) => onChange({ column: column.name, [side]: other ?? "" })}
          />
        </div>
        <p class="hint">
          Give the cut that is really used. The page cannot know it, and starts near the middle.
        </p>
        <ValueChips column={column} />
      </>
    );
  }
  if (holdsNames && parsed?.kind === "bare") return <ValueChips column={column} />;

  const yeses = yesValues(parsed, column, options);
  function onMark(value: string, mark: string) {
    const changesMeaning = (mark === MISSING_MARK) !== missingUnder(options)(value);
    const meaning = changesMeaning ? withMeaning(options, value, mark === MISSING_MARK) : {};
    const after = { ...options, ...meaning };
    const rest = presentValues(column, after).filter((each) => each !== value);
    const kept = yeses.filter((each) => each !== value);
    // Of two values, one is yes and the other no, so marking either settles both.
    const isPair = rest.length === 1 && mark !== MISSING_MARK;
    const marked = mark === yes ? [...(isPair ? [] : kept), value] : isPair ? rest : kept;
    set(meaning);
    onChange(conditionFor(marked, column, after));
  }
  return (
    <>
      {yeses.length === 0 && <p class="hint">Mark the values that mean “{yes.toLowerCase()}”.</p>}
      <ValueMarks
        column={column}
        marks={marks}
        markOf={(value) => (yeses.includes(value) ? yes : yeses.length > 0 ? no : "")}
        onMark={onMark}
      />
    </>
  );
}

interface PickerProps extends Meaning {
  readonly label: string;
  readonly isQuiet?: boolean;
  readonly none: string;
  readonly condition: Condition | undefined;
  /** The columns to choose from, if not the data's. */
  readonly among?: readonly ColumnProfile[];
  readonly onChange: (condition: Condition | undefined) => void;
}

export function ConditionPicker({
  label,
  isQuiet,
  none,
  condition,
  among,
  onChange,
  ...meaning
}: PickerProps) {
  const session = useSession();
  const columns = among ?? session.columns;
  const column = profileFor(condition, columns);
  function choose(name: string) {
    const chosen = profileFor(name, columns);
    onChange(chosen && (meaning.holdsNames && !isScale(chosen) ? name : likelyCondition(chosen)));
  }
  return (
    <div class="picker">
      <Select
        label={label}
        isQuiet={isQuiet}
        none={none}
        value={column?.name ?? conditionText(condition ?? "")}
        choices={columnChoices(columns)}
        onChange={choose}
      />
      {condition && column && (
        <ValueMeaning condition={condition} column={column} onChange={onChange} {...meaning} />
      )}
      {column && <Doubts column={column.name} />}
    </div>
  );
}

interface ConditionOptionProps extends Meaning {
  readonly option: string;
  readonly isQuiet?: boolean;
  readonly none?: string;
  /** The words for adding a further condition, where that is offered. */
  readonly another?: string;
  /** What the option holds once it is cleared. */
  readonly cleared?: "";
}

/** An option that holds a condition, or several. */
export function ConditionOption({
  option,
  none = "Choose a column",
  another,
  cleared,
  ...rest
}: ConditionOptionProps) {
  const { options, table, set } = useSession();
  const [isAdding, setIsAdding] = useState(false);
  const conditions = valuesOf<Condition>(options[option]).filter(Boolean);
  const slots = conditions.length === 0 || isAdding ? [...conditions, undefined] : conditions;
  function change(place: number, condition: Condition | undefined) {
    const all = (slots as (Condition | undefined)[]).with(place, condition).filter(Boolean);
    setIsAdding(false);
    set({ [option]: all.length === 0 ? cleared : table[option]?.many ? all : all[0] });
  }
  return (
    <>
      {slots.map((condition, place) => (
        <ConditionPicker
          key={place}
          label={`${labelOf(option)}${place > 0 ? ` ${place + 1}` : ""}`}
          none={place > 0 ? "None" : none}
          condition={condition}
          onChange={(each) => change(place, each)}
          {...rest}
        />
      ))}
      <ProblemBeside keys={[option]} />
      {another && slots.at(-1) && (
        <Button look="link" onClick={() => setIsAdding(true)}>
          {another}
        </Button>
      )}
    </>
  );
}
