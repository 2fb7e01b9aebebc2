import { hasAll, hasOnly, type NamedFormat } from '../format.ts';

const COLUMNS = ['name', 'url', 'username', 'password'];

export const chrome: NamedFormat = {
  id: 'chrome-csv',
  name: 'Chrome or Edge CSV',
  recognises: (names) => hasAll(names, ...COLUMNS) && hasOnly(names, ...COLUMNS, 'note'),
  read: ({ get }) => ({
    title: get('name'),
    urls: [get('url')],
    usernames: [get('username')],
    passwords: [get('password')],
  }),
  leavesOut: "A browser's password export leaves out the payment cards saved in that browser.",
};
