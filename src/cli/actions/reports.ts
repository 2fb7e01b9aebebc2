import { extname, resolve } from 'node:path';
import { keyFingerprint, signingKey } from '../../core/index.ts';
import {
  reportFileName,
  verifyPack,
  writeActionList,
  writeActivityLog,
  writeChanges,
  writeHandouts,
  writePeriodPack,
  writeReport,
} from '../../core/report/index.ts';
import type { DataKey } from '../../core/engine-api.ts';
import { describeBreak } from '../../shared/activity.ts';
import { counted } from '../../shared/format.ts';
import {
  describeDays,
  HANDOUT_OPTIONS,
  periodFileName,
  type PeriodOptions,
  REPORT_FORMATS,
  type ReportFormat,
  type ReportOptions,
} from '../../shared/reports.ts';
import { dataKeyFor, throwawayKey } from '../access.ts';
import { EXIT } from '../exit-status.ts';
import type { Session } from '../session.ts';
import { facts, paragraph, verbatim, type Lines } from '../terminal/layout.ts';
import { badUsage } from '../usage.ts';
import { activityLines, packLines } from '../views/evidence.ts';
import { statusWarnings } from '../views/status.ts';
import { rowsWanted, type ListingOptions } from './history.ts';

interface Destination {
  out?: string;
  force?: boolean;
}

export interface ReportFlags extends Destination, Omit<ReportOptions, 'id'> {
  format?: ReportFormat | 'actions' | 'handouts';
}

export interface EvidenceFlags extends Destination, PeriodOptions {}

export interface VerifyOptions {
  pin?: string;
  earlier?: string;
}

export interface ActivityOptions extends Destination, ListingOptions {}

function formatOf(out?: string): ReportFormat {
  if (out === undefined) return 'pdf';
  const ending = extname(out).slice(1).toLowerCase();
  const format = ending === 'zip' ? 'pack' : REPORT_FORMATS.find((name) => name === ending);
  if (!format)
    throw badUsage("The file's ending does not say which format to write. Give --format.", 'report');
  return format;
}

function wrote(what: string, path: string): string[] {
  return [...paragraph(`Wrote ${what} to`), verbatim(path, 2)];
}

export async function report(session: Session, given: string, flags: ReportFlags): Promise<void> {
  const { out, force = false, format = formatOf(out), ...chosen } = flags;
  // Ignoring --pseudonyms or --folder would hand over more than the user meant to.
  if (format === 'actions' && Object.keys(chosen).some((name) => name !== 'onlyNew'))
    throw badUsage('An action list takes only --out and --force, with or without --only-new.', 'report');
  if (format === 'handouts' && Object.keys(chosen).some((name) => !(name in HANDOUT_OPTIONS)))
    throw badUsage(
      'Handouts take only --out, --force, --organisation, --preparer, --marking, --folder and --owner.',
      'report',
    );
  const engine = await session.engine();
  const audit = engine.queries.audit({ id: given });
  const { id, status, demo } = audit;
  const target = { path: out ?? reportFileName(audit, format), overwrite: force };
  const path = resolve(target.path);
  const print = (more: object, lines: Lines): Promise<void> => {
    for (const warning of statusWarnings(audit)) session.output.note(warning);
    return session.output.result({ id, status, demo, format, path, ...more }, () => lines);
  };

  if (format === 'actions') {
    const { rows } = await writeActionList(engine, id, target, chosen);
    return print({ rows }, wrote(`the action list of ${counted(rows, 'card')}`, path));
  }
  if (format === 'handouts') {
    const handouts = await writeHandouts(engine, { ...chosen, id }, target);
    return print({ handouts }, [
      ...wrote(`${counted(handouts.length, 'handout')}, each as a PDF and a mail draft,`, path),
      ...handouts.flatMap(({ pdf, open }) =>
        paragraph(`${pdf}: ${counted(open, 'open entry', 'open entries')}`),
      ),
    ]);
  }
  const options = { ...chosen, id, compareWith: chosen.compareWith === 'none' ? null : chosen.compareWith };
  const dataKey = format === 'pack' ? await dataKeyFor(session) : throwawayKey();
  await writeReport(engine, options, format, target, dataKey);
  if (format !== 'pack') return print({}, wrote(`the report of audit ${id}`, path));
  const { value, lines } = signer(dataKey);
  return print(value, [...wrote(`the evidence pack of audit ${id}`, path), ...lines]);
}

function signer(dataKey: DataKey): { value: object; lines: Lines } {
  const fingerprint = keyFingerprint(signingKey(dataKey));
  return {
    value: { fingerprint, pinnable: dataKey.lasting },
    lines: facts([
      ['Signer', dataKey.lasting ? fingerprint : 'A key held only in memory, which cannot be pinned'],
    ]),
  };
}

export async function evidence(session: Session, flags: EvidenceFlags): Promise<void> {
  const { out = periodFileName(flags), force = false, ...options } = flags;
  const engine = await session.engine();
  const dataKey = await dataKeyFor(session);
  await writePeriodPack(engine, options, { path: out, overwrite: force }, dataKey);
  const path = resolve(out);
  const { value, lines } = signer(dataKey);
  await session.output.result({ since: options.since, until: options.until, path, ...value }, () => [
    ...wrote(`the evidence pack for ${describeDays(options)}`, path),
    ...lines,
  ]);
}

export async function verify(session: Session, path: string, { pin, earlier }: VerifyOptions): Promise<void> {
  // An unset shell variable must not turn the pin off.
  if (pin?.trim() === '') throw badUsage("--pin takes the signer's fingerprint, and it is empty.", 'verify');
  const check = await verifyPack(path, pin, earlier);
  if (!check.valid) session.status = EXIT.needsAction;
  await session.output.result(check, () => packLines(check));
}

export async function activity(session: Session, options: ActivityOptions): Promise<void> {
  const engine = await session.engine();
  const chain = engine.queries.activityChain({});
  if (chain.brokenAt !== null) session.output.note(describeBreak(chain));
  if (options.out === undefined) {
    const events = [...engine.results.activity()].reverse();
    return session.output.result({ activity: events, chain }, () =>
      activityLines(events, rowsWanted(options)),
    );
  }
  await writeActivityLog(engine, { path: options.out, overwrite: options.force ?? false });
  const path = resolve(options.out);
  await session.output.result({ path }, () => wrote('the activity log', path));
}

export async function exportChanges(
  session: Session,
  oldId: string,
  newId: string,
  out: string,
  force = false,
): Promise<void> {
  const { rows } = await writeChanges(
    await session.engine(),
    { oldId, newId },
    { path: out, overwrite: force },
  );
  const path = resolve(out);
  await session.output.result({ path, rows }, () => wrote(counted(rows, 'change'), path));
}
