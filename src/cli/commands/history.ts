import type { Command } from 'commander';
import { examples, FORCE_HELP, ID_HELP } from '../options/help.ts';
import { rowsWanted, withListing, type ListingOptions } from '../options/listing.ts';
import { wholeNumber } from '../options/values.ts';
import { auditValue, tasksValue, itemWriter, printAudit, taskRows } from '../print-audit.ts';
import type { Session } from '../session.ts';
import { badUsage } from '../usage.ts';
import { comparisonLines, trendLines } from '../views/changes.ts';
import { KIND_VIEWS } from '../views/kinds.ts';
import { listLines } from '../views/list.ts';
import { statusLines } from '../views/status.ts';
import { exportChanges } from './reports.ts';

interface ShowOptions extends ListingOptions {
  row?: number;
}

export function addHistoryCommands(program: Command, session: Session): void {
  program
    .command('list')
    .description('list saved audits, newest first')
    .addHelpText('after', examples('list', 'list --json'))
    .action(async () => {
      const audits = (await session.engine()).queries.listAudits({});
      await session.output.result({ audits: audits.map(auditValue) }, () => listLines(audits));
    });

  withListing(program.command('show'), 'findings')
    .description("show an audit's summary and findings")
    .argument('<id>', ID_HELP)
    .option('--row <n>', 'all that is known of one entry of a vault', wholeNumber(1))
    .addHelpText('after', examples('show latest', 'show k7m2xq4p --all', 'show latest --row 12'))
    .action((id: string, options: ShowOptions) => show(session, id, options));

  withListing(program.command('compare'), 'changes')
    .description('show what changed between two audits')
    .argument('<old>', "the earlier audit's ID")
    .argument('<new>', ID_HELP)
    .option('--out <file>', 'export every change as CSV')
    .option('--force', FORCE_HELP)
    .addHelpText('after', examples('compare k7m2xq4p latest', 'compare k7m2xq4p latest --out changes.csv'))
    .action((oldId: string, newId: string, options: ListingOptions & { out?: string; force?: boolean }) =>
      options.out === undefined
        ? compare(session, oldId, newId, options)
        : exportChanges(session, oldId, newId, options.out, options.force),
    );

  program
    .command('trend')
    .description('show the totals of all audits of one series')
    .argument('<id>', ID_HELP)
    .addHelpText('after', examples('trend latest'))
    .action(async (given: string) => {
      const { queries } = await session.engine();
      const audit = queries.audit({ id: given });
      const points = queries.trend({ id: audit.id });
      await session.output.result({ series: audit.series, demo: audit.demo, trend: points }, () =>
        trendLines(audit, points),
      );
    });

  program
    .command('forget')
    .description('wipe what an audit kept for re-checks')
    .argument('<id>', ID_HELP)
    .addHelpText('after', examples('forget k7m2xq4p'))
    .action(async (given: string) => {
      const { queries } = await session.engine();
      const { id, kept: forgotten } = queries.audit({ id: given });
      queries.forgetAudit({ id });
      await session.output.result(
        { id, forgotten },
        forgotten
          ? `Wiped what audit ${id} kept for re-checks. Its results remain.`
          : `Audit ${id} kept nothing for re-checks.`,
      );
    });

  program
    .command('delete')
    .description('remove an audit for good')
    .argument('<id>', ID_HELP)
    .addHelpText('after', examples('delete k7m2xq4p'))
    .action(async (given: string) => {
      const { queries } = await session.engine();
      const { id, name } = queries.audit({ id: given });
      queries.deleteAudit({ id });
      await session.output.result({ id, deleted: true }, `Deleted audit ${id}: ${name}`);
    });
}

async function show(session: Session, given: string, options: ShowOptions): Promise<void> {
  if (options.row === undefined) return printAudit(session, given, { top: rowsWanted(options) });
  using engine = (await session.engine()).snapshot();
  const { queries } = engine;
  const audit = queries.audit({ id: given });
  const { id, kind, status, demo } = audit;
  const entryLines = KIND_VIEWS[kind].entry;
  if (!entryLines) throw badUsage('--row is for the entries of a vault. --all prints every finding.', 'show');
  const entry = queries.entry({ id, row: options.row });
  const rows = taskRows(engine, audit);
  const own = rows.filter(({ taskId }) => taskId === entry.taskId);
  const rank = own[0]?.rank ?? null;
  const toValue = itemWriter(rows);
  const items = { items: entry.items.map(toValue), addresses: entry.addresses.map(toValue) };
  // `status` is the audit's, as everywhere. The task's is in `fixList`.
  await session.output.result(
    { ...entry, id, kind, status, demo, rank, ...items, fixList: tasksValue(own) },
    () => [...statusLines(audit), ...entryLines(audit, entry, rank)],
  );
}

async function compare(
  session: Session,
  oldId: string,
  newId: string,
  options: ListingOptions,
): Promise<void> {
  using engine = (await session.engine()).snapshot();
  const { queries, results } = engine;
  const { changes, ...comparison } = results.changes(oldId, newId);
  const [before, after] = [queries.audit({ id: comparison.oldId }), queries.audit({ id: comparison.newId })];
  await session.output.result(
    { ...comparison, oldStatus: before.status, newStatus: after.status },
    () => comparisonLines(before, after, comparison, changes, rowsWanted(options)),
    { name: 'changes', values: changes },
  );
}
