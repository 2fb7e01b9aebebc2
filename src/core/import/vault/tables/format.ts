import type { ColumnIndexes } from '../../table/header.ts';
import type { TableOptions } from '../../table/open-table.ts';
import type { TableRow } from '../../table/table.ts';
import type { ItemFields } from '../entries.ts';
import type { Field } from '../fields.ts';

/** One row, as a format sees it. */
export interface Fields {
  cells: string[];
  /** The cell under the first of these normalised names that the header has, or empty text. */
  get: (...names: string[]) => string;
}

export interface RowItem extends ItemFields {
  /** As written in the file; empty ones are passed over. */
  passwords?: string[];
  problem?: 'unreadable' | 'stray-secret';
  /** Its fields, where those are not simply the cells under their columns' names. */
  fields?: Field[];
}

export interface TableFormat extends TableOptions {
  id: string;
  name: string;
  read(row: Fields): RowItem;
  /** What a password, as written, may stand for. Without this it stands for itself. */
  readings?: (written: string) => [string, ...string[]];
  /** False when a value is out of its place, which shows shifted columns that a cell count can miss. */
  isAligned?(row: Fields): boolean;
  /** Cells may run past the header. */
  openEnded?: boolean;
  /** What this kind of export is known not to hold. */
  leavesOut?: string;
}

export interface NamedFormat extends TableFormat {
  /** `names` are the header's normalised names, in order, without empty ones. */
  recognises(names: string[]): boolean;
}

/** A format whose files have no header. Its rows vary in length, so it judges each one itself. */
export interface HeaderlessFormat extends TableFormat {
  recognises(sample: TableRow[]): boolean;
  isWhole(row: TableRow, usualWidth: number): boolean;
  /** A first row that is not an entry. */
  isHeading?(row: TableRow): boolean;
  /** A row that people put above the entries. */
  isTitle?: (row: TableRow) => boolean;
  /** Where values are known only by their place. */
  positions?: ColumnIndexes;
}

export function hasAll(names: string[], ...wanted: string[]): boolean {
  return wanted.every((name) => names.includes(name));
}

export function hasOnly(names: string[], ...allowed: string[]): boolean {
  return new Set(names).size === names.length && names.every((name) => allowed.includes(name));
}

export function isTitle({ cells, doubtful }: TableRow): boolean {
  return !doubtful && !cells.slice(1).some(Boolean);
}
