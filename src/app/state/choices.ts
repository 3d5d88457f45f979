// What the user has chosen, and the files that they have opened. Suggestions are no part of it.
import { useMemo, useState } from "preact/hooks";
import type { JobName } from "../../jobs/table.js";
import type { Condition } from "../../spec/condition.js";
import { LAYOUT_OPTIONS, type SpecKeys } from "../jobs.js";
import type { SubjectName } from "../questions/subjects.js";
import type { GivenFile } from "../worker/files.js";
import type { Problem } from "../worker/messages.js";
import { EXAMPLES, type Example, exampleText } from "./examples.js";
import { fileMarks, type GivenWith, SPEAK_OF } from "./set-aside.js";
import { goTo, stepNumber } from "./steps.js";
import { useStored } from "./storage.js";
import { askWorker } from "./worker-client.js";

/** How one file's bytes become rows. */
interface Layout {
  readonly options: SpecKeys;
  readonly headerHas: readonly Condition[];
}

/** What survives a reload. It holds no rows, so the file must be chosen again. A null option is one that the user cleared. */
interface Choices extends Layout {
  readonly subject?: SubjectName;
  readonly job: JobName;
  /** The columns that were suggested when the user asked for an answer. They then hold for the next file too. */
  readonly accepted?: SpecKeys;
  readonly givenWith: GivenWith;
  /** The layouts of the files that were open before, by name. */
  readonly layouts: readonly (readonly [string | undefined, Layout])[];
  /** The number of the furthest step that the user has come to. */
  readonly reached: number;
  readonly fileName?: string;
  readonly isExample?: boolean;
  readonly specName?: string;
}

const NO_CHOICES: Choices = {
  job: "audit",
  options: {},
  givenWith: {},
  layouts: [],
  reached: 1,
  headerHas: [],
};

let tokens = 0;
export const givenFile = (content: File): GivenFile => ({ name: content.name, token: ++tokens, content });
const exampleFile = (example: Example) => givenFile(new File([exampleText(example)], example.file));

export const onlyKeys = <T>(record: Readonly<Record<string, T>>, isKept: (key: string) => boolean) =>
  Object.fromEntries(Object.entries(record).filter(([key]) => isKept(key)));

/** Next month's workbook is likely to have the same sheets, so the choice of one is not tied to its file. */
const isOfOneFile = (key: string) => key in LAYOUT_OPTIONS && key !== "sheet";

/** Another file has a layout of its own, unless a spec says what it is. Every other choice stays. */
function forFile(now: Choices, fileName: string): Choices {
  if (now.isExample) return { ...NO_CHOICES, fileName };
  if (now.specName || fileName === now.fileName) return { ...now, fileName };
  const layouts = new Map(now.layouts);
  layouts.set(now.fileName, { options: onlyKeys(now.options, isOfOneFile), headerHas: now.headerHas });
  const { options, headerHas } = layouts.get(fileName) ?? NO_CHOICES;
  return {
    ...now,
    fileName,
    layouts: [...layouts],
    headerHas,
    options: { ...onlyKeys(now.options, (key) => !isOfOneFile(key)), ...options },
  };
}

export function useChoices() {
  const stored = useStored<Choices>("sessionStorage", "fairbound:choices");
  const choices = useMemo(() => ({ ...NO_CHOICES, ...stored.value }), [stored.value]);
  const replace = (next: (now: Choices) => Choices) =>
    stored.update((now) => next({ ...NO_CHOICES, ...now }));
  const change = (patch: (now: Choices) => Partial<Choices>) => replace((now) => ({ ...now, ...patch(now) }));
  const [data, setData] = useState(() => {
    const example = EXAMPLES.find(({ file }) => choices.isExample && file === choices.fileName);
    return example ? exampleFile(example) : null;
  });
  const [others, setOthers] = useState<readonly GivenFile[]>([]);
  const [specProblem, setSpecProblem] = useState<Problem>();
  function showData(file: GivenFile) {
    if (data || file.name !== choices.fileName || choices.isExample) goTo("data");
    setData(file);
    replace((now) => forFile(now, file.name));
  }
  return {
    choices,
    change,
    data,
    others,
    specProblem,
    set: (patch: SpecKeys) =>
      change(({ options, givenWith }) => ({
        options: {
          ...options,
          ...Object.fromEntries(Object.keys(patch).map((key) => [key, patch[key] ?? null])),
        },
        givenWith: onlyKeys(givenWith, (key) => !(key in patch)),
      })),
    /** Leaves these options as if they had never been touched. */
    forget: (keys: readonly string[]) =>
      change(({ options }) => ({ options: onlyKeys(options, (key) => !keys.includes(key)) })),
    addOther: (file: File) =>
      setOthers((files) => [givenFile(file), ...files.filter(({ name }) => name !== file.name)]),
    showData,
    openData: (file: File) => showData(givenFile(file)),
    openExample(example: Example) {
      const { subject, job, options, file } = example;
      const wouldLose = choices.subject && !choices.isExample;
      if (wouldLose && !confirm("Open the example, and forget the choices that were kept?")) return;
      setData(exampleFile(example));
      const reached = stepNumber("answer");
      replace(() => ({
        ...NO_CHOICES,
        subject,
        job,
        options,
        accepted: {},
        reached,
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
      const { input, ...loaded } = value;
      replace(({ fileName, isExample }) => ({
        ...NO_CHOICES,
        ...loaded,
        subject: loaded.job === "impact" ? "hiring" : "other",
        givenWith: Object.fromEntries(SPEAK_OF.file.map((key) => [key, input ? fileMarks(input) : []])),
        reached: stepNumber("answer"),
        specName: file.name,
        fileName: isExample ? undefined : fileName,
      }));
    },
    /** Forgets every choice but how this file is read. */
    startAfresh() {
      replace(({ fileName, options, headerHas, specName }) => ({
        ...NO_CHOICES,
        fileName,
        ...(!specName && { options: onlyKeys(options, (key) => key in LAYOUT_OPTIONS), headerHas }),
      }));
      goTo("job");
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
