import { MALFORMED } from '../../json.ts';
import { latestDate, monthAndYear, stateOf } from '../entries.ts';
import type { FolderId } from '../folders.ts';
import type { VaultEntry } from '../vault.ts';
import type { JsonFormat } from './format.ts';
import { at, each, isList, isRecord, list, startsWithAny, text } from './values.ts';

const KINDS = new Map<string, VaultEntry['kind']>([
  ['1', 'login'],
  ['2', 'note'],
  ['3', 'card'],
]);

/** A value still encrypted, or what Bitwarden writes in place of one that it failed to decrypt. */
const UNDECRYPTED = /^(?:2\.[\w+/]{22}==\|[\w+/=]+\|[\w+/]{43}=|\[error: cannot decrypt\])$/;

const LEFT_OUT = {
  personal: 'If you are in an organisation, this export lacks its shared items and “My Items”.',
  organisation:
    "An organisation's Bitwarden export leaves out each member's own items: My Items and the personal vault. Unless it was made in the Admin Console, it also has only the collections that you manage.",
  list: 'The output of "bw list items" has only what one account can see, and no names of folders or collections. It leaves out archived items, which "bw list items --archived" lists.',
};

export const bitwarden: JsonFormat = {
  id: 'bitwarden-json',
  name: 'Bitwarden JSON',

  recognises: (document) =>
    isList(itemsOf(document)) &&
    (at(document, 'encrypted') === false ||
      startsWithAny(
        each(itemsOf(document)),
        (item) =>
          /^\d+$/.test(text(item, 'type')) &&
          ['login', 'secureNote', 'card', 'identity', 'sshKey'].some((part) => at(item, part) !== undefined),
      )),

  *items(document) {
    const folders = new Map(foldersOf(document).map(([path, id]) => [id, path]));
    for (const item of each(itemsOf(document))) {
      const login = at(item, 'login');
      const card = at(item, 'card');
      const folderIds = [at(item, 'folderId'), ...each(item, 'collectionIds')];
      yield {
        source: item,
        id: text(item, 'id'),
        kind: KINDS.get(text(item, 'type')),
        state: stateOf(text(item, 'deletedDate') !== '', text(item, 'archivedDate') !== ''),
        title: text(item, 'name'),
        folder: folderIds.flatMap((id) => folders.get(text(id)) ?? []),
        urls: list(login, 'uris').map((uri) => text(uri, 'uri') || text(uri)),
        usernames: [at(login, 'username')],
        passwords: [UNDECRYPTED.test(text(login, 'password')) ? MALFORMED : at(login, 'password')],
        cards: [
          { number: at(card, 'number'), expiry: monthAndYear(text(card, 'expMonth'), text(card, 'expYear')) },
        ],
        hasPasskey: list(login, 'fido2Credentials').length > 0,
        hasOneTimeCode: text(login, 'totp') !== '',
        passwordChangedAt: latestDate([at(login, 'passwordRevisionDate')]) ?? lastReplaced(item),
        oldPasswords: list(item, 'passwordHistory').map((old) => at(old, 'password')),
        problem:
          (isList(document) || text(item, 'object') === 'item') && mayBeHidden(item)
            ? 'hidden-password'
            : undefined,
      };
    }
  },

  folderIds: foldersOf,

  identity: (document) =>
    scopeOf(document) === 'personal' ? '' : text(list(document, 'collections')[0], 'organizationId'),

  notices: (document) => [{ code: 'export-incomplete', text: LEFT_OUT[scopeOf(document)] }],
};

/** A nested folder or collection has its whole path as its name. */
function foldersOf(document: unknown): FolderId[] {
  return [...each(document, 'folders'), ...each(document, 'collections')].map((folder) => [
    text(folder, 'name'),
    text(folder, 'id'),
  ]);
}

/** The history also keeps the old values of hidden custom fields, as `name: value`. */
function lastReplaced(item: unknown): string | undefined {
  const passwords = list(item, 'passwordHistory').filter((old) => !text(old, 'password').includes(': '));
  return latestDate(passwords.map((old) => at(old, 'lastUsedDate')));
}

/** `bw list items` prints the items alone. */
function itemsOf(document: unknown): unknown {
  return isList(document) ? document : at(document, 'items');
}

/** `bw` prints null for a password that an organisation hides from the user, and says no more about it. */
function mayBeHidden(item: unknown): boolean {
  const login = at(item, 'login');
  const isShared = text(item, 'organizationId') !== '' || list(item, 'collectionIds').length > 0;
  return isShared && isRecord(login) && login['password'] === null;
}

function scopeOf(document: unknown): keyof typeof LEFT_OUT {
  if (isList(document)) return 'list';
  if (!isList(at(document, 'collections'))) return 'personal';
  return list(document, 'collections').length === 0 && isList(at(document, 'folders'))
    ? 'personal'
    : 'organisation';
}
