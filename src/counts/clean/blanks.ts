// Some columns hold only a yes or a blank, like a tick box.
// Skipping the blanks as missing would leave a rate of 100% in every group.
import { InputError } from "../../spec/input-error.js";
import { mention, msg } from "../../spec/message.js";
import type { Notice } from "../../spec/notice.js";
import { quote } from "../../spec/phrases.js";
import type { Field } from "../layout/layout.js";
import type { RawValue } from "../query/source.js";
import type { Reading } from "./read-field.js";

export const isBlank = (raw: RawValue) => String(raw ?? "").trim() === "";

/** Whether a blank in this field means no. It does if the user named the yes; for a bare column that is unclear. */
export function blankMeansNo(
  field: Field,
  values: readonly RawValue[],
  read: (raw: RawValue) => Reading | null,
  warn: (notice: Notice) => void,
): boolean {
  if (field.kind !== "yes-no" && (field.kind !== "values" || field.negated || field.noes)) return false;
  const yes = values.find((raw) => read(raw) === true);
  if (yes === undefined || !values.some(isBlank) || values.some((raw) => read(raw) === false)) return false;
  const found = `Column ${quote(field.column)} holds only a yes or a blank`;
  if (field.kind === "yes-no") {
    throw new InputError(
      msg`${found}, so it is unclear whether a blank is missing. If it means no, say so: ${mention(field.flag)} ${quote(`${field.column}=${String(yes).trim()}`)}`,
    );
  }
  warn({ code: "blank-means-no", message: `${found}, so a blank is read as no.` });
  return true;
}
