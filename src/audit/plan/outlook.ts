// What a budget of labels should give, and what budget a width or a verdict needs.

import { sum } from "../../collections/sum.js";
import { type Control, pacedMap } from "../../counts/query/control.js";
import type { ProxyDescription } from "../../counts/table.js";
import { intervalOf } from "../../fairness/estimate.js";
import { allocate } from "../../proxy/planning/allocation.js";
import { GUESSED_AGREEMENT } from "../../proxy/planning/belief.js";
import { byChance, drawnAmong, fewestLabels } from "../../proxy/planning/forecast.js";
import type { Spec } from "../../spec/commands/audit.js";
import type { Notice } from "../../spec/notice.js";
import { counted, listOf, percent } from "../../spec/phrases.js";
import { seededRandom } from "../../stats/random.js";
import {
  type Looks,
  labelsForVerdict,
  type SupposedGap,
  supposeNaiveGap,
  supposeNoGap,
} from "./labels-needed.js";
import type { Budget } from "./looks.js";
import { wouldBeSure } from "./open-gaps.js";
import { gapsAfter, type Situation } from "./situation.js";
import { type Aim, otherGapsNotice } from "./targets.js";

export interface Forecast {
  /** The median width of the widest interval behind the criterion. */
  readonly width: number;
  /** The share of imagined futures with a verdict. It is not printed, since it runs high: imagined errors make gaps of their own. */
  readonly chanceOfVerdict: number;
}

export interface Outlook extends Aim {
  /** What is drawn, and what every number of labels counts. An item is all the rows of one id. */
  readonly unit: "row" | "item";
  readonly checked: number;
  /** For the whole budget, by plan and by rows drawn at random. */
  readonly forecast: {
    readonly budget: number;
    readonly planned: Forecast;
    readonly random: Forecast;
  } | null;
  /**
   * Before any row is checked, the labels that a verdict should take by this plan: with no gap, and with the gaps that the
   * proxy shows. Each is null where even checking every row would not do. `shownBy` is null where there is no proxy.
   */
  readonly labelsForVerdict: {
    readonly noGap: number | null;
    readonly shownGap: number | null;
    readonly shownBy: "proxy" | null;
  } | null;
  /** The budgets that reach `width`. Each is null where even checking every row would not: more rows are needed. */
  readonly target: {
    readonly width: number;
    readonly planned: number | null;
    readonly random: number | null;
    readonly narrowest: number;
  } | null;
  readonly warnings: readonly Notice[];
}

interface Course {
  readonly isSettled: boolean;
  /** What the next wave aims at, if that is the gaps that keep the verdict open. */
  readonly openGaps: Situation["variances"] | null;
}

const FEWEST_RUNS = 15;

export async function outlookOf(
  situation: Situation,
  looks: Looks,
  spec: Spec & Budget & Course,
  control?: Control,
): Promise<Outlook> {
  const { criteria, metrics, targets, variances, blocks, sizes, checked, free } = situation;
  const map = pacedMap(control);
  // Larger problems get fewer imagined samples, so that every forecast takes about as long.
  const strata = situation.design.samplingStrata.length;
  // A plan that checks until it is sure is run more often, and seldom reaches its whole budget.
  const effort = spec.untilSure ? 1200 : 6000;
  const many = Math.min(301, Math.max(FEWEST_RUNS, effort / (targets.length + strata / 8)));
  // Fewer will do for each step of a search, and for a forecast that is a guess anyway.
  const few = Math.ceil(many / 6);
  const runs = checked > 0 ? Math.round(many) : Math.max(FEWEST_RUNS, few);
  // Which gaps are open is only a guess until some rows are checked.
  const aims = (checked > 0 && spec.openGaps) || variances;

  async function forecast(more: number, isPlanned: boolean, times = runs): Promise<Forecast> {
    const random = seededRandom(spec.seed, "forecast");
    const answerer = byChance(random, seededRandom(spec.seed, "truths"));
    const left = sizes.map((size) => size.free);
    const planned = isPlanned ? allocate(more === free ? variances : aims, sizes, more) : null;
    const outcomes = await map(Array(times), () => {
      const draws =
        planned ?? drawnAmong(more, left, random).map((drawn, place) => Math.min(drawn, left[place] ?? 0));
      const gapOf = gapsAfter(situation, draws, looks.last.share, { answerer, isPlanned });
      const width = targets.reduce((widest, target) => {
        const gap = gapOf(target, target.question);
        const { low = 0, high = 0 } = (gap && intervalOf(gap.difference)) ?? {};
        return Math.max(widest, high - low);
      }, 0);
      // A search for a width has no use for the verdict.
      return { width, isSure: times === runs && wouldBeSure(targets, gapOf) };
    });
    const widths = outcomes.map(({ width }) => width).sort((first, second) => first - second);
    return {
      width: widths[times >> 1] ?? 0,
      chanceOfVerdict: sum(outcomes, ({ isSure }) => Number(isSure)) / times,
    };
  }
  async function budgetFor(width: number, isPlanned: boolean) {
    const more = await fewestLabels(
      free,
      async (tried) => (await forecast(tried, isPlanned || tried === free, few)).width <= width,
    );
    return more === null ? null : checked + more;
  }
  const { targetWidth: width, isSettled } = spec;
  const budget = isSettled ? undefined : spec.budget;
  const labels = budget === undefined ? 0 : looks.last.labels - checked;
  return {
    criteria,
    metrics,
    unit: blocks.some(({ items }) => items) ? "item" : "row",
    checked,
    forecast:
      budget === undefined
        ? null
        : {
            budget: checked + labels,
            planned: await forecast(labels, true),
            random: await forecast(labels, false),
          },
    labelsForVerdict:
      isSettled || checked > 0
        ? null
        : await verdictOutlook(
            situation,
            spec.untilSure ? looks : { ...looks, early: [] },
            spec.openGaps !== null,
          ),
    target:
      width === undefined
        ? null
        : {
            width,
            planned: await budgetFor(width, true),
            random: await budgetFor(width, false),
            narrowest: (await forecast(free, true)).width,
          },
    warnings: [
      ...situation.counts.warnings,
      ...forecastWarnings(situation, labels),
      ...(isSettled ? [] : otherGapsNotice(spec, situation)),
    ],
  };
}

async function verdictOutlook(
  situation: Situation,
  looks: Looks,
  aimsAtOpen: boolean,
): Promise<Outlook["labelsForVerdict"]> {
  const { targets, counts } = situation;
  if (targets.every(({ tolerance }) => tolerance === null)) return null;
  const needed = (suppose: SupposedGap) => labelsForVerdict(situation, suppose, looks, aimsAtOpen);
  const noGap = await needed(supposeNoGap);
  if (counts.proxies.some(({ kind }) => kind === "none")) return { noGap, shownGap: null, shownBy: null };
  return { noGap, shownGap: await needed(supposeNaiveGap), shownBy: "proxy" };
}

const USUALLY = `${percent(GUESSED_AGREEMENT, 0)} of the time`;

/** What a forecast takes for granted before any row is checked. */
const TAKEN_FOR_GRANTED: Readonly<Record<ProxyDescription["kind"], string>> = {
  guess: `the proxy to be right ${USUALLY}`,
  score: "the score to be right more often the farther it is from its middle",
  probabilities: "the probabilities to be about right",
  none: `the label to agree with the prediction ${USUALLY}`,
};

function forecastWarnings({ counts, sizes, checked }: Situation, labels: number): Notice[] {
  const [first, second] = counts.proxies;
  const usesStatedQuality = !second && first?.kind === "guess" && first.of !== "group";
  const taken = listOf([...new Set(counts.proxies.map(({ kind }) => TAKEN_FOR_GRANTED[kind]))]);
  const unreached = sizes.filter((size) => size.checked === 0).length;
  return [
    checked === 0 && {
      code: "forecast-is-a-guess",
      message: `No row is checked yet, so the forecast is a guess: it takes ${taken}${usesStatedQuality ? ", unless its quality is stated" : ""}.`,
    },
    labels > 0 &&
      unreached > labels && {
        code: "budget-too-small",
        message: `The rows fall into ${counted(sizes.length, "kind")}, and the budget cannot reach them all. Those left out take their worst case: raise it, or plan for fewer attributes.`,
      },
  ].filter((notice) => notice !== false);
}
