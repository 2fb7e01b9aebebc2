import { sum } from '../../shared/totals.ts';
import type { WorkspaceSummary } from '../../shared/workspaces.ts';
import { openEngine } from '../engine.ts';

/** Null when its database cannot be read, which must not hide the other workspaces. */
export function summariseWorkspace(folder: string): WorkspaceSummary | null {
  try {
    using engine = openEngine(folder);
    const all = engine.queries.seriesOverviews({});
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
