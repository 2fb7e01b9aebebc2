import type { TableRow } from '../../table/table.ts';

const LONGEST_TESTED = 300;

export function isSite(cell: string): boolean {
  return /^\s*(?:[a-z][a-z\d+.-]*:\/\/|(?:[\p{L}\d-]+\.)+(?:\p{L}{2,}|\d{1,3})(?:[/:]|\s*$))/iu.test(
    cell.slice(0, LONGEST_TESTED),
  );
}

export function isEmailAddress(cell: string): boolean {
  return /^[^\s@]+@[\p{L}\d.-]+\.\p{L}{2,}$/u.test(cell.slice(0, LONGEST_TESTED).trim());
}

/** Several addresses share a cell, joined by commas or line ends. One address may hold commas too. */
export function splitUrls(cell: string): string[] {
  const urls: string[] = [];
  for (const part of cell.split(/[,\r\n]/)) {
    urls.push(urls.length === 0 || isSite(part) || part === '' ? part.trim() : `${urls.pop()},${part}`);
  }
  return urls;
}

export function folderOf(path: string): string {
  return path.split(/[\\/]/).filter(Boolean).join('/');
}

export function isYes(cell: string): boolean {
  return /^(?:1|true|yes|wahr|vrai|verdadero|vero|waar|verdadeiro)$/i.test(cell.trim());
}

export function filledCells(rows: TableRow[], column: number): string[] {
  return rows.map((row) => row.cells[column] ?? '').filter((cell) => cell !== '');
}

/** Whether there are values and more than half of them pass. */
export function mostly<Value>(values: Value[], test: (value: Value) => boolean): boolean {
  return values.filter(test).length * 2 > values.length;
}
