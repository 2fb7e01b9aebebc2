import { kindTotal } from '../../../../shared/audits.ts';
import { ITEM_KINDS } from '../../../../shared/verdicts.ts';
import { describeBar, paragraphsOf, type Block, type Cell, type Section } from '../../document/blocks.ts';
import { documentOf } from '../../document/document.ts';
import { sum } from '../../model/counts.ts';
import type { Report } from '../../model/report.ts';
import type { Content } from '../../write-whole.ts';
import { itemColumns } from '../item-columns.ts';
import type { Sheet, SheetRow } from './sheet.ts';
import { workbook } from './workbook.ts';

/** A sheet holds 1,048,576 rows. */
const ITEMS_PER_SHEET = 1_000_000;
const SECTION_WIDTHS = [44, 44, 60, 44, 14, 14];
const WIDE_COLUMN = /^(label|file|username|site|folder|reason|why|action|control_exceptions)$|exposure|_id$/;
/** The Items sheet has all of what these list in part. */
const REPLACED = ['Findings', 'Items not checked'];

const BLANK: SheetRow = { cells: [], look: 'plain' };
const row = (look: SheetRow['look'], ...cells: SheetRow['cells']): SheetRow => ({ look, cells });

export function workbookOf(report: Report): Content {
  const { title, organisation, byline, marks, footer, summary, sections } = documentOf(report);
  const banner = marks.map(({ word, text }) => row('mark', word, text));
  const sheet = (section: Section, name = section.title): Sheet => ({
    name,
    widths: SECTION_WIDTHS,
    rows: [...banner, row('title', section.title), ...section.blocks.flatMap(blockRows)],
  });
  const facts: Block = {
    type: 'facts',
    facts: [['Organisation', organisation || 'Not stated'], ...byline, ['Report', footer]],
  };
  return workbook(
    [
      sheet({ title, blocks: [facts, ...summary] }, 'Summary'),
      ...itemSheets(report),
      ...sections.filter((section) => !REPLACED.includes(section.title)).map((section) => sheet(section)),
    ],
    marks.map(({ word }) => word).join(', '),
  );
}

/** The sheets are written in turn, and share one pass over the items. */
function itemSheets(report: Report): Sheet[] {
  const columns = itemColumns(report);
  const total = sum(ITEM_KINDS.map((kind) => kindTotal(report.counts, kind)));
  const items = Iterator.from(report.rows('verdict'));
  function* rows(records: number): Iterable<SheetRow> {
    yield row('header', ...columns.map(({ name }) => name));
    for (let written = 0; written < records; written++) {
      const next = items.next();
      if (!next.done) yield { look: 'plain', cells: columns.map(({ value }) => value(next.value)) };
    }
  }
  return Array.from({ length: Math.max(1, Math.ceil(total / ITEMS_PER_SHEET)) }, (_, index) => {
    const records = Math.min(ITEMS_PER_SHEET, total - index * ITEMS_PER_SHEET);
    return {
      name: index === 0 ? 'Items' : `Items ${index + 1}`,
      widths: columns.map(({ name }) => (WIDE_COLUMN.test(name) ? 34 : Math.max(12, name.length + 5))),
      rows: rows(records),
      records,
    };
  });
}

function valueOf(cell: Cell): number | string[] {
  return typeof cell === 'number' ? cell : paragraphsOf(cell).map(({ text }) => text);
}

function blockRows(block: Block): SheetRow[] {
  switch (block.type) {
    case 'heading':
      return [BLANK, row('strong', block.text)];
    case 'paragraph':
      return [row('plain', block.text)];
    case 'callout':
      return [BLANK, row('strong', block.title), row('plain', block.text)];
    case 'list':
      return block.items.map((item) => row('plain', item));
    case 'facts':
      return [BLANK, ...block.facts.map(([name, value]) => row('wrapped', name, valueOf(value)))];
    case 'figures':
      return [BLANK, ...block.figures.map(({ label, value }) => row('plain', label, value))];
    case 'charts':
      return block.charts.flatMap(({ title, bars }) => [
        BLANK,
        row('strong', title),
        ...bars.map((bar) => row('plain', describeBar(bar))),
      ]);
    case 'table':
      return [
        row('header', ...block.columns.map(({ name }) => name)),
        ...block.rows.map((cells) => row('wrapped', ...cells.map(valueOf))),
      ];
  }
}
