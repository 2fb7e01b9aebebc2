// A series' interval, and what it makes due.
import { dayOf, daysSince } from '../../shared/days.ts';
import { counted } from '../../shared/format.ts';
import type { SeriesOverview } from '../../shared/overview.ts';
import type { QueryInput } from '../../shared/queries.ts';
import { logActivity } from '../store/activity.ts';
import type { Store } from '../store/database.ts';
import { saveInterval } from '../store/series.ts';
import { presentStates, stateOf, type SeriesFile, type SeriesState } from './history.ts';
import { findSeries } from './membership.ts';

/** A re-check cannot see what has changed in the vault or list. It meets a daily or weekly interval, but no monthly one. */
export function needsNewFile(intervalDays: number): boolean {
  return intervalDays >= 28;
}

/** The files that can be re-checked, oldest first. */
export function keptFiles({ files }: SeriesState): SeriesFile[] {
  return files.filter(({ latest }) => latest.kept && !latest.sample);
}

export function setSeriesInterval(store: Store, { kind, name, days }: QueryInput<'setInterval'>): void {
  const series = findSeries(store.db, kind, name);
  saveInterval(store.db, series.number, { since: dayOf(store.now()), days });
  const interval = days ? `set to ${counted(days, 'day')}` : 'removed';
  logActivity(
    store,
    'series',
    stateOf(store.db, series)?.latest.id ?? null,
    `The series' interval was ${interval}.`,
  );
}

export function whatIsDue(state: SeriesState, now: Date): SeriesOverview['due'] {
  const interval = state.series.intervalDays;
  if (interval === null) return null;
  const kept = keptFiles(state);
  // A failed re-check waits a day, or an outage would fill the history and a low request limit would limit nothing.
  const isRecheckDue = ({ latest, latestComplete }: SeriesFile): boolean =>
    (latestComplete.state !== 'complete' || daysSince(latestComplete.startedAt, now) >= interval) &&
    daysSince(latest.startedAt, now) >= 1;
  if (kept.some(isRecheckDue)) return 'recheck';
  const whole = state.files[0]?.latest ?? state.latest;
  const isWatched = kept[0]?.latest === whole && !needsNewFile(interval);
  return !isWatched && daysSince(whole.readAt, now) >= interval ? 'file' : null;
}

/** The longest unchecked first, so that a request limit falls on each series in its turn. */
export function seriesToRecheck(store: Store, only?: 'due'): SeriesState[] {
  const lastChecked = (state: SeriesState): number => keptFiles(state)[0]?.latestComplete.number ?? 0;
  return presentStates(store.db)
    .filter((state) => keptFiles(state).length > 0 && (!only || whatIsDue(state, store.now()) === 'recheck'))
    .sort((first, second) => lastChecked(first) - lastChecked(second));
}
