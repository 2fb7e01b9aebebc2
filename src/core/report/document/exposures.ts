import { EXPOSURE_DATE_CAVEAT, exposureNames } from '../../../shared/exposures.ts';
import { formatUtc, sentences } from '../../../shared/format.ts';
import { breachCredit } from '../model/method.ts';
import type { Report } from '../model/report.ts';
import type { Cell, Limits, Section } from './blocks.ts';
import { muted, note, paragraph, remainder, strong, table, when } from './cells.ts';

const IN_JSON = 'The JSON report';

export function exposuresSection(report: Report, { others }: Limits): Section {
  const { exposures } = report;
  const named = exposureNames(exposures);
  const hasPasswords = report.view.kinds.includes('password');
  const isAboutCards = report.view.kinds.every((kind) => kind === 'card');
  const rows = exposures.slice(0, others).map(({ id, record, items }): Cell[] => {
    // How its passwords were stored, which says nothing of a card.
    const heldAs = !isAboutCards && record?.passwordType !== 'None' && record?.passwordType;
    return [
      [strong(named(id).title)],
      named(id).date,
      [muted(sentences([record?.exposedData.join(', '), heldAs && `(${heldAs})`]))],
      items,
    ];
  });
  return {
    title: 'Exposures',
    blocks: when(
      rows.length > 0,
      paragraph(
        sentences([
          'As their sources described them.',
          hasPasswords && 'No source says in which of them a password itself was found.',
        ]),
      ),
      table({ Exposure: 28, Date: 20, 'What was exposed': 45, Items: 7 }, rows),
      ...remainder(rows.length, exposures.length, IN_JSON),
      note(EXPOSURE_DATE_CAVEAT),
      ...breachCredit(report).map((text) => note(text)),
    ),
  };
}

export function domainsSection(
  { view, coverage: { domains, listedAt } }: Report,
  { others }: Limits,
): Section {
  const rows = domains
    .slice(0, others)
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
    // Without a listing there is only a count of addresses, which is of little note in a report on something else.
    blocks: when(
      rows.length > 0 && (listedAt || view.kinds.every((kind) => kind === 'email')),
      paragraph(`The domains of the addresses, without public mail providers. ${basis}`),
      table({ Domain: 50, Monitoring: 22, Addresses: 14, Exposed: 14 }, rows),
      ...remainder(rows.length, domains.length, IN_JSON),
    ),
  };
}
