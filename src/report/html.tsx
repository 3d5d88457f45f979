// One self-contained page. Its policy forbids every request, whatever the data hold.
import script from "generated:page-script";
import { render } from "preact-render-to-string";
import { printable } from "../spec/printable.js";
import type { Block, Page } from "./blocks.js";
import { Figures, shown, Table } from "./elements.js";
import { STYLE } from "./style.js";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

function Element({ block }: { block: Block }) {
  switch (block.kind) {
    case "heading": {
      const Heading = `h${block.level}` as const;
      return <Heading>{shown(block.text)}</Heading>;
    }
    case "text":
      return <p class={block.tone}>{shown(block.text)}</p>;
    case "list":
      return (
        <ul>
          {block.items.map((item) => (
            <li key={item}>{shown(item)}</li>
          ))}
        </ul>
      );
    case "table":
      return <Table block={block} />;
    case "command":
    case "listing":
      return <pre>{block.text.split("\n").map(printable).join("\n")}</pre>;
    case "figures":
      return <Figures figures={block.figures} />;
    case "what-if":
      return (
        <div id="what-if" class="what-if" data-cases={JSON.stringify(block.cases)}>
          <p class="note">With JavaScript on, sliders here show what other assumptions would give.</p>
        </div>
      );
  }
}

export function htmlOf({ title, blocks }: Page, date: Date): string {
  const content = render(
    <main>
      <p class="kicker">{shown(`${title} · ${date.toISOString().slice(0, 10)}`)}</p>
      {blocks.map((block, index) => (
        <Element key={index} block={block} />
      ))}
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
