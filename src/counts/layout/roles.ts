// The parts that a variable can play when it is known only through a proxy, and what each part implies.

import type { Spec } from "../../spec/commands/audit.js";
import type { Condition } from "../../spec/condition.js";
import type { CriterionName } from "../../spec/options.js";

/** With `paired`, the first of the models is a baseline, which is known exactly. */
type Settings = Partial<Spec> & { readonly paired?: boolean };

interface RoleRule {
  /** What the variable is called in a sentence. */
  readonly noun: string;
  /** The options that name the guess, and the score or probabilities behind it. */
  readonly guess: `${Role}Proxy`;
  readonly grades: `${Exclude<Role, "group">}ProxyScore` | "groupProbability";
  /** The condition that names the true column, if the user gave one. */
  readonly trueCondition: (settings: Settings) => Condition | undefined;
  /** The options without that condition, which leaves only the variables that are known exactly. */
  readonly withoutTruth: (settings: Settings) => Settings;
  /** Whether a bare column holds names. If not, it holds yes and no. */
  readonly holdsNames: (settings: Settings, truthIsBare: boolean) => boolean;
  /** What the variable supplies to a metric. A row with no guess still counts in metrics that do not need that. Null if all do. */
  readonly serves: Need | null;
  /** Its values are the strata that groups are compared inside. */
  readonly makesStrata: boolean;
  /** Its values are the groups of the first attribute. Every row may then be in any group, with a guess or without. */
  readonly makesGroups: boolean;
  /** The definitions that `plan` works for by default: the first that the data allow. */
  readonly usualCriteria: readonly CriterionName[];
}

export type Role = "group" | "label" | "given" | "prediction";

export const ROLES: Readonly<Record<Role, RoleRule>> = {
  group: {
    noun: "group",
    guess: "groupProxy",
    grades: "groupProbability",
    trueCondition: ({ group }) => group?.[0],
    withoutTruth: (settings) => ({ ...settings, group: settings.group?.slice(1) }),
    holdsNames: () => true,
    serves: null,
    makesStrata: false,
    makesGroups: true,
    usualCriteria: ["demographic-parity", "calibration"],
  },
  label: {
    noun: "label",
    guess: "labelProxy",
    grades: "labelProxyScore",
    makesGroups: false,
    trueCondition: ({ label }) => label,
    withoutTruth: (settings) => ({ ...settings, label: undefined }),
    holdsNames: ({ classes }) => classes === true,
    serves: "label",
    makesStrata: false,
    usualCriteria: ["equalized-odds", "calibration"],
  },
  given: {
    noun: "covariate",
    guess: "givenProxy",
    grades: "givenProxyScore",
    makesGroups: false,
    trueCondition: ({ given }) => given?.[0],
    withoutTruth: (settings) => ({ ...settings, given: settings.given?.slice(1) }),
    // A bare proxy column makes a stratum of each of its values, unless the truth is a condition and so is yes or no.
    holdsNames: (_, truthIsBare) => truthIsBare,
    serves: null,
    makesStrata: true,
    usualCriteria: ["conditional-statistical-parity"],
  },
  prediction: {
    noun: "decision",
    guess: "predictionProxy",
    grades: "predictionProxyScore",
    makesGroups: false,
    trueCondition: ({ prediction, predicted, paired }) => (prediction ?? predicted)?.[paired ? 1 : 0],
    withoutTruth: ({ prediction, predicted, ...rest }) => ({
      ...rest,
      ...(rest.paired && { prediction: prediction?.slice(0, 1), predicted: predicted?.slice(0, 1) }),
    }),
    holdsNames: () => false,
    serves: "prediction",
    makesStrata: false,
    usualCriteria: ["demographic-parity"],
  },
};

export const ROLE_NAMES = Object.keys(ROLES) as Role[];

/** What the data must hold for a metric to exist. */
export type Need = "prediction" | "label" | "score" | "outcome" | "predicted" | "actual";

/** Whether a variable in this role is used by a metric with these needs, measured inside a stratum or over all rows. */
export function enters(role: Role, needs: readonly Need[], inStratum: boolean): boolean {
  const { serves, makesStrata } = ROLES[role];
  return (serves === null || needs.some((need) => supplies(role, need))) && (inStratum || !makesStrata);
}

/** Whether a variable in this role is what a metric needs. A judge stands in for a decision or for a number. */
export const supplies = (role: Role, need: string) =>
  ROLES[role].serves === (need === "predicted" ? "prediction" : need);

/** The role says how a row counts, as a label or a decision does, and not whether it counts at all. */
export const makesOutcome = (role: Role) => ROLES[role].serves !== null;

/** The entry of a list that has this role. */
export function inRole<T extends { readonly role: Role }>(list: readonly T[], role: Role): T | undefined {
  return list.find((entry) => entry.role === role);
}
