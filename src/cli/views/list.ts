import { dayOf } from '../../shared/days.ts';
import { describeExposed, matchesByKind } from '../../shared/overview.ts';
import type { AuditSummary } from '../../shared/audits.ts';
import type { Series } from '../../shared/series.ts';
import { paragraph, step, type Lines } from '../terminal/layout.ts';
import { table } from '../terminal/table.ts';
import { countColumn } from './counts.ts';
import { statusWord } from './status.ts';

export function listLines(audits: AuditSummary[]): Lines {
  if (audits.length === 0)
    return [...paragraph('There are no audits yet.'), ...step('Try it on sample files:', 'demo')];
  return table<AuditSummary>(
    [
      { title: 'ID', text: ({ id }) => id },
      { title: 'Started', text: ({ startedAt }) => dayOf(startedAt) },
      { title: 'Kind', text: ({ kind }) => kind },
      {
        title: 'Status',
        text: (audit) => statusWord(audit).replace(', complete', ''),
        style: ({ demo, status }) => (demo || status === 'incomplete' ? 'yellow' : undefined),
      },
      {
        title: 'Matches',
        text: ({ totals }) => describeExposed(matchesByKind(totals)) || 'none',
        wraps: true,
      },
      { title: 'Name', text: ({ name, kept }) => (kept ? `${name} [kept]` : name), wraps: true },
    ],
    audits,
  );
}

export function seriesLines(series: Series[]): Lines {
  if (series.length === 0) return listLines([]);
  return table<Series>(
    [
      { title: 'Series', text: ({ name }) => name, wraps: true },
      { title: 'Kind', text: ({ kind }) => kind },
      countColumn('Audits', ({ audits }) => audits),
      { title: 'Latest', text: ({ latest }) => latest ?? '' },
    ],
    series,
  );
}
