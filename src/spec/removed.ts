// Options that earlier releases had. One that is given is refused, and one that was stored is migrated.

import { type Message, msg } from "./message.js";

/** What to do in place of each. */
export const REMOVED_OPTIONS: Readonly<Record<string, Message>> = {
  inferredGroup: msg`A guessed group is named with --group-proxy, which corrects for the guess. The gaps between the guessed groups are then shown as the naive ones.`,
};

/** The options of a stored spec or count file, in today's keys. */
export function migratedOptions({
  inferredGroup,
  ...options
}: Readonly<Record<string, unknown>>): Record<string, unknown> {
  return inferredGroup ? { ...options, groupsAre: "guessed" } : options;
}
