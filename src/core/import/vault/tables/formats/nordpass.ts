import { hasAll, type NamedFormat } from '../format.ts';
import { folderOf } from '../values.ts';

export const nordPass: NamedFormat = {
  id: 'nordpass-csv',
  name: 'NordPass CSV',
  recognises: (names) => hasAll(names, 'name', 'password', 'cardholdername', 'cardnumber'),
  read({ get }) {
    // Old files have no type, and list each folder as a row with only a name.
    const isLogin = get('type') === 'password' || get('url') !== '' || get('username') !== '';
    const isNote = get('type') === 'note' || (get('type') === '' && get('note') !== '');
    const moreUrls = get('additionalurls').match(/[^\s"[\],]+/g) ?? [];
    return {
      kind: isLogin ? 'login' : isNote ? 'note' : 'other',
      title: get('name'),
      folder: folderOf(get('folder')),
      urls: [get('url'), ...moreUrls],
      usernames: [get('username')],
      passwords: [get('password')],
      hasOneTimeCode: get('totp') !== '',
      cards: [{ number: get('cardnumber'), expiry: get('expirydate') }],
    };
  },
};
