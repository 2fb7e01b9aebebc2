import { normaliseHeader } from '../table/header.ts';
import type { CardTable } from './card-table.ts';

const ORIGINS: Record<CardTable['origin'], { id: string; name: string }> = {
  text: { id: 'text', name: 'text' },
  workbook: { id: 'xlsx', name: 'Excel workbook' },
  json: { id: 'json', name: 'JSON' },
  'json-lines': { id: 'jsonl', name: 'JSON Lines' },
};

/** Each is known by these normalised column names. The name is only a label: all are read in the same way. */
const GATEWAYS = [
  { id: 'stripe', name: 'Stripe', columns: ['id', 'cardid', 'cardnumber', 'cardtransactionids'] },
  { id: 'braintree', name: 'Braintree', columns: ['id', 'creditcardtoken', 'creditcardnumber'] },
  { id: 'adyen', name: 'Adyen', columns: ['shopperreference'] },
  { id: 'authorize-net', name: 'Authorize.net', columns: ['customerprofileid'] },
];

export function formatOf({ origin, header }: CardTable): { formatId: string; formatName: string } {
  const names = new Set(header?.cells.map(normaliseHeader));
  const gateway = GATEWAYS.find(({ columns }) => columns.every((name) => names.has(name)));
  const { id, name } = ORIGINS[origin];
  return {
    formatId: `${gateway?.id ?? 'cards'}-${id}`,
    formatName: `${gateway ? `${gateway.name} card export` : 'Card list'} (${name})`,
  };
}
