// The user's files as sources. The data is read once, and kept until it or its layout changes.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import type { TableOpener } from "../../audit/inputs/opening.js";
import type { CheckSheet } from "../../audit/plan/sheet.js";
import type { Control } from "../../counts/query/control.js";
import { heldSource, sourceFromBytes } from "../../counts/query/from-bytes.js";
import { memorySource } from "../../counts/query/memory.js";
import type { Source } from "../../counts/query/source.js";
import { formatOf, HEAD_BYTES } from "../../reading/format.js";
import { type HeldFile, holdFile } from "../../reading/held-file.js";
import { checkBytes } from "../../reading/text-column.js";
import { tabsOf } from "../../reading/workbook.js";
import { checkSheetText } from "../../report/render/check-sheet.js";
import type { Condition } from "../../spec/condition.js";
import { InputError } from "../../spec/input-error.js";
import { mention, msg } from "../../spec/message.js";
import { quote } from "../../spec/phrases.js";
import { parseOptions } from "../../spec/schema.js";
import { keysWithin, LAYOUT_OPTIONS, type SpecKeys, valuesOf } from "../jobs.js";

export interface GivenFile {
  readonly name: string;
  /** Differs each time that a file is chosen, even under the same name. */
  readonly token: number;
  /** A sheet is the rows that were checked in the page. */
  readonly content: Blob | CheckSheet;
}

export interface DataRequest {
  readonly data: GivenFile;
  readonly options: SpecKeys;
  /** Columns by which to find the header, where rows stand above it. */
  readonly headerHas: readonly Condition[];
}

export interface InputsRequest extends DataRequest {
  /** The files that `validation` and `quality` may name. */
  readonly others: readonly GivenFile[];
}

/** The page answers on the port with the file's bytes, or with null if it cannot read them. */
export interface FileToRead {
  readonly file: Blob;
  readonly port: MessagePort;
}

/** In a page that is opened from disk, WebKit lets no worker read a file. So the page reads it, and passes the bytes. */
function readByPage(file: Blob): Promise<ArrayBuffer | null> {
  const { port1, port2: port } = new MessageChannel();
  postMessage({ file, port } satisfies FileToRead, { transfer: [port] });
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => {
      port1.close();
      resolve(data);
    };
  });
}

export async function bytesOf({ name, content }: GivenFile): Promise<Uint8Array> {
  if (!(content instanceof Blob)) return new TextEncoder().encode(checkSheetText(content));
  checkBytes(name, content.size);
  const buffer = await readByPage(content);
  if (buffer) return new Uint8Array(buffer);
  throw new InputError(
    `Cannot read ${quote(name)}. Is it a folder, or has it changed or moved? Choose it again.`,
  );
}

/** The same for two files only if their bytes are. */
export const digestOf = async (file: GivenFile) => bytesToHex(sha256(await bytesOf(file)));

/** A workbook's sheets. Any other file has none. */
export async function sheetsOf(file: GivenFile) {
  const head = file.content instanceof Blob ? file.content.slice(0, HEAD_BYTES) : file.content;
  const format = formatOf(file.name, await bytesOf({ ...file, content: head }));
  return format === "workbook" ? tabsOf(file.name, await bytesOf(file)) : [];
}

let kept: { key: string; file: Promise<HeldFile> } | undefined;

export function heldData(
  { data, options, headerHas }: DataRequest,
  { onProgress }: Control,
): Promise<HeldFile> {
  const layout = parseOptions(LAYOUT_OPTIONS, keysWithin(options, LAYOUT_OPTIONS));
  const key = JSON.stringify([data.token, layout, headerHas]);
  if (kept?.key !== key)
    kept = {
      key,
      file: bytesOf(data).then((bytes) => holdFile(data.name, bytes, layout, headerHas, onProgress)),
    };
  return kept.file;
}

/** Before each pass over the rows, the worker looks at its messages, in case the user has moved on. */
function stoppable(source: Source, { signal }: Control): Source {
  return {
    ...source,
    async tally(request) {
      await new Promise((resume) => setTimeout(resume));
      signal?.throwIfAborted();
      return source.tally(request);
    },
  };
}

export function openerOf(request: InputsRequest, control: Control): TableOpener<GivenFile> {
  return {
    async source(table, reading, wanted) {
      if (table === request.data) {
        const held = await heldData(request, control);
        // Such formulas are refused in a column that is used, and only the workbook's reader knows where they are.
        const hasFormulas = held.warnings.some(({ code }) => code === "formulas-not-calculated");
        const file = hasFormulas ? await holdFile(held.name, await bytesOf(table), reading, wanted) : held;
        return stoppable(heldSource(file, reading, wanted), control);
      }
      if (typeof table !== "string") return memorySource(table as readonly object[], reading, wanted);
      const file = request.others.find(({ name }) => name === table);
      if (file) {
        const source = await sourceFromBytes(table, await bytesOf(file), reading, wanted);
        // The page's own answers have no size to cite, since their download has more columns.
        return file.content instanceof Blob ? source : { ...source, inputs: [{ name: table, bytes: null }] };
      }
      const flag = valuesOf(request.options.validation).includes(table) ? "--validation" : "--quality";
      throw new InputError(
        msg`${mention(flag)}: the file ${quote(table)} is not open. Choose it, or remove it.`,
      );
    },
  };
}
