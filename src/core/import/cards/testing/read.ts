import writeExcelFile, { type SheetData } from 'write-excel-file/node';
import { luhnCheckDigit } from '../../../../shared/card-numbers.ts';
import type { ColumnMapping } from '../../../../shared/columns.ts';
import { UserError } from '../../../../shared/errors.ts';
import type { Notice } from '../../../../shared/notice.ts';
import { sourceFromBytes } from '../../source-file.ts';
import type { CardList, CardRecord } from '../card-list.ts';
import { openCardList } from '../open-card-list.ts';

export const TODAY = new Date(2026, 5, 15);
/** Invented numbers that pass the Luhn check, and are not published test numbers. */
export const VISA = '4012888898776782';
export const MASTERCARD = '2223003129654514';
export const AMEX = '378282247289943';

interface Read {
  list: CardList;
  records: CardRecord[];
  /** Each record as `summary` gives it. */
  rows: string[];
  notices: Notice[];
  codes: string[];
}

export function withCheckDigit(body: string): string {
  return body + luhnCheckDigit(body);
}

export async function read(content: string | Buffer, columns?: ColumnMapping): Promise<Read> {
  const list = await openCardList(sourceFromBytes('cards', Buffer.from(content)), { columns, today: TODAY });
  const records = (await Array.fromAsync(list.batches())).flat();
  const notices = list.notices();
  return { list, records, rows: records.map(summary), notices, codes: notices.map(({ code }) => code) };
}

export async function rowsOf(content: string | Buffer, columns?: ColumnMapping): Promise<string[]> {
  return (await read(content, columns)).rows;
}

/** The IDs, the number or why there is none, and the findings, with spaces between. */
export function summary({ id, reference, value, findings }: CardRecord): string {
  const shown =
    value.form === 'none'
      ? value.reason
      : value.form === 'full'
        ? value.digits
        : `${value.first8}…${value.last4}`;
  return [id, reference, shown, ...findings].filter(Boolean).join(' ');
}

/** Our own error. A success or any other error fails the test. */
export async function refusalOf(work: Promise<unknown>): Promise<UserError> {
  try {
    await work;
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
  throw new Error('Expected a refusal.');
}

export function workbook(...sheets: SheetData[]): Promise<Buffer> {
  return writeExcelFile(sheets.map((data, index) => ({ data, sheet: `Sheet ${index + 1}` }))).toBuffer();
}
