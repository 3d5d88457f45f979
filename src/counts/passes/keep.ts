import type { Layout } from "../layout/layout.js";
import { requestFor, tallyLayout } from "../layout/request.js";
import { type Key, type Source, TooMany } from "../query/source.js";

/** Readies the source for several passes over the layout's columns and those of `extraKeys`. */
export async function keepColumns(
  source: Source,
  layout: Layout,
  extraKeys: readonly Key[] = [],
): Promise<void> {
  try {
    await source.keep?.(requestFor(layout, extraKeys));
  } catch (error) {
    if (!(error instanceof TooMany)) throw error;
    // The main pass stops at the same first rows, with a message that names the column.
    await tallyLayout(source, layout);
  }
}
