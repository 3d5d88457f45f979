// Which column plays which part, with every name matched and every percentile turned into a number.

import type { Operator, ValuesCondition } from "../../spec/condition.js";
import type { Key } from "../query/source.js";
import type { Role } from "./roles.js";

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

/** A variable that is known for every row only through a proxy. */
export interface ProxiedVariable {
  readonly role: Role;
  readonly guess: Field;
  /** The true column, if the data itself holds it. */
  readonly truth: Field | null;
  /** The true column as the user wrote it, wherever it is. */
  readonly truthText: string | null;
}

/** Plain data, so that it can be saved beside the counts that it describes. */
export interface Layout {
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
}

export function keyOf(field: Field): Key {
  const { column } = field;
  if (field.kind === "compare") return { kind: "position", column, edges: [field.cutoff] };
  if (field.kind === "bands") return { kind: "position", column, edges: field.edges };
  return { kind: "text", column };
}

export function fieldsOf(layout: Layout): Field[] {
  const { where, groups, predictions, score, label, proxies, given } = layout;
  const proxied = proxies.flatMap(({ guess, truth }) => [guess, truth]);
  return [...where, ...groups, ...predictions, score, label, ...proxied, ...given].filter(
    (field) => field !== null,
  );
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
};
