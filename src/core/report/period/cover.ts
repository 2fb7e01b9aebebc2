// The report on a period, which is also the cover of its pack.
import { dayOf, daysBetween } from '../../../shared/days.ts';
import { counted, formatCount, formatDay, joined, sentences } from '../../../shared/format.ts';
import { KIND_FACTS } from '../../../shared/kinds.ts';
import { isLongAcceptance } from '../../../shared/marks.ts';
import { describeDays, FRAMEWORKS, HISTORY_LIMITS, INCOMPLETE_PERIOD } from '../../../shared/reports.ts';
import { PRIORITIES, PRIORITY_WORDS } from '../../../shared/tasks.ts';
import { FLOW_COUNTS, overdueIn } from '../../queries/period.ts';
import { LIMITS, type Cell, type ReportDocument, type Section, type Text } from '../document/blocks.ts';
import { heading, muted, note, paragraph, remainder, strong, table, when } from '../document/cells.ts';
import { describeResults } from '../document/controls.ts';
import { reasonCell, reviewSection, decisionStateCell } from '../document/decisions.ts';
import { fromLetterhead } from '../document/document.ts';
import { extentWords } from '../model/words.ts';
import { countsOf, hasInterval, isUncovered, type PeriodReport, type SeriesReport } from './model.ts';
import { summary } from './summary.ts';

const MONTHS_ACROSS = 12;
const CONTROLS_NAMED = 3;

export function coverOf(report: PeriodReport): ReportDocument {
  const sections = [findings, controls, overdue, accepted, timeline, missed, reviewSection, contents, method];
  return {
    title: 'Exposure report',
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

function seriesCell({ name, kind, intervalDays }: SeriesReport): Text[] {
  return [
    strong(name),
    muted(
      `${KIND_FACTS[kind].name}, ${intervalDays ? `every ${counted(intervalDays, 'day')}` : 'no interval'}`,
    ),
  ];
}

/** A report that is saved alone has no file beside it to point to. */
function fileOf({ pack }: PeriodReport, name: string): string {
  return pack ? name : `In the period's evidence pack, ${name}`;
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

function missed(report: PeriodReport): Section {
  const { series } = report;
  const rows = series.flatMap((one) =>
    one.gaps.map(({ last, due, next }): Cell[] => [
      // Its present interval need not be the one that was missed.
      [strong(one.name)],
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
      ...remainder(LIMITS.pdf.tasks, rows.length, fileOf(report, 'period.json')),
      ...when(
        rows.length === 0 && unset < series.length,
        paragraph('No series that has an interval missed one.'),
      ),
      ...when(
        // Page one says so when no series has one.
        unset > 0 && unset < series.length,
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
      note(
        'The first two figures add up to the next four, and count a task as open whatever was decided about it. One whose item left the file is gone, and one whose replacement has not been looked up is unknown.',
      ),
    ],
  };
}

/** Audit by audit, since the latest shows nothing of a bad file earlier in the period. */
function controls(report: PeriodReport): Section {
  const all = report.series
    .flatMap(({ audits }) => audits)
    .filter((audit) => audit.controls.length > 0)
    .map((audit) => ({
      audit,
      worst: audit.controls
        .filter(({ exceptionCount }) => exceptionCount > 0)
        .sort((first, second) => second.exceptionCount - first.exceptionCount)
        .slice(0, CONTROLS_NAMED),
    }));
  const most = ({ worst }: (typeof all)[number]): number => worst[0]?.exceptionCount ?? 0;
  const shown = new Set(
    all.toSorted((first, second) => most(second) - most(first)).slice(0, LIMITS.pdf.tasks),
  );
  const rows = all
    .filter((one) => shown.has(one))
    .map(({ audit, worst }): Cell[] => [
      [
        strong(audit.series),
        muted(
          joined(' · ', [
            formatDay(audit.startedAt),
            `audit ${audit.id}`,
            extentWords(audit)?.word.toLowerCase(),
            audit.status === 'incomplete' && audit.status,
          ]),
        ),
      ],
      describeResults(audit.controls),
      worst.map(({ exceptionCount, title, framework, reference }) => ({
        text: `${formatCount(exceptionCount)} to “${title}” (${FRAMEWORKS[framework]}: ${reference})`,
      })),
    ]);
  return {
    title: 'Controls',
    blocks: when(
      rows.length > 0,
      table({ Audit: 25, Controls: 19, 'Most exceptions': 56 }, rows),
      note(
        sentences([
          rows.length < all.length &&
            `These are the ${rows.length} audits with the most exceptions, of ${formatCount(all.length)}.`,
          'A result is evidence for an assessor, not an opinion on compliance.',
          `${fileOf(report, 'controls.csv')} has every result of every audit.`,
        ]),
      ),
    ),
  };
}

function placeCell({ label, series, row, auditId }: SeriesReport['tasks' | 'accepted'][number]): Text[] {
  return [strong(label), muted(auditId ? `${series} · audit ${auditId} · row ${row}` : series)];
}

function overdue(report: PeriodReport): Section {
  const { series, lastDay } = report;
  const all = overdueIn(series.flatMap(({ tasks }) => tasks)).sort(
    (first, second) => PRIORITIES.indexOf(first.priority) - PRIORITIES.indexOf(second.priority),
  );
  const rows = all
    .slice(0, LIMITS.pdf.others)
    .map((one): Cell[] => [
      placeCell(one),
      PRIORITY_WORDS[one.priority],
      one.owners.join(', ') || [muted('None')],
      formatDay(one.due ?? lastDay),
      daysBetween(one.due ?? lastDay, lastDay),
    ]);
  return {
    title: 'Overdue',
    blocks: [
      paragraph(
        `On ${formatDay(lastDay)}, ${counted(all.length, 'fix was', 'fixes were')} past due with no decision in force.`,
      ),
      ...when(rows.length > 0, table({ Item: 42, Priority: 15, Owner: 18, Due: 14, 'Days late': 11 }, rows)),
      ...remainder(LIMITS.pdf.others, all.length, fileOf(report, 'overdue.csv')),
    ],
  };
}

function accepted(report: PeriodReport): Section {
  const all = report.series.flatMap((one) => one.accepted);
  const long = all.filter(({ decision }) => isLongAcceptance(decision)).length;
  const rows = all
    .slice(0, LIMITS.pdf.tasks)
    .map((risk) => [
      placeCell(risk),
      decisionStateCell(risk.decision, risk.status),
      reasonCell(risk.decision),
    ]);
  return {
    title: 'Risks accepted',
    blocks: [
      paragraph(
        sentences([
          `${counted(all.length, 'risk was', 'risks were')} accepted for some part of the period${long > 0 ? `, ${formatCount(long)} of them for longer than a year` : ''}.`,
          all.length > 0 &&
            'Each is shown as it stood when this report was written. Approvers and tickets are as typed.',
        ]),
      ),
      ...when(rows.length > 0, table({ Item: 34, Decision: 30, Reason: 36 }, rows)),
      ...remainder(LIMITS.pdf.tasks, all.length, fileOf(report, 'accepted-risks.csv')),
    ],
  };
}

function contents({ series, pack }: PeriodReport): Section {
  const title = 'What this pack holds';
  if (!pack) return { title, blocks: [] };
  return {
    title,
    blocks: [
      table({ Content: 55, Files: 45 }, [
        ['Every audit, with its counts, and the figures of this report', 'period.json'],
        ['Every task, with its dates, decision and proof', 'tasks.csv'],
        ["Each audit's control results", 'controls.csv'],
        ['Every overdue fix and accepted risk', 'overdue.csv, accepted-risks.csv'],
        [`The activity log of the period: ${counted(pack.activity.length, 'event')}`, 'activity.csv'],
        ...series.flatMap(({ name, files }) =>
          when<Cell[]>(files.length > 0, [[{ text: `Latest report of ${name}` }], files.join(', ')]),
        ),
      ]),
      note('A file that would pass 25 MB is split into numbered parts, each with its own heading.'),
    ],
  };
}

function method({ series, scope, deletedAudits, deadlines, pack }: PeriodReport): Section {
  return {
    title: 'Method and limits',
    blocks: [
      ...when(scope, paragraph(`Scope, as typed: ${scope}`)),
      {
        type: 'list',
        items: [
          'Days are in UTC, by the clock of the computer that made the audits. Demos are left out.',
          `Only audits that are still stored are counted. Of those that the log shows in the period, ${deletedAudits > 0 ? counted(deletedAudits, 'audit has', 'audits have') : 'none has'} been deleted.`,
          "A task is a vault's entry with anything against it, a card or an address with a match, or a card file that holds what it must not. A card that has only expired has none. A task that is reopened counts again.",
          ...when(
            series.some(({ tasks }) => tasks.some(({ isCounted }) => !isCounted)),
            `The tasks' figures leave out the addresses that a vault uses, which count among the people, and requests that were withdrawn.${pack ? ' In tasks.csv these have “no” under in_totals.' : ''}`,
          ),
          'It is fixed when a later audit shows that its reasons are over, and has looked up what is now in use. If that has a fault too, the task stays open.',
          'Time to fix runs from the audit that opened a task to the one that showed its fix, so it depends on how often audits were made.',
          deadlines,
          'An interval is missed when its last day passes with no complete audit of a whole file. A re-check meets only an interval of under 28 days. Each day is judged by the interval that was set then, or else by the first.',
          'Owners, and the marks that raise or lower a priority, are those set when this report was written.',
          pack
            ? `The manifest holds the head of the activity log's hash chain, so “verify --earlier” shows whether the log was rewritten since an earlier pack. ${HISTORY_LIMITS}`
            : "This report is not signed. The period's evidence pack is, and holds the records behind it.",
        ],
      },
    ],
  };
}
