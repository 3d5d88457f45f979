import { type Message, type MessagePart, messageOf, type Wording } from "./message.js";

/** The kinds of bad input that a program may want to tell apart. */
export type ErrorCode = "bad-input" | "bad-option" | "unknown-column" | "unknown-group" | "file";

/** With `--format json`, the last line of standard error after an input error. */
export interface ErrorLine {
  readonly error: Message & {
    /** Such as "bad-option" or "unknown-column". Later versions may add codes. */
    readonly code: string;
    /** The key of the option at fault, or of the one that mends it. */
    readonly option: string | null;
  };
}

/** The input or the options cannot be used. The message names the cause and the way out. */
export class InputError extends Error {
  override readonly name = "InputError";
  readonly code: ErrorCode;
  /** The message in parts, where it names an option or a command. */
  readonly parts?: readonly MessagePart[];
  /** The key of the option at fault, or of the one that mends it: the first that the message names. */
  readonly option: string | null;

  constructor(
    wording: Wording = "",
    { code = "bad-input", ...options }: ErrorOptions & { readonly code?: ErrorCode } = {},
  ) {
    const { message, parts } = messageOf(wording);
    super(message, options);
    this.parts = parts;
    this.code = code;
    this.option = parts?.find((part) => part.kind === "option")?.option ?? null;
  }
}
