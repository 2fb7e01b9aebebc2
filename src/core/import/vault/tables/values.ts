import { LINE_END } from '../../table/record.ts';
import type { TableRow } from '../../table/table.ts';
import { namesPassword } from '../../vocabulary.ts';

const LONGEST_TESTED = 300;
/** One or two words, as in `ann.ash`, `CORP\ann` and `GitHub`. */
const NAME = /^\p{Lu}*[\p{Ll}\p{Lo}\p{M}]{0,15}(?:[._'\\/@-]?\p{Lu}*[\p{Ll}\p{Lo}\p{M}]{0,15})[.:]?$/u;
/** A host or an address. It is stricter than `isSite`, which `Fern.4` passes. */
const HOST = /^(?:[a-z]+:\/\/|(?:(?:[\p{Ll}\d-]+\.)+\p{Ll}{2,}|\d+(?:\.\d+){3})(?:[/:]|$))/u;
const DATE = /^\d{1,4}([-/.])\d\d?\1\d{1,4}(?:T[\d:.+Z-]+)?$/;

export function isSite(cell: string): boolean {
  return /^\s*(?:[a-z][a-z\d+.-]*:\/\/|(?:[\p{L}\d-]+\.)+(?:\p{L}{2,}|\d{1,3})(?:[/:]|\s*$))/iu.test(
    cell.slice(0, LONGEST_TESTED),
  );
}

export function isEmailAddress(cell: string): boolean {
  return /^[^\s@]+@[\p{L}\d.-]+\.\p{L}{2,}$/u.test(cell.slice(0, LONGEST_TESTED).trim());
}

export function isSentence(cell: string): boolean {
  return cell.trim().split(' ', 3).length === 3;
}

/** Text that is more like a password than like a name, a remark, an address, a date or a count. */
export function isSecretLike(cell: string): boolean {
  const text = cell.trim();
  if (text.length < 5 || text.length > 128 || /\s/.test(text)) return false;
  return !(HOST.test(text) || isEmailAddress(text) || NAME.test(text) || DATE.test(text));
}

/** Several addresses share a cell, joined by commas or line ends. One address may hold commas too. */
export function splitUrls(cell: string): string[] {
  const urls: string[][] = [];
  for (const part of cell.split(/[,\r\n]/)) {
    const last = urls.at(-1);
    if (!last || isSite(part) || part === '') urls.push([part.trim()]);
    else last.push(part);
  }
  return urls.map((parts) => parts.join());
}

export function folderOf(path: string): string {
  return path.split(/[\\/]/).filter(Boolean).join('/');
}

export function isYes(cell: string): boolean {
  return /^(?:1|true|yes|wahr|vrai|verdadero|vero|waar|verdadeiro)$/i.test(cell.trim());
}

/** A flag or a small count, however a spreadsheet wrote it again. */
export function isFlag(cell: string): boolean {
  return /^(?:|\d+(?:[.,]0+)?|no|false|falsch|faux|falso|onwaar)$/i.test(cell.trim()) || isYes(cell);
}

/** Reads lines of `Key:value`. */
export function labelledLines(text: string): (key: string) => string {
  const lines = text.split(LINE_END);
  return (key) => lines.find((line) => line.startsWith(`${key}:`))?.slice(key.length + 1) ?? '';
}

/** A KeePass reference or placeholder, which a table has no means to fill in. */
export function hasPlaceholder(cell: string): boolean {
  return /\{(?:(?:REF:[A-Z]@[A-Z]|S):[^{}]+|TITLE|USERNAME|URL|NOTES)\}/i.test(cell);
}

/** A cell of the form `label|type|value`. */
export function typedCell(cell: string): { label: string; type: string; value: string } | undefined {
  const [, label, type = '', value = ''] = /^(\p{L}[^|]{0,60})\|(\d\d?)\|(.*)$/su.exec(cell) ?? [];
  return label === undefined ? undefined : { label, type, value };
}

/** The passwords among such cells, known by their label or by mSecure's type for them. */
export function typedPasswords(cells: string[]): string[] {
  const fields = cells.flatMap((cell) => typedCell(cell) ?? []);
  return fields
    .filter(({ label, type }) => type === '8' || namesPassword(label) === 'sure')
    .map(({ value }) => value);
}

export function filledCells(rows: TableRow[], column: number): string[] {
  return rows.map((row) => row.cells[column] ?? '').filter((cell) => cell !== '');
}

/** Whether there are values and more than half of them pass. */
export function mostly<Value>(values: Value[], test: (value: Value) => boolean): boolean {
  return values.filter(test).length * 2 > values.length;
}
