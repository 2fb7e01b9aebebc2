import type { Connection } from '../../core/engine-api.ts';
import { loadAccount, openKeychain } from '../../core/index.ts';
import type { Session } from '../session.ts';
import { domainCheckLines, domainListingLines, exposureLines } from '../views/service.ts';

export interface DomainOptions {
  customData?: string;
  webhooks?: boolean;
}

async function connectionFor({ env }: Session): Promise<Connection> {
  return { account: (await loadAccount(env, openKeychain(env))).account };
}

export async function domains(
  session: Session,
  domain: string | undefined,
  options: DomainOptions,
): Promise<void> {
  const [engine, connection] = await Promise.all([session.engine(), connectionFor(session)]);
  if (domain === undefined) {
    const listing = await engine.listDomains(connection, options);
    // A filtered listing cannot show that a domain is not monitored.
    const own = options.customData ? undefined : engine.queries.ownDomains({ demo: listing.demo });
    const unmonitored = own
      ?.filter(({ monitored }) => monitored === false)
      .map(({ domain: name, addresses, exposed, notChecked, series }) => ({
        domain: name,
        addresses,
        exposed,
        notChecked,
        series,
      }));
    return session.output.result({ ...listing, unmonitored }, () =>
      domainListingLines(listing, unmonitored ?? [], options.customData),
    );
  }
  const { subscription, ...check } = await engine.checkDomain(connection, domain, options);
  const wanted = subscription && (options.customData ?? subscription.customData) === subscription.customData;
  const found = wanted ? [subscription] : [];
  await session.output.result({ ...check, domains: found }, () => domainCheckLines(check, found));
}

export async function exposure(session: Session, id: string): Promise<void> {
  const [engine, connection] = await Promise.all([session.engine(), connectionFor(session)]);
  const fetched = await engine.fetchExposure(connection, id);
  const { record, ...age } = fetched;
  await session.output.result({ ...record, ...age }, () => exposureLines(fetched));
}
