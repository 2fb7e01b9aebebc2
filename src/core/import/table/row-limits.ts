import { UserError } from '../../../shared/errors.ts';
import { isPastFieldLimit, LIMITS } from '../limits.ts';
import { fieldTooLong } from '../refusals.ts';

/** No row is looked at beyond this many characters, which bounds the memory that reading takes. */
export const ROW_CHARACTERS = 8 * LIMITS.fieldBytes;
/** The most columns that Excel allows in a sheet. */
export const COLUMNS = 16_384;
/** Empty cells count: a few bytes of a workbook can put a value in the last column of every row. */
export const CELLS = 50_000_000;

export function tooManyCells(): UserError {
  return new UserError(
    'too-many-cells',
    'The table has more than the limit of 50,000,000 cells, empty ones included.',
    'Delete the columns that are not needed, or split the file.',
  );
}

export function lineTooLong(line: number): UserError {
  return new UserError(
    'field-too-long',
    `Line ${line} is longer than the limit of 8 MB for a line, or 1 MB for one field.`,
    'Put each record on a line of its own, or check that this is the right file.',
  );
}

export function tooManyColumns(line: number): UserError {
  return new UserError(
    'too-many-columns',
    `Line ${line} has more than the limit of 16,384 columns.`,
    'Put each record on a line of its own, or check that this is the right file.',
  );
}

export function checkRowSize(cells: string[], line: number): void {
  if (cells.length > COLUMNS) throw tooManyColumns(line);
  if (cells.some(isPastFieldLimit)) throw fieldTooLong(`on line ${line}`);
}
