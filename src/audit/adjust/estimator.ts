// Answers for gaps among rows that are alike in the controls. Each group's own values stay the raw estimator's.

import { memo, weakMemo } from "../../collections/memo.js";
import { sum } from "../../collections/sum.js";
import type { ControlSample } from "../../counts/controls/patterns.js";
import type { Counts, GroupCounts, Table } from "../../counts/table.js";
import { undefinedGap } from "../../fairness/contrast.js";
import type { Estimate } from "../../fairness/estimate.js";
import type { Gap, Question } from "../../fairness/estimator.js";
import { isRoot, rateBehind, summedFor } from "../../fairness/statistics.js";
import { judge, toleranceOf } from "../../fairness/verdict.js";
import { weightIn } from "../../inference/design.js";
import type { ProxyAnswer } from "../../proxy/answer.js";
import { rolesIn } from "../../proxy/corrected/parts.js";
import type { ProxyDetail } from "../../proxy/detail.js";
import type { ProxyEstimator } from "../../proxy/estimator.js";
import type { Where } from "../../proxy/partition.js";
import type { Spec } from "../../spec/commands/audit.js";
import { nameOf } from "../../spec/phrases.js";
import { type ArmFinder, armFinder } from "./arms.js";
import { type Fit, fitModels } from "./fit.js";
import { gapBetweenArms, type ResidualArm } from "./limits.js";
import { NO_ODDS_RATIO, oddsRatioFinder } from "./odds-ratio.js";
import { LEAST_OVERLAP } from "./overlap.js";
import type { Adjustment } from "./result.js";
import { guessedSide, isOfRating, rowsOfSide, type Side, sideOf } from "./sides.js";

export const NEEDS_CHECKED_TO_ADJUST = "an adjusted gap through a proxy needs checked rows in each group";
const TOO_FEW = "there are too few rows for so many controls";
const NO_OVERLAP = "the groups hardly overlap in the controls";
/** With more groups than this, the odds ratio's regression takes only the two that are compared. */
const MOST_IN_ONE_REGRESSION = 20;

type Two<T> = readonly [group: T, reference: T];
type Fitted = Fit & { readonly finders: Two<ArmFinder> };

/** What has been fitted on one sample. It outlives the estimators, since passes over the rows are made between them. */
export const fitsOn = weakMemo((_: ControlSample) => ({
  gaps: new Map<string, Fitted | null>(),
  oddsRatios: new Map<string, ReturnType<typeof oddsRatioFinder>>(),
}));

function kept<T>(store: Map<string, T>, key: readonly unknown[], compute: () => T): T {
  const id = JSON.stringify(key);
  if (!store.has(id)) store.set(id, compute());
  return store.get(id) as T;
}

/** One stratum's part of a gap, or the reason why it has none. */
interface Part {
  readonly sides: Two<Side>;
  readonly fit: Fit | null;
  readonly arms: Two<ResidualArm> | string;
}

const joined = (arms: readonly ResidualArm[]): ResidualArm => ({
  cells: arms.flatMap(({ cells }) => cells),
  blanks: [...new Set(arms.flatMap(({ blanks }) => blanks))],
  heaviestUnseen: Math.max(...arms.map(({ heaviestUnseen }) => heaviestUnseen)),
  residuals: {
    low: Math.min(...arms.map(({ residuals }) => residuals.low)),
    high: Math.max(...arms.map(({ residuals }) => residuals.high)),
  },
});

const usable = (parts: readonly Part[]) =>
  parts.flatMap(({ arms, fit }) =>
    typeof arms === "string" || !fit ? [] : [{ arms, fit, size: weightIn(arms[0].cells) }],
  );

function meanOver(parts: ReturnType<typeof usable>, of: (fit: Fit) => number): number {
  return sum(parts, ({ fit, size }) => size * of(fit)) / sum(parts, ({ size }) => size);
}

/** The outcome's model explains nearly the whole distance. The rest is spread over the controls by the size of their parts. */
function explainedBy(contributions: readonly number[], raw: Estimate, adjusted: Estimate): number[] {
  if (raw.value === null || adjusted.value === null) return [];
  const [rest, size] = [
    raw.value - adjusted.value - sum(contributions, Number),
    sum(contributions, Math.abs),
  ];
  return contributions.map(
    (value) => value + rest * (size > 0 ? Math.abs(value) / size : 1 / contributions.length),
  );
}

export function adjustedEstimator(
  raw: ProxyEstimator,
  table: Table,
  counts: Counts,
  sample: ControlSample,
  spec: Spec,
): ProxyEstimator {
  const fits = fitsOn(sample);
  const keyOf = (groups: readonly GroupCounts[], { metric, stratum, band }: Where) => [
    [table.attribute, table.model, table.class, metric, stratum, band],
    groups.map(({ name }) => name),
  ];
  const columnOf = (where: Where, isGuessed = false) =>
    (isGuessed && isOfRating(table, where) && table.rating) || summedFor(where.metric, table, counts);
  const amountOf = (where: Where, isGuessed = false) =>
    isOfRating(table, where) && !isGuessed ? undefined : columnOf(where, isGuessed)?.index;

  function partOf([pair, where, isGuessed]: readonly [Two<GroupCounts>, Where, boolean]): Part {
    const roles = rolesIn(table, where);
    const hasNoGuess = table.proxies.some(({ of, kind }) => kind === "none" && roles.includes(of));
    const side = (group: GroupCounts) =>
      isGuessed ? guessedSide(group, where, sample, hasNoGuess) : sideOf(table, group, where, sample);
    const [sides, amount] = [[side(pair[0]), side(pair[1])] as const, amountOf(where, isGuessed)];
    const empty = sides.findIndex(({ members }) => members.length === 0);
    if (empty >= 0) {
      const lack = `${rateBehind(where.metric).undefinedWhen} (${nameOf(pair[empty]?.name ?? [])})`;
      return { sides, fit: null, arms: sides[empty]?.isFull ? lack : NEEDS_CHECKED_TO_ADJUST };
    }
    const fit = kept(fits.gaps, [keyOf(pair, where), isGuessed], (): Fitted | null => {
      const rows = [rowsOfSide(sides[0], sample, amount), rowsOfSide(sides[1], sample, amount)] as const;
      const rowsInAll = sides.map(({ members }) =>
        sum(members, ({ origin }) => sample.origins[origin]?.raw.tally.rows ?? 0),
      );
      const found =
        rows.every(({ length }) => length > 0) &&
        fitModels(sample.controls, rows, { isRate: !columnOf(where), rowsInAll });
      if (!found) return null;
      const finder = (isGroup: boolean) => armFinder(sample, { models: found.models, isGroup, amount });
      return { ...found, finders: [finder(true), finder(false)] };
    });
    if (!fit || fit.overlap < LEAST_OVERLAP) return { sides, fit, arms: fit ? NO_OVERLAP : TOO_FEW };
    const arms = [
      fit.finders[0].armOf(sides[0], isGuessed),
      fit.finders[1].armOf(sides[1], isGuessed),
    ] as const;
    return { sides, fit, arms: arms.every(({ cells }) => weightIn(cells) > 0) ? arms : NO_OVERLAP };
  }
  const partFor = memo(partOf, ([pair, where, isGuessed]) => JSON.stringify([keyOf(pair, where), isGuessed]));

  /** Each row's weight already balances its stratum, so a pooled gap needs only the strata's rows together. */
  function gapOver(parts: readonly Part[], question: Question, isGuessed = false): Gap {
    const found = usable(parts);
    if (found.length === 0) return undefinedGap(String(parts[0]?.arms));
    const arms = [
      joined(found.map(({ arms }) => arms[0])),
      joined(found.map(({ arms }) => arms[1])),
    ] as const;
    return gapBetweenArms(
      arms,
      meanOver(found, ({ inflation }) => inflation),
      columnOf(question, isGuessed),
      question,
    );
  }

  function oddsRatioOf([group, reference]: Two<GroupCounts>, where: Where): Estimate {
    const groups = table.groups.length > MOST_IN_ONE_REGRESSION ? [group, reference] : table.groups;
    const rowsOf = (each: GroupCounts) => rowsOfSide(sideOf(table, each, where, sample), sample, undefined);
    const find = kept(fits.oddsRatios, keyOf(groups, where), () =>
      oddsRatioFinder(sample.controls, groups.map(rowsOf), 1 - spec.confidence),
    );
    return find(groups.indexOf(group), groups.indexOf(reference));
  }

  function adjustmentOf(
    pair: Two<GroupCounts>,
    parts: readonly Part[],
    question: Question,
    gaps: Record<"raw" | "adjusted", Estimate>,
  ): Adjustment {
    const [found, [only]] = [usable(parts), parts.length === 1 ? parts : []];
    // The models are of squares, and a root moves by their change over the sum of the two roots.
    const roots = isRoot(question.metric)
      ? sum(pair, (group) => raw.metric(group, question).estimate.value ?? 0)
      : 1;
    const unit = (sample.units[amountOf(question) ?? -1] ?? 1) / (roots || 1);
    const contributions = sample.controls.map(
      (_, control) => unit * meanOver(found, (fit) => fit.contributions[control] ?? 0),
    );
    return {
      raw: gaps.raw,
      oddsRatio: columnOf(question) || !only ? null : only.fit ? oddsRatioOf(pair, question) : NO_ODDS_RATIO,
      overlap: only?.fit?.overlap ?? (found.length > 0 ? meanOver(found, ({ overlap }) => overlap) : null),
      standIn: parts.map(({ fit }) => fit?.standIn).find(Boolean) ?? null,
      giveaway: parts.map(({ fit }) => fit?.giveaway).find(Boolean) ?? null,
      explained: explainedBy(contributions, gaps.raw, gaps.adjusted).map((value, control) => ({
        column: sample.controls[control]?.column ?? "",
        value,
      })),
    };
  }

  /** The raw gap's bounds and shortcuts say nothing of the adjusted one. Its own shortcut is to adjust on the guesses. */
  function proxyDetailOf(parts: readonly Part[], naive: Gap, question: Question): ProxyDetail {
    const sides = parts.flatMap((part) => part.sides);
    const isCorrected = sides.some(({ members }) => members.length > 0);
    const counted = parts.map((part) => part.sides.map(({ checkedRows }) => checkedRows));
    const sharesRows = rolesIn(table, { ...question, stratum: null }).includes("group");
    return {
      basis: sides.every(({ isFull }) => isFull) ? "full" : isCorrected ? "corrected" : "nothing",
      naive: naive.difference,
      naiveRatio: naive.ratio,
      naiveVerdict: judge(naive, toleranceOf(spec, question.metric)),
      checkedRows: sum(counted, (each) => (sharesRows ? Math.max(...each) : sum(each, Number))),
      ...{ bounds: null, sharp: false, theorems: {}, tippingPoint: null },
      ...{ checkedOnly: null, measured: null, width: null, contradicted: [] },
    };
  }

  function answer(
    pair: Two<GroupCounts>,
    question: Question,
    places: readonly Where[],
    plain: Gap & ProxyAnswer,
  ) {
    const partsOf = (isGuessed: boolean) => places.map((where) => partFor([pair, where, isGuessed]));
    const parts = partsOf(false);
    const gap = gapOver(parts, question);
    return {
      parts,
      gap: {
        ...gap,
        adjustment: adjustmentOf(pair, parts, question, { raw: plain.difference, adjusted: gap.difference }),
        notes: plain.notes,
        ...(plain.proxy && { proxy: proxyDetailOf(parts, gapOver(partsOf(true), question, true), question) }),
      },
    };
  }

  return {
    ...raw,
    gap: (group, reference, question) =>
      answer([group, reference], question, [question], raw.gap(group, reference, question)).gap,
    pooled(group, reference, question) {
      const places = counts.strata.map((stratum) => ({ ...question, stratum }));
      const { parts, gap } = answer(
        [group, reference],
        question,
        places,
        raw.pooled(group, reference, question),
      );
      const sizes = places.map((where) => sum(table.groups, (each) => raw.denominator(each, where).high));
      const lost = sum(sizes.entries(), ([place, size]) =>
        typeof parts[place]?.arms === "string" ? size : 0,
      );
      return { ...gap, leftOut: lost / sum(sizes, Number) || 0 };
    },
  };
}
