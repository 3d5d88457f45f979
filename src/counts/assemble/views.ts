// Turns classes and categories into yes and no: one view of the rows for each model, and for each class of it.

import { mention } from "../../spec/message.js";
import { byCodePoint } from "../../spec/names.js";
import type { ReadCell } from "../clean/meaning.js";
import type { Reading } from "../clean/read-field.js";
import type { Vocabulary } from "../clean/vocabulary.js";
import { vocabularyOf } from "../clean/vocabulary.js";
import type { Field, Layout } from "../layout/layout.js";
import type { Role } from "../layout/roles.js";
import { inRole, ROLES } from "../layout/roles.js";
import type { Cell, Lack, Table } from "../table.js";

export interface View extends Pick<Table, "model" | "modelValue" | "class" | "allClasses"> {
  /** For a numeric model, its column. */
  readonly predicted?: string;
  /** A judge stands in for the model's output. */
  readonly isJudged: boolean;
  readonly read: (cell: ReadCell) => Pick<Cell, "prediction" | "otherPrediction" | "label" | "proxies">;
  readonly lacks: (cell: ReadCell) => Cell["lacks"];
}

/** For each role, the values that its guess and its truth can take. The label's values are also the predicted classes. */
export type Vocabularies = Readonly<Record<Role, Vocabulary>>;

export function vocabulariesOf(layout: Layout, cells: readonly ReadCell[]): Vocabularies {
  const column = (text: string | null | undefined, of: (cell: ReadCell) => Reading | null | undefined) => ({
    text: text ?? "truth",
    readings: cells.map((cell) => of(cell) ?? null),
  });
  const proxied = (role: Role) => {
    const proxy = inRole(layout.proxies, role);
    if (!proxy) return [];
    const { guess, grades } = proxy;
    const guessed = column(guess?.text, ({ proxies }) => inRole(proxies, role)?.reading || null);
    return [
      ...(guess && guess.kind !== "probabilities" ? [guessed] : []),
      ...(grades?.kind === "probabilities" ? [{ text: mention(grades.flag), readings: grades.groups }] : []),
      column(proxy.truthText, ({ proxies }) => inRole(proxies, role)?.truth),
    ];
  };
  const classes = [
    ...proxied("label"),
    column(layout.label?.text, ({ label }) => label),
    ...layout.predictions.map(({ text }, index) => column(text, ({ predictions }) => predictions[index])),
  ];
  return {
    group: vocabularyOf(proxied("group"), true),
    given: vocabularyOf(proxied("given")),
    prediction: vocabularyOf([]),
    label: vocabularyOf(
      classes.filter(({ readings }) => readings.some((reading) => typeof reading === "string")),
    ),
  };
}

export const hasLabel = ({ label, proxies }: Layout) =>
  label !== null || inRole(proxies, "label") !== undefined;

export function viewsOf(layout: Layout, vocabularies: Vocabularies, data: readonly ReadCell[]): View[] {
  const views = viewsOfOutputs(layout, vocabularies);
  if (!layout.model) return views;
  const several = views.some(({ model }) => model !== views[0]?.model);
  return [...new Set(data.map(({ model = "" }) => model))].sort(byCodePoint).flatMap((modelValue) =>
    views.map((view) => ({
      ...view,
      modelValue,
      model: several ? `${modelValue}: ${view.model}` : modelValue,
    })),
  );
}

function viewsOfOutputs(layout: Layout, vocabularies: Vocabularies): View[] {
  const classes = vocabularies.label;
  const judge = inRole(layout.proxies, "prediction");
  const exact = [...layout.predictions, ...layout.predicted];
  const outputs = judge ? [...exact, judge.guess] : exact.length > 0 ? exact : [layout.score];
  return outputs.flatMap((output, index) => {
    const isJudged = judge !== undefined && index === exact.length;
    const [field, predicted] = typeof output === "string" ? [null, output] : [output, undefined];
    const guessOf = (role: Role) => inRole(layout.proxies, role)?.guess;
    const columnsOf = (...fields: (Field | null | undefined)[]) => fields.map((each) => each?.column);
    const columns: Record<Lack, readonly (string | null | undefined)[]> = {
      prediction: isJudged ? columnsOf(judge.guess, judge.grades) : columnsOf(layout.predictions[index]),
      label: columnsOf(layout.label ?? guessOf("label")),
      score: columnsOf(layout.score),
      outcome: [layout.outcome],
      predicted: [isJudged ? field?.column : predicted],
      actual: [layout.actual],
      stratum: columnsOf(...layout.given, guessOf("given")),
      // A blank weight or count may be 0, which is as if the row were not here.
      place: [...columnsOf(...layout.where, layout.model, layout.date), layout.weight, layout.count],
    };
    const lacks = (cell: ReadCell) =>
      cell.lacks.length > 0
        ? (Object.keys(columns) as Lack[]).filter((lack) =>
            cell.lacks.some((column) => columns[lack].includes(column)),
          )
        : undefined;

    const otherOf = ({ predictions, proxies }: ReadCell) =>
      (judge && !isJudged ? inRole(proxies, "prediction")?.reading : predictions[1 - index]) ?? null;

    const view = (
      name: string | null,
      isYes: (reading: Reading, cell: ReadCell) => boolean,
      allClasses = false,
    ): View => ({
      model: (isJudged ? judge.truthText : null) ?? field?.text ?? predicted ?? "",
      isJudged,
      predicted,
      class: name,
      allClasses,
      lacks,
      read(cell) {
        const answer = (reading: Reading | null) => (reading === null ? null : isYes(reading, cell));
        const proxies = cell.proxies.map((value) => {
          if (value.role === "prediction") return value;
          const meaningOf = ROLES[value.role].serves === "label" ? answer : vocabularies[value.role].valueOf;
          return { ...value, reading: meaningOf(value.reading), truth: meaningOf(value.truth) };
        });
        return {
          prediction: answer(cell.predictions[index] ?? null),
          otherPrediction: layout.paired ? answer(otherOf(cell)) : undefined,
          label: answer(cell.label),
          proxies,
        };
      },
    });
    if (field?.kind !== "categories") return [view(null, (reading) => reading === true)];
    const each = classes.entries.map(({ name, value }) =>
      view(name, (reading) => classes.valueOf(reading) === value),
    );
    if (!hasLabel(layout)) return each;
    // Overall accuracy is a yes/no view too: the prediction is always yes, and the label is yes where the class is right.
    const isPredicted = (reading: Reading, cell: ReadCell) =>
      classes.valueOf(reading) === classes.valueOf(cell.predictions[index] ?? null);
    return [view(null, isPredicted, true), ...each];
  });
}
