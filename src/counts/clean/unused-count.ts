import { mention, msg } from "../../spec/message.js";
import type { Notice } from "../../spec/notice.js";
import { quote } from "../../spec/phrases.js";
import { isAccepted } from "../conditions/cuts.js";
import { DOUBT_CODES } from "./doubts.js";

/** What SQL, pandas, R and Stata call the size of a group of rows, unless they are told otherwise, and what hiring tables do. */
const COUNT_NAME =
  /^(n|cnt|count|count\(.*\)|count_star\(\)|_?freq|frequency|(row_|head_?)count|(n|num)_rows|applicants)$/i;

export const isCountName = (column: string) => COUNT_NAME.test(column.trim());

/**
 * A table of counts has one row for each combination of values. Audited as one person a row, all its groups look alike,
 * and any gap would pass. `used` are the columns that have some other part in the audit.
 */
export function unusedCountNotices(
  columns: readonly string[],
  used: readonly (string | null)[],
  accept: readonly string[] | undefined,
): Notice[] {
  return columns
    .filter((column) => isCountName(column) && !used.includes(column) && !isAccepted(column, accept))
    .map((column) => ({
      code: DOUBT_CODES.count,
      ...msg`Column ${quote(column)} may say how many people each row stands for. Each row was counted once, and nothing can pass while that is unclear.
        Add ${mention("count", column)} if it does, or ${mention("accept", column)} if each row is one person.`,
    }));
}
