// One self-contained page. Its policy forbids every request, whatever the data hold.

import script from "generated:page-script";
import { render } from "preact-render-to-string";
import { plainText } from "../../spec/message.js";
import { printable } from "../../spec/printable.js";
import type { Block, Page } from "../blocks.js";
import { APPENDIX, FOLD } from "../blocks.js";
import { shown } from "../charts/look.js";
import type { Speller } from "../for-readers.js";
import { withAdviceMoved } from "../for-readers.js";
import { Figures, TableElement } from "./elements.js";
import { STYLE } from "./style.js";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

const isSection = (block: Block) => block.kind === "heading" && block.level === 2;
const idOf = (index: number) => `part-${index}`;

function Contents({ blocks }: Pick<Page, "blocks">) {
  return (
    <nav aria-label="Contents">
      {blocks.map(
        (block, index) =>
          block.kind === "heading" &&
          isSection(block) && (
            <a key={index} href={`#${idOf(index)}`}>
              {shown(block.text)}
            </a>
          ),
      )}
    </nav>
  );
}

function Element({ block, id }: { block: Block; id: string }) {
  switch (block.kind) {
    case "heading": {
      const Heading = `h${block.level}` as const;
      return <Heading id={block.level === 2 ? id : undefined}>{shown(block.text)}</Heading>;
    }
    case "text":
      return <p class={block.tone}>{shown(block.text)}</p>;
    case "list":
      return (
        <ul>
          {block.items.map(plainText).map((item) => (
            <li key={item}>{shown(item)}</li>
          ))}
        </ul>
      );
    case "table":
      return block.summary ? (
        <details>
          <summary>{shown(block.summary)}</summary>
          <TableElement block={block} />
        </details>
      ) : (
        <TableElement block={block} />
      );
    case "command":
      // Left alone, a line could break between the hyphens of a flag.
      return (
        <pre>
          {block.text
            .split(/([ \n])/)
            .map((part, index) => (index % 2 ? part : <span key={index}>{printable(part)}</span>))}
        </pre>
      );
    case "listing":
      return (
        <details>
          <summary>Every option, as JSON</summary>
          <pre>{block.text.split("\n").map(printable).join("\n")}</pre>
        </details>
      );
    case "figures":
      return <Figures figures={block.figures} />;
    case "fold":
    case "appendix":
      return null;
    case "what-if":
      return (
        <div id="what-if" class="what-if" data-cases={JSON.stringify(block.cases)}>
          <p class="note">With JavaScript on, sliders here show what other assumptions would give.</p>
        </div>
      );
  }
}

/** The report's title, and whatever the user said of its subject. */
function Masthead({ page: { title, cover = {} }, date }: { page: Page; date: Date }) {
  const facts = Object.entries({
    System: cover.system,
    Author: cover.author,
    Period: cover.period,
    Date: date.toISOString().slice(0, 10),
  });
  return (
    <header class="kicker">
      <b>{shown(cover.title ?? title)}</b>
      {facts.map(
        ([name, value]) =>
          value !== undefined && (
            <span key={name}>
              {" "}
              {name}: {shown(value)}
            </span>
          ),
      )}
    </header>
  );
}

/** `spell` names options and commands as the app's controls. */
export function htmlOf(page: Page, date: Date, spell?: Speller): string {
  const [title, blocks] = [page.cover?.title ?? page.title, withAdviceMoved(page.blocks, spell)];
  const elements = blocks.map((block, index) => <Element key={index} block={block} id={idOf(index)} />);
  const firstPage = blocks.includes(FOLD) ? blocks.indexOf(FOLD) : blocks.findIndex(isSection);
  const appendix = blocks.slice(0, -1).includes(APPENDIX) ? blocks.indexOf(APPENDIX) : blocks.length;
  const content = render(
    <main>
      <div class="first-page">
        <Masthead page={page} date={date} />
        {elements.slice(0, firstPage)}
      </div>
      <Contents blocks={blocks} />
      {elements.slice(firstPage, appendix)}
      <div class="signature">
        <span>Reviewed by</span>
        <span>Date</span>
        <span>Signature</span>
      </div>
      {appendix < blocks.length && (
        <details class="appendix">
          <summary>Appendix (it prints only when it is open)</summary>
          {elements.slice(appendix)}
        </details>
      )}
    </main>,
  );
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
${render(<title>{printable(title)}</title>)}
<style>${STYLE}</style>
</head>
<body>
${content}
${blocks.some(({ kind }) => kind === "what-if") ? `<script>${script}</script>` : ""}
</body>
</html>
`;
}
