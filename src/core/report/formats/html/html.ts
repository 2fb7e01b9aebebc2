import { joined } from '../../../../shared/format.ts';
import type { ReportBlock, ReportDocument } from '../../document/blocks.ts';
import { escapeMarkup as escaped } from '../../escape.ts';
import { blockHtml, each } from './blocks.ts';
import { STYLES } from './styles.ts';

/** A second defence: even if markup got in, it could neither run nor fetch. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

function section(id: string, title: string, blocks: ReportBlock[]): string {
  return `<section id="${id}"><h2>${escaped(title)}</h2>\n${blocks.map((block) => blockHtml(block, 'h3')).join('\n')}</section>\n`;
}

/** One file, with no script and nothing to fetch. */
export function htmlOf(document: ReportDocument): string {
  const { title, organisation, marking, byline, warnings, footer, summary, sections } = document;
  const banner =
    each(warnings, ({ word, text, tone }) => `<p class="${tone}"><b>${word}</b> ${escaped(text)}</p>`) +
    (marking && `<p class="marking">${escaped(marking)}</p>`);
  return `<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(joined(' - ', [...warnings.map(({ word }) => word), title, organisation]))}</title>
<style>${STYLES}</style>
</head>
<body>
${banner && `<aside class="marks" aria-label="Status and marking"><div>${banner}</div></aside>`}
<main>
<header>
<p class="eyebrow">EXPOSURE AUDIT</p>
<h1>${escaped(title)}</h1>
${organisation && `<p class="organisation">${escaped(organisation)}</p>`}
<dl class="byline">${each(byline, ([name, value]) => `<div><dt>${name}</dt><dd>${escaped(value)}</dd></div>`)}</dl>
</header>
<section id="summary" aria-label="Summary">${summary.map((block) => blockHtml(block, 'h2')).join('\n')}</section>
<nav aria-label="Contents"><h2>Contents</h2><ol>${each(sections, (part, index) => `<li><a href="#section-${index + 1}">${escaped(part.title)}</a></li>`)}</ol></nav>
${each(sections, (part, index) => section(`section-${index + 1}`, `${index + 1}. ${part.title}`, part.blocks))}
</main>
<footer>${escaped(footer)}</footer>
</body>
</html>
`;
}
