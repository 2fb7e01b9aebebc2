import { Option, type Command } from 'commander';
import type { Recheck } from '../../shared/overview.ts';
import { sum } from '../../shared/totals.ts';
import { withAccess } from '../access.ts';
import { EXIT } from '../exit-status.ts';
import {
  applyRetention,
  conclude,
  watched,
  withLookUps,
  withName,
  withPasswordSources,
  type LookUpOptions,
} from '../look-ups.ts';
import { examples, ID_HELP } from '../options/help.ts';
import type { Session } from '../session.ts';
import { badUsage } from '../usage.ts';
import { recheckLines } from '../views/overview.ts';
import { staleListNotes } from '../views/sites.ts';
import { recheckWorkspaces } from './recheck-workspaces.ts';

interface RecheckOptions extends LookUpOptions {
  name?: string;
}

export function addRecheckCommand(program: Command, session: Session): void {
  const command = program
    .command('recheck')
    .description('look a kept audit up again, as a new audit')
    .argument('[id]', ID_HELP)
    .addOption(
      new Option(
        '--all',
        'every series that kept its look-ups, and every vault for breached sites; prints only what is new, and exits 1 if anything is',
      ).conflicts('name'),
    )
    .option(
      '--all-workspaces',
      'with --all, every workspace, each within its own request limit; prints only counts',
    )
    .addHelpText(
      'after',
      examples('vault team.kdbx --keep', 'recheck latest', 'recheck --all --max-requests 2000'),
    );
  withLookUps(withPasswordSources(withName(command))).action(
    (id: string | undefined, options: RecheckOptions & { all?: true; allWorkspaces?: true }) => {
      if ((id === undefined) !== Boolean(options.all))
        throw badUsage("Give either an audit's ID or --all.", 'recheck');
      if (options.allWorkspaces && !options.all)
        throw badUsage('--all-workspaces goes with --all.', 'recheck');
      if (options.allWorkspaces) return recheckWorkspaces(session, options);
      return id === undefined ? recheckAll(session, options) : recheck(session, id, options);
    },
  );
}

async function recheck(session: Session, given: string, options: RecheckOptions): Promise<void> {
  session.statusIfCancelled = EXIT.incomplete;
  const engine = await session.engine();
  const { id, sample } = engine.queries.audit({ id: given });
  const rechecked = await withAccess(session, sample, (access) =>
    watched(session, options, (run) => engine.recheck(id, access, { ...run, name: options.name })),
  );
  await conclude(session, rechecked);
}

async function recheckAll(session: Session, options: LookUpOptions): Promise<void> {
  session.statusIfCancelled = EXIT.incomplete;
  const engine = await session.engine();
  const tell = (rechecks: Recheck[]): Promise<void> => printRechecks(session, rechecks);
  const rechecks = await withAccess(session, false, (access) =>
    watched(session, options, (run) => engine.recheckAll(access, { ...run, tell })),
  );
  await applyRetention(session, rechecks);
}

async function printRechecks(session: Session, rechecks: Recheck[]): Promise<void> {
  if (rechecks.length === 0)
    session.output.note(
      'The latest audit of no series kept its look-ups, so nothing was re-checked. Audit with --keep.',
    );
  staleListNotes(await session.engine(), rechecks).forEach(session.output.note);
  const news = sum(rechecks.map((result) => result.new.length));
  if (news > 0) session.status = EXIT.needsAction;
  if (rechecks.some(({ status }) => status === 'incomplete')) session.status = EXIT.incomplete;
  await session.output.result({ counts: { new: news }, series: rechecks }, () => recheckLines(rechecks));
}
