import { COLOURS, TONES } from '../../document/palette.ts';

const tones = Object.entries(TONES).map(
  ([name, { ink, wash, fill }]) => `.${name} { --ink: ${ink}; --wash: ${wash}; --fill: ${fill}; }`,
);

export const STYLES = `
${tones.join('\n')}
* { box-sizing: border-box; print-color-adjust: exact; }
html { color-scheme: light; background: ${COLOURS.sunken}; scroll-padding-top: 48px; }
body { max-width: 980px; margin: 0 auto; background: ${COLOURS.paper}; color: ${COLOURS.text};
  font: 14px/1.45 system-ui, 'Segoe UI', 'Noto Sans', sans-serif; overflow-wrap: break-word; }
main, footer { padding: 32px clamp(16px, 5vw, 48px); }
footer { border-top: 1px solid ${COLOURS.line}; padding-block: 16px; }
h1 { margin: 0; font-size: 32px; line-height: 1.25; }
h2 { margin: 40px 0 10px; font-size: 20px; }
h3 { margin: 22px 0 8px; font-size: 15px; }
h2, h3 { break-after: avoid; }
p, dl, dd { margin: 0; }
section > p { margin: 10px 0; }
li { margin: 4px 0; }
ul, ol { margin: 8px 0; padding-left: 20px; }
a { color: ${TONES.accent.ink}; }
.muted, footer, dt { color: ${COLOURS.muted}; font-size: 12.5px; }
.strong { font-weight: 600; }
.marks { position: sticky; top: 0; z-index: 1; }
.marks div { display: flex; flex-wrap: wrap; background: ${COLOURS.paper}; }
.marks p { flex: 1 1 auto; padding: 6px 12px; background: var(--ink); color: ${COLOURS.paper}; text-align: center; }
.marks .marking { flex-grow: 0; margin-left: auto; background: ${COLOURS.paper}; color: inherit; font-size: 12.5px; font-weight: 600; }
.eyebrow { color: ${TONES.accent.ink}; font-size: 12px; font-weight: 600; letter-spacing: 0.05em; }
.organisation { color: ${COLOURS.muted}; font-size: 17px; }
.byline { display: grid; grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)); gap: 8px 20px;
  margin-top: 14px; padding: 10px 0; border-block: 1px solid ${COLOURS.line}; }
#summary { margin-top: 18px; }
#summary h2 { margin-top: 24px; font-size: 17px; }
.charts h3 { margin-top: 10px; font-size: 13px; }
nav ol { columns: 2 220px; margin: 0; padding: 0; list-style-position: inside; }
nav li { margin: 0; padding: 2px 0; }
.callout { padding: 12px 16px; border-left: 4px solid var(--fill); background: var(--wash); }
.callout .strong { color: var(--ink); font-size: 18px; }
.figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(84px, 1fr)); gap: 8px; margin: 14px 0; }
.figures p { padding: 8px 10px; border-top: 3px solid var(--fill); background: ${COLOURS.sunken}; }
.figures b { display: block; color: var(--ink); font-size: clamp(15px, 2.4vw, 24px); }
.figures span { display: block; font-size: 12.5px; }
.figures .accent b, .figures .zero b { color: inherit; }
.charts { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(280px, 100%), 1fr)); gap: 0 36px; }
.bars { display: grid; grid-template-columns: fit-content(46%) 1fr auto; gap: 4px 12px; align-items: center; font-size: 13px; }
.bars > * { min-width: 0; }
.bars span:nth-child(3n + 1) { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.bars svg { width: 100%; height: 12px; }
.bars rect { fill: var(--fill); stroke: ${COLOURS.paper}; }
.legend { display: flex; flex-wrap: wrap; gap: 0 14px; margin-top: 6px; }
.legend span::before { content: ''; display: inline-block; width: 9px; height: 9px; margin-right: 5px; border-radius: 2px; background: var(--fill); }
table { width: 100%; margin: 10px 0; border-collapse: collapse; table-layout: fixed; font-size: 13px; }
th, td { padding: 5px 6px; border-bottom: 1px solid ${COLOURS.line}; text-align: left; vertical-align: top; }
th { font-weight: 600; }
thead th { border-color: ${COLOURS.strongLine}; background: ${COLOURS.sunken}; color: ${COLOURS.muted}; font-size: 12px; }
td p + p { margin-top: 2px; }
tr, .charts, .callout { break-inside: avoid; }
.facts { border-top: 1px solid ${COLOURS.line}; }
.facts th { width: 22%; }
.numeric { text-align: right; font-variant-numeric: tabular-nums; }
.badge { display: inline-block; padding: 1px 7px; border-radius: 5px; background: var(--wash); color: var(--ink); font-size: 12px; font-weight: 600; }
@media screen and (max-width: 640px) {
  table { font-size: 12px; }
  th, td { padding-inline: 3px; }
  .badge { max-width: 100%; padding-inline: 3px; font-size: 11px; }
}
@media print {
  @page { margin: 14mm; @bottom-right { content: 'Page ' counter(page) ' of ' counter(pages); font: 9px sans-serif; } }
  html { background: none; }
  body { display: table; width: 100%; max-width: none; table-layout: fixed; zoom: 0.78; }
  /* A table's header is the one thing that every browser repeats on each page. */
  .marks { display: table-header-group; position: static; break-inside: avoid; }
  .marks div { margin-bottom: 12px; }
  main, footer { padding: 0; }
  nav { break-before: page; }
}
`;
