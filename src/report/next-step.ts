// The next steps that every job shares. They come before a job's own, since its figures cannot be relied on until then.

import { isOpenForBlanks } from "../audit/blanks/notices.js";
import type { DataNeeded, GroupName, ToSettle } from "../audit/settle/result.js";
import { DOUBT_CODES, isDoubt } from "../counts/clean/doubts.js";
import type { InputDescription } from "../counts/query/source.js";
import { messageParts, msg, type Wording } from "../spec/message.js";
import type { Notice } from "../spec/notice.js";
import { counted, listOf, theGroup, thousands } from "../spec/phrases.js";
import { insideText } from "./audit/strata.js";
import { sentences } from "./change-words.js";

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
  if (result.caveats.some(({ code }) => code === DOUBT_CODES.count))
    return `say whether each row is one person, and ${again}.`;
  if (result.caveats.some(isDoubt)) return `settle what the doubtful values mean, and ${again}.`;
  if (outranksBlanks || !isOpenForBlanks(result)) return undefined;
  const advice = `fill in the blanks, and ${again}.`;
  return orElse ? msg`${advice} ${orElse}` : advice;
}

const NEED_ROWS = ["adjust", "given", "where"];

/** Saved counts cannot be split or filtered any further, so advice to do that must send the user to the rows. */
export function onRows(advice: Wording, { inputs }: { inputs: readonly InputDescription[] }): Wording {
  const needsRows = messageParts(advice).some(
    (part) => part.kind === "option" && NEED_ROWS.includes(part.option),
  );
  return needsRows && inputs.some(({ isCounts }) => isCounts)
    ? msg`go back to the rows that these counts came from, and ${advice}`
    : advice;
}

/** For a job that cannot adjust its own gaps. */
export const FIND_CAUSE = msg`find out why the rates differ, since a gap alone shows neither its cause nor whether it is lawful.
  To see whether other columns account for it, run fairbound audit on the rows with --adjust COL.`;

/** A job's own words, where an audit's do not fit. */
interface SettlingWords {
  /** It names the strata's columns. */
  readonly spec?: Parameters<typeof insideText>[1];
  readonly gather?: string;
  readonly rows?: readonly [one: string, several: string];
  readonly cluster?: string;
  readonly noGap?: string;
  /** What a gap is judged against. */
  readonly line?: string;
  /** What else an amount needs, after a space or a comma. */
  readonly proviso?: (need: DataNeeded) => string;
}

const MOST_NAMED = 3;

const groupIn = ({ attribute, group, stratum }: GroupName, { spec = {} }: SettlingWords) =>
  theGroup(group, attribute) + insideText({ stratum }, spec);

function amountText(
  { rows, groups, clusters, labels }: DataNeeded,
  [one, several]: readonly string[],
  words: SettlingWords,
): string {
  const { cluster = "cluster" } = words;
  const more = (count: number) => `about ${counted(count, `more ${one}`, `more ${several}`)}`;
  if (rows === 0) return `about ${counted(labels ?? 0, "more label")}`;
  if (groups.length === 0) {
    const amount = clusters ? `about ${counted(clusters, `more ${cluster}`)}` : more(rows);
    return `${amount} like these${labels ? ` and ${counted(labels, "more label")}` : ""}`;
  }
  const named = groups
    .slice(0, MOST_NAMED)
    .map(
      (group, place) =>
        `${place === 0 ? more(group.rows) : thousands(group.rows)} in ${groupIn(group, words)}`,
    );
  const [next, ...rest] = groups.slice(MOST_NAMED);
  if (!next) return listOf(named);
  const others =
    rest.length > 0 ? `each of ${thousands(rest.length + 1)} other groups` : groupIn(next, words);
  return listOf([...named, `${rest.length > 0 ? "up to " : ""}${thousands(next.rows)} in ${others}`]);
}

/** The next step after an inconclusive verdict. */
export function settlingStep(
  { needs, obstacle, onTolerance, hasBlanks, leastKnown }: ToSettle,
  words: SettlingWords = {},
): string {
  const {
    gather = "gather",
    rows = ["row", "rows"],
    noGap = "there is no true gap",
    line = "the tolerance",
  } = words;
  const least = leastKnown ? groupIn(leastKnown, words) : "the smallest group";
  const [instead, why = ""] = {
    "on-tolerance": [
      "decide on other grounds whether a gap of this size matters.",
      `As measured, a gap${onTolerance ? ` for ${groupIn(onTolerance, words)}` : ""} lies so near ${line} that no practical number of ${rows[1]} would settle it.`,
    ],
    bounds: [
      `check the truth for a sample of the ${rows[1]}.`,
      `The gap is only bounded, and no number of unchecked ${rows[1]} would narrow its bounds.`,
    ],
    blanks: ["fill in the blanks.", "They hold the verdict open."],
    "score-bands": [
      "use the rows themselves, or count them in more bands.",
      "AUC is only bounded, since the order of the scores inside a band is not known.",
    ],
    "too-few": [`${gather} more ${rows[1]} in ${least}.`, "A rate as measured is too thin to forecast from."],
  }[obstacle ?? "too-few"];
  const [first, second] = needs;
  if (!first) return `${instead} ${why}`;
  const amount = (need: DataNeeded) => amountText(need, rows, words) + (words.proviso?.(need) ?? "");
  const supposing = first.supposing === "no-gap" ? noGap : "the figures stay as measured";
  const blanks = hasBlanks && needs.some(({ verdict }) => verdict === "within");
  return sentences(
    `${first.rows === 0 ? "get" : gather} ${amount(first)}.`,
    `That should settle it if ${supposing}${blanks ? ", once the blanks are filled in" : ""}.`,
    second !== undefined &&
      (amount(second) === amount(first)
        ? "The same holds if the figures stay as measured."
        : `If the figures stay as measured, it would take ${amount(second)}.`),
    obstacle !== null && why,
    first.groups.length === 0 && leastKnown !== null && `Least is known about ${least}.`,
  );
}
