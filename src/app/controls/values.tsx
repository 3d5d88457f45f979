// A column's values with their counts, to be marked.
import { useId } from "preact/hooks";
import { canonical } from "../../reading/values.js";
import { shown } from "../../report/charts/look.js";
import type { Condition } from "../../spec/condition.js";
import { counted, listOf, quote, thousands } from "../../spec/phrases.js";
import { valuesOf } from "../jobs.js";
import { missingIn, profileFor, withMeaning } from "../state/conditions.js";
import { useSession } from "../state/session.js";
import type { ColumnProfile } from "../worker/describe.js";
import { Button, ControlOf, More, ProblemBeside, Select } from "./fields.js";
import { labelOf } from "./labels.js";

export const MISSING_MARK = "Missing";

const shownValue = (value: string) => (value === "" ? "(blank)" : shown(value));

interface MarksProps {
  column: ColumnProfile;
  /** The marks besides "Missing". */
  marks: readonly string[];
  markOf: (value: string) => string;
  onMark: (value: string, mark: string) => void;
}

export function ValueMarks({ column, marks, markOf, onMark }: MarksProps) {
  const { job, options } = useSession();
  const id = useId();
  const isMissing = missingIn(column, options, job);
  return (
    <div class="values">
      {column.values.map(({ value, rows }, place) => (
        <div key={value} class="value" role="radiogroup" aria-label={`${column.name}: ${shownValue(value)}`}>
          <b>{shownValue(value)}</b>
          <span class="rows">{counted(rows, "row")}</span>
          <span class="marks">
            {(value === "" ? [MISSING_MARK] : [...marks, MISSING_MARK]).map((mark) => (
              <label key={mark}>
                <input
                  type="radio"
                  name={`${id}-${place}`}
                  checked={mark === (isMissing(value) ? MISSING_MARK : markOf(value))}
                  onChange={() => onMark(value, mark)}
                />
                <span>{mark}</span>
              </label>
            ))}
          </span>
        </div>
      ))}
      {column.otherRows > 0 && <p class="hint">Other values fill {counted(column.otherRows, "more row")}.</p>}
      <MissingElsewhere column={column} />
    </div>
  );
}

/** A value that is marked as missing is missing in every column, which the user may not expect. */
function MissingElsewhere({ column }: { column: ColumnProfile }) {
  const { inUse, columns, table } = useSession();
  const used = Object.entries(inUse)
    .filter(([key]) => table[key]?.takes?.startsWith("CO"))
    .flatMap(([, value]) => valuesOf<Condition>(value).flatMap((each) => profileFor(each, columns) ?? []));
  const has = (each: ColumnProfile, marked: string) =>
    each.values.some(({ value }) => canonical(value) === canonical(marked));
  return (
    <>
      {valuesOf(inUse.alsoMissing).map((marked) => {
        const others = [...new Set(used)].filter((each) => each !== column && has(each, marked));
        return (
          has(column, marked) &&
          others.length > 0 && (
            <p key={marked} class="caution">
              {shown(
                `${quote(marked)} now counts as missing in ${listOf(others.map(({ name }) => quote(name)))} too.`,
              )}
            </p>
          )
        );
      })}
    </>
  );
}

const MOST_CHIPS = 12;

/** The values of a column that is not read as yes or no. */
export function ValueChips({ column }: { column: ColumnProfile }) {
  const { job, options, set } = useSession();
  const isMissing = missingIn(column, options, job);
  const { values, otherRows, kind, marks } = column;
  if (kind === "numbers" && values.length > MOST_CHIPS)
    return (
      <p class="hint">
        Numbers from about {marks[0]} to {marks[4]}.
      </p>
    );
  return (
    <>
      <ul class="chips" aria-label={`Values of ${column.name}`}>
        {values.slice(0, MOST_CHIPS).map(({ value, rows }) => (
          <li key={value}>
            {shownValue(value)}{" "}
            <small>
              {thousands(rows)}
              {isMissing(value) && ", missing"}
            </small>
          </li>
        ))}
        {(values.length > MOST_CHIPS || otherRows > 0) && <li>and more</li>}
      </ul>
      <More summary="Mark values as missing">
        <ValueMarks
          column={column}
          marks={["Use"]}
          markOf={() => "Use"}
          onMark={(value, mark) => set(withMeaning(options, value, mark === MISSING_MARK))}
        />
      </More>
    </>
  );
}

const ORDERS = [
  ["day-first", "Day first: 03/04/05 is in April 2005"],
  ["month-first", "Month first: 03/04/05 is in March 2005"],
  ["year-first", "Year first: 03/04/05 is in April 2003"],
] as const;

/** How a column's dates are read. It is not asked where each starts with its year in full. */
export function OrderOfDates({ column }: { column: ColumnProfile }) {
  const { options, problem, set } = useSession();
  const isPlain = column.values.every(({ value }) => /^(\d{4}|$)/.test(value));
  if (column.kind !== "dates" || (isPlain && !options.dateOrder && problem?.option !== "dateOrder"))
    return null;
  return (
    <ControlOf keys={["dateOrder"]}>
      <Select
        label={labelOf("dateOrder")}
        none="As the dates themselves show"
        value={`${options.dateOrder ?? ""}`}
        choices={ORDERS}
        onChange={(order) => set({ dateOrder: order || undefined })}
      />
      <ProblemBeside keys={["dateOrder"]} />
    </ControlOf>
  );
}

/** The values that the job doubts, in one column or in all, each with the two ways to settle it. */
export function Doubts({ column: only }: { column?: string }) {
  const { answer, options, set } = useSession();
  const doubts = (answer.value?.doubts ?? []).filter(({ column }) => only === undefined || column === only);
  return (
    <>
      {[...new Map(doubts.map((doubt) => [`${doubt.column}=${doubt.value}`, doubt]))].map(
        ([key, { column, value, rows }]) => (
          <div key={key} class="caution">
            <p>
              {shown(
                `In ${quote(column)}, ${quote(value)} (${counted(rows, "row")}) looks missing or mistaken. Nothing can pass until you say what it is.`,
              )}
            </p>
            <div class="actions">
              {value !== "%" && (
                <Button onClick={() => set(withMeaning(options, value, true))}>It means missing</Button>
              )}
              <Button onClick={() => set(withMeaning(options, value, false))}>It means what it says</Button>
            </div>
          </div>
        ),
      )}
    </>
  );
}
