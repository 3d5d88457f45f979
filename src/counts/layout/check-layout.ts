// Refuses options that clash or have no effect, where that shows only once the columns are known.

import { canonical } from "../../reading/values.js";
import type { Spec } from "../../spec/commands/audit.js";
import { InputError } from "../../spec/input-error.js";
import { mention, msg } from "../../spec/message.js";
import { quote } from "../../spec/phrases.js";
import type { Layout, ProxiedVariable } from "./layout.js";
import { attributeName, fieldsOf, isNamed, truthsOf } from "./layout.js";
import { mergesOf, parseBands } from "./resolve-field.js";
import { inRole } from "./roles.js";
export function checkLayout(layout: Layout, settings: Partial<Spec>, columns: readonly string[]): void {
  const { groups, given, predictions, predicted, proxies, label, model } = layout;
  const proxied = proxies.flatMap((proxy) => [proxy.guess, ...truthsOf(proxy)]);
  const named = [...groups, ...given, ...proxied].filter((field) => field !== null);
  const uses = [
    [msg`--bands cuts`, parseBands(settings.bands ?? [], columns), named.filter((field) => "edges" in field)],
    [msg`--merge joins values of`, mergesOf(settings, columns), named.filter((field) => "merges" in field)],
  ] as const;
  for (const [does, byColumn, fields] of uses) {
    const unused = [...byColumn.keys()].find((column) => !fields.some((field) => field.column === column));
    if (unused === undefined) continue;
    const why = named.some((field) => field.column === unused)
      ? msg`which a condition or --bands already divides. Use only one of them on a column`
      : msg`which is no --group or --given column. Add it as one`;
    throw new InputError(msg`${does} ${quote(unused)}, ${why}.`);
  }
  proxies.forEach(checkMergedProbabilities);
  const lists = {
    "--group": groups.map(attributeName),
    "--prediction": predictions.map(({ text }) => text),
    "--predicted": predicted,
  };
  for (const [flag, names] of Object.entries(lists)) {
    const twice = names.find((name, index) => names.indexOf(name) < index);
    if (twice !== undefined)
      throw new InputError(msg`${mention(flag)} ${quote(twice)} is given twice. Keep one.`);
  }

  const ofClasses = [...predictions, label, inRole(proxies, "label")?.guess];
  const condition = settings.classes && ofClasses.find((field) => field && !isNamed(field));
  if (condition)
    throw new InputError(
      msg`With --classes, ${mention(condition.flag)} names a column of classes, not the condition ${quote(condition.text)}.`,
    );
  if (settings.dateOrder && !fieldsOf(layout).some(({ order }) => order))
    throw new InputError(msg`--date-order needs a column that is read as dates. Leave it out.`);
  const pooled = model && predictions.find(({ text }) => /[<>]=?\s*p\d/i.test(text));
  if (pooled)
    throw new InputError(
      msg`With --model, the percentile in ${quote(pooled.text)} would pool the models' rows. Give a number.`,
    );
  if (model && [...groups, ...given].some(({ column }) => column === model.column))
    throw new InputError(msg`--model ${quote(model.column)} is a --group or --given too. Keep one.`);
}

/** A merged group takes its first value's name, so a probability given for another of its values would be for an empty group. */
function checkMergedProbabilities({ guess, truth, grades }: ProxiedVariable): void {
  if (grades?.kind !== "probabilities") return;
  const merges = [guess, truth].flatMap((field) => (field?.kind === "categories" && field.merges) || []);
  for (const [kept = "", ...joined] of merges) {
    const lost = grades.groups.find((group) => joined.map(canonical).includes(canonical(group)));
    if (lost !== undefined)
      throw new InputError(
        msg`--merge makes ${quote(lost)} part of ${quote(kept)}, but --group-probability gives it a column of its own. Give the merged group's probability in one column, under the name ${quote(kept)}.`,
      );
  }
}
