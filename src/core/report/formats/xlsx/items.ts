import { findingNames } from '../../../../shared/findings.ts';
import { wordsFor } from '../../../../shared/tasks.ts';
import { VERDICT_WORDS } from '../../../../shared/verdicts.ts';
import { LIMITS } from '../../document/blocks.ts';
import { REPORT_KINDS } from '../../kinds.ts';
import type { Report } from '../../model/report.ts';
import { listedRows, type Row } from '../../model/selection.ts';
import type { Column } from '../csv.ts';
import { itemColumns } from '../item-columns.ts';
import type { Sheet, SheetRow } from './sheet.ts';

const ROWS_PER_SHEET = LIMITS.workbook.tasks;

/** The columns that come first. Here and below, columns go by their names in the CSV. */
const FIRST = ['label', 'verdict', 'priority', 'action', 'owner', 'findings'];
const HEADINGS: Record<string, string> = {
  action: 'What to do',
  second_id: 'Second ID',
  exposure_ids: 'Exposure IDs',
  exposure_titles: 'Exposures',
  look_up_owed: 'Look-up pending',
  reason: 'Why not checked',
  filter: 'Covers',
  task: 'Task ID',
  found_at: 'Found exposed earlier',
};
const WIDTHS: [names: RegExp, width: number][] = [
  [/^(why|control_exceptions|related_exposures)$/, 110],
  [/^action$/, 70],
  [/^(reason|filter|extent|decision_reason|exposure_.*)$/, 50],
  [/^(label|file|username|site|folder|findings|decision|second_id)$/, 32],
  [/^(verdict|priority|owner|strength|status|due|task|found_at)$/, 22],
];
/** The columns that show words where the CSV has codes. */
const WORDS: Record<string, Column<Row>['value']> = {
  verdict: ({ item }) => VERDICT_WORDS[item.verdict].name,
  findings: ({ item }) => findingNames(item.findings),
  status: ({ tableRow }) => tableRow?.status && wordsFor(tableRow.subject).status[tableRow.status],
};

/** The CSV's columns, for a person to read. The sheets are written in turn, and share one pass over the items. */
export function itemSheets(report: Report): Sheet[] {
  const { kind, demo, status } = report.audit;
  // A warning must be seen without scrolling.
  const first = FIRST.toSpliced(1, 0, ...(demo || status !== 'complete' ? ['audit_status'] : []), 'extent');
  const place = ({ name }: Column<Row>): number =>
    first.includes(name) ? first.indexOf(name) : first.length;
  const columns = itemColumns(report)
    .sort((one, other) => place(one) - place(other))
    .map(({ name, value }) => ({
      heading:
        name === 'label'
          ? REPORT_KINDS[kind].label
          : (HEADINGS[name] ?? name.charAt(0).toUpperCase() + name.slice(1).replaceAll('_', ' ')),
      width: WIDTHS.find(([names]) => names.test(name))?.[1] ?? Math.max(10, name.length + 5),
      value: WORDS[name] ?? value,
    }));
  const total = report.listed;
  const items = listedRows(report, 'verdict');
  function* rows(records: number): Iterable<SheetRow> {
    yield { look: 'header', cells: columns.map(({ heading }) => heading) };
    for (let written = 0; written < records; written++) {
      const next = items.next();
      if (!next.done) yield { look: 'plain', cells: columns.map(({ value }) => value(next.value)) };
    }
  }
  return Array.from({ length: Math.max(1, Math.ceil(total / ROWS_PER_SHEET)) }, (_, index) => {
    const records = Math.min(ROWS_PER_SHEET, total - index * ROWS_PER_SHEET);
    return {
      name: index === 0 ? 'Items' : `Items ${index + 1}`,
      widths: columns.map(({ width }) => width),
      rows: rows(records),
      filter: { row: 1, records, columns: columns.length },
    };
  });
}
