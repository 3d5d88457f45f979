/** An isolate that closes can move nothing outside itself, so it stays. Right-to-left names come in one. */
const ISOLATE_OR_CONTROL = /\u2068([^\u2068\u2069]*)\u2069|[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;

/** Shows control and direction characters as escapes, so that data cannot drive a terminal. */
export function printable(text: string): string {
  return text.replace(ISOLATE_OR_CONTROL, (found, isolated?: string) =>
    isolated === undefined
      ? `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`
      : `\u2068${printable(isolated)}\u2069`,
  );
}
