// Bytes to text, in the encoding that the user named or the one that is detected.
import { InputError } from "../spec/input-error.js";
import { msg } from "../spec/message.js";
import type { Notice } from "../spec/notice.js";
import { quote } from "../spec/phrases.js";
import { HEAD_BYTES } from "./format.js";

type ReadBytes = (position: number, length: number) => Promise<Uint8Array> | Uint8Array;

/** Returns a function that decodes each chunk in turn, and is last called with none. It throws for an unknown name. */
export type DecoderFor = (encoding: string) => (chunk?: Uint8Array) => string;

export interface Encoding {
  readonly name: string;
  readonly source: "named" | "detected" | "checked";
}

/** As in `GenÃ¨ve`. */
const UTF8_READ_AS_LATIN = /Ã[¡-¿]/;

const startsCharacter = (byte: number) => byte < 0x80 || byte >= 0xc0;

/** Only bytes that are not valid UTF-8 go to the detector, which would take some UTF-8 for Latin-1. */
export async function encodingOf(read: ReadBytes, named: string | undefined): Promise<Encoding> {
  if (named !== undefined) return { name: named, source: "named" };
  const strict = new TextDecoder("utf-8", { fatal: true });
  for (let position = 0; ; ) {
    const chunk = await read(position, HEAD_BYTES);
    const isLast = chunk.length < HEAD_BYTES;
    // The chunk's last character may be cut short, so it starts the next.
    const end = isLast ? chunk.length : Math.max(1, chunk.findLastIndex(startsCharacter));
    try {
      strict.decode(chunk.subarray(0, end));
    } catch {
      return { name: String((await import("chardet")).default.detect(chunk)), source: "detected" };
    }
    if (isLast) return { name: "UTF-8", source: "checked" };
    position += end;
  }
}

/** Passes the text to `keep` piece by piece, with no byte-order mark. */
export async function decodeText(
  file: string,
  read: ReadBytes,
  { name, source }: Encoding,
  decoderFor: DecoderFor,
  keep: (text: string) => unknown,
): Promise<Notice[]> {
  let decode: ReturnType<DecoderFor>;
  try {
    decode = decoderFor(name);
  } catch {
    throw new InputError(
      msg`Cannot read ${quote(file)} in the encoding ${quote(name)}. Name another, such as --encoding=utf-8 or --encoding=windows-1252.`,
    );
  }
  let isDamaged = false;
  for (let position = 0, isLast = false; !isLast; position += HEAD_BYTES) {
    const chunk = await read(position, HEAD_BYTES);
    isLast = chunk.length < HEAD_BYTES;
    const text = decode(chunk) + (isLast ? decode() : "");
    isDamaged ||= source !== "checked" && text.includes("\ufffd");
    // Lost characters could merge two groups, and rows in two encodings could split one.
    if (source === "detected" && (isDamaged || UTF8_READ_AS_LATIN.test(text))) {
      throw new InputError(
        msg`${quote(file)} fits no one encoding: read as ${name}, some letters are garbled. Were two files joined? Save it again as UTF-8, or name its encoding with --encoding.`,
      );
    }
    await keep(text);
  }
  const message = msg`${quote(file)} was read as ${name}${isDamaged ? ", and some characters could not be read" : ""}. If that is wrong, set --encoding.`;
  return source === "detected" || isDamaged ? [{ code: "encoding", ...message }] : [];
}
