// Turns what the user chose into the targets to mark.
import { UserError } from '../../shared/errors.ts';
import { counted } from '../../shared/format.ts';
import { tableOf } from '../../shared/kinds.ts';
import type { QueryInput } from '../../shared/queries.ts';
import { namedTargets, setMarks } from '../series/marks.ts';
import { moveTo } from '../series/membership.ts';
import type { StoredAudit } from '../store/audits.ts';
import { inTransaction, type Db, type Store } from '../store/database.ts';
import { itemsByNumber } from '../store/item-pages.ts';
import { allOwners, readMarks, spellingsOf, taskTarget, writeMarks } from '../store/marks.ts';
import type { AuditScope, RowRef } from '../store/table-query.ts';
import { tasksOfRows } from '../store/tasks.ts';
import { updateTasks } from '../tasks/replay.ts';
import { rerankTasks } from '../tasks/task-set.ts';
import { alphabetical } from './paging.ts';
import { selectedRefs } from './table.ts';

type Target = QueryInput<'setMarks'>['target'];

function targetsOfRefs(db: Db, scope: AuditScope, isEntry: boolean, refs: RowRef[]): string[] {
  if (isEntry)
    return [scope.audit, ...scope.others].flatMap((audit) =>
      namedTargets(db, audit, {
        rows: refs.flatMap((ref) => (ref.audit === audit.number && ref.number) || []),
      }),
    );
  const links = tasksOfRows(db, scope.audit.firstAudit);
  return refs.map(({ key }) => taskTarget(links.get(key) ?? -key));
}

/** The targets, and what the activity log calls them. */
function chosenTargets(db: Db, scope: AuditScope, target: Target): [targets: string[], what: string] {
  const { audit } = scope;
  const { isEntry } = tableOf(audit.kind, 'selection' in target ? target.selection.view.kind : undefined);
  if ('selection' in target) {
    const targets = targetsOfRefs(db, scope, isEntry, selectedRefs(db, scope, target.selection));
    return [targets, counted(targets.length, 'row')];
  }
  if (!('row' in target)) {
    const targets = namedTargets(db, audit, {
      folders: 'folder' in target ? [target.folder] : target.folders,
    });
    return [targets, targets.length === 1 ? 'A folder' : `${targets.length} folders`];
  }
  const what = `Row ${target.row}`;
  if (isEntry) return [namedTargets(db, audit, { rows: [target.row] }), what];
  const numbers = selectedRefs(db, scope, { view: {} }).flatMap(({ key }) => (key > 0 ? key : []));
  const only = itemsByNumber(db, audit, numbers).flatMap(({ row, number }) =>
    row === target.row ? number : [],
  );
  return [targetsOfRefs(db, scope, false, selectedRefs(db, scope, { view: {}, only })), what];
}

/** Gives how many were marked. */
export function markChosen(
  store: Store,
  scope: AuditScope,
  { target, marks }: Omit<QueryInput<'setMarks'>, 'id'>,
): number {
  const { db } = store;
  return inTransaction(db, () => {
    const [targets, what] = chosenTargets(db, scope, target);
    if (targets.length === 0) {
      throw new UserError(
        'target-not-found',
        'There is nothing there to give an owner to.',
        'A card or an address can have one only if it has a task.',
      );
    }
    setMarks(store, scope.audit, targets, what, marks);
    if (marks.critical !== undefined || marks.inScope !== undefined) rerankTasks(db, scope.audit);
    return targets.length;
  });
}

/** A row's task has another ID in another series, so its owner has to be carried over. */
export function moveWithOwners(db: Db, audit: StoredAudit, to: string): void {
  const marks = readMarks(db, audit);
  const before = tasksOfRows(db, audit.firstAudit);
  const owner = { ...moveTo(db, audit.id, to), demo: audit.demo };
  updateTasks(db);
  const present = readMarks(db, owner);
  for (const [row, id] of tasksOfRows(db, audit.firstAudit)) {
    const own = marks.get(taskTarget(before.get(row) ?? 0));
    if (own && !present.has(taskTarget(id))) writeMarks(db, owner, taskTarget(id), own);
  }
}

/** Every owner in the workspace, each once. */
export function knownOwners(db: Db): string[] {
  return [...spellingsOf(allOwners(db).map(({ owner }) => owner)).values()].sort(alphabetical);
}
