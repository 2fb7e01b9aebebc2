// News that comparing a re-check with the audit before cannot show: a site's breach, a password that another file found
// exposed, or a login that an address's exposure has put at risk.
import type { Change } from '../../shared/changes.ts';
import { canHold } from '../../shared/kinds.ts';
import { worse } from '../../shared/verdicts.ts';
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
import { matchOf, parseTask } from './task-set.ts';
import { rankTask, flaggedSecrets } from './task.ts';

/** What no round has told of, in open tasks other than those `compared`. `rounds` are the audits that were part of one. */
export function indirectNews(
  store: Store,
  state: SeriesState,
  rounds: StoredAudit[],
  compared: Set<number>,
): Change[] {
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
    if (!task || !item || !row.isEntry) return [];
    const secrets = flaggedSecrets(task);
    const before = { number: item.number, row: item.row, verdict: verdictOf(item.verdict) };
    const breach = secrets.flatMap(({ reasons }) => reasons).find(({ code }) => code === 'site-breached');
    const exposures = breach?.exposures?.filter(({ id }) => breaches.has(id)) ?? [];
    const exposureIds = exposures.map(({ id }) => id);
    const news = { label: labelOf(item), kind: 'password', change: 'new', exposureIds, before } as const;
    if (!compared.has(task.id) && rechecks.some(({ number }) => number === task.newIn)) {
      const verdict = secrets.flatMap((secret) => matchOf(secret) ?? []).reduce(worse, before.verdict);
      return { ...news, why: rankTask(task).why.join(' '), after: { ...before, verdict } };
    }
    if (!breach || exposures.length === 0) return [];
    return { ...news, why: passwordRisk({ ...breach, exposures })?.reason ?? '', after: before };
  });
}
