import { Option, type Command } from 'commander';
import type { Access, Draft, RunOptions } from '../../core/engine-api.ts';
import { latestInSeries, type AuditSummary, type Choices, type Preview } from '../../shared/audits.ts';
import type { ColumnMapping } from '../../shared/columns.ts';
import { namingFile, UserError, withRemedy } from '../../shared/errors.ts';
import { SKIPPABLE, KIND_FACTS, takes, type Skippable } from '../../shared/kinds.ts';
import { MANAGER_WORDS, MANAGERS } from '../../shared/origin.ts';
import { sharedRequestLimit } from '../../shared/request-limit.ts';
import { ownSeries } from '../../shared/series.ts';
import type { AuditKind } from '../../shared/verdicts.ts';
import { withAccess } from '../access.ts';
import { auditExitStatus, EXIT } from '../exit-status.ts';
import {
  applyRetention,
  conclude,
  watched,
  withLookUps,
  withName,
  withPasswordSources,
  type LookUpOptions,
} from '../look-ups.ts';
import { addColumnOptions, mainColumnFlag } from '../options/columns.ts';
import { examples } from '../options/help.ts';
import { listOf, oneOf, textUpTo } from '../options/values.ts';
import { auditValue } from '../print-audit.ts';
import type { Session } from '../session.ts';
import { step } from '../terminal/layout.ts';
import { unlocked, withKeyFile, withPassword, type UnlockOptions } from '../unlock.ts';
import { badUsage } from '../usage.ts';
import { listLines } from '../views/list.ts';
import { previewLines } from '../views/preview.ts';

const FILE_HELP = '. It may be compressed or encrypted, and - reads standard input';

const KEEP_HELP = 'keep the look-ups, sealed, for "recheck"';

interface AuditOptions extends LookUpOptions, UnlockOptions {
  name?: string;
  encoding?: string;
  series?: string;
  whole?: true;
  partial?: true;
  skip?: Skippable[];
  since?: string;
  until?: string;
  keep?: boolean;
  dryRun?: boolean;
}

interface AuditTarget {
  kind: AuditKind;
  paths: string[];
  columns?: ColumnMapping;
}

export function addAuditCommands(program: Command, session: Session): void {
  const vault = program
    .command('vault')
    .description("audit a password manager's vault or export")
    .argument(
      '[file...]',
      `any export, recognised by its content, or a table of logins${FILE_HELP}. Several are each audited into their own series`,
    )
    .addOption(
      new Option(
        '--from <manager>',
        `in place of a file, read ${MANAGERS.join(' or ')} through its own program, bw or op. With --offline, bw does not sync first`,
      )
        .argParser(oneOf(MANAGERS))
        .conflicts(['keyFile', 'encoding']),
    )
    .addHelpText(
      'after',
      examples(
        'vault bitwarden.json --dry-run',
        'vault bitwarden.json --pwned',
        'vault --from bitwarden --pwned',
        'vault team.kdbx --key-file team.keyx --keep',
        'pass show team | exposure-audit vault team.kdbx --password-stdin --json',
        'vault chrome.csv --offline --corpus pwnedpasswords.txt',
        'vault logins.xlsx --password-column 3 --title-column System',
      ),
    );
  withPasswordSources(withKeyFile(vault))
    .option('--skip <kinds>', `leave out any of: ${SKIPPABLE.join(', ')}`, listOf(SKIPPABLE))
    .option('--keep', KEEP_HELP);
  asAudit(vault, 'vault', session);

  const cards = program
    .command('cards')
    .description('check payment cards on file')
    .argument('<file...>', `CSV, TSV, xlsx, JSON, JSON Lines or one number a line${FILE_HELP}`)
    .option(
      '--skip <kinds>',
      'short-cards leaves out numbers of under 16 digits',
      listOf(KIND_FACTS.cards.skippable),
    )
    .addHelpText(
      'after',
      examples(
        'cards cards-on-file.csv',
        'cards migration.csv.gpg',
        'cards north.xlsx south.xlsx --column PAN --id-column Customer',
        'report latest --format actions --out customers-to-contact.csv',
      ),
    );
  asAudit(cards, 'cards', session);

  const emails = program
    .command('emails')
    .description('check a list of email addresses')
    .argument('<file>', `text, CSV or xlsx, with addresses or their SHA-256 hashes${FILE_HELP}`)
    .option(
      '--since <date>',
      'only exposures from this date, as YYYY-MM-DD; the service probably goes by when it added them',
    )
    .option('--until <date>', 'only exposures up to this date')
    .option('--keep', KEEP_HELP)
    .addHelpText('after', examples('emails staff.csv --keep', 'emails staff.csv --since 2025-01-01'));
  asAudit(emails, 'emails', session);
}

function asAudit(command: Command, kind: AuditKind, session: Session): void {
  withLookUps(withName(withPassword(command)))
    .option(
      '--encoding <name>',
      'the encoding of text that is not Unicode, such as windows-1252',
      textUpTo(40),
    )
    .option(
      '--series <name>',
      'the series to join or start (default: the one that held most of this input)',
      textUpTo(200),
    )
    .option('--whole', 'the input is all of its series, so what it lacks is gone (default: its rows decide)')
    .addOption(
      new Option('--partial', 'the input is a spot check, and closes nothing that it lacks').conflicts(
        'whole',
      ),
    )
    .option('--dry-run', 'show what was recognised and what would be sent, and stop');
  const columns = addColumnOptions(command, kind);
  command.action((paths: string | string[], options: AuditOptions) => {
    const target = { kind, paths: [paths].flat(), columns: columns() };
    if (options.from ? target.paths.length > 0 : target.paths.length === 0)
      throw badUsage(
        `Name a file, or give --from ${MANAGERS.join(' or --from ')}${options.from ? ', but not both' : ''}.`,
        kind,
      );
    if (options.from && target.columns)
      throw badUsage('--from reads no table, so it takes no columns.', kind);
    if (target.paths.length > 1 && !takes(kind, 'several-files'))
      return auditVaults(session, target, options);
    return audit(session, target, options);
  });
}

async function audit(session: Session, target: AuditTarget, options: AuditOptions): Promise<void> {
  const choices = choicesOf(options);
  session.statusIfCancelled = EXIT.incomplete;
  const { queries } = await session.engine();
  await withAccess(session, false, async (access) => {
    const draft = await openDraft(session, target, options, access);
    if (options.dryRun) {
      const preview = await watched(session, options, (run) => draft.preview({ ...choices, ...run }));
      return session.output.result(previewValue(preview), () => previewLines(preview, choices));
    }
    const earlier = queries.listAudits({});
    const finished = await watched(session, options, (run) => draft.run({ ...choices, ...run }));
    noteEndOfRechecks(session, finished, earlier);
    return conclude(session, finished);
  });
}

/** Audits several vault files, each into its own series. */
async function auditVaults(session: Session, target: AuditTarget, options: AuditOptions): Promise<void> {
  const choices = choicesOf(options);
  if ((choices.name ?? choices.series) !== undefined)
    throw badUsage('--name and --series take one vault at a time.', 'vault');
  session.statusIfCancelled = EXIT.incomplete;
  const { output } = session;
  await withAccess(session, false, async (access) => {
    // All are opened first, so that a bad one is refused before any work.
    const drafts: Draft[] = [];
    for (const [index, path] of target.paths.entries()) {
      try {
        drafts.push(await openDraft(session, { ...target, paths: [path] }, options, access));
      } catch (error) {
        throw namingFile(error, index, target.paths.length);
      }
    }

    const earlier = (await session.engine()).queries.listAudits({});
    const limit = sharedRequestLimit(options.maxRequests);
    const previews: Preview[] = [];
    const audits: AuditSummary[] = [];
    await watched(session, options, async (run: RunOptions) => {
      for (const draft of drafts) {
        const taken = (options.dryRun ? previews : audits).map(({ series }) => series);
        const preview = await draft.preview({ ...choices, ...run });
        const own = { ...choices, ...run, ...ownSeries(preview, taken) };
        if (options.dryRun) previews.push(own.startSeries ? await draft.preview(own) : preview);
        else audits.push(await draft.run({ ...own, ...limit() }));
      }
    });
    if (options.dryRun)
      return output.result({ dryRun: true, audits: previews.map(previewValue) }, () =>
        previews.flatMap((preview) => [...previewLines(preview, choices), '']),
      );
    for (const audit of audits) noteEndOfRechecks(session, audit, earlier);
    session.status = Math.max(...audits.map(auditExitStatus));
    await output.result({ audits: audits.map(auditValue) }, () => [
      ...listLines(audits),
      '',
      ...step('See what to do first, and the passwords that they share:', 'overview'),
    ]);
    await applyRetention(session, audits);
  });
}

function choicesOf({ name, series, whole, partial, skip, since, until, keep }: AuditOptions): Choices {
  const range = since || until ? { since, until } : undefined;
  return { name, series, whole: partial ? false : whole, skip, keep, range };
}

async function openDraft(
  session: Session,
  { kind, paths, columns }: AuditTarget,
  options: AuditOptions,
  access: Access,
): Promise<Draft> {
  const engine = await session.engine();
  const { from, encoding, offline } = options;
  return unlocked(session.output, paths, options, (input) => {
    if (!from) return engine.open({ kind, columns, encoding, ...input }, access);
    if (process.stderr.isTTY) session.output.transient(`Reading ${MANAGER_WORDS[from].name}…`);
    const live = { ...input, kind, files: [{ manager: from }], cached: offline };
    return session.cancellable((signal) => engine.open(live, access, signal));
  }).catch((error: unknown) => {
    throw withColumnFlag(error, kind);
  });
}

function previewValue(preview: Preview): object {
  return { dryRun: true, ...preview };
}

/** Unsaid, a scheduled `recheck --all` would leave the series out, and its silence be taken for good news. */
function noteEndOfRechecks(
  { output }: Session,
  { kind, series, extent, kept, demo }: AuditSummary,
  earlier: AuditSummary[],
): void {
  if (extent === 'whole' && !kept && !demo && latestInSeries(earlier, kind, series)?.kept)
    output.note(
      `The re-checks of “${series}” end with this audit. To keep them going, audit the file with --keep.`,
    );
}

function withColumnFlag(error: unknown, kind: AuditKind): unknown {
  if (!(error instanceof UserError) || !error.columns) return error;
  const flags = `Give it with ${mainColumnFlag(kind)}; "exposure-audit ${kind} --help" has the other column options.`;
  return withRemedy(error, `${error.remedy} ${flags}`);
}
