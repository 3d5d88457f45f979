// Checking each row of a CSV file adds a third to a scan, and DuckDB refuses whatever it cannot read rightly. So a source
// starts with its files as they lie. If DuckDB refuses one, the source opens them once more, with every row checked.

import { UntidyText } from "../sql/relation.js";
import type { SqlSource } from "../sql/sql-source.js";

export async function settlingSource(
  open: (checksEveryRow: boolean) => Promise<SqlSource>,
): Promise<SqlSource> {
  let source: SqlSource;
  let checked: Promise<SqlSource> | undefined;

  async function settle(error: unknown): Promise<SqlSource> {
    if (!(error instanceof UntidyText)) throw error;
    checked ??= open(true);
    source = await checked;
    return source;
  }

  const settled = <T>(use: (current: SqlSource) => Promise<T>) =>
    use(source).catch((error) => settle(error).then(use));

  source = await open(false).catch(settle);
  return {
    ...source,
    get scanner() {
      return source.scanner;
    },
    rowsFor: (request) => source.rowsFor(request),
    warnings: () => source.warnings(),
    tally: (request) => settled((current) => current.tally(request)),
    keep: (request) => settled(async (current) => current.keep?.(request)),
    isUnique: (column) => settled(async (current) => (await current.isUnique?.(column)) ?? false),
    glance: (rows) => ({
      ...source.glance(rows),
      tally: (request) => settled((current) => current.glance(rows).tally(request)),
    }),
  };
}
