// A hiring audit's first screen: the ratio that matters most, how many are below four fifths, and the next step.

import {
  FOUR_FIFTHS,
  type ImpactCategory,
  type ImpactResult,
  type ImpactTable,
} from "../../audit/impact/impact.js";
import { sameName } from "../../counts/cells.js";
import type { Wording } from "../../spec/message.js";
import { listOf, nameOf, theGroup } from "../../spec/phrases.js";
import { clustersText } from "../accounting.js";
import { agreementTexts, standInText } from "../audit/proxies.js";
import { type Block, caution, figures, lead, present, say, subhead, title, whatNext } from "../blocks.js";
import { sentences } from "../change-words.js";
import type { IntervalChart } from "../charts/chart.js";
import { FIND_CAUSE, settlingStep, sharedStep } from "../next-step.js";
import { aboutText, isNegative } from "../plain-words.js";
import { cutoffText, rangesText, shortText, upperFirst } from "../wording.js";
import { intervalText, ratioText, screenOf, whyNone } from "./tables.js";

const MOST_DRAWN = 5;

interface Rated extends ImpactCategory {
  readonly table: ImpactTable;
  readonly highest: ImpactCategory | undefined;
}

/** How many more of a category would have been selected at the highest one's rate. */
const shortfall = ({ size, rate, highest }: Rated) =>
  size * Math.max(0, (highest?.rate.value ?? 0) - (rate.value ?? Infinity));

/** The categories with a ratio: those surely below the line first, and among equals the one that concerns most people. */
function ratedOf({ tables }: ImpactResult): Rated[] {
  const doubt = ({ interval, belowFourFifths }: Rated) =>
    interval === "below" ? 0 : belowFourFifths ? 1 : interval === "both-sides" ? 2 : 3;
  return tables
    .flatMap((table) => {
      const highest = table.categories.find(({ group }) => table.highest && sameName(group, table.highest));
      return table.categories.map((category) => ({ ...category, table, highest }));
    })
    .filter(({ interval }) => interval !== null)
    .sort(
      (one, other) =>
        Number(one.group === one.highest?.group) - Number(other.group === other.highest?.group) ||
        doubt(one) - doubt(other) ||
        shortfall(other) - shortfall(one) ||
        (one.naiveRatio ?? 1) - (other.naiveRatio ?? 1),
    );
}

function tally({ tables, caveats }: ImpactResult, rated: readonly Rated[]): string {
  const reasons = [...new Set(tables.flatMap((table) => whyNone(table) ?? []))];
  if (rated.length === 0) return `There is no impact ratio, since ${listOf(reasons, "or")}`;
  const below = rated.filter(({ belowFourFifths }) => belowFourFifths).length;
  if (below > 0)
    return `${below} of ${rated.length} impact ratios ${below === 1 ? "is" : "are"} below four fifths`;
  if (rated.some(({ belowFourFifths }) => belowFourFifths === null))
    return "These data cannot tell whether any impact ratio is below four fifths";
  if (caveats.length > 0) return "Subject to the cautions below, the impact ratios are four fifths or more";
  return reasons.length > 0
    ? "Some tables have no impact ratio, and the others have none below four fifths"
    : "No impact ratio is below four fifths";
}

const yesText = ({ measure, spec }: ImpactResult) =>
  measure === "scoringRate" ? "scored above the median" : (spec.yesMeans ?? "selected");

const SURENESS = {
  below: "Its whole interval is below four fifths.",
  above: "Its whole interval is four fifths or more.",
  "both-sides": "Its interval reaches both sides of four fifths.",
};

function ratioStory(first: Rated, result: ImpactResult): string {
  const { table, highest, impactRatio, interval, naiveRatio } = first;
  const [name, yes] = [theGroup(first.group, table.attribute), yesText(result)];
  const [were, wouldHave] = result.median === null ? [`were ${yes}`, `been ${yes}`] : [yes, yes];
  const sureness = interval ? SURENESS[interval] : "";
  const byGuess =
    naiveRatio == null ? "" : ` Taking the guessed groups at their word gives ${naiveRatio.toFixed(3)}.`;
  if (!highest || impactRatio.value === null)
    return `For ${name}, the true impact ratio lies somewhere from ${intervalText(first)}.${byGuess} ${sureness}`;
  const top = theGroup(highest.group, table.attribute);
  const people = naiveRatio === undefined && interval === "below" ? shortfall(first) : 0;
  return sentences(
    `In ${name}, ${shortText(first.rate, "share")} ${were}. ${upperFirst(top)} had the highest rate, ${shortText(highest.rate, "share")}.`,
    `That is an impact ratio of ${ratioText(first)} (${intervalText(first)}).${byGuess}`,
    sureness,
    people >= 1.5 &&
      `At equal rates, about ${aboutText(people)} more people in ${name} would have ${wouldHave}.`,
  );
}

function basisOf({ median, proxy, raters, clusters, spec }: ImpactResult): string {
  return sentences(
    median !== null &&
      `The scoring rate is the share above the whole sample's median, ${cutoffText(median)}.`,
    proxy && standInText(proxy),
    ...agreementTexts(raters),
    clustersText(clusters),
    spec.yesIs === "bad" &&
      "Impact ratios suit a yes that is good to get. Here it is bad, so a low ratio marks those who are better off.",
    `${rangesText(spec)}. The four-fifths line is a screen, not a legal verdict.`,
  );
}

function nextStep(first: Rated | undefined, { caveats, toSettle }: ImpactResult): Wording {
  const again = "audit again before this is published";
  const shared = sharedStep({ caveats }, { again, outranksBlanks: first?.interval === "below" });
  if (shared) return shared;
  if (toSettle)
    return settlingStep(toSettle, {
      gather: "audit again with",
      rows: ["person", "people"],
      line: "four fifths",
    });
  if (caveats.length > 0) return "deal with the cautions above before this is published.";
  if (!first) return "check the columns that give the groups and the selections, and audit again.";
  if (first.interval === "below") return FIND_CAUSE;
  return "audit again when the tool or the people change.";
}

function ratioFigure(rated: readonly Rated[], { measure }: ImpactResult): Block[] {
  const chart: IntervalChart = {
    kind: "intervals",
    unit: "ratio",
    axis: `${measure === "scoringRate" ? "Scoring" : "Selection"} rate over the highest category's`,
    band: { low: FOUR_FIFTHS, high: 1, name: "Four fifths or more" },
    legend: { true: "The impact ratio, with its interval" },
    rows: rated.slice(0, MOST_DRAWN).map((category) => {
      const screen = screenOf(category);
      return {
        label: nameOf(category.group),
        detail: nameOf(category.table.attribute),
        verdict: typeof screen === "string" ? null : screen,
        marks: [{ series: "true", estimate: category.impactRatio }],
      };
    }),
  };
  return figures([{ name: "impact-ratios", title: "The impact ratios that matter most", chart }]);
}

function ratioHeadline(
  result: ImpactResult,
  ratio: string,
  [group = "", highest]: readonly string[],
): string {
  const yes = yesText(result);
  return isNegative(yes)
    ? `The share ${yes} in ${group} was ${ratio} times that in ${highest}`
    : `${upperFirst(group)} ${result.median === null ? "was " : ""}${yes} ${ratio} times as often as ${highest}`;
}

export function impactAnswer(result: ImpactResult): Block[] {
  const rated = ratedOf(result);
  const [first] = rated;
  const count = tally(result, rated);
  const finding =
    first?.belowFourFifths &&
    first.highest &&
    first.impactRatio.value !== null &&
    ratioHeadline(
      result,
      ratioText(first),
      [first.group, first.highest.group].map((name) => theGroup(name, first.table.attribute)),
    );
  return present(
    title(finding || count),
    first && lead(ratioStory(first, result)),
    result.caveats.map(caution),
    finding && subhead(count),
    say(basisOf(result)),
    first && ratioFigure(rated, result),
    whatNext(nextStep(first, result)),
  );
}
