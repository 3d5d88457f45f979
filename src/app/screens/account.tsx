// What an answer rests on. Each part is a link to its control.
import { shown } from "../../report/charts/look.js";
import { DEFAULT_TOLERANCE } from "../../spec/options.js";
import { counted, listOf, quote } from "../../spec/phrases.js";
import { accountLabelOf } from "../controls/labels.js";
import { hasOwnUnits, inPoints, LAYOUT_OPTIONS, valuesOf } from "../jobs.js";
import { linkTo } from "../questions/places.js";
import { askedQuestions, SUMMARY_KEYS } from "../questions/table.js";
import { valueWords } from "../state/account.js";
import { looksLikeCount, looksLikeWeight } from "../state/names.js";
import { type Session, useSession } from "../state/session.js";

type Part = readonly [link: string, words: string];

/** What holds where the user has said nothing. */
function defaults({ table, inUse, columns }: Session): Part[] {
  const isOpen = (key: string, ...others: string[]) =>
    key in table && [key, ...others].every((each) => !(each in inUse));
  const unused = columns
    .filter((column) => looksLikeCount(column) || ("weight" in table && looksLikeWeight(column)))
    .map(({ name }) => quote(name));
  const unstated = "auditDate" in table ? SUMMARY_KEYS.filter((key) => !(key in inUse)) : [];
  const words = {
    count:
      isOpen("count", "weight") &&
      `Each row counts once${unused.length > 0 ? `, whatever ${listOf(unused, "or", 3)} says` : ""}`,
    criterion: isOpen("criterion", "metric", "predicted") && "No definition chosen",
    tolerance:
      isOpen("tolerance", "minRatio") &&
      (hasOwnUnits(inUse) ? "No tolerance given" : `Tolerance: ${inPoints(DEFAULT_TOLERANCE)} points`),
    [unstated[0] ?? ""]:
      unstated.length > 0 && `${counted(unstated.length, "fact")} of the summary not stated`,
  };
  return Object.entries(words).flatMap(([key, text]): Part[] => (text ? [[linkTo(key), text]] : []));
}

export function Account() {
  const session = useSession();
  const { job, table, inUse, columns, data, description, inputs } = session;
  const ordered = new Set([
    ...Object.keys(LAYOUT_OPTIONS),
    ...askedQuestions(session).flatMap(({ keys }) => keys),
    "dateOrder",
  ]);
  // The summary's facts stand in the report itself, and the compass's reasons go with the definition.
  const isTold = (key: string) =>
    key in inUse && key !== "reasoning" && !(job === "impact" && SUMMARY_KEYS.includes(key));
  const chosen = [...ordered].filter(isTold).map((key): Part => {
    const value = valueWords(key, table[key], inUse, columns);
    if (job === "impact" && key === "score") return [linkTo(key), `Selected: ${value} is above its median`];
    if (key === "baseline" && "predicted" in inUse) return [linkTo(key), `Old number: ${inUse.baseline}`];
    const label = job === "impact" && key === "prediction" ? "Selected" : accountLabelOf(key);
    return [linkTo(key), value ? `${label}: ${value}` : label];
  });
  const hasChecks = valuesOf(inputs?.options.validation).length > valuesOf(inUse.validation).length;
  const parts: Part[] = [
    ["#data", `${data?.name}, ${counted(description.value?.rows ?? 0, "row")}`],
    ...chosen,
    ...(hasChecks ? [["#check", "The rows that you checked"] as const] : []),
    ...defaults(session),
  ];
  return (
    <nav class="account" aria-labelledby="used">
      <b id="used">What was used</b>
      <ul>
        {parts.map(([link, words]) => (
          <li key={link}>
            <a href={link}>{shown(words)}</a>
          </li>
        ))}
      </ul>
    </nav>
  );
}
