import { isAscii } from "node:buffer";
import { createReadStream, createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import chardet from "chardet";
import iconv from "iconv-lite";
import { InputError } from "../spec/input-error.js";
import type { Notice } from "../spec/notice.js";
import { quote } from "../spec/phrases.js";
import type { LocalFile, Opening } from "./part.js";

/** Plain ASCII tells nothing of an encoding, so the sample is the first stretch that holds anything else. */
async function sampleOf(path: string): Promise<Buffer> {
  let before = Buffer.from("\n");
  for await (const chunk of createReadStream(path)) {
    if (!isAscii(chunk)) return before.length > 1 ? Buffer.concat([before.subarray(-100), chunk]) : chunk;
    before = chunk;
  }
  return before;
}

/** A copy of a text file in UTF-8, with no byte-order mark. */
export async function decoded(
  { name, path }: LocalFile,
  { reading, scratch, control }: Opening,
): Promise<{ path: string; warnings: Notice[] }> {
  const encoding: string = reading.encoding ?? chardet.detect(await sampleOf(path)) ?? "unknown";
  if (!iconv.encodingExists(encoding)) {
    throw new InputError(
      `Cannot read ${quote(name)} in the encoding ${quote(encoding)}. Name another, such as --encoding utf-8 or --encoding windows-1252.`,
    );
  }
  let damaged = false;
  async function* watched(texts: AsyncIterable<string | Buffer>) {
    for await (const text of texts) {
      damaged ||= text.includes("\ufffd");
      yield text;
    }
  }
  const copy = scratch();
  await pipeline(createReadStream(path), iconv.decodeStream(encoding), watched, createWriteStream(copy), {
    signal: control.signal,
  });
  const guessed = reading.encoding === undefined && !["UTF-8", "ASCII"].includes(encoding);
  const message = `${quote(name)} was read as ${encoding}${damaged ? ", and some characters could not be read" : ""}. If that is wrong, set --encoding.`;
  return { path: copy, warnings: guessed || damaged ? [{ code: "encoding", message }] : [] };
}
