import { joined } from '../../../../shared/format.ts';
import { sum } from '../../../../shared/totals.ts';
import { LIMITS, paragraphsOf, type ReportBlock, type Cell, type Section } from '../../document/blocks.ts';
import { documentOf } from '../../document/document.ts';
import type { Report } from '../../model/report.ts';
import type { Content } from '../../write-whole.ts';
import { itemSheets } from './items.ts';
import type { Sheet, SheetRow } from './sheet.ts';
import { workbook } from './workbook.ts';

/** A sheet's width in characters, which fits a laptop's screen. */
const SHEET_WIDTH = 150;
const SUMMARY_WIDTHS = [34, 16, 16, 16, 16, 16, 16];

const BLANK: SheetRow = { cells: [], look: 'plain' };
const row = (look: SheetRow['look'], ...cells: SheetRow['cells']): SheetRow => ({ look, cells });
const across = (look: SheetRow['look'], ...cells: SheetRow['cells']): SheetRow => ({
  look,
  cells,
  spans: true,
});

export function workbookOf(report: Report): Content {
  const { title, organisation, marking, byline, warnings, footer, summary, sections } = documentOf(
    report,
    LIMITS.workbook,
  );
  const opening = (heading: string): SheetRow[] => [
    ...warnings.map(({ word, text }) => across('warning', `${word}. ${text}`)),
    across('title', heading),
    ...(marking ? [across('strong', marking)] : []),
  ];
  const about: ReportBlock = {
    type: 'facts',
    facts: [['Organisation', organisation || 'Not stated'], ...byline, ['Report', footer]],
  };
  return workbook(
    [
      {
        name: 'Summary',
        widths: SUMMARY_WIDTHS,
        rows: [
          ...opening(title),
          ...[...summary, { type: 'heading', text: 'About this report' } as const, about].flatMap(blockRows),
        ],
      },
      ...itemSheets(report),
      ...sections
        .filter((section) => !section.listsItems)
        .map((section) => sectionSheet(section, opening(section.title))),
    ],
    joined(', ', [...warnings.map(({ word }) => word), marking]),
  );
}

/** A section's tables share the sheet's columns, and the longest of them has the filters. */
function sectionSheet({ title, blocks }: Section, opening: SheetRow[]): Sheet {
  const tables = blocks.filter((block) => block.type === 'table');
  const [longest] = tables.toSorted((first, second) => second.rows.length - first.rows.length);
  const shares: number[] = tables.length > 0 ? [] : [20, 80];
  for (const { columns } of tables)
    for (const [index, { width }] of columns.entries()) shares[index] = Math.max(shares[index] ?? 0, width);
  const parts = blocks.map(blockRows);
  const before = longest ? parts.slice(0, blocks.indexOf(longest)).flat().length : 0;
  return {
    name: title,
    widths: shares.map((share) => Math.max(14, Math.round((share * SHEET_WIDTH) / sum(shares)))),
    rows: [opening, ...parts].flat(),
    filter: longest && {
      row: opening.length + before + 1,
      records: longest.rows.length,
      columns: longest.columns.length,
    },
  };
}

function valueOf(cell: Cell): number | string[] {
  return typeof cell === 'number' ? cell : paragraphsOf(cell).map(({ text }) => text);
}

function blockRows(block: ReportBlock): SheetRow[] {
  switch (block.type) {
    case 'heading':
      return [BLANK, across('heading', block.text)];
    case 'paragraph':
      return [across('plain', block.text)];
    case 'callout':
      return [BLANK, across('heading', block.title), across('plain', block.text)];
    case 'list':
      return block.items.map((item, index) => {
        const [first = '', ...others] = paragraphsOf(item).map(({ text }) => text);
        return across('plain', [block.numbered ? `${index + 1}. ${first}` : first, ...others]);
      });
    case 'facts':
      return block.facts.map(([name, value]) => across('plain', name, valueOf(value)));
    case 'figures':
      return block.figures.map(({ label, value, note }) => row('ruled', label, value, note));
    case 'charts':
      return block.charts.flatMap(({ title, bars }) => {
        const names = [...new Set(bars.flatMap(({ parts }) => parts.map(({ name }) => name)))];
        return [
          BLANK,
          row('header', title, ...names),
          ...bars.map(({ label, parts }) =>
            row('ruled', label, ...names.map((wanted) => parts.find(({ name }) => name === wanted)?.value)),
          ),
        ];
      });
    case 'table':
      return [
        row('header', ...block.columns.map(({ name }) => name)),
        ...block.rows.map((cells) => row('ruled', ...cells.map(valueOf))),
        BLANK,
      ];
  }
}
