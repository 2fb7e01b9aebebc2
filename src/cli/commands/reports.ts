import { extname, resolve } from 'node:path';
import type { Command } from 'commander';
import type { DataKey } from '../../core/engine-api.ts';
import { keyFingerprint, signingKey } from '../../core/index.ts';
import { describeBreak } from '../../shared/activity.ts';
import { counted } from '../../shared/format.ts';
import {
  describeDays,
  FRAMEWORK_IDS,
  HANDOUT_OPTIONS,
  PERIOD_FORMATS,
  periodFileName,
  REPORT_FORMATS,
  type PeriodFormat,
  type PeriodOptions,
  type ReportFormat,
  type ReportOptions,
} from '../../shared/reports.ts';
import { dataKeyFor, throwawayKey } from '../access.ts';
import { EXIT } from '../exit-status.ts';
import { examples, FORCE_HELP, ID_HELP } from '../options/help.ts';
import { rowsWanted, withListing, type ListingOptions } from '../options/listing.ts';
import { day, listOf, oneOf, textUpTo } from '../options/values.ts';
import type { Session } from '../session.ts';
import { facts, paragraph, verbatim, type Lines } from '../terminal/layout.ts';
import { badUsage } from '../usage.ts';
import { activityLines, packLines } from '../views/evidence.ts';
import { statusWarnings } from '../views/status.ts';

const FORMATS = [...REPORT_FORMATS, 'actions', 'handouts'] as const;

const writers = (): Promise<typeof import('../../core/report/index.ts')> =>
  import('../../core/report/index.ts');

interface Destination {
  out?: string;
  force?: boolean;
}

interface ReportFlags extends Destination, Omit<ReportOptions, 'id'> {
  format?: ReportFormat | 'actions' | 'handouts';
}

interface EvidenceFlags extends Destination, PeriodOptions {
  format?: PeriodFormat;
}

interface VerifyOptions {
  pin?: string;
  earlier?: string;
}

interface ActivityOptions extends Destination, ListingOptions {}

export function addReportCommands(program: Command, session: Session): void {
  withReportOptions(program.command('report'))
    .description('write a report, signed pack, action list or handouts')
    .argument('<id>', ID_HELP)
    .option(
      '--format <format>',
      `${FORMATS.join(', ')} (default: by the ending of --out, else pdf)`,
      oneOf(FORMATS),
    )
    .option('--out <path>', 'the file, or the folder for handouts (default: a new name in this folder)')
    .option('--folder <name>', "only this folder's findings")
    .option('--owner <name>', "only this owner's findings")
    .option('--only-new', 'list only what is new since the previous audit')
    .option('--compare-with <id>', 'an earlier audit, or "none" (default: the one before in its series)')
    .addHelpText(
      'after',
      examples(
        'report latest --format pdf --out audit.pdf',
        'report latest --format pack --frameworks cis --out pack.zip',
        'report latest --folder Finance --pseudonyms --out finance.xlsx',
        'report latest --format handouts --out handouts',
        'report latest --format actions --out customers-to-contact.csv',
      ),
    )
    .action((id: string, options: ReportFlags) => report(session, id, options));

  withReportOptions(
    program
      .command('evidence')
      .description('write a signed pack, or a report, on a period')
      .requiredOption('--since <date>', 'its first day, in UTC', day)
      .requiredOption('--until <date>', 'its last day', day)
      .option(
        '--format <format>',
        'pack, or pdf for its report alone (default: by the ending of --out, else pack)',
        oneOf(PERIOD_FORMATS),
      )
      .option('--out <file>', 'the zip or PDF (default: a new name in this folder)'),
  )
    .addHelpText(
      'after',
      examples(
        'evidence --since 2026-01-01 --until 2026-12-31 --out 2026.zip',
        'evidence --since 2026-01-01 --until 2026-03-31 --out q1.pdf',
      ),
    )
    .action((options: EvidenceFlags) => evidence(session, options));

  program
    .command('verify')
    .description('check an evidence pack; exits 1 if it fails')
    .argument('<pack>', 'the zip that "evidence" or "report --format pack" wrote')
    .option('--pin <fingerprint>', 'fail unless this key signed it')
    .option('--earlier <pack>', "fail unless its activity log carries on from this pack's")
    .addHelpText(
      'after',
      examples(
        'verify evidence.zip',
        'verify evidence.zip --pin "$(cat signer.txt)"',
        'verify 2026.zip --earlier 2025.zip',
      ),
    )
    .action((path: string, options: VerifyOptions) => verify(session, path, options));

  withListing(program.command('activity'), 'events')
    .description('show or export the activity log')
    .option('--out <file>', 'export all of it as CSV')
    .option('--force', FORCE_HELP)
    .addHelpText('after', examples('activity', 'activity --out activity.csv'))
    .action((options: ActivityOptions) => activity(session, options));
}

function withReportOptions(command: Command): Command {
  return command
    .option('--force', FORCE_HELP)
    .option('--organisation <name>', 'default: the setting', textUpTo(200))
    .option('--preparer <name>', 'default: the setting', textUpTo(200))
    .option('--marking <text>', 'for each page, or "" for none (default: the setting)', textUpTo(60))
    .option('--reviewer <name>', 'who reviewed it, shown as typed', textUpTo(200))
    .option('--review-date <date>', 'when it was reviewed', day)
    .option('--review-response <text>', 'what the reviewer answered', textUpTo(2000))
    .option('--scope <text>', 'what was audited, in your own words', textUpTo(2000))
    .option('--frameworks <list>', `any of ${FRAMEWORK_IDS.join(', ')} (default: all)`, listOf(FRAMEWORK_IDS))
    .option('--pseudonyms', 'put pseudonyms in place of names');
}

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

async function report(session: Session, given: string, flags: ReportFlags): Promise<void> {
  const { out, force = false, format = formatOf(out), ...chosen } = flags;
  // Ignoring --pseudonyms or --folder would hand over more than the user meant to.
  if (format === 'actions' && Object.keys(chosen).some((name) => name !== 'onlyNew'))
    throw badUsage('An action list takes only --out and --force, with or without --only-new.', 'report');
  if (format === 'handouts' && Object.keys(chosen).some((name) => !(name in HANDOUT_OPTIONS)))
    throw badUsage(
      'Handouts take only --out, --force, --organisation, --preparer, --marking, --folder and --owner.',
      'report',
    );
  const { reportFileName, writeActionList, writeHandouts, writeReport } = await writers();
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

async function evidence(session: Session, flags: EvidenceFlags): Promise<void> {
  const byEnding = extname(flags.out ?? '').toLowerCase() === '.pdf' ? 'pdf' : 'pack';
  const { format = byEnding, out = periodFileName(flags, format), force = false, ...options } = flags;
  const { writePeriodPack, writePeriodReport } = await writers();
  const engine = await session.engine();
  const target = { path: out, overwrite: force };
  const path = resolve(out);
  const saved = { since: options.since, until: options.until, format, path };
  if (format === 'pdf') {
    await writePeriodReport(engine, options, target);
    return session.output.result(saved, () => wrote(`the report for ${describeDays(options)}`, path));
  }
  const dataKey = await dataKeyFor(session);
  await writePeriodPack(engine, options, target, dataKey);
  const { value, lines } = signer(dataKey);
  await session.output.result({ ...saved, ...value }, () => [
    ...wrote(`the evidence pack for ${describeDays(options)}`, path),
    ...lines,
  ]);
}

async function verify(session: Session, path: string, { pin, earlier }: VerifyOptions): Promise<void> {
  // An unset shell variable must not turn the pin off.
  if (pin?.trim() === '') throw badUsage("--pin takes the signer's fingerprint, and it is empty.", 'verify');
  const check = await (await writers()).verifyPack(path, pin, earlier);
  if (!check.valid) session.status = EXIT.needsAction;
  await session.output.result(check, () => packLines(check));
}

async function activity(session: Session, options: ActivityOptions): Promise<void> {
  const engine = await session.engine();
  const chain = engine.queries.activityChain({});
  if (chain.brokenAt !== null) session.output.note(describeBreak(chain));
  if (options.out === undefined) {
    const events = [...engine.results.activity()].reverse();
    return session.output.result({ activity: events, chain }, () =>
      activityLines(events, rowsWanted(options)),
    );
  }
  await (await writers()).writeActivityLog(engine, { path: options.out, overwrite: options.force ?? false });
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
  const { writeChanges } = await writers();
  const { rows } = await writeChanges(
    await session.engine(),
    { oldId, newId },
    { path: out, overwrite: force },
  );
  const path = resolve(out);
  await session.output.result({ path, rows }, () => wrote(counted(rows, 'change'), path));
}
