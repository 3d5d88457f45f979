// What a budget of labels should give, and what budget a width needs.

import { type Control, pacedMap } from "../../counts/query/control.js";
import type { Counts, ProxyDescription } from "../../counts/table.js";
import type { MetricName } from "../../fairness/metrics.js";
import { lacksTolerance, toleranceOf } from "../../fairness/verdict.js";
import { allocate } from "../../proxy/planning/allocation.js";
import { GUESSED_AGREEMENT } from "../../proxy/planning/belief.js";
import { type Forecast, forecast, labelsFor } from "../../proxy/planning/forecast.js";
import type { StratumSize, Target } from "../../proxy/planning/plan-model.js";
import type { Variance } from "../../proxy/planning/variance.js";
import type { Spec } from "../../spec/commands/audit.js";
import { msg } from "../../spec/message.js";
import type { Notice } from "../../spec/notice.js";
import { counted, listOf, percent } from "../../spec/phrases.js";
import type { Aim } from "./targets.js";

export interface Budget {
  readonly budget?: number;
  readonly targetWidth?: number;
  readonly singleWave?: boolean;
}

export interface Outlook extends Aim {
  readonly checked: number;
  /** For the whole budget, by plan and by rows drawn at random. */
  readonly forecast: {
    readonly budget: number;
    readonly planned: Forecast;
    readonly random: Forecast;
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

/** Where the plan stands before its next wave. */
interface Situation extends Aim {
  readonly counts: Counts;
  readonly targets: readonly Target[];
  readonly variances: readonly Variance[];
  readonly samplingStrata: readonly StratumSize[];
  /** The rows that are checked, those that could still be, and those that the budget has left to pay for. */
  readonly checked: number;
  readonly free: number;
  readonly labels: number;
}

export async function outlookOf(
  situation: Situation,
  spec: Spec & Budget,
  control?: Control,
): Promise<Outlook> {
  const { criteria, metrics, targets, variances, samplingStrata, checked, free, labels } = situation;
  const forecaster = {
    targets,
    samplingStrata,
    toleranceFor: (metric: MetricName) => (lacksTolerance(spec, metric) ? null : toleranceOf(spec, metric)),
    seed: spec.seed,
    map: pacedMap(control),
  };
  // Larger problems get fewer imagined samples, so that every forecast takes about as long.
  const runs = Math.round(Math.min(301, Math.max(15, 6000 / (targets.length + samplingStrata.length / 8))));
  const planned = (more: number, times = runs) =>
    forecast(forecaster, allocate(variances, samplingStrata, more), times);
  const random = (more: number, times = runs) => forecast(forecaster, more, times);
  const budgetFor = async (width: number, by: typeof planned) => {
    const more = await labelsFor(
      width,
      free,
      async (tried) => (await (tried === free ? planned : by)(tried, Math.ceil(runs / 6))).width,
    );
    return more === null ? null : checked + more;
  };
  const { targetWidth: width } = spec;
  return {
    criteria,
    metrics,
    checked,
    forecast:
      spec.budget === undefined
        ? null
        : { budget: checked + labels, planned: await planned(labels), random: await random(labels) },
    target:
      width === undefined
        ? null
        : {
            width,
            planned: await budgetFor(width, planned),
            random: await budgetFor(width, random),
            narrowest: (await planned(free)).width,
          },
    warnings: [...situation.counts.warnings, ...forecastWarnings(situation, spec)],
  };
}

const USUALLY = `${percent(GUESSED_AGREEMENT, 0)} of the time`;

/** What a forecast takes for granted before any row is checked. */
const TAKEN_FOR_GRANTED: Readonly<Record<ProxyDescription["kind"], string>> = {
  guess: `the proxy to be right ${USUALLY}`,
  score: "the score to be right more often the farther it is from its middle",
  probabilities: "the probabilities to be about right",
  none: `the label to agree with the prediction ${USUALLY}`,
};

function forecastWarnings(
  { counts, samplingStrata, checked, labels }: Situation,
  { cluster }: Spec,
): Notice[] {
  const [first, second] = counts.proxies;
  const usesStatedQuality = !second && first?.kind === "guess" && first.of !== "group";
  const taken = listOf([...new Set(counts.proxies.map(({ kind }) => TAKEN_FOR_GRANTED[kind]))]);
  const unreached = samplingStrata.filter((samplingStratum) => samplingStratum.checked === 0).length;
  return [
    checked === 0 && {
      code: "forecast-is-a-guess",
      message: `No row is checked yet, so the forecast is a guess: it takes ${taken}${usesStatedQuality ? ", unless its quality is stated" : ""}.`,
    },
    labels > 0 &&
      unreached > labels && {
        code: "budget-too-small",
        message: `The rows fall into ${counted(samplingStrata.length, "kind")}, and the budget cannot reach them all. Those left out take their worst case: raise it, or plan for fewer attributes.`,
      },
    cluster !== undefined && {
      code: "forecast-ignores-clusters",
      ...msg`The plan picks single rows, and its forecast takes them to be independent. The audit allows for --cluster, so its intervals may be wider.`,
    },
  ].filter((notice) => notice !== false);
}
