import { hasAll, hasOnly, type NamedFormat } from '../format.ts';

const COLUMNS = ['title', 'url', 'username', 'password'];

export const safari: NamedFormat = {
  id: 'safari-csv',
  name: 'Safari or Apple Passwords CSV',
  recognises: (names) => hasAll(names, ...COLUMNS) && hasOnly(names, ...COLUMNS, 'notes', 'otpauth'),
  read: ({ get }) => ({
    title: get('title'),
    urls: [get('url')],
    usernames: [get('username')],
    passwords: [get('password')],
    hasOneTimeCode: get('otpauth') !== '',
  }),
};
