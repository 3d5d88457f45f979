// The warnings about a cleaned table as a whole.

import { rollup, sum } from "d3-array";
import { identityOf } from "../../reading/values.js";
import type { Notice } from "../../spec/notice.js";
import { percent } from "../../spec/phrases.js";
import { columnsOfField, type Field, truthsOf } from "../layout/layout.js";
import { indexOfKey, rangedMeasures } from "../layout/request.js";
import type { RawCell } from "../query/source.js";
import { textsIn } from "./distinct-values.js";
import type { Doubt } from "./doubts.js";
import { numberDoubts, offScaleDoubts } from "./doubts.js";
import type { FieldReader, TableContext } from "./field-reader.js";
import type { ReadCell } from "./meaning.js";
import type { NeededColumn } from "./missing-rows.js";
import { missingNotices } from "./missing-rows.js";
import { checkUnexpectedAnswers } from "./unexpected-answers.js";

export function doubtsOf(
  readers: ReadonlyMap<Field, FieldReader>,
  cells: readonly RawCell[],
  { layout, table, settings }: TableContext,
): Doubt[] {
  const accepted = new Set(settings.accept?.map(identityOf));
  const inNumbers = rangedMeasures(layout).flatMap((column, range) => {
    if (typeof column !== "string") return [];
    const place = indexOfKey(table.keys, { kind: "form", column });
    return place < 0 ? [] : numberDoubts(column, cells, place, range);
  });
  const inTexts = [...readers.values()].flatMap(({ doubts }) => doubts);
  const offScale = [...readers.keys()]
    .flatMap((field) => (field.kind === "bands" ? offScaleDoubts(field) : []))
    .filter(
      (stray) => !inNumbers.some(({ column, value }) => column === stray.column && value === stray.value),
    );
  return [...inTexts, ...offScale, ...inNumbers.filter(({ value }) => !accepted.has(identityOf(value)))];
}

export function unexpectedAnswers({ layout, table, settings, data }: TableContext): Notice[] {
  const accepted = new Set(settings.accept?.map(identityOf));
  return layout.proxies.flatMap((proxy) => {
    const { guess } = proxy;
    if (!guess || guess === proxy.truth) return [];
    return truthsOf(proxy).flatMap((truth) => {
      const answers = textsIn(table, truth, settings).filter((text) => !accepted.has(identityOf(text)));
      return checkUnexpectedAnswers(truth, answers, textsIn(data ?? table, guess, settings));
    });
  });
}

export function missingValueNotices(
  needed: readonly NeededColumn[],
  skipped: ReadonlyMap<NeededColumn | undefined, readonly RawCell[]>,
  used: readonly { readonly raw: RawCell }[],
): Notice[] {
  return needed.flatMap((each) => [
    ...missingNotices(each, skipped.get(each) ?? [], "skipped"),
    ...missingNotices(
      each,
      used.map(({ raw }) => raw).filter(each.isMissing),
      "still used wherever it is not needed",
    ),
  ]);
}

export function missingGroupNotices(
  reader: FieldReader | undefined,
  kept: readonly { readonly raw: RawCell }[],
  isGuess: boolean,
): Notice[] {
  if (!reader) return [];
  const unknown = kept.map(({ raw }) => raw).filter((raw) => reader.read(raw) === null);
  return missingNotices(
    { column: reader.field.column, rawOf: reader.rawOf },
    unknown,
    isGuess ? "kept, and could be in any group" : "in none of its groups",
    columnsOfField(reader.field),
  );
}

/** Clusters are hashed into buckets. With this many buckets, chance would not put this share of the rows in one. */
const GIANT = { buckets: 30, share: 0.25 };

/** A placeholder id, such as 0 or "guest", is not read as missing, so it joins unrelated rows in one cluster. */
export function giantClusterNotices(cells: readonly ReadCell[]): Notice[] {
  const sizes = [
    ...rollup(
      cells,
      (alike) => sum(alike, ({ tally }) => tally.rows),
      ({ bucket }) => bucket,
    ).values(),
  ];
  if (sizes.length < GIANT.buckets) return [];
  const share = Math.max(...sizes) / sum(sizes);
  if (share < GIANT.share) return [];
  const message = `One cluster holds about ${percent(share, 0)} of the rows, which widens every interval. If its id is only a placeholder, such as 0 or "guest", give each of those rows an id of its own.`;
  return [{ code: "giant-cluster", message }];
}
