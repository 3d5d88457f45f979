// Bytes to text, in the encoding that the user named or the one that is detected.
import chardet from "chardet";
import { InputError } from "../spec/input-error.js";
import type { Notice } from "../spec/notice.js";
import { quote } from "../spec/phrases.js";

type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** Returns a function that decodes each chunk in turn, and is last called with none. It throws for an unknown name. */
export type DecoderFor = (encoding: string) => (chunk?: Uint8Array) => string;

/** Passes the text to `keep` piece by piece, with no byte-order mark. `chunks` is called for each pass over the bytes. */
export async function decodeText(
  name: string,
  chunks: () => Chunks,
  named: string | undefined,
  decoderFor: DecoderFor,
  keep: (text: string) => unknown,
): Promise<Notice[]> {
  const sample = named === undefined ? await firstNotUtf8(chunks()) : null;
  const encoding = sample ? String(chardet.detect(sample)) : (named ?? "UTF-8");
  let decode: ReturnType<DecoderFor>;
  try {
    decode = decoderFor(encoding);
  } catch {
    throw new InputError(
      `Cannot read ${quote(name)} in the encoding ${quote(encoding)}. Name another, such as --encoding utf-8 or --encoding windows-1252.`,
    );
  }
  let damaged = false;
  const pass = (text: string) => {
    damaged ||= text.includes("\ufffd");
    return keep(text);
  };
  for await (const chunk of chunks()) await pass(decode(chunk));
  await pass(decode());
  const message = `${quote(name)} was read as ${encoding}${damaged ? ", and some characters could not be read" : ""}. If that is wrong, set --encoding.`;
  return sample || damaged ? [{ code: "encoding", message }] : [];
}

/** Only bytes that are not valid UTF-8 go to the detector, which would take some UTF-8 for Latin-1. */
async function firstNotUtf8(chunks: Chunks): Promise<Uint8Array | null> {
  const strict = new TextDecoder("utf-8", { fatal: true });
  for await (const chunk of chunks) {
    try {
      strict.decode(chunk, { stream: true });
    } catch {
      return chunk;
    }
  }
  return null;
}
