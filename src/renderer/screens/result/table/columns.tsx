import { Flag } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AuditSummary } from '../../../../shared/audits.ts';
import { exposureDay, exposureTitle, newestFirst, type AuditExposure } from '../../../../shared/exposures.ts';
import { andMore, formatCount, formatDay } from '../../../../shared/format.ts';
import { SUGGESTION_WORDS } from '../../../../shared/suggestions.ts';
import { isOwnRow, type TableRow, type TableView } from '../../../../shared/table.ts';
import { wordsFor } from '../../../../shared/tasks.ts';
import { VerdictBadge } from '../../../components/badge.tsx';
import { ItemVerdict } from '../../../components/item-verdict.tsx';
import { StatusBadge } from '../../../components/status-badge.tsx';
import { Lines, type Column } from '../../../components/table/columns.tsx';
import { DecisionBadge } from '../items/decision-block.tsx';
import { loginWords, type RowKind } from './words.ts';

export type Sort = NonNullable<TableView['sort']>;
export type ExposureIndex = Map<string, AuditExposure>;

export function exposuresOf({ exposureIds }: TableRow, index: ExposureIndex): AuditExposure[] {
  return exposureIds
    .map((id) => index.get(id) ?? { id, record: null, fetchedAt: null, items: 1 })
    .sort(newestFirst);
}

function Title({ row: { title, entry, items, owners } }: { row: TableRow }): ReactNode {
  const second = entry
    ? loginWords(entry)
    : [items[0]?.card?.reference, owners[0] && `Owner: ${owners[0]}`].filter(Boolean).join(' · ');
  return (
    <>
      <span className="entry-title">
        <Lines first={title} strong />
        {entry?.critical && <Flag size={12} role="img" aria-hidden={false} aria-label="Critical" />}
      </span>
      <small className="truncate" title={second}>
        {second}
      </small>
    </>
  );
}

function VerdictCell({ row, audit }: { row: TableRow; audit: AuditSummary }): ReactNode {
  const { items, verdict, auditId, subject } = row;
  if (auditId === null) return <small>{subject === 'file' ? 'The whole file' : 'No row is kept'}</small>;
  const worst = items.find((item) => item.verdict === verdict);
  return worst ? (
    <ItemVerdict item={worst} audit={audit} task={row} />
  ) : (
    <VerdictBadge verdict={verdict} bare />
  );
}

function StatusCell({ row }: { row: TableRow }): ReactNode {
  const { status, decision, priority, isNew, entry, subject } = row;
  if (status === 'fixed' || status === 'gone') return <StatusBadge status={status} priority={priority} />;
  if (status === null && !decision) return null;
  const notes =
    status === 'open'
      ? [
          isNew && 'New',
          decision?.lapsed &&
            (decision.kind === 'done' ? `Was ${wordsFor(subject).markedDone}` : 'Decision lapsed'),
        ]
      : [decision?.kind === 'fixed' && !decision.lapsed && 'Still unchanged'];
  return (
    <>
      {status === 'open' || status === 'unchanged' || (status && !decision) ? (
        <StatusBadge status={status} priority={priority} subject={subject} />
      ) : (
        <DecisionBadge decision={decision} subject={subject} bare />
      )}
      <small className="truncate">
        {[
          ...notes,
          row.auditId && !isOwnRow(row) && 'Not in this file',
          entry?.inScope === false && 'Out of scope',
        ]
          .filter(Boolean)
          .join(' · ')}
      </small>
    </>
  );
}

/** What sets the row apart: a card's or an address's newest exposure, or else the rarest of an entry's faults. */
function Why({ row, index }: { row: TableRow; index: ExposureIndex }): ReactNode {
  const { faults, why } = row;
  const [newest, ...older] = row.entry ? [] : exposuresOf(row, index);
  if (newest) {
    return (
      <Lines
        first={andMore([exposureTitle(newest)], 1 + older.length)}
        second={[...faults, exposureDay(newest)].join(' · ')}
      />
    );
  }
  const [rarest, ...others] = faults;
  if (rarest) return <Lines first={rarest} second={others.join(' · ')} />;
  return (
    <small className="two-lines" title={why[0]}>
      {why[0]}
    </small>
  );
}

export function tableColumns(
  audit: AuditSummary,
  rowKind: RowKind,
  index: ExposureIndex,
  carried: string[],
  { suggestion }: TableView,
): Column<TableRow, Sort>[] {
  // Only two carried columns are shown here. The row's pane has them all.
  const [first, second] = carried;
  const carriedColumns: Column<TableRow, Sort>[] =
    first === undefined
      ? []
      : [
          {
            name: carried.slice(0, 2).join(', '),
            sort: `carried:${first}`,
            className: 'wide-only',
            cell: ({ items: [item] }) => (
              <Lines first={item?.carried[first] ?? ''} second={second && item?.carried[second]} />
            ),
          },
        ];
  const last: Record<RowKind, Column<TableRow, Sort>> = {
    entry: {
      name: 'Folder',
      sort: 'folder',
      width: 112,
      className: 'wide-only',
      cell: ({ entry }) =>
        entry && <Lines first={entry.folders.join('; ')} second={entry.owners.join('; ')} />,
    },
    card: {
      name: 'Last 4',
      sort: 'last4',
      width: 100,
      className: 'wide-only',
      cell({ items }) {
        const card = items.find((item) => item.card)?.card;
        return card && <Lines first={card.last4} second={card.brand} />;
      },
    },
    email: {
      name: 'Row',
      sort: 'row',
      width: 80,
      className: 'wide-only',
      cell: (row) =>
        isOwnRow(row) &&
        row.items[0] && <span className="muted number">{formatCount(row.items[0].row)}</span>,
    },
  };
  return [
    {
      name: rowKind === 'email' ? 'Address' : audit.kind === 'vault' ? 'Entry' : 'Your ID',
      sort: 'label',
      cell: (row) => <Title row={row} />,
    },
    {
      name: 'Verdict',
      sort: 'verdict',
      width: rowKind === 'entry' ? 134 : 146,
      cell: (row) => <VerdictCell row={row} audit={audit} />,
    },
    { name: 'Status', sort: 'rank', width: 140, cell: (row) => <StatusCell row={row} /> },
    {
      name: 'Why',
      className: 'roomy-only',
      cell: (row) =>
        suggestion ? (
          <small className="two-lines">{SUGGESTION_WORDS[suggestion].text}</small>
        ) : (
          <Why row={row} index={index} />
        ),
    },
    {
      name: 'Due',
      sort: 'due',
      width: 108,
      className: 'wide-only',
      cell: ({ due, overdue }) =>
        due && (
          <span className={overdue ? 'overdue tone-danger' : undefined}>
            <Lines first={formatDay(due)} second={overdue ? 'Overdue' : undefined} />
          </span>
        ),
    },
    ...carriedColumns,
    last[rowKind],
  ];
}
