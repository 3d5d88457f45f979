import { readFile } from "node:fs/promises";
import { dirname, isAbsolute, join } from "node:path";

import { refusal } from "../../sources/files/files.js";
import { checkOutput } from "../../sources/files/output.js";
import { AUDIT_OPTIONS, type AuditOptions, OUTPUT_OPTIONS } from "../../spec/commands/audit.js";
import { WORD_OPTIONS } from "../../spec/commands/command-options.js";
import type { OptionTable } from "../../spec/option.js";
import { listOf } from "../../spec/phrases.js";
import { specKeys } from "../../spec/spec-text.js";

const PATH_KEYS = ["input", "validation", "join", "quality", "report", "charts"];

/**
 * Reads a YAML or JSON spec file as options for `audit`. Paths in it are relative to the file.
 *
 * @example
 * await audit("decisions.csv", await readSpec("fairness.yaml"));
 */
export function readSpec(path: string): Promise<AuditOptions> {
  return readKeys(path, AUDIT_OPTIONS);
}

/** A command's options: those keys of a spec file that the command has, under its flags. */
export async function optionsFromSpec(path: string, table: OptionTable, flags: Record<string, unknown>) {
  const { input = [], formatVersion: _, ...keys } = await readKeys(path, { ...AUDIT_OPTIONS, ...table });
  // These are two ways to say one thing, so a flag for either overrides both.
  if ("tolerance" in flags || "minRatio" in flags) {
    delete keys.tolerance;
    delete keys.minRatio;
  }
  // The spec's output paths are for its audit, so other commands leave them alone.
  const applies = (key: string) =>
    key in table && ("gate" in table || key in WORD_OPTIONS || !(key in OUTPUT_OPTIONS));
  const { out, report = keys.report } = flags;
  for (const output of [out, report]) if (typeof output === "string") await checkOutput(output, [path]);
  const unused = Object.keys(keys).filter((key) => !applies(key));
  return {
    input: [input].flat() as string[],
    options: { ...Object.fromEntries(Object.entries(keys).filter(([key]) => applies(key))), ...flags },
    notes: unused.length > 0 ? [`This command does not use the spec's ${listOf(unused, "or")}.`] : [],
  };
}

async function readKeys(path: string, table: OptionTable): Promise<Record<string, unknown>> {
  const bytes = await readFile(path).catch((error) => Promise.reject(refusal("read", path, error)));
  const keys = specKeys(path, bytes, table);
  const beside = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(beside);
    const relative =
      typeof value === "string" && !isAbsolute(value) && value !== "-" && !value.includes("://");
    return relative ? join(dirname(path), value) : value;
  };
  return Object.fromEntries(
    Object.entries(keys).map(([key, value]) => [key, PATH_KEYS.includes(key) ? beside(value) : value]),
  );
}
