// Divides a vault's open entries among their owners.
import { UserError } from '../../../shared/errors.ts';
import { isOpen, type FixRow } from '../../../shared/items.ts';
import type { TriageRow } from '../../../shared/triage.ts';
import type { Engine } from '../../engine-api.ts';
import { KINDS } from '../../kinds/index.ts';
import { foldersAround } from '../../series/marks.ts';
import { remedyCounter, type Remedy } from '../model/remedies.ts';
import type { Selection } from '../model/selection.ts';

export interface Handout {
  /** Null for the entries that have none. */
  owner: string | null;
  /** All that the owner has, open or not. */
  entries: number;
  unchecked: number;
  /** In the order of the fix list. `folders` leaves out those of other owners. */
  open: ({ fix: FixRow; folders: string[] } & Pick<TriageRow, 'status' | 'due' | 'overdue'>)[];
  remedies: Remedy[];
}

/** An owner with nothing open gets one too, so that it replaces an earlier list. The unassigned come first. */
export function handoutsOf(engine: Engine, { audit, fixRows, filter }: Selection): Handout[] {
  if (!KINDS[audit.kind].hasEntries) {
    throw new UserError(
      'handouts-need-vault',
      'Only a vault audit has owners to hand its entries to.',
      'For cards, write the action list.',
    );
  }
  const marked = new Map(
    engine.queries.folders({ id: audit.id }).map(({ folder, marks }) => [folder, marks.owner]),
  );
  const ownerOf = (folder: string): string | undefined =>
    foldersAround(folder)
      .map((around) => marked.get(around))
      .find(Boolean) ?? undefined;
  const chosen = new Map(fixRows.map((fix) => [fix.entry.row, fix]));
  const shares = engine.results
    .triage(audit.id)
    .flatMap(({ number, status, due, overdue }) => {
      const fix = chosen.get(number);
      const owners = fix?.entry.owners.length ? fix.entry.owners : [''];
      return fix ? owners.map((owner) => ({ owner, fix, status, due, overdue })) : [];
    })
    .filter(({ owner }) => (filter?.owner ?? owner) === owner);
  return [...Map.groupBy(shares, ({ owner }) => owner)]
    .sort(([first], [second]) => (first < second ? -1 : 1))
    .map(([owner, owned]) => {
      const open = owned.filter(({ fix }) => isOpen(fix));
      return {
        owner: owner || null,
        entries: owned.length,
        unchecked: owned.filter(({ fix }) => fix.items.some(({ verdict }) => verdict === 'not-checked'))
          .length,
        open: open.map((row) => ({
          ...row,
          folders: row.fix.entry.folders.filter((folder) => (ownerOf(folder) ?? owner) === owner),
        })),
        remedies: remedyCounter(open.map(({ fix }) => fix)).remedies(),
      };
    });
}
