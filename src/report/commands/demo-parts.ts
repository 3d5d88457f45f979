// What the two demos' texts and reports share.
import type { AuditResult, Comparison } from "../../audit/result.js";
import type { Spec } from "../../spec/commands/audit.js";
import type { Block } from "../blocks.js";

export interface DemoStep<Result> {
  readonly command: string;
  readonly result: Result;
}

/** What a demo adds to the report of its last audit. */
export interface DemoPage {
  readonly words: Pick<Spec, "title" | "yesMeans" | "yesIs" | "labelMeans">;
  readonly caveat: string;
  readonly extra: readonly Block[];
}

export const inWords = (result: AuditResult, words: DemoPage["words"]): AuditResult => ({
  ...result,
  spec: { ...result.spec, ...words },
});

/** Both demos follow one group's gap in false positive rate. */
export function falsePositiveGap({ comparisons }: AuditResult, name: string): Comparison {
  const found = comparisons.find(({ metric, group }) => metric === "falsePositiveRate" && group[0] === name);
  if (!found) throw new Error(`The demo's audit has no false positive gap for ${name}`);
  return found;
}
