// Finds values that look mistaken: typos, codes for missing, and the like. Under `COL=VALUE` any other text
// counts as a no, so such a value could hide a gap.

import { distance } from "fastest-levenshtein";
import { groupBy } from "../../collections/group-by.js";
import { SENTINELS } from "../../reading/column-reading.js";
import { parseNumber } from "../../reading/numbers.js";
import { identityOf, isYesNo, wordingTest, yesOrNo } from "../../reading/values.js";
import { mention, msg, type Wording } from "../../spec/message.js";
import { DEFAULT_MISSING, UNKNOWN_GROUPS } from "../../spec/missing-words.js";
import { byCodePoint, fold } from "../../spec/names.js";
import type { Notice } from "../../spec/notice.js";
import { counted, quote } from "../../spec/phrases.js";
import type { BandsField } from "../layout/layout.js";
import type { Extremes, RawCell } from "../query/source.js";
import { rangeOver } from "../query/source.js";
import { totalOf } from "../tally.js";
export interface Doubt {
  readonly column: string;
  readonly value: string;
  readonly rows: number;
  /** Why it is doubted, as a clause. */
  readonly reason: Wording;
  /** The value in the user's condition of which this looks like a misspelling. */
  readonly twin?: string;
  /** What became of its rows, as a clause. */
  readonly fate: string;
}

/** The notices under which nothing can pass. */
export const DOUBT_CODES = {
  value: "doubtful-value",
  scale: "score-scale",
  guessedGroups: "inferred-group",
  column: "column-may-be-renamed",
  dates: "stray-dates",
  count: "column-may-be-a-count",
} as const;

export const isDoubt = ({ code }: Notice) => Object.values<string>(DOUBT_CODES).includes(code);

const meansUnknown = wordingTest([
  ...UNKNOWN_GROUPS,
  // Without their signs, a spreadsheet's errors are ordinary words, such as "ref" and "value".
  ...DEFAULT_MISSING.filter((marker) => /\p{L}{2}/u.test(marker) && !/^#.*[!?]$/.test(marker)),
  ...[
    "N/A",
    "Unsure",
    "Not sure",
    "Unclear",
    "Uncertain",
    "Don't know",
    "Do not know",
    "DK",
    "TBD",
    "Undefined",
    "Nil",
  ],
  ...[
    "Not applicable",
    "Not checked",
    "Unchecked",
    "Unlabeled",
    "Unlabelled",
    "Not labeled",
    "Not labelled",
    "Unrated",
    "Error",
    "Skipped",
  ],
]);

/** Words that mark an unanswered question, as in "Declined to state". They are matched in part, since wordings vary. */
const UNANSWERED =
  /\b(unknown|unavailable|missing|declin|refus|un(specifi|disclos|report|stat|answer|determin))|(\bnot?|n['’]t)\b.*\b(answer|say|disclos|specif|stat|report|applic|avail|provid|identif|respon|select|given|known?|wish|collect)/;

/** Whether the name of a group may mean that the group is not known. */
export const mayMeanUnknown = (name: string) =>
  meansUnknown(name) || UNANSWERED.test(fold(name).replaceAll("_", " "));

/** Those of `codes` that lie far outside the other numbers of their column. */
export function outlyingCodes(codes: readonly number[], others: Extremes | null): number[] {
  if (!others) return [];
  let { least, greatest } = others;
  return codes
    .toSorted((one, other) => Math.abs(one) - Math.abs(other))
    .filter((code) => {
      const isFar =
        code === -1 ? least >= 0 : Math.abs(code) > 1.5 * Math.max(0, code < 0 ? -least : greatest) + 1;
      if (!isFar) [least, greatest] = [Math.min(least, code), Math.max(greatest, code)];
      return isFar;
    });
}

/** The texts that are a code for a missing value, such as −99 beside 0 and 1, or 9 beside 1 and 2. */
export function missingCodesAmong(texts: readonly string[]): string[] {
  const numbers = texts.flatMap((text) => parseNumber(text, null) ?? []);
  // A −1 is not taken for a code, since −1, 0 and 1 make a common scale.
  const isCode = (value: number) => (value !== -1 && SENTINELS.includes(value)) || [7, 8, 9].includes(value);
  const others = numbers.filter((value) => !isCode(value)).sort((one, other) => one - other);
  const [least, greatest] = [others[0], others.at(-1)];
  const codes = numbers.filter(isCode);
  const found =
    least === undefined || greatest === undefined
      ? codes.filter((code) => code < 0 && numbers.length < texts.length)
      : outlyingCodes(codes, { least, greatest });
  return texts.filter((text) => found.includes(parseNumber(text, null) ?? 0));
}

/** Whether some of the texts are a yes, some a no, and the rest a few words, as in "yes", "no" and "maybe". */
export function isYesNoWithExtras(texts: readonly string[]): boolean {
  const answers = texts.filter((text) => yesOrNo(text) !== null);
  const extras = texts.filter((text) => yesOrNo(text) === null);
  const missingCodes = missingCodesAmong(texts);
  const areLetters = texts.filter((text) => /^[a-z]$/i.test(text.trim())).length > answers.length + 1;
  return (
    new Set(answers.map(yesOrNo)).size === 2 &&
    isYesNo(answers) &&
    !areLetters &&
    extras.every((text) => parseNumber(text, null) === null || missingCodes.includes(text))
  );
}

/** The text without stray punctuation, accents, markup and invisible characters. */
export function strippedText(text: string): string {
  return fold(text)
    .normalize("NFKD")
    .replace(/<([a-z]+)>(.*?)<\/\1>/g, "$2")
    .replace(/<br\/?>|\p{Cc}(\[[\d;]*m)?|[\p{M}\p{Cf}"'`*!?;:()[\]]|[.,](?!\d)/gu, "")
    .replace(/(?<=\p{L})[-_](?=\p{L})/gu, " ")
    .trim();
}

/** Whether two spellings differ only by what `strippedText` removes, or by one typo inside a word. */
function isMisspelling(one: string, other: string): boolean {
  const [first, second] = [strippedText(one), strippedText(other)];
  if (first.replaceAll(" ", "") === second.replaceAll(" ", "")) return first !== "";
  const theirs = second.split(" ");
  const own = first.split(" ");
  const [pair, another] = own
    .map((word, index) => [word, theirs[index] ?? ""] as const)
    .filter(([word, twin]) => word !== twin);
  if (!pair || another || own.length !== theirs.length) return false;
  const [word, twin] = pair;
  const letters = (text: string) => [...text].sort().join("");
  // "hired" and "fired" are one letter apart too, but a typo is seldom in the first letter.
  return (
    pair.every((text) => /^\p{L}{4,}$/u.test(text)) &&
    word[0] === twin[0] &&
    distance(word, twin) <= (letters(word) === letters(twin) ? 2 : 1)
  );
}

const DENIALS = ["not", "non", "no", "never", "un", "dis", "anti", "nicht", "pas", "nao", "niet"];

/** Whether the text is the value with more words, none of which denies it, as "Auto-approved" is "Approved". */
function isKindOf(text: string, value: string): boolean {
  const wordsOf = (written: string) =>
    strippedText(written.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " "))
      .replace(/^(auto|pre)(?=\p{L}{4})/u, "$1 ")
      .split(/[^\p{L}\p{N}]+/u);
  const [own, named] = [wordsOf(text), wordsOf(value)];
  const added = own.filter((word) => !named.includes(word));
  return (
    named.every((word) => /^\p{L}{2,}$/u.test(word) && own.includes(word)) &&
    added.some((word) => word !== "") &&
    !added.some((word) => DENIALS.includes(word))
  );
}

const LOOKS_LIKE_A_CODE = "looks like a code for a missing value";

export type Suspicion = Pick<Doubt, "reason" | "twin"> & { readonly isCode?: true };

export const CODE_SUSPICION: Suspicion = { reason: LOOKS_LIKE_A_CODE, isCode: true };

/**
 * The texts of a column that a condition does not name and that look mistaken, each with the reason. In a column
 * that is neither a decision nor a label, such as a filter, only misspellings of the named values are doubted.
 */
export function reasonsToDoubt(
  texts: readonly string[],
  named: readonly string[],
  isDecisionOrLabel: boolean,
): Map<string, Suspicion> {
  const wanted = new Set(named.map(identityOf));
  const missingCodes = missingCodesAmong(texts);
  const yesNo = isYesNoWithExtras(texts);
  const unnamed = texts.filter((text) => !wanted.has(identityOf(text)));
  const hasOtherSide = unnamed.some((text) => /[\p{L}\p{N}]/u.test(text));
  const reasonFor = (text: string): Suspicion | undefined => {
    const twin = named.find((value) => isMisspelling(text, value));
    if (twin !== undefined) return { reason: `is nearly ${quote(twin.trim())}`, twin };
    if (!isDecisionOrLabel) return undefined;
    const wider = named.find((value) => isKindOf(text, value));
    if (wider !== undefined) return { reason: `may be a kind of ${quote(wider.trim())}`, twin: wider };
    if (missingCodes.includes(text)) return CODE_SUSPICION;
    if (meansUnknown(text) || (hasOtherSide && /^[-–—_*.?\s]+$/.test(text)))
      return { reason: "looks like a missing value" };
    return yesNo && yesOrNo(text) === null ? { reason: "is neither yes nor no" } : undefined;
  };
  return new Map(
    unnamed.flatMap((text) => {
      const reason = reasonFor(text);
      return reason ? [[text, reason]] : [];
    }),
  );
}

/** Categories that differ from a commoner one only in punctuation, accents or markup, and so may be the same. */
export function lookAlikes(
  texts: readonly string[],
  rows: ReadonlyMap<unknown, number>,
  names: ReadonlyMap<unknown, unknown>,
): [string, Suspicion][] {
  const ranked = texts
    .filter((text) => names.has(text) && strippedText(text) !== "")
    .sort((one, other) => Number(rows.get(other)) - Number(rows.get(one)) || byCodePoint(one, other));
  return [...groupBy(ranked, strippedText).values()].flatMap(([first, ...others]) =>
    others
      .filter((text) => names.get(text) !== names.get(first))
      .map((text) => [
        text,
        { reason: msg`is nearly ${quote(first.trim())}, with which --merge can join it` },
      ]),
  );
}

/**
 * Finds missing-value codes such as −99, and percentages mixed with plain numbers, in a numeric column. `place` is the
 * index of the column's key of kind "form", and `range` the index of its extremes.
 */
export function numberDoubts(
  column: string,
  cells: readonly RawCell[],
  place: number,
  range: number,
): Doubt[] {
  const forms = groupBy(cells, ({ values }) => values[place] ?? null);
  const [plain = [], percentages = []] = [forms.get(null), forms.get("%")];
  const codes = [...forms.keys()].filter((form) => typeof form === "number");
  const others = rangeOver([...plain, ...percentages], range);
  const doubts = outlyingCodes(codes, others).map((code) => ({
    column,
    value: `${code}`,
    rows: totalOf(forms.get(code) ?? []).rows,
    reason: `${LOOKS_LIKE_A_CODE}, beside numbers from ${others?.least} to ${others?.greatest}`,
    fate: "was used as a number",
  }));
  const [bare, marked] = [rangeOver(plain, range)?.greatest ?? 0, rangeOver(percentages, range)?.greatest];
  if (marked === undefined || bare <= Math.max(1, marked)) return doubts;
  const reason = `is on some numbers, while others reach ${bare} without it`;
  return [
    ...doubts,
    {
      column,
      value: "%",
      rows: totalOf(percentages).rows,
      reason,
      fate: "makes 75% read as 0.75, not as 75",
    },
  ];
}

export function offScaleDoubts({ column, strays = [] }: BandsField): Doubt[] {
  const [reason, fate] = ["is off the scale of the other scores", "was counted in the nearest band"];
  return strays.map((stray) => ({ column, ...stray, reason, fate }));
}

const MOST_NOTICES = 8;

export function doubtNotices(doubts: readonly Doubt[]): Notice[] {
  const notices = doubts
    .toSorted((one, other) => other.rows - one.rows || byCodePoint(one.value, other.value))
    .map(({ column, value, rows, reason, twin, fate }) => {
      // The list in --also-missing is split at commas, so it is not suggested for every value.
      const ifMissing = /[,%]|\d to -?\d/.test(value)
        ? ""
        : msg`${mention("alsoMissing", value)} if it means missing, or `;
      const mend = twin ? "Name it in the condition too, or add" : "Add";
      return {
        code: DOUBT_CODES.value,
        ...msg`In column ${quote(column)}, ${quote(value)} (${counted(rows, "row")}) ${reason}. It ${fate}, and nothing can pass while it is unclear.
          ${mend} ${ifMissing}${mention("accept", value)} if it means what it says.`,
      };
    });
  return notices.slice(0, MOST_NOTICES);
}

export const GUESSED_GROUPS: Notice = {
  code: DOUBT_CODES.guessedGroups,
  ...msg`The spec or count file says that the groups are guesses. The gaps between the real groups may be larger than these, so nothing can pass. Name the guess with --group-proxy, or its probabilities with --group-probability.`,
};
