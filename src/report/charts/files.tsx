import { render } from "preact-render-to-string";
import type { Block, Figure } from "../blocks.js";
import { Sheet } from "./drawing.js";

export interface ChartFile {
  readonly name: string;
  readonly svg: string;
}

export function svgOf(figures: readonly Figure[]): string {
  return `${render(<Sheet figures={figures} />)}\n`;
}

/** File names come from the kind of chart and a number, never from the data. */
export function chartFiles(blocks: readonly Block[]): ChartFile[] {
  const all = blocks.flatMap((block) => (block.kind === "figures" ? block.figures : []));
  return all.map((figure) => {
    const place = all.filter(({ name }) => name === figure.name).indexOf(figure);
    return { name: `${figure.name}${place > 0 ? `-${place + 1}` : ""}.svg`, svg: svgOf([figure]) };
  });
}
