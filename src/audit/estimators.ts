// Which estimator answers for a table.

import type { Counts, Table } from "../counts/table.js";
import { exactEstimator } from "../fairness/exact.js";
import { type ProxyEstimator, proxyEstimator } from "../proxy/estimator.js";
import type { Spec } from "../spec/commands/audit.js";
import { hasBlanks } from "./blanks/set-aside.js";
import { withWorstCase } from "./blanks/worst-case.js";

export function estimatorFor(table: Table, counts: Counts, spec: Spec): ProxyEstimator {
  const known =
    table.proxies.length > 0 ? proxyEstimator(table, counts, spec) : exactEstimator(table, counts);
  return hasBlanks(table) ? withWorstCase(known, table, counts) : known;
}
