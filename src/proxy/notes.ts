// The wording of the assumptions behind an answer through a proxy, and of its warnings.
import type { Spec } from "../spec/commands/audit.js";
import { mention, messageOf, msg, type Wording } from "../spec/message.js";
import type { Notice } from "../spec/notice.js";
import { listOf, listOfNames, quote } from "../spec/phrases.js";
import type { Basis } from "./detail.js";

/** Reasons why an answer is undefined. */
export const NOT_BOUNDED = "it cannot be bounded through a proxy";
export const NEEDS_CHECKED =
  "a mean through a proxy needs checked rows in each group, among the data's rows or matched to them by id";
export const NO_PROXY = "there is no proxy";
export const contradictedReason = (keys: readonly string[]) =>
  `the data contradict what was stated as ${listOf(keys.map(quote))}`;

const INDEPENDENCE = {
  both: "Within a group, the prediction is independent of both the truth and the proxy.",
  proxy: "Within a group, the prediction is independent of the proxy, given the truth.",
  truth: "Within a group, the prediction is independent of the truth, given the proxy.",
};

const ASSUMPTIONS = {
  "checked-at-random": () =>
    "Among rows alike in group, proxy, prediction and stratum, the checked ones were chosen at random, from the same population, and were checked correctly.",
  "checked-by-proxy": () =>
    "Among a group's rows with the same proxy value, the checked ones were chosen at random, from the same population, and were checked correctly.",
  "checked-without-group": () =>
    "The checked rows that have no group were chosen at random from all groups together, among rows with the same proxy value. Any one group may hold all the errors.",
  "checked-by-decision": () =>
    "Among rows alike in group, prediction and stratum, the checked ones were chosen at random, from the same population, and were checked correctly.",
  "checked-in-group": () =>
    "The checked rows that lack the prediction were chosen at random, from the same population, and were checked correctly.",
  "checked-by-guess-and-decision": () =>
    "Among rows alike in their guesses, prediction, label and stratum, the checked ones were chosen at random, from the same population, and were checked correctly.",
  "checked-by-guess": () =>
    "Among rows with the same guessed group, the checked ones were chosen at random, from the same population, and were checked correctly.",
  "stated-for-guess": () =>
    "The stated precision and recall of each guessed group hold on these rows as a whole. Single numbers are taken as exact: if they were measured, give ranges or the checked rows.",
  calibrated: () =>
    "The group probabilities are right for these rows: of the rows with a probability of 0.3 for a group, 30% are in it, and so on.",
  "calibrated-within": () =>
    "The probabilities are also right within the rows that each rate counts, such as one stratum, or the negative labels for a false positive rate.",
  residual: ({ residual }) =>
    `Among rows with the same probabilities, each group's rate is within ${residual} of everyone else's.`,
  "stated-quality": () =>
    "The stated precision and recall hold in each group as a whole. Single numbers are taken as exact: if they were measured, give ranges or the checked rows.",
  "stated-for-each-value": () =>
    "The stated precision and recall hold for each of the proxy's values, in each group as a whole. Single numbers are taken as exact.",
  "overall-quality": () =>
    "The stated precision and recall hold over all groups together. Any one group may hold all the errors.",
  "quality-spread": ({ qualitySpread }) =>
    `Each group's precision and recall is within ${qualitySpread} of the overall one.`,
  diagonal: ({ diagonal }) =>
    `In each group, the model says yes to the proxy's missed rows and to its false alarms at rates within ${diagonal} of each other.`,
  closeness: ({ closeness }) =>
    `The model's rates among the proxy's kept rows, missed rows and false alarms differ between groups by one common shift, to within ${closeness}.`,
  independence: ({ independence, groupProbability }) =>
    groupProbability
      ? "Given a row's true group, the outcome that each rate or mean counts does not depend on the row's probabilities."
      : INDEPENDENCE[independence ?? "both"],
} satisfies Record<string, (spec: Spec) => string>;

type Assumption = keyof typeof ASSUMPTIONS;

/** For each option that may go unused: the assumption that shows it was used, and what it needs in order to apply. */
const NEEDED = {
  qualitySpread: ["quality-spread", "the proxy's overall quality, and no checked rows with a group"],
  diagonal: ["diagonal", "the proxy's precision and recall in each group, and a rate over the whole group"],
  closeness: ["closeness", "the proxy's precision and recall in each group, and a rate over the whole group"],
  independence: [
    "independence",
    "the proxy's precision and recall in each group, and a rate over the whole group",
  ],
} as const;

/** The same for an inferred group. */
const NEEDED_FOR_GROUP = {
  qualitySpread: ["quality-spread", "the guess's overall quality"],
  calibrated: ["calibrated", msg`--group-probability`],
  residual: ["residual", msg`--group-probability and --calibrated, and gives way to --independence=proxy`],
  independence: ["independence", msg`the case proxy, --group-probability and --calibrated`],
} as const;

/** One thing to tell the user of an answer. Notes on single groups are gathered into one sentence. */
export type Note =
  | { readonly assumes: Assumption }
  | { readonly warning: Notice }
  /** The answer is about inferred groups, and has this basis. */
  | { readonly inferredGroup: Basis }
  | { readonly kind: keyof typeof OF_GROUPS; readonly group: string };

export const warningNote = (code: string, wording: Wording): Note => ({
  warning: { code, ...messageOf(wording) },
});

export const MEASURED_ELSEWHERE = warningNote(
  "measured-elsewhere",
  "The quality table was measured on other data. The bounds hold only if the proxy does as well on these rows; checking some of them would show.",
);

const OF_GROUPS = {
  "group-unknown": (groups: string) =>
    msg`Nothing is known of how well the group is inferred for ${groups}, so the bounds are the worst case. Find the true group of some rows (\`fairbound plan\` picks them), or state --precision and --recall.`,
  "none-checked": (groups: string) =>
    msg`No row was checked for ${groups}, so the bounds are the worst case. \`fairbound plan\` picks rows to check.`,
  "unchecked-decisions": (groups: string) =>
    msg`For ${groups}, some combinations of prediction and stratum have no checked row. They take their worst case, so gaps may have an interval but no single value. \`fairbound plan\` picks rows to fill them.`,
  "quality-unknown": (groups: string) =>
    msg`Nothing is known of the proxy's quality for ${groups}, so the bounds are the worst case. State --precision and --recall, or check some rows.`,
  "unchecked-kinds": (groups: string) =>
    msg`For ${groups}, some combinations of proxy, prediction and stratum have no checked row. They take their worst case, so gaps may have an interval but no single value. \`fairbound plan\` picks rows to fill them.`,
};

/** The notes of every answer about one table, in words. */
export function noticesOf(notes: readonly Note[], spec: Spec): { warnings: Notice[]; assumptions: Notice[] } {
  const assumed = new Set(notes.flatMap((note) => ("assumes" in note ? [note.assumes] : [])));
  const ofGroups = Object.entries(OF_GROUPS).flatMap(([code, sentence]) => {
    const groups = new Set(
      notes.flatMap((note) => ("kind" in note && note.kind === code ? [note.group] : [])),
    );
    return groups.size > 0 ? [{ code, ...sentence(listOfNames([...groups], 6)) }] : [];
  });
  const bases = notes.flatMap((note) => ("inferredGroup" in note ? [note.inferredGroup] : []));
  // With an inferred group the options describe it, and say nothing of the tables of exact attributes.
  const hasGroupProxy = (spec.groupProxy ?? spec.groupProbability) !== undefined;
  const needed = bases.length > 0 ? NEEDED_FOR_GROUP : hasGroupProxy ? {} : NEEDED;
  const isChecked = assumed.has("checked-at-random") || bases.includes("corrected") || bases.includes("full");
  const unused = Object.entries<readonly [Assumption, Wording]>(needed).flatMap(([key, [code, needs]]) => {
    if (spec[key as keyof Spec] === undefined || assumed.has(code)) return [];
    const why = isChecked ? "the checked rows give an estimate without it" : msg`it needs ${needs}`;
    return [{ code: "assumption-not-used", ...msg`${mention(key)} narrows nothing here: ${why}.` }];
  });
  return {
    warnings: [...notes.flatMap((note) => ("warning" in note ? [note.warning] : [])), ...ofGroups, ...unused],
    assumptions: [...assumed].map((code) => ({ code, message: ASSUMPTIONS[code](spec) })),
  };
}
