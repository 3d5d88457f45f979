import { useState } from "preact/hooks";
import { type Supposition, type WhatIfCase, whatIf } from "../audit/what-if.js";
import { toleranceOf } from "../fairness/verdict.js";
import { gapChart, gapName, gapUnit } from "../report/audit/gap-words.js";
import { tableOf } from "../report/blocks.js";
import { Figures, TableElement } from "../report/render/elements.js";
import { fullText, plain, verdictEntry } from "../report/wording.js";

/** Where the audit states no single figure to start from. */
const USUAL_QUALITY = 0.9;

function startOf({ stated }: WhatIfCase): Supposition {
  const written = [stated.precision, stated.recall].map((figures) =>
    figures?.length === 1 ? String(figures[0]) : "",
  );
  const [precision = 0, recall = 0] = written.map((text) => Number(text.split("..")[0]) || USUAL_QUALITY);
  const { on, low, high } = toleranceOf(stated);
  return {
    precision,
    recall,
    exactly: written.every((text) => Number(text) > 0),
    diagonal: stated.diagonal,
    closeness: stated.closeness,
    independence: stated.independence,
    ...(on === "ratio" ? { minRatio: low } : { tolerance: high }),
  };
}

interface SliderProps {
  readonly name: string;
  readonly label: string;
  readonly range: readonly [min: number, max: number, step: number];
  readonly value: number | undefined;
  readonly text: string;
  readonly tipping?: number | null;
  readonly onMove: (value: number) => void;
}

function Slider({ name, label, range: [min, max, step], value, text, tipping, onMove }: SliderProps) {
  const place = tipping == null || tipping < min ? null : (100 * (tipping - min)) / (max - min);
  return (
    <div>
      <label for={name}>{label}</label>
      <output for={name}>{text}</output>
      <input
        id={name}
        type="range"
        min={min}
        max={max}
        step={step}
        value={value ?? max}
        aria-valuetext={text}
        onInput={({ currentTarget }) => onMove(currentTarget.valueAsNumber)}
      />
      {place !== null && (
        <div class="tipping">
          {place > 50 ? (
            <span style={{ right: `calc(${100 - place}% - .4em)` }}>tipping point {tipping} ▲</span>
          ) : (
            <span style={{ left: `calc(${place}% - .4em)` }}>▲ tipping point {tipping}</span>
          )}
        </div>
      )}
    </div>
  );
}

export function WhatIf({ cases }: { cases: readonly [WhatIfCase, ...WhatIfCase[]] }) {
  const start = startOf(cases[0]);
  const [supposed, suppose] = useState(start);
  const tolerance = toleranceOf(supposed);
  const rows = whatIf(cases, supposed);
  const tipping = rows[0]?.tippingPoint;
  const slider = (
    name: Exclude<keyof Supposition, "exactly" | "independence">,
    label: string,
    range: SliderProps["range"],
    mark?: number | null,
  ) => {
    const isAssumption = name === "diagonal" || name === "closeness";
    const onMove = (value: number) =>
      suppose({ ...supposed, [name]: isAssumption && value === 1 ? undefined : value });
    const value = supposed[name];
    const text =
      value === undefined
        ? "not assumed"
        : name === "tolerance"
          ? `${plain(100 * value)} points`
          : `${value}`;
    return <Slider {...{ name, label, range, onMove, value, text }} tipping={mark} />;
  };
  const quality = [Math.min(0.5, start.precision, start.recall), 1, 0.001] as const;
  const bound = supposed.exactly ? "exactly" : "at least";
  const chart = gapChart(
    rows.map(({ own }) => own),
    tolerance,
  );
  const drawn = chart.rows.map((row, index) => {
    const { gap, verdict } = rows[index] ?? {};
    return {
      ...row,
      verdict: verdict ? { verdict, text: `if so, ${verdict}` } : null,
      marks: [
        ...row.marks.filter(({ series }) => series === "true"),
        ...(gap ? [{ series: "what-if", estimate: gap } as const] : []),
      ],
    };
  });
  const unit = gapUnit(cases[0].comparison, tolerance);
  const [table] = tableOf(rows, [
    [
      "Gap",
      "l",
      ({ own }) =>
        gapName(
          own,
          cases.map(({ comparison }) => comparison),
        ),
    ],
    ["This audit", "r", ({ own }) => fullText(own[tolerance.on], unit)],
    ["What if", "r", ({ gap }) => (gap.kind === "undefined" ? "the data rule it out" : fullText(gap, unit))],
    ["If so", "l", ({ verdict }) => verdictEntry(verdict)],
    ["Tipping point", "r", ({ tippingPoint }) => `${tippingPoint ?? "none"}`],
  ]);
  return (
    <>
      <p class="note">
        <b>A supposition, not a finding of the audit.</b> It leaves any checked rows aside.
      </p>
      <div class="sliders">
        {slider("precision", `Precision, ${bound}`, quality, tipping)}
        {slider("recall", `Recall, ${bound}`, quality, tipping)}
        {tolerance.on === "ratio"
          ? slider("minRatio", "Least ratio", [0.05, 0.99, 0.01])
          : slider("tolerance", "Tolerance", [0, Math.max(0.3, start.tolerance ?? 0), 0.005])}
        {slider("diagonal", "Diagonal", [0, 1, 0.01])}
        {slider("closeness", "Closeness", [0, 1, 0.01])}
      </div>
      <p class="note">
        The diagonal says how alike the model treats the proxy's misses and its false alarms; closeness, how
        nearly the groups differ by one shift. Both narrow most when the quality is exact.
      </p>
      <p>
        <button type="button" onClick={() => suppose(start)}>
          Reset
        </button>
        <label>
          <input
            type="checkbox"
            checked={supposed.exactly}
            onChange={({ currentTarget }) => suppose({ ...supposed, exactly: currentTarget.checked })}
          />{" "}
          The quality is exactly this
        </label>
        {start.independence && (
          <label>
            {" "}
            <input
              type="checkbox"
              checked={supposed.independence !== undefined}
              onChange={({ currentTarget }) =>
                suppose({ ...supposed, independence: currentTarget.checked ? start.independence : undefined })
              }
            />{" "}
            Assume independence, as the audit does
          </label>
        )}
      </p>
      <Figures
        figures={[
          {
            name: "what-if",
            title: "The audit's interval, and the supposed one",
            chart: { ...chart, rows: drawn, legend: { true: "This audit", "what-if": "What if" } },
          },
        ]}
      />
      <div aria-live="polite">{table?.kind === "table" && <TableElement block={table} />}</div>
    </>
  );
}
