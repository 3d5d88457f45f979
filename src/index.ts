export type { CompareResult } from "./audit/compare/result.js";
export type { ImpactResult } from "./audit/impact/impact.js";
export type { PlanResult } from "./audit/plan/result.js";
export type { SubgroupResult } from "./audit/subgroups/result.js";
export type { TrendResult } from "./audit/trend/result.js";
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
export type { ThresholdResult } from "./remedies/thresholds/result.js";
export type { AppOptions } from "./spec/commands/app.js";
export type {
  CompassOptions,
  CountOptions,
  PlanOptions,
  RebalanceOptions,
  StandInOptions,
} from "./spec/commands/command-options.js";
export type { CompareOptions } from "./spec/commands/compare.js";
export type { ImpactOptions } from "./spec/commands/impact.js";
export type { SubgroupOptions } from "./spec/commands/subgroups.js";
export type { ApplyOptions, ThresholdOptions } from "./spec/commands/thresholds.js";
export type { TrendOptions } from "./spec/commands/trend.js";
export { type AppResult, app } from "./tasks/app.js";
export { type CompassResult, compass } from "./tasks/compass/compass.js";
export { type CountResult, count } from "./tasks/count.js";
export { audit, compare, impact, subgroups, trend } from "./tasks/jobs.js";
export { plan } from "./tasks/plan.js";
export { type ApplyResult, apply } from "./tasks/remedies/apply.js";
export { rebalance } from "./tasks/remedies/rebalance.js";
export { standIns } from "./tasks/remedies/stand-ins.js";
export { thresholds } from "./tasks/remedies/thresholds.js";
export { readSpec } from "./tasks/shared/spec-file.js";
export { simulate } from "./tasks/simulate.js";
