// A true variable may be named as several columns, one for each rater: `ann,bo`, or `ann,bo=refused`.

import type { Spec } from "../../spec/commands/audit.js";
import { type Condition, columnOf } from "../../spec/condition.js";
import { InputError } from "../../spec/input-error.js";
import { mention, msg } from "../../spec/message.js";
import { unknownColumn } from "../../spec/names.js";
import { quote } from "../../spec/phrases.js";
import { ROLE_NAMES, ROLES, type Role } from "./roles.js";

/** The names between the commas of a condition's column. */
export function raterNames(condition: Condition): string[] {
  const written = typeof condition === "string" ? (condition.split(/!=|[<>=]/)[0] ?? "") : condition.column;
  return written.split(",").map((name) => name.trim());
}

/** The condition once for each rater. */
export function eachRater(condition: Condition): Condition[] {
  return raterNames(condition).map((column) =>
    typeof condition === "string"
      ? column + (/(!=|[<>=]).*/s.exec(condition)?.[0] ?? "")
      : { ...condition, column },
  );
}

/** The conditions that give the truth in a table with these columns. A column's own name may hold a comma. */
export function trueConditions(condition: Condition, columns: readonly string[]): Condition[] {
  const isHere = (each: Condition) => columnOf(each, columns) !== undefined;
  return isHere(condition) ? [condition] : eachRater(condition).filter(isHere);
}

/**
 * The roles whose truth is named as raters' columns. `tables` are the columns of the data and of each validation file.
 * Once one rater is found, all must be, or a misspelt name would lose its votes.
 */
export function votedRoles(settings: Partial<Spec>, tables: readonly (readonly string[])[]): Role[] {
  const isFound = (condition: Condition) =>
    tables.some((columns) => columnOf(condition, columns) !== undefined);
  return ROLE_NAMES.filter((role) => {
    const truth = ROLES[role].trueCondition(settings);
    if (truth === undefined || isFound(truth) || !eachRater(truth).some(isFound)) return false;
    const names = raterNames(truth);
    const absent = eachRater(truth).findIndex((each) => !isFound(each));
    if (absent >= 0) throw unknownColumn(names[absent] ?? "", [...new Set(tables.flat())], mention(role));
    const columns = names.map((column) => tables.map((own) => columnOf({ column }, own)).join("\n"));
    const twice = names.find((_, index) => columns.indexOf(columns[index] ?? "") < index);
    if (twice !== undefined)
      throw new InputError(
        msg`${mention(role)} names ${quote(twice)} twice, so it would have two votes. Name it once.`,
      );
    return true;
  });
}

/** For a job that needs the variable in every row. */
export function checkNoRaters(
  role: Role,
  condition: Condition | undefined,
  columns: readonly string[],
): void {
  if (condition === undefined || trueConditions(condition, columns).length < 2) return;
  throw new InputError(
    msg`${mention(role)} ${quote(raterNames(condition).join())} names several raters, whose ties would leave rows unknown. Name one column, or use fairbound audit.`,
  );
}
