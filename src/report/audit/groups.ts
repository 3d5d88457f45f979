// Each group's own rates.

import type { AuditResult, GroupResult } from "../../audit/result.js";
import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import { sameName } from "../../counts/cells.js";
import { ROLES } from "../../counts/layout/roles.js";
import type { Estimate } from "../../fairness/estimate.js";
import { isMean, OUTCOMES } from "../../fairness/metrics.js";
import { nameOf, thousands } from "../../spec/phrases.js";
import { type Block, type Column, note, section, tableOf } from "../blocks.js";
import { sentences } from "../change-words.js";
import { UNFOLDED_ROWS } from "../charts/chart.js";
import { yesWord } from "../plain-words.js";
import { shortText, upperFirst } from "../wording.js";
import { scopeKey, scopeText } from "./gap-words.js";
import { capped } from "./gaps.js";

const RATES = [
  ["Base rate", "baseRate"],
  ["FPR", "falsePositiveRate"],
  ["FNR", "falseNegativeRate"],
  ["Precision", "precision"],
  ["Accuracy", "accuracy"],
  ["Mean prediction", "meanPrediction"],
  ["Mean error", "meanError"],
  ["Absolute error", "meanAbsoluteError"],
  ["RMSE", "rootMeanSquaredError"],
] as const;
const OUTCOME_NAMES = {
  tp: "True positives",
  fp: "False positives",
  fn: "False negatives",
  tn: "True negatives",
};

export const GROUP_COLUMN: Column<GroupResult> = [
  "Group",
  "l",
  ({ group, judged }) => nameOf(group) + (judged ? "" : " (not judged)"),
];
export const bySize = (one: GroupResult, other: GroupResult) => other.size - one.size;

/** A page shows only the top of a long table until it is opened. */
export const largestFirst = (groups: readonly GroupResult[]) =>
  groups.length > UNFOLDED_ROWS ? groups.toSorted(bySize) : groups;

/** The groups over all rows, for each attribute, model and class. */
export function wholeGroups({ groups }: AuditResult): [GroupResult, ...GroupResult[]][] {
  const whole = groups.filter(({ stratum }) => stratum === null);
  return [...groupBy(whole, scopeKey).values()];
}

/** Bounds are rounded outward to whole percents, so that six of them fit a line. */
function rateText(rate: Estimate | undefined): string {
  if (rate?.kind !== "bounded") return shortText(rate, "share");
  const inPercent = (share: number) => Number((100 * share).toFixed(6));
  return `${Math.floor(inPercent(rate.low))}–${Math.ceil(inPercent(rate.high ?? 1))}%`;
}

/** The rows that the four counts leave out. */
const UNLABELLED: Column<GroupResult> = [
  "No label",
  "r",
  ({ size, confusion }) => {
    const rows = confusion ? size - sum(OUTCOMES, (outcome) => confusion[outcome]) : 0;
    return rows > 0 ? thousands(rows) : "";
  },
];

export function rateTables(result: AuditResult, most: number, full: boolean): Block[] {
  return wholeGroups(result).flatMap((all) => {
    const { shown, rest } = capped(full ? largestFirst(all) : all, most, bySize, "largest");
    // A score's mean error stands with its other figures.
    const rates = [[upperFirst(yesWord(result.spec)), "selectionRate"] as const, ...RATES]
      .filter(([, metric]) => result.spec.predicted || !isMean(metric))
      .map(
        ([name, metric]): Column<GroupResult> => [
          name,
          "r",
          ({ metrics }) => (isMean(metric) ? shortText(metrics[metric], "plain") : rateText(metrics[metric])),
        ],
      );
    const counts = OUTCOMES.map(
      (outcome): Column<GroupResult> => [
        OUTCOME_NAMES[outcome],
        "r",
        ({ confusion }) => (confusion ? thousands(confusion[outcome]) : ""),
      ],
    );
    const isGuessed =
      result.proxies.some(({ of }) => ROLES[of].makesGroups) &&
      sameName(all[0].attribute.slice(0, 1), result.groups[0]?.attribute ?? []);
    const rows: Column<GroupResult> = [
      isGuessed ? "Rows by guess" : "Rows",
      "r",
      ({ size }) => thousands(size),
    ];
    const tables = [
      tableOf(shown, [GROUP_COLUMN, rows, ...rates]),
      full && all[0].confusion && tableOf(shown, [GROUP_COLUMN, ...counts, UNLABELLED]),
    ];
    const heading = `${result.spec.predicted ? "Means" : "Rates"} by ${scopeText(all[0], result.groups)}`;
    return section(heading, [...tables, rest], full ? 3 : 2);
  });
}

export function ratesNote({ groups, proxies, spec }: AuditResult): Block | false {
  if (spec.predicted && groups.some(({ metrics }) => metrics.meanError))
    return note("An error is the prediction minus the actual number. RMSE is the root mean squared error.");
  const terms = `FPR, the false positive rate, is the share of true noes that were ${yesWord(spec)}. FNR is the share of true yeses that were not.`;
  const truth = proxies.length > 0 && "The rates describe the truth, not its proxy.";
  return groups.some(({ metrics }) => metrics.truePositiveRate) && note(sentences(terms, truth));
}
