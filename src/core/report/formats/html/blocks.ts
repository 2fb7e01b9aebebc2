import { formatCount } from '../../../../shared/format.ts';
import {
  barShares,
  describeBar,
  legendOf,
  paragraphsOf,
  type ReportBlock,
  type Cell,
  type Chart,
  type ReportTable,
} from '../../document/blocks.ts';
import { escapeMarkup as escaped } from '../../escape.ts';

export function each<Value>(values: Value[], render: (value: Value, index: number) => string): string {
  return values.map(render).join('');
}

function cellHtml(cell: Cell): string {
  return each(paragraphsOf(cell), ({ text, look, tone }) => {
    if (tone) return `<p><span class="badge ${tone}">${escaped(text)}</span></p>`;
    return `<p${look ? ` class="${look}"` : ''}>${escaped(text)}</p>`;
  });
}

function tableHtml({ columns, rows }: ReportTable): string {
  const align = (index: number): string => (columns[index]?.numeric ? ' class="numeric"' : '');
  const head = each(
    columns,
    ({ name, width }, index) => `<th scope="col" width="${width}%"${align(index)}>${escaped(name)}</th>`,
  );
  const body = each(
    rows,
    (row) => `<tr>${each(row, (cell, index) => `<td${align(index)}>${cellHtml(cell)}</td>`)}</tr>\n`,
  );
  return `<table><thead><tr>${head}</tr></thead><tbody>\n${body}</tbody></table>`;
}

function chartHtml(chart: Chart): string {
  const shares = barShares(chart);
  const bars = each(chart.bars, (bar, index) => {
    let end = 0;
    const parts = each(bar.parts, ({ tone }, at) => {
      const width = (shares[index]?.[at] ?? 0) * 100;
      end += width;
      return width > 0
        ? `<rect class="${tone}" x="${(end - width).toFixed(2)}%" width="${width.toFixed(2)}%" height="12" rx="2"/>`
        : '';
    });
    return `<span>${escaped(bar.label)}</span><svg role="img" aria-label="${escaped(describeBar(bar))}">${parts}</svg><span class="numeric">${escaped(bar.note)}</span>`;
  });
  const legend = each(legendOf(chart), ({ name, tone }) => `<span class="${tone}">${escaped(name)}</span>`);
  return `<div><h3>${escaped(chart.title)}</h3><div class="bars">${bars}</div>${legend && `<p class="legend muted">${legend}</p>`}</div>`;
}

export function blockHtml(block: ReportBlock, headingTag: 'h2' | 'h3'): string {
  switch (block.type) {
    case 'heading':
      return `<${headingTag}>${escaped(block.text)}</${headingTag}>`;
    case 'paragraph':
      return cellHtml([{ text: block.text, look: block.muted ? 'muted' : undefined }]);
    case 'callout':
      return `<div class="callout ${block.tone}">${cellHtml([{ text: block.title, look: 'strong' }, { text: block.text }])}</div>`;
    case 'list': {
      const tag = block.numbered ? 'ol' : 'ul';
      return `<${tag}>${each(block.items, (item) => `<li>${cellHtml(item)}</li>`)}</${tag}>`;
    }
    case 'facts':
      return `<table class="facts"><tbody>${each(block.facts, ([name, value]) => `<tr><th scope="row">${escaped(name)}</th><td>${cellHtml(value)}</td></tr>`)}</tbody></table>`;
    case 'figures':
      return `<div class="figures">${each(block.figures, ({ value, label, note = '', tone }) => `<p class="${tone}${value === 0 ? ' zero' : ''}"><b>${formatCount(value)}</b> <span>${escaped(label)}</span> <span class="muted">${escaped(note)}</span></p>`)}</div>`;
    case 'charts':
      return `<div class="charts">${each(block.charts, chartHtml)}</div>`;
    case 'table':
      return tableHtml(block);
  }
}
