import { holdsCardNumber, type CardTest } from '../../scrub.ts';
import type { TableRow } from '../table/table.ts';
import type { CardValue } from './card-list.ts';
import { sensitiveDataIn } from './cell-search.ts';

/**
 * Why a row's ID may really be something else: its cells are out of place, part of its number is missing, or
 * its column holds card numbers.
 */
export type Suspicion = 'misplaced' | 'split-number' | 'among-cards' | undefined;

export function suspicionOf(row: TableRow, value: CardValue, numberCell: string, width: number): Suspicion {
  if (row.doubtful || (row.cells.length > width && row.cells.slice(width).some(Boolean))) return 'misplaced';
  if (value.form !== 'none') return undefined;
  const isShort = value.reason === 'invalid-number' && numberCell.replace(/\D/g, '').length < 15;
  const isFourDigits = value.reason === 'masked' && /^\s*\d{4}\s*$/.test(numberCell);
  return isShort || isFourDigits || value.reason === 'unreadable' ? 'split-number' : undefined;
}

/** The cell as an ID, or nothing if it may give away part of a card. `lead` is the card's first six digits. */
export function rowId(cell: string, lead: string, suspicion: Suspicion, isCard: CardTest): string {
  const id = cell.trim();
  if (id === '') return id;
  if (suspicion === 'misplaced' && /\d{3}|["\n\r]/.test(id)) return '';
  if (suspicion === 'split-number' && /^[\d -]{3,}$|(?:\d[ -]?){6}/.test(id)) return '';
  if (suspicion === 'among-cards' && /(?:\d\W?){6}|[*•x]{2}\W?\d/i.test(id)) return '';
  if (sensitiveDataIn(id) || holdsCardNumber(id, isCard)) return '';
  return lead !== '' && showsLead(id, lead) ? '' : id;
}

function showsLead(id: string, lead: string): boolean {
  // A quick first test: few IDs even have the lead's digits in order.
  for (let index = 0, from = 0; index < lead.length; index++) {
    from = id.indexOf(lead.charAt(index), from) + 1;
    if (from === 0) return false;
  }
  return (/^\w*$/.test(id) ? id : id.replace(/[^\p{L}\d]/gu, '')).includes(lead);
}

/** The first six digits of the row's card, whether or not it can be checked. */
export function leadOf(value: CardValue, numberCell: string): string {
  if (value.form !== 'none') return (value.form === 'full' ? value.digits : value.first8).slice(0, 6);
  return /^\W*(\d{6})/.exec(numberCell.slice(0, 40).replace(/[\s\p{Pd}]/gu, ''))?.[1] ?? '';
}
