// The audit as a report to be signed.
import { leadComparisons } from "../../audit/leads.js";
import type { AuditResult, Comparison } from "../../audit/result.js";
import { whatIfCase } from "../../audit/what-if.js";
import type { Counts } from "../../counts/table.js";
import { AUDIT_OPTIONS } from "../../spec/audit-spec.js";
import { commandLine } from "../../spec/command-line.js";
import { counted, listOf } from "../../spec/phrases.js";
import { messages, reproduction, rowsSection } from "../accounting.js";
import { type Block, figures, list, note, type Page, say, section } from "../blocks.js";
import { answerBlocks, tippingText } from "./answer.js";
import { definitionSection, reasoningSection } from "./definitions.js";
import { gapChart, gapUnit, pairText, whatText } from "./gap-words.js";
import {
  disparitySection,
  gapTables,
  largestGapSection,
  mainGaps,
  outcomeSection,
  readingNote,
  theoremSection,
} from "./gaps.js";
import { ratesNote, rateTables } from "./groups.js";
import { scoreSection } from "./scores.js";
import { stratumName, withStrataNamed } from "./strata.js";
import { nextStep } from "./summary.js";

const MOST_LINES = 240;
const MOST_DRAWN = 6;

const LIMITS = [
  "A statistical gap is one input to a judgement about fairness. It does not show why the gap arose, or whether it is lawful.",
  "A result for a group promises nothing to any one person in it.",
  "The intervals cover chance and, where one is named, the proxy. They do not cover people who are missing from the data, or errors in any other column.",
  "The groups are taken as recorded. Guessing a trait can be wrong, and can itself do harm.",
];

function picture(result: AuditResult, leads: readonly Comparison[]): Block[] {
  const [first] = leads;
  if (!first) return [];
  const drawn = leads
    .filter((each) => gapUnit(each, result.tolerance) === gapUnit(first, result.tolerance))
    .slice(0, MOST_DRAWN);
  const title =
    drawn.length < leads.length
      ? `The ${drawn.length} most pressing of ${counted(leads.length, "gap")}`
      : "Each gap against the tolerance";
  return figures([{ name: "gaps", title, chart: gapChart(drawn, result.tolerance) }]);
}

function whatIfSection(result: AuditResult, counts: Counts): Block[] {
  const leads = leadComparisons(result)
    .filter(({ proxy }) => proxy)
    .slice(0, MOST_DRAWN);
  const cases = leads.flatMap((comparison) => whatIfCase(comparison, counts, result.spec));
  if (cases.length === 0) return [];
  const { text, of } = result.proxy ?? {};
  return section("What if the proxy is worse?", [
    say(
      `${text} stands in for the true ${of === "label" ? "label" : "covariate"}. Its precision is how often its yes is right, and its recall is how many true cases it finds.`,
    ),
    ...list(
      leads.flatMap((each) =>
        tippingText(each) ? [`${whatText(each)}, ${pairText(each)}. ${tippingText(each)}`] : [],
      ),
    ),
    { kind: "what-if", cases },
  ]);
}

export function auditPage(audited: AuditResult, tables: Counts): Page {
  const result = withStrataNamed(audited);
  const { spec } = result;
  const counts = {
    ...tables,
    strata: tables.strata.map((stratum) => ({ ...stratum, name: stratumName(stratum.name, spec) })),
  };
  const main = mainGaps(result);
  const gapsWhere = (test: (comparison: Comparison) => boolean) =>
    gapTables(result, main.filter(test), MOST_LINES, 3);
  const isWhole = ({ stratum, pooled }: Comparison) => stratum === null && !pooled;
  const deciding = new Set(result.criteria.flatMap(({ metrics }) => metrics));
  const listed = new Set(main.map(({ metric }) => metric));
  const others = result.comparisons.filter(
    (each) => deciding.has(each.metric) && !listed.has(each.metric) && each.band === null && isWhole(each),
  );
  return {
    title: `Audit of ${listOf([...new Set(result.groups.map(({ model }) => model))])} by ${listOf(spec.group ?? [])}`,
    blocks: [
      ...answerBlocks(result, (leads) => picture(result, leads)),
      ...section("Findings", list(messages(result.findings))),
      ...section("Warnings", list(messages(result.warnings))),
      ...section("The gaps", [
        ...gapsWhere((each) => isWhole(each) && each.attribute.length === 1),
        readingNote(result),
      ]),
      ...section(
        "Like with like",
        gapsWhere((each) => !isWhole(each) && each.attribute.length === 1),
      ),
      ...disparitySection(result, MOST_LINES),
      ...section(
        "Intersections",
        gapsWhere(({ attribute }) => attribute.length > 1),
      ),
      ...whatIfSection(result, counts),
      ...definitionSection(result, true),
      ...reasoningSection(result),
      ...section("The groups", [...rateTables(result, MOST_LINES, true), ...ratesNote(result)]),
      ...largestGapSection(result, MOST_LINES),
      ...scoreSection(result, MOST_LINES, true),
      ...outcomeSection(result, MOST_LINES),
      ...section("Gaps behind the other definitions", gapTables(result, others, MOST_LINES / 4, 3)),
      ...(spec.theorems ? theoremSection(result, MOST_LINES) : []),
      ...section("Assumptions", list(messages(result.assumptions))),
      ...section("What the numbers cannot tell", list(LIMITS)),
      ...rowsSection(result.rows, result.cutoffs),
      ...nextStep(result),
      ...reproduction(commandLine("audit", spec.input ?? ["FILE"], AUDIT_OPTIONS, spec), result),
      note("The options above can be saved as a file, and passed as --spec."),
    ],
  };
}
