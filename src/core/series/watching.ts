// A series' interval, and what it makes due.
import { daysSince } from '../../shared/days.ts';
import { counted } from '../../shared/format.ts';
import type { QueryInput } from '../../shared/queries.ts';
import type { SeriesOverview } from '../../shared/overview.ts';
import { logActivity } from '../store/activity.ts';
import type { Store } from '../store/database.ts';
import { updateSeries } from '../store/series.ts';
import { latestOf, presentStates, type SeriesState } from './history.ts';
import { findSeries } from './membership.ts';

function canRecheck({ latest }: SeriesState): boolean {
  return latest.kept && latest.imported && !latest.sample;
}

export function setSeriesInterval(store: Store, { kind, name, days }: QueryInput<'setInterval'>): void {
  const { number } = findSeries(store.db, kind, name);
  updateSeries(store.db, number, 'interval_days', days);
  const interval = days ? `set to ${counted(days, 'day')}` : 'removed';
  logActivity(
    store,
    'series',
    latestOf(store.db, number)?.id ?? null,
    `The series' interval was ${interval}.`,
  );
}

export function whatIsDue(state: SeriesState, now: Date): SeriesOverview['due'] {
  const { series, latest, shown } = state;
  if (series.intervalDays === null) return null;
  if (!canRecheck(state)) return daysSince(latest.readAt, now) >= series.intervalDays ? 'file' : null;
  const hasElapsed = shown.state !== 'complete' || daysSince(shown.startedAt, now) >= series.intervalDays;
  // One that failed waits a day, or an outage would fill the history and a low request limit would limit nothing.
  return hasElapsed && daysSince(latest.startedAt, now) >= 1 ? 'recheck' : null;
}

/** The longest unchecked first, so that a request limit falls on each series in its turn. */
export function seriesToRecheck(store: Store, only?: 'due'): SeriesState[] {
  return presentStates(store.db)
    .filter((state) => canRecheck(state) && (!only || whatIsDue(state, store.now()) === 'recheck'))
    .sort((first, second) => first.shown.number - second.shown.number);
}
