// The next steps that every job shares. They come before a job's own, since its figures cannot be relied on until then.

import { isOpenForBlanks } from "../audit/blanks/notices.js";
import { isDoubt } from "../counts/clean/doubts.js";
import { msg, type Wording } from "../spec/message.js";
import type { Notice } from "../spec/notice.js";

interface Asking {
  /** How to ask once more, such as "audit again". */
  readonly again: string;
  /** The job has something more pressing to say than blanks, such as a gap that is surely too large. */
  readonly outranksBlanks: boolean;
  /** Another way to deal with blanks, as a sentence. */
  readonly orElse?: Wording;
}

export function sharedStep(
  result: { readonly caveats: readonly Notice[]; readonly reason?: string | null },
  { again, outranksBlanks, orElse }: Asking,
): Wording | undefined {
  if (result.caveats.some(isDoubt)) return `settle what the doubtful values mean, and ${again}.`;
  if (outranksBlanks || !isOpenForBlanks(result)) return undefined;
  const advice = `fill in the blanks, and ${again}.`;
  return orElse ? msg`${advice} ${orElse}` : advice;
}
