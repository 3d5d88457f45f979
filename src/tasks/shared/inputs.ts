// Opens everything that a command's options name.

import { DEFAULT_TRUTH } from "../../counts/checked/validation.js";
import type { LayoutSettings } from "../../counts/layout/resolve.js";
import type { Source } from "../../counts/query/source.js";
import { QUALITY_COLUMNS } from "../../proxy/quality/published.js";
import { forOtherFiles, type Input, namesIn, type Opener } from "../../sources/open.js";
import type { Spec } from "../../spec/commands/audit.js";
import type { Condition } from "../../spec/condition.js";
import { InputError } from "../../spec/input-error.js";
import { findColumn } from "../../spec/names.js";

type Settings = Partial<Spec>;

const NAME_COLUMNS = [
  "group",
  "prediction",
  "score",
  "label",
  "outcome",
  "given",
  "where",
  "count",
  "weight",
  "labelProxy",
  "givenProxy",
  "id",
  ...([
    "groupProxy",
    "labelProxyScore",
    "givenProxyScore",
    "predicted",
    "actual",
    "model",
    "cluster",
    "date",
  ] as const),
] as const;

/** The columns and conditions that the user named. */
export function wantedBy(settings: LayoutSettings): Condition[] {
  const probabilities = (settings.groupProbability ?? []).map((entry) => entry.slice(entry.indexOf("=") + 1));
  return [...NAME_COLUMNS.flatMap((key) => settings[key] ?? []), ...probabilities];
}

export function checkInput(input: unknown): asserts input is Input {
  const names = Array.isArray(input) ? namesIn(input).length : 0;
  if (typeof input === "string" || (Array.isArray(input) && (names === 0 || names === input.length))) return;
  throw new InputError("The data must be a file's path, a list of paths, or a list of rows.");
}

export function need<T>(value: T | undefined, advice: string): T {
  if (value === undefined) throw new InputError(advice);
  return value;
}

export const NEED_GROUP = "Name the protected attribute: --group COL";

/** Every file that is read, none of which may be written. */
export function filesRead(input: Input, { validation = [], join = [], quality }: Settings): string[] {
  return [...namesIn(input), ...validation, ...join, quality].filter((entry) => typeof entry === "string");
}

export async function openValidation(open: Opener, settings: Settings): Promise<Source[]> {
  const sources: Source[] = [];
  const files = settings.validation ?? [];
  if (settings.id === undefined && new Set(files).size < files.length) {
    throw new InputError("--validation names one file twice, so its rows would count twice. Name it once.");
  }
  for (const file of files)
    sources.push(await open.source(file, forOtherFiles(settings), [...wantedBy(settings), DEFAULT_TRUTH]));
  return sources;
}

/** The rows of a published quality table. */
export async function qualityRows(
  open: Opener,
  { quality }: Settings,
): Promise<readonly object[] | undefined> {
  if (typeof quality !== "string") return quality;
  const source = await open.source(quality, {}, QUALITY_COLUMNS);
  const known = [...QUALITY_COLUMNS, ""].flatMap((name) => findColumn(name, source.columns) ?? []);
  const columns = known.length < 3 ? [...new Set(source.columns)] : known;
  const { cells } = await source.tally({ keys: columns.map((column) => ({ kind: "text", column })) });
  if (cells.length === 0) throw new InputError("--quality: the table has only a header.");
  return cells.map(({ values }) =>
    Object.fromEntries(columns.map((column, index) => [column, values[index]])),
  );
}
