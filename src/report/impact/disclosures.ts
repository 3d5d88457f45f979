// What New York City's rule asks a published summary to state beside its tables (6 RCNY 5-301(d) and 5-303(a)).

import type { ImpactResult } from "../../audit/impact/impact.js";
import { nameOf, thousands } from "../../spec/phrases.js";
import { type Block, facts, note, section, tableOf } from "../blocks.js";
import { shortText } from "../wording.js";

const BLANK = "________ (not stated)";

/** Each fact's name, and the option that gives it. */
const FACTS = {
  Tool: "system",
  "Independent auditor": "author",
  "Date of the bias audit": "auditDate",
  "Distribution date of the tool": "distributionDate",
  "Source of the data": "dataSource",
  "Explanation of the data": "dataExplanation",
} as const;

export function disclosureSection({ spec }: ImpactResult): Block[] {
  const stated = Object.entries(FACTS).map(([name, key]) => [name, spec[key]?.trim() || BLANK]);
  const limit =
    "This page sets out what Local Law 144 asks a summary to hold. It does not claim that anyone complies.";
  return section("About this audit", [facts(stated), note(limit)], 3);
}

export function exclusionSection({ tables }: ImpactResult): Block[] {
  const excluded = tables.flatMap(({ categories }) => categories.filter((each) => each.excluded));
  return section(
    "Excluded categories",
    tableOf(excluded, [
      ["Category", "l", ({ group }) => nameOf(group)],
      ["People", "r", ({ size }) => thousands(size)],
      ["Rate", "r", ({ rate }) => shortText(rate, "share")],
      ["The auditor's justification", "l", ({ justification }) => justification ?? BLANK],
    ]),
  );
}
