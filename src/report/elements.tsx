// Blocks as HTML elements, for the saved page and for its script alike.
import { printable } from "../spec/printable.js";
import type { Entry, Figure, TableBlock } from "./blocks.js";
import { Drawing } from "./charts/drawing.js";
import { VERDICT_LOOK } from "./charts/look.js";

const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]+(?:[ -][\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]+)*/g;

/** Right-to-left names are isolated, or they would drag the numbers beside them out of order. */
export const shown = (text: string) => printable(text).replace(RIGHT_TO_LEFT, "\u2068$&\u2069");

function Cell({ entry, side }: { entry: Entry; side: string | undefined }) {
  if (typeof entry === "string")
    return <td class={side === "r" ? "r" : entry.length > 24 ? "long" : undefined}>{shown(entry)}</td>;
  return (
    <td class={`verdict ${entry.verdict}`}>
      <span aria-hidden="true">{VERDICT_LOOK[entry.verdict].sign} </span>
      {entry.text}
    </td>
  );
}

export function Table({ block: { header, rows, align } }: { block: TableBlock }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can scroll a wide table only if it can reach it
    <div class="scroll" tabIndex={0}>
      <table class={header ? (align === "lll" ? "prose" : undefined) : "facts"}>
        {header && (
          <thead>
            <tr>
              {header.map((name, column) => (
                <th key={name} scope="col" class={align[column] === "r" ? "r" : undefined}>
                  {shown(name)}
                </th>
              ))}
            </tr>
          </thead>
        )}
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {row.map((entry, column) => (
                <Cell key={column} entry={entry} side={align[column]} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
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
