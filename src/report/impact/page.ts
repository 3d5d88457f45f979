// A hiring audit for a terminal or a pull request, and as a summary to publish.

import type { ImpactResult, ImpactTable } from "../../audit/impact/impact.js";
import { commandLine } from "../../spec/command-line.js";
import { IMPACT_OPTIONS } from "../../spec/commands/impact.js";
import { plainText } from "../../spec/message.js";
import { listOf } from "../../spec/phrases.js";
import { reproduction, rowsSection, rowsText } from "../accounting.js";
import { type Block, FOLD, list, note, type Page, section } from "../blocks.js";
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
    ...section("Assumptions", list(result.assumptions)),
    ...rowsSection(result),
  ];
}

export function impactPage(result: ImpactResult): Page {
  const { spec } = result;
  const shown = result.caveats.map(plainText);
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
      ...section("Assumptions", list(result.assumptions)),
      ...rowsSection(result),
      ...section("Warnings", list(result.warnings.filter(({ message }) => !shown.includes(message)))),
      ...reproduction(commandLine("impact", spec.input ?? [], IMPACT_OPTIONS, spec), result),
    ],
  };
}
