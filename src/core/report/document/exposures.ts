import { EXPOSURE_DATE_CAVEAT, exposureNames } from '../../../shared/exposures.ts';
import { counted, formatUtc } from '../../../shared/format.ts';
import { breachCredit } from '../model/method.ts';
import type { Report } from '../model/report.ts';
import type { Cell, Section } from './blocks.ts';
import { bounded, joined, muted, note, paragraph, remainder, strong, table, when } from './cells.ts';

const IN_JSON = 'The JSON report has';

export function exposuresSection(report: Report, listed: number): Section {
  const { exposures } = report;
  const named = exposureNames(exposures);
  const rows = exposures
    .slice(0, listed)
    .map(({ id, record, items }): Cell[] => [
      [
        strong(named(id).title),
        muted(
          joined(
            [record?.category, record?.source, record?.entries ? counted(record.entries, 'record') : ''],
            ' · ',
          ),
        ),
      ],
      named(id).date,
      [
        { text: bounded(record?.exposedData.join(', ') ?? '') },
        muted(
          record?.passwordType && record.passwordType !== 'None'
            ? `Passwords held as: ${record.passwordType}`
            : '',
        ),
      ],
      items,
    ]);
  return {
    title: 'Exposures',
    blocks: when(
      rows.length > 0,
      paragraph(
        'The exposures behind the findings, as their sources described them. No source says in which of them a password itself was found.',
      ),
      table({ Exposure: 39, Date: 20, 'What was exposed': 35, Items: 6 }, rows),
      ...remainder(rows.length, exposures.length, IN_JSON),
      note(EXPOSURE_DATE_CAVEAT),
      ...breachCredit(report).map((text) => note(text)),
    ),
  };
}

export function domainsSection({ coverage: { domains, listedAt } }: Report, listed: number): Section {
  const rows = domains
    .slice(0, listed)
    .map(({ domain, monitored, addresses, exposed }): Cell[] => [
      [strong(domain)],
      monitored === null
        ? 'Unknown'
        : [
            monitored
              ? { text: 'Monitored', tone: 'not-found' }
              : { text: 'Not monitored', tone: 'not-checked' },
          ],
      addresses,
      exposed,
    ]);
  const basis = listedAt
    ? `Monitoring is as the service listed it on ${formatUtc(listedAt)}.`
    : 'No listing of monitored domains has been fetched.';
  return {
    title: 'Email domains',
    blocks: when(
      rows.length > 0,
      paragraph(`The domains of the addresses, without public mail providers. ${basis}`),
      table({ Domain: 50, Monitoring: 22, Addresses: 14, Exposed: 14 }, rows),
      ...remainder(rows.length, domains.length, IN_JSON),
    ),
  };
}
