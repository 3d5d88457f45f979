// The passes that an audit makes over its rows. They need nothing of Node, so they also run in a browser.

import { requireColumn } from "../../spec/names.js";
import type { Gathered } from "../assemble/build.js";
import { type AnswerFile, answerKey, plannedIdColumn, readAnswers } from "../checked/answer-files.js";
import { joinedSheetNotices } from "../checked/draw-record.js";
import { applyAnswers } from "../checked/match-by-id.js";
import { readValidations } from "../checked/validation.js";
import { readCells } from "../clean/read-cells.js";
import { attributesOf } from "../layout/attributes.js";
import type { Layout } from "../layout/layout.js";
import { tallyLayout } from "../layout/request.js";
import { type LayoutSettings, numbersIn, resolveLayout } from "../layout/resolve.js";
import type { Key, RawTable, Source } from "../query/source.js";
import { countClusters, repeatedIdNotices } from "./clusters.js";
import { keepColumns } from "./keep.js";
import { asPercentages, inWrittenUnits } from "./percentages.js";
import { rankedByBin } from "./ranked.js";
import { defaultBands, type ScoreBins, scoreBins } from "./score-bins.js";

/**
 * The layout, with default score bands where the user gave none, and the score's fine bins. A score or an `id` column
 * takes several passes, so the source is told to keep the columns at hand.
 */
export async function bandedLayout(
  source: Source,
  settings: LayoutSettings,
  id?: string,
): Promise<{ layout: Layout; scores: ScoreBins | null }> {
  const layout = await resolveLayout(source, settings);
  const ids = id === undefined ? [] : [requireColumn(id, source.columns, "--id")];
  if (layout.score || ids.length > 0)
    await keepColumns(
      source,
      layout,
      ids.map((column) => ({ kind: "text", column })),
    );
  if (!layout.score) return { layout, scores: null };
  const scores = await scoreBins(await numbersIn(source, layout, layout.score.column, settings));
  return {
    layout: settings.scoreBands
      ? layout
      : { ...layout, score: { ...layout.score, ...defaultBands(scores.bins) } },
    scores,
  };
}

/** The main pass. It is made again if it shows the probabilities to be percentages. */
export async function mainPass(
  source: Source,
  asked: Layout,
  settings: LayoutSettings,
  extraKeys: readonly Key[] = [],
): Promise<{ layout: Layout; table: RawTable }> {
  const first = await tallyLayout(source, asked, extraKeys);
  const scaled = await asPercentages(source, asked, first, settings);
  const [layout, table] = scaled ? [scaled, await tallyLayout(source, scaled, extraKeys)] : [asked, first];
  return { layout, table: inWrittenUnits(layout, table, settings) };
}

/** `gather`, with a warning if rows share an id. */
export async function gatherForAudit(
  source: Source,
  settings: LayoutSettings,
  validation?: readonly Source[],
): Promise<Gathered> {
  const gathered = await gather(source, settings, validation);
  const { layout, read, id, warnings } = gathered;
  return id === null
    ? gathered
    : { ...gathered, warnings: [...warnings, ...(await repeatedIdNotices(source, layout, read, id))] };
}

export async function gather(
  source: Source,
  settings: LayoutSettings,
  validation: readonly Source[] = [],
): Promise<Gathered> {
  const idName = settings.id ?? (await plannedIdColumn(validation));
  const { layout: asked, scores } = await bandedLayout(source, settings, idName);
  const id = idName === undefined ? null : requireColumn(idName, source.columns, "--id");
  const answers: AnswerFile[] = [];
  if (asked.proxies.length > 0 && id !== null) {
    for (const file of validation) answers.push(await readAnswers(file, id, asked.proxies, settings));
  }
  const idKey = id !== null && answers.length > 0 ? answerKey(id, answers) : null;

  const { layout, table } = await mainPass(source, asked, settings, idKey ? [idKey] : []);
  const own = readCells(layout, table, settings, { keepIncomplete: true });
  const read = idKey ? applyAnswers({ layout, table, read: own }, idKey, answers, settings) : own;
  const outside = await readValidations(id === null ? validation : [], layout, table, settings);
  const attributes = attributesOf(layout.groups, settings.intersect === true);
  return {
    layout,
    read,
    id,
    validation: outside.cells,
    ranked:
      scores && layout.label && !layout.score?.single
        ? await rankedByBin(source, layout, read, attributes, scores)
        : null,
    clusters: await countClusters(source, layout, read),
    inputs: [source, ...validation].flatMap(({ inputs }) => inputs),
    warnings: [...source.warnings(), ...outside.warnings, ...joinedSheetNotices(source.columns)],
  };
}
