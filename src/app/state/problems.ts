// Problems, each tied to the option whose control mends it.

import { JOBS, type JobName } from "../../jobs/table.js";
import type { Condition } from "../../spec/condition.js";
import { quote } from "../../spec/phrases.js";
import { isAnswered, type SpecKeys, valuesOf } from "../jobs.js";
import type { ColumnProfile } from "../worker/describe.js";
import type { Problem } from "../worker/messages.js";
import { profileFor } from "./conditions.js";

interface Requirement {
  /** Any one of these will do. The first is where the problem is shown. */
  readonly keys: readonly [string, ...string[]];
  readonly message: string;
  readonly applies?: (options: SpecKeys) => boolean;
}

const REQUIRED: readonly Requirement[] = [
  { keys: ["group"], message: "Choose the column that holds the groups." },
  {
    keys: ["baseline", "baselineThreshold"],
    message: "Choose the column that holds the old model's decision.",
  },
  {
    keys: ["predictionProxy", "predictionProxyScore"],
    message: "Choose the column that holds the judge's verdict.",
    applies: ({ predictionProxy }) => predictionProxy === "",
  },
  {
    keys: ["prediction", "score", "predicted", "selected", "predictionProxy", "predictionProxyScore"],
    message: "Choose the column that holds the decision.",
  },
  {
    keys: ["date"],
    message: "Choose the column that holds each row's date.",
  },
  {
    keys: ["groupProxy", "groupProbability"],
    message: "Choose the column that holds the guess, or each group's probability.",
    applies: ({ groupProxy }) => groupProxy === "",
  },
  {
    keys: ["labelProxy", "labelProxyScore"],
    message: "Choose the column that holds the guess.",
    applies: ({ labelProxy }) => labelProxy === "",
  },
  {
    keys: ["givenProxy", "givenProxyScore"],
    message: "Choose the column that holds the guess.",
    applies: ({ givenProxy }) => givenProxy === "",
  },
];

/** The first question that the job cannot do without, if it has no answer yet. */
export function unanswered(job: JobName, options: SpecKeys): Problem | undefined {
  const offered = { ...JOBS[job].options, ...JOBS[job].refuses };
  const lacking = REQUIRED.filter(({ keys }) => keys[0] in offered).find(
    ({ keys, applies }) => applies?.(options) !== false && !keys.some((key) => isAnswered(options[key])),
  );
  return lacking && { kind: "input", message: lacking.message, option: lacking.keys[0] };
}

const COLUMN_KEYS = [
  "prediction",
  "baseline",
  "label",
  "labelProxy",
  "predictionProxy",
  "group",
  "groupProxy",
  "given",
  "givenProxy",
  "score",
  "date",
  "weight",
  "count",
  "cluster",
  "where",
];

/** A problem that names no option belongs to the one whose column it names. */
export function placedProblem(
  problem: Problem,
  options: SpecKeys,
  columns: readonly ColumnProfile[],
): Problem {
  if (problem.kind !== "input") return problem;
  const isNamed = (condition: Condition) => {
    const column = profileFor(condition, columns);
    return column !== undefined && problem.message.includes(quote(column.name));
  };
  const owner = COLUMN_KEYS.find((key) => valuesOf<Condition>(options[key]).some(isNamed));
  return { ...problem, option: problem.option ?? owner ?? null };
}
