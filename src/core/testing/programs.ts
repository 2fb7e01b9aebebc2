import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { vault, type Login } from './inputs.ts';

/** For each line of arguments: a value to print as JSON, or a line of shell to run. */
export type Replies = Record<string, object | string>;

export const UNLOCK = 'unlock --passwordenv BW_PASSWORD --raw';
export const OP_LIST = 'item list --format json';
export const OP_GET = 'item get - --format json --reveal';

/** A shell script in place of a manager's program. It is alone on the PATH until the test ends. */
export function fakeProgram(name: 'bw' | 'op', replies: Replies) {
  const folder = mkdtempSync(join(tmpdir(), 'exposure-audit-program-'));
  const path = process.env.PATH;
  mkdirSync(join(folder, 'bin'));
  vi.stubEnv('PATH', join(folder, 'bin'));
  vi.stubEnv('BW_SESSION', undefined);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true, force: true });
  });

  /** Changes some replies, and forgets the calls so far. */
  function answer(changes: Replies) {
    const cases = Object.entries(Object.assign(replies, changes)).map(([args, reply], index) => {
      if (typeof reply === 'string') return `'${args}') ${reply};;`;
      writeFileSync(join(folder, `${index}.json`), JSON.stringify(reply));
      return `'${args}') cat "$HERE/${index}.json";;`;
    });
    const script = `#!/bin/sh\nPATH='${path}' HERE='${folder}'\necho "$*" >> "$HERE/calls"\ncase "$*" in\n${cases.join('\n')}\n*) exit 64;;\nesac\n`;
    writeFileSync(join(folder, 'bin', name), script, { mode: 0o755 });
    writeFileSync(join(folder, 'calls'), '');
  }
  answer({});
  /** A file that a line of shell wrote in $HERE. */
  const written = (file: string) => readFileSync(join(folder, file), 'utf8');
  return { folder, answer, written, calls: () => written('calls').split('\n').slice(0, -1) };
}

export function bwStatus(more: object = {}) {
  const lastSync = '2026-03-01T11:59:00.000Z';
  return { status: 'unlocked', userId: 'first-user', userEmail: 'ann@firm.example', lastSync, ...more };
}

/** With the IDs that `vault` gives the same logins in an export. */
export function bwItems(own: Login[], shared: Login[] = []): object[] {
  const items = (logins: Login[], more: object) =>
    (JSON.parse(vault(logins)) as { items: object[] }).items.map((item) => ({
      ...item,
      object: 'item',
      ...more,
    }));
  return [...items(own, {}), ...items(shared, { organizationId: 'firm', collectionIds: ['finance'] })];
}

/** Signed in and unlocked. */
export function fakeBitwarden(items: object[], replies: Replies = {}) {
  return fakeProgram('bw', {
    '--version': 'echo 2026.9.0',
    status: bwStatus(),
    'sync --force': 'true',
    'list items': items,
    'list items --archived': [],
    'list folders': [{ id: '', name: 'No Folder' }],
    'list collections': [{ id: 'finance', organizationId: 'firm', name: 'Finance' }],
    lock: 'true',
    ...replies,
  });
}

/** What `op item get` prints, as its reference describes it: objects one after another. */
export function opItems(logins: Login[]): string {
  const items = logins.map(({ title, password }) => ({
    ...opListing([{ title, password }])[0],
    fields: [{ id: 'password', type: 'CONCEALED', purpose: 'PASSWORD', label: 'password', value: password }],
  }));
  return `cat > "$HERE/input"; cat <<'END'\n${items.map((item) => JSON.stringify(item, null, 2)).join('\n')}\nEND\n`;
}

function opListing(logins: Login[]) {
  return logins.map(({ title }) => ({
    id: Buffer.from(title).toString('hex').padEnd(26, 'x'),
    title,
    category: 'LOGIN',
    vault: { id: 'private'.padEnd(26, 'x'), name: 'Private' },
  }));
}

export function fakeOnePassword(logins: Login[], replies: Replies = {}) {
  return fakeProgram('op', {
    '--version': 'echo 2.31.1',
    'whoami --format json': {
      url: 'firm.1password.example',
      email: 'ann@firm.example',
      user_uuid: 'U',
      account_uuid: 'A',
    },
    [OP_LIST]: opListing(logins),
    [OP_GET]: opItems(logins),
    ...replies,
  });
}
