import type { JsonFormat } from './format.ts';
import { at, each, isList, isRecord, list, pick, startsWithAny, text } from './values.ts';

export const cxf: JsonFormat = {
  id: 'cxf',
  name: 'Credential Exchange Format',

  recognises: (document) =>
    text(document, 'exporterRpId') !== '' ||
    accounts(document).some((account) =>
      startsWithAny(each(account, 'items'), (item) => isList(at(item, 'credentials'))),
    ),

  *items(document) {
    for (const account of accounts(document)) {
      const folders = Map.groupBy(
        collectionsOf(account).flatMap(([path, collection]) =>
          list(collection, 'items').map((link) => ({ path, item: text(link, 'item') })),
        ),
        ({ item }) => item,
      );
      for (const item of each(account, 'items')) {
        const credentials = list(item, 'credentials');
        const values = (type: string, field: string): unknown[] =>
          pick(credentials, 'type', [type], field).map(fieldValue);
        const has = (type: string): boolean =>
          credentials.some((credential) => text(credential, 'type') === type);
        yield {
          source: item,
          id: text(item, 'id'),
          kind: (['basic-auth', 'passkey'].some(has) && 'login') || (has('note') && 'note') || 'other',
          title: text(item, 'title'),
          folder: folders.get(text(item, 'id'))?.map(({ path }) => path),
          // Earlier drafts keep the addresses in the credential.
          urls: [
            ...list(item, 'scope', 'urls'),
            ...credentials.flatMap((credential) => list(credential, 'urls')),
          ],
          usernames: [...values('basic-auth', 'username'), ...values('passkey', 'username')],
          passwords: [
            ...values('basic-auth', 'password'),
            ...values('wifi', 'passphrase'),
            ...values('generated-password', 'password'),
          ],
          cards: pick(credentials, 'type', ['credit-card']).map((card) => ({
            number: fieldValue(at(card, 'number')),
            expiry: text(fieldValue(at(card, 'expiryDate'))),
          })),
          hasPasskey: has('passkey'),
          hasOneTimeCode: has('totp'),
        };
      }
    }
  },

  folderIds: (document) =>
    accounts(document)
      .flatMap(collectionsOf)
      .map(([path, collection]) => [path, text(collection, 'id')]),
};

/** Some exporters write one bare account. */
function accounts(document: unknown): unknown[] {
  return isList(at(document, 'accounts')) ? list(document, 'accounts') : [document];
}

/** Most values are wrapped as `{fieldType, value}`; a few are plain text. */
function fieldValue(field: unknown): unknown {
  return isRecord(field) ? at(field, 'value') : field;
}

/** An account's collections at every depth, each after its path. */
function collectionsOf(account: unknown): [string, unknown][] {
  const within = (collections: unknown[], parent: string): [string, unknown][] =>
    collections.filter(isRecord).flatMap((collection) => {
      const path = parent + text(collection, 'title');
      return [[path, collection], ...within(list(collection, 'subCollections'), `${path}/`)];
    });
  return within(list(account, 'collections'), '');
}
