// The cleaned count tables, of which every statistic is a pure function.

import type { Notice } from "../spec/notice.js";
import type { ControlSample } from "./controls/patterns.js";
import type { Need, Role } from "./layout/roles.js";
import type { NumericMeasure } from "./query/formula.js";
import type { Extremes, InputDescription } from "./query/source.js";
import type { Tally } from "./tally.js";

/** A value of the proxy or of the truth behind it: yes or no, or one of a covariate's many values. */
export type ProxyValue = boolean | string;

/** For one cell's rows, the guess at a proxied variable and its true value. */
export interface ProxiedValue {
  readonly role: Role;
  /**
   * The proxy's guess, or null where it is missing. It is false in every row where only checked rows tell of the
   * variable. For an inferred group, "" means that the row is likeliest to be in none of the named groups.
   */
  readonly reading: ProxyValue | null;
  /** Null where nobody checked. */
  readonly truth: ProxyValue | null;
  /** The band of the proxy's score, or of each group's probability. Absent where the rows have no such number. */
  readonly bands?: readonly number[];
  /** A coarse measure of how sure the guess is, by which a plan sorts the rows. */
  readonly grade?: number;
}

/** What a row can lack. With no `place`, a blank in a filter, a date or a model's name leaves open whether it belongs here. */
export type Lack = Need | "stratum" | "place";

/** Rows of one group that agree on everything that the audit looks at. Null means not known or not asked. */
export interface Cell {
  /** The values of the exact `given` columns. Null where there are none, or outside a `given` condition. */
  readonly stratum: readonly string[] | null;
  /** The exact decision. Under a judge it is null, and the true one is among `proxies`. */
  readonly prediction: boolean | null;
  /** The exact label. Under a label proxy it is null, and the true label is among `proxies`. */
  readonly label: boolean | null;
  /** One entry for each of the table's `proxies`. */
  readonly proxies: readonly ProxiedValue[];
  /** Where two models are compared, the other one's decision. */
  readonly otherPrediction?: boolean | null;
  /** In an intersection with an inferred group, the parts of the name that are known exactly. Null if one is missing. */
  readonly exactParts?: readonly string[] | null;
  /** The bucket that the rows' clusters were hashed to, from 0 to `BUCKETS` − 1. */
  readonly bucket?: number;
  /** In a trend, the rows' place among the periods. */
  readonly period?: number;
  /** An index into `Counts.score.bands`. */
  readonly band: number | null;
  /** The fields that these rows lack, such as the label. They still count in the metrics that do not need those. */
  readonly lacks?: readonly Lack[];
  /** The rows' sampling stratum. It is set only while `plan` picks rows to check. */
  readonly samplingStratum?: number;
  /** Where gaps are adjusted, the rows' place in `ControlSample.origins`. */
  readonly origin?: number;
  /** No row of these rows' sampling stratum was checked, so the checked rows say nothing about them. */
  readonly unreached?: true;
  /**
   * The share of these rows, from 0 to 1, that stands behind rows which were drawn for checking and have no answer:
   * unanswered over drawn, in their sampling stratum. A pass must hold whatever that share's truth is.
   */
  readonly unanswered?: number;
  readonly tally: Tally;
}

/**
 * Rows whose truth is known. Their weights are survey weights over the chance of being checked, where
 * that is recorded, and only their sizes relative to each other mean anything.
 */
export interface CheckedCell extends Cell {
  /**
   * The rows came with the prediction, label and stratum, though `band` may be null. If not, they tell
   * only of the proxy's quality in the group as a whole.
   */
  readonly complete: boolean;
}

/** Where the group is inferred, these are the rows that the guess puts in it, of which there may be none. */
export interface GroupCounts {
  readonly name: readonly string[];
  readonly rows: number;
  /** Every row of the group, in a fixed order. */
  readonly cells: readonly Cell[];
  /** The checked rows of the data (which are among `cells` too) and of validation files (which are not). */
  readonly checked: readonly CheckedCell[];
  /** The group's rows that were skipped for a missing value. They are in no estimate, but a pass must allow for them. */
  readonly skipped?: readonly Cell[];
  /** Rows that are not among `cells`, and that take their worst case in every answer from this table. */
  readonly blanks?: readonly Cell[];
}

/** Some alike rows of one case. `tally` is theirs, and `cell` says what they are like. */
export interface CaseRows {
  /** An index into the table's groups. */
  readonly group: number;
  /** Rows that share this are runs of one variant: they are alike in every attribute and stratum. */
  readonly variant: string;
  readonly cell: Cell;
  readonly checkWeight: number;
  readonly isSkipped: boolean;
  readonly tally: Tally;
}

/** `count` cases that have the same rows. */
export interface Case {
  readonly count: number;
  readonly ids: readonly string[];
  readonly rows: readonly CaseRows[];
}

/** One model's decisions by the groups of one attribute, or of an intersection. */
export interface Table {
  readonly attribute: readonly string[];
  /** The prediction as written. */
  readonly model: string;
  /** With `classes`, the class that counts as yes. */
  readonly class: string | null;
  /** With `classes`, the table for overall accuracy: `prediction` is yes, and the label says if it was right. */
  readonly allClasses: boolean;
  readonly hasPrediction: boolean;
  /** There is a label, exact or through a proxy. */
  readonly hasLabel: boolean;
  /** The variables of this table that are known only through a proxy. */
  readonly proxies: readonly ProxyDescription[];
  /** In a file in long form, the value of the `model` column in this table's rows. */
  readonly modelValue?: string;
  /** For a numeric model, what was summed of it. */
  readonly numeric?: NumericSums;
  /** Where a judge's rating stands in for that model's number, the rating. Only checked rows then have the number. */
  readonly rating?: Summed;
  /** In a fixed order: bands ascending, and names by code point. */
  readonly groups: readonly GroupCounts[];
  /** Rows whose group is unknown. Its `checked` also holds validation rows that came without a group. */
  readonly ungrouped: GroupCounts;
  /** With `pair`, the groups' rows once more, by case. */
  readonly cases?: readonly Case[];
}

/** A set of rows inside which groups are compared, as `--given` defines it. */
export interface Stratum {
  readonly name: readonly string[];
  /** What `Cell.stratum` must be, or null where no `given` is exact. */
  readonly exact: readonly string[] | null;
  /** Where the covariate is known through a proxy, its true value in this stratum. */
  readonly truth: ProxyValue | null;
}

export interface ProxyDescription {
  readonly of: Role;
  /** The proxy and the true column as written. */
  readonly text: string;
  readonly truthText: string | null;
  /** What stands in for the truth. With "none" only checked rows tell of it, and `text` is empty. */
  readonly kind: "guess" | "score" | "probabilities" | "none";
  /** The truth is a number, such as a person's rating. */
  readonly isRating?: true;
  /** The groups that have a probability, in the order of `bands`, and the number of equal bands from 0 to 1. */
  readonly probabilities?: { readonly groups: readonly string[]; readonly bands: number };
}

/** A numeric column, and its place in `Tally.moments`. */
export interface Summed {
  readonly column: string;
  readonly index: number;
  readonly extremes: Extremes;
  /** For a numeric model, which of its measures this is. */
  readonly measure?: NumericMeasure;
}

/** A numeric model's prediction, and (where the actual number is known) its errors. */
export type NumericSums = Readonly<Partial<Record<NumericMeasure, Summed>>>;

export interface RowAccount {
  /** Always `used` plus all `skipped`, after counts and before weights. */
  readonly read: number;
  readonly used: number;
  readonly skipped: readonly {
    readonly reason: "malformed" | "filtered" | "missing";
    readonly column: string | null;
    readonly count: number;
  }[];
  /** Rows with no group for this attribute. Those with no known attribute at all are among `skipped` too. */
  readonly unknown: readonly { readonly attribute: readonly string[]; readonly count: number }[];
}

export interface CountedValue {
  /** A value, or a range of numbers such as ">=5". A blank is "". Null stands for all the values cut from a long list. */
  readonly value: string | null;
  readonly rows: number;
}

/** How one column was read, in the rows that pass the filters. For a group or any other category, only `missing` is filled. */
export interface ValueAccount {
  readonly column: string;
  /** The flag that named the column, and its value as written. */
  readonly option: string;
  readonly condition: string;
  readonly yes: readonly CountedValue[];
  readonly no: readonly CountedValue[];
  readonly missing: readonly CountedValue[];
  /** Values that are probably neither yes nor no, which block a pass. */
  readonly doubtful: readonly CountedValue[];
}

/** One group's rows that lack one column. */
export interface Loss {
  readonly attribute: readonly string[];
  readonly group: readonly string[];
  /** In a file in long form, the model that the rows belong to. */
  readonly model?: string;
  readonly column: string;
  /** Whether the rows were left out wholly. If not, they still count in the metrics that do not need the column. */
  readonly skipped: boolean;
  readonly rows: number;
  /** These rows as a share of the group's used and skipped rows together. */
  readonly share: number;
  /** The group has no row left. */
  readonly whole: boolean;
}

/** The number that a condition such as `score>p90` compares with, and how many used rows equal it exactly. */
export interface Cutoff {
  readonly condition: string;
  readonly column: string;
  readonly operator: ">=" | ">" | "<=" | "<";
  readonly value: number;
  readonly ties: number;
}

/** Where a plan stands, by the latest of its waves that has an answer. */
export interface Look {
  readonly wave: number;
  readonly budget: number;
  readonly untilSure: boolean;
  /** The wave uses up the budget. */
  readonly isLast: boolean;
  /** Four in five of the rows drawn have an answer. */
  readonly isFinished: boolean;
  /** The share of the chance of error that this look spends. */
  readonly share: number;
}

/** What came of the rows that were picked for checking. */
export interface Checking {
  /** Some of the rows were drawn by a plan. */
  readonly planned: boolean;
  readonly look?: Look | null;
  /** The number of ids that have an answer, where some of them name several rows. */
  readonly checkedItems?: number | null;
  /** The rows that were picked, and came back blank, deleted or tied. */
  readonly unanswered: number;
}

/** How well the answers agree, in the checked rows that have several. Each row counts once, whatever its weight. */
export interface RaterAgreement {
  readonly of: Role;
  readonly rows: number;
  /** The chance that two of one row's answers are the same. */
  readonly agreement: number;
  /** The chance that the proxy gives the same as one of them. It is null with no proxy, or for a rating. */
  readonly proxyAgreement: number | null;
}

export interface Counts extends Checking {
  readonly raters: readonly RaterAgreement[];
  readonly tables: readonly Table[];
  /** Empty without `given` or `givenProxy`. */
  readonly strata: readonly Stratum[];
  readonly proxies: readonly ProxyDescription[];
  readonly score: (Summed & { readonly bands: readonly string[] }) | null;
  readonly outcome: Summed | null;
  /** Where two numeric models are compared, each row's measure under the second less that under the first. */
  readonly numericChange?: NumericSums;
  /** `count` is the number of clusters. It is an estimate where there are many thousands, or the counts were saved. */
  readonly clusters?: {
    readonly columns: readonly string[];
    readonly count: number;
    readonly exact: boolean;
  };
  /** The columns that the gaps are adjusted for, with the rows to fit on. */
  readonly controls?: ControlSample;
  readonly weighted: boolean;
  readonly rows: RowAccount;
  readonly values: readonly ValueAccount[];
  readonly losses: readonly Loss[];
  /** What a trend's periods have lost, as a clause. It rules out a pass. */
  readonly lostOverTime?: string;
  readonly cutoffs: readonly Cutoff[];
  readonly inputs: readonly InputDescription[];
  readonly warnings: readonly Notice[];
}
