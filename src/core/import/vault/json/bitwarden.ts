import type { Notice } from '../../../../shared/notice.ts';
import { MALFORMED } from '../../json.ts';
import { latestDate, monthAndYear, stateOf } from '../entries.ts';
import type { FolderId } from '../folders.ts';
import type { VaultEntry } from '../vault.ts';
import type { JsonFormat } from './format.ts';
import { at, each, isList, list, startsWithAny, text } from './values.ts';

const KINDS = new Map<string, VaultEntry['kind']>([
  ['1', 'login'],
  ['2', 'note'],
  ['3', 'card'],
]);

/** A value still encrypted, or what Bitwarden writes in place of one that it failed to decrypt. */
const UNDECRYPTED = /^(?:2\.[\w+/]{22}==\|[\w+/=]+\|[\w+/]{43}=|\[error: cannot decrypt\])$/;

const SHARED_ITEMS_MISSING: Notice = {
  code: 'export-incomplete',
  text: "A personal Bitwarden export leaves out items shared through an organisation. Export the organisation's vault to audit those.",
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
        hasOneTimeCode: text(login, 'totp') !== '',
        passwordChangedAt: latestDate([at(login, 'passwordRevisionDate')]) ?? lastReplaced(item),
      };
    }
  },

  folderIds: foldersOf,

  identity: (document) =>
    isPersonal(document) ? '' : text(list(document, 'collections')[0], 'organizationId'),

  notices: (document) => (isPersonal(document) ? [SHARED_ITEMS_MISSING] : []),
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

function isPersonal(document: unknown): boolean {
  if (isList(document)) return false;
  if (!isList(at(document, 'collections'))) return true;
  return list(document, 'collections').length === 0 && isList(at(document, 'folders'));
}
