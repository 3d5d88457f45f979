import type { Panel, PaperFigures } from "../../proxy/paper/paper-figures.js";
import type { SimulationResult } from "../../proxy/paper/simulation.js";
import type { Figure } from "../blocks.js";
import { type ChartFile, svgOf } from "../charts/files.js";
import { plain } from "../wording.js";

const ERROR = "|true gap − naive gap|";
type Line<Result> = readonly [name: string, value: (result: Result) => number];
const theorem = (name: "5.1" | "6.2" | "6.4"): Line<SimulationResult> => [
  `Theorem ${name}`,
  ({ theorems }) => theorems[name] ?? 0,
];
const OURS: Line<SimulationResult>[] = [
  ["95th percentile", ({ percentile95 }) => percentile95],
  ["Sharp bound", ({ sharp }) => sharp],
];
const WITH_BOTH: Line<Panel>[] = [
  ...OURS,
  ["Theorem 7.1, corrected", ({ theorems }) => theorems["7.1"] ?? 0],
  ["Theorem 7.1 as printed (false)", ({ printed }) => printed],
  theorem("5.1"),
];

function histogram<Result extends SimulationResult>(
  title: string,
  result: Result,
  marked: readonly Line<Result>[],
): Figure {
  return {
    name: "histogram",
    title,
    chart: {
      kind: "plot",
      x: { title: ERROR },
      y: { title: "Share of draws", percent: true },
      lines: [],
      bars: result.histogram.map(({ from, to, count }) => ({ from, to, height: count / result.runs })),
      rules: marked.map(([name, value]) => ({ name: `${name}: ${plain(value(result))}`, at: value(result) })),
    },
  };
}

export function figureFiles({ free, assumed, sweeps }: PaperFigures): ChartFile[] {
  const both = (pair: readonly number[]) => [...new Set(pair)].join("/");
  const sweep = (key: "diagonal" | "closeness", title: string, axis: string): Figure => ({
    name: key,
    title,
    chart: {
      kind: "plot",
      x: { title: axis },
      y: { title: ERROR },
      lines: WITH_BOTH.map(([name, value]) => ({
        name,
        points: sweeps[key].map((panel) => [panel[key] ?? 0, value(panel)] as const),
      })),
    },
  });
  const figures = [
    free.map((result, index) =>
      histogram(
        `Precision ${both(result.precision)}, recall ${both(result.recall)}${index > 0 ? " (our choice)" : ""}`,
        result,
        [...OURS, theorem("5.1")],
      ),
    ),
    [
      histogram(
        `εB1 = ${assumed.diagonal}, εB2 = ${assumed.closeness}: the tighter bounds`,
        assumed,
        WITH_BOTH,
      ),
      histogram("The same draws: the looser bounds", assumed, [
        ...OURS,
        theorem("5.1"),
        theorem("6.2"),
        theorem("6.4"),
      ]),
    ],
    [
      sweep("diagonal", `Closeness held at εB2 = ${assumed.closeness}`, "Diagonal, εB1"),
      sweep("closeness", `Diagonal held at εB1 = ${assumed.diagonal}`, "Closeness, εB2"),
    ],
  ];
  return figures.map((panels, index) => ({ name: `figure-${index + 4}.svg`, svg: svgOf(panels) }));
}
