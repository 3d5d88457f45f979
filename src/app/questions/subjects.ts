// What a user may be auditing. Each subject says which jobs it offers, and which questions it asks at once, in its own words.
import type { JobName } from "../../jobs/table.js";

export type QuestionName =
  | "groups"
  | "baseline"
  | "decision"
  | "date"
  | "outcome"
  | "controls"
  | "given"
  | "pairs"
  | "truth"
  | "summary"
  | "exclusion"
  | "definition"
  | "tolerance"
  | "cluster"
  | "counts"
  | "where"
  | "cover"
  | "missing"
  | "rest";

export interface Asking {
  readonly ask: string;
  readonly hint?: string;
}

interface Subject {
  readonly title: string;
  readonly about: string;
  /** The first is the usual one. A job with no question here goes by its own. */
  readonly jobs: readonly (readonly [JobName, question?: string])[];
  /** The questions that are asked at once. The job's others are folded. */
  readonly asks: Readonly<Partial<Record<QuestionName, Partial<Asking>>>>;
  /** What the model did may be known only through a judge. */
  readonly hasJudge?: true;
}

const ROWS = {
  hiring: {
    title: "Hiring",
    about: "The impact ratios, and the summary to publish, that New York City's Local Law 144 asks for.",
    jobs: [["impact"]],
    asks: {
      groups: {
        ask: "Which columns hold the applicants' categories?",
        hint: "The law asks for sex, and for race or ethnicity. Their combinations get tables too.",
      },
      decision: {
        ask: "Who was selected?",
        hint: "The column that says who was hired or moved on, or the tool's score.",
      },
      summary: {},
    },
  },
  lending: {
    title: "Lending",
    about: "Gaps in approval or price, raw and among like applicants.",
    jobs: [
      ["audit", "Are like applicants treated alike?"],
      ["compare", "Would another model have a smaller gap?"],
      ["trend"],
      ["subgroups"],
    ],
    asks: {
      groups: { ask: "Which applicants do you want to compare?" },
      decision: {
        ask: "What was decided on each application?",
        hint: "The column that says who was approved or denied, or a score to cut.",
      },
      controls: {
        ask: "What may the decision rightly rest on?",
        hint: "Such as credit score, debt or the size of the loan. Groups are then compared among applicants who are alike in these, and the raw gap is shown too.",
      },
    },
  },
  languageModel: {
    title: "A language model",
    about: "Refusals or flags in an evaluation's log, allowing for the errors of its judge.",
    jobs: [
      ["audit", "Does it answer every group alike?"],
      ["compare", "Did a new version narrow the gap?"],
      ["trend"],
    ],
    asks: {
      groups: {
        ask: "What differs between the prompts?",
        hint: "A column such as the dialect, the language or the name in the prompt.",
      },
      decision: {
        ask: "What did the model do?",
        hint: "The column that says whether it refused, flagged or passed.",
      },
      pairs: {
        ask: "Was each prompt run once for each group?",
        hint: "Then choose the column that names the prompt. Groups are compared within prompts.",
      },
    },
    hasJudge: true,
  },
  other: {
    title: "Something else",
    about: "Any model's decisions, scores or numbers.",
    jobs: [["audit"], ["compare"], ["trend"], ["subgroups"], ["impact"]],
    asks: { groups: {}, decision: {}, outcome: {} },
    hasJudge: true,
  },
} as const satisfies Record<string, Subject>;

export type SubjectName = keyof typeof ROWS;
export const SUBJECTS: Readonly<Record<SubjectName, Subject>> = ROWS;
export const SUBJECT_NAMES = Object.keys(SUBJECTS) as SubjectName[];
