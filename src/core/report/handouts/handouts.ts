// Divides a vault's open entries among their owners.
import { UserError } from '../../../shared/errors.ts';
import { takes } from '../../../shared/kinds.ts';
import type { RankedRow } from '../../../shared/table.ts';
import { isOpenStatus } from '../../../shared/tasks.ts';
import type { Engine } from '../../engine-api.ts';
import { foldersAround } from '../../series/mark-targets.ts';
import { isSameOwner } from '../../series/marks.ts';
import type { ReportSelection } from '../model/selection.ts';

export interface Handout {
  /** Null for the entries that have none. */
  owner: string | null;
  /** All that the owner has, open or not. */
  entries: number;
  unchecked: number;
  /** By rank. `folders` leaves out those of other owners. */
  open: { row: RankedRow; folders: string[] }[];
}

/** An owner with nothing open gets one too, so that it replaces an earlier list. The unassigned come first. */
export function handoutsOf(engine: Engine, { audit, tableRows, filter }: ReportSelection): Handout[] {
  if (!takes(audit.kind, 'folders')) {
    throw new UserError(
      'handouts-need-vault',
      'Only a vault audit has handouts.',
      'For cards, write the action list.',
    );
  }
  const audits = new Set(tableRows.flatMap(({ auditId }) => auditId ?? []));
  const marked = new Map(
    [...audits]
      .flatMap((id) => engine.queries.folders({ id }))
      .map(({ folder, marks }) => [folder, marks.owner]),
  );
  const ownerOf = (folder: string): string | undefined =>
    foldersAround(folder)
      .map((around) => marked.get(around))
      .find(Boolean) ?? undefined;
  const shares = tableRows
    .flatMap((row) => (row.entry?.owners.length ? row.entry.owners : ['']).map((owner) => ({ owner, row })))
    .filter(({ owner }) => isSameOwner(filter?.owner ?? owner, owner));
  return [...Map.groupBy(shares, ({ owner }) => owner)]
    .sort(([first], [second]) => (first < second ? -1 : 1))
    .map(([owner, owned]) =>
      handoutOf(
        owner || null,
        owned.map(({ row }) => row),
        (folder) => (ownerOf(folder) ?? owner) === owner,
      ),
    );
}

/** `rows` are by rank. */
export function handoutOf(
  owner: string | null,
  rows: RankedRow[],
  isShown: (folder: string) => boolean = () => true,
): Handout {
  const open = rows.filter(({ status }) => isOpenStatus(status));
  return {
    owner,
    entries: rows.length,
    unchecked: rows.filter(({ items }) => items.some(({ verdict }) => verdict === 'not-checked')).length,
    open: open.map((row) => ({ row, folders: (row.entry?.folders ?? []).filter(isShown) })),
  };
}
