import { FONT, INK, VERDICT_LOOK } from "./charts/look.js";

const verdicts = Object.entries(VERDICT_LOOK).map(
  ([verdict, { colour }]) => `.${verdict} { color: ${colour}; }`,
);

export const STYLE = `
:root { color: ${INK.text}; background: #fff; font: 16px/1.5 ${FONT}; color-scheme: light; }
body { margin: 0; }
main { max-width: 50rem; margin: 0 auto; padding: 1.75rem 1rem 4rem; overflow-wrap: anywhere; }
.kicker { margin: 0; color: ${INK.faint}; font-size: .85rem; }
h1, h2, .lead { font-family: Charter, Georgia, "Noto Serif", serif; }
h1 { font-size: clamp(1.5rem, 5vw, 2.1rem); line-height: 1.2; margin: .4rem 0 .8rem; }
h2 { font-size: 1.45rem; line-height: 1.25; margin: 2.8rem 0 .6rem; padding-top: .8rem; border-top: 2px solid ${INK.text}; }
h3 { font-size: 1rem; margin: 1.6rem 0 .3rem; }
p, ul { margin: .6rem 0; }
ul { padding-left: 1.2rem; }
li { margin: .35rem 0; }
.lead { font-size: 1.12rem; }
.note { color: ${INK.faint}; font-size: .88rem; }
.caution { border-left: 4px solid ${VERDICT_LOOK.inconclusive.colour}; background: #fdf6e7; padding: .5rem .8rem; }
.scroll { overflow-x: auto; margin: .6rem 0; }
table { border-collapse: collapse; width: 100%; font-size: .88rem; font-variant-numeric: tabular-nums; overflow-wrap: normal; }
table.facts { width: auto; }
th, td { padding: .3rem .7rem .3rem 0; text-align: left; vertical-align: baseline; border-bottom: 1px solid ${INK.grid}; }
th { color: ${INK.faint}; font-weight: 600; vertical-align: bottom; border-color: ${INK.faint}; }
td.long { overflow-wrap: anywhere; min-width: 9rem; }
.r { text-align: right; }
.r + :not(.r) { padding-left: .8rem; }
.prose th:first-child { width: 32%; }
.prose th:last-child { width: 7.5rem; }
td.r, .verdict { white-space: nowrap; }
.verdict { font-weight: 600; }
${verdicts.join("\n")}
pre { background: #f4f5f7; padding: .7rem .8rem; font-size: .8rem; white-space: pre-wrap; }
figure { margin: 1.2rem 0; break-inside: avoid; }
figcaption { font-weight: 600; font-size: .95rem; margin-bottom: .4rem; }
svg { display: block; }
.plots { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(18rem, 100%), 1fr)); column-gap: 1.5rem; }
#what-if { margin-top: 1rem; border: 2px dashed ${INK.whatIf}; border-radius: .4rem; padding: .3rem .8rem; }
.sliders { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(13rem, 100%), 1fr)); gap: .6rem 1.4rem; margin: .8rem 0; font-size: .9rem; }
.sliders output { float: right; font-weight: 600; color: ${INK.whatIf}; }
.sliders input { display: block; width: 100%; margin: .2rem 0 0; accent-color: ${INK.whatIf}; }
.tipping { position: relative; height: 1.2rem; margin: 0 .5rem; font-size: .75rem; }
.tipping span { position: absolute; white-space: nowrap; }
button { font: inherit; padding: .3rem .9rem; margin-right: 1rem; cursor: pointer; }
:focus-visible { outline: 3px solid ${INK.main}; outline-offset: 2px; }
@media screen and (max-width: 32rem) {
  table { font-size: .78rem; }
  th, td { padding-right: .35rem; }
  .r + :not(.r) { padding-left: .2rem; }
  td.r { white-space: normal; }
  td.long { min-width: 5.5rem; }
  .prose th:last-child { width: 5.5rem; }
}
@page { margin: 16mm; }
@media print {
  :root { font-size: 10pt; print-color-adjust: exact; }
  main { max-width: none; padding: 0; }
  h2, h3, figcaption { break-after: avoid; }
  tr, li, pre { break-inside: avoid; }
  .scroll { overflow: visible; }
  td.r { white-space: normal; }
  .what-if { display: none; }
}
`;
