import { join, resolve } from 'node:path';
import type { Command } from 'commander';
import { toProblem } from '../../core/index.ts';
import { sampleFile } from '../../sandbox/samples.ts';
import type { AuditSummary } from '../../shared/audits.ts';
import { UserError } from '../../shared/errors.ts';
import { REASON_WORDS } from '../../shared/reasons.ts';
import type { AuditKind } from '../../shared/verdicts.ts';
import { throwawayKey, withSandbox } from '../access.ts';
import { EXIT } from '../exit-status.ts';
import { watched } from '../look-ups.ts';
import { examples, FORCE_HELP } from '../options/help.ts';
import { printAudit } from '../print-audit.ts';
import type { Session } from '../session.ts';
import { demoLines } from '../views/audit.ts';

interface DemoOptions {
  out?: string;
  force?: boolean;
}

export function addDemoCommand(program: Command, session: Session): void {
  program
    .command('demo')
    .summary('audit the sample files and write a report')
    .description(
      'Audits an invented vault, card list and address list against the built-in sandbox, and writes a PDF report. Needs no account, keychain, network or display.',
    )
    .option('--out <file>', 'where to write the PDF (default: a new name in this folder)')
    .option('--force', FORCE_HELP)
    .addHelpText('after', examples('demo', 'demo --out sample-report.pdf'))
    .action((options: DemoOptions) => demo(session, options));
}

async function demo(session: Session, options: DemoOptions): Promise<void> {
  session.statusIfCancelled = EXIT.incomplete;
  const engine = await session.engine();
  const [vault, ...lists] = await withSandbox(throwawayKey(), async (access) => {
    async function auditSample(kind: AuditKind): Promise<AuditSummary> {
      const { path, name } = sampleFile(kind);
      const draft = await engine.open({ kind, sample: true, files: [{ path }] }, access);
      const audit = await watched(session, { corpus: false }, (run) => draft.run({ name, ...run }));
      if (audit.status === 'complete') return audit;
      const cause = REASON_WORDS[audit.stopReason ?? 'interrupted'];
      throw new UserError('demo-incomplete', `The demo did not finish. ${cause}`, 'Run it again.');
    }
    // The vault comes last, so that it is the `latest` audit.
    const emails = await auditSample('emails');
    const cards = await auditSample('cards');
    return [await auditSample('vault'), cards, emails] as const;
  });
  session.statusIfFailed = EXIT.refused;
  const report = await writePdf(session, vault, options);
  const audits = [vault, ...lists];
  await printAudit(session, vault.id, {
    extra: { report, audits: audits.map(({ id, kind, status }) => ({ id, kind, status })) },
    text: () => demoLines(engine, audits, report),
  });
}

async function writePdf(
  session: Session,
  audit: AuditSummary,
  { out, force = false }: DemoOptions,
): Promise<string> {
  const engine = await session.engine();
  const { reportFileName, writeReport } = await import('../../core/report/index.ts');
  const options = { id: audit.id, organisation: 'Larkfield Coffee (invented)', compareWith: null };
  const write = async (path: string): Promise<string> => {
    await writeReport(engine, options, 'pdf', { path, overwrite: force }, throwawayKey());
    return resolve(path);
  };
  if (out !== undefined) return write(out);
  const name = reportFileName(audit, 'pdf');
  return write(name).catch((error: unknown) => {
    if (!['not-writable', 'folder-missing'].includes(toProblem(error).code)) throw error;
    return write(join(engine.folder, name));
  });
}
