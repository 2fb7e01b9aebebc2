// The tasks that other audits of the series opened, and that this audit's own matches do not show.
import { isOwnRow, type RankedRow } from '../../../shared/table.ts';
import { isOpenStatus, isOutstanding } from '../../../shared/tasks.ts';
import { isMatch } from '../../../shared/verdicts.ts';
import type { Report } from '../model/report.ts';
import { listedTableRows } from '../model/selection.ts';
import { MATCHES_LISTED } from '../model/summarise.ts';
import { describeDecision } from '../model/words.ts';
import type { Cell, Section } from './blocks.ts';
import { muted, paragraph, remainder, rowCell, strong, table, when } from './cells.ts';
import { foundCell, urgencyCell } from './findings.ts';
import { remedyLetters } from './remedies.ts';

/** The tasks that the audit's file does not hold, and the cards and addresses that it holds but did not match. */
export function earlierTasks(rows: RankedRow[]): RankedRow[] {
  return rows.filter((row) => {
    // A decision alone makes a task of an expired card, which was never opened.
    if (row.subject === 'file' || !isOutstanding(row.status) || row.firstSeen === null) return false;
    return !isOwnRow(row) || (!row.entry && !isMatch(row.verdict));
  });
}

export function earlierSection(report: Report, listed: number): Section {
  const tasks = listedTableRows(report, earlierTasks([...report.tableRows, ...report.addressRows]));
  const letters = remedyLetters(report.remedies);
  const rows = tasks
    .slice(0, Math.max(listed, MATCHES_LISTED))
    .map((row): Cell[] => [
      rowCell(report.audit, row),
      [...foundCell(row), muted(describeDecision(row.decision, row.subject))],
      urgencyCell(row),
      [strong(isOpenStatus(row.status) ? letters(row.actions) : '')],
    ]);
  return {
    title: 'Tasks from other audits',
    blocks: when(
      rows.length > 0,
      paragraph(
        'Other audits of this series found these, and this one shows nothing that ends them. Its counts and controls leave out what they found.',
      ),
      table({ Item: 38, Found: 35, Priority: 17, Remedies: 10 }, rows),
      ...remainder(rows.length, tasks.length, 'The JSON report has'),
    ),
  };
}
