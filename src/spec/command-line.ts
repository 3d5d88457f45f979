import { type Condition, conditionText } from "./condition.js";
import { flagOf } from "./message.js";
import type { Option, OptionTable } from "./option.js";
import { shellWord } from "./phrases.js";

function textsOf(option: Option, value: unknown): string[] {
  if (typeof value !== "object" || value === null) return [String(value)];
  if (option.type === "condition") return [conditionText(value as Condition)];
  return option.type === "quality" ? Object.entries(value).map(([group, share]) => `${group}=${share}`) : [];
}

/** The command, for a POSIX shell, that runs with these settings. Defaults, and keys that `table` lacks, are left out. */
export function commandLine(
  command: string,
  input: readonly string[],
  table: OptionTable,
  settings: object,
): string {
  const flags = Object.entries(table).flatMap(([key, option]) => {
    const value: unknown = (settings as Record<string, unknown>)[key];
    if (value === undefined || value === option.default) return [];
    if (option.type === "flag") return [flagOf(key)];
    if (!option.takes) return [];
    const texts = (option.many ? [value].flat() : [value]).flatMap((item) => textsOf(option, item));
    return (option.commas ? [texts.join(",")] : texts).flatMap((text) => [flagOf(key), shellWord(text)]);
  });
  return ["fairbound", command, ...input.map(shellWord), ...flags].join(" ");
}
