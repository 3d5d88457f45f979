import { isUtf8 } from "node:buffer";
import { createReadStream, createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import type { Notice } from "../../spec/notice.js";
import { visitChunks } from "../files/chunks.js";
import { headOf } from "../files/peek.js";
import type { LocalFile, Opening } from "./file-scan.js";

const CHUNK_BYTES = 2 ** 20;
const BYTE_ORDER_MARK = Buffer.from("\ufeff");
const LOST_CHARACTER = Buffer.from("\ufffd");

/** A text file in UTF-8 with no byte-order mark: the file itself if it is so already, and else a copy. */
export async function inUtf8(
  file: LocalFile,
  opening: Opening,
): Promise<{ path: string; warnings: Notice[] }> {
  const { signal } = opening.control;
  if (opening.reading.encoding !== undefined || !(await isCleanUtf8(file.path, signal)))
    return (await import("./decoding.js")).utf8Copy(file, opening);
  if ((await headOf(file.path)).indexOf(BYTE_ORDER_MARK) !== 0) return { path: file.path, warnings: [] };
  const path = opening.scratch();
  const text = createReadStream(file.path, { start: BYTE_ORDER_MARK.length, highWaterMark: CHUNK_BYTES });
  await pipeline(text, createWriteStream(path), { signal });
  return { path, warnings: [] };
}

/** Whether decoding the file would change nothing, and warn of nothing. */
async function isCleanUtf8(path: string, signal?: AbortSignal): Promise<boolean> {
  function check(chunk: Buffer): number | null {
    // The chunk is cut after an ASCII byte, so that no character is split.
    const bytes = chunk.subarray(0, chunk.findLastIndex((byte) => byte < 128) + 1);
    return isUtf8(bytes) && !bytes.includes(LOST_CHARACTER) ? bytes.length : null;
  }
  return (await visitChunks(path, check, signal)) === "finished";
}
