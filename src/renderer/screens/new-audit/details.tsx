import type { ReactNode } from 'react';
import { ITEM_KIND_WORDS, type Preview } from '../../../shared/audits.ts';
import { KIND_ROLES, type ColumnChoice } from '../../../shared/columns.ts';
import { formatCount } from '../../../shared/format.ts';
import { isSkipReason } from '../../../shared/reasons.ts';
import { SOURCE_NAMES } from '../../../shared/source-use.ts';
import { ITEM_KINDS, type AuditKind, type ItemKind } from '../../../shared/verdicts.ts';
import { OutgoingList } from '../../components/outgoing-list.tsx';
import { Facts } from '../../components/page.tsx';
import { ReasonList } from '../../components/reason-list.tsx';
import type { Column } from '../../components/table/columns.tsx';
import { PlainTable } from '../../components/table/plain-table.tsx';
import { describeColumn, ROLE_WORDS } from './column-picker.tsx';

const COUNTS = [
  ['toCheck', 'To check'],
  ['notCheckable', 'Cannot be checked'],
  ['leftOut', 'Left out'],
  ['skipped', 'Skipped'],
] as const;

/** Every row accounted for, and every kind of request counted. */
export function Details({ preview }: { preview: Preview }): ReactNode {
  const { kind, items, reasons, columns, sources, outgoing, notSentReason } = preview;
  const present = ITEM_KINDS.filter((itemKind) => Object.values(items[itemKind]).some(Boolean));
  const skipped = reasons.filter(({ reason }) => isSkipReason(reason));
  const counts: Column<ItemKind>[] = [
    { name: 'Found', cell: (itemKind) => <strong>{ITEM_KIND_WORDS[itemKind].title}</strong> },
    ...COUNTS.filter(([key]) => present.some((itemKind) => items[itemKind][key] > 0)).map(
      ([key, name]): Column<ItemKind> => ({
        name,
        className: 'right',
        cell: (itemKind) => formatCount(items[itemKind][key]),
      }),
    ),
  ];
  return (
    <>
      {present.length > 0 && (
        <PlainTable label="Items found" columns={counts} rows={present} rowKey={String} />
      )}
      {skipped.length > 0 && <ReasonList reasons={skipped} />}
      {columns && <Facts facts={columnFacts(kind, columns)} />}
      <Facts facts={Object.fromEntries(sources.map(({ id, location }) => [SOURCE_NAMES[id], location]))} />
      {!notSentReason && <OutgoingList outgoing={outgoing} forecast none="There is nothing to look up." />}
      <small>Passwords, full card numbers, names, sites and notes are never sent.</small>
    </>
  );
}

function columnFacts(kind: AuditKind, { columns, roles, carry }: ColumnChoice): Record<string, string> {
  const described = (positions: (number | undefined)[]): string =>
    columns
      .filter(({ position }) => positions.includes(position))
      .map(describeColumn)
      .join(', ');
  return {
    ...Object.fromEntries(
      KIND_ROLES[kind].map((role) => [
        ROLE_WORDS[role],
        described([roles[role]]) || (role === 'id' ? 'None, so row numbers stand in' : ''),
      ]),
    ),
    Carried: carry
      ? described(carry.chosen) ||
        'None. Change the columns to carry your own, such as a name, into the results.'
      : '',
  };
}
