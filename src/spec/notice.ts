import type { Message } from "./message.js";

/** A warning, a finding or an assumption. Programs read `code`, which is stable; people read `message`. */
export interface Notice extends Message {
  readonly code: string;
}

export function distinctNotices(notices: readonly Notice[]): Notice[] {
  return [...new Map(notices.map((notice) => [notice.message, notice])).values()];
}
