export type { ImpactResult } from "./audit/impact.js";
export type { PlanResult } from "./audit/plan-result.js";
export type {
  AuditOptions,
  AuditResult,
  BoundOptions,
  BoundResult,
  Comparison,
  Condition,
  CriterionName,
  CriterionResult,
  Estimate,
  GroupResult,
  MetricName,
  SimulationResult,
  ThresholdRule,
  Verdict,
} from "./core.js";
export { applyRule, bound, formatAudit, InputError } from "./core.js";
export type { RebalanceResult } from "./remedies/rebalance.js";
export type { StandInResult } from "./remedies/stand-ins.js";
export type { ThresholdResult } from "./remedies/threshold-result.js";
export type {
  CompassOptions,
  CountOptions,
  PlanOptions,
  RebalanceOptions,
  StandInOptions,
} from "./spec/command-options.js";
export type { ImpactOptions } from "./spec/impact-options.js";
export type { ApplyOptions, ThresholdOptions } from "./spec/threshold-options.js";
export { type ApplyResult, apply } from "./tasks/apply.js";
export { audit } from "./tasks/audit.js";
export { type CompassResult, compass } from "./tasks/compass.js";
export { type CountResult, count } from "./tasks/count.js";
export { impact } from "./tasks/impact.js";
export { plan } from "./tasks/plan.js";
export { rebalance } from "./tasks/rebalance.js";
export { simulate } from "./tasks/simulate.js";
export { readSpec } from "./tasks/spec-file.js";
export { standIns } from "./tasks/stand-ins.js";
export { thresholds } from "./tasks/thresholds.js";
