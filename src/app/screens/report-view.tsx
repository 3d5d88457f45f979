// Part of the very report that is downloaded, under its own styles.
import { render } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { WhatIf } from "../../page/what-if.js";

/** The page has its own main landmark and its own navigation. */
const LEFT_OUT = "nav, .signature";

export function ReportView({ html, part }: { html: string; part: "first page" | "rest" }) {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const root = host.current?.shadowRoot ?? host.current?.attachShadow({ mode: "open" });
    const report = new DOMParser().parseFromString(html, "text/html");
    const wanted = part === "first page" ? "main > .first-page" : `main > :not(.first-page, ${LEFT_OUT})`;
    root?.replaceChildren(...report.querySelectorAll(`head > style, ${wanted}`));
    // The first page has no sections, so its small headings stand directly under its title.
    for (const heading of root?.querySelectorAll(".first-page h3") ?? []) heading.ariaLevel = "2";
    const sliders = root?.getElementById("what-if");
    if (!sliders?.dataset.cases) return;
    sliders.replaceChildren();
    render(<WhatIf cases={JSON.parse(sliders.dataset.cases)} />, sliders);
  }, [html, part]);
  return <div class="paper" ref={host} />;
}
