// A cut on the wrong scale gives every row the same decision, and such a model meets most definitions.

import { canonical } from "../../reading/values.js";
import { InputError } from "../../spec/input-error.js";
import { mention, msg } from "../../spec/message.js";
import type { Notice } from "../../spec/notice.js";
import { quote } from "../../spec/phrases.js";
import { DOUBT_CODES } from "../clean/doubts.js";
import type { TableContext } from "../clean/field-reader.js";
import { type Field, keyOf } from "../layout/layout.js";
import { indexOfKey, rangedMeasures } from "../layout/request.js";
import { rangeOver } from "../query/source.js";
import { totalOf } from "../tally.js";

/** A cut between 0 and 1 is doubted where the scores reach `greatest`, and this `share` of them lie above it. */
const POINTS = { greatest: 5, share: 0.75 };

/** Naming a column in `--accept` says that its scale and its cut are as meant. */
export const isAccepted = (column: string, accept: readonly string[] = []) =>
  accept.some((value) => canonical(value) === canonical(column));

export const ifMeant = (column: string) => msg`If it is meant, say so: ${mention("accept", column)}`;

/** Refuses a cut outside the column's range, and doubts one that suits shares where the column holds points. */
function checkCut(field: Field & { kind: "compare" }, { layout, table }: TableContext): Notice[] {
  const { column, cutoff, flag, text } = field;
  const place = indexOfKey(table.keys, keyOf(field));
  const [below = 0, at = 0, above = 0] = [0, 1, 2].map(
    (position) => totalOf(table.cells.filter(({ values }) => values[place] === position)).rows,
  );
  // A count file keeps the range of only some columns.
  const range = rangeOver(table.cells, rangedMeasures(layout).indexOf(column));
  const cuts = msg`${mention(flag)} cuts ${quote(column)} at ${cutoff}`;
  const span = range ? `: they run from ${range.least} to ${range.greatest}` : "";
  if (at === 0 && (below === 0) !== (above === 0))
    throw new InputError(
      msg`${cuts}, which is ${below === 0 ? "below" : "above"} all its numbers${span}. Give a cut inside that range. ${ifMeant(column)}`,
    );
  const suitsShares =
    cutoff > 0 && cutoff < 1 && layout.predictions.includes(field) && !/p[\d.]+$/i.test(text);
  if (
    !suitsShares ||
    !range ||
    range.greatest < POINTS.greatest ||
    above < POINTS.share * (below + at + above)
  )
    return [];
  const message = msg`${cuts}, which suits scores from 0 to 1, but most of these are higher${span}. Nothing can pass until the cut is on their scale. ${ifMeant(column)}`;
  return [{ code: DOUBT_CODES.scale, ...message }];
}

/** Checks the cuts that make a decision, a label or a proxy's guess. A filter or a group may rightly take every row. */
export function checkCuts(context: TableContext): Notice[] {
  const { layout, settings, data } = context;
  // A proxy's score is cut in the middle of its own scale, and a few checked rows may all lie on one side.
  const guesses = layout.proxies.map(({ guess, grades }) => (guess?.flag === grades?.flag ? null : guess));
  return (data ? [] : [...layout.predictions, layout.label, ...guesses]).flatMap((field) =>
    field?.kind === "compare" && !isAccepted(field.column, settings.accept) ? checkCut(field, context) : [],
  );
}
