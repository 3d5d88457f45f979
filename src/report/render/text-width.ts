import { eastAsianWidth } from "get-east-asian-width";

/** The columns that text takes in a terminal. Splitting it into graphemes first would add 50 ms to every run. */
export function columnsOf(text: string): number {
  if (!/[^ -~]/.test(text)) return text.length;
  let columns = 0;
  for (const character of text.replace(/[\p{Mn}\p{Me}\p{Cf}]/gu, ""))
    columns += eastAsianWidth(character.codePointAt(0) ?? 0);
  return columns;
}

/** Breaks at spaces, and inside a word only if it is longer than a line. */
export function wrap(text: string, width: number): string[] {
  const lines = [""];
  const append = (piece: string, space: string) => {
    const line = lines.pop() ?? "";
    if (line === "") lines.push(piece);
    else if (columnsOf(line + space + piece) <= width) lines.push(line + space + piece);
    else lines.push(line, piece);
  };
  if (columnsOf(text) <= width) return [text];
  for (const word of text.split(" ")) {
    const [first = "", ...rest] = columnsOf(word) <= width ? [word] : [...word];
    append(first, " ");
    for (const character of rest) append(character, "");
  }
  // Each line is laid out by itself, so an isolated name that is broken must close, and open again.
  let isOpen = false;
  return lines.map((line) => {
    const opened = isOpen ? `\u2068${line}` : line;
    isOpen = opened.lastIndexOf("\u2068") > opened.lastIndexOf("\u2069");
    return isOpen ? `${opened}\u2069` : opened;
  });
}
