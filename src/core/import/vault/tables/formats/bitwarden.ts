import { stateOf } from '../../entries.ts';
import { hasAll, type NamedFormat } from '../format.ts';
import { isFlag, splitUrls } from '../values.ts';

const bitwarden: Omit<NamedFormat, 'id' | 'name' | 'recognises'> = {
  read: ({ get }) => ({
    kind: get('type').toLowerCase() === 'note' ? 'note' : 'login',
    state: stateOf(false, get('archiveddate') !== ''),
    title: get('name'),
    // Collections are joined by bare commas, so a comma before a space is part of a name.
    folder: [get('folder'), ...get('collections').split(/,(?! )/)],
    urls: splitUrls(get('loginuri')),
    usernames: [get('loginusername')],
    passwords: [get('loginpassword')],
    hasOneTimeCode: get('logintotp') !== '',
  }),
  isAligned: ({ get }) => isFlag(get('reprompt')),
};

export const bitwardenPersonal: NamedFormat = {
  ...bitwarden,
  id: 'bitwarden-csv',
  name: 'Bitwarden CSV',
  recognises: (names) =>
    hasAll(names, 'loginuri', 'loginusername', 'loginpassword') && !names.includes('collections'),
  leavesOut:
    'A Bitwarden CSV export leaves out cards, which JSON has. If you are in an organisation, it also lacks its shared items and “My Items”.',
};

export const bitwardenOrganisation: NamedFormat = {
  ...bitwarden,
  id: 'bitwarden-organisation-csv',
  name: 'Bitwarden organisation CSV',
  recognises: (names) => hasAll(names, 'collections', 'loginusername', 'loginpassword'),
  leavesOut:
    "An organisation's Bitwarden CSV export leaves out cards, which JSON has, and each member's own items: My Items and the personal vault. Unless it was made in the Admin Console, it also has only the collections that you manage.",
};
