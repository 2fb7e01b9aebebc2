import { resolve } from 'node:path';
import type { Command } from 'commander';
import { dataFolder, siteListTools } from '../../core/index.ts';
import { SITE_LISTS_SEND } from '../../shared/site-lists.ts';
import { EXIT } from '../exit-status.ts';
import { examples } from '../options/help.ts';
import type { Session } from '../session.ts';
import { siteListLines } from '../views/sites.ts';

export function addSitesCommands(program: Command, session: Session): void {
  const sites = program
    .command('sites')
    .summary('keep public lists of breached sites, second factors and passkeys')
    .description(
      'With these lists, vault audits find passwords that are older than a breach of their site, and suggest second factors and passkeys. They need no account.',
    )
    .addHelpText('after', examples('sites update', 'sites status'));

  sites
    .command('update')
    .summary('fetch them, or read them from a folder')
    .description(
      `${SITE_LISTS_SEND} A list that cannot be updated keeps its last good copy, and the exit status is then 3.`,
    )
    .option('--from <dir>', 'read the published files from a folder, and turn no fetching on')
    .addHelpText('after', examples('sites update', 'sites update --from lists'))
    .action(({ from }: { from?: string }) => update(session, from));

  sites
    .command('status')
    .description('show their dates and makers')
    .addHelpText('after', examples('sites status'))
    .action(() => status(session));

  sites
    .command('remove')
    .description('delete them, and stop fetching them')
    .addHelpText('after', examples('sites remove'))
    .action(async () => {
      (await siteListTools()).removeCopies(dataFolder(session.env));
      await status(session);
    });
}

async function update(session: Session, from: string | undefined): Promise<void> {
  const { updateSiteLists } = await siteListTools();
  const result = await session.cancellable((signal) =>
    updateSiteLists(dataFolder(session.env), { from: from === undefined ? from : resolve(from), signal }),
  );
  if (result.lists.some(({ problem }) => problem)) session.status = EXIT.incomplete;
  await session.output.result(result, () => siteListLines(result));
}

async function status(session: Session): Promise<void> {
  const result = (await siteListTools()).siteLists(dataFolder(session.env));
  await session.output.result(result, () => siteListLines(result));
}
