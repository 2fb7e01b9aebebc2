import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { DUE_PRIORITIES } from '../../shared/deadlines.ts';
import type { SeriesOverview } from '../../shared/overview.ts';
import { sum, zeroes } from '../../shared/totals.ts';
import type { WorkspaceSummary } from '../../shared/workspaces.ts';
import { openEngine } from '../engine.ts';
import { DATABASE_FILE } from '../store/database.ts';

/** Gives null for a workspace that cannot be read or has no key at hand, so that it does not hide the others. */
export function summariseWorkspace(folder: string, databaseKey: string | undefined): WorkspaceSummary | null {
  const isUnused = !existsSync(join(folder, DATABASE_FILE));
  if (!isUnused && !databaseKey) return null;
  try {
    using engine = databaseKey && !isUnused ? openEngine(folder, databaseKey) : undefined;
    return summaryOf(engine?.queries.seriesOverviews({}) ?? []);
  } catch {
    return null;
  }
}

function summaryOf(all: SeriesOverview[]): WorkspaceSummary {
  const real = all.filter(({ demo }) => !demo);
  const total = (count: (series: SeriesOverview) => number | boolean): number =>
    sum(real.map(count).map(Number));
  const priorities = zeroes(DUE_PRIORITIES);
  for (const priority of DUE_PRIORITIES) priorities[priority] = total(({ open }) => open[priority]);
  return {
    series: real.length,
    demos: all.length - real.length,
    open: sum(Object.values(priorities)),
    urgent: priorities.urgent,
    priorities,
    overdue: total(({ overdue }) => overdue),
    new: total((series) => series.new),
    notChecked: total(({ notChecked }) => notChecked),
    incomplete: total(({ incomplete }) => incomplete),
    checkedAt:
      real
        .flatMap(({ checkedAt }) => checkedAt ?? [])
        .sort()
        .at(-1) ?? null,
    rechecksDue: all.filter(({ due }) => due === 'recheck').length,
    filesDue: total(({ due }) => due === 'file'),
  };
}
