import type { ColumnIndexes } from '../../table/header.ts';
import type { TableRow } from '../../table/table.ts';
import type { RowItem } from './format.ts';
import { filledCells, folderOf, isEmailAddress, isSentence, isSite, mostly, splitUrls } from './values.ts';

/** Reads only the roles that `indexes` has, so the result can be laid over another reading of the row. */
export function readByPosition(cells: string[], indexes: ColumnIndexes): RowItem {
  const { title, site, username, password, folder, totp } = indexes;
  const cell = (index: number): string => cells[index] ?? '';
  return {
    ...(title !== undefined && { title: cell(title) }),
    ...(site !== undefined && { urls: splitUrls(cell(site)) }),
    ...(username !== undefined && { usernames: [cell(username)] }),
    ...(password !== undefined && { passwords: [cell(password)] }),
    ...(folder !== undefined && { folder: folderOf(cell(folder)) }),
    ...(totp !== undefined && { hasOneTimeCode: !/^(?:|no|false|0|none|n\/a|-)$/i.test(cell(totp).trim()) }),
  };
}

/** Whether the values of a file with no header bear out a layout. A wrong guess would store passwords as names. */
export function fitsPositions(
  sample: TableRow[],
  { site, username, password }: Record<'site' | 'username' | 'password', number>,
): boolean {
  const [usernames, passwords] = [filledCells(sample, username), filledCells(sample, password)];
  const isPlain = (cell: string): boolean => isEmailAddress(cell) || /^[\p{L}\d._ \\+-]+$/u.test(cell);
  return (
    mostly(filledCells(sample, site), isSite) &&
    passwords.length * 2 >= usernames.length &&
    mostly(passwords, (cell) => !isEmailAddress(cell) && !cell.includes('://') && !isSentence(cell)) &&
    (usernames.length === 0 || mostly(usernames, isPlain))
  );
}
