// The audit as a report to be signed.

import type { AuditResult, Comparison, OutcomeComparison } from "../../audit/result.js";
import { whatIfCase } from "../../audit/what-if.js";
import { ROLES } from "../../counts/layout/roles.js";
import type { Counts } from "../../counts/table.js";
import { lacksTolerance, toleranceOf, WORST_FIRST } from "../../fairness/verdict.js";
import { commandLine } from "../../spec/command-line.js";
import { AUDIT_OPTIONS } from "../../spec/commands/audit.js";
import { listOf, thousands } from "../../spec/phrases.js";
import { reproduction, rowsSection } from "../accounting.js";
import {
  APPENDIX,
  type Block,
  command,
  FOLD,
  figures,
  list,
  note,
  type Page,
  say,
  section,
  tableOf,
} from "../blocks.js";
import { VERDICT_LOOK } from "../charts/look.js";
import { upperFirst, verdictEntry } from "../wording.js";
import { adjustedFigure, adjustedSection } from "./adjusted.js";
import { definitionSection, reasoningSection } from "./definitions.js";
import { answerBlocks } from "./first-screen/answer.js";
import { type FirstScreen, firstScreenOf, gapsShown } from "./first-screen/headline.js";
import { gapGrids } from "./gap-grid.js";
import { gapChart, gapName, gapUnit, verdictShown } from "./gap-words.js";
import {
  disparitySection,
  largestGapSection,
  mainGaps,
  outcomeSection,
  readingNote,
  theoremSection,
} from "./gaps.js";
import { ratesNote, rateTables } from "./groups.js";
import { flipsSection } from "./pairs.js";
import { proxyFacts, qualitySection } from "./proxies.js";
import { scoreSection } from "./scores.js";
import { stratumName } from "./strata.js";

const MOST_LINES = 240;
const MOST_DRAWN = 6;
const MOST_DRAWN_UNDER_PROXY = 4;

const SIGNS = `Each gap is drawn against the shaded tolerance: ${WORST_FIRST.filter(
  (verdict) => verdict !== "undefined",
)
  .map((verdict) => `${VERDICT_LOOK[verdict].sign}\u00a0${verdict}`)
  .join(", ")}.`;

const LIMITS = [
  "A statistical gap is one input to a judgement about fairness. It does not show why the gap arose, or whether it is lawful.",
  "A result for a group promises nothing to any one person in it.",
  "The intervals cover chance and, where one is named, the proxy. They do not cover people who are missing from the data, or errors in any other column.",
  "Unless a proxy is named for them, the groups are taken as recorded. Guessing a trait can be wrong, and can itself do harm.",
];

function firstPage(screen: FirstScreen): Block[] {
  const { result, leads, finding } = screen;
  const first = finding.gap;
  if (!first) return answerBlocks(screen, [], []);
  const tolerance = toleranceOf(result.spec, first.metric);
  const drawn = gapsShown(screen, first.proxy ? MOST_DRAWN_UNDER_PROXY : MOST_DRAWN).filter(
    (each) => gapUnit(each, tolerance) === gapUnit(first, tolerance),
  );
  if (first.adjustment && drawn.every(({ model }) => model === first.model))
    return answerBlocks(screen, [first], adjustedFigure(first, result));
  const count = drawn.filter(({ pooled }) => !pooled).length;
  const gaps = `${count < leads.length ? `${count} of the ${thousands(leads.length)} gaps` : count > 1 ? "the gaps" : "the gap"} measured`;
  const { band, rows, ...axes } = gapChart(drawn, tolerance, result.spec);
  const chart = {
    ...axes,
    band: lacksTolerance(result.spec, first.metric) ? { low: 0, high: 0, name: "No gap" } : band,
    rows: rows.map((row, place) => ({ ...row, verdict: verdictShown(drawn[place] ?? first, result) })),
  };
  return answerBlocks(screen, drawn, [
    ...figures([
      { name: "gaps", title: first.pooled ? `The pooled gap, and ${gaps}` : upperFirst(gaps), chart },
    ]),
    ...(first.proxy?.weighted ? proxyFacts(first, result) : []),
  ]);
}

function whatIfSection({ result, leads: all }: FirstScreen, counts: Counts): Block[] {
  const leads = all.filter(({ proxy, adjustment }) => proxy && !adjustment).slice(0, MOST_DRAWN);
  const cases = leads.flatMap((comparison) => whatIfCase(comparison, counts, result.spec));
  if (cases.length === 0) return [];
  const tipped = leads.filter(({ proxy }) => proxy?.tippingPoint != null);
  const { text, of } = result.proxies[0] ?? {};
  return section("What if the proxy is worse?", [
    say(
      `${text} stands in for the true ${of && ROLES[of].noun}. Its precision is how often its yes is right, and its recall is how many true cases it finds.`,
    ),
    ...tableOf(tipped, [
      ["Gap", "l", (each) => gapName(each, leads)],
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

/** The tables of gaps by score band start closed, since they are long and a chart already shows their means. */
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
  return section(
    "To pick the rows to check",
    [
      command(nextCommand),
      ...(lacksId ? [note("For ID_COLUMN, name the column that identifies a row.")] : []),
    ],
    3,
  );
}

/** `extra` goes on the first page, after the answer. */
export function auditPage(audited: AuditResult, tables: Counts, extra: readonly Block[] = []): Page {
  const screen = firstScreenOf(audited);
  const { result } = screen;
  const { spec } = result;
  const counts = {
    ...tables,
    strata: tables.strata.map((stratum) => ({ ...stratum, name: stratumName(stratum.name, spec) })),
  };
  const main = mainGaps(result);
  const gapsWhere = (test: (comparison: Comparison) => boolean) => gapGrids(result, main.filter(test));
  const whole = gapsWhere((each) => isWhole(each) && each.attribute.length === 1);
  const signs = main.every(({ metric }) => lacksTolerance(spec, metric)) ? [] : [note(SIGNS)];
  const deciding = new Set(result.criteria.flatMap(({ metrics }) => metrics));
  const listed = new Set(main.map(({ metric }) => metric));
  const others = result.comparisons.filter(
    (each) =>
      deciding.has(each.metric) &&
      each.metric !== "numberSelected" &&
      !listed.has(each.metric) &&
      each.band === null &&
      isWhole(each),
  );
  return {
    title: `Audit of ${listOf([...new Set(result.groups.map(({ model }) => model))])} by ${listOf(spec.group ?? [])}`,
    cover: spec,
    blocks: [
      ...firstPage(screen),
      ...extra,
      FOLD,
      ...adjustedSection(main, result, MOST_LINES),
      ...section(
        spec.adjust ? "The adjusted gaps" : "The gaps",
        whole.length > 0 ? [readingNote(result), ...signs, ...whole] : [],
      ),
      ...section(
        "Intersections",
        gapsWhere((each) => isWhole(each) && each.attribute.length > 1),
      ),
      ...section(
        "Like with like",
        gapsWhere((each) => !isWhole(each)),
      ),
      ...flipsSection(result, MOST_LINES),
      ...qualitySection(result, MOST_LINES),
      ...whatIfSection(screen, counts),
      ...section("The groups", [...rateTables(result, MOST_LINES, true), ...ratesNote(result)]),
      ...outcomeBlocks(result),
      ...reasoningSection(result),
      ...section("Findings", list(result.findings)),
      ...section("Warnings", list(result.warnings)),
      ...section("Assumptions", list(result.assumptions)),
      ...section("What the numbers cannot tell", list(LIMITS)),
      ...rowsSection(result),
      ...reproduction(commandLine("audit", spec.input ?? ["FILE"], AUDIT_OPTIONS, spec), result),
      ...nextSection(result),
      APPENDIX,
      ...scoreSection(result, MOST_LINES, true),
      ...definitionSection(result, true),
      ...section("Gaps behind the other definitions", gapGrids(result, others)),
      ...largestGapSection(result, MOST_LINES),
      ...disparitySection(result, MOST_LINES),
      ...(spec.theorems ? theoremSection(result, MOST_LINES) : []),
    ],
  };
}
