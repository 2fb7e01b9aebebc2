import type { ReactNode } from 'react';
import type { AuditSummary } from '../../../../shared/audits.ts';
import type { AuditExposure } from '../../../../shared/exposures.ts';
import { formatCount } from '../../../../shared/format.ts';
import type { Item } from '../../../../shared/items.ts';
import type { QueryInput } from '../../../../shared/queries.ts';
import { REASON_WORDS } from '../../../../shared/reasons.ts';
import { ItemVerdict } from '../../../components/item-verdict.tsx';
import { Lines, type Column } from '../../../components/table/columns.tsx';
import { exposureDay, exposureTitle, newestFirst } from '../../exposures/exposure-words.ts';
import { DecisionBadge, FindingBadges } from './finding-badges.tsx';

export type ItemSort = NonNullable<QueryInput<'items'>['sort']>;
export type ExposureIndex = Map<string, AuditExposure>;

export function exposuresOf({ exposureIds }: Item, index: ExposureIndex): AuditExposure[] {
  return exposureIds
    .map((id) => index.get(id) ?? { id, record: null, fetchedAt: null, items: 1 })
    .sort(newestFirst);
}

/** The newest exposure, or why there is no answer. */
function evidence(item: Item, index: ExposureIndex): ReactNode {
  if (item.reason)
    return (
      <small className="truncate" title={REASON_WORDS[item.reason]}>
        {REASON_WORDS[item.reason]}
      </small>
    );
  const [newest, ...older] = exposuresOf(item, index);
  if (!newest) return null;
  return (
    <Lines
      first={exposureTitle(newest)}
      second={`${exposureDay(newest)}${older.length > 0 ? ` · and ${formatCount(older.length)} more` : ''}`}
    />
  );
}

export function itemColumns(
  audit: AuditSummary,
  kind: 'card' | 'email',
  index: ExposureIndex,
): Column<Item, ItemSort>[] {
  const cardColumns: Column<Item, ItemSort>[] = [
    {
      name: 'Brand',
      sort: 'brand',
      width: 130,
      className: 'wide-only',
      cell: (item) => <Lines first={item.card?.brand ?? ''} />,
    },
    {
      name: 'Last 4',
      sort: 'last4',
      width: 76,
      cell: (item) => <span className="number">{item.card?.last4}</span>,
    },
  ];
  const fileOf = (item: Item): string | undefined =>
    audit.files.length > 1 ? audit.files[item.file]?.name : undefined;
  return [
    {
      name: 'Row',
      sort: 'row',
      width: 88,
      className: 'roomy-only',
      cell: (item) => (
        <span className="muted number">
          <Lines first={formatCount(item.row)} second={fileOf(item)} />
        </span>
      ),
    },
    {
      name: kind === 'email' ? 'Address' : audit.kind === 'vault' ? 'Entry' : 'Your ID',
      sort: 'label',
      cell: (item) => <Lines first={item.label} second={item.card?.reference} strong />,
    },
    ...(kind === 'card' ? cardColumns : []),
    {
      name: 'Verdict',
      sort: 'verdict',
      width: kind === 'card' ? 156 : 220,
      cell: (item) => <ItemVerdict item={item} range={audit.range} />,
    },
    { name: 'Exposure or reason', className: 'roomy-only', cell: (item) => evidence(item, index) },
    {
      name: kind === 'card' ? 'Findings' : 'Decision',
      width: kind === 'card' ? 170 : 140,
      className: 'wide-only',
      cell: (item) => (
        <span className="cell-tags">
          <DecisionBadge decision={item.decision} />
          <FindingBadges findings={item.findings} />
        </span>
      ),
    },
  ];
}
