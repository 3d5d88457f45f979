import type { Counts } from "../../counts/table.js";
import { estimated } from "../../fairness/estimate.js";
import { conditionOf, type Factor } from "../subgroups/factors.js";
import type { Search } from "../subgroups/search.js";
import type { Searches } from "../subgroups/searches.js";
import { hasBothRates, kishSizeOf, strictGap } from "../subgroups/strict-gap.js";
import { dataInHand, whatWouldSettle } from "./forecast.js";
import type { OpenGap } from "./open-gap.js";
import type { ToSettle } from "./result.js";

/** Of thousands of subgroups, the smallest are the last to pass, and those that differ most are the first to exceed. */
const [SMALLEST, MOST_DIFFERENT] = [30, 10];

function openSubgroups({ all, table, alpha, tolerance }: Search, factors: readonly Factor[]): OpenGap[] {
  const measured = all.filter(hasBothRates);
  const chosen = new Set([
    ...measured.toSorted((one, other) => kishSizeOf(one.own) - kishSizeOf(other.own)).slice(0, SMALLEST),
    ...measured.toSorted((one, other) => other.evidence - one.evidence).slice(0, MOST_DIFFERENT),
  ]);
  return [...chosen].map((sides) => {
    const gap = strictGap(sides, table.cells, table, alpha);
    const conditions = sides.candidate.runs.flatMap(({ place, from, to }) =>
      factors[place] ? [conditionOf(factors[place], from, to)] : [],
    );
    const sideOf = (name: "own" | "others") => ({
      attribute: conditions.map(({ column }) => column),
      group: conditions.map(({ values }) => values.join(" or ")),
      stratum: null,
      rows: sides[name].rows,
      value: estimated(gap[name]),
      among: kishSizeOf(sides[name]),
    });
    return {
      gap: gap[tolerance.on],
      alpha,
      passAlpha: alpha,
      excessAlpha: alpha,
      tolerance,
      sides: [sideOf("own"), sideOf("others")],
    };
  });
}

/** `stopped` means that blanks alone stop a pass. */
export function toSettleSubgroups(
  searches: Searches["searches"],
  factors: readonly Factor[],
  { counts, spec, stopped }: { counts: Counts; spec: { missingAtRandom?: boolean }; stopped: boolean },
): ToSettle {
  const gaps = searches.flatMap((search) => (search.judged ? openSubgroups(search, factors) : []));
  return whatWouldSettle(
    gaps.map((gap) => ({ ...gap, isStoppedByBlanks: stopped })),
    { ...dataInHand(counts, spec, 0), growsInStep: true },
  );
}
