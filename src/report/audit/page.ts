// The audit as a report to be signed.

import type { AuditResult, Comparison, OutcomeComparison } from "../../audit/result.js";
import { whatIfCase } from "../../audit/what-if.js";
import { ROLES } from "../../counts/layout/roles.js";
import type { Counts } from "../../counts/table.js";
import { lacksTolerance, toleranceOf, type Verdict } from "../../fairness/verdict.js";
import { AUDIT_OPTIONS } from "../../spec/commands/audit.js";
import { listOf, thousands } from "../../spec/phrases.js";
import { pageEnding } from "../accounting.js";
import {
  APPENDIX,
  type Block,
  FOLD,
  figures,
  list,
  note,
  type Page,
  present,
  say,
  section,
  tableOf,
} from "../blocks.js";
import { noGapBand } from "../charts/chart.js";
import { VERDICT_LOOK } from "../charts/look.js";
import { modelTitles } from "../model-titles.js";
import { upperFirst, verdictEntry } from "../wording.js";
import { adjustedFigure, adjustedSection } from "./adjusted.js";
import { definitionSection, reasoningSection } from "./definitions.js";
import { answerBlocks, pickingBlocks } from "./first-screen/answer.js";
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

const signOf = (verdict: Verdict) => `${VERDICT_LOOK[verdict].sign}\u00a0${verdict}`;
const SIGNS = `Each gap is drawn against the shaded tolerance: ${signOf("exceeds")}, ${signOf("inconclusive")}, ${signOf("within")}.`;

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
    band: lacksTolerance(result.spec, first.metric) ? noGapBand(axes.unit) : band,
    rows: rows.map((row, place) => ({ ...row, verdict: verdictShown(drawn[place] ?? first, result) })),
  };
  const title = first.pooled ? `The pooled gap, and ${gaps}` : upperFirst(gaps);
  const shortcuts = first.proxy?.weighted ? proxyFacts(first, result) : [];
  return answerBlocks(screen, drawn, [...figures([{ name: "gaps", title, chart }]), ...shortcuts]);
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
    tipped.length > 0 &&
      note("A naive verdict stands if precision and recall are at least its tipping point in both groups."),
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
  const signs = !main.every(({ metric }) => lacksTolerance(spec, metric)) && note(SIGNS);
  const intersections = gapsWhere((each) => isWhole(each) && each.attribute.length > 1);
  const inStrata = gapsWhere((each) => !isWhole(each));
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
    title: `Audit of ${listOf(
      modelTitles(
        result.groups.map(({ model }) => model),
        spec,
      ),
    )} by ${listOf(spec.group ?? [])}`,
    cover: spec,
    blocks: present(
      firstPage(screen),
      extra,
      FOLD,
      adjustedSection(main, result, MOST_LINES),
      section(
        spec.adjust ? "The adjusted gaps" : "The gaps",
        whole.length > 0 ? [readingNote(result), signs, whole] : [],
      ),
      section("Intersections", intersections),
      section("Like with like", inStrata),
      flipsSection(result, MOST_LINES),
      qualitySection(result, MOST_LINES),
      whatIfSection(screen, counts),
      section("The groups", [rateTables(result, MOST_LINES, true), ratesNote(result)]),
      outcomeBlocks(result),
      reasoningSection(result),
      section("Findings", list(result.findings)),
      pageEnding("audit", AUDIT_OPTIONS, result, LIMITS),
      pickingBlocks(result),
      APPENDIX,
      scoreSection(result, MOST_LINES, true),
      definitionSection(result, true),
      section("Gaps behind the other definitions", gapGrids(result, others)),
      largestGapSection(result, MOST_LINES),
      disparitySection(result, MOST_LINES),
      spec.theorems && theoremSection(result, MOST_LINES),
    ),
  };
}
