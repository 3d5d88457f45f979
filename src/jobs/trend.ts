import { type FilePeriods, filePeriodsOf } from "../audit/trend/file-periods.js";
import type { TrendResult } from "../audit/trend/result.js";
import { trendOfRows } from "../audit/trend/trend-source.js";
import { trendPage } from "../report/trend/page.js";
import { trendSummary } from "../report/trend/summary.js";
import type { TrendSpec } from "../spec/commands/trend.js";
import { InputError } from "../spec/input-error.js";
import { msg } from "../spec/message.js";
import type { JobAnswer, JobCall } from "./job.js";

export async function runTrend(settings: TrendSpec, call: JobCall): Promise<JobAnswer<TrendResult>> {
  let filePeriods: FilePeriods | undefined;
  const dated = {
    ...settings,
    datesOfFiles(names: string[]) {
      filePeriods = filePeriodsOf(names, settings.every);
      return filePeriods.dates;
    },
    // Only rows are prepared, and only they need to be told where their dates are.
    async prepare() {
      if (settings.date !== undefined) return {};
      throw new InputError(msg`Name the column that holds each row's date: --date COL`);
    },
  };
  const counted = await call.gather(dated, call.written);
  const result = await trendOfRows(counted, call.control, filePeriods);
  return { result, gate: result.verdict, summary: () => trendSummary(result), page: () => trendPage(result) };
}
