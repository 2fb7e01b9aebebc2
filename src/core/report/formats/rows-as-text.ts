import { verdictName } from '../../../shared/audit-view.ts';
import { UserError } from '../../../shared/errors.ts';
import { findingNames } from '../../../shared/findings.ts';
import { formatCount } from '../../../shared/format.ts';
import { DECISION_WORDS } from '../../../shared/marks.ts';
import type { RowSelection, TableRow } from '../../../shared/table.ts';
import { isOpenStatus, PRIORITY_WORDS, wordsFor } from '../../../shared/tasks.ts';
import { escapeFormula } from '../../../shared/escape-text.ts';
import { summaryOf } from '../../series/summary.ts';
import type { Db } from '../../store/database.ts';
import type { AuditScope } from '../../store/table-query.ts';
import { selectedRows } from '../../queries/table.ts';

const MOST_COPIED = 50_000;

function cell(value: string): string {
  const text = escapeFormula(value);
  return text.includes('"') ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Separated by tabs under a header, as a spreadsheet pastes it. Columns that no row fills are left out. */
export function rowsAsText(
  db: Db,
  scope: AuditScope,
  selection: RowSelection,
): { text: string; count: number } {
  const rows = Iterator.from(selectedRows(db, scope, selection))
    .take(MOST_COPIED + 1)
    .toArray();
  if (rows.length > MOST_COPIED) {
    throw new UserError(
      'too-many-rows',
      `At most ${formatCount(MOST_COPIED)} rows can be copied.`,
      'Narrow the filters, or save a report as CSV.',
    );
  }
  const audit = summaryOf(scope.audit);
  const valuesOf = ({
    entry,
    items: [item],
    status,
    decision,
    ...row
  }: TableRow): Record<string, string | undefined> => ({
    Name: row.title,
    Username: entry?.username,
    Site: entry?.site,
    Folder: entry?.folders.join('; '),
    Owner: row.owners.join('; '),
    'Second ID': item?.card?.reference,
    Card: item?.card ? `${item.card.brand} ${item.card.last4}`.trim() : '',
    Verdict: row.auditId
      ? `${verdictName(audit, item?.kind ?? 'password', row.verdict)}${audit.demo ? ' (demo)' : ''}`
      : '',
    Findings: findingNames(row.findings),
    Status:
      status === 'decided' && decision
        ? DECISION_WORDS[decision.kind]
        : status
          ? wordsFor(row.subject).status[status]
          : '',
    Priority: isOpenStatus(status) ? PRIORITY_WORDS[row.priority] : '',
    Due: row.due ?? '',
    Why: row.why.join(' '),
    'What to do': row.actions.join(' '),
    ...Object.fromEntries(
      Object.entries(item?.carried ?? {}).map(([name, value]) => [`Your ${name}`, value]),
    ),
  });
  const records = rows.map(valuesOf);
  const names = [...new Set(records.flatMap(Object.keys))].filter((name) =>
    records.some((record) => record[name]),
  );
  const lines = [names, ...records.map((record) => names.map((name) => record[name] ?? ''))];
  return { text: lines.map((line) => `${line.map(cell).join('\t')}\n`).join(''), count: rows.length };
}
