import { open } from "node:fs/promises";
import { type DecoderFor, decodeText, encodingOf } from "../../reading/encoding.js";
import type { Notice } from "../../spec/notice.js";
import { withFile } from "../files/peek.js";
import type { LocalFile, Opening } from "./file-scan.js";

export const BYTE_ORDER_MARK = "\ufeff";

/** A text file in UTF-8 with no byte-order mark: the file itself if it is so already, and else a copy. */
export function inUtf8(
  { name, path }: LocalFile,
  { reading, scratch, control }: Opening,
): Promise<{ path: string; warnings: Notice[] }> {
  return withFile(path, control.signal, async (read) => {
    const encoding = await encodingOf(read, reading.encoding);
    if (encoding.source === "checked" && `${await read(0, 3)}` !== BYTE_ORDER_MARK)
      return { path, warnings: [] };
    // It needs Node, but knows encodings that a browser lacks, such as UTF-32 and the code pages of DOS.
    const { default: iconv } = await import("iconv-lite");
    const decoderFor: DecoderFor = (label) => {
      const decoder = iconv.getDecoder(label as Parameters<typeof iconv.getDecoder>[0]);
      return (chunk) => (chunk ? decoder.write(chunk as Buffer) : (decoder.end() ?? ""));
    };
    const copy = scratch();
    const file = await open(copy, "w");
    const written = decodeText(name, read, encoding, decoderFor, (text) => file.appendFile(text));
    return { path: copy, warnings: await written.finally(() => file.close()) };
  });
}
