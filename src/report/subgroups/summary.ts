// A search for a terminal or a pull request.

import type { SubgroupResult } from "../../audit/subgroups/result.js";
import { thousands } from "../../spec/phrases.js";
import { rowsText, summaryEnding } from "../accounting.js";
import { type Block, FOLD, note, section } from "../blocks.js";
import { MOST_SHOWN, searchAnswer } from "./answer.js";
import { searchDetails, subgroupTable } from "./details.js";
import { subgroupsShown } from "./subgroup-text.js";

const MOST_OTHERS = MOST_SHOWN - 1;

export function searchSummary(result: SubgroupResult): Block[] {
  const others = subgroupsShown(result).slice(1);
  const heading =
    others.length > MOST_OTHERS
      ? `${MOST_OTHERS} of the ${thousands(others.length)} other gaps found`
      : "Also found";
  return [
    ...searchAnswer(result, section(heading, subgroupTable(others.slice(0, MOST_OTHERS), result), 3)),
    note(rowsText(result.rows)),
    FOLD,
    ...searchDetails(result),
    ...summaryEnding(result),
  ];
}
