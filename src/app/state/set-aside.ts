// An answer that is true only of one thing, as a title is of one file, is set aside while another is in use. It is never erased.
import { raterNames } from "../../counts/layout/raters.js";
import { identityOf, yesOrNo } from "../../reading/values.js";
import type { Condition } from "../../spec/condition.js";
import { fold } from "../../spec/names.js";
import { hasOwnUnits, type SpecKeys, valuesOf } from "../jobs.js";
import type { ColumnProfile } from "../worker/describe.js";
import { cutOf, decisionIn, holdsYesNo, parsedOn, profileFor } from "./conditions.js";

/** The options that speak of each thing. */
export const SPEAK_OF = {
  file: ["title", "period", "auditDate", "dataSource", "dataExplanation"],
  decision: ["yesMeans", "yesIs"],
  outcome: ["labelMeans"],
  unit: ["tolerance"],
} as const;
export type Thing = keyof typeof SPEAK_OF;

/** What tells a thing from others. An answer holds while all the marks that it was given with are still there. */
type Marks = readonly string[];
export type GivenWith = Readonly<Record<string, Marks | undefined>>;

/** A spec knows only the name of its file. */
export const fileMarks = (name: string, rows?: number): Marks => [
  `file ${name}`,
  ...(rows === undefined ? [] : [`${rows} rows`]),
];

/** A condition's column, and what in it means yes. A further yes, or a cut moved along the scale, changes no meaning. */
function marksOf(condition: Condition | undefined, columns: readonly ColumnProfile[]): Marks {
  if (!condition) return [];
  const column = profileFor(condition, columns);
  const name = column?.name ?? raterNames(condition).join();
  const parsed = parsedOn(condition, { name });
  const [side] = cutOf(condition, parsed) ?? [];
  const yeses =
    parsed?.kind === "values"
      ? parsed.values.map((value) => `${parsed.negated ? "not " : ""}${yesOrNo(value) ?? identityOf(value)}`)
      : side
        ? [side === "atLeast" || side === "above" ? "high" : "low"]
        : !column || holdsYesNo(column)
          ? ["true"]
          : [];
  return [`column ${fold(name)}`, ...yeses];
}

export function marksInUse(
  options: SpecKeys,
  columns: readonly ColumnProfile[],
  file: Marks,
): Record<Thing, Marks> {
  const [number] = valuesOf(options.predicted);
  const [score] = valuesOf(options.score ?? options.predictionProxyScore);
  const scored = score && { column: score, [options.scoreDirection === "low" ? "below" : "above"]: 0 };
  return {
    file,
    decision: number ? [`number ${number}`] : marksOf(decisionIn(options) ?? scored, columns),
    outcome: number
      ? [`number ${number}`]
      : marksOf((options.labelProxy || options.label) as Condition | undefined, columns),
    unit: [hasOwnUnits(options) ? (number ?? score ?? "score") : "points"],
  };
}

const entries = Object.entries(SPEAK_OF).flatMap(([thing, keys]) =>
  keys.map((key): readonly [string, Thing] => [key, thing as Thing]),
);

/** The chosen options that were given for something else, and the marks of the others brought up to date. */
export function sortByMarks(chosen: SpecKeys, givenWith: GivenWith, inUse: Record<Thing, Marks>) {
  const given = entries.filter(([key]) => key in chosen);
  const holds = (key: string, thing: Thing) =>
    (givenWith[key] ?? []).every((mark) => inUse[thing].includes(mark));
  return {
    setAside: given.filter(([key, thing]) => !holds(key, thing)),
    givenWith: Object.fromEntries(
      given.map(([key, thing]) => [key, holds(key, thing) ? inUse[thing] : givenWith[key]]),
    ),
  };
}
