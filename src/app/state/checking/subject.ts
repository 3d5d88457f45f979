// What a set of answers is about, by which it is found again.
import { fingerprint } from "../../../counts/checked/draw-record.js";
import { ROLES } from "../../../counts/layout/roles.js";
import { type Condition, conditionText } from "../../../spec/condition.js";
import { type SpecKeys, valuesOf } from "../../jobs.js";
import { CHECKS_PREFIX, type CheckedSubject, guessedRoles } from "../checks.js";

export function subjectOf(sheet: string | undefined, options: SpecKeys): CheckedSubject {
  const textsOf = (key: string) => valuesOf<Condition>(options[key]).map(conditionText);
  const roles = guessedRoles(options).map((role) => ({
    role,
    truth: textsOf(role)[0],
    guess: textsOf(ROLES[role].guess),
    grades: textsOf(ROLES[role].grades),
  }));
  return { sheet, roles };
}

/** Stored answers are found by this, so it must not change. */
export function checksKey(digest: string, { sheet, roles }: CheckedSubject): string {
  const subjects = roles.map(({ truth, guess, grades }) => [truth, guess, grades]);
  return `${CHECKS_PREFIX}${digest}:${fingerprint(JSON.stringify([sheet, subjects]))}`;
}

/** A score asks the same whether it is cut or taken whole. Another cut, or other values for yes, may ask something else. */
export function asksTheSame(one: CheckedSubject, other: CheckedSubject): boolean {
  const scoresOf = ({ guess, grades }: CheckedSubject["roles"][number]) => [
    ...guess.map((text) => text.replace(/>.*/, "")),
    ...grades,
  ];
  return (
    one.sheet === other.sheet &&
    one.roles.length === other.roles.length &&
    one.roles.every((own, place) => {
      const twin = other.roles[place];
      if (twin?.role !== own.role || twin.truth !== own.truth) return false;
      if (own.guess.length > 0 && twin.guess.length > 0) return `${own.guess}` === `${twin.guess}`;
      return scoresOf(own).some((score) => scoresOf(twin).includes(score));
    })
  );
}
