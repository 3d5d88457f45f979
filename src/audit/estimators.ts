// Which estimator answers for a table.

import type { Role } from "../counts/layout/roles.js";
import type { Counts, Table } from "../counts/table.js";
import { exactEstimator } from "../fairness/exact.js";
import { clusteredEstimator } from "../proxy/clusters/estimator.js";
import type { ProxyEstimator } from "../proxy/estimator.js";
import { proxyEstimator } from "../proxy/estimator.js";
import { jointEstimator } from "../proxy/joint/estimator.js";
import type { Spec } from "../spec/commands/audit.js";
import { hasBlanks } from "./blanks/set-aside.js";
import { withWorstCase } from "./blanks/worst-case.js";

type Factory = (table: Table, counts: Counts, spec: Spec) => ProxyEstimator;

const BY_ROLE: Readonly<Record<Role, Factory>> = {
  group: jointEstimator,
  label: proxyEstimator,
  given: proxyEstimator,
};

export function estimatorFor(table: Table, counts: Counts, spec: Spec): ProxyEstimator {
  const known = ofKnownRows(table, counts, spec);
  return hasBlanks(table) ? withWorstCase(known, table, counts) : known;
}

function ofKnownRows(table: Table, counts: Counts, spec: Spec): ProxyEstimator {
  const [proxy] = table.proxies;
  if (!proxy) return exactEstimator(table, counts);
  const factory = table.proxies.length > 1 ? jointEstimator : BY_ROLE[proxy.of];
  const build = (rows: Table) => factory(rows, counts, spec);
  return counts.clusters ? clusteredEstimator(table, counts, spec, build) : build(table);
}
