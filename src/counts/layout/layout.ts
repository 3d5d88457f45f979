// Which column plays which part, with every name matched and every percentile turned into a number.
import type { Operator, ValuesCondition } from "../../spec/condition.js";
import type { Key } from "../query/source.js";

interface OnColumn {
  readonly column: string;
  /** The option's value as written, and its flag, for messages. */
  readonly text: string;
  readonly flag: string;
}

/** How one column is read: as yes or no (the first three), or as a name. */
export type Field = OnColumn &
  (
    | { readonly kind: "yes-no" }
    | ValuesCondition
    | { readonly kind: "compare"; readonly operator: Operator; readonly cutoff: number }
    | { readonly kind: "categories" }
    /** Each band holds its lower edge. Where `single`, each edge is the one value in its band. */
    | { readonly kind: "bands"; readonly edges: readonly number[]; readonly single: boolean }
  );

export type BandsField = Field & { readonly kind: "bands" };

/** Plain data, so that it can be saved beside the counts that it describes. */
export interface Layout {
  readonly groups: readonly Field[];
  readonly predictions: readonly Field[];
  /** The exact label, which is null under a label proxy. */
  readonly label: Field | null;
  /** The exact `given` columns. */
  readonly given: readonly Field[];
  readonly proxy: {
    readonly of: "label" | "given";
    readonly field: Field;
    /** The true column, if the data itself holds it. */
    readonly truth: Field | null;
    readonly truthText: string | null;
  } | null;
  readonly where: readonly Field[];
  readonly score: BandsField | null;
  readonly outcome: string | null;
  readonly count: string | null;
  readonly weight: string | null;
}

export function keyOf(field: Field): Key {
  const { column } = field;
  if (field.kind === "compare") return { kind: "position", column, edges: [field.cutoff] };
  if (field.kind === "bands") return { kind: "position", column, edges: field.edges };
  return { kind: "text", column };
}

export function fieldsOf(layout: Layout): Field[] {
  const { where, groups, predictions, score, label, proxy, given } = layout;
  return [...where, ...groups, ...predictions, score, label, proxy?.field, proxy?.truth, ...given].filter(
    (field) => field !== null && field !== undefined,
  );
}

export const NO_FIELDS: Layout = {
  groups: [],
  predictions: [],
  label: null,
  given: [],
  proxy: null,
  where: [],
  score: null,
  outcome: null,
  count: null,
  weight: null,
};
