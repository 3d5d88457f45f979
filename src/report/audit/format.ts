import type { AuditResult } from "../../audit/result.js";
import { InputError } from "../../spec/input-error.js";
import { quote } from "../../spec/phrases.js";
import { markdownOf } from "../render/markdown.js";
import { textOf } from "../render/text.js";
import { auditSummary } from "./summary.js";
import { auditCsv } from "./tidy.js";

/**
 * An audit as the command line prints it with `--full`, and no colour. Warnings are left to `result.warnings`.
 *
 * @example
 * console.log(formatAudit(result, "markdown"));
 */
export function formatAudit(result: AuditResult, format: "text" | "markdown" | "csv" = "text"): string {
  if (format === "csv") return auditCsv(result);
  if (format === "markdown") return markdownOf(auditSummary(result));
  if (format === "text") return textOf(auditSummary(result), { colour: false, full: true });
  throw new InputError(`The format must be text, markdown or csv, not ${quote(String(format))}.`);
}
