import { kindOfType, stateOf } from '../entries.ts';
import type { JsonFormat } from './format.ts';
import { PASSWORD_IDS, USERNAME_IDS } from './onepassword-item.ts';
import { at, each, list, pick, startsWithAny, text } from './values.ts';

/** What `op item get --format json` prints: one item, or one after another. */
export const onePasswordCli: JsonFormat = {
  id: '1password-cli-json',
  name: '1Password command line JSON',

  recognises: (document) =>
    startsWithAny(
      each(document),
      (item) => /^[A-Z_]+$/.test(text(item, 'category')) && (text(item, 'id') || text(item, 'title')) !== '',
    ),

  *items(document) {
    for (const item of each(document)) {
      const fields = list(item, 'fields');
      const values = (purpose: string, ids: string[]): unknown[] => [
        ...pick(fields, 'purpose', [purpose], 'value'),
        ...pick(fields, 'id', ids, 'value'),
      ];
      const expiry = text(pick(fields, 'id', ['expiry'], 'value')[0]).replace(/^(\d{4})(\d\d)$/, '$2/$1');
      const state = text(item, 'state');
      yield {
        source: item,
        id: text(item, 'id'),
        kind: kindOfType(text(item, 'category')),
        state: stateOf(state === 'DELETED', state === 'ARCHIVED'),
        title: text(item, 'title'),
        folder: text(item, 'vault', 'name'),
        urls: list(item, 'urls').map((link) => at(link, 'href')),
        usernames: text(item, 'category') === 'IDENTITY' ? [] : values('USERNAME', USERNAME_IDS),
        passwords: values('PASSWORD', PASSWORD_IDS),
        oldPasswords: fields.flatMap((field) => list(field, 'password_details', 'history')),
        cards: pick(fields, 'type', ['CREDIT_CARD_NUMBER'], 'value').map((number) => ({ number, expiry })),
        hasOneTimeCode: pick(fields, 'type', ['OTP'], 'value').some((seed) => text(seed) !== ''),
        // `op item list` prints the same items without their fields.
        problem: at(item, 'fields') === undefined ? 'unreadable' : undefined,
      };
    }
  },

  folderIds: (document) =>
    Array.from(each(document), (item) => [text(item, 'vault', 'name'), text(item, 'vault', 'id')]),

  notices: (document) =>
    startsWithAny(each(document), (item) => at(item, 'fields') !== undefined)
      ? []
      : [
          {
            code: 'export-incomplete',
            serious: true,
            text: 'This is a list of items without their passwords. Pipe it through: op item get - --format json',
          },
        ],
};
