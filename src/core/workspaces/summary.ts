import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { sum } from '../../shared/totals.ts';
import type { WorkspaceSummary } from '../../shared/workspaces.ts';
import { openEngine } from '../engine.ts';
import { DATABASE_FILE } from '../store/database.ts';

/** Null when its database cannot be read or has no key at hand, which must not hide the other workspaces. */
export function summariseWorkspace(folder: string, databaseKey: string | undefined): WorkspaceSummary | null {
  const isUnused = !existsSync(join(folder, DATABASE_FILE));
  if (!isUnused && !databaseKey) return null;
  try {
    using engine = databaseKey && !isUnused ? openEngine(folder, databaseKey) : undefined;
    const all = engine?.queries.seriesOverviews({}) ?? [];
    const real = all.filter(({ demo }) => !demo);
    return {
      series: real.length,
      demos: all.length - real.length,
      open: sum(real.flatMap(({ open }) => Object.values(open))),
      urgent: sum(real.map(({ open }) => open.urgent)),
      notChecked: sum(real.map(({ notChecked }) => notChecked)),
      incomplete: real.filter(({ incomplete }) => incomplete).length,
    };
  } catch {
    return null;
  }
}
