// A spec file as the page's choices.
import { wantedBy } from "../../audit/inputs/opening.js";
import { JOB_NAMES, JOBS, type JobName } from "../../jobs/table.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import type { OptionTable } from "../../spec/option.js";
import { listOf, quote } from "../../spec/phrases.js";
import { parseOptions } from "../../spec/schema.js";
import { specKeys } from "../../spec/spec-text.js";
import { ENGINE_KEYS, type SpecKeys, TERMINAL_KEYS, valuesOf } from "../jobs.js";
import { bytesOf, type GivenFile } from "./files.js";

/** A spec's keys do not say which command it is for, so its first line does. */
export const specComment = (job: JobName) => msg`Run it with: fairbound ${job} --spec FILE`.message;

/** Each option in its widest form: a list where any job takes one, and otherwise as the first job has it. */
const EVERY_OPTION: OptionTable = Object.fromEntries(
  JOB_NAMES.toReversed()
    .flatMap((job) => Object.entries(JOBS[job].options))
    .sort(([, one], [, other]) => Number(one.many === true) - Number(other.many === true)),
);

const fileName = (path: unknown) => (typeof path === "string" ? path.replace(/^.*[\\/]/, "") : path);

/** The command that the spec's comments name, or else the first that has all its keys. */
function jobOf(text: string, options: SpecKeys): JobName {
  const [, named] = /^#.*\bfairbound (\w+) /m.exec(text) ?? [];
  const hasAll = (job: JobName) => Object.keys(options).every((key) => key in JOBS[job].options);
  return JOB_NAMES.find((job) => job === named) ?? JOB_NAMES.find(hasAll) ?? "audit";
}

export async function loadSpec(file: GivenFile) {
  const bytes = await bytesOf(file);
  const keys = specKeys(file.name, bytes, EVERY_OPTION);
  const beyond = ENGINE_KEYS.filter((key) => key in keys);
  if (beyond.length > 0)
    throw new InputError(
      `The spec ${quote(file.name)} uses ${listOf(beyond.map(quote))}, which only the command line can follow. This page reads one file of data.`,
    );
  const options = Object.fromEntries(
    Object.entries(keys).filter(([key, value]) => !TERMINAL_KEYS.includes(key) && value !== null),
  );
  if (options.validation) options.validation = valuesOf<unknown>(options.validation).map(fileName);
  if (options.quality) options.quality = fileName(options.quality);
  const [input, more] = valuesOf(keys.input ?? undefined);
  return {
    /** The one file that the spec was written for. */
    input: more === undefined && input && !/[*?]/.test(input) ? `${fileName(input)}` : undefined,
    job: jobOf(new TextDecoder().decode(bytes), options),
    options,
    headerHas: wantedBy(parseOptions(EVERY_OPTION, options)),
  };
}
