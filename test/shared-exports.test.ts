import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openSourceFile } from '../src/core/import/source-file.ts';
import { openVault } from '../src/core/import/vault/open-vault.ts';

// Other projects' exports, with the right answer for each. Their licences keep them out of this repository.
const folder = join(import.meta.dirname, '..', '..', 'shared', 'exports');
const answers = join(folder, 'expected.json');

interface Answer {
  file: string;
  password: string | null;
  keyfile: string | null;
  logins_with_password: number;
  sha256_of_distinct_passwords: string[];
  cards: number;
}

describe("other projects' sample exports", () => {
  if (!existsSync(answers)) {
    test('are read correctly', (context) => context.skip('../shared/exports is not there'));
    console.warn('Skipped the sample exports: ../shared/exports is not there.'); // oxlint-disable-line no-console
    return;
  }

  test.for(JSON.parse(readFileSync(answers, 'utf8')) as Answer[])('$file', async (answer) => {
    const vault = await openVault(await openSourceFile(join(folder, answer.file)), {
      password: answer.password ?? undefined,
      keyFile: answer.keyfile ? readFileSync(join(folder, answer.keyfile)) : undefined,
    });

    const live = vault.entries.filter((entry) => entry.state !== 'trashed');
    const hashes = live
      .flatMap((entry) => entry.passwords)
      .map(({ readings }) => createHash('sha256').update(readings[0]).digest('hex'));
    expect(live.filter((entry) => entry.problem)).toEqual([]);
    expect(new Set(hashes)).toEqual(new Set(answer.sha256_of_distinct_passwords));
    expect(live.filter((entry) => entry.passwords.length > 0)).toHaveLength(answer.logins_with_password);
    expect(live.filter((entry) => entry.cards.length > 0)).toHaveLength(answer.cards);
    expect(vault.encrypted).toBe(Boolean(answer.password ?? answer.keyfile));
  });
});
