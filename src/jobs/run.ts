// The steps that every job takes, in any JavaScript runtime.

import type { Spec } from "../spec/commands/audit.js";
import { InputError } from "../spec/input-error.js";
import { mention, msg } from "../spec/message.js";
import { parseOptions } from "../spec/schema.js";
import type { JobCall } from "./job.js";
import { type AnswerOf, JOBS, type JobName } from "./table.js";

/** An option is in effect unless it is null, false or an empty list. */
const isSet = (value: unknown) => [value ?? []].flat().some((each) => each !== false);

function checkHonoured(name: JobName, options: object): void {
  for (const [key, value] of Object.entries(options)) {
    const refusal = Object.hasOwn(JOBS[name].refuses, key) && JOBS[name].refuses[key];
    if (!refusal || !isSet(value)) continue;
    const option = refusal.takes || refusal.type === "flag" ? mention(key) : key;
    throw new InputError(msg`${option} cannot be used with ${name}: ${refusal.help}.`);
  }
}

/** Checks a job's options before any row is read, and fills in their defaults. */
export function jobSettings(name: JobName, written: object): Partial<Spec> {
  checkHonoured(name, { ...written });
  const { options, refuses } = JOBS[name];
  return parseOptions({ ...refuses, ...options }, written);
}

/** `settings` are those that `jobSettings` gave. */
export async function runJob<Name extends JobName>(
  name: Name,
  settings: Partial<Spec>,
  call: JobCall,
): Promise<AnswerOf<Name>> {
  const run = await JOBS[name].load();
  const answer = await run(settings as never, {
    ...call,
    async gather(asked, written) {
      const counted = await call.gather(asked, written);
      // A count file brings its own options, which may be any of an audit's.
      checkHonoured(name, counted.spec);
      return counted;
    },
  });
  return answer as AnswerOf<Name>;
}
