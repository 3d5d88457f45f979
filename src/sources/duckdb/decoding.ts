import { createReadStream, createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import chardet from "chardet";
import iconv from "iconv-lite";
import { InputError } from "../../spec/input-error.js";
import type { Notice } from "../../spec/notice.js";
import { quote } from "../../spec/phrases.js";
import type { LocalFile, Opening } from "./file-scan.js";

/** The stretch in which a file stops being UTF-8, or null. The detector would take some UTF-8 for Latin-1. */
async function sampleOf(path: string): Promise<Buffer | null> {
  const strict = new TextDecoder("utf-8", { fatal: true });
  for await (const chunk of createReadStream(path)) {
    try {
      strict.decode(chunk, { stream: true });
    } catch {
      return chunk;
    }
  }
  return null;
}

/** A copy of a text file in UTF-8, with no byte-order mark. */
export async function decoded(
  { name, path }: LocalFile,
  { reading, scratch, control }: Opening,
): Promise<{ path: string; warnings: Notice[] }> {
  const sample = reading.encoding === undefined ? await sampleOf(path) : null;
  const encoding: string = sample ? String(chardet.detect(sample)) : (reading.encoding ?? "UTF-8");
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
  const message = `${quote(name)} was read as ${encoding}${damaged ? ", and some characters could not be read" : ""}. If that is wrong, set --encoding.`;
  return { path: copy, warnings: sample || damaged ? [{ code: "encoding", message }] : [] };
}
