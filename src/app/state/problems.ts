// Problems, each tied to the option whose control mends it.

import { ROLE_NAMES } from "../../counts/layout/roles.js";
import { JOBS, type JobName } from "../../jobs/table.js";
import type { Condition } from "../../spec/condition.js";
import type { OptionTable } from "../../spec/option.js";
import { quote } from "../../spec/phrases.js";
import { hasOwnUnits, isAnswered, type SpecKeys, valuesOf } from "../jobs.js";
import type { ColumnProfile } from "../worker/describe.js";
import type { Problem } from "../worker/messages.js";
import { cutOf, profileFor, ratersIn } from "./conditions.js";
import { isTicked, probabilityColumns } from "./guesses.js";

interface Requirement {
  /** Any one of these will do. The first is where the problem is shown. */
  readonly keys: readonly [string, ...string[]];
  readonly message: string;
  readonly applies?: (options: SpecKeys) => boolean;
}

const REQUIRED: readonly Requirement[] = [
  {
    keys: ["groupProbability"],
    message: "Choose the column that holds each group's probability.",
    applies: ({ groupProbability }) => groupProbability !== undefined,
  },
  {
    keys: ["groupProxy", "groupProbability"],
    message: "Choose the column that holds the guess.",
    applies: ({ groupProxy }) => groupProxy === "",
  },
  { keys: ["group"], message: "Choose the column that holds the groups." },
  {
    keys: ["baseline"],
    message: "Choose the column that holds the old model's number.",
    applies: ({ predicted }) => isAnswered(predicted),
  },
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
  if (lacking) return { kind: "input", message: lacking.message, option: lacking.keys[0] };
  const uncut = Object.keys(offered).find(
    (key) =>
      offered[key]?.type === "condition" &&
      valuesOf<Condition>(options[key]).some((condition) => cutOf(condition, null)?.[1] === ""),
  );
  return uncut
    ? { kind: "input", message: "Give the value at which to cut this column.", option: uncut }
    : undefined;
}

/** The job takes a tolerance as a share and the page in points, so the page says what is wrong with one. */
export function badTolerance(inUse: SpecKeys): Problem | undefined {
  const { tolerance } = inUse;
  const [most, message] = hasOwnUnits(inUse)
    ? [Infinity, "Give the tolerance as a number of 0 or more, in the model's own units and with no % sign."]
    : [1, "Give the tolerance as a number of points from 0 to 100, such as 5."];
  const isGood =
    tolerance === undefined || (typeof tolerance === "number" && tolerance >= 0 && tolerance <= most);
  return isGood ? undefined : { kind: "input", message, option: "tolerance" };
}

/** The columns that these options name. The truth behind a guess is left out, since no file need hold it. */
export function columnsNamedBy(
  inUse: SpecKeys,
  table: OptionTable,
  columns: readonly ColumnProfile[],
): string[] {
  const conditions = Object.entries(inUse).flatMap(([key, value]) => {
    if (!table[key]?.takes?.startsWith("CO")) return [];
    const isTruth = ROLE_NAMES.some((role) => role === key && isTicked(inUse, role));
    return valuesOf<Condition>(value).slice(isTruth ? 1 : 0);
  });
  const probabilities = probabilityColumns(inUse).map(([, column]) => column);
  return [...new Set([...conditions, ...probabilities].flatMap((each) => ratersIn(each, columns)))];
}

export const lackingColumns = (names: readonly string[], columns: readonly ColumnProfile[]) =>
  names.filter((name) => !columns.some((column) => profileFor(name, [column])));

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
