import { writeFileSync } from 'node:fs';
import { addLogin, writeKdbx } from '../../src/core/import/vault/testing/kdbx.ts';
import type { Login } from './logins.ts';

const FOLDERS = 12;
const SAVED_AT = '2024-03-04T09:15:00.000Z';
export const KDBX_PASSWORD = 'invented master password';

function uuid(serial: number): string {
  return `00000000-0000-4000-a000-${String(serial).padStart(12, '0')}`;
}

export function writeBitwarden(path: string, logins: Login[], folderCount = FOLDERS): string {
  const folders = Array.from({ length: folderCount }, (_, index) => ({
    id: uuid(index),
    name: `Team ${index}`,
  }));
  const items = logins.map(({ title, url, username, password }, index) => ({
    id: uuid(folderCount + index),
    organizationId: null,
    folderId: uuid(index % folderCount),
    type: 1,
    reprompt: 0,
    name: title,
    notes: null,
    favorite: false,
    login: { uris: [{ match: null, uri: url }], username, password, totp: null },
    passwordHistory: null,
    creationDate: SAVED_AT,
    revisionDate: SAVED_AT,
    deletedDate: null,
    collectionIds: null,
  }));
  writeFileSync(path, JSON.stringify({ encrypted: false, folders, items }, null, 2));
  return path;
}

/** With next to no key stretching, which would add the same second to every contender and hide the look-ups. */
export async function writeKeePass(path: string, logins: Login[]): Promise<string> {
  const bytes = await writeKdbx({ password: KDBX_PASSWORD, kdf: 'Aes', rounds: 10 }, (database) => {
    for (const { title, url, username, password } of logins) {
      addLogin(database, title, password).fields.set('URL', url).set('UserName', username);
    }
  });
  writeFileSync(path, bytes);
  return path;
}
