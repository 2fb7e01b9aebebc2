// The cover report of a period's pack.
import { auditView } from '../../../shared/audit-view.ts';
import { AUDIT_KIND_WORDS } from '../../../shared/audits.ts';
import { dayOf, daysBetween } from '../../../shared/days.ts';
import { counted, formatCount, formatDay } from '../../../shared/format.ts';
import { isLongAcceptance } from '../../../shared/marks.ts';
import { describeDays, HISTORY_LIMITS, INCOMPLETE_PERIOD } from '../../../shared/reports.ts';
import { PRIORITY_WORDS } from '../../../shared/tasks.ts';
import { sum } from '../../../shared/totals.ts';
import { FLOW_COUNTS } from '../../queries/period.ts';
import {
  LIMITS,
  type ReportBlock,
  type Cell,
  type ReportDocument,
  type Section,
  type Text,
} from '../document/blocks.ts';
import {
  brief,
  heading,
  joined,
  muted,
  note,
  paragraph,
  remainder,
  strong,
  table,
  when,
} from '../document/cells.ts';
import { reasonCell, reviewSection, standingCell } from '../document/decisions.ts';
import { fromLetterhead } from '../document/document.ts';
import { countsOf, isUncovered, latestInPeriod, type PeriodReport, type SeriesReport } from './model.ts';

const MONTHS_ACROSS = 12;
const SERIES_ON_PAGE_ONE = 10;

export function coverOf(report: PeriodReport): ReportDocument {
  const sections = [timeline, missed, findings, overdue, accepted, reviewSection, contents, method];
  return {
    title: 'Evidence for a period',
    reference: describeDays(report),
    ...fromLetterhead(report, describeDays(report), [report.pseudonyms && 'Pseudonyms']),
    byline: [
      ['From', formatDay(report.since)],
      ['To', formatDay(report.until)],
      ['Series', formatCount(report.series.length)],
      ...when<[string, string]>(report.preparer, ['Prepared by', report.preparer]),
    ],
    warnings: when(report.series.some(isUncovered), {
      word: 'INCOMPLETE',
      text: INCOMPLETE_PERIOD,
      tone: 'not-checked' as const,
    }),
    summary: summary(report),
    sections: sections.map((section) => section(report)).filter(({ blocks }) => blocks.length > 0),
  };
}

const hasInterval = ({ intervalDays, gaps }: SeriesReport): boolean =>
  intervalDays !== null || gaps.length > 0;

const notCheckedIn = ({ latest, spotChecks }: SeriesReport): number =>
  sum([latest ?? [], spotChecks].flat().map((audit) => auditView(audit).verdicts['not-checked']));

function summary({ series, lastDay, deletedAudits }: PeriodReport): ReportBlock[] {
  const counts = countsOf(series);
  const notChecked = sum(series.map(notCheckedIn));
  const newMatches = sum(series.flatMap(({ rechecks }) => rechecks.map((recheck) => recheck.newMatches)));
  const isUnsure = deletedAudits > 0 || notChecked > 0 || counts.unknown > 0 || series.some(isUncovered);
  const audited = series.filter(({ audits }) => audits.length > 0).length;
  const most = series
    .toSorted((first, second) => second.flow.atEnd - first.flow.atEnd)
    .slice(0, SERIES_ON_PAGE_ONE);
  return [
    {
      type: 'callout',
      tone: counts.overdue > 0 ? 'exposed' : isUnsure ? 'not-checked' : 'accent',
      title: `${counted(counts.atEnd, 'task was', 'tasks were')} outstanding on ${formatDay(lastDay)}${isUnsure ? ', as far as is known' : ''}.`,
      text: joined([
        `The period had ${counted(counts.audits, 'audit')} of ${counted(audited, 'series', 'series')}${counts.incompleteAudits > 0 ? `, and ${counted(counts.incompleteAudits, 'audit was', 'audits were')} incomplete` : ''}.`,
        audited < series.length &&
          `${counted(series.length - audited, 'other series', 'other series')} had none.`,
        deletedAudits > 0 &&
          `${counted(deletedAudits, 'more audit was', 'more audits were')} made and later deleted, so the figures are not the whole period's.`,
        newMatches > 0 &&
          `Incomplete re-checks found ${counted(newMatches, 'new match', 'new matches')}, which the figures include.`,
        notChecked > 0 &&
          `In the latest audits, ${counted(notChecked, 'item was', 'items were')} not checked, and may be exposed.`,
      ]),
    },
    {
      type: 'facts',
      facts: [
        [
          'Time to fix',
          counts.daysToFix
            ? `Median ${counted(counts.daysToFix.median, 'day')}, longest ${counted(counts.daysToFix.longest, 'day')}`
            : 'No fix was shown',
        ],
        ['Overdue', counted(counts.overdue, 'fix', 'fixes')],
        ['Risks accepted', formatCount(counts.accepted)],
        [
          'Missed intervals',
          series.some(hasInterval) ? formatCount(counts.missedIntervals) : 'No interval is set',
        ],
      ],
    },
    heading('Tasks'),
    {
      type: 'figures',
      figures: [
        { value: counts.atStart, label: 'Open at start', tone: 'accent' },
        { value: counts.opened, label: 'Opened', tone: 'accent' },
        { value: counts.fixed, label: 'Fixed', tone: 'not-found' },
        { value: counts.gone, label: 'Gone', tone: 'skipped' },
        { value: counts.unknown, label: 'Unknown', tone: 'not-checked' },
        { value: counts.atEnd, label: 'Open at end', tone: 'exposed' },
      ],
    },
    note(
      'The first two figures add up to the other four, and count a task as open whatever was decided about it. One whose item left the file is gone, and one whose replacement has not been looked up is unknown.',
    ),
    heading(series.length > most.length ? `The ${most.length} series with the most open` : 'Each series'),
    table(
      { Series: 30, 'Latest audit': 22, Audits: 10, Missed: 10, Open: 10, Overdue: 11, 'Not checked': 15 },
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
  ];
}

function seriesCell({ name, kind, intervalDays }: SeriesReport): Text[] {
  return [
    strong(name),
    muted(
      `${AUDIT_KIND_WORDS[kind]}, ${intervalDays ? `every ${counted(intervalDays, 'day')}` : 'no interval'}`,
    ),
  ];
}

function timeline(report: PeriodReport): Section {
  const times = report.series.flatMap(({ audits, gaps }) => [
    ...audits.map(({ startedAt }) => startedAt),
    ...gaps.flatMap(({ due }) => due),
  ]);
  const firstYear = `${times.sort()[0]?.slice(0, 4)}-01`;
  const months: string[] = [];
  // A period given as "since 2000" would otherwise open with pages of empty years.
  const first = report.since > firstYear ? report.since.slice(0, 7) : firstYear;
  for (const at = new Date(first); dayOf(at) <= report.lastDay; at.setUTCMonth(at.getUTCMonth() + 1))
    months.push(at.toISOString().slice(0, 7));
  const monthName = (month: string): string => formatDay(month).slice(2);

  function monthCell({ audits, gaps }: SeriesReport, month: string): Text[] {
    const own = audits.filter(({ startedAt }) => startedAt.startsWith(month));
    const complete = own.filter(({ status }) => status === 'complete').length;
    return [
      ...when<Text>(complete, { text: String(complete), tone: 'accent' }),
      ...when<Text>(own.length > complete, { text: `(${own.length - complete})`, tone: 'not-checked' }),
      ...when<Text>(
        gaps.some(({ due }) => due.some((day) => day.startsWith(month))),
        { text: '×', tone: 'exposed' },
      ),
    ];
  }
  const blocks = [
    paragraph(
      'The number of complete audits in each month, re-checks and spot checks included. Incomplete ones are in brackets, and × is a missed interval.',
    ),
  ];
  for (let from = 0; from < months.length; from += MONTHS_ACROSS) {
    const across = months.slice(from, from + MONTHS_ACROSS);
    const columns = Object.fromEntries(across.map((month) => [monthName(month).slice(0, 3), 6.3]));
    blocks.push(
      heading([...new Set([across[0], across.at(-1)])].map((month = '') => monthName(month)).join(' to ')),
      table(
        { Series: 24, ...columns },
        report.series.map((one) => [seriesCell(one), ...across.map((month) => monthCell(one, month))]),
      ),
    );
  }
  return { title: 'Timeline', blocks };
}

function missed({ series }: PeriodReport): Section {
  const rows = series.flatMap((one) =>
    one.gaps.map(({ last, due, next }): Cell[] => [
      seriesCell(one),
      formatDay(last),
      formatDay(due[0] ?? last),
      next ? formatDay(next) : 'None yet',
      due.length,
    ]),
  );
  const unset = series.filter((one) => !hasInterval(one)).length;
  return {
    title: 'Missed intervals',
    blocks: [
      ...when(
        rows.length > 0,
        table(
          { Series: 32, 'Audit before': 18, Due: 18, 'Next audit': 22, Missed: 10 },
          rows.slice(0, LIMITS.pdf.tasks),
        ),
      ),
      ...remainder(LIMITS.pdf.tasks, rows.length, 'period.json'),
      ...when(
        rows.length === 0 && unset < series.length,
        paragraph('No series that has an interval missed one.'),
      ),
      ...when(
        unset > 0,
        paragraph(
          `${counted(unset, 'series has', 'series have')} no interval set, so nothing shows whether an audit was missed.`,
        ),
      ),
    ],
  };
}

function findings({ series }: PeriodReport): Section {
  const row = (name: string, some: SeriesReport[]): Cell[] => {
    const counts = countsOf(some);
    const { median = '–', longest = '–' } = counts.daysToFix ?? {};
    return [[strong(name)], ...FLOW_COUNTS.map((count) => counts[count]), median, longest];
  };
  return {
    title: 'Tasks and time to fix',
    blocks: [
      table(
        {
          Series: 22,
          'Open at start': 10,
          Opened: 10,
          Fixed: 9,
          Gone: 9,
          Unknown: 11,
          'Open at end': 10,
          'Median days to fix': 12,
          'Most days to fix': 12,
        },
        [...series.map((one) => row(one.name, [one])), ...when(series.length > 1, row('All series', series))],
      ),
    ],
  };
}

function placeCell({ label, series, row, auditId }: SeriesReport['overdue' | 'accepted'][number]): Text[] {
  return [strong(label), muted(auditId ? `${series} · audit ${auditId} · row ${row}` : series)];
}

function overdue({ series, lastDay }: PeriodReport): Section {
  const all = series
    .flatMap((one) => one.overdue)
    .sort((first, second) => first.due.localeCompare(second.due));
  const rows = all
    .slice(0, LIMITS.pdf.others)
    .map((one): Cell[] => [
      placeCell(one),
      PRIORITY_WORDS[one.priority],
      one.owners.join(', ') || [muted('None')],
      formatDay(one.due),
      daysBetween(one.due, lastDay),
    ]);
  return {
    title: 'Overdue',
    blocks: [
      paragraph(
        `On ${formatDay(lastDay)}, ${counted(all.length, 'fix was', 'fixes were')} past due with no decision in force.`,
      ),
      ...when(rows.length > 0, table({ Item: 42, Priority: 15, Owner: 18, Due: 14, 'Days late': 11 }, rows)),
      ...remainder(LIMITS.pdf.others, all.length, 'overdue.csv'),
    ],
  };
}

function accepted({ series }: PeriodReport): Section {
  const all = series.flatMap((one) => one.accepted);
  const long = all.filter(({ decision }) => isLongAcceptance(decision)).length;
  const rows = all
    .slice(0, LIMITS.pdf.tasks)
    .map((risk) => [placeCell(risk), standingCell(risk.decision, risk.status), reasonCell(risk.decision)]);
  return {
    title: 'Risks accepted',
    blocks: [
      paragraph(
        joined([
          `${counted(all.length, 'risk was', 'risks were')} accepted for some part of the period${long > 0 ? `, ${formatCount(long)} of them for longer than a year` : ''}.`,
          all.length > 0 &&
            'Each is shown as it stood when this report was written. Approvers and tickets are as typed.',
        ]),
      ),
      ...when(rows.length > 0, table({ Item: 34, Decision: 30, Reason: 36 }, rows)),
      ...remainder(LIMITS.pdf.tasks, all.length, 'accepted-risks.csv'),
    ],
  };
}

function contents({ series, activity }: PeriodReport): Section {
  return {
    title: 'What this pack holds',
    blocks: [
      table({ Content: 55, Files: 45 }, [
        ['Every audit, with its counts, and the figures of this report', 'period.json'],
        ['Every overdue fix and accepted risk', 'overdue.csv, accepted-risks.csv'],
        [`The activity log of the period: ${counted(activity.length, 'event')}`, 'activity.csv'],
        ...series.flatMap(({ name, files }) =>
          when<Cell[]>(files.length > 0, [[{ text: `Latest report of ${name}` }], files.join(', ')]),
        ),
      ]),
      note('A file that would pass 25 MB is split into numbered parts, each with its own heading.'),
    ],
  };
}

function method({ scope, deletedAudits, deadlines }: PeriodReport): Section {
  return {
    title: 'Method and limits',
    blocks: [
      ...when(scope, paragraph(`Scope, as typed: ${scope}`)),
      {
        type: 'list',
        items: [
          'Days are in UTC, by the clock of the computer that made the audits. Demos are left out.',
          `Only audits that are still stored are counted. Of those that the log shows in the period, ${deletedAudits > 0 ? counted(deletedAudits, 'audit has', 'audits have') : 'none has'} been deleted.`,
          "A task is a vault's entry with anything against it, a card or an address with a match, or a card file that holds what it must not. One that is reopened counts again.",
          'It is fixed when a later audit shows that its reasons are over, and has looked up the password or card that is now in use. If that one has a fault too, the task stays open.',
          'Time to fix runs from the audit that opened a task to the one that showed its fix, so it depends on how often audits were made.',
          deadlines,
          'An interval is missed when its last day passes with no complete audit of a whole file. A re-check meets only an interval of under 28 days. Each day is judged by the interval that was set then, or else by the first.',
          'Owners, and the marks that raise or lower a priority, are those set when this report was written.',
          `The manifest holds the head of the activity log's hash chain, so “verify --earlier” shows whether the log was rewritten since an earlier pack. ${HISTORY_LIMITS}`,
        ],
      },
    ],
  };
}
