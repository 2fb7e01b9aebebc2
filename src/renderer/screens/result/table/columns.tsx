import { Flag } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AuditSummary } from '../../../../shared/audits.ts';
import { exposureDay, exposureTitle, newestFirst, type AuditExposure } from '../../../../shared/exposures.ts';
import { andMore, formatCount, formatDay, joined } from '../../../../shared/format.ts';
import type { RowTable } from '../../../../shared/kinds.ts';
import { SUGGESTION_WORDS, type Suggestion } from '../../../../shared/suggestions.ts';
import { carriedSortedBy, isOwnRow, type TableRow, type TableView } from '../../../../shared/table.ts';
import { wordsFor } from '../../../../shared/tasks.ts';
import { VERDICT_WORDS, type ItemKind } from '../../../../shared/verdicts.ts';
import { VerdictBadge } from '../../../components/badge.tsx';
import { ItemVerdict, qualifier } from '../../../components/item-verdict.tsx';
import { StatusBadge } from '../../../components/status-badge.tsx';
import { Lines, type Column } from '../../../components/table/columns.tsx';
import { DecisionBadge } from '../items/decision-block.tsx';
import { loginWords } from './words.ts';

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
    : joined(' · ', [items[0]?.card?.reference, owners[0] && `Owner: ${owners[0]}`]);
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
  if (auditId === null) return subject === 'file' && <small>The whole file</small>;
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
        {joined(' · ', [
          ...notes,
          row.auditId && !isOwnRow(row) && 'Not in this file',
          entry?.inScope === false && 'Out of scope',
        ])}
      </small>
    </>
  );
}

/** What sets the row apart: a card's or an address's newest exposure, or else the rarest of an entry's faults. */
function whyOf(row: TableRow, { audit, index, isToDo, view, suggestions }: Shown): string[] {
  if (view.suggestion) {
    return (suggestions ?? [])
      .filter(
        ({ row: number, code }) => number === row.number && [code, 'any'].includes(view.suggestion ?? ''),
      )
      .map(({ code }) => SUGGESTION_WORDS[code].text);
  }
  const { faults, why, verdict, items } = row;
  // The to-do list has no column for the verdict, so one that matters is said here.
  const worst =
    isToDo &&
    verdict !== 'not-found' &&
    verdict !== 'skipped' &&
    items.find((item) => item.verdict === verdict);
  const [newest, ...older] = row.entry ? [] : exposuresOf(row, index);
  const [lead, ...others] = newest
    ? [andMore([exposureTitle(newest)], 1 + older.length), ...faults, exposureDay(newest)]
    : faults;
  const first = joined(' · ', [worst && VERDICT_WORDS[verdict].name, lead]);
  const second = joined(' · ', [worst && qualifier(worst, audit, row)?.short, ...others]);
  return first ? [first, second] : why.slice(0, 1);
}

interface Shown {
  audit: AuditSummary;
  table: RowTable;
  rows: TableRow[];
  index: ExposureIndex;
  view: TableView;
  suggestions: Suggestion[] | undefined;
  isToDo: boolean;
}

/** The last column, by what the table is about. */
const PLACE_COLUMNS: Record<ItemKind, Column<TableRow, Sort>> = {
  password: {
    name: 'Folder',
    sort: 'folder',
    width: 130,
    className: 'wide-only',
    cell: ({ entry }) =>
      entry &&
      (entry.folder || entry.owners[0]) && (
        <Lines first={entry.folders.join('; ')} second={entry.owners.join('; ')} />
      ),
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
      isOwnRow(row) && row.items[0] && <span className="muted number">{formatCount(row.items[0].row)}</span>,
  },
};

/** The first two of the user's own columns. The row's pane has them all. */
function carriedColumn({ rows, view }: Shown): Column<TableRow, Sort> | undefined {
  const names = rows
    .map(({ items }) => Object.keys(items[0]?.carried ?? {}))
    .find(({ length }) => length > 0);
  const [first, second] = new Set([carriedSortedBy(view) ?? [], names ?? []].flat());
  if (first === undefined) return undefined;
  return {
    name: joined(', ', [first, second]),
    sort: `carried:${first}`,
    cell: ({ items: [item] }) => (
      <Lines first={item?.carried[first] ?? ''} second={second && item?.carried[second]} />
    ),
  };
}

/** A column that would be empty in every row is left out. */
export function tableColumns(shown: Shown): Column<TableRow, Sort>[] {
  const { audit, table, rows, isToDo } = shown;
  const carried = carriedColumn(shown);
  const columns: (Column<TableRow, Sort> | undefined | false)[] = [
    {
      name: table.label,
      sort: 'label',
      cell: (row) => <Title row={row} />,
    },
    !isToDo && {
      name: 'Verdict',
      sort: 'verdict',
      width: table.isEntry ? 134 : 146,
      cell: (row) => <VerdictCell row={row} audit={audit} />,
    },
    {
      name: isToDo ? 'Priority' : 'Status',
      sort: 'rank',
      width: isToDo ? 160 : 140,
      cell: (row) => (row.status ?? row.decision) && <StatusCell row={row} />,
    },
    {
      name: 'Why',
      // Beside the pane, which says why, a merchant needs the customer's details more.
      className: carried ? 'wide-only' : 'roomy-only',
      cell(row) {
        const [first, second] = whyOf(row, shown);
        return first && <Lines first={first} second={second} />;
      },
    },
    carried,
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
    PLACE_COLUMNS[table.items[0]],
  ];
  return columns.flatMap((column) => (column && rows.some(column.cell) ? column : []));
}
