import { printable } from "../../spec/printable.js";
import type { Figure } from "../blocks.js";
import { IntervalRows } from "./interval-rows.js";
import { Intervals, intervalsHeight } from "./intervals.js";
import { FONT, fitted, INK } from "./look.js";
import { PLOT_WIDTH, Plotted, plotHeight } from "./plot.js";

/** A chart inside a page, as wide as its place. */
export function Drawing({ figure: { chart, title } }: { figure: Figure }) {
  return chart.kind === "intervals" ? (
    <IntervalRows chart={chart} />
  ) : (
    <svg role="img" aria-label={printable(title)} viewBox={`0 0 ${PLOT_WIDTH} ${plotHeight(chart)}`}>
      <Plotted chart={chart} />
    </svg>
  );
}

const [MARGIN, TITLE, INTERVALS_WIDTH] = [16, 28, 680];

/** Charts as a file of their own, two abreast, each under its title. */
export function Sheet({ figures }: { figures: readonly Figure[] }) {
  const width = figures.some(({ chart }) => chart.kind === "intervals") ? INTERVALS_WIDTH : PLOT_WIDTH;
  const height = Math.max(
    ...figures.map(({ chart }) => (chart.kind === "intervals" ? intervalsHeight(chart) : plotHeight(chart))),
  );
  const [across, down] = [width + MARGIN, height + TITLE + MARGIN];
  const size = {
    width: MARGIN + across * Math.min(2, figures.length),
    height: MARGIN + down * Math.ceil(figures.length / 2),
  };
  return (
    <svg
      xmlns="http://www.w3.org/2000/svg"
      {...size}
      viewBox={`0 0 ${size.width} ${size.height}`}
      font-family={FONT}
    >
      <title>{figures.map(({ title }) => fitted(title, 200)).join("; ")}</title>
      <rect width="100%" height="100%" fill="#fff" />
      {figures.map(({ title, chart }, index) => (
        <g
          key={title}
          transform={`translate(${MARGIN + across * (index % 2)} ${MARGIN + down * (index >> 1)})`}
        >
          <text y="14" font-size="13" font-weight="600" fill={INK.text}>
            {fitted(title, width / 6.8)}
          </text>
          <svg role="presentation" y={TITLE} width={width} height={height}>
            {chart.kind === "intervals" ? <Intervals chart={chart} /> : <Plotted chart={chart} />}
          </svg>
        </g>
      ))}
    </svg>
  );
}
