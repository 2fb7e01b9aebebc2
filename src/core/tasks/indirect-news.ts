// What a vault gains with no re-check of its own: a breach of its sites, or a password that another series found exposed.
import type { Change } from '../../shared/changes.ts';
import { canHold } from '../../shared/kinds.ts';
import { passwordRisk } from '../kinds/vault/advice.ts';
import { vaultRows } from '../kinds/vault/file-rows.ts';
import { memoize } from '../memoize.ts';
import type { SeriesState } from '../series/history.ts';
import type { StoredAudit } from '../store/audits.ts';
import type { Store } from '../store/database.ts';
import { labelOf, verdictOf } from '../store/item-rows.ts';
import { laterChecks } from '../store/site-breaches.ts';
import { IS_OPEN, rowKey, tasksOfRows, versionsInScope } from '../store/tasks.ts';
import { heldRows } from './file-rows.ts';
import { presentScope } from './scope.ts';
import { parseTask } from './task-set.ts';
import { flaggedSecrets } from './task.ts';

const FOUND_ELSEWHERE = 'Its password was found exposed in another file.';

/** What no round of re-checks has yet told of, in open tasks. `rounds` are the workspace's audits that were part of one. */
export function indirectNews(store: Store, state: SeriesState, rounds: StoredAudit[]): Change[] {
  const { db } = store;
  const { kind, toldAudit } = state.series;
  if (!canHold(kind, 'password')) return [];
  const isUntold = ({ number }: { number: number }): boolean => number > toldAudit;
  const breaches = new Set(
    laterChecks(db, state.latest)
      .filter(isUntold)
      .flatMap(({ ids }) => ids),
  );
  const rechecks = rounds.filter(isUntold);
  if (breaches.size + rechecks.length === 0) return [];
  const versions = versionsInScope(db, presentScope(store, state), `${IS_OPEN} AND new_in > :toldAudit`, {
    toldAudit,
  });
  if (versions.length === 0) return [];

  const tasks = new Map(versions.map((version) => [version.id, parseTask(version)]));
  const linksOf = memoize((file: number) => tasksOfRows(db, file));
  const files = state.files.map(({ latest }) => latest);
  return heldRows(db, files, (file) => vaultRows(db, file)).flatMap((row): Change | [] => {
    const task = tasks.get(linksOf(row.file).get(rowKey(row)) ?? 0);
    const [item] = row.items;
    if (!task || !item) return [];
    const place = { number: item.number, row: item.row, verdict: verdictOf(item.verdict) };
    const news = { label: labelOf(item), kind: 'password', change: 'new', before: place } as const;
    // A file that was itself re-checked tells of its own matches.
    const isFoundElsewhere =
      rechecks.some(({ number }) => number === task.newIn) &&
      !rechecks.some(({ firstAudit }) => firstAudit === row.file);
    if (isFoundElsewhere)
      return { ...news, why: FOUND_ELSEWHERE, exposureIds: [], after: { ...place, verdict: 'exposed' } };
    const reason = flaggedSecrets(task)
      .flatMap(({ reasons }) => reasons)
      .find(({ code }) => code === 'site-breached');
    const exposures = reason?.exposures?.filter(({ id }) => breaches.has(id)) ?? [];
    if (!reason || exposures.length === 0) return [];
    const why = passwordRisk({ ...reason, exposures })?.reason ?? '';
    return { ...news, why, exposureIds: exposures.map(({ id }) => id), after: place };
  });
}
