import { VAULT_ROLES } from '../../../../shared/columns.ts';
import { columnCount, type ColumnIndexes, headerWords, rowsBelow } from '../../table/header.ts';
import type { TableRow } from '../../table/table.ts';
import type { TableFormat } from './format.ts';
import { readByPosition } from './positions.ts';
import { filledCells, folderOf, isEmailAddress, isSecretLike, mostly } from './values.ts';
import { columnName, mentionsSecret, NAMES, namesPassword } from '../../vocabulary.ts';

/** The roles that a name's last word can give, as in "Admin user" and "Server name". */
const BY_LAST_WORD = [
  ['username', [...NAMES.username, ...NAMES.email]],
  ['site', NAMES.site],
  ['title', NAMES.title],
] as const;

const LONGEST_DESCRIPTION = 60;
const NOTE_SIGNS = /[\r\n:=]|\d{4}|\b(?:pin|code|key|answer|passe)\b/i;
const MACHINE_NAME = /^\p{L}{1,4}-?\d\d?$/u;

export function passwordColumns(header: TableRow | undefined, certainty: 'sure' | 'perhaps'): number[] {
  return (header?.cells ?? []).flatMap((cell, index) => (namesPassword(cell) === certainty ? [index] : []));
}

export function allPasswordColumns(header: TableRow | undefined, indexes: ColumnIndexes): number[] {
  const { password = -1, ...others } = indexes;
  const sure = passwordColumns(header, 'sure').filter((index) => !Object.values(others).includes(index));
  // A choice of some other column says that the names are not to be believed.
  return sure.length > 1 && sure.includes(password) ? sure : [];
}

/** Roles by name. Values stand in only for addresses: a password taken for a title would be stored. */
export function guessColumns(sample: TableRow[], header: TableRow | undefined): ColumnIndexes {
  const names = header?.cells.map(columnName) ?? [];
  const passwords = [...passwordColumns(header, 'sure'), ...passwordColumns(header, 'perhaps')];
  const rows = rowsBelow(sample, header);
  const free = Array.from({ length: columnCount(sample) }, (_, index) => index).filter(
    (index) => !passwords.includes(index) && !NAMES.totp.includes(names[index] ?? ''),
  );
  const byName = (wanted: string[]): number | undefined =>
    wanted.map((name) => names.indexOf(name)).find((index) => index >= 0);
  const byValue = (test: (cell: string) => boolean): number | undefined =>
    free.find((index) => mostly(filledCells(rows, index), test));

  const found: ColumnIndexes = {
    password: byName(NAMES.password) ?? passwords[0],
    title: byName(NAMES.title),
    site: byName(NAMES.site) ?? byValue((cell) => /^https?:\/\//i.test(cell)),
    username: byName(NAMES.username) ?? byName(NAMES.email) ?? byValue(isEmailAddress),
    folder: byName(NAMES.client) ?? byName(NAMES.folder),
    totp: byName(NAMES.totp),
  };
  for (const [role, wanted] of BY_LAST_WORD) {
    found[role] ??= free.find(
      (index) =>
        !Object.values(found).includes(index) &&
        wanted.includes(headerWords(header?.cells[index] ?? '').at(-1) ?? ''),
    );
  }
  // With nothing else to name an entry, "Company name" is whom the login is with.
  const isNameless = found.title === undefined && byName(NAMES.description) === undefined;
  if (isNameless && names[found.folder ?? -1]?.endsWith('name') && found.folder === byName(NAMES.client))
    [found.title, found.folder] = [found.folder, byName(NAMES.folder)];
  return Object.fromEntries(
    VAULT_ROLES.filter((role) => found[role] !== undefined).map((role) => [role, found[role]]),
  );
}

/** A title is stored and a note never is, so a description serves only if it reads as a name. */
function asTitle(description: string): string {
  if (description.length > LONGEST_DESCRIPTION || NOTE_SIGNS.test(description)) return '';
  const words = description.split(' ').map((word) => word.replace(/^\(|[,)]$/g, ''));
  const isSuspect = (word: string): boolean =>
    mentionsSecret(word) || (isSecretLike(word) && !MACHINE_NAME.test(word));
  return words.some(isSuspect) ? '' : description;
}

/** A table of no known product. */
export function anyTable(indexes: ColumnIndexes, header: TableRow | undefined): TableFormat {
  const taken = Object.values(indexes);
  const names = header?.cells.map(columnName) ?? [];
  const spare = (wanted: string[]): number =>
    names.findIndex((name, index) => wanted.includes(name) && !taken.includes(index));
  const [card, expiry] = [spare(NAMES.card), spare(NAMES.expiry)];
  const description = spare(NAMES.description);
  const isByClient = NAMES.client.includes(names[indexes.folder ?? -1] ?? '');
  const category = isByClient ? spare(NAMES.folder) : -1;
  const emails = names.flatMap((name, index) =>
    NAMES.email.includes(name.replace(/\d$/, '')) && !taken.includes(index) ? [index] : [],
  );
  return {
    id: 'table',
    name: 'Table of logins',
    read({ cells }) {
      const item = readByPosition(cells, indexes);
      return {
        ...item,
        title: item.title?.trim() ? item.title : asTitle(cells[description] ?? ''),
        folder: [item.folder ?? [], folderOf(cells[category] ?? '')].flat(),
        usernames: [...(item.usernames ?? []), ...emails.map((index) => cells[index])],
        cards: [{ number: cells[card], expiry: cells[expiry] ?? '' }],
      };
    },
  };
}
