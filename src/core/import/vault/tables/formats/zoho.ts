import { fieldsInLines } from '../../fields.ts';
import type { NamedFormat } from '../format.ts';
import { labelledLines } from '../values.ts';

/** The login is lines of `Key:value` inside one cell, so no choice of columns could read it. */
export const zohoVault: NamedFormat = {
  id: 'zoho-vault-csv',
  name: 'Zoho Vault CSV',
  recognises: (names) => names.includes('secretdata') && names.includes('customdata'),
  read({ get }) {
    const field = labelledLines(get('secretdata'));
    return {
      title: get('passwordname', 'secretname'),
      folder: get('foldername', 'chambername').split(/\r?\n/).join('/'),
      urls: [get('passwordurl', 'secreturl')],
      usernames: [field('User Name')],
      passwords: [field('Password')],
      hasOneTimeCode: get('totp', 'logintotp') !== '',
      fields: fieldsInLines(`${get('secretdata')}\n${get('customdata')}`),
    };
  },
};
