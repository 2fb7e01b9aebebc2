import { usualWidth } from '../../../table/table.ts';
import { monthAndYear } from '../../entries.ts';
import { hasAll, hasOnly, type HeaderlessFormat, type NamedFormat } from '../format.ts';
import { fitsPositions, readByPosition } from '../positions.ts';
import { filledCells, isEmailAddress, mostly } from '../values.ts';

const product = { id: 'dashlane-csv', name: 'Dashlane CSV' };
const NO_LOGINS = 'This file of a Dashlane export holds no logins. Choose the whole zip to audit those.';

export const dashlaneCredentials: NamedFormat = {
  ...product,
  recognises: (names) => hasAll(names, 'username', 'username2', 'title', 'password'),
  read: ({ get }) => ({
    title: get('title'),
    folder: get('category'),
    urls: [get('url')],
    usernames: [get('username'), get('username2'), get('username3')],
    passwords: [get('password')],
    hasOneTimeCode: get('otpurl', 'otpsecret') !== '',
  }),
  leavesOut:
    "Dashlane's credentials file leaves out cards and Wi-Fi passwords. Choose the whole zip to audit those.",
};

export const dashlanePayments: NamedFormat = {
  ...product,
  recognises: (names) => hasAll(names, 'type', 'accountname', 'ccnumber') && !names.includes('password'),
  read: ({ get }) => ({
    kind: 'other',
    title: get('name') || get('accountname'),
    cards: [{ number: get('ccnumber'), expiry: monthAndYear(get('expirationmonth'), get('expirationyear')) }],
  }),
  leavesOut: NO_LOGINS,
};

export const dashlaneWifi: NamedFormat = {
  ...product,
  recognises: (names) => hasAll(names, 'ssid', 'passphrase'),
  read: ({ get }) => ({ title: get('name') || get('ssid'), passwords: [get('passphrase')] }),
  leavesOut: NO_LOGINS,
};

export const dashlaneNotes: NamedFormat = {
  ...product,
  recognises: (names) => hasAll(names, 'title', 'note') && hasOnly(names, 'title', 'note', 'category'),
  read: ({ get }) => ({ kind: 'note', title: get('title'), folder: get('category') }),
  leavesOut: NO_LOGINS,
};

export const dashlaneIdentities: NamedFormat = {
  ...product,
  recognises: (names) =>
    !names.includes('password') &&
    (hasAll(names, 'type', 'number', 'issuedate', 'placeofissue') ||
      hasAll(names, 'type', 'firstname', 'placeofbirth')),
  read: ({ get }) => ({ kind: 'other', title: get('itemname') || get('type') }),
  leavesOut: NO_LOGINS,
};

const POSITIONS = { title: 0, site: 1, username: 2, password: 3 };
const NOTE = 4;

export const oldDashlane: HeaderlessFormat = {
  id: 'dashlane-old-csv',
  name: 'Dashlane CSV (old, no header)',
  positions: POSITIONS,
  recognises: (sample) =>
    fitsPositions(sample, POSITIONS) &&
    Math.max(usualWidth(sample), ...sample.map((row) => row.cells.length)) > NOTE &&
    mostly(sample, (row) => !row.cells.slice(NOTE + 1).some(Boolean)) &&
    // Where a second login name comes first, the password is in the note's place.
    filledCells(sample, NOTE).length < filledCells(sample, POSITIONS.password).length,
  read: ({ cells }) => readByPosition(cells, POSITIONS),
  isWhole({ cells, unterminated }, width) {
    if (!cells.slice(1).some(Boolean)) return !unterminated || cells.length > NOTE;
    const [password = '', note = ''] = cells.slice(POSITIONS.password);
    const hasSecondLogin = password === '' ? cells[POSITIONS.site] !== '' : isEmailAddress(password);
    if (hasSecondLogin && /^\S+$/.test(note)) return false;
    if (cells.slice(NOTE + 1).some(Boolean)) return false;
    const isNote = cells.length > NOTE && !cells.slice(1, NOTE).some(Boolean);
    return isNote || cells.length === width || cells.length === NOTE + 1;
  },
};
