import { stateOf } from '../entries.ts';
import type { JsonFormat } from './format.ts';
import { onePasswordDetails } from './onepassword-item.ts';
import { at, each, flag, isList, list, startsWithAny, text } from './values.ts';

export const onePasswordPux: JsonFormat = {
  id: '1password-1pux',
  name: '1Password 1PUX',

  recognises: (document) =>
    startsWithAny(each(document, 'accounts'), (account) => isList(at(account, 'vaults'))),

  identity: (document) =>
    list(document, 'accounts')
      .flatMap((account) => [account, ...list(account, 'vaults')])
      .map((part) => text(part, 'attrs', 'uuid'))
      .filter(Boolean)
      .sort()
      .join(),

  *items(document) {
    for (const vault of vaultsOf(document)) {
      for (const member of each(vault, 'items')) {
        // Early files wrap each item.
        const item = at(member, 'item') ?? member;
        const state = text(item, 'state');
        const details = onePasswordDetails(text(item, 'categoryUuid'), at(item, 'details'));
        yield {
          source: item,
          ...details,
          id: text(item, 'uuid'),
          state: stateOf(
            flag(item, 'trashed') || state === 'trashed' || state === 'deleted',
            state === 'archived',
          ),
          title: text(item, 'overview', 'title'),
          folder: text(vault, 'attrs', 'name'),
          urls: [
            at(item, 'overview', 'url'),
            ...list(item, 'overview', 'urls').map((link) => at(link, 'url')),
            ...(details.urls ?? []),
          ],
        };
      }
    }
  },

  folderIds: (document) =>
    vaultsOf(document).map((vault) => [text(vault, 'attrs', 'name'), text(vault, 'attrs', 'uuid')]),
};

function vaultsOf(document: unknown): unknown[] {
  return list(document, 'accounts').flatMap((account) => list(account, 'vaults'));
}
