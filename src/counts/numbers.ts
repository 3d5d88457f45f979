// How text is read as a number. The SQL engines must read it the same way.

export type DecimalMark = "point" | "comma";

const EXPONENT = "([eE][+-]?[0-9]+)?";
const pattern = (decimal: string, separators: string) =>
  `^[+-]?((([0-9]+|[1-9][0-9]{0,2}([${separators}][0-9]{3})+)(${decimal}[0-9]*)?)|${decimal}[0-9]+)${EXPONENT}( ?%)?$`;

/** A trimmed number under each decimal mark, in a syntax that JavaScript, RE2 and Java share. */
export const NUMBER_PATTERNS: Readonly<Record<DecimalMark, string>> = {
  point: pattern("[.]", ", \u00a0\u202f"),
  comma: pattern(",", ". \u00a0\u202f"),
};

const NUMBERS = { point: new RegExp(NUMBER_PATTERNS.point), comma: new RegExp(NUMBER_PATTERNS.comma) };

/** The number that a field means, or null. With no mark known, `1,234` could be either, and is null. */
export function parseNumber(field: string, mark: DecimalMark | null): number | null {
  const text = field.trim();
  if (mark === null)
    return isAmbiguous(text) ? null : (parseNumber(text, "point") ?? parseNumber(text, "comma"));
  if (!NUMBERS[mark].test(text)) return null;
  const digits = text.replace(mark === "point" ? /[,\s%]/g : /[.\s%]/g, "").replace(",", ".");
  const value = Number(digits) / (text.endsWith("%") ? 100 : 1);
  return Number.isFinite(value) ? value : null;
}

export function isAmbiguous(field: string): boolean {
  return /^[+-]?[1-9][0-9]{0,2},[0-9]{3}( ?%)?$/.test(field.trim());
}

/** The mark that a column's values show: the first value that can be read in only one way settles it. */
export function decimalMarkOf(fields: Iterable<string>): DecimalMark | null {
  for (const field of fields) {
    const point = NUMBERS.point.test(field.trim());
    if (point !== NUMBERS.comma.test(field.trim())) return point ? "point" : "comma";
  }
  return null;
}
