import type { ColumnMapping } from '../../../shared/columns.ts';
import { chooseHeader, normaliseHeader, sharedNames } from '../table/header.ts';
import { isBlank, type TableRow } from '../table/table.ts';
import { isNameInCardList, kindOfName } from './column-names.ts';
import { cardShape } from './column-profile.ts';

/** The row that names the columns. No row is lost as a header or title if a card is in it or above it. */
export function findCardHeader(sample: TableRow[], mapping: ColumnMapping = {}): TableRow | undefined {
  const firstCard = sample.findIndex((row) => row.cells.some(cardShape));
  const above = firstCard < 0 ? sample : sample.slice(0, firstCard);
  const found = chooseHeader(above, isNameInCardList, mapping);
  if (mapping.hasHeader !== undefined) return found ?? chooseHeader(sample, isNameInCardList, mapping);
  if (found && (namesNumber(found) || !found.cells.some(looksLikeValue))) return found;
  return above.find(namesNumber) ?? (firstCard < 0 ? undefined : unknownHeader(above, sample[firstCard]));
}

/** Whether a row among the cards heads another block, as where exports were joined end to end. */
export function isAnotherHeader(row: TableRow, header: TableRow): boolean {
  if (row.cells.some((cell) => /\d{4}|@/.test(cell))) return false;
  if (sharedNames(row.cells, header) > 1) return true;
  const known = new Set(row.cells.map(normaliseHeader).filter(isNameInCardList)).size;
  return namesNumber(row) && known >= Math.min(2, header.cells.length);
}

export function holdsCardColumn(sample: TableRow[], mapping: ColumnMapping | undefined): boolean {
  const namesCard = (name: string): boolean => ['number', 'last4'].includes(kindOfName(name) ?? '');
  return (
    sample.some((row) => row.cells.some(cardShape)) ||
    (findCardHeader(sample, mapping)?.cells.some(namesCard) ?? false)
  );
}

function namesNumber(row: TableRow): boolean {
  return row.cells.some((cell) => kindOfName(cell) === 'number');
}

function looksLikeValue(cell: string): boolean {
  return /^\d|\d\d|@/.test(cell.trim()) && !isNameInCardList(normaliseHeader(cell));
}

/** Names in a language that we do not know: a full row of words, with nothing but titles above it. */
function unknownHeader(above: TableRow[], firstCard: TableRow | undefined): TableRow | undefined {
  const width = (row: TableRow | undefined): number =>
    row?.cells.filter((cell) => !isBlank(cell)).length ?? 0;
  const row = above.find((candidate) => width(candidate) >= Math.max(2, width(firstCard)));
  return row?.cells.some((cell) => /[\d@]/.test(cell)) ? undefined : row;
}
