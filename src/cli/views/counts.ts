import { verdictName } from '../../core/index.ts';
import { auditView, type AuditView } from '../../shared/audit-view.ts';
import { countedItems, ITEM_KIND_WORDS, type AuditSummary } from '../../shared/audits.ts';
import type { Totals } from '../../shared/totals.ts';
import { formatCount } from '../../shared/format.ts';
import { REASON_WORDS } from '../../shared/reasons.ts';
import { VERDICTS, type ItemKind, type Verdict } from '../../shared/verdicts.ts';
import { paragraph, type Lines } from '../terminal/layout.ts';
import { table, type Column } from '../terminal/table.ts';
import { VERDICT_STYLES } from './status.ts';

const ONLY_FOR: Partial<Record<Verdict, ItemKind>> = { dictionary: 'password', possible: 'card' };

export function countColumn<Row>(title: string, count: (row: Row) => number): Column<Row> {
  return { title, text: (row) => formatCount(count(row)), right: true };
}

/** A column for each kind of item, which adds up to its total. */
export function verdictLines(audit: AuditSummary): Lines {
  const { totals } = audit;
  const { kinds, verdicts, byKind } = auditView(audit);
  if (kinds.length === 0) return paragraph('No item has been read.', { lead: '  ' });
  const applies = (verdict: Verdict, kind: ItemKind): boolean => (ONLY_FOR[verdict] ?? kind) === kind;
  const rangeKind = kinds.includes('email') ? 'email' : 'password';
  return table<Verdict | 'total'>(
    [
      {
        title: 'Verdict',
        text: (row) => (row === 'total' ? 'Total' : verdictName(audit, rangeKind, row)),
        style: (row) => (row === 'total' ? 'bold' : verdicts[row] > 0 ? VERDICT_STYLES[row] : undefined),
        wraps: true,
      },
      ...kinds.map((kind) => ({
        title: ITEM_KIND_WORDS[kind].title,
        text(row: Verdict | 'total'): string {
          if (row === 'total') return formatCount(byKind[kind]);
          return applies(row, kind) ? formatCount(totals.items[kind][row]) : '-';
        },
        right: true,
      })),
    ],
    [...VERDICTS.filter((verdict) => kinds.some((kind) => applies(verdict, kind))), 'total'],
  );
}

export function findingLines({ findings }: AuditView): Lines {
  return table<AuditView['findings'][number]>(
    [
      { title: 'Finding', text: ({ name }) => name },
      countColumn('Items', ({ count }) => count),
      { title: 'Meaning', text: ({ reason }) => reason, wraps: true },
    ],
    findings,
  );
}

/** Why items have no answer. `rows` are the first few of them. */
export function reasonLines(reasons: (Totals['reasons'][number] & { rows?: number[] })[]): string[] {
  const width = Math.max(...reasons.map(({ count, kind }) => countedItems(count, kind).length));
  return reasons.flatMap(({ kind, reason, count, rows = [] }) => {
    const more = count > rows.length ? ' and more' : '';
    const where = rows.length > 0 ? ` (${count === 1 ? 'row' : 'rows'} ${rows.join(', ')}${more})` : '';
    return paragraph(REASON_WORDS[reason] + where, {
      lead: `  ${countedItems(count, kind).padEnd(width)}  `,
    });
  });
}
