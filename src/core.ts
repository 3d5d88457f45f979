// The part of the library that runs in any JavaScript runtime.
export { auditRows as audit } from "./audit/audit-source.js";
export type { AuditResult, Comparison, CriterionResult, GroupResult } from "./audit/result.js";
export type { Estimate } from "./fairness/estimate.js";
export type { MetricName } from "./fairness/metrics.js";
export type { Verdict } from "./fairness/verdict.js";
export { type BoundResult, bound } from "./proxy/paper/calculator.js";
export { type SimulationResult, simulateWorlds as simulate } from "./proxy/paper/simulation.js";
export { applyRule, type ThresholdRule } from "./remedies/thresholds/rule.js";
export { formatAudit } from "./report/audit/format.js";
export type { AuditOptions } from "./spec/commands/audit.js";
export type { BoundOptions } from "./spec/commands/command-options.js";
export type { Condition } from "./spec/condition.js";
export { InputError } from "./spec/input-error.js";
export type { CriterionName } from "./spec/options.js";
