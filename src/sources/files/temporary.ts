// A private folder that exists only while it holds a file or a query may spill into it. At other times there is
// nothing to clean up, so a signal can end the process at once.
import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { cleanUpLater } from "./clean-up.js";
import { refusal } from "./refusal.js";

export interface TemporaryFolder {
  readonly path: string;
  /** A new path in the folder, which then stays until it is removed. */
  file(): string;
  /** Keeps the folder while `work` runs. */
  during<T>(work: () => Promise<T>): Promise<T>;
  remove(): Promise<void>;
}

export function temporaryFolder(): TemporaryFolder {
  const path = resolve(tmpdir(), `fairbound-${Math.random().toString(36).slice(2)}`);
  let cleanUp: (() => void) | undefined;
  let files = 0;
  let running = 0;

  function make(): void {
    if (cleanUp) return;
    let isMade = false;
    cleanUp = cleanUpLater(() => isMade && rmSync(path, { recursive: true, force: true }));
    try {
      // This fails if the name is taken, so the folder is never someone else's.
      mkdirSync(path, { mode: 0o700 });
      isMade = true;
    } catch (error) {
      void remove();
      throw refusal("keep temporary files in TMPDIR, which is", tmpdir(), error);
    }
  }

  async function remove(): Promise<void> {
    const run = cleanUp;
    cleanUp = undefined;
    await run?.();
  }

  return {
    path,
    remove,
    file() {
      make();
      return join(path, `${files++}`);
    },
    async during(work) {
      make();
      running++;
      try {
        return await work();
      } finally {
        if (--running === 0 && files === 0 && cleanUp && readdirSync(path).length === 0) await remove();
      }
    },
  };
}
