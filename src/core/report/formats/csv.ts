import { escapeFormula } from '../../../shared/escape-text.ts';

export type Value = string | number | null | undefined;

export interface Column<Source> {
  name: string;
  value: (source: Source) => Value;
}

/** Excel reads UTF-8 as a legacy encoding unless the file starts with this. */
const BYTE_ORDER_MARK = '\ufeff';
const CHUNK_CHARACTERS = 32_768;
const ORDINARY = /^\w[\w .:@/()-]*$/;
const SIGNED_NUMBER = /^[+-]\d+(\.\d+)?$/;

function cell(value: Value): string {
  if (typeof value !== 'string') return String(value ?? '');
  if (value === '' || ORDINARY.test(value) || SIGNED_NUMBER.test(value)) return value;
  return `"${escapeFormula(value).replaceAll('"', '""')}"`;
}

function csvLine(values: Value[]): string {
  return `${values.map(cell).join(',')}\r\n`;
}

/** Joins small pieces, so that a million rows do not take a million writes. */
export function* chunked(pieces: Iterable<string>): Iterable<string> {
  let chunk = '';
  for (const piece of pieces) {
    chunk += piece;
    if (chunk.length < CHUNK_CHARACTERS) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}

/** `ifEmpty` is a row, by column name, for a file whose emptiness would mislead. */
export function csv<Source>(
  columns: Column<Source>[],
  sources: Iterable<Source>,
  ifEmpty?: Record<string, Value>,
): Iterable<string> {
  function* lines(): Iterable<string> {
    yield BYTE_ORDER_MARK + csvLine(columns.map(({ name }) => name));
    let empty = true;
    for (const source of sources) {
      empty = false;
      yield csvLine(columns.map(({ value }) => value(source)));
    }
    if (empty && ifEmpty) yield csvLine(columns.map(({ name }) => ifEmpty[name]));
  }
  return chunked(lines());
}
