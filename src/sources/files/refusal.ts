import { InputError } from "../../spec/input-error.js";
import { quote } from "../../spec/phrases.js";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  ENOTDIR: "a part of the path is no folder",
  EEXIST: "a part of the path is no folder",
  EACCES: "permission is denied",
  EISDIR: "it is a folder",
  ENOSPC: "the disk is full",
  Z_BUF_ERROR: "the gzip file is cut short",
  Z_DATA_ERROR: "the gzip file is damaged",
};

/** Turns an error of the operating system or of gzip into an input error. Any other error stays as it is. */
export function refusal(action: string, name: string, error: unknown): unknown {
  const { code = "", errno, message } = error as NodeJS.ErrnoException;
  return errno === undefined
    ? error
    : new InputError(`Cannot ${action} ${quote(name)}: ${CAUSES[code] ?? message}.`, { code: "file" });
}
