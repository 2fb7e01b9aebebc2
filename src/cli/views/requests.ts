import { formatCount, formatDay } from '../../shared/format.ts';
import {
  describePlan,
  describeProgress,
  planCaveats,
  type RequestedLogin,
  type RequestPlan,
  type RequestProgress,
} from '../../shared/requests.ts';
import { bullets, paragraph, section, step, type Lines } from '../terminal/layout.ts';
import { table } from '../terminal/table.ts';
import { countColumn } from './counts.ts';

const TOP_LOGINS = 50;

/** `id` is null in a dry run. */
export function* planLines(plan: RequestPlan & { id: number | null }, top = TOP_LOGINS): Generator<string> {
  const { id, logins, due } = plan;
  if (id === null) yield* paragraph('Dry run: nothing was changed.', { style: 'bold' });
  const lead = id === null ? 'The request would cover' : `Request ${id} covers`;
  yield* [...paragraph(`${lead} ${describePlan(plan)}, due ${formatDay(due)}.`), ''];
  yield* table<RequestedLogin>(
    [
      { title: 'Series', text: ({ series }) => series, wraps: true },
      countColumn('Row', ({ row }) => row),
      { title: 'Name', text: ({ label }) => label, wraps: true },
      { title: 'Username', text: ({ username }) => username, wraps: true },
      { title: 'Why', text: ({ sharesPassword }) => (sharesPassword ? 'Same password' : 'Selected') },
    ],
    logins.slice(0, top),
  );
  if (logins.length > top) yield* paragraph(`And ${formatCount(logins.length - top)} more.`, { lead: '  ' });
  for (const caveat of planCaveats(plan)) yield* ['', ...paragraph(caveat)];
  if (id !== null)
    yield* section('Next', [
      ...step('Change them, and audit a new export. Follow the progress:', 'overview'),
      ...step('Or take it all back:', `require-change --withdraw ${id}`),
    ]);
}

export function requestLines(requests: RequestProgress[]): Lines {
  const lines = requests.map((request) => {
    const { id, reason, due, overdue, demo } = request;
    const when = `${overdue ? 'overdue since' : 'due'} ${formatDay(due)}`;
    return `${reason}: ${describeProgress(request)} (request ${id}, ${when})${demo ? ' [DEMO]' : ''}`;
  });
  return section('Required changes', bullets(lines));
}
