import { kindOfType, stateOf } from '../entries.ts';
import { folderPath, folderTree, idsInTree, type FolderTree } from '../folders.ts';
import type { JsonFormat } from './format.ts';
import { at, each, isRecord, list, startsWithAny, text } from './values.ts';

/** What `pass-cli item list --output json` prints for one vault. */
export const protonPassCli: JsonFormat = {
  id: 'proton-pass-cli-json',
  name: 'Proton Pass command line JSON',

  recognises: (document) => startsWithAny(each(document, 'items'), (item) => text(item, 'share_id') !== ''),

  *items(document) {
    const folders = foldersOf(document);
    for (const item of each(document, 'items')) {
      // The details are wrapped in their type, as in `{"Login": {…}}`. They are absent without --show-secrets.
      const wrapped = at(item, 'content', 'content');
      const [type = '', details] = (isRecord(wrapped) && Object.entries(wrapped)[0]) || [text(wrapped)];
      yield {
        source: item,
        id: text(item, 'id'),
        kind: kindOfType(type),
        state: stateOf(text(item, 'state') === 'Trashed', false),
        title: text(item, 'content', 'title') || text(item, 'title'),
        folder: folderPath(text(item, 'folder_id'), folders),
        urls: list(details, 'urls'),
        usernames:
          type === 'Identity' ? [] : [at(details, 'username'), at(details, 'email'), at(item, 'alias_email')],
        passwords: [at(details, 'password')],
        cards:
          type === 'CreditCard'
            ? [{ number: at(details, 'number'), expiry: text(details, 'expiration_date') }]
            : [],
        hasPasskey: list(details, 'passkeys').length > 0,
        hasOneTimeCode: text(details, 'totp_uri') !== '',
        problem: type === '' ? 'unreadable' : undefined,
      };
    }
  },

  folderIds: (document) => idsInTree(foldersOf(document)),

  notices: (document) => [
    startsWithAny(each(document, 'items'), (item) => isRecord(at(item, 'content')))
      ? {
          code: 'export-incomplete',
          text: 'The output of "pass-cli item list" holds one vault. Export from Proton Pass to audit them all.',
        }
      : {
          code: 'export-incomplete',
          serious: true,
          text: 'This is a list of items without their passwords. List them again with --show-secrets.',
        },
  ],
};

function foldersOf(document: unknown): FolderTree {
  return folderTree(each(document, 'folders'), { id: 'folder_id', name: 'folder_name', parent: 'parent_id' });
}
