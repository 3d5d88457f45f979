/** The kinds of bad input that a program may want to tell apart. */
export type ErrorCode = "bad-input" | "bad-option" | "unknown-column" | "unknown-group" | "file";

/** With `--format json`, the last line of standard error after an input error. */
export interface ErrorLine {
  readonly error: {
    /** Such as "bad-option" or "unknown-column". Later versions may add codes. */
    readonly code: string;
    readonly message: string;
    /** The key of the option at fault, or of the one that mends it. */
    readonly option: string | null;
  };
}

/** The input or the options cannot be used. The message names the cause and the way out. */
export class InputError extends Error {
  override readonly name = "InputError";
  readonly code: ErrorCode;
  /** The key of the option at fault, or of the one that mends it: the first flag that the message names. */
  readonly option: string | null;

  constructor(
    message = "",
    { code = "bad-input", ...options }: ErrorOptions & { readonly code?: ErrorCode } = {},
  ) {
    super(message, options);
    const [, flag] = /(?<![\w-])--([a-z][a-z-]*)/.exec(message.replace(/"[^"]*"/g, "")) ?? [];
    this.code = code;
    this.option = flag?.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase()) ?? null;
  }
}
