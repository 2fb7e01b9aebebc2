import { normaliseHeader } from '../table/header.ts';
import type { Table, TableRow } from '../table/table.ts';

const ORIGINS: Record<Table['origin'], string> = {
  text: 'text',
  workbook: 'Excel workbook',
  json: 'JSON',
  'json-lines': 'JSON Lines',
};

/**
 * Each gateway's export is known by these normalised column names. The name is only a label: all are read in the
 * same way.
 */
const GATEWAYS = [
  { name: 'Stripe', columns: ['id', 'cardid', 'cardnumber', 'cardtransactionids'] },
  { name: 'Braintree', columns: ['id', 'creditcardtoken', 'creditcardnumber'] },
  { name: 'Adyen', columns: ['shopperreference'] },
  { name: 'Authorize.net', columns: ['customerprofileid'] },
];

export function formatNameOf({ origin }: Table, header: TableRow | undefined): string {
  const names = new Set(header?.cells.map(normaliseHeader));
  const gateway = GATEWAYS.find(({ columns }) => columns.every((name) => names.has(name)));
  return `${gateway ? `${gateway.name} card export` : 'Card list'} (${ORIGINS[origin]})`;
}
