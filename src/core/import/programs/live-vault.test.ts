import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import type { Manager } from '../../../shared/origin.ts';
import { toProblem } from '../../problems.ts';
import { logins } from '../../testing/inputs.ts';
import {
  bwItems,
  bwStatus,
  fakeBitwarden,
  fakeOnePassword,
  OP_GET,
  OP_LIST,
  opItems,
  UNLOCK,
  type Replies,
} from '../../testing/programs.ts';
import { openVault } from '../vault/open-vault.ts';
import { sourceFromManager } from './live-vault.ts';
import { installedManagers, PATIENCE_MS, type LiveOptions } from './manager-program.ts';

const THREE = logins(3);
const ITEMS = bwItems(THREE.slice(0, 2), THREE.slice(2));
const FAILS = 'echo "could not parse planted-secret" >&2; exit 1';

const read = async (manager: Manager, options: LiveOptions = {}) =>
  openVault(await sourceFromManager(manager, options), {});
const refusal = (manager: Manager, options?: LiveOptions) =>
  read(manager, options).then(() => undefined, toProblem);

describe.skipIf(process.platform === 'win32')('bw', () => {
  test('a sync comes first, archived items are added once, and collections are named', async () => {
    const archived = bwItems([{ title: 'Old', password: 'old one' }]).map((item) => ({
      ...item,
      archivedDate: '2026-01-01',
    }));
    const bw = fakeBitwarden(ITEMS, { 'list items --archived': [...archived, ...ITEMS] });
    vi.stubEnv('BW_SESSION', 'own-session');
    const vault = await read('bitwarden');
    expect(vault.entries.map(({ title, folder, state }) => [title, folder, state])).toEqual([
      ['Site 1', '', 'active'],
      ['Site 2', '', 'active'],
      ['Site 3', 'Finance', 'active'],
      ['Old', '', 'archived'],
    ]);
    expect(vault).toMatchObject({
      formatName: "Bitwarden's bw 2026.9.0, last synced 1 Mar 2026, 11:59 UTC",
      notices: [],
    });
    // The user's own session is neither replaced nor locked.
    expect(bw.calls()).toEqual([
      'sync --force',
      'status',
      'list items',
      'list items --archived',
      'list collections',
      '--version',
    ]);

    bw.answer({ 'list items --archived': `echo "error: unknown option '--archived'" >&2; exit 1` });
    expect((await read('bitwarden')).entries).toHaveLength(3);
  });

  test('the master password reaches only the unlock, in its environment, and the vault is locked again', async () => {
    const bw = fakeBitwarden(ITEMS, {
      status: bwStatus({ status: 'locked' }),
      [UNLOCK]: `[ "$BW_PASSWORD" = 'planted master' ] && echo new-session`,
      'list collections': `env > "$HERE/env"; ${FAILS}`,
    });
    const unwanted = [
      'BW_CLEANEXIT',
      'BW_PRETTY',
      'BW_QUIET',
      'BW_RESPONSE',
      'EXPOSURE_AUDIT_DATA_KEY',
      'EXPOSURE_AUDIT_API_SECRET',
    ];
    for (const name of unwanted) vi.stubEnv(name, 'true');
    expect((await refusal('bitwarden'))?.code).toBe('password-needed');
    expect(bw.calls()).toEqual(['status']);
    for (const password of ['wrong', '', 'with\0nul'])
      expect((await refusal('bitwarden', { password }))?.code).toBe('wrong-password');

    expect((await refusal('bitwarden', { password: 'planted master' }))?.code).toBe('program-failed');
    expect(bw.calls().at(-1)).toBe('lock');
    expect(bw.written('env')).toContain('BW_SESSION=new-session\n');
    expect(bw.written('env')).not.toMatch(new RegExp([...unwanted, 'planted master'].join('|')));
  });

  test.each<[string, Replies, string, string?]>([
    ['signed out', { status: { status: 'unauthenticated' }, 'sync --force': FAILS }, 'program-signed-out'],
    ['no status', { status: 'true' }, 'program-cut-short'],
    ['a strange status', { status: bwStatus({ status: 'other' }) }, 'program-failed'],
    ['never synced', { status: bwStatus({ lastSync: null }) }, 'never-synced'],
    [
      'a failed sync',
      { 'sync --force': 'echo ECONNREFUSED planted-secret >&2; exit 1' },
      'sync-failed',
      'could not be reached',
    ],
    [
      'a failure after a whole list',
      { 'list items': `echo '[]'; ${FAILS}` },
      'program-failed',
      '"bw list items" failed',
    ],
    ['a kill after a whole list', { 'list items': `echo '[]'; kill -9 $$` }, 'program-failed'],
    ['no output', { 'list items': 'true' }, 'program-cut-short'],
    [
      'half a list',
      { 'list items': `echo '[{"id":"a","type":1},{"name":"planted-secret'` },
      'program-cut-short',
    ],
    ['a broken item', { 'list items': `echo '[{"id":"a"},{"id":planted-secret}]'` }, 'program-cut-short'],
    ['a message for a list', { 'list items': { success: false } }, 'program-cut-short'],
    [
      'an item left out',
      { 'list items': `echo '[{"id":"a"}]'; echo 'Failed to decrypt cipher b' >&2` },
      'program-cut-short',
      'decrypt',
    ],
    ['a failed archive', { 'list items --archived': FAILS }, 'program-failed'],
    ['half an archive', { 'list items --archived': `echo '[{'` }, 'program-cut-short'],
    ['no collections', { 'list collections': 'true' }, 'program-cut-short'],
    ['no items', { 'list items': [] }, 'no-entries'],
  ])('%s is refused, in our own words', async (_, replies, code, words = '') => {
    fakeBitwarden(ITEMS, replies);
    const problem = await refusal('bitwarden');
    expect(problem).toMatchObject({ code, message: expect.stringContaining(words) });
    expect(JSON.stringify(problem)).not.toContain('planted');
  });

  test('the cached copy is read with no sync, and its age is told', async () => {
    const lastSync = new Date(Date.now() - 12.5 * 86_400_000).toISOString();
    const bw = fakeBitwarden(ITEMS, { status: bwStatus({ lastSync }) });
    expect((await read('bitwarden', { cached: true })).notices).toMatchObject([
      { code: 'cached-vault', text: expect.stringContaining('12 days old') },
    ]);
    expect(bw.calls()).not.toContain('sync --force');
  });

  test.each(['program-hangs', 'cancelled'])('a program that does not answer is ended: %s', async (code) => {
    const bw = fakeBitwarden(ITEMS, {
      'list items': 'echo $$ > "$HERE/new"; mv "$HERE/new" "$HERE/pid"; exec sleep 600',
    });
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    const cancel = new AbortController();
    const problem = refusal('bitwarden', { signal: cancel.signal });
    while (!existsSync(join(bw.folder, 'pid'))) await setImmediate();
    if (code === 'cancelled') cancel.abort();
    else vi.advanceTimersByTime(PATIENCE_MS);
    expect((await problem)?.code).toBe(code);
    vi.useRealTimers();
    await vi.waitFor(() => expect(() => process.kill(Number(bw.written('pid')), 0)).toThrow('ESRCH'), 20_000);
  });

  // On macOS, Homebrew's folders are searched too, and may hold the real one.
  test.runIf(process.platform === 'linux')('a relative entry of the PATH is not searched', async () => {
    const bw = fakeBitwarden(ITEMS);
    expect(await installedManagers()).toEqual(['bitwarden']);
    vi.stubEnv('PATH', `:.:${relative('.', join(bw.folder, 'bin'))}`);
    expect(await installedManagers()).toEqual([]);
    expect((await refusal('bitwarden'))?.code).toBe('program-missing');
    expect(bw.calls()).toEqual([]);
  });
});

describe.skipIf(process.platform === 'win32')('op', () => {
  test('the listed items are fetched, archive included, and a concealed password is not taken for one', async () => {
    const concealed = { title: 'Hidden', password: "[use 'op item get abc --reveal' to reveal]" };
    const get = `echo "$OP_INCLUDE_ARCHIVE" > "$HERE/archive"; ${opItems([concealed, ...THREE.toReversed()])}`;
    const op = fakeOnePassword([...THREE, concealed], { [OP_GET]: get });
    const { entries, formatName } = await read('1password');
    expect(formatName).toBe("1Password's op 2.31.1");
    expect(entries.map(({ passwords, problem }) => passwords[0]?.readings[0] ?? problem)).toEqual([
      ...THREE.map(({ password }) => password),
      'unresolved-reference',
    ]);
    expect(JSON.parse(op.written('input'))).toHaveLength(4);
    expect(op.written('archive')).toBe('true\n');
  });

  test('one item alone is read, by a release that has no --reveal', async () => {
    fakeOnePassword(logins(1), {
      '--version': 'echo 2.20.0',
      'item get - --format json': opItems(logins(1)),
    });
    expect((await read('1password')).entries).toHaveLength(1);
  });

  test.each<[string, Replies, string, string?]>([
    ['version 1', { '--version': 'echo 1.12.4' }, 'program-too-old'],
    [
      'signed out',
      { [OP_LIST]: 'echo "[ERROR] You are not currently signed in." >&2; exit 1' },
      'program-signed-out',
    ],
    ['fewer items', { [OP_GET]: opItems(logins(2)) }, 'program-cut-short', 'listed 3 items but gave only 2'],
    ['one item twice', { [OP_GET]: opItems([...logins(2), ...logins(1)]) }, 'program-cut-short'],
    ['nothing', { [OP_GET]: 'true' }, 'program-cut-short', 'gave only 0'],
    ['half an item', { [OP_GET]: `${opItems(THREE)}echo '{"id":'` }, 'program-cut-short'],
    [
      'a rate limit',
      { [OP_GET]: `${opItems(logins(2))}echo 'Too many requests' >&2; exit 1` },
      'program-failed',
      'limited',
    ],
    ['no items', { [OP_LIST]: [] }, 'no-entries'],
  ])('%s is refused', async (_, replies, code, words = '') => {
    fakeOnePassword(THREE, replies);
    expect(await refusal('1password')).toMatchObject({ code, message: expect.stringContaining(words) });
  });
});
