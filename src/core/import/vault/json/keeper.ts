import { kindOfType } from '../entries.ts';
import type { JsonFormat } from './format.ts';
import { at, each, isBlank, isList, isRecord, list, startsWithAny, text } from './values.ts';

export const keeper: JsonFormat = {
  id: 'keeper-json',
  name: 'Keeper JSON',

  recognises: (document) =>
    isList(at(document, 'records')) &&
    (isList(at(document, 'shared_folders')) ||
      startsWithAny(
        each(document, 'records'),
        (record) =>
          text(record, 'title') !== '' &&
          ['$type', 'login', 'password', 'login_url'].some((key) => text(record, key)),
      )),

  *items(document) {
    for (const record of each(document, 'records')) {
      yield {
        source: record,
        id: text(record, 'uid'),
        kind: kindOfType(text(record, '$type') || 'login'),
        title: text(record, 'title'),
        folder: list(record, 'folders').map((place) =>
          [text(place, 'shared_folder'), text(place, 'folder')]
            .filter(Boolean)
            .join('/')
            .replaceAll('\\', '/'),
        ),
        urls: [at(record, 'login_url'), ...typedFields(record, '$url')],
        usernames: [at(record, 'login'), ...typedFields(record, '$login')],
        // An organisation's own record type can give its password field a label, which files it with the rest.
        passwords: isBlank(at(record, 'password'))
          ? typedFields(record, '$password')
          : [at(record, 'password')],
        cards: typedFields(record, '$paymentCard').map((card) => ({
          number: at(card, 'cardNumber'),
          expiry: text(card, 'cardExpirationDate'),
        })),
        hasPasskey: typedFields(record, '$passkey').length > 0,
        hasOneTimeCode: ['$oneTimeCode', 'TFC'].some((type) => typedFields(record, type).length > 0),
      };
    }
  },

  folderIds: (document) =>
    list(document, 'shared_folders').map((folder) => [
      text(folder, 'path').replaceAll('\\', '/'),
      text(folder, 'uid'),
    ]),
};

/** Keeper files these under `custom_fields`, with the type at the start of the key. */
function typedFields(record: unknown, type: string): unknown[] {
  const fields = at(record, 'custom_fields');
  if (!isRecord(fields)) return [];
  return Object.keys(fields)
    .filter((key) => key === type || key.startsWith(`${type}:`))
    .flatMap((key) => list(fields, key));
}
