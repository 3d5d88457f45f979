// Looks through a whole file, a chunk at a time, in one buffer.
import { closeSync, openSync, readSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { MAX_LINE_BYTES } from "../../reading/table.js";

const LF = 10;
/** Small enough to stay in the processor's cache. */
const CHUNK_BYTES = 2 ** 18;
/** Reading synchronously takes a third of the processor time, but other work must get its turn. */
const CHUNKS_BETWEEN_PAUSES = 8;

/**
 * `visit` gives the number of bytes that it has finished with, or null to stop. The others start the next chunk. The last
 * chunk has a line end added. The result is "too long" if `visit` can finish none of a chunk that would hold any line.
 */
export async function visitChunks(
  path: string,
  visit: (bytes: Buffer) => number | null,
  signal?: AbortSignal,
): Promise<"finished" | "stopped" | "too long"> {
  const file = openSync(path, "r");
  try {
    let buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    for (let position = 0, chunks = 1; buffer.length <= 2 * MAX_LINE_BYTES; chunks++) {
      if (chunks % CHUNKS_BETWEEN_PAUSES === 0) await setImmediate();
      signal?.throwIfAborted();
      const length = readSync(file, buffer, 0, buffer.length - 1, position);
      const isLast = length < buffer.length - 1;
      buffer[length] = LF;
      const finished = visit(buffer.subarray(0, length + Number(isLast)));
      if (finished === null) return "stopped";
      if (isLast) return "finished";
      if (finished === 0) buffer = Buffer.allocUnsafe(2 * buffer.length);
      position += finished;
    }
    return "too long";
  } finally {
    closeSync(file);
  }
}
