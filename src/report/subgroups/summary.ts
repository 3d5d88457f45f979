// A search for a terminal or a pull request.

import type { SubgroupResult } from "../../audit/subgroups/result.js";
import { thousands } from "../../spec/phrases.js";
import { rowsText } from "../accounting.js";
import { type Block, FOLD, note, section } from "../blocks.js";
import { searchAnswer, subgroupsShown } from "./answer.js";
import { searchDetails, subgroupTable } from "./details.js";

const MOST_OTHERS = 4;

export function searchSummary(result: SubgroupResult): Block[] {
  const others = subgroupsShown(result).slice(1);
  const heading =
    others.length > MOST_OTHERS
      ? `The next ${MOST_OTHERS} of ${thousands(others.length)} more beyond chance`
      : "Also beyond chance";
  return [
    ...searchAnswer(result, section(heading, subgroupTable(others.slice(0, MOST_OTHERS), result), 3)),
    note(rowsText(result.rows)),
    FOLD,
    ...searchDetails(result),
  ];
}
