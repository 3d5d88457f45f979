import { join } from "node:path";
import type { Cover, Page } from "../../report/blocks.js";
import { checkOutput, writeOutput } from "../../sources/files/output.js";

interface Wanted extends Cover {
  readonly report?: string;
  readonly charts?: string;
}

export async function checkReportPaths({ report }: Wanted, inputs: readonly string[]): Promise<void> {
  if (report !== undefined) await checkOutput(report, inputs);
}

/** Writes the HTML report and the charts, where they were asked for. The drawing code is loaded only then. */
export async function writeReport(
  { report, charts, ...cover }: Wanted,
  inputs: readonly string[],
  pageOf: () => Promise<Page>,
): Promise<void> {
  if (report === undefined && charts === undefined) return;
  const [page, { htmlOf }, { chartFiles }] = await Promise.all([
    pageOf(),
    import("../../report/render/html.js"),
    import("../../report/charts/files.js"),
  ]);
  if (report !== undefined) await writeOutput(report, inputs, htmlOf({ cover, ...page }, new Date()));
  if (charts === undefined) return;
  for (const { name, svg } of chartFiles(page.blocks)) await writeOutput(join(charts, name), inputs, svg);
}
