// From the proxy options to the variables that they stand in for.

import { canonical, tidy } from "../../reading/values.js";
import type { Spec } from "../../spec/commands/audit.js";
import type { Condition } from "../../spec/condition.js";
import { columnOf, conditionText, parseCondition } from "../../spec/condition.js";
import { InputError } from "../../spec/input-error.js";
import { flagOf, mention, msg } from "../../spec/message.js";
import { requireColumn } from "../../spec/names.js";
import { quote } from "../../spec/phrases.js";
import { scoreScale } from "../passes/score-scale.js";
import type { Field, ProxiedVariable } from "./layout.js";
import { asTruths, isNamed, truthsOf } from "./layout.js";
import { trueConditions } from "./raters.js";
import type { FieldResolver } from "./resolve-field.js";
import { makesOutcome, ROLE_NAMES, ROLES, type Role } from "./roles.js";

const MAX_PROBABILITIES = 12;

/** The proxied variables, and (as `exact`) the options without those variables' true columns. */
export async function resolveProxies(
  resolver: FieldResolver,
  settings: Partial<Spec>,
  voted: readonly Role[] = [],
): Promise<{ proxies: ProxiedVariable[]; exact: Partial<Spec> }> {
  const { columns } = resolver;
  const isInData = (truth: Condition | undefined) =>
    truth !== undefined && columnOf(truth, columns) !== undefined;
  // Raters may tie, so their label or decision is unknown in some rows even where no proxy guesses it.
  const guessed = ROLE_NAMES.filter(
    (role) =>
      (settings[ROLES[role].guess] ?? settings[ROLES[role].grades]) !== undefined ||
      (voted.includes(role) && makesOutcome(role)),
  );
  // A validation file is taken to hold the true label if no proxy is named, or if the data lack the --label column.
  const labelIsChecked =
    settings.validation &&
    (guessed.length === 0 || (settings.label !== undefined && !isInData(settings.label)));
  if ((labelIsChecked || voted.includes("label")) && guessed.includes("prediction"))
    throw new InputError(
      msg`Under a judge, --label must be a column of the data. Add it, or leave --label out.`,
    );
  const proxies: ProxiedVariable[] = [];
  let exact = settings;
  for (const role of ROLE_NAMES.filter(
    (each) => guessed.includes(each) || (each === "label" && labelIsChecked),
  )) {
    const rule = ROLES[role];
    const [written, truth] = [settings[rule.guess], rule.trueCondition(settings)];
    const named = rule.holdsNames(settings, truth === undefined || isBare(truth, columns));
    const { grades = null, guess: fromGrades = null } = await gradesOf(
      settings[rule.grades],
      flagOf(rule.grades),
      resolver,
      settings,
    );
    const guess =
      written === undefined ? fromGrades : await resolver.field(written, flagOf(rule.guess), named);
    const mayBeElsewhere = settings.validation !== undefined || rule.makesGroups;
    const isRating = role === "prediction" && settings.predicted !== undefined;
    const holdsNames = isRating || (guess ? isNamed(guess) : named);
    const conditions =
      truth === undefined ? [] : voted.includes(role) ? trueConditions(truth, columns) : [truth];
    const truths: Field[] = [];
    for (const each of conditions.filter((one) => !mayBeElsewhere || isInData(one)))
      truths.push(await resolver.field(each, flagOf(isRating ? "predicted" : role), holdsNames));
    const proxy = {
      role,
      guess,
      grades,
      ...asTruths(truths),
      truthText: truth === undefined ? null : conditionText(truth),
      ...(isRating && { isRating }),
    };
    checkProxy(proxy);
    proxies.push(proxy);
    exact = rule.withoutTruth(exact);
  }
  return { proxies, exact };
}

function checkProxy(proxy: ProxiedVariable): void {
  const { role, guess, truth, truthText, isRating } = proxy;
  if (
    guess &&
    truthsOf(proxy).some(({ text, column }) => text === guess.text || (isRating && column === guess.column))
  )
    throw new InputError(
      msg`${mention(role)} and ${mention(guess.flag)} are both ${quote(guess.text)}.
        ${
          ROLES[role].makesGroups
            ? msg`Give --group the name of the true column, which need not exist.`
            : msg`Leave out ${mention(role)} if no row was checked.`
        }`,
    );
  if (
    ROLES[role].makesGroups &&
    (!guess || !isNamed(guess) || (truth ? !isNamed(truth) : /[=<>]/.test(truthText ?? "")))
  )
    throw new InputError(
      msg`An inferred group and its guess must be columns of names, not conditions. To join some of the names, use --merge.`,
    );
}

/**
 * A proxy's score is counted in equal bins, which show where its rows were checked more often. Clusters and other scores
 * multiply the number of cells, so with those there are fewer bins.
 */
function scoreBinsFor(settings: Partial<Spec>): number {
  const { cluster, labelProxyScore, predictionProxyScore, givenProxyScore } = settings;
  const crossed =
    Number(Boolean(cluster?.length)) +
    Number(Boolean((labelProxyScore ?? predictionProxyScore) && givenProxyScore));
  return [50, 20][crossed] ?? 10;
}

async function gradesOf(
  written: string | readonly string[] | undefined,
  flag: string,
  resolver: FieldResolver,
  settings: Partial<Spec>,
): Promise<{ grades?: Field; guess?: Field }> {
  if (written === undefined) return {};
  if (typeof written !== "string") {
    const field = probabilitiesOf(written, flag, resolver.columns, Boolean(settings.cluster?.length));
    return { grades: field, guess: { ...field } };
  }
  const column = requireColumn(written, resolver.columns, flag);
  const { from, to, strays } = await scoreScale(await resolver.numbersOf(column), settings.accept);
  const bins = scoreBinsFor(settings);
  const edges = Array.from({ length: bins - 1 }, (_, index) =>
    Number((from + ((index + 1) / bins) * (to - from)).toPrecision(12)),
  );
  const cutoff = edges[bins / 2 - 1] ?? 0;
  return {
    grades: {
      kind: "bands",
      column,
      text: column,
      flag,
      edges: [...new Set(edges)],
      single: false,
      ...(strays.length > 0 && { strays }),
    },
    guess: { kind: "compare", column, text: `${column}>=${cutoff}`, flag, operator: ">=", cutoff },
  };
}

function probabilitiesOf(
  entries: readonly string[],
  flag: string,
  known: readonly string[],
  isClustered: boolean,
): Field {
  if (entries.length > MAX_PROBABILITIES)
    throw new InputError(
      msg`${mention(flag)} can be given at most ${MAX_PROBABILITIES} times. Leave out the smallest groups: what is left to 1 is other groups.`,
    );
  const pairs = entries.map((entry) => {
    const [, group = "", column] = /^(.+?)=(.+)$/s.exec(entry) ?? [];
    if (column === undefined || group.trim() === "")
      throw new InputError(
        msg`${mention(flag)} ${quote(entry)} must be a group and its column, as in black=p_black`,
      );
    return { group: tidy(group), column: requireColumn(column, known, flag) };
  });
  const [groups, columns] = [pairs.map(({ group }) => group), pairs.map(({ column }) => column)];
  if (new Set(groups.map(canonical)).size < groups.length || new Set(columns).size < columns.length)
    throw new InputError(
      msg`${mention(flag)} names a group or a column twice. Give each group one column of its own.`,
    );
  // Every combination of bands is a cell in each bucket of clusters, so more columns get fewer bands.
  const bands = columns.length <= 3 ? 20 : columns.length <= 6 && !isClustered ? 10 : 5;
  return {
    kind: "probabilities",
    column: columns[0] ?? "",
    text: columns.join(", "),
    flag,
    groups,
    columns,
    bands,
    scale: 1,
  };
}

function isBare(condition: Condition, columns: readonly string[]): boolean {
  if (typeof condition !== "string") return conditionText(condition) === condition.column;
  return columnOf(condition, columns) === undefined
    ? !/[=<>]/.test(condition)
    : parseCondition(condition, columns, "").kind === "bare";
}
