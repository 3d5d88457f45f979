// Checks what a command is given as input.

import { type Input, namesIn } from "../../sources/open.js";
import type { Spec } from "../../spec/commands/audit.js";
import { InputError } from "../../spec/input-error.js";
import { msg, type Wording } from "../../spec/message.js";

export function checkInput(input: unknown): asserts input is Input {
  const names = Array.isArray(input) ? namesIn(input).length : 0;
  if (typeof input === "string" || (Array.isArray(input) && (names === 0 || names === input.length))) return;
  throw new InputError("The data must be a file's path, a list of paths, or a list of rows.");
}

export function need<T>(value: T | undefined, advice: Wording): T {
  if (value === undefined) throw new InputError(advice);
  return value;
}

export const NEED_GROUP = msg`Name the protected attribute: --group COL`;

/** Every file that is read, none of which may be written. */
export function filesRead(input: Input, { validation = [], join = [], quality }: Partial<Spec>): string[] {
  return [...namesIn(input), ...validation, ...join, quality].filter((entry) => typeof entry === "string");
}
