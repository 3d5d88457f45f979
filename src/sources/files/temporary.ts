// A private folder for temporary files. It is made when the first path is asked for.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { cleanUpLater } from "./clean-up.js";
import { refusal } from "./refusal.js";

export interface TemporaryFolder {
  /** A new path in the folder. */
  file(): string;
  remove(): void;
}

export function temporaryFolder(): TemporaryFolder {
  let made: { path: string; remove: () => void } | undefined;
  let files = 0;
  return {
    file() {
      made ??= makeFolder();
      return join(made.path, `${files++}`);
    },
    remove: () => made?.remove(),
  };
}

function makeFolder() {
  try {
    const path = mkdtempSync(resolve(tmpdir(), "fairbound-"));
    return { path, remove: cleanUpLater(() => rmSync(path, { recursive: true, force: true })) };
  } catch (error) {
    throw refusal("keep temporary files in TMPDIR, which is", tmpdir(), error);
  }
}
