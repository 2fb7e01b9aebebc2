import { monthAndYear } from '../entries.ts';
import type { JsonFormat } from './format.ts';
import { at, each, isList, isRecord, text } from './values.ts';

const LOGINS = 'AUTHENTIFIANT';
const CARDS = 'PAYMENTMEANS_CREDITCARD';

export const dashlane: JsonFormat = {
  id: 'dashlane-json',
  name: 'Dashlane JSON',

  recognises: (document) => isList(at(document, LOGINS)) || isList(at(document, CARDS)),

  *items(document) {
    for (const section of isRecord(document) ? Object.keys(document) : []) {
      const name = section.toUpperCase();
      if (name !== LOGINS && name !== CARDS && !isList(at(document, section))) continue;
      for (const item of each(document, section)) {
        if (name === LOGINS) {
          yield {
            source: item,
            kind: 'login',
            title: text(item, 'title'),
            folder: text(item, 'category'),
            urls: [at(item, 'domain'), at(item, 'url')],
            usernames: [at(item, 'login'), at(item, 'email'), at(item, 'secondaryLogin')],
            passwords: [at(item, 'password')],
            hasOneTimeCode: text(item, 'otpSecret') !== '' || text(item, 'otpUrl') !== '',
          };
        } else if (name === CARDS) {
          const expiry = monthAndYear(text(item, 'expireMonth'), text(item, 'expireYear'));
          yield {
            source: item,
            kind: 'card',
            title: text(item, 'name') || text(item, 'bank'),
            cards: [{ number: at(item, 'cardNumber'), expiry }],
          };
        } else {
          yield {
            source: item,
            kind: name === 'SECURENOTE' ? 'note' : 'other',
            title: text(item, 'title'),
            passwords: [at(item, 'password')],
          };
        }
      }
    }
  },
};
