import { WITHHELD } from '../scrub.ts';
import type { StoredAudit } from './audits.ts';
import type { Db } from './database.ts';
import { inList } from './sql.ts';

/** What is saved of a row only once its card or address has a match. Until then it waits with the look-up. */
export interface Carried {
  expiry?: string | null;
  /** The cells of the user's own columns, as a JSON array in the order of the audit's `carry`. */
  carried?: string | null;
}

export function carriedReader(db: Db, audit: number): (item: number) => Carried | undefined {
  const read = db.prepare<[number, number], Carried>(
    'SELECT expiry, cells AS carried FROM carried WHERE audit = ? AND item = ?',
  );
  return (item) => read.get(audit, item);
}

/** `names` are the audit's `carry`, and `cells` are as stored. */
export function cellsByName(names: string[], cells: string): Record<string, string> {
  const values = JSON.parse(cells) as string[];
  return Object.fromEntries(names.map((name, index) => [name, values[index] ?? '']));
}

export function carriedWriter(db: Db, audit: number): (item: number, row: Carried) => void {
  const write = db.prepare('INSERT OR REPLACE INTO carried VALUES (?, ?, ?, ?)');
  return (item, { expiry, carried }) => {
    if (expiry ?? carried) write.run(audit, item, expiry, carried);
  };
}

/** Such as -12.5, £1,200.00, 1 200,50 € or (30). */
const AMOUNT = /^([-−(]?)(?:[A-Z]{0,3}\p{Sc}|[A-Z]{3} )? ?(-?)(\d[\d.,'’\s]*)(?:\p{Sc}|%|[A-Z]{3})?\)?$/u;
/** What cannot be a thousands comma or a decimal point. */
const DECIMAL_COMMA = /\d,(?:\d\d?|\d{4,})(?![\d.,])|\d\.\d{3}[.,]\d/;

function amountOf(cell: string, hasDecimalComma: boolean): number {
  const [, before, after, digits = 'none'] = AMOUNT.exec(cell) ?? [];
  const plain = hasDecimalComma
    ? digits.replace(/[.'’\s]/g, '').replace(',', '.')
    : digits.replace(/[,'’\s]/g, '');
  return Number(plain) * (before || after ? -1 : 1);
}

/** SQL that orders item `r` by a carried column: numbers as numbers, then text, and empty cells last either way. */
export function carriedOrder(audits: StoredAudit[], name: string, descending = false): string {
  const places = audits.flatMap(({ number, carry = [] }) =>
    carry.includes(name) ? `WHEN ${number} THEN cells ->> ${carry.indexOf(name)}` : [],
  );
  const cell = places.length > 0 ? `CASE carried.audit ${places.join(' ')} END` : 'NULL';
  // Whether 1.200 is over a thousand shows only in the column's other cells.
  const hasDecimalComma = `EXISTS (SELECT 1 FROM carried
    WHERE carried.audit ${inList('audits')} AND has_decimal_comma(${cell}))`;
  return `ifnull((SELECT carried_order(${cell}, ${hasDecimalComma}) FROM carried
    WHERE carried.audit = r.audit AND carried.item = r.number), ${descending ? '-1e308' : 'char(1114111)'})`;
}

export function defineCarriedOrder(db: Db, ofText: (text: string) => string): void {
  db.function('has_decimal_comma', (cell: string | null) =>
    Number(cell !== null && AMOUNT.test(cell.trim()) && DECIMAL_COMMA.test(cell)),
  );
  db.function('carried_order', (cell: string | null, hasDecimalComma: number) => {
    const text = cell?.trim();
    if (!text || text === WITHHELD) return null;
    const amount = amountOf(text, hasDecimalComma === 1);
    return Number.isFinite(amount) ? amount : ofText(text);
  });
}
