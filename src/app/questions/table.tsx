// Every question that the page can ask, in order.
import type { ComponentType } from "preact";
import { ROLE_NAMES } from "../../counts/layout/roles.js";
import { JOBS, type JobName } from "../../jobs/table.js";
import { IMPACT_SUMMARY } from "../../spec/commands/impact.js";
import type { Condition } from "../../spec/condition.js";
import { QUALITY_OPTIONS } from "../../spec/options.js";
import { listOf, quote } from "../../spec/phrases.js";
import { offeredOption } from "../controls/option.js";
import { ENGINE_KEYS, isAnswered, TERMINAL_KEYS, valuesOf } from "../jobs.js";
import { profileFor } from "../state/conditions.js";
import { isTicked } from "../state/guesses.js";
import { looksLikeCluster, looksLikeCount, looksLikeWeight } from "../state/names.js";
import type { Session } from "../state/session.js";
import type { ColumnProfile } from "../worker/describe.js";
import { BaselineFields, DecisionFields, MODEL_KEYS, OutcomeFields } from "./decision.js";
import { GroupsFields } from "./groups.js";
import { TruthFields } from "./guess.js";
import { DefinitionFields, offeredCriteria, ToleranceFields } from "./judging.js";
import { stepOfOption } from "./places.js";
import { ControlsFields, DatesFields, LikeWithLikeFields, PairsFields, WhereFields } from "./rows.js";
import { type Asking, type QuestionName, SUBJECTS } from "./subjects.js";

interface Question extends Asking {
  /** The options that it sets. A job that lacks the first is not asked it, and an option belongs to the first question that has it. */
  readonly keys: readonly string[];
  /** Without this, each option has its plain control. */
  readonly Body?: ComponentType;
  /** A job's own words, which come before a subject's. */
  readonly inJob?: Partial<Record<JobName, Partial<Asking>>>;
  readonly applies?: (session: Session) => boolean;
  /** It is asked at once, whatever the subject. */
  readonly isNeeded?: (session: Session) => boolean;
  /** What the columns' names hint at, and the page will not assume. The question is then asked at once. */
  readonly raise?: (session: Session) => string;
}

function byName(columns: readonly ColumnProfile[], test: (column: ColumnProfile) => boolean, may: string) {
  const names = columns.filter(test).map(({ name }) => quote(name));
  return names.length > 0 ? `By its name, ${listOf(names, "or", 3)} may ${may}. ` : "";
}

const { exclusionReason: _, ...PUBLISHED } = IMPACT_SUMMARY;
export const SUMMARY_KEYS = [...Object.keys(PUBLISHED), "system", "author"];

const QUESTIONS: Readonly<Record<QuestionName, Question>> = {
  groups: {
    ask: "Whom do you want to compare?",
    hint: "A column such as sex, race or age.",
    inJob: { subgroups: { hint: "Add every column that could define a subgroup." } },
    keys: ["group", "bands", "intersect", "groupProxy", "groupProbability", "calibrated", "residual"],
    Body: GroupsFields,
  },
  baseline: {
    ask: "Which column holds the old model's decision?",
    keys: ["baseline", "baselineScore", "baselineThreshold"],
    Body: BaselineFields,
    isNeeded: () => true,
  },
  decision: {
    ask: "Which column holds the decision?",
    hint: "What the model said of each row: a yes or no, or a score to cut.",
    inJob: {
      compare: {
        ask: "Which columns hold the new models' decisions or scores?",
        hint: "Add every model that you tried, since the intervals allow only for those.",
      },
    },
    keys: [
      ...["prediction", "predictionProxy", "predictionProxyScore", "sameRate"],
      ...MODEL_KEYS,
      ...["yesMeans", "yesIs"],
    ],
    Body: DecisionFields,
  },
  date: {
    ask: "Which column holds the date?",
    keys: ["date", "every"],
    Body: DatesFields,
    isNeeded: () => true,
  },
  outcome: {
    ask: "Do you know what truly happened?",
    hint: "Such as whether the loan was repaid. With it, the audit also compares the model's mistakes.",
    keys: ["label", "labelProxy", "labelProxyScore", "labelMeans"],
    Body: OutcomeFields,
  },
  controls: {
    ask: "Should the gap be adjusted for other columns?",
    hint: "Groups are then compared among rows that are alike in these numbers or categories. The raw gap is shown too.",
    keys: ["adjust"],
    Body: ControlsFields,
  },
  given: {
    ask: "Should groups be compared inside each value of a column?",
    hint: "Such as the job applied for, or a post's topic.",
    keys: ["given", "givenProxy", "givenProxyScore"],
    Body: LikeWithLikeFields,
  },
  pairs: {
    ask: "Was each case run once for each group?",
    hint: "Such as one prompt, run with several names. Groups are then compared within cases.",
    keys: ["pair", "full"],
    Body: PairsFields,
  },
  truth: {
    ask: "What else is known of the guess?",
    hint: "A guess that errs more for one group can make a gap, or hide one. Once you have an answer, you can also check rows on this page.",
    keys: ["validation", "id", ...Object.keys(QUALITY_OPTIONS)],
    Body: TruthFields,
    applies: ({ options }) =>
      ROLE_NAMES.some((role) => isTicked(options, role)) ||
      ["validation", ...Object.keys(QUALITY_OPTIONS)].some((key) => isAnswered(options[key])),
    isNeeded: () => true,
  },
  summary: {
    ask: "What must the published summary state?",
    hint: "Local Law 144 asks for each of these. The report shows a blank for any that you leave out.",
    keys: SUMMARY_KEYS,
  },
  exclusion: {
    ask: "Should small categories be left out?",
    keys: ["excludeSmall", "exclude", "exclusionReason"],
  },
  definition: {
    ask: "Which definition should it be judged by?",
    hint: "They cannot all hold at once. With none ticked, the answer gives the main gaps.",
    keys: ["criterion", "reasoning"],
    Body: DefinitionFields,
    applies: (session) => offeredCriteria(session).length > 0,
  },
  tolerance: {
    ask: "How large a gap matters?",
    keys: ["tolerance", "minRatio", "reference"],
    Body: ToleranceFields,
  },
  cluster: {
    ask: "Do some rows belong together?",
    hint: "Such as one person's several applications, or one household. They tell less than separate rows, so the intervals widen.",
    keys: ["cluster"],
    raise({ columns }) {
      const hint = byName(columns, looksLikeCluster, "say so");
      const hasStrata = hint && columns.some(({ name }) => /^strat(um|a)$/i.test(name));
      return hasStrata ? `${hint}If its numbers start again in each stratum, choose both columns.` : hint;
    },
  },
  counts: {
    ask: "Does every row count once?",
    hint: "It does, unless you choose a column here.",
    keys: ["count", "selected", "weight"],
    raise: ({ columns, table }) =>
      byName(columns, looksLikeCount, "be the number of people in each row") +
      ("weight" in table ? byName(columns, looksLikeWeight, "be a survey weight") : ""),
  },
  where: { ask: "Should only some rows be used?", keys: ["where"], Body: WhereFields },
  cover: { ask: "What should the report be called?", keys: ["title", "period", "system", "author"] },
  missing: { ask: "How else does the file say missing?", keys: ["alsoMissing", "accept", "missing"] },
  rest: { ask: "Every other option", keys: [] },
};

/** Whether a column of dates stands in a control that asks their order beside it. */
const hasDatesInUse = ({ inUse, table, columns }: Session) =>
  Object.entries(inUse).some(
    ([key, value]) =>
      (key === "date" || key === "group" || table[key]?.type === "condition") &&
      valuesOf<Condition>(value).some((condition) => profileFor(condition, columns)?.kind === "dates"),
  );

/** The job's questions in the subject's words, each with the options that are its own. */
export function askedQuestions(session: Session) {
  const { job, table, choices } = session;
  const { asks } = SUBJECTS[choices.subject ?? "other"];
  const taken = new Set([...TERMINAL_KEYS, ...ENGINE_KEYS]);
  if (hasDatesInUse(session)) taken.add("dateOrder");
  if (!("pair" in table)) taken.add("full");
  return (Object.keys(QUESTIONS) as QuestionName[]).flatMap((name) => {
    const question = QUESTIONS[name];
    const listed = name === "rest" ? Object.keys({ ...table, ...JOBS[job].refuses }) : question.keys;
    const keys = listed.filter(
      (key) => offeredOption(session, key) && stepOfOption(key) === "questions" && !taken.has(key),
    );
    if ((name !== "rest" && keys[0] !== listed[0]) || question.applies?.(session) === false) return [];
    for (const key of keys) taken.add(key);
    const raised = question.raise?.(session);
    const isAtOnce = name in asks || Boolean(raised) || question.isNeeded?.(session) === true;
    return { ...question, ...asks[name], ...question.inJob?.[job], name, keys, raised, isAtOnce };
  });
}

export type AskedQuestion = ReturnType<typeof askedQuestions>[number];
