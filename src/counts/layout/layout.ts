// Which column plays which part, with every name matched and every percentile turned into a number.

import type { Operator, ValuesCondition } from "../../spec/condition.js";
import type { Stray } from "../passes/score-scale.js";
import type { Formula, ProbabilityColumns } from "../query/formula.js";
import type { Key } from "../query/source.js";
import type { Role } from "./roles.js";

interface OnColumn {
  readonly column: string;
  /** The option's value as written, and its flag, for messages. */
  readonly text: string;
  readonly flag: string;
  /** For a field that makes groups, the attribute's name, where that differs from the column's. */
  readonly attribute?: string;
  /** For dates, how to read one such as 03/04/2025, where the user said. */
  readonly order?: "day-first" | "month-first" | "year-first";
}

/** How one column is read: as yes or no (the first four), or as a name. */
export type Field = OnColumn &
  (
    | { readonly kind: "yes-no" }
    /** With `byDate`, its values are days or months, which match a date however it is written. */
    | (ValuesCondition & { readonly byDate?: true })
    | { readonly kind: "compare"; readonly operator: Operator; readonly cutoff: number }
    | { readonly kind: "date"; readonly operator: Operator; readonly cutoff: string }
    /** Each list in `merges` is one category, under its first name. */
    | { readonly kind: "categories"; readonly merges?: readonly (readonly string[])[] }
    /** The date itself, or with `edges` its band. */
    | { readonly kind: "dates"; readonly edges?: readonly string[] }
    /** The bucket of the cluster that the columns name together. With `anyCase`, A1 and a1 are one. */
    | { readonly kind: "cluster"; readonly columns: readonly string[]; readonly anyCase?: true }
    /** The likeliest of `groups`, or "" where two tie or the rest of the probability is greater. */
    | ({ readonly kind: "probabilities"; readonly groups: readonly string[] } & ProbabilityColumns)
    /** Each band holds its lower edge. Where `single`, each edge is the one value in its band. `strays` are off-scale values, left out in setting the edges. */
    | {
        readonly kind: "bands";
        readonly edges: readonly number[];
        readonly single: boolean;
        readonly strays?: readonly Stray[];
      }
  );

export type BandsField = Field & { readonly kind: "bands" };

/** A variable whose true value is known in some rows at most, while a proxy guesses it in all. */
export interface ProxiedVariable {
  readonly role: Role;
  /** Null where there is no proxy, and the variable is known only in checked rows. */
  readonly guess: Field | null;
  /** A score or probabilities, whose bands say how sure the guess is. */
  readonly grades: Field | null;
  /** The true column, if the data itself holds it. */
  readonly truth: Field | null;
  /** Where several raters have a column each, `truth` is the first, and these are the rest. */
  readonly otherRaters?: readonly Field[];
  /** The true column as the user wrote it, wherever it is. */
  readonly truthText: string | null;
  /** The truth is a number, which the score stands in for. */
  readonly isRating?: true;
}

/** Plain data, so that it can be saved beside the counts that it describes. */
export interface Layout {
  /** The attributes. An inferred one comes first, and its field reads the guess. */
  readonly groups: readonly Field[];
  readonly predictions: readonly Field[];
  /** The exact label, which is null under a label proxy. */
  readonly label: Field | null;
  /** The exact `given` columns. */
  readonly given: readonly Field[];
  readonly proxies: readonly ProxiedVariable[];
  readonly where: readonly Field[];
  readonly score: BandsField | null;
  readonly outcome: string | null;
  readonly count: string | null;
  readonly weight: string | null;
  /** Numeric models, and the number that they predict. */
  readonly predicted: readonly string[];
  readonly actual: string | null;
  /** In a file in long form, the column that names the model. */
  readonly model: Field | null;
  readonly cluster: Field | null;
  readonly date: Field | null;
  /** The models are compared row by row, so a row must have all. With "afterwards", the rows were counted without that in view. */
  readonly paired?: boolean | "afterwards";
}

export function keyOf(field: Field): Key {
  const { column } = field;
  if (field.kind === "compare") return { kind: "position", column, edges: [field.cutoff] };
  if (field.kind === "bands") return { kind: "position", column, edges: field.edges };
  if (field.kind === "date" || field.kind === "dates" || "byDate" in field) return { kind: "day", column };
  if (field.kind === "cluster") return { kind: "formula", column, formula: clusterFormula(field, "bucket") };
  if (field.kind === "probabilities") {
    const { kind, columns, bands, scale } = field;
    return { kind: "formula", column, formula: { kind, columns, bands, scale } };
  }
  return { kind: "text", column };
}

export function clusterFormula(field: Field, kind: "hash" | "bucket"): Formula {
  return { kind, columns: columnsOfField(field), ...("anyCase" in field && { anyCase: field.anyCase }) };
}

export const columnsOfField = (field: Field) => ("columns" in field ? field.columns : [field.column]);

export const attributeName = ({ attribute, column }: Field) => attribute ?? column;

export function probabilitiesIn({ proxies }: Pick<Layout, "proxies">) {
  return proxies.map(({ grades }) => grades).find((field) => field?.kind === "probabilities");
}

/** The same layout, with its probabilities read in another way. */
export function withProbabilities(
  layout: Layout,
  change: Partial<Omit<ProbabilityColumns, "columns">>,
): Layout {
  const changed = <F extends Field | null>(each: F): F =>
    each?.kind === "probabilities" ? { ...each, ...change } : each;
  return {
    ...layout,
    groups: layout.groups.map(changed),
    proxies: layout.proxies.map((proxy) => ({
      ...proxy,
      guess: changed(proxy.guess),
      grades: changed(proxy.grades),
    })),
  };
}

/** The column of a judge's rating, where that stands in for a number. */
export const ratingIn = ({ proxies }: Pick<Layout, "proxies">) =>
  proxies.find(({ isRating }) => isRating)?.grades?.column;

/** Whether the field's values are names, and not yes and no. */
export function isNamed({ kind }: Field): boolean {
  return ["categories", "bands", "dates", "probabilities"].includes(kind);
}

export const truthsOf = ({ truth, otherRaters = [] }: ProxiedVariable) =>
  truth ? [truth, ...otherRaters] : [];

/** The reverse of `truthsOf`. */
export const asTruths = ([truth, ...rest]: readonly Field[]) => ({
  truth: truth ?? null,
  otherRaters: rest.length > 0 ? rest : undefined,
});

export function fieldsOf(layout: Layout): Field[] {
  const { where, groups, predictions, score, label, proxies, given, model, cluster, date } = layout;
  const proxied = proxies.flatMap((proxy) => [proxy.guess, proxy.grades, ...truthsOf(proxy)]);
  return [
    ...where,
    ...groups,
    ...predictions,
    score,
    label,
    ...proxied,
    ...given,
    model,
    cluster,
    date,
  ].filter((field) => field !== null);
}

export const NO_FIELDS: Layout = {
  groups: [],
  predictions: [],
  label: null,
  given: [],
  proxies: [],
  where: [],
  score: null,
  outcome: null,
  count: null,
  weight: null,
  predicted: [],
  actual: null,
  model: null,
  cluster: null,
  date: null,
};
