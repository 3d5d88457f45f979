// How text is read as a number. The SQL engines must read it the same way.

export type DecimalMark = "point" | "comma";

/** The characters that `String.trim` removes, for use inside a pattern's brackets. */
export const SPACES = " \t-\r\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff";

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

/** The mark that some values show. Where they show both, it is the point, so that their order does not matter. */
export function decimalMarkOf(fields: Iterable<string>): DecimalMark | null {
  let mark: DecimalMark | null = null;
  for (const field of fields) {
    const [point, comma] = [NUMBERS.point.test(field), NUMBERS.comma.test(field)];
    if (point && !comma) return "point";
    if (comma && !point) mark = "comma";
  }
  return mark;
}
