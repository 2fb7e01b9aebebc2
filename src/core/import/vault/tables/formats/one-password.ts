import { stateOf } from '../../entries.ts';
import { hasAll, type NamedFormat } from '../format.ts';
import { isYes, splitUrls } from '../values.ts';

export const onePassword: NamedFormat = {
  id: '1password-csv',
  name: '1Password CSV',
  recognises: (names) => hasAll(names, 'title', 'password', 'otpauth', 'favorite', 'archived'),
  read: ({ get }) => ({
    state: stateOf(false, isYes(get('archived'))),
    title: get('title'),
    urls: [get('url', 'website')],
    usernames: [get('username')],
    passwords: [get('password')],
    hasOneTimeCode: get('otpauth') !== '',
  }),
  isAligned: ({ get }) => /^[\p{L}01]*$/u.test(get('favorite').trim() + get('archived').trim()),
  leavesOut:
    'A 1Password CSV export holds only logins and passwords: cards, servers, routers and other items are left out. Export as 1PUX to audit those.',
};

export const oldOnePassword: NamedFormat = {
  id: '1password-old-csv',
  name: '1Password CSV (version 7 or earlier)',
  recognises: (names) =>
    names.join() === 'title,notes,username,password,url' ||
    (names.includes('password') &&
      (['ainfo', 'autosubmit', 'notesplain'].some((name) => names.includes(name)) ||
        hasAll(names, 'uuid', 'title', 'scope'))),
  backslashes: 'possible',
  read: ({ get }) => ({
    id: get('uuid'),
    title: get('title'),
    urls: [get('url'), ...splitUrls(get('urls'))],
    usernames: [get('username'), get('email')],
    passwords: [get('password')],
    cards: [{ number: get('ccnum', 'cardnumber'), expiry: get('expiry', 'expirydate') }],
    hasOneTimeCode: get('onetimepassword') !== '',
  }),
};
