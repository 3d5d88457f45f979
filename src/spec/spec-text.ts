// A spec file's text.
import { parse, stringify } from "yaml";
import { InputError } from "./input-error.js";
import type { OptionTable } from "./option.js";
import { quote } from "./phrases.js";
import { migratedOptions } from "./removed.js";
import { parseOptions } from "./schema.js";

function utf8Text(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error("it is not in UTF-8. Save it again in that encoding.");
  }
}

/** The keys of a YAML or JSON spec in today's spelling, once they have been checked against `table`. */
export function specKeys(name: string, bytes: Uint8Array, table: OptionTable): Record<string, unknown> {
  try {
    const written: unknown = parse(utf8Text(bytes).replace(/\r\n?/g, "\n"));
    if (typeof written !== "object" || written === null || Array.isArray(written)) {
      throw new Error('it must hold keys with values, such as "group: sex".');
    }
    const { $schema: _, ...keys } = migratedOptions({ ...written });
    if (Number(keys.formatVersion) > 1) throw new Error("a newer fairbound wrote it. Upgrade to read it.");
    parseOptions(table, keys);
    return keys;
  } catch (error) {
    const [cause] = (error as Error).message.split("\n");
    throw new InputError(`Cannot use the spec ${quote(name)}: ${cause?.replace(/:$/, ".")}`);
  }
}

/** A spec in YAML, under a comment of one line. */
export function specText(comment: string, keys: object): string {
  return `# ${comment}\n${stringify({ formatVersion: 1, ...keys }, { aliasDuplicateObjects: false })}`;
}
