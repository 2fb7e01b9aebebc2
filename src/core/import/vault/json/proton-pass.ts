import { kindOfType, stateOf } from '../entries.ts';
import { folderPath, folderTree, idsInTree, type FolderTree } from '../folders.ts';
import type { JsonFormat } from './format.ts';
import { at, each, isList, isRecord, list, text } from './values.ts';

const TRASHED = '2';

export const protonPass: JsonFormat = {
  id: 'proton-pass-json',
  name: 'Proton Pass JSON',

  recognises: (document) =>
    isRecord(at(document, 'vaults')) &&
    (vaults(document).length === 0 || vaults(document).some(([, vault]) => isList(at(vault, 'items')))),

  identity: (document) => text(document, 'userId'),

  *items(document) {
    for (const [vaultId, vault] of vaults(document)) {
      const folders = foldersOf(vaultId, vault);
      for (const item of each(vault, 'items')) {
        const data = at(item, 'data');
        const content = at(data, 'content');
        const kind = kindOfType(text(data, 'type'));
        yield {
          source: item,
          id: text(item, 'itemId'),
          kind,
          state: stateOf(text(item, 'state') === TRASHED, false),
          title: text(data, 'metadata', 'name'),
          folder: folderPath(text(item, 'folderId'), folders) || text(vault, 'name'),
          urls: [
            ...list(content, 'urls'),
            ...list(content, 'autofillUrls').map((link) => text(link, 'url') || link),
          ],
          usernames: [
            at(content, 'itemUsername'),
            at(content, 'username'),
            at(content, 'itemEmail'),
            at(item, 'aliasEmail'),
          ],
          passwords: [at(content, 'password')],
          cards:
            kind === 'card'
              ? [{ number: at(content, 'number'), expiry: text(content, 'expirationDate') }]
              : [],
          hasPasskey: list(content, 'passkeys').length > 0,
          hasOneTimeCode:
            text(content, 'totpUri') !== '' ||
            list(data, 'extraFields').some((field) => text(field, 'data', 'totpUri') !== ''),
        };
      }
    }
  },

  folderIds: (document) => vaults(document).flatMap(([id, vault]) => idsInTree(foldersOf(id, vault))),
};

function vaults(document: unknown): [id: string, vault: unknown][] {
  const byId = at(document, 'vaults');
  return isRecord(byId) ? Object.entries(byId) : [];
}

/** The vault itself is the outermost folder. */
function foldersOf(vaultId: string, vault: unknown): FolderTree {
  const keys = { id: 'folderId', name: 'name', parent: 'parentFolderId' };
  const folders = folderTree(each(vault, 'folders'), keys);
  for (const folder of folders.values()) folder.parent ||= vaultId;
  return vaultId ? folders.set(vaultId, { name: text(vault, 'name'), parent: '' }) : folders;
}
