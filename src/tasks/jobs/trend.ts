import { type FilePeriods, filePeriodsOf } from "../../audit/trend/file-periods.js";
import type { TrendResult } from "../../audit/trend/result.js";

import { requireDate, trendOfRows } from "../../audit/trend/trend-source.js";
import type { Control } from "../../counts/query/control.js";
import type { Input } from "../../sources/open.js";

import { TREND_OPTIONS, type TrendOptions } from "../../spec/commands/trend.js";
import { parseOptions } from "../../spec/schema.js";
import { gatherInput } from "../shared/gather-input.js";
import { checkInput, filesRead } from "../shared/inputs.js";
import { checkReportPaths, writeReport } from "../shared/report-files.js";

export type { TrendOptions, TrendResult };

/**
 * Follows an audit's gaps through time: each period's gap, the slope, and when a shift began. The input is rows with
 * a date, or saved counts. `verdict` is about the latest period, and may be asked for in every period: the chance
 * that it ever wrongly says "exceeds" is at most 1 − `confidence`.
 *
 * @example
 * const result = await trend("decisions.csv", { date: "day", every: "month", group: "sex", prediction: "hired" });
 * result.trends[0].slope; // the change in the gap for each month
 */
export async function trend(
  input: Input,
  options: TrendOptions = {},
  control: Control = {},
): Promise<TrendResult> {
  checkInput(input);
  const written = parseOptions(TREND_OPTIONS, options);
  const files = filesRead(input, written);
  await checkReportPaths(written, files);
  let filePeriods: FilePeriods | undefined;
  const settings = {
    ...written,
    datesOfFiles(names: string[]) {
      filePeriods = filePeriodsOf(names, written.every);
      return filePeriods.dates;
    },
    // Only rows are prepared, and only they need to be told where their dates are.
    async prepare() {
      requireDate(written);
      return {};
    },
  };
  const counted = await gatherInput(input, settings, control, options);
  const result = await trendOfRows(counted, control, filePeriods);
  await writeReport(written, files, async () =>
    (await import("../../report/trend/page.js")).trendPage(result),
  );
  return result;
}
