import type { DomainCheck, DomainListing, MonitoredDomain, OwnDomain } from '../../shared/domains.ts';
import { EXPOSURE_DATE_CAVEAT, exposureDate, type FetchedExposure } from '../../shared/exposures.ts';
import { counted, formatCount, formatDay, formatUtc, joined } from '../../shared/format.ts';
import { bullets, facts, paragraph, section, type Lines } from '../terminal/layout.ts';
import { table } from '../terminal/table.ts';
import { countColumn } from './counts.ts';
import { DEMO_WARNING, warningLines } from './status.ts';

type Unmonitored = Pick<OwnDomain, 'domain' | 'addresses' | 'exposed' | 'notChecked' | 'series'>;

function domainTable(domains: MonitoredDomain[]): Lines {
  return table<MonitoredDomain>(
    [
      { title: 'Domain', text: ({ domain }) => domain },
      { title: 'Custom data', text: ({ customData }) => customData ?? '', wraps: true },
      {
        title: 'Webhook',
        text: ({ webhookId, webhookHost }) => joined(' at ', [webhookId, webhookHost]),
        wraps: true,
      },
    ],
    domains,
  );
}

export function* domainListingLines(
  { domains, fetchedAt, saved, demo }: DomainListing,
  unmonitored: Unmonitored[],
  customData?: string,
): Generator<string> {
  yield* warningLines(demo && DEMO_WARNING);
  yield* warningLines(
    saved && `The service was not reached. This is the listing saved on ${formatUtc(fetchedAt)}.`,
  );
  if (unmonitored.length > 0) {
    const title = `${counted(unmonitored.length, 'domain in your audits is', 'domains in your audits are')} not monitored`;
    yield* paragraph(title, { style: 'bold' });
    yield* table<Unmonitored>(
      [
        { title: 'Domain', text: ({ domain }) => domain },
        countColumn('Addresses', ({ addresses }) => addresses),
        countColumn('Exposed', ({ exposed }) => exposed),
        countColumn('Not checked', ({ notChecked }) => notChecked),
        { title: 'Found in', text: ({ series }) => series.join(', '), wraps: true },
      ],
      unmonitored,
    );
    yield '';
  }
  const filter = customData === undefined ? '' : ' with that custom data';
  yield* paragraph(counted(domains.length, 'monitored domain') + filter, { style: 'bold' });
  yield* domainTable(domains);
}

export function* domainCheckLines(
  { domain, monitored, demo }: Omit<DomainCheck, 'subscription'>,
  found: MonitoredDomain[],
): Generator<string> {
  yield* warningLines(demo && DEMO_WARNING);
  yield* paragraph(`${domain} is ${monitored ? '' : 'not '}monitored.`, { style: 'bold' });
  yield* domainTable(found);
}

/** Writes a URL so that a terminal does not turn it into a link. */
function defanged(url: string): string {
  return url.replaceAll(':', '[:]').replaceAll('.', '[.]');
}

export function* exposureLines({ record, fetchedAt, stale, demo }: FetchedExposure): Generator<string> {
  const date = exposureDate(record.date);
  const count = (value: number | null): string => (value === null ? 'Unknown' : formatCount(value));
  yield* warningLines(demo && DEMO_WARNING);
  yield* warningLines(
    stale && `The service was not reached. This copy was saved on ${formatDay(fetchedAt)}.`,
  );
  yield* paragraph(record.title, { style: 'bold' });
  yield* facts([
    ['ID', record.id],
    ['Date', date.earliest === date.latest ? date.text : `${date.text}. ${EXPOSURE_DATE_CAVEAT}`],
    ['Added', record.dateAdded ? formatDay(record.dateAdded) : 'Unknown'],
    ['Category', record.category],
    ['Source', record.source],
    ['Data exposed', record.exposedData.join(', ')],
    ['Passwords', record.passwordType],
    ['Entries', count(record.entries)],
    ['Domains', count(record.domainsAffected)],
    ['Files', count(record.sourceFileCount)],
    ['Fetched', formatUtc(fetchedAt)],
  ]);
  yield* section(
    'Found at (criminal sites, written so that they do not open)',
    bullets(record.sourceURLs.map(defanged)),
  );
}
