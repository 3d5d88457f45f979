// Runs a job as its command would, and writes everything that can be downloaded.
import { auditGathered } from "../../audit/audit-source.js";
import { compareGathered, compareSettings } from "../../audit/compare/compare-source.js";
import { evidenceIn } from "../../audit/compass-evidence.js";
import { impactOf } from "../../audit/impact/impact.js";
import { impactColumns, impactCounts } from "../../audit/impact/impact-source.js";
import {
  gatherRows,
  openValidation,
  qualityRows,
  type TableOpener,
  wantedBy,
} from "../../audit/inputs/opening.js";
import { searchSettingsOf, settingsFromRows } from "../../audit/subgroups/settings.js";
import { searchSubgroups } from "../../audit/subgroups/subgroups.js";
import { requireDate, trendOfRows } from "../../audit/trend/trend-source.js";
import type { Control } from "../../counts/query/control.js";
import type { ValueAccount } from "../../counts/table.js";
import { auditPage } from "../../report/audit/page.js";
import type { Cover, Page } from "../../report/blocks.js";
import { comparePage } from "../../report/compare/page.js";
import { impactPage } from "../../report/impact/page.js";
import { htmlOf } from "../../report/render/html.js";
import { jsonText } from "../../report/render/json.js";
import { searchPage } from "../../report/subgroups/page.js";
import { trendPage } from "../../report/trend/page.js";
import { AUDIT_OPTIONS } from "../../spec/commands/audit.js";
import { COMPARE_OPTIONS } from "../../spec/commands/compare.js";
import { IMPACT_OPTIONS } from "../../spec/commands/impact.js";
import { TREND_OPTIONS, type TrendSpec } from "../../spec/commands/trend.js";
import type { Notice } from "../../spec/notice.js";
import { parseOptions } from "../../spec/schema.js";
import { specText } from "../../spec/spec-text.js";
import type { JobName, SpecKeys } from "../jobs.js";
import { type GivenFile, type InputsRequest, openerOf } from "./files.js";
import { specComment } from "./load-spec.js";

interface Ran {
  readonly result: { readonly warnings: readonly Notice[]; readonly values: readonly ValueAccount[] };
  readonly page: Page;
  /** What the data say at the compass's questions. */
  readonly evidence?: Readonly<Record<string, string>>;
  /** A proxy leaves the answer open, and checking rows could settle it. */
  readonly isOpen?: boolean;
}

type Run = (
  open: TableOpener<GivenFile>,
  data: GivenFile,
  options: SpecKeys,
  control: Control,
) => Promise<Ran>;

const withInput = <S>(settings: S, { name }: GivenFile) => ({ ...settings, input: [name] });

const RUNS: Readonly<Record<JobName, Run>> = {
  async audit(open, data, options, control) {
    const { gathered, spec, quality } = await gatherRows(
      open,
      data,
      withInput(parseOptions(AUDIT_OPTIONS, options), data),
    );
    const { result, counts } = await auditGathered(gathered, spec, quality, control);
    return {
      result,
      page: auditPage(result, counts),
      evidence: evidenceIn(result),
      isOpen: result.nextCommand !== null,
    };
  },
  async impact(open, data, options) {
    const spec = withInput(parseOptions(IMPACT_OPTIONS, options), data);
    const { prediction: _, ...rest } = spec;
    const source = await open.source(data, spec, [impactColumns(spec), ...wantedBy(rest)]);
    const counts = await impactCounts(source, spec, await openValidation(open, rest));
    const result = impactOf(counts, spec, await qualityRows(open, rest));
    return { result, page: impactPage(result) };
  },
  async compare(open, data, options, control) {
    const written = parseOptions(COMPARE_OPTIONS, options);
    const counted = await gatherRows(open, data, withInput(compareSettings(written), data));
    const result = await compareGathered(counted, written, control);
    return { result, page: comparePage(result) };
  },
  async trend(open, data, options, control) {
    const written = withInput(parseOptions(TREND_OPTIONS, options), data);
    requireDate(written);
    const result = await trendOfRows(await gatherRows<GivenFile, TrendSpec>(open, data, written), control);
    return { result, page: trendPage(result) };
  },
  async subgroups(open, data, options, control) {
    const written = withInput(searchSettingsOf(options), data);
    const { gathered, spec } = await gatherRows(open, data, written, (source) =>
      settingsFromRows(source, written),
    );
    const result = await searchSubgroups(gathered, spec, control);
    return { result, page: searchPage(result) };
  },
};

export async function answerJob(request: InputsRequest & { readonly job: JobName }, control: Control) {
  const { job, data, options } = request;
  const {
    result,
    page,
    evidence = {},
    isOpen = false,
  } = await RUNS[job](openerOf(request, control), data, options, control);
  return {
    html: htmlOf({ cover: options as Cover, ...page }, new Date()),
    json: jsonText(result),
    spec: specText(specComment(job), { input: data.name, ...options }),
    warnings: result.warnings,
    doubts: result.values.flatMap(({ column, doubtful }) =>
      doubtful.flatMap(({ value, rows }) => (value === null ? [] : { column, value, rows })),
    ),
    evidence,
    isOpen,
  };
}
