// Blocks as HTML elements, for the saved page and for its script alike.
import { sum } from "../../collections/sum.js";
import { thousands } from "../../spec/phrases.js";
import type { Entry, Figure, TableBlock } from "../blocks.js";
import { type GapEntry, PLACE_MARK, UNFOLDED_ROWS } from "../charts/chart.js";
import { Drawing } from "../charts/drawing.js";
import { VerdictTag } from "../charts/interval-rows.js";
import { shown } from "../charts/look.js";
import { Strip, stripHeight } from "../charts/strip.js";
import { rangeText, shortText, valueText } from "../wording.js";
import { columnsOf } from "./text-width.js";

/** The rows that a folded table shows. */
export const FOLDED_ROWS = 8;
const LONG_TEXT = 24;

const isGap = (entry: Entry): entry is GapEntry => typeof entry !== "string" && "marks" in entry;

function GapCell({ entry }: { entry: GapEntry }) {
  const { marks, frame } = entry;
  const [truth, naive] = marks.map(({ estimate }) => estimate).reverse();
  const Range = truth?.kind === "bounded" ? "b" : "small";
  return (
    <td class={`gap ${entry.verdict}`}>
      <div>
        {truth?.kind === "estimated" && <b>{valueText(truth, frame.unit)}</b>} <VerdictTag {...entry} />
      </div>
      <svg aria-hidden="true" height={stripHeight(marks, true)}>
        <Strip frame={frame} marks={marks} bare />
      </svg>
      {truth && <Range>{rangeText(truth, frame.unit)}</Range>}
      {naive && <small> naive {shortText(naive, frame.unit)}</small>}
    </td>
  );
}

function PlacedName({ text }: { text: string }) {
  const [name = "", ...place] = text.split(PLACE_MARK);
  return (
    <td>
      {shown(name)} {place.length > 0 && <small>{shown(place.join(PLACE_MARK))}</small>}
    </td>
  );
}

function Cell({ entry, side, label }: { entry: Entry; side?: string; label?: string }) {
  if (isGap(entry)) return <GapCell entry={entry} />;
  const isText = typeof entry === "string";
  return (
    <td
      class={side === "r" ? "r" : isText && entry.length > LONG_TEXT ? "long" : undefined}
      data-label={label}
    >
      {isText ? shown(entry) : <VerdictTag {...entry} />}
    </td>
  );
}

/** The characters that fit across a phone and across a printed page, in a wide font. */
const [PHONE_COLUMNS, PAPER_COLUMNS] = [41, 86];
/** A long name may break anywhere, down to this width. */
const NARROWEST_NAME = 12;

/** The characters across a table when every cell is wrapped as tightly as it can be. */
function leastWidth({ header, rows, align }: TableBlock): number {
  const least = (entry: Entry, side: string) =>
    typeof entry !== "string"
      ? entry.text.length + 3
      : side === "l" && entry.length > LONG_TEXT
        ? NARROWEST_NAME
        : Math.max(...entry.split(" ").map(columnsOf));
  return sum(
    [...align.split("").entries()],
    ([column, side]) =>
      rows.reduce(
        (widest, row) => Math.max(widest, least(row[column] ?? "", side)),
        least(header?.[column] ?? "", "l"),
      ) + 1,
  );
}

/** Where a table cannot fit, each row becomes a card, with its name on top and a label over each number. */
function classOf(block: TableBlock): string | undefined {
  const { header, rows, align } = block;
  if (!header) return "facts";
  if (rows.some((row) => row.some(isGap))) return "grid";
  const width = leastWidth(block);
  if (width > PHONE_COLUMNS) return width > PAPER_COLUMNS ? "cards wide" : "cards";
  return align === "lll" ? "prose" : undefined;
}

export function TableElement({ block }: { block: TableBlock }) {
  const { header, rows, align } = block;
  const look = classOf(block);
  const labels = look?.startsWith("cards") ? header?.map(shown) : undefined;
  // Only a grid puts its worst verdicts first, so no other table may fold one away.
  const judges = rows.flat().some((entry) => typeof entry !== "string" && !isGap(entry));
  const folded = header !== null && rows.length > UNFOLDED_ROWS && !judges;
  return (
    <div class={folded ? "table folded" : "table"}>
      {/* Below the table, the box would be pushed out of sight by the lines that it shows. */}
      {folded && (
        <label>
          <input type="checkbox" /> Show all {thousands(rows.length)} lines
        </label>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can scroll a wide table only if it can reach it */}
      <div class="scroll" tabIndex={0}>
        <table class={look}>
          {header && (
            <thead>
              <tr>
                {header.map((name, column) => (
                  <th
                    key={column}
                    scope="col"
                    class={
                      [align[column] === "r" && "r", name.length > LONG_TEXT && "long"]
                        .filter(Boolean)
                        .join(" ") || undefined
                    }
                  >
                    {shown(name)}
                  </th>
                ))}
              </tr>
            </thead>
          )}
          <tbody>
            {rows.map((row, index) => (
              <tr key={index}>
                {row.map((entry, column) =>
                  column === 0 && row.some(isGap) ? (
                    <PlacedName key={column} text={`${entry}`} />
                  ) : (
                    <Cell key={column} entry={entry} side={align[column]} label={labels?.[column]} />
                  ),
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}

export function Figures({ figures }: { figures: readonly Figure[] }) {
  return (
    <div class={figures.every(({ chart }) => chart.kind === "plot") ? "plots" : undefined}>
      {figures.map((figure) => (
        <figure key={figure.title}>
          <figcaption>{shown(figure.title)}</figcaption>
          <Drawing figure={figure} />
        </figure>
      ))}
    </div>
  );
}
