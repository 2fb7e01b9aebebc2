import { stateOf } from '../entries.ts';
import type { VaultEntry } from '../vault.ts';
import type { JsonFormat } from './format.ts';
import { at, each, isList, isRecord, list, text } from './values.ts';

const TRASHED = '2';
const KINDS = new Map<string, VaultEntry['kind']>([
  ['login', 'login'],
  ['note', 'note'],
  ['creditCard', 'card'],
]);

export const protonPass: JsonFormat = {
  id: 'proton-pass-json',
  name: 'Proton Pass JSON',

  recognises: (document) =>
    isRecord(at(document, 'vaults')) &&
    (vaults(document).length === 0 || vaults(document).some((vault) => isList(at(vault, 'items')))),

  identity: (document) => text(document, 'userId'),

  *items(document) {
    for (const vault of vaults(document)) {
      for (const item of each(vault, 'items')) {
        const data = at(item, 'data');
        const content = at(data, 'content');
        const kind = KINDS.get(text(data, 'type'));
        yield {
          source: item,
          id: text(item, 'itemId'),
          kind,
          state: stateOf(text(item, 'state') === TRASHED, false),
          title: text(data, 'metadata', 'name'),
          folder: text(vault, 'name'),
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
          hasOneTimeCode:
            text(content, 'totpUri') !== '' ||
            list(data, 'extraFields').some((field) => text(field, 'data', 'totpUri') !== ''),
        };
      }
    }
  },
};

function vaults(document: unknown): unknown[] {
  const byId = at(document, 'vaults');
  return isRecord(byId) ? Object.values(byId) : [];
}
