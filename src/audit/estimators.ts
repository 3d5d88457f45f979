// Which estimator answers for a table.

import type { Counts, Table } from "../counts/table.js";
import { exactEstimator } from "../fairness/exact.js";
import { type ProxyEstimator, proxyEstimator } from "../proxy/estimator.js";
import { withScoreMetrics } from "../proxy/scores/estimator.js";
import type { Spec } from "../spec/commands/audit.js";
import { adjustedEstimator } from "./adjust/estimator.js";
import { hasBlanks } from "./blanks/set-aside.js";
import { withWorstCase } from "./blanks/worst-case.js";

/** `refine` changes the answers from the known rows, before any blanks widen them. */
export function estimatorFor(
  table: Table,
  counts: Counts,
  spec: Spec,
  refine = (known: ProxyEstimator) => known,
): ProxyEstimator {
  const known = refine(
    withScoreMetrics(
      table.proxies.length > 0 ? proxyEstimator(table, counts, spec) : exactEstimator(table, counts),
      table,
      counts,
      spec,
    ),
  );
  const raw = hasBlanks(table) ? withWorstCase(known, table, counts) : known;
  return counts.controls ? adjustedEstimator(raw, table, counts, counts.controls, spec) : raw;
}
