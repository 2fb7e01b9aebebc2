import { hash } from 'node:crypto';

/** A strong password, always the same for one number. */
export const strongPassword = (number: number) => hash('sha256', `password ${number}`, 'base64').slice(0, 20);

/** A browser's export, with a login for each password. */
export function browserExport(passwords: string[]) {
  const rows = passwords.map(
    (password, index) => `Site ${index + 1},https://site${index + 1}.example/,user${index + 1},${password},`,
  );
  return ['name,url,username,password,note', ...rows, ''].join('\n');
}
