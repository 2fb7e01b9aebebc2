import type { ColumnMapping } from '../../../shared/columns.ts';
import { chooseHeader, columnCount, normaliseHeader, repeatsHeader, rowsBelow } from '../table/header.ts';
import { isBlank, type TableRow } from '../table/table.ts';
import { NAMES, namesSecret } from '../vocabulary.ts';
import { isMeantAsAddress, readAddressLine } from './address-line.ts';
import type { AddressValue } from './address-list.ts';

const WHOSE =
  '(?:primary|secondary|alternate|alternative|other|work|home|personal|business|recovery|contact|user|customer|employee|staff|hashed)';
const ADDRESS = '(?:address(?:es)?|adressen?|adres|direccion|indirizzo|endereco)';
/** The names of a column of addresses, matched whole: a first line such as "not an email" is a row to report. */
const ADDRESS_NAME = new RegExp(
  `^(?:${WHOSE}?(?:${ADDRESS}(?:de)?)?(?:e?mails?|courriel|correo(?:electronico)?|epost|smtp)(?:${ADDRESS}|list|id|hash|sha256)?\\d?(?:value)?|userprincipalname|upn|proxyaddresses|sha256(?:hash)?|${NAMES.email.join('|')})$`,
);
const OTHER_NAME = new RegExp(
  `^(?:${ADDRESS}|(?:first|last|full|display|user|vor|nach)?name|nom|prenom|nombre|nome|naam|id|users?|login|account|contacts?|department|hash(?:es)?)$`,
);

export function isNameInAddressList(normalised: string): boolean {
  return ADDRESS_NAME.test(normalised) || OTHER_NAME.test(normalised) || normalised === 'password';
}

/** No row is taken for a header or a title if it, or a row above it, holds an address. */
export function findAddressHeader(sample: TableRow[], mapping?: ColumnMapping): TableRow | undefined {
  const firstAddress = sample.findIndex((row) => row.cells.some(endsTitles));
  const above = firstAddress < 0 ? sample : sample.slice(0, firstAddress);
  return chooseHeader(above, isNameInAddressList, mapping) ?? (mapping?.hasHeader ? sample[0] : undefined);
}

/** Whether a row among the addresses heads another block. */
export function isAnotherHeader(row: TableRow, header: TableRow): boolean {
  if (row.cells.some(isMeantAsAddress)) return false;
  const names = row.cells.map(normaliseHeader).filter(Boolean);
  const namesAddress = names.some((name) => ADDRESS_NAME.test(name));
  const isOneColumn = header.cells.length === 1;
  return (
    repeatsHeader(row, header) ||
    (namesAddress && (isOneColumn || names.filter(isNameInAddressList).length > 1))
  );
}

/**
 * Whether a cell shows that the data has begun. A title may only mention an address, as in "Exported by
 * admin@example.com".
 */
function endsTitles(cell: string): boolean {
  if (!isMeantAsAddress(cell)) return false;
  return (
    cell.trim().split(' ').length < 3 || readAddressLine(cell).values.some(({ form }) => form !== 'none')
  );
}

/** Every column of addresses. Hashes count only where there are none: beside an address they may be of passwords. */
export function findAddressColumns(sample: TableRow[], header: TableRow | undefined): number[] {
  const rows = rowsBelow(sample, header);
  const columns = Array.from({ length: columnCount(sample) }, (_, index) => {
    const name = normaliseHeader(header?.cells[index] ?? '');
    const cells = rows.map((row) => row.cells[index] ?? '').filter((cell) => !isBlank(cell));
    const lines = cells.map((cell) => readAddressLine(cell).values);
    const count = (form: AddressValue['form']): number =>
      lines.filter((values) => values.some((value) => value.form === form)).length;
    return { index, name, filled: cells.length, address: count('address'), hash: count('hash') };
  }).filter(({ index }) => !namesSecret(header?.cells[index] ?? ''));

  const named = columns.filter(({ name }) => ADDRESS_NAME.test(name));
  const holding = (form: 'address' | 'hash'): typeof columns =>
    columns.filter(
      (column) => column[form] > 0 && (named.includes(column) || column[form] * 2 > column.filled),
    );
  const fullest = columns.toSorted((first, second) => second.address - first.address).slice(0, 1);
  const found = [
    holding('address'),
    holding('hash'),
    named,
    fullest.filter(({ address }) => address > 0),
  ].find((candidates) => candidates.length > 0);
  // A column that is empty in the sample may be filled further down.
  const chosen = new Set([
    ...(found ?? []),
    ...named.filter(({ filled, name }) => filled === 0 && !/hash|sha256/.test(name)),
  ]);
  return [...chosen].map(({ index }) => index);
}
