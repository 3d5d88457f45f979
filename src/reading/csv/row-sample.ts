// What a file's ordinary rows look like, in order to recognise one above the header or inside a quoted value.

export interface RowSample {
  readonly width: number;
  /** The field with every digit made 0, so that numbers, dates and ids of one length are alike. */
  readonly shapeOf: (field: string) => string;
  /** The shapes that each column has in the first rows. */
  readonly shapes: readonly ReadonlySet<string>[];
}

export function sampleOfRows(
  rows: readonly (readonly string[])[],
  names: number,
  isPadded: boolean,
): RowSample {
  const shapeOf = (field: string) => (isPadded ? field.trim() : field).replace(/\d/g, "0");
  const shapes = Array.from({ length: names }, (_, at) => new Set(rows.map((row) => shapeOf(row[at] ?? ""))));
  return { width: Math.min(names, rows[0]?.length ?? names), shapeOf, shapes };
}

/** Whether a line is as wide as the rows, and at least two fields, and half of all, are like those of their columns. */
export function isLikeRows(fields: readonly string[], { width, shapeOf, shapes }: RowSample): boolean {
  const familiar = fields.filter(
    (field, column) => field.trim() !== "" && shapes[column]?.has(shapeOf(field)),
  );
  return fields.length >= width && familiar.length >= Math.max(2, width / 2);
}
