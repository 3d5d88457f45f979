import type { AuditResult } from "../../audit/result.js";
import type { Estimate } from "../../fairness/estimate.js";
import { writtenName } from "../../spec/phrases.js";
import { type CsvValue, csvText } from "../render/csv.js";

const HEADER = [
  "record",
  "model",
  "class",
  "attribute",
  "group",
  "reference",
  "stratum",
  "pooled",
  "band",
  "metric",
  "value",
  "low",
  "high",
  "kind",
  "verdict",
  "reason",
] as const;
type Line = Partial<Record<(typeof HEADER)[number], CsvValue | readonly string[]>>;

/** One number a line. `record` says what it is. */
export function auditCsv(result: AuditResult): string {
  const { comparisons, decidingPairs, outcomes, groups, criteria, verdict, rows } = result;
  const lines: Line[] = [
    ...[...comparisons, ...decidingPairs, ...outcomes].flatMap((each) => {
      const line = (record: string, estimate: Estimate) => ({ ...each, ...estimate, record });
      const { proxy, adjustment } = each;
      const beside = (record: string, estimate: Estimate) => ({ ...line(record, estimate), verdict: null });
      return [
        line("difference", each.difference),
        line("ratio", each.ratio),
        line("difference-alone", each.differenceAlone),
        line("ratio-alone", each.ratioAlone),
        ...(proxy ? [{ ...line("naive-difference", proxy.naive), verdict: proxy.naiveVerdict }] : []),
        ...(adjustment
          ? [
              beside("raw-difference", adjustment.raw),
              ...(adjustment.oddsRatio ? [beside("odds-ratio", adjustment.oddsRatio)] : []),
              { ...each, record: "overlap", verdict: null, value: adjustment.overlap },
              ...adjustment.explained.map(({ column, value }) => ({
                ...each,
                record: "explained",
                verdict: null,
                value,
                reason: column,
              })),
            ]
          : []),
      ];
    }),
    ...groups.flatMap((group) =>
      [{ ...group, band: null }, ...group.bands].flatMap(({ band, size, metrics }) => [
        { ...group, band, record: "group", metric: "size", value: size },
        ...Object.entries(metrics).map(([metric, estimate]) => ({
          ...group,
          ...estimate,
          band,
          record: "group",
          metric,
        })),
      ]),
    ),
    ...criteria.map((criterion) => ({ ...criterion, record: "criterion", metric: criterion.name })),
    ...(verdict ? [{ record: "verdict", verdict }] : []),
    { record: "rows", metric: "read", value: rows.read },
    { record: "rows", metric: "used", value: rows.used },
    ...rows.skipped.map(({ reason, column, count }) => ({
      record: "rows",
      metric: "skipped",
      attribute: column,
      reason,
      value: count,
    })),
    ...rows.unknown.map(({ attribute, count }) => ({
      record: "rows",
      metric: "unknown",
      attribute,
      value: count,
    })),
  ];
  const cell = (value: Line[keyof Line] = null) =>
    typeof value === "object" && value !== null ? writtenName(value) : value;
  return csvText(
    HEADER,
    lines.map((line) => HEADER.map((name) => cell(line[name]))),
  );
}
