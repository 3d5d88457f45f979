// The audit as a report to be signed.

import { leadComparisons } from "../../audit/main-gaps.js";
import type { AuditResult, Comparison, OutcomeComparison } from "../../audit/result.js";
import { whatIfCase } from "../../audit/what-if.js";
import { ROLES } from "../../counts/layout/roles.js";
import type { Counts } from "../../counts/table.js";
import { WORST_FIRST } from "../../fairness/verdict.js";
import { commandLine } from "../../spec/command-line.js";
import { AUDIT_OPTIONS } from "../../spec/commands/audit.js";
import { counted, listOf } from "../../spec/phrases.js";
import { messages, reproduction, rowsSection } from "../accounting.js";
import { type Block, command, figures, list, note, type Page, say, section, tableOf } from "../blocks.js";
import { VERDICT_LOOK } from "../charts/look.js";
import { lowerFirst, verdictEntry } from "../wording.js";
import { answerBlocks } from "./answer.js";
import { definitionSection, reasoningSection } from "./definitions.js";
import { gapGrids } from "./gap-grid.js";
import { gapChart, gapUnit, pairText, whatText } from "./gap-words.js";
import {
  disparitySection,
  largestGapSection,
  mainGaps,
  outcomeSection,
  readingNote,
  theoremSection,
} from "./gaps.js";
import { ratesNote, rateTables } from "./groups.js";
import { scoreSection } from "./scores.js";
import { stratumName, withStrataNamed } from "./strata.js";

const MOST_LINES = 240;
const MOST_DRAWN = 6;

const SIGNS = `Each gap is drawn against the shaded tolerance: ${WORST_FIRST.filter(
  (verdict) => verdict !== "undefined",
)
  .map((verdict) => `${VERDICT_LOOK[verdict].sign}\u00a0${verdict}`)
  .join(", ")}.`;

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
  const tipped = leads.filter(({ proxy }) => proxy?.tippingPoint != null);
  const { text, of } = result.proxy ?? {};
  return section("What if the proxy is worse?", [
    say(
      `${text} stands in for the true ${of && ROLES[of].noun}. Its precision is how often its yes is right, and its recall is how many true cases it finds.`,
    ),
    ...tableOf(tipped, [
      ["Gap", "l", (each) => `${pairText(each)}: ${lowerFirst(whatText(each))}`],
      ["Naive verdict", "l", ({ proxy }) => (proxy ? verdictEntry(proxy.naiveVerdict) : "")],
      ["Tipping point", "r", ({ proxy }) => `${proxy?.tippingPoint}`],
    ]),
    ...(tipped.length > 0
      ? [
          note(
            "A naive verdict stands if precision and recall are at least its tipping point in both groups.",
          ),
        ]
      : []),
    { kind: "what-if", cases },
  ]);
}

const isWhole = ({ stratum, pooled }: OutcomeComparison) => stratum === null && !pooled;

/** The gaps in each score band are many, and a chart has drawn their means, so they start closed. */
function outcomeBlocks(result: AuditResult): Block[] {
  const where = (test: (each: OutcomeComparison) => boolean) =>
    outcomeSection({ ...result, outcomes: result.outcomes.filter(test) }, MOST_LINES / 2);
  const banded = where((each) => each.band !== null && isWhole(each)).flatMap((block, index, all) => {
    const above = all[index - 1];
    if (block.kind === "heading") return [];
    return above?.kind === "heading" ? { ...block, summary: `${above.text}, at the same score` } : block;
  });
  return [...where(({ band }) => band === null), ...banded];
}

function nextSection({ nextCommand }: AuditResult): Block[] {
  if (!nextCommand) return [];
  const lacksId = nextCommand.includes("ID_COLUMN");
  return section("Next: pick rows to check", [
    command(nextCommand),
    ...(lacksId ? [note("For ID_COLUMN, name the column that identifies a row.")] : []),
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
  const gapsWhere = (test: (comparison: Comparison) => boolean) => gapGrids(result, main.filter(test));
  const whole = gapsWhere((each) => isWhole(each) && each.attribute.length === 1);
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
      ...definitionSection(result, true),
      ...reasoningSection(result),
      ...section("The gaps", whole.length > 0 ? [readingNote(result), note(SIGNS), ...whole] : []),
      ...section(
        "Intersections",
        gapsWhere((each) => isWhole(each) && each.attribute.length > 1),
      ),
      ...section(
        "Like with like",
        gapsWhere((each) => !isWhole(each)),
      ),
      ...disparitySection(result, MOST_LINES),
      ...whatIfSection(result, counts),
      ...section("The groups", [...rateTables(result, MOST_LINES, true), ...ratesNote(result)]),
      ...largestGapSection(result, MOST_LINES),
      ...scoreSection(result, MOST_LINES, true),
      ...outcomeBlocks(result),
      ...section("Gaps behind the other definitions", gapGrids(result, others)),
      ...(spec.theorems ? theoremSection(result, MOST_LINES) : []),
      ...section("Assumptions", list(messages(result.assumptions))),
      ...section("What the numbers cannot tell", list(LIMITS)),
      ...rowsSection(result),
      ...nextSection(result),
      ...reproduction(commandLine("audit", spec.input ?? ["FILE"], AUDIT_OPTIONS, spec), result),
    ],
  };
}
