// Opens the data and the other tables that options name, by whatever means the runtime has.

import type { Gathered } from "../../counts/assemble/build.js";
import { DEFAULT_TRUTH } from "../../counts/checked/validation.js";
import { eachRater } from "../../counts/layout/raters.js";
import type { LayoutSettings } from "../../counts/layout/resolve.js";
import { ROLES } from "../../counts/layout/roles.js";
import { gather } from "../../counts/passes/gather.js";
import type { Source } from "../../counts/query/source.js";
import { QUALITY_COLUMNS } from "../../proxy/quality/published.js";
import { forOtherFiles } from "../../reading/format.js";
import { checkSpec, type Spec } from "../../spec/commands/audit.js";
import type { Condition } from "../../spec/condition.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import { findColumn } from "../../spec/names.js";
import type { ReadingSettings } from "../../spec/options.js";
import { completeSums } from "../adjust/passes.js";

type Settings = Partial<Spec>;

/** A table is a file's name or a list of rows. `Data` is any other form that the main input may take. */
export interface TableOpener<Data = never> {
  source(
    table: Data | string | readonly object[],
    reading: ReadingSettings,
    wanted: readonly Condition[],
  ): Promise<Source>;
}

const NAME_COLUMNS = [
  "group",
  "prediction",
  "score",
  "label",
  "outcome",
  "given",
  "adjust",
  "where",
  "count",
  "weight",
  "labelProxy",
  "givenProxy",
  "id",
  "keep",
  "groupProxy",
  "labelProxyScore",
  "givenProxyScore",
  "predictionProxy",
  "predictionProxyScore",
  "predicted",
  "actual",
  "model",
  "cluster",
  "pair",
  "date",
] as const;

/** The columns and conditions that the user named. */
export function wantedBy(settings: LayoutSettings & { readonly keep?: readonly string[] }): Condition[] {
  const probabilities = (settings.groupProbability ?? []).map((entry) => entry.slice(entry.indexOf("=") + 1));
  const raters = Object.values(ROLES).flatMap(({ trueCondition }) => {
    const each = eachRater(trueCondition(settings) ?? "");
    return each.length > 1 ? each : [];
  });
  return [...NAME_COLUMNS.flatMap((key) => settings[key] ?? []), ...probabilities, ...raters];
}

export async function openValidation(open: TableOpener, settings: Settings): Promise<Source[]> {
  const sources: Source[] = [];
  for (const file of settings.validation ?? [])
    sources.push(await open.source(file, forOtherFiles(settings), [...wantedBy(settings), DEFAULT_TRUTH]));
  return sources;
}

/** The rows of a published quality table. */
export async function qualityRows(
  open: TableOpener,
  { quality }: Settings,
): Promise<readonly object[] | undefined> {
  if (typeof quality !== "string") return quality;
  const source = await open.source(quality, {}, QUALITY_COLUMNS);
  const known = [...QUALITY_COLUMNS, ""].flatMap((name) => findColumn(name, source.columns) ?? []);
  const columns = known.length < 3 ? [...new Set(source.columns)] : known;
  const { cells } = await source.tally({ keys: columns.map((column) => ({ kind: "text", column })) });
  if (cells.length === 0) throw new InputError(msg`--quality: the table has only a header.`);
  return cells.map(({ values }) =>
    Object.fromEntries(columns.map((column, index) => [column, values[index]])),
  );
}

/** An audit's settings, with what another job adds to them. */
export interface GatherSettings extends Settings, Pick<LayoutSettings, "date" | "paired"> {
  /** Gives a date to each count file that holds none. */
  readonly datesOfFiles?: (names: string[]) => string[];
  /** Adds settings, such as bands, once the rows can be looked at. It may also put another source in their place. */
  readonly prepare?: (source: Source) => Promise<Settings & { readonly source?: Source }>;
}

export interface GatheredRows<S> {
  readonly gathered: Gathered;
  /** The settings, with whatever `prepare` added. */
  readonly spec: S & Spec;
  /** The published table's rows, where the spec names its file. */
  readonly quality: readonly object[] | undefined;
  /** The input was saved counts, whose own settings are then in `spec`. */
  readonly isSaved?: true;
}

/** Checks the settings, and counts the data and its checked rows by them. `names` are those of the data's files. */
export async function gatherRows<Data, S extends GatherSettings>(
  open: TableOpener<Data>,
  data: Data,
  names: readonly string[],
  { prepare, datesOfFiles: _, ...settings }: S,
): Promise<GatheredRows<S>> {
  const asked = { ...settings, input: names.length > 0 ? names : undefined } as S & Spec;
  checkSpec(asked);
  const opened = await open.source(data, asked, wantedBy(asked));
  const { source = opened, ...added } = (await prepare?.(opened)) ?? {};
  const spec = { ...asked, ...added };
  const gathered = await gather(source, spec, await openValidation(open, spec));
  const quality = await qualityRows(open, spec);
  await completeSums(source, gathered, { ...spec, quality });
  return { gathered, spec, quality };
}
