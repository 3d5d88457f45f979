// Reads any part of a file, into one buffer.
import { closeSync, openSync, readSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { HEAD_BYTES } from "../../reading/format.js";

/** Reading synchronously takes a third of the processor time, but other work must get its turn. */
const READS_BETWEEN_PAUSES = 32;

/** Gives fewer bytes than `length` only at the file's end. The next call overwrites them. */
export type ReadFile = (position: number, length: number) => Promise<Buffer>;

export async function withFile<T>(
  path: string,
  signal: AbortSignal | undefined,
  use: (read: ReadFile) => Promise<T>,
): Promise<T> {
  const file = openSync(path, "r");
  let buffer = Buffer.alloc(0);
  let reads = 0;
  try {
    return await use(async (position, length) => {
      if (++reads % READS_BETWEEN_PAUSES === 0) await setImmediate();
      signal?.throwIfAborted();
      if (buffer.length < length) buffer = Buffer.allocUnsafe(length);
      return buffer.subarray(0, readSync(file, buffer, 0, length, position));
    });
  } finally {
    closeSync(file);
  }
}

export const headOf = (path: string) => withFile(path, undefined, (read) => read(0, HEAD_BYTES));
