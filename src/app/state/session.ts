// Everything that the screens share. The options in effect are a spec, which each control reads and writes directly.
import { createContext } from "preact";
import { useContext, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { JOBS } from "../../jobs/table.js";
import { isAnswered, keysWithin, LAYOUT_OPTIONS, type SpecKeys, valuesOf } from "../jobs.js";
import { SUBJECTS } from "../questions/subjects.js";
import type { ColumnProfile } from "../worker/describe.js";
import { useChecks } from "./checking/saved.js";
import { guessedRoles } from "./checks.js";
import { onlyKeys, useChoices } from "./choices.js";
import { badTolerance, columnsNamedBy, lackingColumns, placedProblem, unanswered } from "./problems.js";
import { fileMarks, marksInUse, sortByMarks } from "./set-aside.js";
import { goTo, STEPS, type Step, stepNumber, useAddress } from "./steps.js";
import { suggestedColumns, suggestions } from "./suggestions.js";
import { useRequest } from "./worker-client.js";

/** Lets the user finish typing a number before the job runs with it. */
const TYPING_MS = 200;

const NO_COLUMNS: readonly ColumnProfile[] = [];

type Own = ReturnType<typeof useChoices>;

function useReading({ choices, data }: Own) {
  const { options, headerHas, specName } = choices;
  const sheets = useRequest("sheetsOf", data);
  const tabs = sheets.value ?? [];
  // A spec that names no sheet finds it by its columns, as the command line does.
  const sheet = specName
    ? options.sheet
    : tabs.length > 1 &&
      (tabs.find(({ name }) => name === options.sheet) ?? tabs.find(({ isLargest }) => isLargest))?.name;
  const layout = keysWithin(
    { ...onlyKeys(options, (key) => options[key] !== null), sheet: sheet ?? undefined },
    LAYOUT_OPTIONS,
  );
  const reading = data && sheets.value ? { data, headerHas, options: layout } : null;
  const isTyped = isAnswered(layout.records ?? layout.delimiter ?? layout.encoding ?? layout.columns);
  const description = useRequest("describeData", reading, isTyped ? TYPING_MS : 0);
  return { tabs, layout, reading, description: sheets.value ? description : { ...sheets, value: undefined } };
}

/** The user's choices, less those that they gave for something else, and suggestions for the rest. */
function useOptions(
  { choices, change, data }: Own,
  columns: readonly ColumnProfile[],
  rows: number | undefined,
) {
  const { job, subject = "other", specName } = choices;
  const fresh = useMemo(
    () => suggestedColumns(job, SUBJECTS[subject].hasJudge === true, columns),
    [job, subject, columns],
  );
  const forColumns = choices.accepted ?? fresh;
  // What was chosen for another job is kept, and says nothing of this one's decision.
  const ofJob = (chosen: SpecKeys) => onlyKeys(chosen, (key) => key in JOBS[job].options);
  const suggestedBeside = (chosen: SpecKeys) =>
    specName ? {} : suggestions(job, forColumns, ofJob(chosen), columns);
  const chosen = Object.fromEntries(
    Object.entries(choices.options).map(([key, value]) => [key, value ?? undefined]),
  );
  const marks = marksInUse(
    { ...suggestedBeside(chosen), ...ofJob(chosen) },
    columns,
    fileMarks(data?.name ?? "", rows),
  );
  const { setAside, givenWith } = sortByMarks(chosen, choices.givenWith, marks);
  const isBehind = rows !== undefined && JSON.stringify(givenWith) !== JSON.stringify(choices.givenWith);
  useLayoutEffect(() => void (isBehind && change(() => ({ givenWith }))));
  const holding = onlyKeys(chosen, (key) => !setAside.some(([own]) => own === key));
  const suggested = suggestedBeside(holding);
  return { forColumns, suggested, setAside, options: { ...suggested, ...holding } };
}

export function useNewSession() {
  const own = useChoices();
  const { choices, change, data, others } = own;
  const { job, reached } = choices;
  const { options: table, refuses } = JOBS[job];

  const { tabs, layout, reading, description } = useReading(own);
  const columns = description.value?.columns ?? NO_COLUMNS;
  const { forColumns, suggested, setAside, ...inEffect } = useOptions(own, columns, description.value?.rows);
  const options: SpecKeys = {
    ...inEffect.options,
    sheet: layout.sheet,
    // All that it does here is list a pair's flipped cases.
    full: isAnswered(inEffect.options.pair) && inEffect.options.full,
  };
  const inUse = keysWithin(options, { ...table, ...refuses });
  const otherColumns =
    useRequest(
      "describeOthers",
      others.length > 0 ? others.filter(({ name }) => valuesOf(options.validation).includes(name)) : null,
    ).value ?? [];
  const named = columnsNamedBy(inUse, table, columns);
  const lackedColumns = description.value ? lackingColumns(named, [...columns, ...otherColumns]) : [];
  const fitted = useRef(data);
  if (description.value && lackedColumns.length === 0) fitted.current = data;

  const { step: addressed, target } = useAddress();
  const allowed: Step = stepNumber(addressed) <= reached ? addressed : (STEPS[reached] ?? "data");
  const step = description.value?.rows ? allowed : "data";

  const isGuessed = "validation" in table && guessedRoles(inUse).length > 0;
  const { checks, checked, opening } = useChecks(
    isGuessed && reading && description.value ? { ...reading, options: inUse, others } : null,
    description.value?.sheet,
  );
  const lacking = unanswered(job, options);
  const mistyped = badTolerance(inUse);
  const isReady = reading && description.value && !lacking && !mistyped && !opening;
  const inputs = isReady ? { ...reading, options: inUse, others, ...checked } : null;

  // The job runs while the questions are on screen, so that a problem shows as soon as it is made.
  const isWanted = step === "questions" || step === "answer";
  const answer = useRequest("answerJob", inputs && isWanted ? { ...inputs, job } : null, TYPING_MS);
  const [hasTried, setHasTried] = useState(false);
  const found =
    description.problem ??
    (isWanted
      ? (mistyped ?? (hasTried || reached > stepNumber("questions") ? lacking : undefined))
      : undefined) ??
    opening?.problem ??
    (step === "answer" ? answer : (answer.earlier ?? answer)).problem;

  return {
    ...own,
    job,
    table,
    options,
    /** The options in effect that the user has not touched. */
    suggested,
    setAside,
    inUse,
    step,
    /** The option whose control the address asks for. */
    target,
    tabs,
    /** The request that is reading the data, or that has read it. */
    description,
    columns,
    otherColumns,
    lackedColumns,
    /** The last file that had every chosen column. */
    previous: fitted.current,
    isGuessed,
    checks,
    inputs,
    answer: opening ? { ...opening, value: undefined, earlier: undefined } : answer,
    problem: found && placedProblem(found, inUse, columns),
    /** Goes on to a later step, unless a question on this one is still to be answered. */
    advance(next: Step) {
      const isHeld = step === "questions" && lacking !== undefined;
      setHasTried(isHeld);
      if (isHeld) return;
      change((now) => ({
        reached: Math.max(now.reached, stepNumber(next)),
        ...(step === "questions" && { accepted: forColumns }),
      }));
      goTo(next);
    },
  };
}

export type Session = ReturnType<typeof useNewSession>;

export const SessionContext = createContext<Session | null>(null);

export const useSession = () => useContext(SessionContext) as Session;
