import { latestDate, stateOf, toEntry, type ItemFields } from '../entries.ts';
import { withOtherFields, type Field } from '../fields.ts';
import { joinFolders, withFolderIds } from '../folders.ts';
import { lastEdit } from '../last-edit.ts';
import type { VaultEntry } from '../vault.ts';
import type { KeePassDatabase, KeePassEntry, KeePassGroup } from './database.ts';
import { hasReference, resolver } from './references.ts';

const ONE_TIME_CODE = /^(?:otp|TOTP Seed|(?:Time|Hmac)Otp-Secret.*)$/;
/** How KeePassXC and Keepass2Android keep an entry's further addresses. */
const EXTRA_URL = /^KP2A_URL/;
/** The parts of a KeePassXC passkey, which look like secrets and are no passwords. */
const PASSKEY = /^KPEX_PASSKEY_/;

export function keePassEntries({ entries, recycleBinUuid }: KeePassDatabase): VaultEntry[] {
  const label = resolver(entries, 'label');
  const secret = resolver(entries, 'password');

  const read = entries.map((source) => {
    const keys = [...source.fields.keys()];
    const groups = ancestry(source.group);
    const password = secret(source, 'Password');
    const item: ItemFields = {
      id: source.uuid,
      kind: isNote(source) ? 'note' : 'login',
      state: stateOf(recycleBinUuid !== '' && groups.some((group) => group.uuid === recycleBinUuid), false),
      title: label(source, 'Title'),
      folder: pathOf(source.group),
      urls: ['URL', ...keys.filter((key) => EXTRA_URL.test(key))].map((key) => label(source, key)),
      usernames: [label(source, 'UserName')],
      passwords: [password],
      oldPasswords: source.oldPasswords,
      hasOneTimeCode: keys.some((key) => ONE_TIME_CODE.test(key)),
      passwordChangedAt: latestDate([(source.passwordChanged ?? 0) / 1000]),
      editedAt: lastEdit([source.modified / 1000]),
      hasPasskey: keys.some((key) => key.startsWith('KPEX_PASSKEY_')),
    };
    const others = (): Field[] =>
      keys
        .filter((key) => !PASSKEY.test(key))
        .map((key) => ({ label: key, value: secret(source, key) ?? source.fields.get(key) ?? '' }));
    const entry = toEntry(
      source.fields.has('Password')
        ? item
        : withOtherFields({ ...item, passwordChangedAt: undefined }, others),
    );
    if (source.expires) entry.expiresAt = latestDate([(source.expiry ?? 0) / 1000]);
    if (source.isExcluded) entry.isExcluded = true;

    const stored = source.fields.get('Password');
    if (password === undefined) entry.problem = stored === undefined ? 'unreadable' : 'unresolved-reference';
    const [taken] = entry.passwords;
    if (stored === undefined || stored === password) return entry;
    if (hasReference(stored)) {
      if (taken) taken.isReference = true;
      // The entry referred to may have changed its password since.
      delete entry.passwordChangedAt;
      delete entry.editedAt;
    } else if (taken) {
      // KeePass fills in `{USERNAME}`, but other programs that open the database type it as it stands.
      taken.readings.push(stored);
    } else if (!entry.problem) entry.passwords = [{ readings: [stored] }];
    return entry;
  });
  const groups = new Set([...new Set(entries.map(({ group }) => group))].flatMap(ancestry));
  return withFolderIds(
    read,
    Array.from(groups, (group) => [pathOf(group), group.uuid]),
  );
}

/** The top group is the database itself, and no part of a path. */
function pathOf(group: KeePassGroup | undefined): string {
  return joinFolders(
    ancestry(group)
      .slice(1)
      .map(({ name }) => name),
  );
}

function isNote({ fields }: KeePassEntry): boolean {
  return fields.has('Notes') && !['UserName', 'Password', 'URL'].some((key) => fields.has(key));
}

function ancestry(group: KeePassGroup | undefined): KeePassGroup[] {
  return group ? [...ancestry(group.parent), group] : [];
}
