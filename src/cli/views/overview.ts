import { concernsMatch, describeNew } from '../../shared/changes.ts';
import { describeLimitedDates, exposureDay, exposureTitle, isListedBreach } from '../../shared/exposures.ts';
import { formatAge, formatCount } from '../../shared/format.ts';
import {
  describeExposed,
  type NextStep,
  type Overview,
  type Recheck,
  type SearchResults,
  type SeriesEntry,
  type SeriesOverview,
} from '../../shared/overview.ts';
import { HARM_WORDS, type PersonPage } from '../../shared/people.ts';
import { SITE_LIST_WORDS } from '../../shared/site-lists.ts';
import { VERDICT_WORDS } from '../../shared/verdicts.ts';
import { bullets, paragraph, section, step, stepToRest, type Lines } from '../terminal/layout.ts';
import { table } from '../terminal/table.ts';
import { changeTable } from './changes.ts';
import { countColumn } from './counts.ts';
import { listLines } from './list.ts';
import { requestLines } from './requests.ts';
import { auditAgain } from './status.ts';
import { priorityOrStatus } from './tasks.ts';

const TOP_SHARED = 10;

export function* overviewLines(overview: Overview, now: Date, top = TOP_SHARED): Generator<string> {
  const { series, exposed, next, sharedPasswords, notCompared } = overview;
  if (series.length === 0) {
    yield* listLines([]);
    return;
  }
  const [first, ...later] = next;
  const isMalware = first?.action === 'person';
  if (isMalware) yield* [...step(first.text, commandFor(first, series)), ''];
  yield* table<SeriesOverview>(
    [
      {
        title: 'Series',
        text: ({ name, demo, incomplete }) =>
          `${name}${demo ? ' [DEMO]' : ''}${incomplete ? ' [INCOMPLETE]' : ''}`,
        wraps: true,
      },
      countColumn('Fix now', ({ open }) => open.urgent),
      countColumn('Other', ({ open }) => open.high + open.medium + open.low),
      countColumn('Overdue', ({ overdue }) => overdue),
      {
        title: 'New',
        text: (row) =>
          `${formatCount(row.newMatches)}${row.new > row.newMatches ? ` +${formatCount(row.new - row.newMatches)} other` : ''}`,
        right: true,
      },
      countColumn('Unchecked', ({ notChecked }) => notChecked),
      { title: 'File read', text: ({ readAt }) => formatAge(readAt, now) },
      { title: 'Checked', text: ({ checkedAt }) => (checkedAt ? formatAge(checkedAt, now) : 'never') },
    ],
    series,
  );
  const onlyDemos = series.every(({ demo }) => demo);
  if (describeExposed(exposed))
    yield* [
      '',
      ...paragraph(
        `Exposed${onlyDemos ? ' in the demos' : ''}, each counted once: ${describeExposed(exposed)}.${exposed.password > 0 ? ' An audit counts a password once for each entry that has it.' : ''}`,
      ),
    ];
  const dates = describeLimitedDates(series.flatMap(({ ranges }) => ranges));
  if (dates) yield* ['', ...paragraph(dates)];
  yield* requestLines(overview.requests);
  yield* section('Passwords shared between vaults', [
    ...bullets(
      sharedPasswords
        .slice(0, top)
        .map(
          ({ verdict, entries }) =>
            `${VERDICT_WORDS[verdict].name}: ${entries.map((entry) => `${entry.label} (${entry.series})`).join(', ')}`,
        ),
    ),
    ...stepToRest(sharedPasswords.length, top, 'overview'),
    ...bullets(
      notCompared.map((name) => `“${name}” was audited under another data key, and is not compared.`),
    ),
  ]);
  yield* section(
    'Next',
    (isMalware ? later : next).flatMap((nextStep) => step(nextStep.text, commandFor(nextStep, series))),
  );
}

function commandFor({ action, auditId, person = '' }: NextStep, all: SeriesOverview[]): string {
  const series = all.find(({ latest }) => latest === auditId);
  const again = series ? auditAgain(series) : '';
  const commands: Record<NextStep['action'], string> = {
    // A shell would misread some of the characters that an address can have.
    person: `search ${/^\w[\w.+@-]*$/.test(person) ? person : 'ADDRESS'}`,
    // A breach that was listed later is news with no audit of its own.
    changes: series?.seen === series?.newIn ? `show ${auditId}` : `compare ${series?.seen} ${series?.newIn}`,
    open: `show ${auditId}`,
    'shared-passwords': 'overview --all',
    recheck: 'recheck --all',
    'new-file': again,
    'check-again': again,
  };
  return commands[action];
}

/** `page` is that of the one person who was found, if it was one. */
export function searchLines({ people, entries, more }: SearchResults, page?: PersonPage): Lines {
  const about = [
    ...people.flatMap(({ name, isInMalwareLog }) =>
      isInMalwareLog ? paragraph(`${name} is in a malware log.`, { style: 'red' }) : [],
    ),
    ...section(
      'Exposures, worst first',
      bullets(
        page?.exposures.map((one) => `${HARM_WORDS[one.harm]}: ${exposureTitle(one)}, ${exposureDay(one)}`) ??
          [],
      ),
    ),
  ];
  if (entries.length === 0) return paragraph('Nothing that any series holds at present has that text.');
  const lines = table<SeriesEntry>(
    [
      { title: 'Series', text: ({ series }) => series, wraps: true },
      countColumn('Row', ({ row }) => row),
      { title: 'Name', text: ({ label }) => label, wraps: true },
      { title: 'Username', text: ({ username }) => username, wraps: true },
      { title: 'Verdict', text: ({ verdict }) => VERDICT_WORDS[verdict].name },
      { title: 'Task', text: priorityOrStatus, wraps: true },
    ],
    entries,
  );
  return [
    ...about,
    ...(about.length > 0 ? [''] : []),
    ...lines,
    ...(more ? paragraph('There are more. Narrow the search to see them.') : []),
  ];
}

/** Nothing at all when nothing is new, so that a scheduler sends no mail. */
export function* recheckLines(rechecks: Recheck[]): Generator<string> {
  for (const { series, kind, id, cause, new: news } of rechecks) {
    yield* section(
      `${series}: ${describeNew(news.filter(concernsMatch).length, news.length)}, in audit ${id}`,
      news.length > 0 ? changeTable(kind, news) : [],
    );
    if (news.some(({ exposureIds }) => exposureIds.some(isListedBreach)))
      yield* paragraph(`Breaches are from ${SITE_LIST_WORDS.breaches.credit}.`, { lead: '  ', style: 'dim' });
    yield* section(`${series}: INCOMPLETE`, cause ? paragraph(cause, { lead: '  ' }) : []);
  }
}
