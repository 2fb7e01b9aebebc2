import { Flag } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DateRange } from '../../../../shared/exposures.ts';
import { formatCount } from '../../../../shared/format.ts';
import type { Entry, FixRow } from '../../../../shared/items.ts';
import type { QueryInput } from '../../../../shared/queries.ts';
import { Badge, VerdictBadge } from '../../../components/badge.tsx';
import { ItemVerdict } from '../../../components/item-verdict.tsx';
import { Lines, type Column } from '../../../components/table/columns.tsx';
import { DecisionBadge, FindingBadges } from '../items/finding-badges.tsx';
import { PriorityBadge } from './priority-badge.tsx';

export type FixSort = NonNullable<QueryInput<'fixList'>['sort']>;

/** The username and the site, to tell entries of one title apart. */
export function loginWords({ username, site }: Entry): string {
  return [username, site.replace(/^https:\/\//, '')].filter(Boolean).join(' · ');
}

function Title({ entry }: { entry: Entry }): ReactNode {
  return (
    <>
      <span className="entry-title">
        <Lines first={entry.title} strong />
        {entry.critical && <Flag size={12} role="img" aria-hidden={false} aria-label="Critical" />}
      </span>
      <small className="truncate" title={loginWords(entry)}>
        {loginWords(entry)}
      </small>
    </>
  );
}

function Problems({ row }: { row: FixRow }): ReactNode {
  return (
    <>
      <span className="cell-tags">
        <DecisionBadge decision={row.items.find((item) => item.decision)?.decision} />
        {!row.entry.inScope && <Badge tone="info">Out of scope</Badge>}
        <FindingBadges findings={row.findings} sharedBy={row.sharedBy} />
        {row.addresses.some((address) => address.verdict === 'exposed') && <Badge>Address exposed</Badge>}
      </span>
      <small className="truncate" title={row.why.join('\n')}>
        {row.why[0]}
      </small>
    </>
  );
}

export function fixColumns(range: DateRange): Column<FixRow, FixSort>[] {
  return [
    {
      name: 'Rank',
      sort: 'rank',
      width: 70,
      className: 'roomy-only',
      cell: ({ rank }) => <span className="muted number">{rank === null ? '–' : formatCount(rank)}</span>,
    },
    { name: 'Entry', sort: 'title', cell: ({ entry }) => <Title entry={entry} /> },
    { name: 'Priority', width: 122, cell: ({ priority }) => <PriorityBadge priority={priority} /> },
    {
      name: 'Verdict',
      sort: 'verdict',
      width: 134,
      cell({ items, verdict }) {
        const worst = items.find((item) => item.verdict === verdict);
        return worst ? <ItemVerdict item={worst} range={range} /> : <VerdictBadge verdict={verdict} bare />;
      },
    },
    { name: 'Why', className: 'roomy-only', cell: (row) => <Problems row={row} /> },
    {
      name: 'Folder',
      sort: 'folder',
      width: 130,
      className: 'wide-only',
      cell: ({ entry }) => <Lines first={entry.folders.join('; ')} second={entry.owners.join('; ')} />,
    },
  ];
}
