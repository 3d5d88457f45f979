// Several answers for one row are votes. Dropping the disputed rows would be biased, since they are the hard ones.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import { parseNumber } from "../../reading/numbers.js";
import { canonical, yesOrNo } from "../../reading/values.js";
import { byCodePoint } from "../../spec/names.js";
import type { ProxiedVariable } from "../layout/layout.js";
import { inRole, type Role } from "../layout/roles.js";
import type { ProxiedValue, ProxyValue, RaterAgreement } from "../table.js";
import type { Tally } from "../tally.js";

/** One answer, and the number of raters who give it. */
export interface Vote {
  readonly role: Role;
  readonly truth: ProxyValue;
  readonly count: number;
}

interface Voted {
  readonly proxies: readonly ProxiedValue[];
  readonly votes?: readonly Vote[];
}

export const choiceOf = (answer: ProxyValue) => yesOrNo(String(answer)) ?? canonical(String(answer));
const countOf = (votes: readonly Vote[]) => sum(votes, ({ count }) => count);
const byChoice = (votes: readonly Vote[]) => [...groupBy(votes, ({ truth }) => choiceOf(truth)).values()];

/** The answers that some rows have for one role, be they one or several. */
export function votesOf({ proxies, votes = [] }: Voted, role: Role): Vote[] {
  const cast = votes.filter((vote) => vote.role === role);
  const truth = inRole(proxies, role)?.truth ?? null;
  return cast.length > 0 || truth === null ? cast : [{ role, truth, count: 1 }];
}

/** The answer with the most votes, or the mean of ratings. It is null where there is none, or a tie. */
export function winnerOf(
  all: readonly Vote[],
  { role, isRating }: Pick<ProxiedVariable, "role" | "isRating">,
): ProxyValue | null {
  const votes = all.filter((vote) => vote.role === role);
  const [first, second] = byChoice(votes).sort((one, other) => countOf(other) - countOf(one));
  if (isRating && second) return meanRating(votes);
  if (!first || (second && countOf(second) === countOf(first))) return null;
  return first.map(({ truth }) => truth).sort((one, other) => byCodePoint(`${one}`, `${other}`))[0] ?? null;
}

/** An answer that is no number is passed on, to be refused by name. */
function meanRating(votes: readonly Vote[]): ProxyValue {
  const ratingOf = ({ truth }: Vote) => parseNumber(String(truth), null);
  const stray = votes.find((vote) => ratingOf(vote) === null);
  return stray?.truth ?? `${sum(votes, (vote) => (ratingOf(vote) ?? 0) * vote.count) / countOf(votes)}`;
}

/** The rows with the truth that their votes give. Where those tie, the rows were checked but have no answer. */
export function withVotes<Rows extends Voted>(
  rows: Rows,
  all: readonly Vote[],
  variables: readonly ProxiedVariable[],
): Rows & { readonly isUnanswered?: true } {
  const proxies = rows.proxies.map((value) => {
    const variable = inRole(variables, value.role);
    return { ...value, truth: variable ? winnerOf(all, variable) : null };
  });
  const votes = [...groupBy(all, ({ role }) => role).values()]
    .filter((cast) => countOf(cast) > 1)
    .flatMap(byChoice)
    .map((alike) => ({ role: alike[0].role, truth: alike[0].truth, count: countOf(alike) }));
  const isTied = votes.some(({ role }) => inRole(proxies, role)?.truth === null);
  return { ...rows, proxies, votes: votes.length > 0 ? votes : undefined, isUnanswered: isTied || undefined };
}

/** The chance that two different members, picked at random, are of one kind. `sizes` are the kinds'. */
export function chanceAlike(sizes: readonly number[]): number {
  const all = sum(sizes, Number);
  return sum(sizes, (size) => size * (size - 1)) / (all * (all - 1));
}

/** Both figures are of the same rows, and set one answer against another, so that they can be compared. */
export function raterAgreement(
  cells: readonly (Voted & { readonly tally: Tally })[],
  variables: readonly ProxiedVariable[],
): RaterAgreement[] {
  const voted = cells.filter(({ votes }) => votes);
  return variables.flatMap(({ role, guess, isRating }) => {
    const rated = voted.filter((cell) => countOf(votesOf(cell, role)) > 1);
    const rows = sum(rated, ({ tally }) => tally.rows);
    const mean = (share: (votes: readonly Vote[], reading: ProxyValue | null) => number) =>
      sum(
        rated,
        (cell) => cell.tally.rows * share(votesOf(cell, role), inRole(cell.proxies, role)?.reading ?? null),
      ) / rows;
    const shareLike = (votes: readonly Vote[], reading: ProxyValue | null) =>
      countOf(votes.filter(({ truth }) => reading !== null && choiceOf(truth) === choiceOf(reading))) /
      countOf(votes);
    if (rows === 0) return [];
    const agreement = mean((votes) => chanceAlike(byChoice(votes).map(countOf)));
    return { of: role, rows, agreement, proxyAgreement: guess && !isRating ? mean(shareLike) : null };
  });
}
