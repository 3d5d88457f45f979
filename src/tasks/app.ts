import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { writeOutput } from "../sources/files/output.js";
import { APP_OPTIONS, type AppOptions } from "../spec/commands/app.js";
import { parseOptions } from "../spec/schema.js";

export interface AppResult {
  readonly schemaVersion: 1;
  /** The page that was written. */
  readonly out: string;
}

/**
 * Writes the web app: one HTML file that audits a file in the browser, with no network.
 *
 * @example
 * await app({ out: "fairbound.html" });
 */
export async function app(options: AppOptions = {}): Promise<AppResult> {
  const { out } = parseOptions(APP_OPTIONS, options);
  const shipped = createRequire(import.meta.url).resolve("fairbound/app.html");
  await writeOutput(out, [shipped], await readFile(shipped, "utf8"));
  return { schemaVersion: 1, out };
}
