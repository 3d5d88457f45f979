// What the data say at the compass's questions.
import { ROLES } from "../counts/layout/roles.js";
import { counted, listOf, nameOf, percent, points } from "../spec/phrases.js";
import type { AuditResult } from "./result.js";

const WORDS = {
  within: "They are equal to within the tolerance.",
  exceeds: "They differ by more than the tolerance.",
  open: "The data cannot tell whether they differ by more than the tolerance.",
};

/** A sentence for each node that the data can speak to. */
export function evidenceIn({
  groups,
  comparisons,
  spec,
  proxies: [proxy],
  rows,
}: AuditResult): Record<string, string> {
  const evidence: Record<string, string> = {};
  const whole = groups.filter(({ stratum, model }) => stratum === null && model === groups[0]?.model);
  const rates = whole.flatMap(({ group, metrics: { baseRate } }) => {
    if (!baseRate || baseRate.kind === "undefined") return [];
    return [
      `${nameOf(group)} ${baseRate.value === null ? `${percent(baseRate.low)} to ${percent(baseRate.high ?? 1)}` : percent(baseRate.value)}`,
    ];
  });
  const verdicts = comparisons
    .filter(({ metric, stratum, pooled }) => metric === "baseRate" && !stratum && !pooled)
    .map(({ verdict }) => verdict);
  if (rates.length > 0) {
    const verdict = verdicts.includes("exceeds")
      ? "exceeds"
      : verdicts.every((each) => each === "within")
        ? "within"
        : "open";
    evidence["base-rates"] = `Base rates: ${listOf(rates, "and", 8)}. ${WORDS[verdict]}`;
  }
  evidence["ground-truth"] =
    proxy && ROLES[proxy.of].serves === "label"
      ? `The label is known through the proxy ${proxy.text}.`
      : spec.label
        ? `A label is recorded for ${counted(rows.used, "row")} of ${counted(rows.read, "row")} read.`
        : "No label was named.";
  const pooled = comparisons.find((entry) => entry.metric === "selectionRate" && entry.pooled);
  const overall = comparisons.find(
    (entry) =>
      entry.metric === "selectionRate" && !entry.pooled && !entry.stratum && entry.group === pooled?.group,
  );
  if (pooled?.difference.value != null && overall?.difference.value != null) {
    evidence.explaining =
      `The selection gap of ${nameOf(pooled.group)} against ${nameOf(pooled.reference)} is ${points(overall.difference.value)} points overall, ` +
      `and ${points(pooled.difference.value)} comparing like with like.`;
  }
  if (spec.score ?? spec.prediction) {
    const output = spec.score
      ? `The data hold the score ${spec.score}.`
      : "The data hold a yes or no, and no score was named.";
    Object.assign(evidence, { "precision-output": output, "recall-output": output });
  }
  return evidence;
}
