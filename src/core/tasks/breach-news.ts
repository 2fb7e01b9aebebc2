import type { Change } from '../../shared/changes.ts';
import { passwordRisk } from '../kinds/vault/advice.ts';
import { vaultRows } from '../kinds/vault/file-rows.ts';
import type { SeriesState } from '../series/history.ts';
import type { Store } from '../store/database.ts';
import { labelOf, verdictOf } from '../store/item-rows.ts';
import { laterChecks } from '../store/site-breaches.ts';
import { IS_OPEN, rowKey, tasksOfRows, versionsInScope } from '../store/tasks.ts';
import { heldRows } from './file-rows.ts';
import { presentScope } from './scope.ts';
import { parseTask } from './task-set.ts';
import { flaggedSecrets } from './task.ts';

/** The breaches that later checks have added to open tasks, and that no round of re-checks has yet told of. */
export function breachNews(store: Store, state: SeriesState): Change[] {
  const { db } = store;
  const untold = laterChecks(db, state.latest).filter(({ number }) => number > state.series.toldAudit);
  if (untold.length === 0) return [];
  const ids = new Set(untold.flatMap((check) => check.ids));
  const versions = versionsInScope(db, presentScope(store, state), `${IS_OPEN} AND new_in >= :first`, {
    first: untold[0]?.number,
  });
  const tasks = new Map(versions.map((version) => [version.id, parseTask(version)]));
  const files = state.files.map(({ latest }) => latest);
  const links = new Map(files.map(({ firstAudit }) => [firstAudit, tasksOfRows(db, firstAudit)]));

  return heldRows(db, files, (file) => vaultRows(db, file)).flatMap((row): Change | [] => {
    const task = tasks.get(links.get(row.file)?.get(rowKey(row)) ?? 0);
    const reason =
      task &&
      flaggedSecrets(task)
        .flatMap(({ reasons }) => reasons)
        .find(({ code }) => code === 'site-breached');
    const exposures = reason?.exposures?.filter(({ id }) => ids.has(id)) ?? [];
    const [item] = row.items;
    if (!reason || !item || exposures.length === 0) return [];
    const place = { number: item.number, row: item.row, verdict: verdictOf(item.verdict) };
    return {
      label: labelOf(item),
      kind: 'password',
      change: 'new',
      why: passwordRisk({ ...reason, exposures })?.reason ?? '',
      exposureIds: exposures.map(({ id }) => id),
      before: place,
      after: place,
    };
  });
}
