// A hiring audit for a terminal or a pull request, and as a summary to publish.

import type { ImpactResult, ImpactTable } from "../../audit/impact/impact.js";
import { IMPACT_OPTIONS } from "../../spec/commands/impact.js";
import { listOf } from "../../spec/phrases.js";
import { pageEnding, rowsText, summaryEnding } from "../accounting.js";
import { type Block, FOLD, note, type Page } from "../blocks.js";
import { impactAnswer } from "./answer.js";
import { disclosureSection, exclusionSection } from "./disclosures.js";
import { intervalsNote, ratioTables } from "./tables.js";

const isSingle = ({ attribute }: ImpactTable) => attribute.length === 1;

export function impactSummary(result: ImpactResult): Block[] {
  return [
    ...impactAnswer(result),
    ...ratioTables(result, isSingle),
    note(rowsText(result.rows)),
    FOLD,
    ...ratioTables(result, (table) => !isSingle(table)),
    intervalsNote(result),
    ...exclusionSection(result),
    ...disclosureSection(result),
    ...summaryEnding(result),
  ];
}

export function impactPage(result: ImpactResult): Page {
  const { spec } = result;
  return {
    title: `Impact ratios by ${listOf(spec.group ?? [])}`,
    cover: { title: spec.title, period: spec.period },
    blocks: [
      ...impactAnswer(result),
      ...disclosureSection(result),
      FOLD,
      ...ratioTables(result, () => true),
      intervalsNote(result),
      ...exclusionSection(result),
      ...pageEnding("impact", IMPACT_OPTIONS, result),
    ],
  };
}
