import type { Command } from 'commander';
import type { Connection } from '../../core/engine-api.ts';
import { loadAccount, openKeychain } from '../../core/index.ts';
import { pick } from '../../shared/pick.ts';
import { examples } from '../options/help.ts';
import type { Session } from '../session.ts';
import { domainCheckLines, domainListingLines, exposureLines } from '../views/service.ts';

interface DomainOptions {
  customData?: string;
  webhooks?: boolean;
}

export function addServiceCommands(program: Command, session: Session): void {
  program
    .command('domains')
    .description('show which of your domains are monitored and which are not, or test one')
    .argument('[domain]', 'ask whether this one is monitored')
    .option('--custom-data <value>', 'only domains with this custom data')
    .option('--webhooks', "show each domain's webhook, by ID and host")
    .addHelpText('after', examples('domains --webhooks', 'domains larkfield.example'))
    .action((domain: string | undefined, options: DomainOptions) => domains(session, domain, options));

  program
    .command('exposure')
    .description('show the details of one exposure')
    .argument('<id>', "the service's ID for it, as an audit gives it")
    .addHelpText('after', examples('exposure 5820469ffdb8780510b329cc'))
    .action(async (id: string) => {
      const [engine, connection] = await Promise.all([session.engine(), connectionFor(session)]);
      const fetched = await engine.fetchExposure(connection, id);
      const { record, ...age } = fetched;
      await session.output.result({ ...record, ...age }, () => exposureLines(fetched));
    });
}

async function connectionFor({ env }: Session): Promise<Connection> {
  return { account: (await loadAccount(env, openKeychain(env))).account };
}

async function domains(session: Session, domain: string | undefined, options: DomainOptions): Promise<void> {
  const [engine, connection] = await Promise.all([session.engine(), connectionFor(session)]);
  if (domain === undefined) {
    const listing = await engine.listDomains(connection, options);
    // A filtered listing cannot show that a domain is not monitored.
    const own = options.customData ? undefined : engine.queries.ownDomains({ demo: listing.demo });
    const unmonitored = own
      ?.filter(({ monitored }) => monitored === false)
      .map((one) => pick(one, 'domain', 'addresses', 'exposed', 'notChecked', 'series'));
    return session.output.result({ ...listing, unmonitored }, () =>
      domainListingLines(listing, unmonitored ?? [], options.customData),
    );
  }
  const { subscription, ...check } = await engine.checkDomain(connection, domain, options);
  const wanted = subscription && (options.customData ?? subscription.customData) === subscription.customData;
  const found = wanted ? [subscription] : [];
  await session.output.result({ ...check, domains: found }, () => domainCheckLines(check, found));
}
