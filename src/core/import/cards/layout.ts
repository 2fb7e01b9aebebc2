import type { ColumnChoice, ColumnMapping } from '../../../shared/columns.ts';
import { UserError } from '../../../shared/errors.ts';
import { applyMapping, rowsBelow, type ColumnIndexes } from '../table/header.ts';
import { sketchColumns } from '../table/sketch.ts';
import type { TableRow } from '../table/table.ts';
import type { ValueContext } from './card-value.ts';
import { isKnownName } from './column-names.ts';
import { precisionOf, profileColumns, type Column } from './column-profile.ts';
import {
  guessCardColumns,
  guessExpiryColumns,
  guessIdColumns,
  isUnfitAsId,
  numberCandidates,
  unnamedCodeColumn,
} from './guess-columns.ts';

export type SensitiveKind = 'code' | 'pin' | 'track';

/** Everything that the sample and the user say about a table's columns. */
export interface Layout {
  roles: ColumnIndexes;
  choice: ColumnChoice;
  width: number;
  /** For cells of text, and for cells that a workbook stores as numbers. */
  precision: Record<'text' | 'stored', ValueContext['precision']>;
  /** The header of the number column says that it holds tokens. */
  holdsTokens: boolean;
  /** Another column holds card numbers too, and the user chose this one. */
  leavesCardsOut: boolean;
  sensitive: { index: number; kind: SensitiveKind }[];
  /** Columns that explain a row without a number. */
  tokenColumns: number[];
  otherPaymentColumns: number[];
}

export function findLayout(
  sample: TableRow[],
  header: TableRow | undefined,
  mapping?: ColumnMapping,
): Layout {
  const rows = rowsBelow(sample, header);
  const columns = profileColumns(rows, header);
  const at = (index: number | undefined): Column | undefined => columns[index ?? -1];
  const sketch = (roles: ColumnIndexes): ColumnChoice => sketchColumns(sample, header, roles, isKnownName);
  const cardGuess = guessCardColumns(columns);
  const corrected = (guess: ColumnIndexes): ColumnIndexes =>
    applyMapping(guess, mapping, { sample, header, choice: sketch(cardGuess) });

  const number = at(corrected(cardGuess).number);
  const cardAndExpiry = { ...cardGuess, ...guessExpiryColumns(columns, number) };
  const code = unnamedCodeColumn(columns, corrected(cardAndExpiry));
  const taken = new Set([code?.index, ...Object.values(corrected(cardAndExpiry))]);
  const free = columns.filter((column) => !taken.has(column.index) && !isUnfitAsId(column, number));
  const roles = withOneExpiry(corrected({ ...cardAndExpiry, ...guessIdColumns(free, number) }), mapping);
  const choice = sketch(roles);

  const candidates = numberCandidates(columns);
  if (!number && roles.last4 === undefined) throw columnsUnclear(candidates.length, choice);
  for (const column of [at(roles.id), at(roles.reference)]) {
    if (column && (column === code || column.index === roles.first8 || isUnfitAsId(column, number))) {
      throw unfitId(column, choice);
    }
  }

  const numberCells = (stored: boolean): string[] =>
    rows
      .filter((row) => Boolean(row.typedCells?.includes(number?.index ?? -1)) === stored)
      .map((row) => row.cells[number?.index ?? -1] ?? '');
  return {
    roles,
    choice,
    width: header?.cells.length ?? commonestWidth(rows),
    precision: { text: precisionOf(numberCells(false), false), stored: precisionOf(numberCells(true), true) },
    holdsTokens: number?.kind === 'token',
    leavesCardsOut: candidates.some((column) => column !== number),
    sensitive: columns.flatMap(({ index, kind, tracks }): Layout['sensitive'] => {
      if (kind === 'code' || kind === 'pin' || kind === 'track') return [{ index, kind }];
      if (index === code?.index) return [{ index, kind: 'code' }];
      return tracks > 0 && index !== number?.index ? [{ index, kind: 'track' }] : [];
    }),
    tokenColumns: columns
      .filter(({ kind, whole }) => kind === 'token' && whole > 0)
      .map(({ index }) => index),
    otherPaymentColumns: columns.filter(({ kind }) => kind === 'otherPayment').map(({ index }) => index),
  };
}

function commonestWidth(rows: TableRow[]): number {
  return rows.map((row) => row.cells.length).sort((first, second) => first - second)[rows.length >> 1] ?? 0;
}

/** The user's word on the expiry column replaces a guessed pair of month and year. */
function withOneExpiry(roles: ColumnIndexes, mapping: ColumnMapping | undefined): ColumnIndexes {
  const { expiry, expiryMonth, expiryYear } = mapping?.roles ?? {};
  if (expiry === undefined || expiryMonth || expiryYear) return roles;
  const { expiryMonth: _month, expiryYear: _year, ...others } = roles;
  return others;
}

function columnsUnclear(candidates: number, choice: ColumnChoice): UserError {
  return new UserError(
    'columns-unclear',
    candidates > 1 ? `${candidates} columns hold card numbers.` : 'No column of card numbers was found.',
    candidates > 1
      ? 'Choose the column to check, and audit the file again for each of the others.'
      : 'Choose the column that holds them, or ask for an export with full numbers or their first 8 and last 4 digits.',
    choice,
  );
}

function unfitId({ index }: Column, choice: ColumnChoice): UserError {
  return new UserError(
    'unfit-id-column',
    `Column ${index + 1} cannot be an ID: IDs are saved, and it holds card numbers, parts of them, security data or holders' names.`,
    "Choose the column with your own ID for the customer, or none: the row's number then stands in.",
    choice,
  );
}
