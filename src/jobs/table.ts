// Every job, once. The library, the command line, the app and the Python client's generator all read this table.

import { ADJUST_OPTION, AUDIT_OPTIONS, JUDGES } from "../spec/commands/audit.js";
import { COMPARE_OPTIONS, COMPARED_MODELS } from "../spec/commands/compare.js";
import { IMPACT_OPTIONS, IMPACT_OWN, IMPACT_PROXY, IMPACT_SUMMARY } from "../spec/commands/impact.js";
import { SEARCH_OPTIONS, SUBGROUP_OPTIONS } from "../spec/commands/subgroups.js";
import { PERIOD_OPTIONS, TREND_OPTIONS } from "../spec/commands/trend.js";
import { msg, type Wording } from "../spec/message.js";
import type { Option, OptionTable } from "../spec/option.js";
import type { Job } from "./job.js";

function refused(keys: readonly (keyof typeof AUDIT_OPTIONS)[], why: Wording): OptionTable {
  return Object.fromEntries(keys.map((key): [string, Option] => [key, { ...AUDIT_OPTIONS[key], help: why }]));
}

const UNPAIRED = refused(["pair"], msg`only an audit compares within cases. Name the cases with --cluster`);

const UNADJUSTED = refused(["adjust"], msg`its gaps are not adjusted. Use fairbound audit`);

const ROWS = {
  audit: {
    question: "Are the groups treated alike?",
    title: "An audit",
    about: "The gaps between groups, and how sure each one is.",
    topic: "Is there a gap?",
    summary: "measure the gaps between groups, with or without a proxy",
    everyday: [
      "group",
      "prediction",
      "label",
      "score",
      "threshold",
      "adjust",
      "where",
      "labelProxy",
      "predictionProxy",
      "groupProxy",
      "validation",
      "id",
      "criterion",
      "metric",
      "tolerance",
      "report",
      "format",
      "full",
      "gate",
      "spec",
    ],
    examples: [
      "fairbound audit examples/loans.csv --group sex --prediction approved \\\n--label repaid --report audit.html",
      'fairbound audit examples/prompts.csv --group language --prediction refused \\\n--label-proxy "judge_p>=0.5" --label harmful \\\n--validation examples/prompts-checked.csv --id id',
      "fairbound audit --spec examples/fairness.yaml --gate --format markdown",
    ],
    sections: { "Like with like": ADJUST_OPTION },
    options: AUDIT_OPTIONS,
    refuses: {},
    load: async () => (await import("./audit.js")).runAudit,
  },
  impact: {
    question: "What are the impact ratios?",
    title: "A hiring audit",
    about: "The tables that New York City's Local Law 144 asks for.",
    topic: "Is there a gap?",
    summary: "impact ratios for a hiring audit under New York City's Local Law 144",
    everyday: [
      "group",
      "prediction",
      "score",
      "count",
      "selected",
      "unknown",
      "excludeSmall",
      "where",
      "report",
      "format",
      "full",
    ],
    examples: [
      "fairbound impact examples/loans.csv --group sex --group region \\\n--prediction approved --report impact.html",
      "fairbound impact examples/applications.csv --group sex --prediction approved \\\n--count applicants",
    ],
    sections: {
      "The tables": IMPACT_OWN,
      "An inferred group": IMPACT_PROXY,
      "The published summary (the system is the tool, and the author is the auditor)": IMPACT_SUMMARY,
    },
    options: IMPACT_OPTIONS,
    refuses: {
      ...UNADJUSTED,
      ...refused(
        ["weight"],
        msg`its tables count people. For weighted ratios, use fairbound audit --min-ratio`,
      ),
      ...refused(["model"], msg`its tables are of one tool. Pick that tool's rows with --where`),
      ...refused(
        ["classes"],
        msg`a person is selected or not. Name the classes that count with --prediction`,
      ),
      ...refused(
        ["scoreDirection"],
        msg`it counts the scores above the median. Name others with --prediction`,
      ),
      ...refused(JUDGES, msg`its tables count known decisions. Use fairbound audit --min-ratio`),
      ...refused(["pair"], msg`its tables count people. Use fairbound audit`),
      ...refused(["groupsAre"], msg`it would take guesses for the truth. Name the guess with --group-proxy`),
    },
    needsRows: true,
    load: async () => (await import("./impact.js")).runImpact,
  },
  compare: {
    question: "Did a new model narrow the gap?",
    title: "A comparison",
    about: "Two models' decisions on the same rows.",
    topic: "Has it changed?",
    summary: "say whether a new model narrowed each gap, and at whose cost",
    everyday: [
      "group",
      "baseline",
      "prediction",
      "score",
      "threshold",
      "sameRate",
      "label",
      "where",
      "criterion",
      "metric",
      "tolerance",
      "report",
      "format",
      "full",
      "gate",
      "spec",
    ],
    examples: [
      "fairbound compare examples/loans.csv --group sex --label repaid \\\n--baseline approved --score score --threshold 0.6",
      "fairbound compare examples/scorecards.csv --group race --label repaid \\\n--baseline approved --score boosted --score simple --same-rate",
    ],
    sections: { "The two models (COND is hired, risk=Medium,High, decile>=5 or risk>p97)": COMPARED_MODELS },
    options: COMPARE_OPTIONS,
    refuses: {
      ...UNADJUSTED,
      ...UNPAIRED,
      ...refused(
        ["model"],
        msg`it needs both models' decisions in one row. Give each model a column, or a file of its own with --join`,
      ),
    },
    load: async () => (await import("./compare.js")).runCompare,
  },
  trend: {
    question: "Has the gap moved?",
    title: "A trend",
    about: "The gap in each period, for rows that have a date.",
    topic: "Has it changed?",
    summary: "follow a gap through time: each period, the slope, and when a shift began",
    everyday: [
      "date",
      "every",
      "group",
      "prediction",
      "label",
      "count",
      "where",
      "criterion",
      "metric",
      "tolerance",
      "report",
      "format",
      "full",
      "gate",
      "spec",
    ],
    examples: [
      "fairbound trend examples/applications.csv --date day --every month \\\n--group sex --prediction approved --count applicants",
    ],
    sections: { Periods: PERIOD_OPTIONS },
    options: TREND_OPTIONS,
    refuses: { ...UNADJUSTED, ...UNPAIRED },
    load: async () => (await import("./trend.js")).runTrend,
  },
  subgroups: {
    question: "Who is worst off?",
    title: "A subgroup search",
    about: "Every combination of several columns, against everyone else.",
    topic: "Is there a gap?",
    summary: "find the combinations of attributes that differ most from everyone else",
    everyday: [
      "group",
      "prediction",
      "label",
      "depth",
      "minGroup",
      "where",
      "metric",
      "tolerance",
      "report",
      "format",
      "full",
      "gate",
      "spec",
    ],
    examples: [
      "fairbound subgroups examples/insurance.csv --prediction paid \\\n--group sex --group age --group region --report subgroups.html",
    ],
    sections: { "The search": SEARCH_OPTIONS },
    options: SUBGROUP_OPTIONS,
    refuses: {
      ...UNADJUSTED,
      ...UNPAIRED,
      ...refused(["given"], msg`it has no strata. To search inside one, name it with --where`),
      ...refused(["predicted", "actual"], msg`it searches rates. Use fairbound audit --intersect`),
      ...refused(
        ["labelProxy", "labelProxyScore", "givenProxy", "givenProxyScore", "groupProxy", "groupProbability"],
        msg`a proxy's errors could make or hide a subgroup's gap. Use fairbound audit --intersect`,
      ),
      ...refused(
        JUDGES,
        msg`a judge's errors could make or hide a subgroup's gap. Use fairbound audit --intersect`,
      ),
    },
    load: async () => (await import("./subgroups.js")).runSubgroups,
  },
} satisfies Record<string, Job>;

export type JobName = keyof typeof ROWS;
export const JOBS: Readonly<Record<JobName, Job>> = ROWS;
export const JOB_NAMES = Object.keys(JOBS) as JobName[];

type RunOf<Name extends JobName> = Awaited<ReturnType<(typeof ROWS)[Name]["load"]>>;
export type AnswerOf<Name extends JobName> = Awaited<ReturnType<RunOf<Name>>>;
