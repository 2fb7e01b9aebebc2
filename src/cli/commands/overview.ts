import type { Command } from 'commander';
import { listAll, workspaceLines, workspaceValue } from '../all-workspaces.ts';
import { examples } from '../options/help.ts';
import { rowsWanted, withListing, type ListingOptions } from '../options/listing.ts';
import { textUpTo } from '../options/values.ts';
import type { Session } from '../session.ts';
import { badUsage } from '../usage.ts';
import { overviewLines, searchLines } from '../views/overview.ts';
import { askToKeepRecoveryKey } from './keys.ts';

export function addOverviewCommands(program: Command, session: Session): void {
  withListing(program.command('overview'), 'shared passwords')
    .description('show every series at a glance, and passwords shared between them')
    .option('--all-workspaces', "show each workspace's counts, and nothing from inside it")
    .addHelpText('after', examples('overview', 'overview --all-workspaces'))
    .action((options: ListingOptions & { allWorkspaces?: true }) =>
      options.allWorkspaces ? overviewOfAll(session) : overview(session, options),
    );

  program
    .command('search')
    .description('find a person or a site in every series')
    .argument('<text>', "part of an address, a username, a title, a site or a customer's ID", textUpTo(1000))
    .addHelpText('after', examples('search ann@larkfield.example'))
    .action(async (text: string) => {
      if (text.trim() === '') throw badUsage('Give the text to look for.', 'search');
      const { queries } = await session.engine();
      const found = queries.search({ text });
      const [only, another] = found.people;
      await session.output.result(found, () =>
        searchLines(found, only && !another ? queries.person({ text: only.person, limit: 0 }) : undefined),
      );
    });
}

async function overview(session: Session, options: ListingOptions): Promise<void> {
  const engine = await session.engine();
  const value = engine.queries.overview({});
  await session.output.result(value, () => overviewLines(value, engine.now(), rowsWanted(options)));
  await askToKeepRecoveryKey(session);
}

async function overviewOfAll(session: Session): Promise<void> {
  const all = await listAll(session);
  await session.output.result({ workspaces: all.map(workspaceValue) }, () => workspaceLines(all));
}
