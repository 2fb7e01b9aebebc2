import type { TableRow } from '../table/table.ts';
import type { CardValue } from './card-list.ts';
import { trackNumber } from './card-text.ts';

/** Why a row's ID may really be something else: its cells are out of place, or part of its number is missing. */
export type Suspicion = 'misplaced' | 'split-number' | undefined;

export function suspicionOf(row: TableRow, value: CardValue, numberCell: string, width: number): Suspicion {
  if (row.doubtful || (row.cells.length > width && row.cells.slice(width).some(Boolean))) return 'misplaced';
  if (value.form !== 'none') return undefined;
  const isShort = value.reason === 'invalid-number' && numberCell.replace(/\D/g, '').length < 15;
  const isFourDigits = value.reason === 'masked' && /^\s*\d{4}\s*$/.test(numberCell);
  return isShort || isFourDigits || value.reason === 'unreadable' ? 'split-number' : undefined;
}

/** The cell as an ID, or nothing if it may give away part of a card. */
export function rowId(cell: string, value: CardValue, suspicion: Suspicion): string {
  const id = cell.trim();
  if (id === '') return id;
  if (suspicion === 'misplaced' && /\d{3}|["\n\r]/.test(id)) return '';
  if (suspicion === 'split-number' && /^[\d -]{3,}$|(?:\d[ -]?){6}/.test(id)) return '';
  if (id.length > 16 && trackNumber(id.slice(0, 200)) !== undefined) return '';
  const lead = value.form === 'full' ? value.digits : value.form === 'truncated' ? value.first8 : '';
  return id.length >= 6 && lead.startsWith(id) ? '' : id;
}
