import type { Control } from "../../counts/query/control.js";
import { type CompassQuestion, type Walk, walkCompass } from "../../fairness/compass.js";
import type { Input } from "../../sources/open.js";
import { COMPASS_OPTIONS, type CompassOptions } from "../../spec/commands/command-options.js";
import { InputError } from "../../spec/input-error.js";
import { mention, msg } from "../../spec/message.js";
import type { Notice } from "../../spec/notice.js";
import { parseOptions } from "../../spec/schema.js";

export interface CompassResult extends Walk {
  readonly schemaVersion: 1;
  /** What the data say at the questions that they can speak to, by node. */
  readonly evidence: Readonly<Record<string, string>>;
  /** The spec file that was written, once there is a definition. */
  readonly out: string | null;
  readonly warnings: readonly Notice[];
}

export interface CompassControl extends Control {
  /** Asks a question that `answer` leaves open. Without it, the result holds that question as `next`. */
  readonly ask?: (question: CompassQuestion, evidence: string | undefined) => Promise<string>;
}

/**
 * Leads from a few questions to one of the eleven definitions. `input` may be null; with data, it adds what they say.
 *
 * @example
 * (await compass(null, { answer: ["policy=no", "base-rates=yes"] })).criterion; // "demographic-parity"
 */
export async function compass(
  input: Input | null,
  options: CompassOptions = {},
  control: CompassControl = {},
): Promise<CompassResult> {
  const { answer = [], out, ...data } = parseOptions(COMPASS_OPTIONS, options);
  let answers = answer;
  let walk = walkCompass(answers);
  const [unused] = Object.keys(data);
  if (input === null && out === undefined && unused)
    throw new InputError(msg`${mention(unused)} describes data. Name the file: fairbound compass FILE`);
  const { evidence, warnings } =
    input === null
      ? { evidence: {} as Record<string, string>, warnings: [] }
      : await (await import("./evidence.js")).evidenceFrom(input, data, control);
  while (walk.next && control.ask) {
    answers = [...answers, `${walk.next.node}=${await control.ask(walk.next, evidence[walk.next.node])}`];
    walk = walkCompass(answers);
  }
  const written = out !== undefined && walk.criterion !== null;
  if (written) await (await import("./write-spec.js")).writeSpec(out, walk, input, data);
  return { schemaVersion: 1, ...walk, evidence, out: written ? out : null, warnings };
}
