import { isTestNumber } from '../../../shared/card-numbers.ts';
import { cardFindings } from '../../../shared/findings.ts';
import { holdsCardNumber, type CardTest } from '../../scrub.ts';
import type { CarriedColumns } from '../carried.ts';
import type { Table, TableRow } from '../table/table.ts';
import { rememberingBrandOf } from './brand.ts';
import type { CardRecord, CardValue } from './card-list.ts';
import { plainNumber } from './card-text.ts';
import { readCardValue, truncated, uncheckable, type CardReading, type ValueContext } from './card-value.ts';
import { holdsStrayNumber, sensitiveDataIn, type SensitiveKind } from './cell-search.ts';
import { bare, cardShape } from './column-profile.ts';
import { expiryReader } from './expiry.ts';
import type { Layout } from './layout.ts';
import type { NoticeCode } from './messages.ts';
import { leadOf, rowId, suspicionOf } from './row-id.ts';

const SENSITIVE: Record<SensitiveKind, { notice: NoticeCode; isHeld: (cell: string) => boolean }> = {
  // A spreadsheet drops leading zeros.
  code: { notice: 'security-codes', isHeld: (cell) => /^(?:[1-9]|\d{2,4})$/.test(cell) },
  // Six digits under "PIN" are an Indian postcode.
  pin: { notice: 'pins', isHeld: (cell) => /^\W*(?:\d{3,5}|[\da-f]{16}|[\da-f]{32})\W*$/i.test(cell) },
  track: { notice: 'track-data', isHeld: (cell) => /\d{12}|^[\w+/=]{32,}$/.test(cell) },
};
const SIXTEEN_OR_MORE = new Set(['Visa', 'Mastercard', 'Discover']);

/** Turns rows into records, and adds to `notices` what they show. `isCard` judges a long number in an ID. */
export function createRecordReader(
  { origin, name: sheet }: Table,
  layout: Layout,
  today: Date,
  notices: Set<NoticeCode>,
  isCard: CardTest,
  carried: CarriedColumns,
): (row: TableRow) => CardRecord {
  const { number = -1, id = -1, reference = -1, first8 = -1, last4 = -1 } = layout.roles;
  const { expiry = -1, expiryMonth = -1, expiryYear = -1 } = layout.roles;
  const brandOf = rememberingBrandOf();
  const readExpiry = expiryReader(today);
  const asText: ValueContext = { brandOf, precision: layout.precision.text, stored: false };
  const asStored: ValueContext = { brandOf, precision: layout.precision.stored, stored: true };
  const isJson = origin.startsWith('json');
  const width = origin === 'text' ? layout.width : Infinity;
  const columnSuspicion = layout.idsHoldCards ? 'among-cards' : undefined;
  const spareColumns = [
    ...layout.spareNumberColumns,
    ...layout.sensitive.filter(({ kind }) => kind === 'track').map(({ index }) => index),
  ];

  function readCell(row: TableRow, index: number): CardReading {
    return readCardValue(cellAt(row, index), row.typedCells?.includes(index) ? asStored : asText);
  }

  function readCard(row: TableRow): CardReading {
    if (row.doubtful) return uncheckable(origin === 'text' ? 'doubtful-quoting' : 'unreadable');
    const reading = readCell(row, number);
    const { value } = reading;
    if (value.form !== 'none' && !layout.holdsTokens) {
      return row.unterminated && isCutShort(row, reading) ? uncheckable('unreadable') : reading;
    }
    if (value.form !== 'none') return fromParts(row) ?? uncheckable('token');
    if (value.reason === 'no-card') return withoutNumber(row);
    const isStandIn = value.reason === 'masked' || value.reason === 'token';
    const parts = isStandIn ? fromParts(row, value.last4) : undefined;
    return parts?.value.form === 'truncated' ? { ...reading, ...parts } : reading;
  }

  /** Whether a file's last number is too short for its brand. One cut number in ten still passes the Luhn check. */
  function isCutShort({ cells }: TableRow, { value }: CardReading): boolean {
    if (value.form !== 'full' || number !== cells.length - 1 || isTestNumber(value.digits)) return false;
    const isOldVisa = value.brand === 'Visa' && value.digits.length === 13;
    return value.digits.length < 16 && SIXTEEN_OR_MORE.has(value.brand) && !isOldVisa;
  }

  function fromParts(row: TableRow, maskedLast4?: string): CardReading | undefined {
    const lead = digitsAt(row, first8);
    // A spreadsheet drops leading zeros.
    const tail = /^\d{1,4}$/.exec(digitsAt(row, last4))?.[0].padStart(4, '0') ?? maskedLast4;
    if (tail && /^\d{8,11}$/.test(lead)) return truncated(lead, tail, brandOf(lead));
    return tail || lead || bare(cellAt(row, last4)) ? uncheckable('masked', tail) : undefined;
  }

  /** A row is skipped only if nothing else in it may be a card. */
  function withoutNumber(row: TableRow): CardReading {
    const isFilled = (index: number): boolean => bare(row.cells[index]) !== '';
    const spare = spareColumns.find(isFilled);
    const other = spare === undefined ? fromParts(row) : readCell(row, spare);
    if (other && other.value.form !== 'none') return other;
    if (layout.tokenColumns.some(isFilled)) return uncheckable('token');
    const isCut = origin === 'text' && row.cells.length <= number;
    // An account number has a card's shape, but seldom its check digit and brand too.
    const holdsCard = row.cells.some((cell, index) =>
      layout.otherPaymentColumns.includes(index)
        ? cardShape(cell) && holdsCardNumber(cell, (digits) => brandOf(digits) !== 'Other')
        : cardShape(cell) || holdsCardNumber(cell),
    );
    if (holdsCard || row.cells.slice(width).some(Boolean)) return uncheckable('unreadable');
    if (layout.otherPaymentColumns.some(isFilled)) return uncheckable('not-a-card');
    return other ?? uncheckable(isCut ? 'unreadable' : 'no-card');
  }

  function holdsSensitiveData({ cells, doubtful }: TableRow, digits: string): boolean {
    let holds = false;
    for (const { index, kind } of layout.sensitive) {
      if (doubtful || !SENSITIVE[kind].isHeld(plainNumber(cells[index] ?? ''))) continue;
      notices.add(SENSITIVE[kind].notice);
      holds = true;
    }
    for (const cell of cells) {
      const kind = cell === digits ? undefined : sensitiveDataIn(cell);
      if (!kind) continue;
      notices.add(SENSITIVE[kind].notice);
      holds = true;
    }
    return holds;
  }

  /** In a second column of numbers, or past the last column, as when two lines have run together. */
  function holdsSecondCard({ cells }: TableRow, own: CardValue): boolean {
    if (layout.spareNumberColumns.length === 0 && cells.length <= layout.width) return false;
    return [
      ...layout.spareNumberColumns.map((index) => cells[index] ?? ''),
      ...cells.slice(layout.width),
    ].some((cell) => {
      const { value } = readCardValue(cell, asText);
      return value.form === 'full' && own.form === 'full' && value.digits !== own.digits;
    });
  }

  function expiryAt(row: TableRow): string {
    if (expiryMonth < 0 || expiryYear < 0) return cellAt(row, expiry);
    return `${plainNumber(cellAt(row, expiryMonth))}/${plainNumber(cellAt(row, expiryYear))}`;
  }

  return (row) => {
    const { value, isReconstructed = false, isFromTrack = false, digitsShown = 0 } = readCard(row);
    const hasStrayNumber = row.cells.some(
      (cell, index) =>
        index !== number && holdsStrayNumber(cell, value, layout.otherNumberColumns.includes(index)),
    );
    if (value.form !== 'none' && (hasStrayNumber || holdsSecondCard(row, value)))
      notices.add('other-card-column');
    if (isFromTrack) notices.add('track-data');
    const hasCard = value.form !== 'none' || value.reason === 'masked' || value.reason === 'token';
    const { month, isExpired } = readExpiry(hasCard ? expiryAt(row) : '');
    const digits = value.form === 'full' ? value.digits : '';
    const findings = cardFindings({
      digits,
      isExpired,
      isReconstructed,
      hasSensitiveData: holdsSensitiveData(row, digits) || isFromTrack,
      hasStrayNumber,
      digitsShown,
    });

    const numberCell = cellAt(row, number);
    const suspicion = suspicionOf(row, value, numberCell, width) ?? columnSuspicion;
    const lead = leadOf(value, numberCell);
    const token = value.form === 'none' && value.reason === 'token' ? gatewayToken(numberCell) : '';
    const record: CardRecord = {
      id: rowId(cellAt(row, id), lead, suspicion, isCard),
      reference: rowId(cellAt(row, reference), lead, suspicion, isCard),
      value,
      findings,
      expiry: month,
      line: isJson ? undefined : row.line,
      sheet,
    };
    if (carried.names.length > 0)
      record.carried = carried.read(row, (cell) => rowId(cell, lead, suspicion, isCard) !== '');
    const isLost = (kept: string, index: number): boolean => kept === '' && cellAt(row, index).trim() !== '';
    if (isLost(record.id, id) || isLost(record.reference, reference)) record.idWithheld = true;
    record.id ||= token;
    return record;
  };
}

function cellAt({ cells }: TableRow, index: number): string {
  return index < 0 ? '' : (cells[index] ?? '');
}

function digitsAt(row: TableRow, index: number): string {
  return bare(plainNumber(cellAt(row, index))).replace(/[\s*•xX-]/g, '');
}

/** A token such as `pm_1Abc`, to serve as an ID. One of another form may be made from the card's number. */
function gatewayToken(cell: string): string {
  const token = bare(cell);
  return /^[a-z]{2,12}_\w{1,60}$/i.test(token) && !/\d{6}/.test(token) ? token : '';
}
