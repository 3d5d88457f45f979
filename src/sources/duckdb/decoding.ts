import { createReadStream } from "node:fs";
import { open } from "node:fs/promises";
import iconv from "iconv-lite";
import { type DecoderFor, decodeText } from "../../reading/encoding.js";
import type { LocalFile, Opening } from "./file-scan.js";

/** iconv-lite needs Node, but knows encodings that `TextDecoder` lacks, such as UTF-32 and the code pages of DOS. */
const decoderFor: DecoderFor = (encoding) => {
  const decoder = iconv.getDecoder(encoding as iconv.Encoding);
  return (chunk) => (chunk ? decoder.write(chunk as Buffer) : (decoder.end() ?? ""));
};

/** A copy of a text file in UTF-8, with no byte-order mark. */
export async function utf8Copy({ name, path }: LocalFile, { reading, scratch, control }: Opening) {
  const copy = scratch();
  const file = await open(copy, "w");
  const chunks = () => createReadStream(path, { signal: control.signal });
  const written = decodeText(name, chunks, reading.encoding, decoderFor, (text) => file.appendFile(text));
  return { path: copy, warnings: await written.finally(() => file.close()) };
}
