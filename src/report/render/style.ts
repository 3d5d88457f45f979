import { FONT, INK, VERDICT_LOOK } from "../charts/look.js";
import { FOLDED_ROWS } from "./elements.js";

const verdicts = Object.entries(VERDICT_LOOK).map(
  ([verdict, { colour }]) => `.verdict.${verdict} { color: ${colour}; }`,
);

const TEXT = `
:root { color: ${INK.text}; background: #fff; font: 16px/1.5 ${FONT}; color-scheme: light; }
body { margin: 0; }
main { max-width: 50rem; margin: 0 auto; padding: 2rem 1rem 4rem; overflow-wrap: anywhere; }
.kicker { margin: 0; color: ${INK.faint}; font-size: .85rem; }
.kicker { display: flex; flex-wrap: wrap; column-gap: 1.2rem; }
.kicker b { flex-basis: 100%; color: ${INK.text}; }
.appendix { clear: both; margin-top: 2.6rem; }
.appendix > summary { font-size: 1.05rem; }
h1, h2, .lead { font-family: Charter, Georgia, "Noto Serif", serif; }
h1 { font-size: clamp(1.6rem, 5vw, 2.3rem); line-height: 1.15; margin: .4rem 0 .8rem; text-wrap: balance; }
h2, h3 { clear: both; }
h2 { font-size: 1.4rem; line-height: 1.25; margin: 2.6rem 0 .6rem; padding-top: .7rem; border-top: 1px solid ${INK.text}; }
h3 { font-size: 1rem; margin: 1.6rem 0 .2rem; }
h2 + h3 { margin-top: .8rem; }
p, ul { margin: .6rem 0; }
h3 + p { margin-top: 0; }
ul { padding-left: 1.2rem; }
li { margin: .35rem 0; }
.lead { font-size: 1.12rem; }
.note { color: ${INK.faint}; font-size: .88rem; }
.caution { border-left: 4px solid ${VERDICT_LOOK.inconclusive.colour}; background: #fdf6e7; padding: .5rem .8rem; }
.verdict { font-weight: 600; white-space: nowrap; }
${verdicts.join("\n")}
pre { background: #f4f5f7; padding: .7rem .8rem; font-size: .8rem; white-space: pre-wrap; }
pre span { display: inline-block; }
nav { display: flex; flex-wrap: wrap; gap: .3rem 1.1rem; margin-top: 1.6rem; font-size: .85rem; }
nav a, summary, .folded label { color: ${INK.main}; cursor: pointer; }
nav a { text-decoration-color: ${INK.grid}; text-underline-offset: .25em; }
summary, .folded label { font-size: .88rem; }
details { margin: .5rem 0; }
.signature { display: none; }
:focus-visible { outline: 3px solid ${INK.main}; outline-offset: 2px; }`;

const TABLES = `
.table { margin: .6rem 0 1rem; }
.scroll { overflow-x: auto; position: relative; }
table { border-collapse: collapse; width: 100%; font-size: .88rem; line-height: 1.35; font-variant-numeric: tabular-nums; overflow-wrap: normal; }
table.facts { width: auto; }
th, td { padding: .35rem .7rem .35rem 0; text-align: left; vertical-align: baseline; border-bottom: 1px solid ${INK.grid}; }
th { color: ${INK.faint}; font-weight: 600; font-size: .92em; vertical-align: bottom; border-color: ${INK.faint}; }
th:last-child, td:last-child { padding-right: 0; }
.long { overflow-wrap: anywhere; }
td.long { min-width: 9rem; }
.r { text-align: right; }
.r + :not(.r) { padding-left: .8rem; }
td.r { white-space: nowrap; }
.prose th:first-child { width: 32%; }
.prose th:last-child { width: 7.5rem; }
.grid { table-layout: fixed; overflow-wrap: anywhere; }
.grid th:first-child { width: 22%; }
.grid :is(th, td) + * { padding-inline: .5rem; }
.gap div { display: flex; flex-wrap: wrap; justify-content: space-between; align-items: baseline; }
.gap .verdict { font-size: .8em; font-weight: 400; }

.gap.exceeds .verdict { font-weight: 600; }
.gap svg { width: 100%; margin: .15rem 0; }
.grid small { display: block; color: ${INK.faint}; font-size: .82em; font-weight: 400; }
.folded label { display: inline-block; padding: .4rem 0; }`;

const CHARTS = `
figure { margin: 1.4rem 0; break-inside: avoid; }
figcaption { font-weight: 600; font-size: .95rem; margin-bottom: .4rem; }
svg { display: block; }
.plots { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(18rem, 100%), 1fr)); column-gap: 2rem; }
.plots figure { margin: .6rem 0; }
.legend { display: flex; flex-wrap: wrap; gap: .1rem 1.3rem; margin-bottom: .6rem; font-size: .82rem; }
.legend span { display: flex; align-items: center; gap: .45rem; }
.row { display: grid; grid-template: "name verdict" "strip strip" / 1fr auto; column-gap: 1rem; border-top: 1px solid ${INK.grid}; font-size: .82rem; line-height: 1.3; }
.row:last-child { border: 0; }
.name { grid-area: name; padding: .4rem 0; color: ${INK.faint}; }
.name b { display: block; color: ${INK.text}; font-size: .88rem; font-weight: 600; }
.row .verdict { grid-area: verdict; align-self: center; }
.strip { grid-area: strip; position: relative; }
.strip svg { position: absolute; width: 100%; height: 100%; overflow: visible; }
@media (min-width: 40rem) {
  .several .row { grid-template: "name strip verdict" / 33% 1fr 6.6rem; }
  .plots:has(figure:only-child):has(+ .table) { float: left; width: 48%; margin-right: 4%; }
  #what-if .several .row { grid-template-columns: 28% 1fr 8.6rem; }
}`;

const WHAT_IF = `
#what-if { margin-top: 1rem; border: 2px dashed ${INK.whatIf}; border-radius: .4rem; padding: .3rem 1rem; }
#what-if .note b { color: ${INK.whatIf}; }
.sliders { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(13rem, 100%), 1fr)); gap: .6rem 1.4rem; margin: .8rem 0; font-size: .9rem; }
.sliders output { float: right; font-weight: 600; color: ${INK.whatIf}; }
.sliders input { display: block; width: 100%; margin: .2rem 0 0; accent-color: ${INK.whatIf}; }
.tipping { position: relative; height: 1.2rem; margin: 0 .5rem; font-size: .75rem; }
.tipping span { position: absolute; white-space: nowrap; }
button { font: inherit; padding: .2rem .9rem; margin-right: 1rem; color: ${INK.whatIf}; background: none; border: 1px solid; border-radius: .3rem; cursor: pointer; }`;

const cards = (table: string) => `
  ${table} thead { position: absolute; clip-path: inset(50%); width: 1px; overflow: hidden; }
  ${table} tbody tr { display: grid; grid-template-columns: repeat(auto-fill, minmax(6.4rem, 1fr)); column-gap: .3rem; border-bottom: 1px solid ${INK.grid}; }
  ${table} tbody td { border: 0; padding: 0 0 .35rem; min-width: 0; text-align: left; overflow-wrap: anywhere; }
  ${table} tbody td.long, ${table} tbody td:first-child { grid-column: 1 / -1; min-width: 0; }
  ${table} tbody td:first-child { padding-top: .35rem; font-weight: 600; }
  ${table} tbody td:empty { display: none; }
  ${table} tbody td + td::before { content: attr(data-label); display: block; color: ${INK.faint}; font-size: .88em; }
  ${table} .verdict { white-space: normal; }`;

const SCREENS = `
@media screen {
  .folded:not(:has(:checked)) tbody tr:nth-child(n + ${FOLDED_ROWS + 1}) { display: none; }
}
@media screen and (min-width: 78rem) {
  nav { position: fixed; top: 2.2rem; left: calc(50% - 38rem); width: 11rem; max-height: 90vh; overflow-y: auto; flex-flow: column; gap: .5rem; margin: 0; line-height: 1.3; }
  nav a { text-decoration: none; }
}
@media screen and (max-width: 50rem) {${cards(".wide")}
}
@media screen and (max-width: 44rem) {
  td.r { white-space: normal; }
}
@media screen and (max-width: 40rem) {
  main { padding-top: 1.2rem; }
  .lead { font-size: 1.03rem; }
  table { font-size: .78rem; }
  th, td { padding-right: .45rem; }
  .r + :not(.r) { padding-left: .2rem; }
  td.r { white-space: normal; }
  td.long { min-width: 5.5rem; }
  .prose th:last-child { width: 5.5rem; }
  ${cards(".cards")}
  .grid tr { display: flex; flex-wrap: wrap; border-bottom: 1px solid ${INK.grid}; }
  .grid tr > * { flex: 1 1 1px; min-width: 0; border: 0; padding: .1rem .15rem .35rem 0; }
  .grid tr > :first-child { flex-basis: 100%; padding: .35rem 0 0; font-weight: 600; }
  .grid th { align-self: end; font-size: .82em; }
  .grid .verdict, .facts .verdict { white-space: normal; }
  .grid :is(th, td) + * { padding-inline: .2rem; }
  .grid th:first-child, .grid:has(th:nth-child(4)) b + .verdict .word { position: absolute; clip-path: inset(50%); width: 1px; overflow: hidden; }
  .gap div { justify-content: start; column-gap: .3rem; }
  .gap .verdict { font-size: .88em; }
  .grid td:first-child small { display: inline; margin-left: .5em; }
  .grid td.long, .grid th.long { min-width: 0; }
  #what-if { padding-inline: .6rem; }
}`;

const PRINT = `
@page { margin: 16mm; @bottom-right { content: counter(page) " of " counter(pages); font: 8pt ${FONT}; color: ${INK.faint}; } }
@media print {
  :root { font-size: 10pt; print-color-adjust: exact; }
  main { max-width: none; padding: 0; }
  h2 { margin-top: 1.8rem; }
  h2, h3, h3 + p, h2 + .note, figcaption { break-after: avoid; }
  .first-page { break-after: page; }
  .appendix { break-before: page; }
  tr, li, pre { break-inside: avoid; }
  .table + .note, .table:has(+ .note) tr:last-child, tbody tr:nth-child(2) { break-before: avoid; }
  thead, .note:has(+ .table) { break-after: avoid; }
  .table:not(:has(tr:nth-child(12))) { break-inside: avoid; }
  .scroll { overflow: visible; }${cards(".wide")}
  td.r { white-space: normal; }
  nav, .what-if, .folded label, details:not([open]) { display: none; }
  .signature { display: flex; gap: 2rem; margin-top: 4rem; break-inside: avoid; break-before: avoid; color: ${INK.faint}; }
  .signature span { flex: 1; border-top: 1px solid ${INK.text}; }
}`;

export const STYLE = [TEXT, TABLES, CHARTS, WHAT_IF, SCREENS, PRINT].join("");
