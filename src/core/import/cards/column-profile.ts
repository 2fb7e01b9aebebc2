import { passesLuhn } from '../../../shared/card-numbers.ts';
import { columnCount } from '../table/header.ts';
import type { TableRow } from '../table/table.ts';
import { isInBrandRange } from './brand.ts';
import { meansNothing, numberIn, trackNumber, stripSpreadsheetQuoting } from './card-text.ts';
import { readCardValue, type ValueContext } from './card-value.ts';
import { kindOfName, type NameKind } from './column-names.ts';

/** How much of a card number a cell shows. A damaged number counts as whole. */
export type CardShape = 'whole' | 'truncated' | 'masked';

/** What the sample shows of one column. */
export interface Column extends Record<CardShape, number> {
  index: number;
  isNamed: boolean;
  kind?: NameKind;
  /** One for each row of the sample, as `bare` gives it. */
  cells: string[];
  /** The cells that are not blank. */
  values: string[];
  tracks: number;
}

export function profileColumns(rows: TableRow[], header: TableRow | undefined): Column[] {
  const sound = rows.filter((row) => !row.doubtful);
  return Array.from({ length: columnCount(header ? [header, ...rows] : rows) }, (_, index) => {
    const cells = sound.map((row) => bare(row.cells[index]));
    const values = cells.filter((cell) => cell !== '');
    const shapes = values.map(cardShape);
    const count = (shape: CardShape): number => shapes.filter((other) => other === shape).length;
    return {
      index,
      // In JSON, the columns of a list of lists are headed by their positions.
      isNamed: !/^\s*$|(?:^|\.)\d+$/.test(header?.cells[index] ?? ''),
      kind: kindOfName(header?.cells[index] ?? ''),
      cells,
      values,
      whole: count('whole'),
      truncated: count('truncated'),
      masked: count('masked'),
      tracks: values.filter((value) => trackNumber(value) !== undefined).length,
    };
  });
}

/** A cell without the quotes or formula around it, and empty if it only says "null" or the like. */
export function bare(cell: string | undefined): string {
  const text = cell ? stripSpreadsheetQuoting(cell) : '';
  return meansNothing(text) ? '' : text;
}

/**
 * How much of a card a cell shows, if any. This is stricter than `readCardValue`, since one in ten of any
 * long numbers passes the Luhn check.
 */
export function cardShape(cell: string): CardShape | undefined {
  if (!/\p{Nd}{4}|\d[,.' ]\d/u.test(cell)) return undefined;
  const { value } = readCardValue(cell);
  if (value.form === 'truncated') return 'truncated';
  if (value.form === 'full') return /^[2-9]/.test(value.digits) ? 'whole' : undefined;
  if (value.reason === 'masked') return value.last4 && /[*•●#]|xx|ending/i.test(cell) ? 'masked' : undefined;
  const damaged = value.reason === 'spreadsheet-damage' ? /^[2-6]\d{11,18}$/ : /^[2-6]\d{14}0$/;
  return damaged.test(numberIn(stripSpreadsheetQuoting(cell), true)?.digits ?? '') ? 'whole' : undefined;
}

export function isMost(count: number, { values }: Column): boolean {
  return count > 0 && count * 2 >= values.length;
}

/** Whether most of a column is cards. Some gateways' tokens pass the Luhn check, but in no brand's range. */
export function holdsCards(column: Column): boolean {
  const isToken = (value: string): boolean => /^[7-9]\d+$/.test(value) && !isInBrandRange(value);
  return isMost(column.values.filter((value) => cardShape(value) && !isToken(value)).length, column);
}

/** Long numbers that are not cards: the header says so, or too few of them pass the Luhn check. */
export function holdsOtherNumbers({ kind, values }: Column): boolean {
  if (kind === 'token' || kind === 'transaction' || kind === 'otherPayment') return true;
  const numbers = values.map((value) => value.replace(/[\s+-]/g, '')).filter(isInBrandRange);
  const failing = numbers.filter((digits) => !passesLuhn(digits)).length;
  return kind !== 'number' && failing >= 5 && failing >= numbers.length * 0.7;
}

export function mostMatch(column: Column, pattern: RegExp): boolean {
  return isMost(column.values.filter((value) => pattern.test(value)).length, column);
}

/**
 * One number that ends in 0 and fails its check may be a typing error. When nearly all end so, a spreadsheet
 * has kept only 15 digits.
 */
export function precisionOf(cells: string[], stored: boolean): ValueContext['precision'] {
  const judge = (texts: string[]): ValueContext['precision'] => {
    const numbers = texts.flatMap((text) => {
      const digits = numberIn(stripSpreadsheetQuoting(text), stored)?.digits ?? '';
      return digits.length >= 16 && digits.length <= 19 ? [digits] : [];
    });
    const cut = numbers.filter((digits) => Number(digits.slice(15)) === 0);
    const failing = cut.filter((digits) => !passesLuhn(digits)).length;
    if (failing === 0) return cut.length < numbers.length ? 'intact' : 'unknown';
    const isPattern = stored || failing > 1 || cut.length > 2;
    return isPattern && cut.length >= numbers.length * 0.9 ? 'zeroed' : 'unknown';
  };
  // A spreadsheet leaves spaced and quoted numbers alone, so they do not speak against the rest.
  return judge(cells.filter((cell) => /^\d+$/.test(cell))) === 'zeroed' ? 'zeroed' : judge(cells);
}
