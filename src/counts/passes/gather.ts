// The passes that an audit makes over its rows. They need nothing of Node, so they also run in a browser.

import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import { findColumn, requireColumn } from "../../spec/names.js";
import type { Gathered } from "../assemble/build.js";
import { type AnswerFile, answerKey, plannedIdColumn, readAnswers } from "../checked/answer-files.js";
import { RECORD_COLUMN } from "../checked/draw-record.js";
import { applyAnswers } from "../checked/match-by-id.js";
import { checkSameRows } from "../checked/same-rows.js";
import { countValidations, readValidations } from "../checked/validation.js";
import { type ReadTable, readCells } from "../clean/read-cells.js";
import { unusedCountNotices } from "../clean/unused-count.js";
import { findControls } from "../controls/columns.js";
import { sampleControls } from "../controls/sample.js";
import type { Layout } from "../layout/layout.js";
import { votedRoles } from "../layout/raters.js";
import { requestFor, tallyLayout } from "../layout/request.js";
import { type LayoutSettings, numbersIn, resolveLayout } from "../layout/resolve.js";
import type { ControlColumn } from "../query/fitted.js";
import type { Key, RawTable, Source } from "../query/source.js";
import type { Checking } from "../table.js";
import { totalOf } from "../tally.js";
import { countCases } from "./cases.js";
import { countClusters, hasRepeatedIds } from "./clusters.js";
import { tallyWithIdCase } from "./id-case.js";
import { keepColumns } from "./keep.js";
import { asPercentages, inWrittenUnits, writtenUnits } from "./percentages.js";
import { withScores } from "./ranked.js";
import { defaultBands, type ScoreBins, scoreBins } from "./score-bins.js";
import { countScoreOnce } from "./score-once.js";

/**
 * The layout, in which an `id` that names several rows is the cluster, unless `settings.cluster` is set. An id takes
 * several passes, as a score does, so the source is told to keep the columns at hand.
 */
export async function clusteredLayout(source: Source, settings: LayoutSettings): Promise<Layout> {
  const layout = await resolveLayout(source, settings);
  if (settings.id === undefined) return layout;
  const id = requireColumn(settings.id, source.columns, "--id");
  await keepColumns(source, layout, [{ kind: "text", column: id }]);
  if (layout.cluster || (layout.count === null && (await source.isUnique?.(id)))) return layout;
  const isCluster = await hasRepeatedIds(await numbersIn(source, layout, id, settings), layout);
  return isCluster ? clusteredLayout(source, { ...settings, cluster: [id] }) : layout;
}

interface Banded {
  readonly layout: Layout;
  readonly scores: ScoreBins | null;
  readonly controls: ControlColumn[] | null;
  /** The main pass's table, where finding the bands gave that too. */
  readonly table?: RawTable;
}

/** The layout, with default score bands where the user gave none, the score's fine bins, and the controls. */
async function bandedLayout(source: Source, settings: LayoutSettings, keepsScores: boolean): Promise<Banded> {
  const layout = await clusteredLayout(source, settings);
  const controls = await findControls(source, layout, settings);
  if (!layout.score) return { layout, scores: null, controls };
  const hasOwnBands = settings.scoreBands !== undefined;
  if (settings.id === undefined && !controls) {
    const once = await countScoreOnce(source, layout, { hasOwnBands, keepsScores });
    if (once) return { ...once, scores: null, controls };
    await keepColumns(source, layout);
  }
  const scores = await scoreBins(await numbersIn(source, layout, layout.score.column, settings));
  return {
    layout: hasOwnBands
      ? layout
      : { ...layout, score: { ...layout.score, ...defaultBands(scores.bins, scores.perUnit) } },
    scores,
    controls,
  };
}

/** The main pass. It is made again if it shows the probabilities to be percentages. */
async function mainPass(
  source: Source,
  banded: Banded,
  settings: LayoutSettings,
  extraKeys: readonly Key[],
): Promise<{ layout: Layout; table: RawTable }> {
  const { layout: asked, table: first } = banded.table
    ? { ...banded, table: banded.table }
    : await tallyWithIdCase(source, banded.layout, extraKeys);
  const scaled = await asPercentages(source, asked, first, settings);
  const [layout, table] = scaled ? [scaled, await tallyLayout(source, scaled, extraKeys)] : [asked, first];
  return { layout, table: inWrittenUnits(layout, table, settings) };
}

/** The record is read only from validation files, and without it a plan's answers would pass for a plain sample. */
function checkNoJoinedSheet({ columns }: Source, { label, proxies }: Layout): void {
  if (findColumn(RECORD_COLUMN, columns) !== undefined && (label || proxies.some(({ truth }) => truth))) {
    throw new InputError(
      msg`The data hold a plan's sheet (column "${RECORD_COLUMN}"), whose rows had uneven chances of being picked. Give the sheet as --validation, and do not join it to the data.`,
    );
  }
}

/** Raters whose columns are in the data may tie. */
function tiesIn({ cells, unplaced }: ReadTable): Checking | undefined {
  const tied = [...cells, ...unplaced].filter(({ isUnanswered }) => isUnanswered);
  return tied.length > 0 ? { planned: false, unanswered: totalOf(tied).rows } : undefined;
}

/**
 * The passes whose results a count file keeps, and with `keepsScores` one for the scores' fine bins. `own` is the data
 * as read, and `read` has the answers too.
 */
export async function countRows(
  source: Source,
  settings: LayoutSettings,
  validation: readonly Source[],
  keepsScores = false,
) {
  const idName = settings.id ?? (await plannedIdColumn(validation));
  const id = idName === undefined ? null : requireColumn(idName, source.columns, "--id");
  const voted = votedRoles(
    settings,
    [source, ...validation].map(({ columns }) => columns),
  );
  const banded = await bandedLayout(source, { ...settings, id: idName, voted }, keepsScores);
  const { layout: asked, scores, controls } = banded;
  checkNoJoinedSheet(source, asked);
  const answers: AnswerFile[] = [];
  if (asked.proxies.length > 0 && id !== null) {
    for (const file of validation) answers.push(await readAnswers(file, id, asked.proxies, settings));
  }
  const idKey = id !== null && answers.length > 0 ? answerKey(id, answers) : null;

  const { layout, table: counted } = await mainPass(source, banded, settings, idKey ? [idKey] : []);
  const table = keepsScores && scores ? await withScores(source, layout, counted, scores) : counted;
  const cleaned = readCells(layout, table, settings, { keepIncomplete: true });
  const used = [id, layout.weight, ...[...table.keys, ...(controls ?? [])].map(({ column }) => column)];
  const doubts = layout.count === null ? unusedCountNotices(source.columns, used, settings.accept) : [];
  const own = { ...cleaned, warnings: [...cleaned.warnings, ...doubts] };
  if (idKey) await checkSameRows({ source, layout }, idKey, answers);
  const { read, checking } = idKey
    ? await applyAnswers({ layout, table, read: own }, idKey, answers, settings)
    : { read: own, checking: tiesIn(own) };
  const withoutIds = await countValidations(id === null ? validation : [], layout, settings, keepsScores);
  return { layout, controls, id, table, own, read, checking, withoutIds };
}

export async function gather(
  source: Source,
  settings: LayoutSettings,
  validation: readonly Source[] = [],
): Promise<Gathered> {
  const { layout, controls, id, table, read, checking, withoutIds } = await countRows(
    source,
    settings,
    validation,
    true,
  );
  if (controls && withoutIds.length > 0)
    throw new InputError(
      msg`--adjust takes each checked row's controls from the data, so --validation needs --id COL to match the rows.`,
    );
  const main = {
    request: { ...requestFor(layout), keys: table.keys, products: undefined, maxValues: undefined },
    all: table.cells,
    units: writtenUnits(layout, table, settings),
  };
  const sampled = controls && (await sampleControls(source, controls, main, read, settings.seed ?? 1));
  const outside = readValidations(withoutIds, table, read, settings);
  const { pair, full } = settings;
  if (pair !== undefined && withoutIds.length > 0)
    throw new InputError(
      msg`With --pair, checked rows must be matched to the data. Name each row's id with --id COL.`,
    );
  const units = writtenUnits(layout, table, settings);
  return {
    layout,
    read: sampled?.read ?? read,
    controls: sampled?.sample,
    id,
    checking,
    validation: outside.cells,
    clusters: await countClusters(source, layout, read),
    ...(pair !== undefined && {
      cases: await countCases(source, layout, read, { pair, withIds: full === true, units }),
    }),
    inputs: [source, ...validation].flatMap(({ inputs }) => inputs),
    warnings: [...source.warnings(), ...outside.warnings],
  };
}
