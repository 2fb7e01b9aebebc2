import type { Command } from 'commander';
import type { DomainOptions } from '../actions/service.ts';
import type { Session } from '../session.ts';
import { examples } from './help.ts';

const actions = (): Promise<typeof import('../actions/service.ts')> => import('../actions/service.ts');

export function addServiceCommands(program: Command, session: Session): void {
  program
    .command('domains')
    .description('show which of your domains are monitored and which are not, or test one')
    .argument('[domain]', 'ask whether this one is monitored')
    .option('--custom-data <value>', 'only domains with this custom data')
    .option('--webhooks', "show each domain's webhook, by ID and host")
    .addHelpText('after', examples('domains --webhooks', 'domains larkfield.example'))
    .action(async (domain: string | undefined, options: DomainOptions) =>
      (await actions()).domains(session, domain, options),
    );

  program
    .command('exposure')
    .description('show the details of one exposure')
    .argument('<id>', "the service's ID for it, as an audit gives it")
    .addHelpText('after', examples('exposure 5820469ffdb8780510b329cc'))
    .action(async (id: string) => (await actions()).exposure(session, id));
}
