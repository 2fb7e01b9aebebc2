import { fieldsInLines } from '../../fields.ts';
import { hasAll, type NamedFormat, type RowItem } from '../format.ts';
import { folderOf, isFlag, labelledLines } from '../values.ts';

export const lastPass: NamedFormat = {
  id: 'lastpass-csv',
  name: 'LastPass CSV',
  recognises: (names) => hasAll(names, 'url', 'username', 'password', 'extra', 'grouping'),
  read({ get }) {
    const url = get('url').trim();
    const item: RowItem = {
      title: get('name'),
      folder: folderOf(get('grouping')),
      usernames: [get('username')],
      passwords: [get('password')],
      hasOneTimeCode: get('totp') !== '',
    };
    if (url === 'http://sn') return withNote(item, get('extra'));
    if (url === 'http://group') return { ...item, kind: 'other' };
    return { ...item, urls: url === 'http://' ? [] : [url] };
  },
  isAligned: ({ get }) => isFlag(get('fav')),
};

export const lastPassFormFills: NamedFormat = {
  id: 'lastpass-form-fills-csv',
  name: 'LastPass form fills CSV',
  recognises: (names) => hasAll(names, 'profilename', 'ccnum') && !names.includes('password'),
  read: ({ get }) => ({
    kind: 'other',
    title: get('profilename'),
    cards: [{ number: get('ccnum'), expiry: get('ccexp') }],
  }),
  leavesOut: 'A LastPass form-fill export holds no passwords. Export the vault itself to audit those.',
};

/** A typed note is lines of `Key:value`, and then free text after `Notes:`. */
function withNote(item: RowItem, note: string): RowItem {
  const typed = note.startsWith('NoteType:') ? (note.split(/^Notes:/m)[0] ?? '') : '';
  const field = labelledLines(typed);
  const expiry = field('Expiration Date').split(',').filter(Boolean).join('/');
  return {
    ...item,
    kind: 'note',
    fields: [...fieldsInLines(typed), { label: 'Notes', value: note.slice(typed.length) }],
    usernames: [...(item.usernames ?? []), field('Username')],
    passwords: [...(item.passwords ?? []), field('Password')],
    cards: field('NoteType') === 'Credit Card' ? [{ number: field('Number'), expiry }] : [],
  };
}
