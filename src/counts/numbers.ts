// How text is read as a number. The SQL engines must read it the same way.

export type DecimalMark = "point" | "comma";

/** The characters that may pad a number, for use inside a pattern's brackets. */
export const SPACES = " \t\r\n\u00a0\u202f";

const PERCENT = "[ \u00a0\u202f]?%";
const pattern = (decimal: string, separators: string) =>
  `^[${SPACES}]*[+-]?((([0-9]+|[1-9][0-9]{0,2}([${separators}][0-9]{3})+)(${decimal}[0-9]*)?)|${decimal}[0-9]+)([eE][+-]?[0-9]+|${PERCENT})?[${SPACES}]*$`;

/** A number under each decimal mark, in a syntax that JavaScript, RE2 and Java share. */
export const NUMBER_PATTERNS: Readonly<Record<DecimalMark, string>> = {
  point: pattern("[.]", ", \u00a0\u202f"),
  comma: pattern(",", ". \u00a0\u202f"),
};

export const AMBIGUOUS_PATTERN = `^[${SPACES}]*[+-]?[1-9][0-9]{0,2},[0-9]{3}(${PERCENT})?[${SPACES}]*$`;

const AMBIGUOUS = new RegExp(AMBIGUOUS_PATTERN);
const NUMBERS = { point: new RegExp(NUMBER_PATTERNS.point), comma: new RegExp(NUMBER_PATTERNS.comma) };

/** The number that a field means, or null. With no mark known, `1,234` could be either, and is null. */
export function parseNumber(field: string, mark: DecimalMark | null): number | null {
  const text = field.trim();
  if (mark === null)
    return isAmbiguous(text) ? null : (parseNumber(text, "point") ?? parseNumber(text, "comma"));
  if (!NUMBERS[mark].test(text)) return null;
  const digits = text.replace(mark === "point" ? /[,\s]/g : /[.\s]/g, "").replace(",", ".");
  // Dividing by 100 would round twice, and 1.1% would not equal 0.011.
  const value = Number(digits.replace("%", "e-2"));
  return Number.isFinite(value) ? value : null;
}

/** A true number as text that keeps its value when it is read under `mark`. */
export function numberText(value: number, mark: DecimalMark | undefined): string {
  return mark === "comma" ? `${value}`.replace(".", ",") : `${value}`;
}

export function isAmbiguous(field: string): boolean {
  return AMBIGUOUS.test(field.trim());
}

/** The mark that a column's values show: the first value that can be read in only one way settles it. */
export function decimalMarkOf(fields: Iterable<string>): DecimalMark | null {
  for (const field of fields) {
    const point = NUMBERS.point.test(field.trim());
    if (point !== NUMBERS.comma.test(field.trim())) return point ? "point" : "comma";
  }
  return null;
}
