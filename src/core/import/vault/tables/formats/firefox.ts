import { latestDate } from '../../entries.ts';
import { hasAll, type NamedFormat } from '../format.ts';
import { chrome } from './chrome.ts';

/** Firefox keeps its own sync keys as a login at this address. */
const INTERNAL_URL = 'chrome://FirefoxAccounts';

export const firefox: NamedFormat = {
  id: 'firefox-csv',
  name: 'Firefox CSV',
  recognises: (names) => hasAll(names, 'url', 'username', 'password', 'httprealm'),
  read({ get }) {
    if (get('url') === INTERNAL_URL) return { kind: 'other', title: 'Firefox account keys', fields: [] };
    // A spreadsheet rounds the time to 1.6E+12, which is no longer the date.
    const milliseconds = /^\d+$/.test(get('timepasswordchanged')) ? Number(get('timepasswordchanged')) : 0;
    return {
      id: get('guid'),
      title: URL.parse(get('url'))?.host || get('url'),
      urls: [get('url')],
      usernames: [get('username')],
      passwords: [get('password')],
      passwordChangedAt: latestDate([milliseconds / 1000]),
    };
  },
  leavesOut: chrome.leavesOut,
};
