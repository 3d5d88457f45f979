// Everything that the screens share. The user's choices are a spec, which each control reads and writes directly.
import { createContext } from "preact";
import { useContext, useLayoutEffect, useState } from "preact/hooks";
import { JOBS, type JobName } from "../../jobs/table.js";
import type { Condition } from "../../spec/condition.js";
import { isAnswered, keysWithin, LAYOUT_OPTIONS, type SpecKeys, valuesOf } from "../jobs.js";
import type { GivenFile } from "../worker/files.js";
import type { Problem } from "../worker/messages.js";
import { useChecks } from "./checking/saved.js";
import { guessedRoles } from "./checks.js";
import { EXAMPLES, type Example, exampleText } from "./examples.js";
import { placedProblem, unanswered } from "./problems.js";
import { goTo, STEPS, type Step, stepNumber, useAddressedStep } from "./steps.js";
import { useStored } from "./storage.js";
import { choicesFit, suggestedOptions } from "./suggestions.js";
import { askWorker, useRequest } from "./worker-client.js";

/** What survives a reload. It holds no rows, so the file must be chosen again. */
interface Choices {
  readonly job: JobName;
  readonly options: SpecKeys;
  /** The options that the page filled in, and the user has not touched. */
  readonly suggested: readonly string[];
  /** The number of the furthest step that the user has come to. */
  readonly reached: number;
  readonly headerHas: readonly Condition[];
  readonly fileName?: string;
  readonly isExample?: boolean;
  readonly specName?: string;
}

const NO_CHOICES: Choices = { job: "audit", options: {}, suggested: [], reached: 1, headerHas: [] };

/** Lets the user finish typing a number before the job runs with it. */
const TYPING_MS = 200;

let tokens = 0;
export const givenFile = (content: File): GivenFile => ({ name: content.name, token: ++tokens, content });
const exampleFile = (example: Example) => givenFile(new File([exampleText(example)], example.file));

function useChoices() {
  const stored = useStored<Choices>("sessionStorage", "fairbound:choices");
  const choices = stored.value ?? NO_CHOICES;
  const change = (patch: (now: Choices) => Partial<Choices>) =>
    stored.update((now) => ({ ...(now ?? NO_CHOICES), ...patch(now ?? NO_CHOICES) }));
  const [data, setData] = useState(() => {
    const example = EXAMPLES.find(({ file }) => choices.isExample && file === choices.fileName);
    return example ? exampleFile(example) : null;
  });
  const [others, setOthers] = useState<readonly GivenFile[]>([]);
  const [specProblem, setSpecProblem] = useState<Problem>();
  return {
    choices,
    change,
    data,
    others,
    specProblem,
    set: (patch: SpecKeys) =>
      change(({ options, suggested }) => ({
        options: { ...options, ...patch },
        suggested: suggested.filter((key) => !(key in patch)),
      })),
    addOther: (file: File) =>
      setOthers((files) => [givenFile(file), ...files.filter(({ name }) => name !== file.name)]),
    openData(file: File) {
      const isSame = file.name === choices.fileName && !choices.isExample;
      if (data || !isSame) goTo("data");
      setData(givenFile(file));
      change(({ options, specName, isExample }) => {
        if (isExample) return { ...NO_CHOICES, fileName: file.name, isExample: false, specName: undefined };
        // Another file has a layout of its own, unless a spec says what it is.
        const kept = Object.entries(options).filter(([key]) => !(key in LAYOUT_OPTIONS));
        return {
          fileName: file.name,
          ...(!isSame && !specName && { options: Object.fromEntries(kept), headerHas: [] }),
        };
      });
    },
    openExample(example: Example) {
      const { job, options, file } = example;
      setData(exampleFile(example));
      stored.update(() => ({
        ...NO_CHOICES,
        job,
        options,
        reached: stepNumber("answer"),
        fileName: file,
        isExample: true,
      }));
      goTo("answer");
    },
    async openSpec(file: File) {
      const { value, problem } = await askWorker("loadSpec", givenFile(file));
      setSpecProblem(problem);
      if (!value) return goTo("data");
      if (choices.isExample) setData((now) => (now === data ? null : now));
      change(({ fileName, isExample }) => ({
        ...value,
        suggested: [],
        reached: stepNumber("answer"),
        specName: file.name,
        isExample: false,
        fileName: isExample ? undefined : fileName,
      }));
    },
    startOver() {
      setData(null);
      setOthers([]);
      setSpecProblem(undefined);
      stored.update(() => null);
      goTo("data");
    },
  };
}

export function useNewSession() {
  const own = useChoices();
  const { choices, change, data, others } = own;
  const { job, headerHas, reached } = choices;
  const { options: table, refuses } = JOBS[job];

  const sheets = useRequest("sheetsOf", data);
  const tabs = sheets.value ?? [];
  // A spec that names no sheet finds it by its columns, as the command line does.
  const likelySheet =
    tabs.length > 1 && !choices.specName ? tabs.find(({ isLargest }) => isLargest)?.name : undefined;
  const options: SpecKeys = { ...choices.options, sheet: choices.options.sheet || likelySheet };
  const reading =
    data && sheets.value ? { data, headerHas, options: keysWithin(options, LAYOUT_OPTIONS) } : null;
  const description = useRequest(
    "describeData",
    reading,
    isAnswered(options.records ?? options.delimiter ?? options.encoding ?? options.columns) ? TYPING_MS : 0,
  );
  const columns = description.value?.columns ?? [];
  const otherColumns =
    useRequest(
      "describeOthers",
      others.length > 0 ? others.filter(({ name }) => valuesOf(options.validation).includes(name)) : null,
    ).value ?? [];

  const addressed = useAddressedStep();
  const allowed: Step = stepNumber(addressed) <= reached ? addressed : (STEPS[reached] ?? "data");
  const step = description.value?.rows ? allowed : "data";

  // Choices are replaced only once the user goes on with a file that they do not fit, so a bad file loses none.
  useLayoutEffect(() => {
    if (step === "data" || choices.specName || choicesFit(options, columns)) return;
    const suggested = suggestedOptions(columns);
    change((now) => ({
      options: { ...keysWithin(now.options, LAYOUT_OPTIONS), ...suggested },
      suggested: Object.keys(suggested),
      reached: 1,
    }));
  }, [step === "data", description.value]);

  const inUse = keysWithin(options, { ...table, ...refuses });
  const isGuessed = "validation" in table && guessedRoles(inUse).length > 0;
  const { checks, checked, opening } = useChecks(
    isGuessed && reading && description.value ? { ...reading, options: inUse, others } : null,
    description.value?.sheet,
  );
  const lacking = unanswered(job, options);
  const isReady = reading && description.value && !lacking && !opening;
  const inputs = isReady ? { ...reading, options: inUse, others, ...checked } : null;

  // The job runs while the questions are on screen, so that a problem shows as soon as it is made.
  const isWanted = step === "columns" || step === "details" || step === "answer";
  const answer = useRequest("answerJob", inputs && isWanted ? { ...inputs, job } : null, TYPING_MS);
  const [hasTried, setHasTried] = useState(false);
  const found =
    sheets.problem ??
    description.problem ??
    (hasTried || reached > stepNumber("columns") ? lacking : undefined) ??
    opening?.problem ??
    (step === "answer" ? answer : (answer.earlier ?? answer)).problem;
  const problem = found && placedProblem(found, inUse, columns);

  return {
    ...own,
    job,
    table,
    options,
    inUse,
    step,
    tabs,
    /** The request that is reading the data, or that has read it. */
    description: sheets.value ? description : { ...sheets, value: undefined },
    columns,
    otherColumns,
    isGuessed,
    checks,
    inputs,
    answer: opening ? { ...opening, value: undefined, earlier: undefined } : answer,
    problem,
    /** Goes on to a later step, unless a question on this one is still to be answered. */
    advance(next: Step) {
      const isHeld = step === "columns" && lacking !== undefined;
      setHasTried(isHeld);
      if (isHeld) return;
      change((now) => ({ reached: Math.max(now.reached, stepNumber(next)) }));
      goTo(next);
    },
  };
}

export type Session = ReturnType<typeof useNewSession>;

export const SessionContext = createContext<Session | null>(null);

export const useSession = () => useContext(SessionContext) as Session;
