import { removeAbandonedStaging } from './backup/staging.ts';
import { updateAndCheck } from './run/check-sites.ts';
import { recoverAbandoned } from './run/finish.ts';
import type { Engine } from './engine-api.ts';
import { SOURCES } from './sources/index.ts';
import { checkDomain, listDomains } from './sources/service/online/domains.ts';
import { fetchExposure } from './sources/service/online/exposure.ts';
import { testConnection } from './sources/service/online/test-connection.ts';
import { createQueries } from './engine-queries.ts';
import type { StoreWithSources } from './sources/source.ts';
import { logActivity, markPacked } from './store/activity.ts';
import { openDatabase, openSnapshot } from './store/database.ts';
import { removeAbandonedParts } from './store/parts.ts';
import { carryOverSettings } from './store/shared-settings.ts';
import { updateTasks } from './tasks/replay.ts';

export { isDatabaseWanted } from './store/database-lock.ts';
export { requireCorpusSetting } from './store/shared-settings.ts';

/** Opens a workspace's folder, with the key that `unlockWorkspace` gives. What only a running audit needs is loaded when one runs. */
export function openEngine(
  folder: string,
  databaseKey: string,
  {
    now = () => new Date(),
    sources = SOURCES,
    backdated,
  }: Partial<Pick<StoreWithSources, 'now' | 'sources' | 'backdated'>> = {},
): Engine {
  const store: StoreWithSources = { db: openDatabase(folder, databaseKey), folder, sources, now, backdated };
  try {
    carryOverSettings(folder, store.db);
    // An upgrade leaves every series' tasks to be built.
    updateTasks(store.db);
    recoverAbandoned(store);
    removeAbandonedStaging(folder);
    removeAbandonedParts(folder);
    const engine: Engine = {
      ...createQueries(store),
      folder,
      sources,
      snapshot() {
        recoverAbandoned(store);
        const db = openSnapshot(store.db);
        const snapshot: Engine = {
          ...engine,
          ...createQueries({ ...store, db }),
          snapshot: () => ({ ...snapshot, [Symbol.dispose]() {} }),
          [Symbol.dispose]: db[Symbol.dispose],
        };
        return snapshot;
      },
      open: async (...args) => (await import('./run/draft.ts')).openDraft(store, ...args),
      resume: async (...args) => (await import('./run/resume.ts')).resumeAudit(store, ...args),
      recheck: async (...args) => (await import('./run/recheck.ts')).recheckAudit(store, ...args),
      recheckAll: async (...args) => (await import('./run/recheck-all.ts')).recheckAll(store, ...args),
      erase: async (...args) => (await import('./run/erase.ts')).erasePerson(store, ...args),
      updateSiteLists: (options) => updateAndCheck(store, options),
      matchList: async (...args) => (await import('./queries/match-list.ts')).matchList(store, ...args),
      testConnection: (connection) => testConnection(store, connection),
      listDomains: (connection, options) => listDomains(store, connection, options),
      checkDomain: (...args) => checkDomain(store, ...args),
      fetchExposure: (connection, id) => fetchExposure(store, connection, id),
      writeBackup: async (...args) => (await import('./backup/write-backup.ts')).writeBackup(store, ...args),
      logActivity: (...args) => logActivity(store, ...args),
      markPacked: () => markPacked(store.db),
      now,
      close: () => void store.db.close(),
      [Symbol.dispose]: () => engine.close(),
    };
    return engine;
  } catch (error) {
    store.db.close();
    throw error;
  }
}
