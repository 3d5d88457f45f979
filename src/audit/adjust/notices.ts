// What is said of adjusted gaps: what they assume, and why some cannot pass.

import type { Counts } from "../../counts/table.js";
import { msg } from "../../spec/message.js";
import type { Notice } from "../../spec/notice.js";
import { listOf, percent, quote, theGroup } from "../../spec/phrases.js";
import type { OutcomeComparison } from "../result.js";
import { allowsPass } from "./overlap.js";

export const POOR_OVERLAP = "poor-overlap";
export const CONTROL_NAMES_GROUP = "control-names-group";
export const CONTROL_GIVES_OUTCOME = "control-gives-outcome";

/** Each kind of caveat is given once, for the gap where it is worst. */
export function overlapCaveats(gaps: readonly OutcomeComparison[]): Notice[] {
  const stopped = gaps
    .flatMap(({ adjustment, attribute, group, reference }) =>
      adjustment && adjustment.overlap !== null && !allowsPass(adjustment)
        ? [
            {
              ...adjustment,
              overlap: adjustment.overlap,
              group: theGroup(group, attribute),
              reference: theGroup(reference, attribute),
            },
          ]
        : [],
    )
    .sort((one, other) => one.overlap - other.overlap);
  const [named, apart, telling] = [
    stopped.find(({ standIn }) => standIn !== null),
    stopped.find((each) => each.standIn === null && !allowsPass({ ...each, giveaway: null })),
    stopped.find(({ giveaway }) => giveaway !== null),
  ];
  const notices: (Notice | undefined)[] = [
    named && {
      code: CONTROL_NAMES_GROUP,
      message: `The control ${quote(named.standIn ?? "")} all but names ${named.group}, so adjusting for it can hide the gap. That gap cannot pass. Leave the control out.`,
    },
    telling && {
      code: CONTROL_GIVES_OUTCOME,
      ...msg`The control ${quote(telling.giveaway ?? "")} all but gives the outcome away, as a column that is filled in after the decision does.
        Adjusting for it would hide any gap, so that gap cannot pass. Leave it out or, if it rightly decides, name it with --given.`,
    },
    apart && {
      code: POOR_OVERLAP,
      message: `The groups overlap poorly: ${percent(1 - apart.overlap, 0)} of the rows in ${apart.group} have hardly any like them in ${apart.reference}. The adjusted gap says nothing of those rows, so it cannot pass.`,
    },
  ];
  return notices.filter((notice) => notice !== undefined);
}

export function adjustmentAssumptions({ controls }: Counts, gaps: readonly OutcomeComparison[]): Notice[] {
  if (!controls) return [];
  const columns = controls.controls.map(
    ({ column, levels }) => `${quote(column)} (${levels ? "a category" : "a number"})`,
  );
  const message = `The gaps compare rows that are alike in ${listOf(columns, "and", columns.length)}, with a blank as a value of its own. A cause that these columns miss stays in the gap. Each group's own figures are not adjusted.`;
  const shortcut =
    "The shortcut adjusts with the proxy taken at its word. It assumes that the proxy is never wrong, so it decides nothing.";
  return [
    { code: "adjusted", message },
    ...(gaps.some(({ proxy }) => proxy && proxy.basis !== "full" && proxy.naive.kind !== "undefined")
      ? [{ code: "adjusted-on-guesses", message: shortcut }]
      : []),
  ];
}
