// An answer serves all the rows of its id. That is right only where they are one item, and in one cluster.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import { quote } from "../../spec/phrases.js";
import type { ReadCell } from "../clean/meaning.js";
import { inRole } from "../layout/roles.js";
import { totalOf } from "../tally.js";
import { chanceAlike } from "./votes.js";

/** Fewer ids than this cannot show that their rows are unrelated. */
export const LEAST_IDS = 10;

/** Rows of one id are unrelated if their guesses differ at least this often, as a share of any two rows' rate. */
const UNRELATED = 0.75;

function chanceOfOtherGuess(rows: readonly ReadCell[]): number {
  const kinds = groupBy(rows, ({ proxies }) => JSON.stringify(proxies.map(({ reading }) => reading)));
  return 1 - chanceAlike([...kinds.values()].map((alike) => totalOf(alike).rows));
}

const isJudged = ({ proxies }: ReadCell) => inRole(proxies, "prediction") !== undefined;

/** The rows of each id that names several. In long form an id may name one for each model, unless a judge stands in for them. */
export function severalRows(items: readonly (readonly ReadCell[])[]): [ReadCell, ...ReadCell[]][] {
  return items
    .flatMap((rows) => [...groupBy(rows, (row) => !isJudged(row) && row.model).values()])
    .filter((rows) => totalOf(rows).rows > 1);
}

export function checkSharedAnswers(shared: ReturnType<typeof severalRows>, column: string): void {
  const variantsIn = (rows: readonly ReadCell[]) =>
    groupBy(rows, ({ groups, model }) => `${groups} ${model}`).size;
  if (shared.some((rows) => isJudged(rows[0]) && variantsIn(rows) > 1)) {
    throw new InputError(
      msg`Rows with the same --id ${quote(column)} are of different groups or models, so one answer cannot say what the model did in them all. Give each response an id of its own.`,
    );
  }
  if (shared.some((rows) => rows.some(({ bucket }) => bucket !== rows[0].bucket))) {
    throw new InputError(
      msg`Rows that share an answer by --id ${quote(column)} lie in different clusters, so one check would count as several. Leave out --cluster, and the id is the cluster.`,
    );
  }
  if (shared.length < LEAST_IDS) return;
  if (sum(shared, chanceOfOtherGuess) / shared.length > UNRELATED * chanceOfOtherGuess(shared.flat())) {
    throw new InputError(
      msg`Rows with the same --id ${quote(column)} seem unrelated, since their guesses differ as often as any two rows'. So one answer cannot serve them all. If the ids start again in each file or period, use a column that is unique.`,
    );
  }
}
