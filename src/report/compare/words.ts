// How changes are named and ordered.

import type {
  CompareResult,
  GapBeforeAndAfter,
  GapChange,
  OverallChange,
} from "../../audit/compare/result.js";
import { intervalOf } from "../../fairness/estimate.js";
import { isMean, METRICS } from "../../fairness/metrics.js";
import type { Verdict } from "../../fairness/verdict.js";
import { nameOf } from "../../spec/phrases.js";
import { plain, type Unit } from "../wording.js";

/** The figures that a gap's verdicts rest on. */
export const judgedFigures = (change: GapChange): GapBeforeAndAfter => change.ratio ?? change;

export const ownUnit = ({ metric }: Pick<OverallChange, "metric">): Unit =>
  isMean(metric) ? "plain" : "share";
export const stepUnit = ({ metric }: Pick<OverallChange, "metric">): Unit =>
  isMean(metric) ? "signed" : "points";
export const changeUnit = (change: GapChange): Unit => (change.ratio ? "ratio" : stepUnit(change));

export function measureText({ metric, stratum, class: name }: GapChange | OverallChange): string {
  const inside = [stratum && nameOf(stratum), name && `class ${name}`].filter(Boolean);
  return METRICS[metric].title + (inside.length > 0 ? ` (${inside.join(", ")})` : "");
}

/** Names such as "yes" or "1" mean little without their attribute, where there are several. */
export function namesText({ changes }: CompareResult, attribute: readonly string[], names: string): string {
  return changes.some((each) => nameOf(each.attribute) !== nameOf(attribute))
    ? `${nameOf(attribute)}: ${names}`
    : names;
}

export const groupsText = (result: CompareResult, { attribute, group, reference }: GapChange) =>
  namesText(result, attribute, `${nameOf(group)} against ${nameOf(reference)}`);

const LOOKS = { narrower: "within", wider: "exceeds", inconclusive: "inconclusive" } as const;

export function changeEntry(change: GapChange): { text: string; verdict: Verdict } {
  return judgedFigures(change).sizeChange.kind === "undefined"
    ? { text: "undefined", verdict: "undefined" }
    : { text: change.verdict, verdict: LOOKS[change.verdict] };
}

/** The gate is shown only against a tolerance that the user chose. */
export const showsGate = ({ gate, spec }: CompareResult) =>
  gate !== null && (spec.tolerance ?? spec.minRatio) !== undefined;

export function allowedText({ tolerance: { on, high }, spec }: CompareResult): string {
  if (on === "ratio") return `a factor of ${plain(high)}`;
  const stated = Number((spec.predicted ? high : high * 100).toPrecision(10));
  return spec.predicted ? `${stated}` : `${stated} ${stated === 1 ? "point" : "points"}`;
}

/** The judged gaps and any others asked for, the most pressing first: what grew, then what shrank, the surest first. */
export function shownChanges(result: CompareResult): GapChange[] {
  const named = new Set<string>(result.spec.metric);
  const stratified = result.changes.some(({ stratum }) => stratum !== null);
  const ranked = result.changes
    .filter(
      ({ judged, metric, stratum }) => judged || (named.has(metric) && (stratum !== null) === stratified),
    )
    .map((change) => {
      const { low = -Infinity, high = Infinity } = intervalOf(judgedFigures(change).sizeChange) ?? {};
      const after = intervalOf(change.after);
      const blocks = showsGate(result) && change.gate !== "within";
      const [rank, size] =
        change.verdict === "wider"
          ? [0, low]
          : change.verdict === "narrower"
            ? [2, -high]
            : [blocks ? 1 : 3, after ? Math.max(after.low, -after.high) : -Number.MAX_VALUE];
      return { change, rank: change.judged ? rank : 4, size };
    });
  return ranked
    .sort((one, other) => one.rank - other.rank || other.size - one.size)
    .map(({ change }) => change);
}
