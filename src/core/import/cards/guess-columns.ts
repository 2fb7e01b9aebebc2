import type { ColumnIndexes } from '../table/header.ts';
import type { NameKind } from './column-names.ts';
import { cardShape, isMost, mostMatch, type Column } from './column-profile.ts';

const NOT_THE_NUMBER = new Set<NameKind | undefined>([
  'token',
  'transaction',
  'track',
  'otherPayment',
  'cardId',
  'customerId',
  'id',
  'otherId',
  'note',
]);
const MONTH_AND_YEAR = /^(?:0?[1-9]|1[0-2]) ?[/-] ?(?:20)?\d\d$/;

/** The columns of checkable numbers. More than one is for the user to settle. */
export function numberCandidates(columns: Column[]): Column[] {
  const holding = (count: (column: Column) => number): Column[] =>
    columns.filter(
      (column) =>
        !NOT_THE_NUMBER.has(column.kind) &&
        count(column) > 0 &&
        (column.kind === 'number' || isMost(count(column) + column.masked, column)),
    );
  const whole = holding((column) => column.whole);
  const plain = whole.filter((column) => !isMost(column.tracks, column));
  const found = [plain, whole, holding((column) => column.truncated)].find(({ length }) => length > 0);
  const [fullest, ...others] = (found ?? []).sort((a, b) => b.whole + b.truncated - a.whole - a.truncated);
  return fullest ? [fullest, ...others.filter((column) => shareARow(column, fullest))] : [];
}

/**
 * Whether any row has a card in both columns. If none has, the second holds only cards that slipped out of the
 * first.
 */
function shareARow(first: Column, second: Column): boolean {
  return first.cells.some((cell, row) => cardShape(cell) && cardShape(second.cells[row] ?? ''));
}

/** The roles that make up the card. Where nothing can be checked, the column that best shows why. */
export function guessCardColumns(columns: Column[], chosen?: Column): ColumnIndexes {
  const candidates = chosen ? [chosen] : numberCandidates(columns);
  if (candidates.length > 1) return {};
  const prefixes = columns.filter(({ kind }) => kind === 'first8');
  const first8 = prefixes.find((column) => mostMatch(column, /^\d{8}$/)) ?? prefixes[0];
  const last4 = ofKind(columns, 'last4');
  const someCards = columns.filter(
    (column) => column.whole > 0 && (column.kind ?? 'maybeNumber') === 'maybeNumber',
  );
  const number =
    candidates[0] ??
    columns.find((column) => column.kind === 'track' && column.whole > 0) ??
    ofKind(columns, 'number') ??
    (someCards.length === 1 ? someCards[0] : undefined) ??
    columns.find((column) => isMost(column.masked, column)) ??
    (last4 ? undefined : lastResort(columns));
  return indexesOf({ number, first8, last4 });
}

function lastResort(columns: Column[]): Column | undefined {
  if (columns.length === 1) return columns[0];
  return (
    columns.find((column) => column.kind === 'token' && column.whole > 0) ??
    columns.find((column) => column.kind === 'maybeNumber' && !mostMatch(column, /^.{1,11}$/)) ??
    ofKind(columns, 'token')
  );
}

export function guessExpiryColumns(columns: Column[], number: Column | undefined): ColumnIndexes {
  const expiry = ofKind(columns, 'expiry');
  const expiryMonth = ofKind(columns, 'expiryMonth') ?? (expiry ? undefined : ofKind(columns, 'month'));
  const expiryYear = ofKind(columns, 'expiryYear') ?? (expiry ? undefined : ofKind(columns, 'year'));
  if (expiryMonth && expiryYear) return indexesOf({ expiryMonth, expiryYear });
  if (expiry) return indexesOf({ expiry });

  const unnamed = columns.filter((column) => !column.isNamed);
  const dated = unnamed.filter((column) => mostMatch(column, MONTH_AND_YEAR));
  if (dated.length > 0) return indexesOf({ expiry: dated.length === 1 ? dated[0] : undefined });
  const [month, year] = unnamed.filter((column) => number && column.index > number.index);
  const arePair =
    month && year && mostMatch(month, /^(?:0?[1-9]|1[0-2])$/) && mostMatch(year, /^(?:20)?[1-4]\d$/);
  return arePair ? indexesOf({ expiryMonth: month, expiryYear: year }) : {};
}

/** Security codes that no clear header names: `CID` may be a customer's ID, and a bare list has no header. */
export function unnamedCodeColumn(
  columns: Column[],
  { number, expiry, expiryYear }: ColumnIndexes,
): Column | undefined {
  const afterExpiry = (expiry ?? expiryYear ?? Infinity) + 1;
  return columns.find(
    (column) =>
      column.index > (number ?? Infinity) &&
      (column.kind === 'maybeCode' || (!column.isNamed && column.index === afterExpiry)) &&
      column.values.every((value) => /^\d{1,4}$/.test(value)) &&
      mostMatch(column, column.isNamed ? /^\d{3,4}$/ : /^\d{3}$/),
  );
}

function ofKind(columns: Column[], kind: NameKind): Column | undefined {
  const named = columns.filter((column) => column.kind === kind);
  return named.find(({ values }) => values.length > 0) ?? named[0];
}

export function indexesOf(columns: Partial<Record<keyof ColumnIndexes, Column>>): ColumnIndexes {
  return Object.fromEntries(
    Object.entries(columns).flatMap(([role, column]) => (column ? [[role, column.index]] : [])),
  );
}
