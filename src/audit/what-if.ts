// One comparison, cut loose from its audit, so that a report can bound it again under other assumptions.

import { groupBy } from "../collections/group-by.js";
import { ROLES } from "../counts/layout/roles.js";
import type { Cell, Counts, GroupCounts, ProxyValue } from "../counts/table.js";
import { totalOf } from "../counts/tally.js";
import type { Question } from "../fairness/estimator.js";
import { isRate, METRICS } from "../fairness/metrics.js";
import { toleranceOf } from "../fairness/verdict.js";
import { proxyEstimator } from "../proxy/estimator.js";
import type { Spec } from "../spec/commands/audit.js";
import { forEstimates } from "./blanks/set-aside.js";
import { passKey } from "./comparisons.js";
import type { Comparison } from "./result.js";
import { verdictFinder, weighGap } from "./verdict/rule.js";

export interface WhatIfCase {
  readonly comparison: Comparison;
  readonly question: Question;
  /** The audit's plain confidence level. */
  readonly confidence: number;
  /** One table of two groups, the reference first, with no checked row and no sum of scores. */
  readonly counts: Counts;
  readonly stated: Pick<
    Spec,
    "tolerance" | "minRatio" | "diagonal" | "closeness" | "independence" | "precision" | "recall"
  >;
}

export interface Supposition
  extends Pick<Spec, "tolerance" | "minRatio" | "diagonal" | "closeness" | "independence"> {
  readonly precision: number;
  readonly recall: number;
  /** The quality is exactly this in both groups. If not, it is at least this. */
  readonly exactly: boolean;
}

const FEW_BLANKS = 0.005;

const same = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

export function whatIfCase(comparison: Comparison, counts: Counts, spec: Spec): WhatIfCase[] {
  const { attribute, model, metric, band, confidence, proxy } = comparison;
  const table = counts.tables.find((each) =>
    same([each.attribute, each.model, each.class], [attribute, model, comparison.class]),
  );
  // The sliders describe one guess, of a label or a covariate, in rows that are independent.
  const [described, another] = table?.proxies ?? [];
  if (
    !described ||
    another ||
    described.kind === "none" ||
    ROLES[described.of].makesGroups ||
    described.of === "prediction" ||
    counts.clusters
  )
    return [];
  // The sliders cannot show what blanks do to a verdict.
  if (comparison.atWorst || (!spec.missingAtRandom && counts.losses.some(({ share }) => share > FEW_BLANKS)))
    return [];
  if (!table || !proxy || !isRate(metric) || band !== null || table.allClasses) return [];
  const found = counts.strata.find(({ name }) => same(name, comparison.stratum));
  // One value of a covariate against all the others is a yes or no.
  const asked = (value: ProxyValue | null) =>
    typeof value === "string" && found ? value === found.truth : value;
  const stratum = found ? { ...found, truth: asked(found.truth) } : null;
  const reduced = (name: readonly string[]): GroupCounts => {
    const own =
      forEstimates(table, METRICS[metric].needs).groups.find((group) => same(group.name, name))?.cells ?? [];
    const keyOf = (cell: Cell) => ({
      stratum: same(cell.stratum, found?.exact) ? cell.stratum : null,
      prediction: cell.prediction,
      label: cell.label,
      proxies: cell.proxies.map(({ role, reading }) => ({ role, reading: asked(reading), truth: null })),
    });
    const cells = [...groupBy(own, (cell) => JSON.stringify(keyOf(cell))).values()].map((alike) => ({
      ...keyOf(alike[0]),
      band: null,
      tally: { ...totalOf(alike), moments: [] },
    }));
    return { name, rows: totalOf(cells).rows, cells, checked: [] };
  };
  const { tolerance, minRatio, diagonal, closeness, independence, precision, recall } = spec;
  return [
    {
      comparison,
      question: { metric, stratum, band: null, alpha: 1 - confidence },
      confidence: spec.confidence,
      stated: { tolerance, minRatio, diagonal, closeness, independence, precision, recall },
      counts: {
        ...counts,
        tables: [
          { ...table, groups: [comparison.reference, comparison.group].map(reduced), ungrouped: reduced([]) },
        ],
        strata: stratum ? [stratum] : [],
        score: null,
        outcome: null,
        values: [],
        losses: [],
        cutoffs: [],
        inputs: [],
        warnings: [],
      },
    },
  ];
}

function supposed(
  { counts, question, confidence, comparison }: WhatIfCase,
  { precision, recall, exactly, ...rest }: Supposition,
) {
  const stated = (share: number) => [exactly ? share : `${share}..1`];
  const spec = { ...rest, precision: stated(precision), recall: stated(recall), confidence, seed: 1 };
  const [table] = counts.tables;
  const [reference, group] = table?.groups ?? [];
  if (!table || !reference || !group) throw new Error("A what-if case holds two groups");
  const estimator = proxyEstimator(table, counts, spec);
  const together = estimator.gap(group, reference, question);
  const alone = estimator.gap(group, reference, { ...question, alpha: 1 - confidence });
  const tolerance = toleranceOf(spec);
  const evidence = weighGap(together[tolerance.on], alone[tolerance.on], tolerance);
  return { comparison, together, alone, evidence };
}

/** What the audit would have said of these comparisons with no checked row, and these figures stated. */
export function whatIf(cases: readonly WhatIfCase[], supposition: Supposition) {
  const gaps = cases.map((each) => supposed(each, supposition));
  const verdictOf = verdictFinder(gaps, ({ comparison }) => passKey(comparison), { warnings: [] });
  return gaps.map((each) => {
    const verdict = verdictOf(each);
    const gap = verdict === "within" ? each.alone : each.together;
    return {
      own: each.comparison,
      gap: gap[toleranceOf(supposition).on],
      verdict,
      tippingPoint: each.together.proxy?.tippingPoint ?? null,
    };
  });
}
