// An interval chart inside a page. Its names are HTML, so that they wrap.
import type { Verdict } from "../../fairness/verdict.js";
import { fullText } from "../wording.js";
import { frameOf, type IntervalChart, legendOf } from "./chart.js";
import { shown, VERDICT_LOOK } from "./look.js";
import { AXIS_HEIGHT, AxisLine, Strip, Swatch, stripHeight } from "./strip.js";

export function VerdictTag({ text, verdict }: { text: string; verdict: Verdict }) {
  return (
    <span class={`verdict ${verdict}`}>
      <span aria-hidden="true">{VERDICT_LOOK[verdict].sign} </span>
      <span class="word">{text}</span>
    </span>
  );
}

export function IntervalRows({ chart }: { chart: IntervalChart }) {
  const { rows, legend, unit } = chart;
  const frame = frameOf(
    chart,
    rows.flatMap(({ marks }) => marks),
  );
  return (
    <div class={rows.length > 1 ? "intervals several" : "intervals"}>
      <div class="legend">
        {legendOf(chart).map(([of, name]) => (
          <span key={of}>
            <svg aria-hidden="true" width="30" height="14">
              <Swatch of={of} />
            </svg>
            {name}
          </span>
        ))}
      </div>
      {rows.map(({ label, detail, verdict, marks }, index) => {
        const spoken = marks.map(
          ({ series, estimate }) => `${legend[series]}: ${fullText(estimate, unit, chart.band)}`,
        );
        return (
          <div key={index} class="row">
            <div class="name">
              <b>{shown(label)}</b>
              {shown(detail)}
            </div>
            <div class="strip" style={{ minHeight: `${stripHeight(marks)}px` }}>
              <svg role="img">
                <title>{spoken.join(". ")}</title>
                <Strip frame={frame} marks={marks} />
              </svg>
            </div>
            {verdict && <VerdictTag {...verdict} />}
          </div>
        );
      })}
      <div class="row">
        <div class="strip" style={{ height: `${AXIS_HEIGHT}px` }}>
          <svg aria-hidden="true">
            <AxisLine frame={frame} title={chart.axis} />
          </svg>
        </div>
      </div>
    </div>
  );
}
