// Tells a count file from a file of rows, which may be JSON too.

import { stat } from "node:fs/promises";
import { COUNTS_FORMAT } from "../../counts/saved/file.js";
import { headOf } from "../../sources/files/peek.js";
import { type Input, namesIn } from "../../sources/open.js";
import { InputError } from "../../spec/input-error.js";
import { quote } from "../../spec/phrases.js";

const MARK = new RegExp(`^\\s*\\{[^]*"format":\\s*"${COUNTS_FORMAT}"`);

export async function holdsCounts(path: string): Promise<boolean> {
  return MARK.test(new TextDecoder().decode(await headOf(path)));
}

/** Refuses saved counts for a command that needs rows. Otherwise their JSON would be read as one row. */
export async function checkHoldsRows(input: Input, command: string): Promise<void> {
  const [name] = namesIn(input);
  if (name === undefined) return;
  // A pipe can be read only once, and whatever cannot be read at all is refused when it is opened.
  const isCounts = await stat(name)
    .then((found) => found.isFile() && holdsCounts(name))
    .catch(() => false);
  if (isCounts) {
    throw new InputError(
      `${quote(name)} holds saved counts, and ${command} needs the rows. Give it the data that were counted.`,
    );
  }
}
