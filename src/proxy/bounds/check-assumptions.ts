// Tests the optional assumptions against the data, and narrows a gap by those that pass.

import type { Question } from "../../fairness/estimator.js";
import { isRate, RATES, type Rate } from "../../fairness/metrics.js";
import { listMessages, mention, msg } from "../../spec/message.js";
import { pick } from "../../spec/option.js";
import { listOf, nameOf, quote } from "../../spec/phrases.js";
import { differenceOf, type Point } from "../../stats/interval.js";
import { clamp, overlap, type Span, spanOf } from "../../stats/span.js";
import { boxed, kindRates } from "../corrected/measured.js";
import { isEstimated } from "../grounds.js";
import type { GroupEvidence, TableEvidence } from "../group-evidence.js";
import type { Note } from "../notes.js";
import { warningNote } from "../notes.js";
import { rateRange } from "./rate-program.js";
import { type Assumptions, type Theorems, theoremsOf } from "./theorems.js";
import { assumedSpan, canHold, errorsIn, kindsIn, observedRate, type Pair } from "./under-assumptions.js";

const KEYS = ["diagonal", "closeness", "independence"] as const;
type Key = (typeof KEYS)[number];

export interface TestedAssumptions {
  /** The assumptions that the data do not contradict. */
  readonly usable: Assumptions;
  readonly contradicted: readonly Key[];
  readonly notes: readonly Note[];
}

/** `whole` holds the two groups split by proxy and prediction alone, which is what the assumptions speak of. */
export function testAssumptions(
  { spec, testAlpha, table }: TableEvidence,
  whole: Pair<GroupEvidence>,
): TestedAssumptions {
  const notes: Note[] = [];
  const keys = KEYS.filter((key) => spec[key] !== undefined);
  if (keys.length === 0 || !table.hasPrediction || table.allClasses)
    return { usable: {}, contradicted: [], notes };
  const alpha = testAlpha / 4;
  const checked = whole.every(isEstimated) ? whole.map((side) => boxed(kindRates(side, alpha))) : [];
  const ratesDiffer = whole.some(({ parts }) => {
    const [flagged, unflagged] = [true, false].map((side) => observedRate(parts, side, testAlpha));
    const gap = flagged && unflagged && differenceOf(flagged, unflagged);
    return gap && (gap.low > 0 || gap.high < 0);
  });
  const holds = (some: readonly Key[]) => {
    const assumptions: Assumptions = pick(spec, some);
    if (assumptions.independence === "both" && ratesDiffer) return false;
    return checked[0] && checked[1]
      ? rateRange(checked[0], checked[1], assumptions) !== null
      : canHold(whole, assumptions, alpha);
  };
  const names = listOf(whole.map(({ group }) => quote(nameOf(group.name))).reverse());
  const flags = (some: readonly Key[]) => listMessages(some.map((key) => msg`${mention(key)} ${spec[key]}`));
  if (!holds(keys)) {
    const alone = keys.filter((key) => !holds([key]));
    const contradicted = alone.length > 0 ? alone : keys;
    notes.push(
      warningNote(
        "contradicted",
        msg`The rows of ${names} contradict ${flags(contradicted)}${alone.length > 0 ? "" : " taken together"}, beyond chance.`,
      ),
    );
    return { usable: {}, contradicted, notes };
  }
  const usable: Assumptions = pick(spec, keys);
  if (checked.length > 0 || canHold(whole, solvable(usable))) return { usable, contradicted: [], notes };
  notes.push(
    warningNote(
      "does-not-fit",
      msg`The rows of ${names} do not quite fit ${flags(keys)}, perhaps by chance, so the bounds do without.`,
    ),
  );
  return { usable: {}, contradicted: [], notes };
}

/**
 * Independence of both needs exactly equal rates, which no sample has. So the linear program uses the weaker
 * independence of the truth.
 */
function solvable(assumptions: Assumptions): Assumptions {
  return assumptions.independence === "both" ? { ...assumptions, independence: "truth" } : assumptions;
}

/**
 * Which rows a rate is taken among: true for the true cases, false for the rest, and null for a rate that the
 * theorems do not cover.
 */
function conditionedOn({ metric, stratum }: Question, { lens }: GroupEvidence): boolean | null {
  if (!lens.whole || !isRate(metric)) return null;
  if (stratum) return stratum.truth !== false;
  const among = RATES[metric].among.join();
  return among === "tp,fn" ? true : among === "fp,tn" ? false : null;
}

export function theoremsFor(
  sides: Pair<GroupEvidence>,
  question: Question,
  { usable }: TestedAssumptions,
): Theorems {
  const side = conditionedOn(question, sides[0]);
  if (side === null) return {};
  const [reference, group] = sides.map((each) =>
    ["nothing", "overall"].includes(each.basis) ? null : errorsIn(each, side),
  );
  if (!reference || !group) return usable.independence === "both" ? { "4.1": 0 } : {};
  // Closeness says nothing of the rows that are neither true cases nor flagged.
  return theoremsOf(reference, group, side ? usable : { ...usable, closeness: undefined });
}

/**
 * Narrows `plain`, the gap from the proxy's quality alone, by the assumptions, and says whether the result is still
 * sharp.
 */
export function narrowed(
  sides: Pair<GroupEvidence>,
  {
    rate,
    question,
    plain,
    naive: naively,
  }: { rate: Rate; question: Question; plain: Span; naive: () => Point | null },
  tested: TestedAssumptions,
): { span: Span; sharp: boolean; notes?: readonly Note[] } {
  const { usable } = tested;
  const keys = KEYS.filter((key) => usable[key] !== undefined);
  if (keys.length === 0) return { span: plain, sharp: true };
  const within = (span: Span, sharp: boolean, used: readonly Key[]) => {
    const bounds = overlap(
      { low: span.least, high: span.greatest },
      { low: plain.least, high: plain.greatest },
    );
    if (bounds.low > bounds.high + 1e-9) return { span: plain, sharp: false };

    const least = Math.min(bounds.low, bounds.high);
    return {
      span: {
        least,
        greatest: bounds.high,
        low: clamp(span.low, { low: plain.low, high: least }),
        high: clamp(span.high, { low: bounds.high, high: plain.high }),
      },
      sharp,
      notes: used.map((assumes) => ({ assumes })),
    };
  };

  const theorems = theoremsFor(sides, question, tested);
  const naive = Object.keys(theorems).length > 0 ? naively() : null;
  if (naive && theorems["4.1"] === 0) return within(spanOf(naive), true, ["independence"]);
  if (sides[0].lens.whole && sides.every((side) => side.basis !== "overall" && kindsIn(side))) {
    const span = assumedSpan(sides, rate, solvable(usable), question.alpha);
    if (span) return within(span, true, keys);
  }
  // If precision or recall is a range, the program is not linear. The theorems still apply, unless the figures were
  // measured on a sample.
  const certain = sides.every(
    ({ basis, quality: { own, overall } }) => basis === "stated" && !overall && !own.precision.reach,
  );
  const reach = Math.min(...Object.values(theorems));
  if (!naive || !certain || conditionedOn(question, sides[0]) !== true || reach === Infinity)
    return { span: plain, sharp: false };
  return within(
    {
      least: naive.value - reach,
      greatest: naive.value + reach,
      low: naive.low - reach,
      high: naive.high + reach,
    },
    false,
    keys,
  );
}
