import { kindOfType, latestDate, stateOf } from '../entries.ts';
import { folderPath, folderTree, idsInTree, type FolderTree } from '../folders.ts';
import type { JsonFormat } from './format.ts';
import { at, each, flag, isBlank, isList, list, pick, startsWithAny, text } from './values.ts';

export const enpass: JsonFormat = {
  id: 'enpass-json',
  name: 'Enpass JSON',

  recognises: (document) =>
    isList(at(document, 'items')) &&
    startsWithAny(
      each(document, 'items'),
      (item) =>
        text(item, 'template_type') !== '' || (text(item, 'category') !== '' && isList(at(item, 'fields'))),
    ),

  *items(document) {
    const folders = foldersOf(document);
    for (const item of each(document, 'items')) {
      // Fields go by type, because labels are translated.
      const fields = list(item, 'fields').filter(
        (field) => !flag(field, 'deleted') && !isBlank(at(field, 'value')),
      );
      const values = (...types: string[]): unknown[] => pick(fields, 'type', types, 'value');
      const expiry = text(values('ccExpiry')[0]);
      const passwordTypes = ['password', 'ccTxnpassword'];
      yield {
        source: item,
        id: text(item, 'uuid'),
        kind: kindOfType(text(item, 'category')),
        state: stateOf(flag(item, 'trashed'), flag(item, 'archived')),
        title: text(item, 'title'),
        folder: list(item, 'folders').map((id) => folderPath(text(id), folders)),
        urls: values('url'),
        usernames: [...values('username'), ...values('email')],
        passwords: values(...passwordTypes),
        cards: values('ccNumber').map((number) => ({ number, expiry })),
        hasOneTimeCode: values('totp').some((seed) => text(seed) !== ''),
        oldPasswords: pick(fields, 'type', passwordTypes, 'history').flatMap((history) =>
          list(history).map((old) => at(old, 'value')),
        ),
        passwordChangedAt: latestDate(pick(fields, 'type', passwordTypes, 'value_updated_at').slice(0, 1)),
      };
    }
  },

  folderIds: (document) => idsInTree(foldersOf(document)),
};

function foldersOf(document: unknown): FolderTree {
  return folderTree(each(document, 'folders'), { id: 'uuid', name: 'title', parent: 'parent_uuid' });
}
