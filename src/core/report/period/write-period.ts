import type { AuditSummary } from '../../../shared/audits.ts';
import { dayOf } from '../../../shared/days.ts';
import { UserError } from '../../../shared/errors.ts';
import { describeDays, type PeriodOptions } from '../../../shared/reports.ts';
import type { DataKey, Engine } from '../../engine-api.ts';
import { isWithin, overdueIn, type SeriesPeriod } from '../../queries/period.ts';
import { controlResults } from '../controls/assess.ts';
import { documentOf } from '../document/document.ts';
import { activityCsv } from '../formats/activity-csv.ts';
import { itemsCsv } from '../formats/items-csv.ts';
import { reportJson } from '../formats/json.ts';
import { pdfBytes, pdfOf } from '../formats/pdf/pdf.ts';
import { createNumberings, createPseudonyms, type Pseudonyms } from '../model/pseudonyms.ts';
import { buildReport, letterheadOf, typedWordsOf, type Report } from '../model/report.ts';
import { otherTasks, select } from '../model/selection.ts';
import { addInParts, MAX_PART_BYTES, tooLarge } from '../pack/parts.ts';
import { signedZip } from '../pack/write-pack.ts';
import type { Content } from '../write-whole.ts';
import type { AddMember } from '../zip.ts';
import { coverOf } from './cover.ts';
import { acceptedCsv, controlsCsv, overdueCsv, periodJson, tasksCsv } from './data-files.ts';
import {
  activityIn,
  countsOf,
  deletedIn,
  isUncovered,
  seriesReport,
  type PeriodReport,
  type SeriesReport,
} from './model.ts';

/** Adds a series' own reports to a pack, and gives the members' names. */
type AddSeries = (
  real: SeriesPeriod,
  stem: string,
  pseudonymsFor?: (audit: AuditSummary) => Pseudonyms,
) => Promise<string[]>;

/** One series' rows are in memory at a time, so a pack gets their reports as this goes, and its cover last. */
async function periodReport(
  snapshot: Engine,
  options: PeriodOptions,
  addSeries?: AddSeries,
): Promise<PeriodReport> {
  const { since, until, frameworks } = options;
  const letterhead = letterheadOf(snapshot, options);
  const lastDay = until < letterhead.generatedAt ? until : dayOf(letterhead.generatedAt);
  const numberings = options.pseudonyms ? createNumberings() : null;
  const series: SeriesReport[] = [];
  for (const real of snapshot.results.period(options, lastDay)) {
    const number = series.length + 1;
    const name = numberings ? `Series ${number}` : real.name;
    const pseudonymsFor = numberings && ((audit: AuditSummary) => createPseudonyms(audit, numberings, name));
    const own = seriesReport(real, name, pseudonymsFor, numberings, ({ id, running }) =>
      running ? [] : controlResults(select(snapshot, { id, frameworks })),
    );
    series.push({
      ...own,
      files: (await addSeries?.(real, stemOf(number, name), pseudonymsFor ?? undefined)) ?? [],
    });
  }
  const activity = activityIn(snapshot, options, numberings);
  // The pack's head covers the log up to here.
  const lastEvent = snapshot.results.packedChains().at(-1)?.events ?? 0;
  const firstDay = series
    .flatMap(({ tasks }) => tasks)
    .reduce((first, { firstSeen }) => (firstSeen < first ? firstSeen : first), since);
  return {
    deadlines: snapshot.results.deadlinesBetween(firstDay, lastDay),
    since,
    until,
    lastDay,
    deletedAudits: deletedIn(snapshot, activity),
    ...letterhead,
    ...typedWordsOf(options),
    pseudonyms: numberings !== null,
    series,
    pack: addSeries ? { activity: activity.filter(({ number }) => number <= lastEvent) } : null,
  };
}

/** The cover alone, as a PDF. */
export async function periodPdfOf(snapshot: Engine, options: PeriodOptions): Promise<Content> {
  checkPeriod(snapshot, options);
  return pdfOf(coverOf(await periodReport(snapshot, options)));
}

export function periodPackOf(snapshot: Engine, options: PeriodOptions, dataKey: DataKey): Content {
  checkPeriod(snapshot, options);
  return signedZip(snapshot, letterheadOf(snapshot, options), dataKey, async (add) => {
    const report = await periodReport(snapshot, options, async (real, stem, pseudonymsFor) => {
      const files: string[] = [];
      const reported = [
        { audit: real.latest, ending: '' },
        ...real.spotChecks.map((audit) => ({ audit, ending: `.spot-check-${audit.id}` })),
        ...real.rechecks.map(({ audit }) => ({ audit, ending: `.recheck-${audit.id}` })),
      ];
      for (const { audit, ending } of reported) {
        if (!audit || !isWithin(options, audit.startedAt)) continue;
        const selection = select(snapshot, { ...options, id: audit.id }, { pseudonymsFor });
        files.push(...(await addReport(add, stem + ending, buildReport(snapshot, selection))));
      }
      return files;
    });
    await addCover(add, report);
    const { since, until, series } = report;
    const { audits } = countsOf(series);
    return {
      version: 2,
      period: { since, until, series: series.length, audits, complete: !series.some(isUncovered) },
    };
  });
}

function checkPeriod(snapshot: Engine, period: PeriodOptions): void {
  if (period.since > period.until)
    throw new UserError('bad-period', 'The period ends before it starts.', 'Give the earlier day first.');
  if (snapshot.queries.listAudits({}).some(({ demo, startedAt }) => !demo && isWithin(period, startedAt)))
    return;
  throw new UserError(
    'empty-period',
    `No audit was started from ${describeDays(period)}. Demos and deleted audits do not count.`,
    'Check the dates, which are in UTC, and the workspace.',
  );
}

/**
 * The start of a series' file names, plain enough for any file system and the manual's shell script. The number keeps
 * it unique.
 */
function stemOf(number: number, name: string): string {
  const words =
    name
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .slice(0, 40)
      .match(/[a-z\d]+/g) ?? [];
  return [String(number).padStart(2, '0'), ...words].join('-');
}

async function addWhole(add: AddMember, name: string, content: Buffer): Promise<string> {
  if (content.length > MAX_PART_BYTES) throw tooLarge(name);
  await add(name, [content]);
  return name;
}

/** Gives the members' names. */
export async function addReport(
  add: AddMember,
  stem: string,
  report: Report,
  limit?: number,
): Promise<string[]> {
  return [
    await addWhole(add, `${stem}.pdf`, await pdfBytes(documentOf(report))),
    ...(await addInParts(
      add,
      `${stem}.csv`,
      (cut) => {
        const rows = cut(report.rows('row'));
        return () => itemsCsv({ ...report, rows: () => rows });
      },
      limit,
    )),
    ...(await addInParts(
      add,
      `${stem}.json`,
      (cut) => {
        const [changes, rows] = [cut(report.comparison?.changes ?? []), cut(report.rows('row'))];
        const tasks = cut(otherTasks(report));
        return () => reportJson({ ...report, rows: () => rows }, changes, tasks);
      },
      limit,
    )),
  ];
}

async function addCover(add: AddMember, report: PeriodReport): Promise<void> {
  const addCsv = <Row>(
    name: string,
    all: Row[],
    write: (rows: Iterable<Row>) => Iterable<string>,
  ): Promise<string[]> =>
    addInParts(add, name, (cut) => {
      const rows = cut(all);
      return () => write(rows);
    });
  await addWhole(add, 'cover.pdf', await pdfBytes(coverOf(report)));
  await addWhole(add, 'period.json', Buffer.from(periodJson(report)));
  const tasks = report.series.flatMap((one) => one.tasks);
  const audits = report.series.flatMap((one) => one.audits);
  await addCsv('tasks.csv', tasks, (rows) => tasksCsv(rows, report.lastDay));
  await addCsv(
    'controls.csv',
    audits.flatMap((audit) => audit.controls.map((control) => ({ audit, control }))),
    controlsCsv,
  );
  await addCsv(
    'overdue.csv',
    report.series.flatMap((one) => overdueIn(one.tasks)),
    overdueCsv,
  );
  await addCsv(
    'accepted-risks.csv',
    report.series.flatMap(({ accepted }) => accepted),
    acceptedCsv,
  );
  await addCsv('activity.csv', report.pack?.activity ?? [], activityCsv);
}
