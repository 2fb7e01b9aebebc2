// Page one of a period's report: what is exposed, and how the work on it went.
import { auditView } from '../../../shared/audit-view.ts';
import { answeredOn } from '../../../shared/audits.ts';
import { describeLimitedDates } from '../../../shared/exposures.ts';
import { counted, formatCount, formatDay, listed, joined, sentences } from '../../../shared/format.ts';
import { sum } from '../../../shared/totals.ts';
import { ITEM_KINDS, type ItemKind } from '../../../shared/verdicts.ts';
import type { Flow } from '../../queries/period.ts';
import type { ReportBlock, Cell, Figure, Text } from '../document/blocks.ts';
import { brief, heading, note, table, when } from '../document/cells.ts';
import {
  countsOf,
  exposedCounts,
  hasInterval,
  isUncovered,
  latestInPeriod,
  type PeriodReport,
  type SeriesReport,
} from './model.ts';

const SERIES_ON_PAGE_ONE = 10;
const NOUNS: Record<ItemKind, [one: string, many: string]> = {
  password: ['password', 'passwords'],
  email: ['person', 'people'],
  card: ['card', 'cards'],
};

const notCheckedIn = ({ latest, spotChecks }: SeriesReport): number =>
  sum([latest ?? [], spotChecks].flat().map((audit) => auditView(audit).verdicts['not-checked']));

export function summary(report: PeriodReport): ReportBlock[] {
  const { series } = report;
  const exposed = exposedCounts(series);
  const audited = series.flatMap(({ audits }) => audits.flatMap((audit) => auditView(audit).kinds));
  const kinds = ITEM_KINDS.filter(
    (kind) => audited.includes(kind) || Object.values(exposed[kind]).some(Boolean),
  );
  return [
    headline(report, exposed),
    ...when<ReportBlock>(
      kinds.length > 0,
      { type: 'figures', figures: kinds.map((kind) => exposedFigure(kind, exposed[kind])) },
      note(
        sentences([
          'Each is counted once, however many entries or series hold it.',
          kinds.includes('email') &&
            'A person counts as fixed once marked done wherever the address is held, since it never leaves an exposure.',
        ]),
      ),
    ),
    heading('The work'),
    work(series),
    ...eachSeries(series),
  ];
}

function headline(
  { series, until, lastDay, deletedAudits }: PeriodReport,
  exposed: Record<ItemKind, Flow>,
): ReportBlock {
  const counts = countsOf(series);
  const those = (count: keyof Flow): string =>
    listed(
      ITEM_KINDS.flatMap((kind) =>
        when(exposed[kind][count] > 0, counted(exposed[kind][count], ...NOUNS[kind])),
      ),
    );
  const notChecked = sum(series.map(notCheckedIn));
  const newMatches = sum(series.flatMap(({ rechecks }) => rechecks.map((recheck) => recheck.newMatches)));
  const late = series.flatMap(({ audits }) => audits).filter((audit) => answeredOn(audit) > until).length;
  const ranges = series
    .flatMap(({ latest, spotChecks }) => [latest ?? [], spotChecks].flat())
    .map(({ range }) => range);
  const dates = describeLimitedDates(ranges);
  const isUnsure =
    sum([deletedAudits, notChecked, counts.unknown, late]) > 0 || dates !== '' || series.some(isUncovered);
  const audited = series.filter(({ audits }) => audits.length > 0).length;
  const day = formatDay(lastDay);
  return {
    type: 'callout',
    tone: those('atEnd') || counts.overdue > 0 ? 'exposed' : isUnsure ? 'not-checked' : 'accent',
    title: sentences([
      those('atEnd')
        ? `Still exposed on ${day}: ${those('atEnd')}.`
        : `Nothing was known to be exposed on ${day}.`,
      !those('atEnd') &&
        counts.atEnd > 0 &&
        `${counted(counts.atEnd, 'other task was', 'other tasks were')} outstanding.`,
      isUnsure && !those('atEnd') && 'This is not an all-clear.',
    ]),
    text: sentences([
      `Found in the period: ${those('opened') || 'none'}. Fixed: ${those('fixed') || 'none'}.`,
      `The period had ${counted(counts.audits, 'audit')} of ${counted(audited, 'series', 'series')}${counts.incompleteAudits > 0 ? `, and ${counted(counts.incompleteAudits, 'audit was', 'audits were')} incomplete` : ''}.`,
      audited < series.length &&
        `${counted(series.length - audited, 'other series', 'other series')} had none.`,
      deletedAudits > 0 &&
        `${counted(deletedAudits, 'more audit was', 'more audits were')} made and later deleted, so the figures are not the whole period's.`,
      newMatches > 0 &&
        `Incomplete re-checks found ${counted(newMatches, 'new match', 'new matches')}, which the figures include.`,
      notChecked > 0 &&
        `In the latest audits, ${counted(notChecked, 'item was', 'items were')} not checked, and may be exposed.`,
      late > 0 &&
        `${counted(late, 'audit was', 'audits were')} finished only after the period. The figures count those answers from the day that each began.`,
      dates,
    ]),
  };
}

function describeFlow({ atStart, opened, fixed, gone, unknown }: Flow): string {
  return joined(', ', [
    atStart > 0 && `${formatCount(atStart)} at the start`,
    `${formatCount(opened)} opened`,
    `${formatCount(fixed)} fixed`,
    gone > 0 && `${formatCount(gone)} gone from the file`,
    unknown > 0 && `${formatCount(unknown)} with a fix not confirmed`,
  ]);
}

function exposedFigure(kind: ItemKind, flow: Flow): Figure {
  return {
    value: flow.atEnd,
    label: `${NOUNS[kind][flow.atEnd === 1 ? 0 : 1]} exposed at the end`,
    note: describeFlow(flow),
    tone: flow.atEnd > 0 ? 'exposed' : 'accent',
  };
}

function work(series: SeriesReport[]): ReportBlock {
  const counts = countsOf(series);
  const assessed = series.flatMap(({ audits }) => audits).filter(({ controls }) => controls.length > 0);
  const failing = assessed.filter(({ controls }) => controls.some(({ result }) => result === 'exceptions'));
  return {
    type: 'facts',
    facts: [
      ['Tasks of every kind', `${formatCount(counts.atEnd)} outstanding at the end: ${describeFlow(counts)}`],
      [
        'Time to fix',
        counts.daysToFix
          ? `Median ${counted(counts.daysToFix.median, 'day')}, longest ${counted(counts.daysToFix.longest, 'day')}`
          : 'No fix was shown',
      ],
      ['Overdue', counted(counts.overdue, 'fix', 'fixes')],
      ['Risks accepted', formatCount(counts.accepted)],
      ...when<[string, string]>(assessed.length > 0, [
        'Controls',
        `Exceptions were found in ${formatCount(failing.length)} of the ${counted(assessed.length, 'audit')} that ${assessed.length === 1 ? 'has' : 'have'} controls`,
      ]),
      [
        'Missed intervals',
        series.some(hasInterval) ? formatCount(counts.missedIntervals) : 'No interval is set',
      ],
    ],
  };
}

function eachSeries(series: SeriesReport[]): ReportBlock[] {
  const most = series
    .toSorted((first, second) => second.flow.atEnd - first.flow.atEnd)
    .slice(0, SERIES_ON_PAGE_ONE);
  return [
    heading(
      series.length > most.length ? `The ${most.length} series with the most outstanding` : 'Each series',
    ),
    table(
      {
        Series: 28,
        'Latest audit': 21,
        Audits: 9,
        Missed: 9,
        Outstanding: 15,
        Overdue: 11,
        'Not checked': 15,
      },
      most.map((one): Cell[] => {
        const own = countsOf([one]);
        const latest = latestInPeriod(one);
        const day = latest && formatDay(latest.startedAt);
        const fault = latest?.status === 'complete' ? 'Later one incomplete' : 'Incomplete';
        return [
          [brief(one.name, 'strong')],
          day
            ? [{ text: day }, ...when<Text>(isUncovered(one), { text: fault, tone: 'not-checked' })]
            : [{ text: one.audits.length > 0 ? 'No whole file' : 'None in the period', tone: 'not-checked' }],
          own.audits,
          hasInterval(one) ? own.missedIntervals : '–',
          // With no audit in the period, a zero would pass for an all-clear.
          ...[own.atEnd, own.overdue, notCheckedIn(one)].map((count) => (latest ? count : count || '–')),
        ];
      }),
    ),
    note(
      'A task is outstanding until an audit shows it fixed or gone, even if it is marked done or its risk is accepted.',
    ),
  ];
}
