// A text file is first read in the quickest way that could work. If that is refused, the whole task is run again, and
// reads the file in the next way.
import { InputError } from "../../spec/input-error.js";
import { UntidyText } from "./engine.js";
import type { Opening } from "./file-scan.js";

/** A file may be refused as it is, as a copy in UTF-8, and as a copy less its rows of the wrong width. */
const MOST_PER_FILE = 3;

export interface Refusals extends Pick<Opening, "wasRefused" | "refuseIf"> {
  /** Waits for the checks that are running, and throws if one has refused its file. */
  confirm(): Promise<unknown>;
  /** Runs `attempt` until no file is refused. `files` counts those opened so far. */
  retrying<T>(attempt: () => Promise<T>, files: () => number): Promise<T>;
}

export function trackRefusals(signal?: AbortSignal): Refusals {
  const messages: string[] = [];
  let checks: Promise<void>[] = [];
  let stop = new AbortController();
  const confirm = () => Promise.all(checks);

  async function once<T>(attempt: () => Promise<T>): Promise<T> {
    try {
      // A refused file also overrules an error, which its lost rows may have caused.
      return await attempt().finally(confirm);
    } finally {
      stop.abort();
      await Promise.allSettled(checks);
      [checks, stop] = [[], new AbortController()];
    }
  }

  return {
    confirm,
    // A refusal that names no file counts against every file.
    wasRefused: (path) => messages.some((message) => message.includes(path) || !message.includes("file = ")),
    refuseIf(path, isFaulty) {
      // The checks run one at a time, so that a folder of many files does not have them all open.
      const earlier = checks.at(-1) ?? Promise.resolve();
      const either = AbortSignal.any([stop.signal, signal ?? stop.signal]);
      const check = earlier.then(async () => {
        if (await isFaulty(either)) throw new UntidyText(`Stray quotes in file = ${path}`);
      });
      // A failure is thrown by `confirm`.
      check.catch(() => {});
      checks.push(check);
    },
    async retrying(attempt, files) {
      for (;;) {
        try {
          return await once(attempt);
        } catch (error) {
          if (!(error instanceof UntidyText)) throw error;
          if (messages.includes(error.message) || messages.length > MOST_PER_FILE * files())
            throw new InputError(`Cannot read the data: ${error.message.split("\n")[0]}`);
          messages.push(error.message);
        }
      }
    },
  };
}
