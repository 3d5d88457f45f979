// The library's function for each job.

import type { CompareResult } from "../audit/compare/result.js";
import type { ImpactResult } from "../audit/impact/impact.js";
import type { AuditResult } from "../audit/result.js";
import type { SubgroupResult } from "../audit/subgroups/result.js";
import type { TrendResult } from "../audit/trend/result.js";
import type { Control } from "../counts/query/control.js";
import type { Input } from "../sources/open.js";
import type { AuditOptions } from "../spec/commands/audit.js";
import type { CompareOptions } from "../spec/commands/compare.js";
import type { ImpactOptions } from "../spec/commands/impact.js";
import type { SubgroupOptions } from "../spec/commands/subgroups.js";
import type { TrendOptions } from "../spec/commands/trend.js";
import { answerInput } from "./shared/answer-input.js";

/**
 * Compares groups on every metric that the data allow, with intervals that hold together and a verdict on each
 * gap. Under a proxy, the intervals are about the true gap. It assumes that the rows are a random sample, and
 * lists in `assumptions` whatever else it relied on.
 *
 * @example
 * const result = await audit("decisions.csv", { group: "sex", prediction: "hired", criterion: "demographic-parity" });
 * result.verdict; // "within", "exceeds", "inconclusive" or "undefined"
 */
export async function audit(input: Input, options?: AuditOptions, control?: Control): Promise<AuditResult> {
  return (await answerInput("audit", input, options, control)).result;
}

/**
 * Selection or scoring rates and impact ratios, by each attribute, each pair and all together, as New York City's
 * Local Law 144 asks. The four-fifths line is a screen, not a legal verdict.
 *
 * @example
 * await impact("applicants.xlsx", { group: ["sex", "race"], prediction: "hired" });
 */
export async function impact(input: Input, options: ImpactOptions, control?: Control): Promise<ImpactResult> {
  return (await answerInput("impact", input, options, control)).result;
}

/**
 * Says of each gap whether a new model narrowed it, and what that did to accuracy and to each group. Both models
 * decide the same rows, so the change has a far narrower interval than two audits side by side would give it.
 *
 * @example
 * const result = await compare("decisions.csv", { group: "sex", baseline: "old>=0.5", prediction: "new>=0.5" });
 * result.changes[0].verdict; // "narrower", "wider" or "inconclusive"
 */
export async function compare(
  input: Input,
  options?: CompareOptions,
  control?: Control,
): Promise<CompareResult> {
  return (await answerInput("compare", input, options, control)).result;
}

/**
 * Follows an audit's gaps through time: each period's gap, the slope, and when a shift began. The input is rows with
 * a date, or saved counts. `verdict` is about the latest period, and may be asked for in every period: the chance
 * that it ever wrongly says "exceeds" is at most 1 − `confidence`.
 *
 * @example
 * const result = await trend("decisions.csv", { date: "day", every: "month", group: "sex", prediction: "hired" });
 * result.trends[0].slope; // the change in the gap for each month
 */
export async function trend(input: Input, options?: TrendOptions, control?: Control): Promise<TrendResult> {
  return (await answerInput("trend", input, options, control)).result;
}

/**
 * Compares every combination of up to `depth` attributes with everyone else, and lists the few that differ beyond
 * chance, worst first. Where none differs, the chance of listing any is at most 1 − `confidence`. It assumes that the
 * rows are a random sample.
 *
 * @example
 * const result = await subgroups("loans.csv", { group: ["sex", "age", "region"], prediction: "approved" });
 * result.subgroups[0]?.conditions; // [{ column: "sex", values: ["female"], text: "sex is female" }]
 */
export async function subgroups(
  input: Input,
  options?: SubgroupOptions,
  control?: Control,
): Promise<SubgroupResult> {
  return (await answerInput("subgroups", input, options, control)).result;
}
