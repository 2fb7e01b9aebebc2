import { MALFORMED, parseText } from '../../../json.ts';
import { at, text } from '../../json/values.ts';
import { hasAll, type NamedFormat, type RowItem } from '../format.ts';
import { splitUrls } from '../values.ts';

export const protonPass: NamedFormat = {
  id: 'proton-pass-csv',
  name: 'Proton Pass CSV',
  recognises: (names) => hasAll(names, 'type', 'name', 'password', 'createtime', 'modifytime'),
  read({ get }) {
    const type = get('type').toLowerCase();
    const item: RowItem = {
      kind: type === 'login' || type === 'note' ? type : 'other',
      title: get('name'),
      folder: get('vault'),
      urls: splitUrls(get('url')),
      usernames: [get('username'), get('email')],
      passwords: [get('password')],
      hasOneTimeCode: get('totp') !== '',
    };
    return type === 'creditcard' || type === 'wifi' ? withContent(item, get('note')) : item;
  },
  isAligned: ({ get }) => /^(?:\d.*)?$/.test(get('createtime').trim()),
  leavesOut:
    'A Proton Pass CSV export does not say which items are in the trash, so any that are were audited too. Export as a zip to leave them out.',
};

/** Items that the columns do not fit have their fields as JSON in the note. */
function withContent(item: RowItem, note: string): RowItem {
  const content = parseText(note);
  if (content === MALFORMED) return note.startsWith('{') ? { ...item, problem: 'unreadable' } : item;
  return {
    ...item,
    passwords: [...(item.passwords ?? []), text(content, 'password')],
    cards: [{ number: at(content, 'number'), expiry: text(content, 'expirationDate') }],
  };
}
