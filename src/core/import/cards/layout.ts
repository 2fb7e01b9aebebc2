import type { ColumnChoice, ColumnMapping } from '../../../shared/columns.ts';
import { applyMapping, rowsBelow, type ColumnIndexes } from '../table/header.ts';
import { sketchColumns } from '../table/sketch.ts';
import type { TableRow } from '../table/table.ts';
import type { ValueContext } from './card-value.ts';
import type { SensitiveKind } from './cell-search.ts';
import { isNameInCardList, type NameKind } from './column-names.ts';
import { holdsCards, holdsOtherNumbers, precisionOf, profileColumns, type Column } from './column-profile.ts';
import {
  guessCardColumns,
  guessExpiryColumns,
  numberCandidates,
  unnamedCodeColumn,
} from './guess-columns.ts';
import { guessIdColumns, mayHoldPasswords } from './guess-ids.ts';
import { columnsUnclear, passwordColumn, unfitColumn } from './messages.ts';

/** Everything that the sample and the user say about a table's columns. */
export interface Layout {
  roles: ColumnIndexes;
  choice: ColumnChoice;
  width: number;
  /** For cells of text, and for cells that a workbook stores as numbers. */
  precision: Record<'text' | 'stored', ValueContext['precision']>;
  /** The header of the number column says that it holds tokens. */
  holdsTokens: boolean;
  /** Another column holds card numbers too. */
  leavesCardsOut: boolean;
  /** Card numbers are common among the IDs, so one that fails its check digit may be a card's as well. */
  idsHoldCards: boolean;
  sensitive: { index: number; kind: SensitiveKind }[];
  /** Other columns whose header says that they hold the number, as where JSON has several kinds of card. */
  spareNumberColumns: number[];
  /** Columns that explain a row without a number. */
  tokenColumns: number[];
  otherPaymentColumns: number[];
  /** Columns of long numbers that are not cards, such as tokens or order numbers. */
  otherNumberColumns: number[];
}

const NEVER_SAVED = new Set<NameKind | undefined>(['code', 'pin', 'track', 'first8']);

export function findLayout(
  sample: TableRow[],
  header: TableRow | undefined,
  mapping?: ColumnMapping,
): Layout {
  const rows = rowsBelow(sample, header);
  const columns = profileColumns(rows, header);
  const at = (index: number | undefined): Column | undefined => columns[index ?? -1];
  const sketch = (roles: ColumnIndexes): ColumnChoice =>
    sketchColumns(sample, header, roles, isNameInCardList);
  const pickerChoice = sketch(guessCardColumns(columns));
  const corrected = (guess: ColumnIndexes): ColumnIndexes =>
    applyMapping(guess, mapping, { sample, header, choice: pickerChoice });
  const unassigned = (roles: ColumnIndexes): Column[] =>
    columns.filter(({ index }) => !Object.values(roles).includes(index));

  const { number: chosenNumber, ...otherChoices } = corrected({});
  const candidates = numberCandidates(unassigned(otherChoices));
  const cardGuess = guessCardColumns(unassigned(otherChoices), at(chosenNumber));
  const number = at(corrected(cardGuess).number);
  const cardAndExpiry = { ...cardGuess, ...guessExpiryColumns(columns, number) };
  const code = unnamedCodeColumn(columns, corrected(cardAndExpiry));
  const free = unassigned(corrected(cardAndExpiry)).filter((column) => column !== code);
  const roles = withOneExpiry(corrected({ ...cardAndExpiry, ...guessIdColumns(free, number) }), mapping);
  const choice = sketch(roles);
  if (!number && roles.last4 === undefined) throw columnsUnclear(candidates.length, choice);

  const sensitive = columns.flatMap(({ index, kind, tracks }): Layout['sensitive'] => {
    if (kind === 'code' || kind === 'pin' || kind === 'track') return [{ index, kind }];
    if (index === code?.index) return [{ index, kind: 'code' }];
    return tracks > 0 && index !== number?.index ? [{ index, kind: 'track' }] : [];
  });
  const saved = [roles.id, roles.reference, roles.last4].flatMap((index) => at(index) ?? []);
  const unfit = saved.find(
    (column) =>
      column === code || NEVER_SAVED.has(column.kind) || [roles.number, roles.first8].includes(column.index),
  );
  if (unfit) throw unfitColumn(unfit.index + 1, choice);
  const passwords = saved.find((column) =>
    column.isNamed ? column.kind === 'password' : mayHoldPasswords(column),
  );
  if (passwords) throw passwordColumn(passwords.index + 1, choice);

  const numberCells = (stored: boolean): string[] =>
    rows
      .filter((row) => Boolean(row.typedCells?.includes(number?.index ?? -1)) === stored)
      .map((row) => row.cells[number?.index ?? -1] ?? '');
  return {
    roles,
    choice,
    width: header?.cells.length ?? medianWidth(rows),
    precision: { text: precisionOf(numberCells(false), false), stored: precisionOf(numberCells(true), true) },
    holdsTokens: number?.kind === 'token',
    leavesCardsOut:
      candidates.some((column) => column !== number) ||
      columns.some((column) => column !== number && column.kind === 'note' && column.whole > 0),
    idsHoldCards: [at(roles.id), at(roles.reference)].some((column) => column && holdsCards(column)),
    sensitive,
    spareNumberColumns: columns
      .filter((column) => column.kind === 'number' && column !== number)
      .map(({ index }) => index),
    tokenColumns: columns
      .filter(({ kind, whole }) => kind === 'token' && whole > 0)
      .map(({ index }) => index),
    otherPaymentColumns: columns.filter(({ kind }) => kind === 'otherPayment').map(({ index }) => index),
    otherNumberColumns: columns.filter(holdsOtherNumbers).map(({ index }) => index),
  };
}

function medianWidth(rows: TableRow[]): number {
  return rows.map((row) => row.cells.length).sort((first, second) => first - second)[rows.length >> 1] ?? 0;
}

/** The user's word on the expiry column replaces a guessed pair of month and year. */
function withOneExpiry(roles: ColumnIndexes, mapping: ColumnMapping | undefined): ColumnIndexes {
  const { expiry, expiryMonth, expiryYear } = mapping?.roles ?? {};
  if (expiry === undefined || expiryMonth || expiryYear) return roles;
  const { expiryMonth: _month, expiryYear: _year, ...others } = roles;
  return others;
}
