// Choosing a column, and saying which of its values mean yes.
import { useState } from "preact/hooks";
import { identityOf } from "../../reading/values.js";
import { type Condition, conditionText } from "../../spec/condition.js";
import { valuesOf } from "../jobs.js";
import {
  conditionFor,
  cutOf,
  holdsYesNo,
  isScale,
  likelyCondition,
  MEDIAN,
  missingIn,
  parsedOn,
  pooledProfile,
  presentValues,
  profileFor,
  ratersIn,
  SIDES,
  withMeaning,
  yesValues,
} from "../state/conditions.js";
import { useSession } from "../state/session.js";
import type { ColumnProfile } from "../worker/describe.js";
import {
  Button,
  ControlOf,
  type Listed,
  More,
  ProblemBeside,
  Select,
  SelectSeveral,
  Tick,
  TYPINGS,
  Typed,
} from "./fields.js";
import { labelOf } from "./labels.js";
import { Doubts, MISSING_MARK, OrderOfDates, ValueChips, ValueMarks } from "./values.js";

export const columnChoices = (columns: readonly ColumnProfile[]) =>
  [...new Set(columns.map(({ name }) => name))].map((name): Listed => [name, name]);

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
            choices={Object.entries(SIDES)}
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
          {column.kind === "dates"
            ? "A date, written as 2025-10-01."
            : `Give the cut that is really used, which the page cannot know. ${MEDIAN} means the median.`}
        </p>
        {column.kind !== "dates" && <ValueChips column={column} />}
      </>
    );
  }
  if (holdsNames && parsed?.kind === "bare") return <ValueChips column={column} />;

  const yeses = yesValues(parsed, column, options);
  const noes = parsed?.kind === "values" ? parsed.noes?.values.map(identityOf) : undefined;
  const isNo = (value: string) => noes?.includes(identityOf(value)) ?? yeses.length > 0;
  function onMark(value: string, mark: string) {
    const changesMeaning = (mark === MISSING_MARK) !== missingIn(column, options)(value);
    const meaning = changesMeaning ? withMeaning(options, value, mark === MISSING_MARK) : {};
    const after = { ...options, ...meaning };
    const rest = presentValues(column, after).filter((each) => each !== value);
    const kept = yeses.filter((each) => each !== value);
    // Of two values, one is yes and the other no, so marking either settles both.
    const isPair = rest.length === 1 && mark !== MISSING_MARK;
    const marked = mark === yes ? [...(isPair ? [] : kept), value] : isPair ? rest : kept;
    set(meaning);
    onChange(conditionFor(marked, column, after, noes !== undefined));
  }
  return (
    <>
      {yeses.length === 0 && <p class="hint">Mark the values that mean “{yes.toLowerCase()}”.</p>}
      <ValueMarks
        column={column}
        marks={marks}
        markOf={(value) => (yeses.includes(value) ? yes : isNo(value) ? no : "")}
        onMark={onMark}
      />
      {parsed?.kind === "values" && column.otherRows === 0 && !holdsYesNo(column, options) && (
        <Tick
          label="Stop at any other value"
          hint={`The spec then lists every “${no.toLowerCase()}”, so that a new value in a later file is an error.`}
          checked={noes !== undefined}
          onChange={(isOn) => onChange(conditionFor(yeses, column, options, isOn))}
        />
      )}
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
  /** The condition may hold for several columns, one for each rater. */
  readonly hasRaters?: boolean;
  /** Takes the place of the usual reading of a newly chosen column. */
  readonly onChoose?: (name: string) => void;
  readonly onChange: (condition: Condition | undefined) => void;
}

export function ConditionPicker({
  label,
  isQuiet,
  none,
  condition,
  among,
  hasRaters,
  onChoose,
  onChange,
  ...meaning
}: PickerProps) {
  const session = useSession();
  const columns = among ?? session.columns;
  const column = pooledProfile(condition, columns);
  const [first, ...raters] = condition && column ? ratersIn(condition, columns) : [];
  function setRaters(names: readonly string[]) {
    const name = [first, ...names].join();
    if (typeof condition === "object") onChange({ ...condition, column: name });
    else onChange(name + (/(!=|[<>=]).*/s.exec(condition ?? "")?.[0] ?? ""));
  }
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
        value={first ?? conditionText(condition ?? "")}
        choices={columnChoices(columns)}
        onChange={onChoose ?? choose}
      />
      {column && (hasRaters || raters.length > 0) && (
        <More summary="Other raters have columns too" startsOpen={raters.length > 0}>
          <SelectSeveral
            label="Another rater"
            hint="The majority stands, and a tie is a blank."
            values={raters}
            choices={columnChoices(columns).filter(([name]) => name !== first)}
            onChange={setRaters}
          />
        </More>
      )}
      {condition && column && (
        <ValueMeaning condition={condition} column={column} onChange={onChange} {...meaning} />
      )}
      {column && <OrderOfDates column={column} />}
      {column && <Doubts column={column.name} />}
    </div>
  );
}

interface ConditionOptionProps extends Meaning {
  readonly option: string;
  readonly isQuiet?: boolean;
  readonly none?: string;
  readonly hasRaters?: boolean;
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
    <ControlOf keys={[option]}>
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
    </ControlOf>
  );
}
