// Things that a reader of the numbers could easily miss. Each is raised only where the data show it.

import { groupBy } from "../collections/group-by.js";
import { sum } from "../collections/sum.js";
import { confusionIn } from "../fairness/confusion.js";
import type { Estimate } from "../fairness/estimate.js";
import type { Outcome } from "../fairness/metrics.js";
import { METRICS, type MetricName } from "../fairness/metrics.js";
import { combine, toleranceOf } from "../fairness/verdict.js";
import { messageOf, msg, type Wording } from "../spec/message.js";
import { distinctNotices, type Notice } from "../spec/notice.js";
import { counted, listOf, nameOf, percent, points } from "../spec/phrases.js";
import { leadComparisons } from "./main-gaps.js";
import type { AuditResult, Comparison, GroupResult, Scope } from "./result.js";
import type { Subject } from "./subject.js";

type Numbers = Pick<AuditResult, "groups" | "comparisons" | "spec">;

/** The rates that people act on. Their complements would only repeat a finding. */
const MAIN_RATES: readonly MetricName[] = [
  "selectionRate",
  "truePositiveRate",
  "falsePositiveRate",
  "precision",
];
const RATES_OF_HARM: readonly MetricName[] = [
  ...MAIN_RATES,
  "falseNegativeRate",
  "falseDiscoveryRate",
  "falseOmissionRate",
];
const SMALL_GROUP = 30;
const LARGE_RATIO = 1.5;
const MOST_OF_A_KIND = 5;

export function findingsOf(numbers: Numbers, subjects: readonly Subject[]): Notice[] {
  const kinds = {
    "class-imbalance": subjects
      .filter(({ table }) => table.attribute === subjects[0]?.table.attribute)
      .flatMap((subject) => imbalance(subject, numbers)),
    "base-rates-differ": baseRates(numbers),
    "gap-reverses": reversals(numbers),
    "small-groups": smallGroups(numbers, subjects[0]?.counts.proxies ?? []),
    "large-ratio": largeRatios(numbers),
  };
  return Object.entries(kinds).flatMap(([code, messages]) =>
    distinctNotices(messages.map((message) => ({ code, ...messageOf(message) }))).slice(0, MOST_OF_A_KIND),
  );
}

const excludes = ({ low, high }: Estimate, value: number) =>
  low !== null && (low > value || (high !== null && high < value));
const overall = ({ stratum, pooled }: Comparison) => stratum === null && !pooled;
const lower = (metric: MetricName) => METRICS[metric].title.toLowerCase();

function scopeOf({ model, class: name }: Scope, { groups }: Numbers): string {
  const parts = [
    groups.some((entry) => entry.model !== model) && `model ${model}`,
    name !== null && `class ${name}`,
  ].filter(Boolean);
  return parts.length > 0 ? ` (${parts.join(", ")})` : "";
}

function imbalance({ table, scope }: Subject, numbers: Numbers): string[] {
  const own = numbers.groups.filter(
    (entry) => entry.model === scope.model && entry.class === scope.class && entry.stratum === null,
  );
  if (own.some(({ confusion }) => confusion === null)) return [];
  const confusions = table.groups.map((group) => confusionIn(group, null, null));
  const mass = (...outcomes: Outcome[]) =>
    sum(confusions, (confusion) => sum(outcomes, (outcome) => confusion[outcome].weight));
  const total = mass("tp", "fp", "fn", "tn");
  const [positive, accuracy] = [mass("tp", "fn") / total, mass("tp", "tn") / total];
  const baseline = Math.max(positive, 1 - positive);
  if (!(baseline >= 0.9 || (baseline >= 0.75 && baseline >= accuracy))) return [];
  return [
    `Accuracy misleads here${scopeOf(scope, numbers)}: ${percent(positive)} of labels are positive, so a model that always says ` +
      `${positive < 0.5 ? "no" : "yes"} is right ${percent(baseline)} of the time, and this one ${percent(accuracy)}. Read the error rates instead.`,
  ];
}

function baseRates(numbers: Numbers): string[] {
  const differing = numbers.comparisons.filter(
    (entry) => entry.metric === "baseRate" && overall(entry) && excludes(entry.difference, 0),
  );
  return [...groupBy(differing, (entry) => JSON.stringify([entry.model, entry.class])).values()].map(
    (entries) => {
      const byAttribute = [...groupBy(entries, ({ attribute }) => attribute).values()].map(
        (same) =>
          `${listOf(
            same.map(({ group }) => nameOf(group)),
            "and",
            3,
          )} against ${nameOf(same[0].reference)}`,
      );
      return (
        `Base rates differ${entries[0].class === null ? "" : ` for class ${entries[0].class}`} (${byAttribute.join("; ")}). A model that is useful but not perfect can then meet at most one of ` +
        "demographic parity, equalized odds and conditional use accuracy equality, and cannot have equalized odds with predictive parity, " +
        "or calibration with balance for both classes."
      );
    },
  );
}

function reversals(numbers: Numbers): string[] {
  const pairs = groupBy(
    numbers.comparisons.filter(({ stratum, metric }) => stratum === null && MAIN_RATES.includes(metric)),
    (entry) => JSON.stringify([entry.attribute, entry.model, entry.class, entry.group, entry.metric]),
  );
  return [...pairs.values()].flatMap(([whole, pooled]) => {
    const [outside, inside] = [whole.difference.value ?? 0, pooled?.difference.value ?? 0];
    // A pooled gap that is 0 but for rounding has vanished, not reversed.
    if (!excludes(whole.difference, 0) || Math.sign(outside) * inside > -0.0005) return [];
    return [
      `The gap in ${lower(whole.metric)} for ${nameOf(whole.group)} against ${nameOf(whole.reference)}${scopeOf(whole, numbers)} reverses inside strata: ` +
        `${points(outside)} points overall, but ${points(inside)} comparing like with like` +
        `${pooled && excludes(pooled.difference, 0) ? "" : ", which may be chance"}. The groups are spread differently over the strata.`,
    ];
  });
}

/** An interval allows for its group's size, so a small group whose gaps are settled needs no warning. */
function smallGroups(numbers: Numbers, proxies: AuditResult["proxies"]): string[] {
  const small = numbers.groups.filter(
    ({ stratum, size, judged }) => stratum === null && (!judged || size < SMALL_GROUP),
  );
  if (small.length === 0) return [];
  const leads = leadComparisons({ ...numbers, proxies });
  const [asGroup, asReference] = (["group", "reference"] as const).map((side) =>
    groupBy(leads, (lead) => JSON.stringify([lead.attribute, lead[side]])),
  );
  const isOpen = ({ attribute, group }: GroupResult) => {
    const key = JSON.stringify([attribute, group]);
    const gaps = asGroup?.get(key) ?? asReference?.get(key) ?? [];
    return ["inconclusive", "undefined"].includes(combine(gaps.map(({ verdict }) => verdict)));
  };
  const sentence = (opening: string, least: number, groups: readonly GroupResult[]) => {
    const names = new Set(groups.map(({ group, size }) => `${nameOf(group)} (${counted(size, "row")})`));
    return names.size > 0
      ? [
          `${opening}, with under ${least} rows: ${listOf([...names], "and", 6)}. A gap there could be large and still not show.`,
        ]
      : [];
  };
  return [
    ...sentence(
      "Too small to judge",
      numbers.spec.minGroup ?? 0,
      small.filter(({ judged }) => !judged),
    ),
    ...sentence(
      "Small",
      SMALL_GROUP,
      small.filter((entry) => entry.judged && isOpen(entry)),
    ),
  ];
}

/** Two rates are only a few points apart, but one is surely the higher, and is half as high again or more. */
export function hasLargeRatio({ metric, difference, ratio }: Comparison, spec: Numbers["spec"]): boolean {
  if (!RATES_OF_HARM.includes(metric) || difference.value === null) return false;
  // Where the difference has a value and the ratio has none, the reference's rate is 0.
  const times = ratio.value ? Math.max(ratio.value, 1 / ratio.value) : Infinity;
  const small = toleranceOf({ ...spec, minRatio: undefined }, "selectionRate").high;
  return Math.abs(difference.value) <= small && times >= LARGE_RATIO && excludes(ratio, 1);
}

function largeRatios(numbers: Numbers): Wording[] {
  const advice = numbers.spec.minRatio === undefined ? msg` To judge ratios, use --min-ratio.` : "";
  return numbers.comparisons
    .filter((entry) => overall(entry) && hasLargeRatio(entry, numbers.spec))
    .map((entry) => {
      const [group, reference] = [entry.group, entry.reference].map(nameOf);
      const times = Number(entry.ratio.value?.toPrecision(2));
      const claim =
        entry.ratio.value === null
          ? `is 0 for ${reference}, and not for ${group}`
          : `for ${group} is ${times === 2 ? "twice" : `${times} times`} that for ${reference}`;
      return msg`A small gap, but a large ratio${scopeOf(entry, numbers)}: the ${lower(entry.metric)} ${claim},
        though the gap is only ${points(entry.difference.value ?? 0)} points.${advice}`;
    });
}
