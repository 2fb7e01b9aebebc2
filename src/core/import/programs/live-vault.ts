// A vault that comes from its manager's own program, as an input like any other.
import { daysSince } from '../../../shared/days.ts';
import { counted, formatUtc } from '../../../shared/format.ts';
import type { Notice } from '../../../shared/notice.ts';
import { MANAGER_WORDS, type Manager } from '../../../shared/origin.ts';
import { sourceFromPipe, type SourceFile } from '../source-file.ts';
import { readJsonVault } from '../vault/json/read-json-vault.ts';
import type { Vault } from '../vault/vault.ts';
import { readBitwarden } from './bitwarden.ts';
import type { LiveOptions } from './manager-program.ts';
import { readOnePassword } from './one-password.ts';

const READERS = { bitwarden: readBitwarden, '1password': readOnePassword };
const LONGEST_ACCOUNT_NAME = 150;

/** Reads the vault, and gives it as an input that is named for the account. */
export async function sourceFromManager(manager: Manager, options: LiveOptions): Promise<SourceFile> {
  const { bytes, read, account } = await READERS[manager](options);
  const { name } = MANAGER_WORDS[manager];
  const title = account.name ? `${name} (${account.name.slice(0, LONGEST_ACCOUNT_NAME)})` : name;
  return { ...sourceFromPipe(title, bytes), live: { read, accountId: `${manager} ${account.id}` } };
}

/** The format's name states the program, its version and the last sync, so every screen and report does. */
export async function readLiveVault(file: SourceFile, live: NonNullable<SourceFile['live']>): Promise<Vault> {
  const { manager, version, syncedAt, cached } = live.read;
  const { name, program } = MANAGER_WORDS[manager];
  const vault = await readJsonVault(file, {});
  const stale: Notice[] =
    cached && syncedAt
      ? [
          {
            code: 'cached-vault',
            serious: true,
            text: `This is ${name}'s cached copy, last synced on ${formatUtc(syncedAt)}. It was ${age(syncedAt)} old when it was read, and lacks any change made since.`,
          },
        ]
      : [];
  return {
    ...vault,
    formatName: `${name}'s ${program} ${version}${syncedAt ? `, last synced ${formatUtc(syncedAt)}` : ''}`,
    // Nothing of it is on disk in plain text.
    encrypted: true,
    identity: live.accountId,
    notices: [...stale, ...vault.notices.filter(({ code }) => code !== 'export-incomplete')],
  };
}

function age(syncedAt: string): string {
  const days = daysSince(syncedAt, new Date());
  return days < 1 ? 'under a day' : counted(days, 'day');
}
