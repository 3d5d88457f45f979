// The exported types, which the package's tests import from the built package. Add to the lists; never take from them.
export const CORE_TYPES =
  "AuditOptions AuditResult BoundOptions BoundResult Comparison Condition CriterionName CriterionResult Estimate GroupResult MetricName SimulationResult ThresholdRule Verdict".split(
    " ",
  );
export const NODE_TYPES = [
  "Apply",
  "Compare",
  "Compass",
  "Count",
  "Impact",
  "Plan",
  "Rebalance",
  "StandIn",
  "Subgroup",
  "Threshold",
  "Trend",
].flatMap((name) => [`${name}Options`, `${name}Result`]);
